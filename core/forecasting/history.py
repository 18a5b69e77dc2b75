"""What was known in some year, on the scale that the models work on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..tables.table import Array
from .gaps import fill_gaps, mean_of_known
from .variables import are_extensive, are_signed


@dataclass(frozen=True)
class History:
    """Everything here, scaling and gap filling too, comes from `observed` alone.

    `series` is log(value + offset), or value / unit for a signed variable. It is filled from each region's
    `first` to its `last` year with a population, and NaN outside them and before a variable's first value.
    """

    observed: Array  # (regions, years, variables), the population first
    series: Array
    first: Array  # (regions,) places along the years; 0 for a region with no data yet
    last: Array
    signed: Array  # (variables,) may be negative
    extensive: Array  # (variables,) grows with the region, as births do and incomes do not
    offset: Array  # (variables,)
    unit: Array  # (regions, variables)

    @staticmethod
    def of(observed: Array, names: Sequence[str]) -> "History":
        seen, years = np.isfinite(observed[:, :, 0]), np.arange(observed.shape[1])
        first, last = seen.argmax(1), np.where(seen, years, 0).max(1)
        inside = (years >= first[:, None]) & (years <= last[:, None]) & seen.any(1, keepdims=True)
        observed = np.where(inside[:, :, None], observed, np.nan)
        signed, extensive = are_signed(observed, names), are_extensive(observed, names)
        size = mean_of_known(np.abs(observed), 1)
        typical = np.nan_to_num(np.exp(mean_of_known(np.log(np.where(size > 0, size, np.nan)), 0)), nan=1)
        offset = np.minimum(1, typical / 100)  # one person, unless the table is in thousands or holds a rate
        unit = typical * np.where(extensive, (np.nan_to_num(size[:, :1]) + offset[0]) / typical[0], 1)
        begun = np.logical_or.accumulate(np.isfinite(observed), 1) & inside[:, :, None]
        series = np.where(begun, fill_gaps(_scaled(observed, signed, offset, unit)), np.nan)
        return History(observed, series, first, last, signed, extensive, offset, unit)

    @property
    def latest(self) -> Array:
        """`series` in each region's last year: (regions, variables)."""
        return self.series[np.arange(len(self.last)), self.last]

    def scaled(self, values: Array) -> Array:
        """Values (regions, years, variables) on the scale of `series`."""
        return _scaled(values, self.signed, self.offset, self.unit)

    def values(self, series: Array) -> Array:
        """The inverse of `scaled`, never below zero unless the variable is signed."""
        positive = np.exp(np.minimum(series, 200)) - self.offset
        positive = np.where(positive < 1e-9 * self.offset, 0, positive)
        return np.where(self.signed, series * self.unit[:, None], positive)

    def per_head(self, series: Array) -> Array:
        """`series` (..., variables) with counts such as births as rates. Signed ones are so already."""
        counts = self.extensive & ~self.signed & (np.arange(len(self.signed)) > 0)
        return np.asarray(series - counts * series[..., :1])

    def before(self, years: int) -> Array:
        """`series` so many years before each year, or in its own first year if that is later."""
        places = np.arange(self.series.shape[1])[:, None]
        return np.take_along_axis(self.series, places - np.clip(self.age, 0, years), 1)

    @property
    def age(self) -> Array:
        """For each value of `series`, the years since that series began."""
        return np.asarray(np.arange(self.series.shape[1])[:, None] - np.isfinite(self.series).argmax(1)[:, None])


def _scaled(values: Array, signed: Array, offset: Array, unit: Array) -> Array:
    return np.where(signed, values / unit[:, None], np.log(np.maximum(values, 0) + offset))
