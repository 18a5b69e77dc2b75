"""Columns on a common scale, so that no model depends on a factor's unit."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..monitor import SILENT, Monitor
from ..scaler import Scaler
from ..tables.table import Array
from .columns import SHARES, SUMMED, Column, columns
from .training import Training

# A column whose values differ by less than this share of their size is constant but for rounding.
ROUNDING = 1e-6
# Smaller values than this are slivers left by arithmetic on coordinates.
SLIVER = 1e-9
BLOCK = 2048


@dataclass(frozen=True)
class Scaling:
    """The columns that vary, at positions `kept`, as amounts: 0 for none, and about 1 where there is some.

    `mean` is each amount's mean over the training ground, and stands in for a missing value.
    """

    names: tuple[str, ...]
    columns: list[Column]
    kept: Array
    scaler: Scaler
    mean: Array
    people_per_km2: float

    @cached_property
    def unscaled_mean(self) -> Array:
        """`mean` in each column's own unit, such as points per km²."""
        return np.asarray(self.mean * self.scaler.unit)

    def amounts(self, values: Array) -> Array:
        """Float32 (cells, columns), within the range that was seen in training."""
        return self.scaler(values[:, self.kept])

    def importance(self, by_column: Array) -> dict[str, float]:
        """Each factor's share. What a total earns goes to its classes, by how much of it they make up."""
        own = {c.factors[0]: i for i, c in enumerate(self.columns) if c.is_factor}
        size = np.zeros(len(self.names))
        size[list(own)] = self.unscaled_mean[list(own.values())]
        gain = np.zeros(len(self.names))
        for column, earned in zip(self.columns, by_column, strict=True):
            factors = list(column.factors)
            gain[factors] += earned * size[factors] / (size[factors].sum() or 1)
        return dict(zip(self.names, (gain / gain.sum()).tolist(), strict=True)) if gain.any() else {}


def blocks(cells: int, monitor: Monitor = SILENT) -> Iterator[slice]:
    """Stretches of cells short enough for their working arrays to stay in the processor's cache."""
    return monitor.quiet().slices(cells, BLOCK)


def varies(values: Array, least: float) -> bool:
    """By more than rounding, and than `least`."""
    return bool(len(values) and np.ptp(values) > max(ROUNDING * np.abs(values).max(), least))


def fit_scaling(training: Training, monitor: Monitor) -> Scaling:
    cells = training.cells
    ground = np.bincount(training.cell, training.area, len(cells.values))
    every = columns(cells.covariates)
    scales = [_scale(cells.values[:, i], ground, every[i].kind) for i in monitor.quiet().steps(range(len(every)))]
    kept = [index for index, scale in enumerate(scales) if scale]
    low, unit, mean, most = np.array([scales[index] for index in kept], np.float32).reshape(-1, 4).T
    varying = [every[index] for index in kept]
    scaler = Scaler(low + mean * unit, low, unit, low, most)
    return Scaling(cells.names, varying, np.array(kept, int), scaler, mean, training.mean_density)


def _scale(values: Array, ground: Array, kind: str) -> tuple[float, float, float, float] | None:
    if kind == "living_space":  # it comes of the priors, which are the default model's alone
        return None
    known = np.isfinite(values) & (ground > 0)
    values, ground = values[known].astype(float), ground[known]
    measured = kind in (*SUMMED, *SHARES, "unclassed")
    if not varies(values, SLIVER * measured):
        return None
    low = 0.0 if measured and values.min() > -ROUNDING else values.min()
    above = np.maximum(values - low, 0)
    mean = np.average(above, weights=ground)
    # The mean weighted by the value itself: unlike a quantile, it suits a column that is nearly all zeros.
    unit = np.average(above**2, weights=ground) / mean
    if kind in (*SHARES, "unclassed"):
        unit = max(unit, 1)
    return low, unit, mean / unit, values.max()
