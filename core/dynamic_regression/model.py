"""Sets of terms fitted to regions' designs, all that have one shape as one batch, and their forecasts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arima.fitting import maximise, orders_for
from ..arima.intervals import NORMAL_WIDTHS, half_widths
from ..arima.prediction import ArimaPrediction
from ..arima.starts import Order
from ..monitor import Monitor
from ..tables.table import Array
from .design import Design
from .frameworks import Terms, varies
from .settings import term_name

_SHARED_WIDTH = 3  # the frameworks' sets are padded to one width, so that they make one batch
# A straight line has no variation to measure. A step's error is then this share of the population a year, or with
# just two years the one change seen if that is more.
_ASSUMED_ERROR = 0.01
# The variance of the drift's yearly step, in units of the shocks' over the series' length squared: a wander that so
# short a series cannot rule out. Below `_FEWEST_STEPS`, Student's t is wide enough not to need more.
_WANDER = 10
_FEWEST_STEPS = 5


@dataclass(frozen=True)
class Specification:
    """A fit to the first `length` years of a design, at `order` if they can carry it, else at the best by AIC."""

    design: Design
    terms: Terms
    length: int
    order: Order | None

    @property
    def orders(self) -> tuple[Order, ...]:
        steps, regressors = self.length - 1, len(self.terms) + 1
        if self.order is not None and (steps - regressors - sum(self.order) >= 2 or not any(self.order)):
            return (self.order,)
        return tuple(orders_for(steps, regressors))


@dataclass(frozen=True)
class Regression:
    """`arma` is (φ₁, φ₂, θ₁, θ₂); the drift is per step. `test_rmse` uses the predictors as they were observed."""

    terms: Terms
    order: Order
    arma: Array
    drift: float
    slopes: Array
    loglik: float = np.nan
    aic: float = np.nan
    train_rmse: float = np.nan
    test_rmse: float = np.nan


def predictor_list(model: Regression, fields: Sequence[str]) -> str:
    return ";".join(term_name(term, fields) for term in model.terms)


def order_text(model: Regression) -> str:
    return "{},1,{}".format(*model.order)


def model_name(model: Regression, fields: Sequence[str]) -> str:
    return " + ".join([f"arima({order_text(model)})", *(term_name(term, fields) for term in model.terms)])


def fit_models(specs: Sequence[Specification], monitor: Monitor) -> list[Regression]:
    models: dict[int, Regression] = {}
    batches = defaultdict(list)
    for number, spec in enumerate(specs):
        if spec.length < 3:
            drift = spec.design.population[-1] - spec.design.population[0]
            models[number] = Regression((), (0, 0), np.zeros(4), float(drift), np.zeros(0))
        else:
            width = max(len(spec.terms), _SHARED_WIDTH)
            batches[spec.length, len(spec.design.years), width, spec.orders].append(number)
    for (length, _, width, orders), numbers in batches.items():
        part = monitor.part(len(models) / len(specs), (len(models) + len(numbers)) / len(specs))
        fitted = _fit_batch([specs[number] for number in numbers], length - 1, width, orders, part)
        models.update(zip(numbers, fitted, strict=True))
    return [models[number] for number in range(len(specs))]


def held_out_rmse(design: Design, forecast: Array) -> float:
    """Of a forecast of the last years, over those that have a real count. NaN if it is of no years."""
    tested = slice(len(design.years) - len(forecast), None)
    errors = (np.maximum(forecast, 0) - design.population[tested])[design.surveyed[tested]]
    return float(np.sqrt(np.mean(errors**2))) if len(errors) else np.nan


def _fit_batch(
    specs: Sequence[Specification], steps: int, width: int, orders: Sequence[Order], monitor: Monitor
) -> list[Regression]:
    changes = np.zeros((len(specs[0].design.years) - 1, width + 1, len(specs)))
    for fit, spec in enumerate(specs):
        changes[:, [*range(len(spec.terms)), -1], fit] = spec.design.changes(spec.terms)
    maxima = maximise(changes[:steps], orders, monitor=monitor)
    best = maxima.aic.argmin(0)
    arma = maxima.terms[:, best, np.arange(len(specs))]
    held_out = len(changes) - steps
    prediction = ArimaPrediction(arma, changes[:steps], held_out)
    drifts, slopes = prediction.drift(), prediction.slopes()
    train_rmse = np.sqrt(np.mean(prediction.residuals() ** 2, 0))
    ahead = prediction.change(changes[steps:, :-1])
    return [
        Regression(
            spec.terms,
            orders[best[fit]],
            arma[:, fit],
            float(drifts[fit]),
            slopes[: len(spec.terms), fit],
            float(maxima.loglik[best[fit], fit]),
            float(maxima.aic[best[fit], fit]),
            float(train_rmse[fit]),
            held_out_rmse(spec.design, spec.design.population[steps] + ahead[:, fit]),
        )
        for fit, spec in enumerate(specs)
    ]


@dataclass(frozen=True)
class Projection:
    """The population by step ahead, and its intervals' half-widths (LEVELS, steps). Not yet kept above zero."""

    values: Array
    widths: Array


def predict(model: Regression, spec: Specification, steps_ahead: int = 0) -> ArimaPrediction:
    changes = spec.design.changes(model.terms)[: spec.length - 1]
    return ArimaPrediction(model.arma[:, None], changes[..., None], steps_ahead)


def expected(model: Regression, spec: Specification, predictors: Array) -> Array:
    """The population in the steps after the spec's years, given `predictors` (steps, fields) for them."""
    last = spec.design.population[spec.length - 1]
    if spec.length < 3:
        return np.asarray(last + model.drift * np.arange(1, len(predictors) + 1))
    future = _future_changes(spec, predictors)
    return np.asarray(last + predict(model, spec, len(future)).change(future[..., None])[:, 0])


def project(
    model: Regression,
    spec: Specification,
    predictors: Array,
    values: Array,
    carried: Array | float = 0,
    shocks: Array | float = 1,
) -> Projection:
    """Intervals around the forecast `values`, which allow for each of the spec's orders.

    By step ahead, `carried` is the variance that the predictors pass on, and `shocks` the shocks' relative variance.
    """
    design = spec.design
    last = design.population[spec.length - 1]
    changes, future = design.changes(model.terms)[: spec.length - 1], _future_changes(spec, predictors)
    if spec.length < 3 or not varies(changes[:, -1]):
        error = max(abs(model.drift) * (spec.length < 3), _ASSUMED_ERROR * design.step * last)
        return Projection(values, error * NORMAL_WIDTHS[:, None] * np.arange(1, len(values) + 1))
    mean_shock = np.cumsum(shocks * np.ones(len(future))) / np.arange(1, len(future) + 1)
    inflation = _wander_inflation(len(changes), len(future)) * mean_shock
    return Projection(values, half_widths(changes, future, spec.orders, values - last, carried, inflation))


def _wander_inflation(steps: int, horizon: int) -> Array:
    """By step ahead, a random walk's forecast variance with a wandering drift over that with a fixed, estimated one."""
    steps, ahead = max(steps, _FEWEST_STEPS), np.arange(1, horizon + 1)
    return np.asarray(1 + _WANDER * np.cumsum(ahead**2) / steps**2 / (ahead + ahead**2 / steps))


def _future_changes(spec: Specification, predictors: Array) -> Array:
    levels = np.vstack([spec.design.predictors[spec.length - 1], predictors])
    return spec.design.term_changes(levels, spec.terms)
