"""The zones that one fit sees, with their factors filled and scaled from those zones alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..tables.table import Array


@dataclass(frozen=True)
class Scaler:
    """Fills a missing value with the factor's mean, then maps the factor's range to [0, 1]; a constant goes to 0."""

    fill: Array
    low: Array
    gain: Array

    @staticmethod
    def of(x: Array) -> "Scaler":
        known = np.isfinite(x)
        fill = np.where(known, x, 0).sum(axis=0) / np.maximum(known.sum(axis=0), 1)
        filled = np.where(known, x, fill)
        low, span = filled.min(axis=0), np.ptp(filled, axis=0)
        # Factors are stored in single precision, whose rounding must not be stretched into a signal.
        varies = span > 3e-7 * np.abs(low)
        return Scaler(fill, low, np.divide(1, span, out=np.zeros_like(span), where=varies))

    def __call__(self, x: Array) -> Array:
        return (np.where(np.isfinite(x), x, self.fill) - self.low) * self.gain


@dataclass(frozen=True)
class Sample:
    """`x` is (zones, factors), scaled, and `y` the zones' densities."""

    x: Array
    y: Array

    @cached_property
    def centre(self) -> Array:
        """The means of the factors, then of y."""
        return np.append(self.x.mean(axis=0), self.y.mean())

    @cached_property
    def moments(self) -> Array:
        """The covariance matrix of the factors and, last, y: all that least squares needs."""
        centred = np.column_stack([self.x, self.y]) - self.centre
        return centred.T @ centred / len(self.y)

    def with_intercepts(self, slopes: Array) -> Array:
        """Slopes (fits, factors), with a last column that takes each fit through the means."""
        return np.column_stack([slopes, self.centre[-1] - slopes @ self.centre[:-1]])
