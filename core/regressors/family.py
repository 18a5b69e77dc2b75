"""What the search asks of a kind of regressor."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, Protocol

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from .sample import Sample

Setting = Mapping[str, Any]


class Predictor(Protocol):
    def __call__(self, x: Array) -> Array:
        """A density for each row of scaled factors, whatever other rows come with it."""


class Family:
    """One search over one kind of regressor. Settings are named as scikit-learn names them."""

    needs_more_zones_than_factors = False
    is_slow = False  # even on a small sample, so that its folds are worth a thread each

    def __init__(self, seed: int, monitor: Monitor) -> None:
        self.seed, self.monitor = seed, monitor

    def grid(self, sample: Sample, zones: int) -> list[Setting]:
        """The settings to try, simplest first, when the smallest fold trains on `zones` of this sample."""
        raise NotImplementedError

    def predict_grid(self, sample: Sample, grid: Sequence[Setting], x: Array) -> Array:
        """(settings, rows of x): what each setting's fit to the sample predicts."""
        raise NotImplementedError

    def fit(self, sample: Sample, setting: Setting) -> Predictor:
        raise NotImplementedError

    def notes(self, sample: Sample, chosen: Setting) -> list[str]:
        """For the log: any short cut that the size of the job forced."""
        return []


@dataclass(frozen=True)
class Line:
    slopes: Array
    intercept: float

    def __call__(self, x: Array) -> Array:
        return (x * self.slopes).sum(axis=1) + self.intercept


class LinearFamily(Family):
    def path(self, sample: Sample, grid: Sequence[Setting]) -> Array:
        """(settings, factors + 1): each setting's slopes, then its intercept."""
        raise NotImplementedError

    def predict_grid(self, sample: Sample, grid: Sequence[Setting], x: Array) -> Array:
        return along_path(self.path(sample, grid), x)

    def fit(self, sample: Sample, setting: Setting) -> Line:
        row = self.path(sample, [setting])[0]
        return Line(row[:-1], float(row[-1]))


def along_path(path: Array, x: Array) -> Array:
    """(fits, rows of x): what each fit's slopes and intercept predict."""
    return path[:, :-1] @ x.T + path[:, -1:]


def combinations(**options: Any) -> list[Setting]:
    """Every combination of the options' values, the last option changing fastest."""
    values = [option.tolist() if isinstance(option, np.ndarray) else option for option in options.values()]
    return [dict(zip(options, chosen, strict=True)) for chosen in product(*values)]


def column(grid: Sequence[Setting], name: str) -> Array:
    return np.array([setting[name] for setting in grid])
