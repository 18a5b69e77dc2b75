"""Spreading by area: the baseline that every other model must beat."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from .training import Cells, Training


@dataclass(frozen=True)
class Uniform:
    """The same density everywhere."""

    people_per_km2: float
    settings: Mapping[str, object] = field(default_factory=dict)
    importance: Mapping[str, float] = field(default_factory=dict)

    def density(self, cells: Cells) -> Array:
        return np.full(len(cells.values), self.people_per_km2)


def fit(training: Training, seed: int, monitor: Monitor) -> Uniform:
    return Uniform(float(training.population.sum() / training.area.sum()))
