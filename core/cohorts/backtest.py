"""Forecasts by age from earlier years, scored on what followed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..forecasting.backtest import Fold, Score
from ..monitor import Monitor
from ..tables.table import Array
from ..threads import thread_map
from .ages import grouped, ratio
from .bands import in_band
from .catalogue import PYRAMID
from .constants import Constants
from .models import Cohorts

_OLDEST_SCORED = 85


@dataclass(frozen=True)
class AgeFold:
    """One origin. The forecasts and `actual` are (regions, steps, sexes, groups), NaN where there is none."""

    origin: int  # a place along the years
    predicted: dict[str, Array]  # by model
    actual: Array


def backtest_ages(
    people: Array, starts: Array, models: Sequence[str], totals: Sequence[Fold], constants: Constants, monitor: Monitor
) -> list[AgeFold]:
    """From the origins of the backtests of `totals`, so each leans on a forecast that saw no later year."""

    def fold(of_totals: Fold) -> AgeFold:
        origin, steps = of_totals.origin, of_totals.predicted.shape[1]
        is_counted = np.isfinite(people[:, origin, 0, 0])
        cohorts = Cohorts.of(people[is_counted, : origin + 1], starts, constants)
        actual = people[:, origin + 1 : origin + 1 + steps]
        predicted = {model: np.full(actual.shape, np.nan, np.float32) for model in models}
        for model, values in predicted.items():
            values[is_counted] = cohorts.forecast(model, of_totals.predicted[is_counted], monitor.quiet())
        return AgeFold(origin, predicted, actual)

    return list(thread_map(fold, totals, monitor))


def pyramid_error(predicted: Array, actual: Array, starts: Array) -> Array:
    """Wilson's: the people put in the wrong five-year group or sex, in per cent of the total. Drops those two axes."""
    fives = np.flatnonzero((starts % 5 == 0) & (starts <= _OLDEST_SCORED))
    return 100 * ratio(np.abs(grouped(predicted - actual, fives)).sum((-2, -1)), actual.sum((-2, -1)), np.nan)


def scores_of(folds: Sequence[AgeFold], model: str, bands: Mapping[str, Array], starts: Array) -> dict[str, Score]:
    """The pyramid's error, and each band's MAPE over the regions in which it has people."""
    errors = {PYRAMID: [pyramid_error(fold.predicted[model], fold.actual, starts) for fold in folds]}
    for name, band in bands.items():
        pairs = [(in_band(fold.predicted[model], band), in_band(fold.actual, band)) for fold in folds]
        errors[name] = [100 * ratio(np.abs(predicted - actual), actual, np.nan) for predicted, actual in pairs]
    return {name: Score.of(name, "mape", missed) for name, missed in errors.items()}
