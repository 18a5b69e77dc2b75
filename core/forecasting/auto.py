"""`auto`: the expected growth, and that as corrected by a regression and by trees, with and without the variables.

Large panels add recursive trees on windows. `trend` and `arima` join lightly, and with the last value they forecast
the other variables.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from ..monitor import Monitor
from ..priors import load_priors
from ..tables.table import Array
from . import univariate, windows
from .corrections import Correction, Samples, by_regression, by_trees, corrected, past_misses, rates_of
from .expected import Expected
from .forecaster import Forecaster, Member, Prediction, Predictions, Request, constrained
from .growth import Growth, without_breaks
from .history import History

Corrector = Callable[[Growth, Array, Samples, int, Monitor], Correction]

_WINDOW = 5
_FEWEST_FOR_WINDOWS = 100  # with fewer regions, a recursive model's errors compound
_MOST_FOR_ARIMA = 500  # with more regions to learn from, it adds nothing to the pooled members but time


def members(priors: Mapping[str, Any] | None = None) -> list[Member]:
    priors = priors or load_priors("forecasts")
    constants = {part: {name: np.array(each) for name, each in priors[part].items()} for part in ("damped", "network")}
    studied: WeakKeyDictionary[History, _Study] = WeakKeyDictionary()  # the members share it, at each origin

    def pooled(
        history: History, request: Request, corrector: Corrector | None, with_variables: bool = False
    ) -> Predictions:
        if history not in studied:
            expected = Expected(Growth.of(history), constants)
            studied[history] = _Study(expected, past_misses(expected, request.steps, request.seed))
        return _corrected(studied[history], history, request, corrector, with_variables)

    forecasters: dict[str, Forecaster] = {
        "expected": partial(pooled, corrector=None),
        "regression": partial(pooled, corrector=by_regression),
        "trees": partial(pooled, corrector=by_trees),
        "windows": _windows,
        "trend": _trend,
        "arima": _arima,
    }
    weights = priors["weights"]
    return [
        *(Member(name, predict, weights[name]) for name, predict in forecasters.items()),
        Member(
            "regression + variables",
            partial(pooled, corrector=by_regression, with_variables=True),
            weights["regression"],
        ),
        Member("trees + variables", partial(pooled, corrector=by_trees, with_variables=True), weights["trees"]),
        Member("last value", univariate.last_value),
    ]


@dataclass(frozen=True)
class _Study:
    expected: Expected
    misses: Samples | None


def _corrected(
    study: _Study, history: History, request: Request, corrector: Corrector | None, with_variables: bool
) -> Predictions:
    if with_variables and not history.variables:
        return {}
    expected, growth, result = study.expected, study.expected.growth, Prediction.empty(history, request.steps)
    samples = study.misses if corrector else None
    if corrector and samples:
        rates = rates_of(history) if with_variables else np.empty((*growth.logs.shape, 0))
        correction = corrector(growth, rates, samples, request.seed, request.monitor)

    def logs_after(region: Array, year: Array, steps: int) -> Array:
        ahead = np.arange(1, steps + 1)
        change = expected.lead(region, year, ahead) + expected.common(year, ahead)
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


def _trend(history: History, request: Request) -> Predictions:
    return constrained(history, _unbroken(univariate.trend, history, request))


def _arima(history: History, request: Request) -> Predictions:
    return _unbroken(univariate.arima, history, request) if len(history.last) <= _MOST_FOR_ARIMA else {}
