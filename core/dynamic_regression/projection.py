"""A model's forecast of one region, with its intervals."""

from dataclasses import dataclass

import numpy as np

from ..arima.intervals import NORMAL_WIDTHS, half_widths
from ..arima.prediction import Prediction
from ..tables.table import Array
from .history import term_values
from .model import Model, Request

# With under three years there is no variation to measure. A step's error is then taken as the one change seen, or
# this share of the population a year if that is more.
_ASSUMED_ERROR = 0.01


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


def project(model: Model, request: Request, predictors: Array, carried_variance: Array | float = 0) -> Path:
    """The intervals allow for each of the request's orders."""
    history, values = request.history, expected(model, request, predictors)
    last = history.population[request.length - 1]
    if request.length < 3:
        error = max(abs(model.drift), _ASSUMED_ERROR * history.step * last)
        return Path(values, error * NORMAL_WIDTHS[:, None] * np.arange(1, len(values) + 1))
    changes, future = history.changes(model.terms)[: request.length - 1], _future_changes(request, predictors)
    return Path(values, half_widths(changes, future, request.orders, values - last, carried_variance))


def _future_changes(request: Request, predictors: Array) -> Array:
    levels = np.vstack([request.history.predictors[request.length - 1], predictors])
    return np.diff(term_values(levels, request.terms), axis=0)
