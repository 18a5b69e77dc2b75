"""The zones that one fit sees, with their factors filled and scaled from those zones alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..tables.table import Array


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

    def at_most(self, zones: int, seed: int) -> "Sample":
        """A random choice of so many, in their order."""
        chosen = np.sort(np.random.default_rng(seed).permutation(len(self.y))[:zones])
        return Sample(self.x[chosen], self.y[chosen])

    def with_intercepts(self, slopes: Array) -> Array:
        """Slopes (fits, factors), with a last column that takes each fit through the means."""
        return np.column_stack([slopes, self.centre[-1] - slopes @ self.centre[:-1]])
