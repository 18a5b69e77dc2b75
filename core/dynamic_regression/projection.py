"""A model's forecast of one region, with its intervals."""

from dataclasses import dataclass

import numpy as np

from ..arima.intervals import NORMAL_WIDTHS, half_widths
from ..arima.prediction import Prediction
from ..tables.table import Array
from .frameworks import varies
from .history import term_values
from .model import Model, Request

# A straight line has no variation to measure. A step's error is then this share of the population a year, or with
# just two years the one change seen if that is more.
_ASSUMED_ERROR = 0.01
# The variance of the drift's yearly step, in units of the shocks' over the series' length squared: a wander that so
# short a series cannot rule out. Below `_FEWEST_STEPS`, Student's t is wide enough not to need more.
_WANDER = 10
_FEWEST_STEPS = 5


@dataclass(frozen=True)
class Path:
    """The population by step ahead, and its intervals' half-widths (LEVELS, steps). Not yet kept above zero."""

    values: Array
    widths: Array


def predict(model: Model, request: Request, steps_ahead: int = 0) -> Prediction:
    changes = request.history.changes(model.terms)[: request.length - 1]
    return Prediction(model.arma[:, None], changes[..., None], steps_ahead)


def expected(model: Model, request: Request, predictors: Array) -> Array:
    """The population in the steps after the request's years, given `predictors` (steps, fields) for them."""
    last = request.history.population[request.length - 1]
    if request.length < 3:
        return np.asarray(last + model.drift * np.arange(1, len(predictors) + 1))
    future = _future_changes(request, predictors)
    return np.asarray(last + predict(model, request, len(future)).change(future[..., None])[:, 0])


def project(
    model: Model,
    request: Request,
    predictors: Array,
    values: Array,
    carried: Array | float = 0,
    shocks: Array | float = 1,
) -> Path:
    """Intervals around the forecast `values`, which allow for each of the request's orders.

    By step ahead, `carried` is the variance that the predictors pass on, and `shocks` the shocks' relative variance.
    """
    history = request.history
    last = history.population[request.length - 1]
    changes, future = history.changes(model.terms)[: request.length - 1], _future_changes(request, predictors)
    if request.length < 3 or not varies(changes[:, -1]):
        error = max(abs(model.drift) * (request.length < 3), _ASSUMED_ERROR * history.step * last)
        return Path(values, error * NORMAL_WIDTHS[:, None] * np.arange(1, len(values) + 1))
    mean_shock = np.cumsum(shocks * np.ones(len(future))) / np.arange(1, len(future) + 1)
    inflation = _wander_inflation(len(changes), len(future)) * mean_shock
    return Path(values, half_widths(changes, future, request.orders, values - last, carried, inflation))


def _wander_inflation(steps: int, horizon: int) -> Array:
    """By step ahead, a random walk's forecast variance with a wandering drift over that with a fixed, estimated one."""
    steps, ahead = max(steps, _FEWEST_STEPS), np.arange(1, horizon + 1)
    return np.asarray(1 + _WANDER * np.cumsum(ahead**2) / steps**2 / (ahead + ahead**2 / steps))


def _future_changes(request: Request, predictors: Array) -> Array:
    levels = np.vstack([request.history.predictors[request.length - 1], predictors])
    return np.diff(term_values(levels, request.terms), axis=0)
