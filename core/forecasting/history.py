"""What was known in some year, with its gaps filled, on the scale that the models work on."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from ..series.panel import Panel
from ..tables.table import Array
from .gaps import fill_gaps, mean_of_known

_BALANCE = re.compile(r"(?<![a-z])net|migra|natur|change|balance|growth|saldo|solde", re.IGNORECASE)
_EVENTS = re.compile(r"birth|death|migra|natur", re.IGNORECASE)
_RATE = re.compile(
    r"%|(?<![a-z])(rate|ratio|per|pct|percent|share|mean|median|average|density)(?![a-z])", re.IGNORECASE
)


@dataclass(frozen=True)
class Series:
    """One variable, as (regions, years).

    `scaled` is log(value + offset), or value / unit if it is signed. It is filled from the variable's first value to
    the region's last year with a population, and NaN outside those.
    """

    observed: Array
    scaled: Array
    last: Array  # (regions,) places along the years
    signed: bool  # may be negative
    extensive: bool  # grows with the region, as births do and incomes do not
    offset: float
    unit: Array  # (regions, 1)

    def scale(self, values: Array) -> Array:
        return np.asarray(values / self.unit if self.signed else np.log(np.maximum(values, 0) + self.offset))

    def unscale(self, scaled: Array) -> Array:
        if self.signed:
            return np.asarray(scaled * self.unit)
        values = np.exp(np.minimum(scaled, 200)) - self.offset
        return np.where(values < 1e-9 * self.offset, 0, values)

    @property
    def filled(self) -> Array:
        return self.unscale(self.scaled)

    @property
    def latest(self) -> Array:
        """`scaled` in each region's last year: (regions, 1)."""
        return np.take_along_axis(self.scaled, self.last[:, None], 1)

    @property
    def age(self) -> Array:
        """For each value, the years since its series began."""
        return np.asarray(np.arange(self.scaled.shape[1]) - np.isfinite(self.scaled).argmax(1)[:, None])

    def before(self, years: int) -> Array:
        """`scaled` so many years before each year, or in its own first year if that is later."""
        return np.take_along_axis(self.scaled, np.arange(self.scaled.shape[1]) - np.clip(self.age, 0, years), 1)


@dataclass(frozen=True, eq=False)
class History:
    """Everything here, scaling and gap filling too, comes from the panel's own years."""

    population: Series
    first: Array  # (regions,) the place of the first year with a population; 0 for a region with none yet
    population_field: str
    variables: Mapping[str, Series] = field(default_factory=dict)

    @staticmethod
    def of(panel: Panel) -> "History":
        people, years = panel.totals, np.arange(len(panel.years))
        seen = np.isfinite(people)
        first, last = seen.argmax(1), np.where(seen, years, 0).max(1)
        inside = (years >= first[:, None]) & (years <= last[:, None]) & seen.any(1, keepdims=True)
        size, usual_size = _sizes(people)

        def series(values: Array, signed: bool, extensive: bool) -> Series:
            usual = _sizes(values)[1]
            share = (np.nan_to_num(size) + _offset(usual_size)) / usual_size if extensive else np.ones(len(size))
            raw = Series(values, values, last, signed, extensive, _offset(usual), usual * share[:, None])
            begun = np.logical_or.accumulate(np.isfinite(values), 1) & inside
            return replace(raw, scaled=np.where(begun, fill_gaps(raw.scale(values)), np.nan))

        variables = {}
        for name, values in panel.variables.items():
            values = np.where(inside, values, np.nan)
            variables[name] = series(values, is_signed(name, values), is_extensive(name, values, people))
        return History(series(people, signed=False, extensive=True), first, panel.population_field, variables)

    @property
    def last(self) -> Array:
        return self.population.last

    @property
    def series(self) -> dict[str, Series]:
        return {self.population_field: self.population, **self.variables}


def is_signed(name: str, values: Array) -> bool:
    """A balance may be negative, although it never has been yet."""
    return bool(_BALANCE.search(name) or (values < 0).any())


def is_extensive(name: str, values: Array, population: Array) -> bool:
    """By name where that is plain; else by whether regions are more alike per head than in the variable itself."""
    if _RATE.search(name):
        return False
    if _EVENTS.search(name) and not (np.abs(values - np.round(values)) > 1e-6).any():
        return True
    logs, people = (np.log(np.where(size > 0, size, np.nan)) for size, _ in map(_sizes, (values, population)))
    spread, per_head = (mean_of_known((x - mean_of_known(x)) ** 2) for x in (logs, logs - people))
    return bool(per_head < spread)


def _sizes(values: Array) -> tuple[Array, float]:
    """Each region's mean absolute value, and their geometric mean."""
    sizes = mean_of_known(np.abs(values), 1)
    return sizes, float(np.nan_to_num(np.exp(mean_of_known(np.log(np.where(sizes > 0, sizes, np.nan)))), nan=1))


def _offset(usual_size: float) -> float:
    """One person, unless the table is in thousands or holds a rate."""
    return min(1, usual_size / 100)
