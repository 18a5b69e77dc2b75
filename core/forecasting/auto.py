"""`auto`: damped growth, and that rule as corrected by a regression and by trees, with and without the variables.

Large panels add recursive trees on windows. `trend` and `arima` join lightly, and with the last value they forecast
the other variables.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from . import univariate, windows
from .corrections import Correction, Samples, by_regression, by_trees, corrected, past_misses, rates_of
from .damped import common_change, own_change
from .forecaster import Forecaster, Member, Prediction, Predictions, Request, constrained
from .growth import Growth, without_breaks
from .history import History

Corrector = Callable[[Growth, Array, Samples, int, Monitor], Correction]

_WINDOW = 5
_FEWEST_FOR_WINDOWS = 100  # with fewer regions, a recursive model's errors compound
_MOST_FOR_ARIMA = 500  # with more regions to learn from, it adds nothing to the pooled members but time


def _pooled(
    history: History, request: Request, corrector: Corrector | None, with_variables: bool = False
) -> Predictions:
    if with_variables and not history.variables:
        return {}
    growth, result = Growth.of(history), Prediction.empty(history, request.steps)
    samples = past_misses(growth, request.steps, request.seed) if corrector else None
    if corrector and samples:
        rates = rates_of(history) if with_variables else np.empty((*growth.logs.shape, 0))
        correction = corrector(growth, rates, samples, request.seed, request.monitor)

    def logs_after(region: Array, year: Array, steps: int) -> Array:
        ahead = np.arange(1, steps + 1)
        change = own_change(growth, region[:, None], year[:, None], ahead) + common_change(growth, year[:, None], ahead)
        if samples and len(region):
            change += corrected(correction, samples, region, year, ahead)
        return np.asarray(growth.logs[region, year, None] + change)

    served = np.flatnonzero(history.last > history.first)
    result.future[served] = logs_after(served, history.last[served], request.steps)
    if request.with_fitted:
        region, year = np.nonzero(growth.surveyed[:, :-1])
        result.fitted[region, year + 1] = logs_after(region, year, 1).ravel()
    return constrained(history, {history.population_field: result})


def _unbroken(predict: Forecaster, history: History, request: Request) -> Predictions:
    """Forecast from a past that is shifted to close the population's one-year steps."""
    logs = history.population.scaled
    growth = np.diff(logs, prepend=np.nan)
    breaks = np.nan_to_num(growth - without_breaks(growth))
    since = breaks[:, ::-1].cumsum(1)[:, ::-1]
    result = predict(replace(history, population=replace(history.population, scaled=logs + (since - breaks))), request)
    if result:
        result[history.population_field].fitted[:] -= since
    return result


def _windows(history: History, request: Request) -> Predictions:
    """Unlike the direct corrections, this learns long horizons from the newest years too."""
    if len(history.last) < _FEWEST_FOR_WINDOWS:
        return {}
    predict = partial(windows.recursive, windows.learn_median)
    return _unbroken(predict, replace(history, variables={}), replace(request, window=_WINDOW))


def _arima(history: History, request: Request) -> Predictions:
    return _unbroken(univariate.arima, history, request) if len(history.last) <= _MOST_FOR_ARIMA else {}


MEMBERS = [
    Member("damped", partial(_pooled, corrector=None)),
    Member("regression", partial(_pooled, corrector=by_regression)),
    Member("trees", partial(_pooled, corrector=by_trees), 2),
    Member("windows", _windows, 1.5),
    Member("trend", partial(_unbroken, univariate.trend), 0.4),
    Member("arima", _arima, 0.4),
    Member("regression + variables", partial(_pooled, corrector=by_regression, with_variables=True)),
    Member("trees + variables", partial(_pooled, corrector=by_trees, with_variables=True), 2),
    Member("last value", univariate.last_value),
]
