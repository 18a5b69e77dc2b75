"""What was known in some year, on the scale that the models work on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..tables.table import Array

# What a variable's name gives away. A balance may turn negative although it never has yet.
_BALANCE = re.compile(r"(?<![a-z])net|migra|natur|change|balance|growth|saldo|solde", re.IGNORECASE)
_EVENTS = re.compile(r"birth|death|migra|natur", re.IGNORECASE)
_RATE = re.compile(
    r"%|(?<![a-z])(rate|ratio|per|pct|percent|share|mean|median|average|density)(?![a-z])", re.IGNORECASE
)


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
    counted: Array  # (variables,) grows with the region, as births do and incomes do not
    offset: Array  # (variables,)
    unit: Array  # (regions, variables)

    @staticmethod
    def of(observed: Array, names: Sequence[str]) -> "History":
        seen, years = np.isfinite(observed[:, :, 0]), np.arange(observed.shape[1])
        first, last = seen.argmax(1), np.where(seen, years, 0).max(1)
        inside = (years >= first[:, None]) & (years <= last[:, None]) & seen.any(1, keepdims=True)
        observed = np.where(inside[:, :, None], observed, np.nan)
        signed = np.array([bool(_BALANCE.search(name)) for name in names]) | (observed < 0).any((0, 1))
        signed[0] = False
        size = mean_of_known(np.abs(observed), 1)
        typical = np.nan_to_num(np.exp(mean_of_known(np.log(np.where(size > 0, size, np.nan)), 0)), nan=1)
        counted = _counted(observed, size, names)
        offset = np.minimum(1, typical / 100)  # one person, unless the table is in thousands or holds a rate
        unit = typical * np.where(counted, (np.nan_to_num(size[:, :1]) + offset[0]) / typical[0], 1)
        begun = np.logical_or.accumulate(np.isfinite(observed), 1) & inside[:, :, None]
        series = np.where(begun, fill_gaps(_scaled(observed, signed, offset, unit)), np.nan)
        return History(observed, series, first, last, signed, counted, offset, unit)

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

    def before(self, years: int) -> Array:
        """`series` so many years before each year, or in its own first year if that is later."""
        places = np.arange(self.series.shape[1])[:, None]
        return np.take_along_axis(self.series, places - np.clip(self.age, 0, years), 1)

    @property
    def age(self) -> Array:
        """For each value of `series`, the years since that series began."""
        return np.asarray(np.arange(self.series.shape[1])[:, None] - np.isfinite(self.series).argmax(1)[:, None])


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


def _counted(observed: Array, size: Array, names: Sequence[str]) -> Array:
    """By name where that is plain; else by whether regions are more alike per head than in the variable itself."""
    logs = np.log(np.where(size > 0, size, np.nan))
    spread, per_head = (mean_of_known((x - mean_of_known(x, 0)) ** 2, 0) for x in (logs, logs - logs[:, :1]))
    events, rates = (np.array([bool(words.search(name)) for name in names]) for words in (_EVENTS, _RATE))
    whole = ~(observed % 1 > 0).any((0, 1))
    return np.asarray((~rates & ((events & whole) | (per_head < spread))) | (np.arange(len(names)) == 0))
