"""Columns on a common scale, so that no model depends on their units."""

from dataclasses import dataclass

import numpy as np

from .tables.table import Array


@dataclass(frozen=True)
class Scaler:
    """Puts `fill` for a missing value, keeps it within `least` and `most`, and gives (value - `zero`) / `unit`."""

    fill: Array
    zero: Array
    unit: Array
    least: Array | float = -np.inf
    most: Array | float = np.inf

    @staticmethod
    def by_range(x: Array) -> "Scaler":
        """To [0, 1], with the mean for a missing value. A constant has an endless unit, and so goes to 0."""
        fill, filled = _filled(x)
        low, span = filled.min(axis=0), np.ptp(filled, axis=0)
        # Factors are stored in single precision, whose rounding must not be stretched into a signal.
        return Scaler(fill, low, np.where(span > 3e-7 * np.abs(low), span, np.inf))

    @staticmethod
    def standard(x: Array, tail: float) -> "Scaler":
        """To mean 0 and standard deviation 1, with the share `tail` of the values at each end drawn in."""
        filled = _filled(x)[1]
        least = np.quantile(filled, tail, axis=0, method="lower")
        most = np.quantile(filled, 1 - tail, axis=0, method="higher")
        clipped = np.clip(filled, least, most)
        mean, spread = clipped.mean(axis=0), clipped.std(axis=0)
        return Scaler(mean, mean, np.where(spread > 1e-9, spread, 1), least, most)

    def __call__(self, x: Array) -> Array:
        return (np.clip(np.where(np.isfinite(x), x, self.fill), self.least, self.most) - self.zero) / self.unit

    def undo(self, scaled: Array) -> Array:
        return np.clip(scaled * self.unit + self.zero, self.least, self.most)


def _filled(x: Array) -> tuple[Array, Array]:
    """Each column's mean, and `x` with it for the missing values."""
    known = np.isfinite(x)
    mean = np.where(known, x, 0).sum(axis=0) / np.maximum(known.sum(axis=0), 1)
    return mean, np.where(known, x, mean)
