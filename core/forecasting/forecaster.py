"""What a forecaster takes and gives, and what none may do to a population."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from .history import History, Series

_STILL_YEARS = 5
_DYING = np.log(0.2)  # of a region's peak
# The most that a population may rise, in logarithms: to 2.6 times its size in 10 years, and 3.7 times in 25.
_BOOM, _BOOM_PER_YEAR = np.log(2), 0.025


@dataclass(frozen=True)
class Request:
    steps: int  # years ahead
    with_fitted: bool  # backtests have no use for fitted values
    window: int | None
    seed: int
    monitor: Monitor


@dataclass(frozen=True)
class Prediction:
    """One variable, on the scale of `Series.scaled`, with NaN where the forecaster cannot serve."""

    future: Array  # (regions, steps), from each region's own last year
    fitted: Array  # (regions, years): each year from the years before it, in sample

    @staticmethod
    def empty(history: History, steps: int) -> "Prediction":
        regions, years = history.population.scaled.shape
        return Prediction(np.full((regions, steps), np.nan), np.full((regions, years), np.nan))


# By field. A forecaster leaves out the variables that it does not serve.
Predictions = dict[str, Prediction]
Forecaster = Callable[[History, Request], Predictions]


@dataclass(frozen=True)
class Member:
    """One forecaster of a blend, and its weight for the population before any backtest."""

    name: str
    predict: Forecaster
    weight: float = 1


def constrained(history: History, predictions: Predictions) -> Predictions:
    name = history.population_field
    future = _plausible(history.population, predictions[name].future)
    return predictions | {name: replace(predictions[name], future=future)}


def _plausible(population: Series, future: Array) -> Array:
    """Keep a population that has grown every year above its last value, one that is dying out from rising above it,
    one that stands still or is gone as it is, and a boom from running on."""
    logs, now, last = population.scaled, population.latest, population.last[:, None]
    changes = np.diff(logs, prepend=np.nan)
    recent = np.arange(logs.shape[1]) > last - _STILL_YEARS
    still = ~(recent & (np.abs(changes) > 1e-12)).any(1, keepdims=True) | (population.unscale(now) == 0)
    capped = still | np.take_along_axis(is_dying(logs) & (changes < 0), last, 1)
    floor = now + np.where(still, 0, least_rise(changes, future.shape[1]))
    rise = np.clip(future, floor, np.where(capped, now, np.inf)) - now
    half = (_BOOM + _BOOM_PER_YEAR * np.arange(1, future.shape[1] + 1)) / 2
    return np.asarray(now + np.where(rise > half, half + half * np.tanh(rise / half - 1), rise))


def is_dying(logs: Array) -> Array:
    """The years in which log populations (regions, years) are under a fifth of their peak so far."""
    return np.asarray(logs <= np.fmax.accumulate(logs, 1) + _DYING)


def least_rise(changes: Array, steps: int) -> Array:
    """From past `changes` (..., years), how far a series must at least rise by each step; -inf unless all are rises."""
    least = np.where(np.isnan(changes), np.inf, changes).min(-1, initial=np.inf, keepdims=True)
    return np.asarray(np.where(np.isfinite(least) & (least > 0), least / 4, -np.inf) * np.sqrt(np.arange(1, steps + 1)))
