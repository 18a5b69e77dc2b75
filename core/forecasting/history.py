"""What was known in some year, on the scale that the models work on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..tables.table import Array

# A balance may turn negative although it never has yet.
_BALANCE = re.compile(r"(?<![a-z])net|migra|natur|change|balance|growth|saldo|solde", re.IGNORECASE)
_STILL_YEARS = 5


@dataclass(frozen=True)
class History:
    """Everything here, scaling and gap filling too, comes from `observed` alone.

    `series` is log(value + offset), or value / unit for a signed variable. It is filled from each region's
    `first` to its `last` year with a population, and NaN outside them.
    """

    observed: Array  # (regions, years, variables), the population first
    series: Array
    first: Array  # (regions,) places along the years; 0 for a region with no data yet
    last: Array
    signed: Array  # (variables,) may be negative
    counted: Array  # (variables,) grows with the region, as births do and incomes do not
    offset: Array  # (variables,)
    unit: Array  # (regions, variables)

    @staticmethod
    def of(observed: Array, names: Sequence[str]) -> "History":
        seen, years = np.isfinite(observed[:, :, 0]), np.arange(observed.shape[1])
        first, last = seen.argmax(1), np.where(seen, years, 0).max(1)
        inside = (years >= first[:, None]) & (years <= last[:, None]) & seen.any(1)[:, None]
        observed = np.where(inside[:, :, None], observed, np.nan)
        signed = (observed < 0).any((0, 1)) | [bool(_BALANCE.search(name)) for name in names]
        signed[0] = False
        size = mean_of_known(np.abs(observed), 1)
        typical = np.nan_to_num(np.exp(mean_of_known(np.log(np.where(size > 0, size, np.nan)), 0)), nan=1)
        counted = _counted(size, signed)
        offset = np.minimum(1, typical / 100)  # one person, unless the table is in thousands or holds a rate
        unit = typical * np.where(counted, (np.nan_to_num(size[:, :1]) + offset[0]) / typical[0], 1)
        series = fill_gaps(_scaled(observed, signed, offset, unit))
        return History(
            observed, np.where(inside[:, :, None], series, np.nan), first, last, signed, counted, offset, unit
        )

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
        counts = self.counted & ~self.signed & (np.arange(len(self.signed)) > 0)
        return np.asarray(series - counts * series[..., :1])

    def in_character(self, future: Array) -> Array:
        """Keep a population that has always grown growing, and one that has long stood still, or is gone, as it is."""
        changes, now = np.diff(self.series[:, :, 0]), self.latest[:, :1]
        years, least = np.isfinite(changes).sum(1), np.nan_to_num(changes, nan=np.inf).min(1, initial=np.inf)
        floor = (
            np.where((least > 0) & (years > 0), least / 4, -np.inf)[:, None] * np.arange(1, future.shape[1] + 1) ** 0.5
        )
        recent = np.arange(1, changes.shape[1] + 1) > self.last[:, None] - _STILL_YEARS
        still = ~(recent & (np.abs(changes) > 1e-12)).any(1) | (self.values(self.latest[:, None])[:, 0, 0] == 0)
        population = np.where(still[:, None], now + 0 * future[:, :, 0], np.maximum(future[:, :, 0], now + floor))
        return np.concatenate([population[:, :, None], future[:, :, 1:]], 2)

    def before(self, years: int) -> Array:
        """`series` so many years before each year, or in the region's first year if that is later."""
        places = np.maximum(np.arange(self.series.shape[1]) - years, self.first[:, None])
        return np.take_along_axis(self.series, places[:, :, None], 1)

    def span(self, years: int) -> Array:
        """How many years `before` really goes back, and at least 1: (regions, years, 1)."""
        return np.clip(np.arange(self.series.shape[1]) - self.first[:, None], 1, years)[:, :, None]


def mean_of_known(values: Array, axis: int | tuple[int, ...] | None = None) -> Array:
    """`np.nanmean`, without its warning where nothing is known."""
    known = np.isfinite(values)
    count = known.sum(axis)
    return np.asarray(np.where(known, values, 0).sum(axis) / np.where(count > 0, count, np.nan))


def fill_gaps(values: Array) -> Array:
    """Along axis 1: straight lines across gaps, and the nearest known value at either end."""
    known, count = np.isfinite(values), values.shape[1]
    places = np.arange(count).reshape(-1, *[1] * (values.ndim - 2))
    earlier = np.maximum.accumulate(np.where(known, places, -1), 1)
    later = np.minimum.accumulate(np.where(known, places, count)[:, ::-1], 1)[:, ::-1]
    earlier, later = np.where(earlier < 0, later, earlier), np.where(later == count, earlier, later)
    start, end = (np.take_along_axis(values, np.clip(side, 0, count - 1), 1) for side in (earlier, later))
    return np.asarray(start + (end - start) * (places - earlier) / np.maximum(later - earlier, 1))


def following(values: Array, last: Array, steps: int) -> Array:
    """Each region's `steps` years of `values` after its `last`, with NaN past the end."""
    places = last[:, None] + np.arange(1, steps + 1)
    taken = np.take_along_axis(values, np.minimum(places, values.shape[1] - 1)[:, :, None], 1)
    return np.where((places < values.shape[1])[:, :, None], taken, np.nan)


def _scaled(values: Array, signed: Array, offset: Array, unit: Array) -> Array:
    return np.where(signed, values / unit[:, None], np.log(np.maximum(values, 0) + offset))


def _counted(size: Array, signed: Array) -> Array:
    """Whether regions are more alike in a variable per head than in the variable itself."""
    logs = np.log(np.where(size > 0, size, np.nan))
    spread, per_head = (mean_of_known((x - mean_of_known(x, 0)) ** 2, 0) for x in (logs, logs - logs[:, :1]))
    return np.asarray((per_head < spread) | ((per_head == spread) & signed) | (np.arange(len(signed)) == 0))
