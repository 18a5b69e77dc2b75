"""`auto`: the expected growth, and that as corrected by regressions and by trees, with and without the variables.

`trend` and `arima` join lightly, and with the last value they forecast the other variables.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from ..monitor import Monitor
from ..priors import load_priors
from ..tables.table import Array
from . import univariate
from .clues import Clues
from .corrections import Correction, Evidence, Samples, by_next_year, by_regression, by_trees, past_misses, rates_of
from .expected import Expected, slowing
from .forecaster import Forecaster, Member, Prediction, Predictions, Request, constrained
from .growth import Growth, without_breaks
from .history import History

Corrector = Callable[[Samples, int, Monitor], Correction]

_ROWS_AT_ONCE = 20_000
_MOST_FOR_ARIMA = 500  # with more regions to learn from, it adds nothing to the pooled members but time


def members(priors: Mapping[str, Any] | None = None) -> list[Member]:
    priors = priors or load_priors("forecasts")
    constants = {part: {name: np.array(each) for name, each in priors[part].items()} for part in ("damped", "network")}
    studied: WeakKeyDictionary[History, _Study] = WeakKeyDictionary()  # the members share it, at each origin

    def study_of(history: History, request: Request) -> _Study:
        if history not in studied:
            expected = Expected(Growth.of(history), constants)
            studied[history] = _Study(expected, past_misses(expected, request.steps, request.seed))
        return studied[history]

    def pooled(
        history: History, request: Request, corrector: Corrector | None, with_variables: bool = False
    ) -> Predictions:
        if with_variables and not history.variables:
            return {}
        study, key = study_of(history, request), (corrector, with_variables)
        if key not in study.made:
            study.made[key] = _corrected(study, history, request, corrector, with_variables)
        return constrained(history, {history.population_field: study.made[key]})

    def steady(history: History, request: Request) -> Predictions:
        """The trees, with a common growth that does not fade. Backtests turn to it in tables of smooth estimates."""
        pooled(history, request, by_trees)
        study, ahead = study_of(history, request), np.arange(1, request.steps + 1)
        trees, expected = study.made[by_trees, False], study.expected
        more = expected.steady_common(history.last, ahead) - expected.common(history.last, ahead)
        return constrained(history, {history.population_field: replace(trees, future=trees.future + more)})

    forecasters: dict[str, Forecaster] = {
        "expected": partial(pooled, corrector=None),
        "next year": partial(pooled, corrector=by_next_year),
        "regression": partial(pooled, corrector=by_regression),
        "trees": partial(pooled, corrector=by_trees),
        "trend": partial(_alone, univariate.trend),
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
        Member("steady", steady, weights["trend"]),
        Member("last value", univariate.last_value),
    ]


@dataclass(frozen=True)
class _Study:
    expected: Expected
    misses: Samples | None
    made: dict[tuple[Corrector | None, bool], Prediction] = field(default_factory=dict)


def _corrected(
    study: _Study, history: History, request: Request, corrector: Corrector | None, with_variables: bool
) -> Prediction:
    expected, growth, result = study.expected, study.expected.growth, Prediction.empty(history, request.steps)
    samples = study.misses if corrector else None
    rates = rates_of(history) if with_variables else None

    def with_rates(evidence: Evidence, clues: Clues) -> Evidence:
        return evidence if rates is None else evidence.having(rates[clues.region, clues.year])

    if corrector and samples:
        samples = replace(samples, evidence=with_rates(samples.evidence, samples.clues))
        correction = corrector(samples, request.seed, request.monitor)

    def logs_after(region: Array, year: Array, steps: int) -> Array:
        ahead = np.arange(1, steps + 1)
        logs = growth.logs[region, year, None] + expected.common(year, ahead)
        for rows in request.monitor.slices(len(region), _ROWS_AT_ONCE) if len(region) else ():
            clues = Clues.of(growth, region[rows], year[rows])
            if samples:
                lead, evidence = Evidence.of(expected, clues, ahead, samples.unit)
                logs[rows] += lead + correction.change(with_rates(evidence, clues), ahead)
            else:
                logs[rows] += expected.lead(clues, ahead)
        return np.asarray(logs)

    served = np.flatnonzero(history.last > history.first)
    result.future[served] = logs_after(served, history.last[served], request.steps)
    if request.with_fitted:
        region, year = np.nonzero(growth.surveyed[:, :-1])
        result.fitted[region, year + 1] = logs_after(region, year, 1).ravel()
    return result


def _alone(predict: Forecaster, history: History, request: Request) -> Predictions:
    """Each series by itself, from a past that is shifted to close its one-year steps, and with the slowing."""
    logs = history.population.scaled
    growth = np.diff(logs, prepend=np.nan)
    breaks = np.nan_to_num(growth - without_breaks(growth))
    since = breaks[:, ::-1].cumsum(1)[:, ::-1]
    result = predict(replace(history, population=replace(history.population, scaled=logs + (since - breaks))), request)
    result[history.population_field].fitted[:] -= since
    result[history.population_field].future[:] -= slowing(np.arange(1, request.steps + 1))
    return constrained(history, result)


def _arima(history: History, request: Request) -> Predictions:
    return _alone(univariate.arima, history, request) if len(history.last) <= _MOST_FOR_ARIMA else {}
