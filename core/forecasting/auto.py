"""`auto`: damped growth, and that rule as corrected by a regression and by trees, with and without the variables.

Large panels add recursive trees on windows. `trend` and `arima` join lightly, and with the last value they forecast
the other variables.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from . import arima, trees, trend, windows
from .corrections import Correction, Samples, by_regression, by_trees, corrected, past_misses, rates_of
from .damped import common_change, own_change
from .growth import Growth, without_breaks
from .guards import in_character
from .history import History
from .member import Member, Prediction, Predictor

Corrector = Callable[[Growth, Array, Samples, int, Monitor], Correction]

_WINDOW = 5
_FEWEST_FOR_WINDOWS = 100  # with fewer regions, a recursive model's errors compound
_MOST_FOR_ARIMA = 500  # with more regions to learn from, it adds nothing to the pooled members but time


def members(names: Sequence[str], seed: int) -> list[Member]:
    def pooled(name: str, corrector: Corrector | None, weight: float, with_variables: bool = False) -> Member:
        return Member(name, partial(_population, corrector, with_variables, seed), weight, variables_weight=0)

    always = [
        pooled("damped", None, 1),
        pooled("regression", by_regression, 1),
        pooled("trees", by_trees, 2),
        Member("windows", partial(_windows, seed), 1.5, variables_weight=0),
        Member("trend", partial(_unbroken, trend.predict), 0.4),
        Member("arima", partial(_unbroken, _arima), 0.4),
    ]
    with_variables = [
        pooled("regression + variables", by_regression, 1, with_variables=True),
        pooled("trees + variables", by_trees, 2, with_variables=True),
        Member("last value", _last_value, weight=0),
    ]
    return always + with_variables if len(names) > 1 else always


def _population(
    corrector: Corrector | None,
    with_variables: bool,
    seed: int,
    history: History,
    steps: int,
    with_fitted: bool,
    monitor: Monitor,
) -> Prediction:
    growth, result = Growth.of(history), Prediction.empty(history, steps)
    samples = past_misses(growth, steps, seed) if corrector else None
    if corrector and samples:
        rates = rates_of(history) if with_variables else history.series[:, :, :0]
        correction = corrector(growth, rates, samples, seed, monitor)

    def logs_after(region: Array, year: Array, steps: int) -> Array:
        ahead = np.arange(1, steps + 1)
        change = own_change(growth, region[:, None], year[:, None], ahead) + common_change(growth, year[:, None], ahead)
        if samples and len(region):
            change += corrected(correction, samples, region, year, ahead)
        return np.asarray(growth.logs[region, year, None] + change)

    served = np.flatnonzero(history.last > history.first)
    result.future[served, :, 0] = logs_after(served, history.last[served], steps)
    if with_fitted:
        region, year = np.nonzero(growth.surveyed[:, :-1])
        result.fitted[region, year + 1, 0] = logs_after(region, year, 1)[:, 0]
    return Prediction(in_character(history, result.future), result.fitted)


def _unbroken(predict: Predictor, history: History, steps: int, with_fitted: bool, monitor: Monitor) -> Prediction:
    """Forecast from a past that is shifted to close the population's one-year steps."""
    growth, series = np.diff(history.series[:, :, 0], prepend=np.nan), history.series.copy()
    breaks = np.nan_to_num(growth - without_breaks(growth))
    since = breaks[:, ::-1].cumsum(1)[:, ::-1]
    series[:, :, 0] += since - breaks
    result = predict(replace(history, series=series), steps, with_fitted, monitor)
    result.fitted[:, :, 0] -= since
    return result


def _windows(seed: int, history: History, steps: int, with_fitted: bool, monitor: Monitor) -> Prediction:
    """Unlike the direct corrections, this learns long horizons from the newest years too."""
    result = Prediction.empty(history, steps)
    if len(history.last) >= _FEWEST_FOR_WINDOWS:
        predict = partial(windows.predict, trees.learn_median, _WINDOW, seed)
        alone = _unbroken(predict, History.of(history.observed[:, :, :1], [""]), steps, with_fitted, monitor)
        result.future[:, :, :1], result.fitted[:, :, :1] = alone.future, alone.fitted
    return result


def _arima(history: History, steps: int, with_fitted: bool, monitor: Monitor) -> Prediction:
    if len(history.last) > _MOST_FOR_ARIMA:
        return Prediction.empty(history, steps)
    return arima.predict(history, steps, with_fitted, monitor)


def _last_value(history: History, steps: int, with_fitted: bool, monitor: Monitor) -> Prediction:
    result = Prediction.empty(history, steps)
    result.future[:, :, 1:], result.fitted[:, 1:, 1:] = history.latest[:, None, 1:], history.series[:, :-1, 1:]
    return result
