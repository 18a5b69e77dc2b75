"""Sets of terms fitted to regions' histories, all that have one shape as one batch."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arima.fitting import maximise, orders_for
from ..arima.prediction import Prediction
from ..arima.starts import Order
from ..monitor import Monitor
from ..tables.table import Array
from .frameworks import Terms
from .history import History

_SHARED_WIDTH = 3  # the frameworks' sets are padded to one width, so that they make one batch


@dataclass(frozen=True)
class Request:
    """A fit to the first `length` years of a history, at `order` if they can carry it, else at the best by AIC."""

    history: History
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
class Model:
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


def fit_models(requests: Sequence[Request], monitor: Monitor) -> list[Model]:
    models: dict[int, Model] = {}
    batches = defaultdict(list)
    for number, request in enumerate(requests):
        if request.length < 3:
            drift = request.history.population[-1] - request.history.population[0]
            models[number] = Model((), (0, 0), np.zeros(4), float(drift), np.zeros(0))
        else:
            width = max(len(request.terms), _SHARED_WIDTH)
            batches[request.length, len(request.history.years), width, request.orders].append(number)
    for (length, _, width, orders), numbers in batches.items():
        part = monitor.part(len(models) / len(requests), (len(models) + len(numbers)) / len(requests))
        fitted = _fit_batch([requests[number] for number in numbers], length - 1, width, orders, part)
        models.update(zip(numbers, fitted, strict=True))
    return [models[number] for number in range(len(requests))]


def held_out_rmse(history: History, forecast: Array) -> float:
    """Of a forecast of the last years, over those that have a real count. NaN if it is of no years."""
    tested = slice(len(history.years) - len(forecast), None)
    errors = (np.maximum(forecast, 0) - history.population[tested])[history.surveyed[tested]]
    return float(np.sqrt(np.mean(errors**2))) if len(errors) else np.nan


def _fit_batch(
    requests: Sequence[Request], steps: int, width: int, orders: Sequence[Order], monitor: Monitor
) -> list[Model]:
    changes = np.zeros((len(requests[0].history.years) - 1, width + 1, len(requests)))
    for fit, request in enumerate(requests):
        changes[:, [*range(len(request.terms)), -1], fit] = request.history.changes(request.terms)
    maxima = maximise(changes[:steps], orders, monitor=monitor)
    best = maxima.aic.argmin(0)
    arma = maxima.terms[:, best, np.arange(len(requests))]
    held_out = len(changes) - steps
    prediction = Prediction(arma, changes[:steps], held_out)
    drifts, slopes = prediction.drift(), prediction.slopes()
    train_rmse = np.sqrt(np.mean(prediction.residuals() ** 2, 0))
    ahead = prediction.change(changes[steps:, :-1])
    return [
        Model(
            request.terms,
            orders[best[fit]],
            arma[:, fit],
            float(drifts[fit]),
            slopes[: len(request.terms), fit],
            float(maxima.loglik[best[fit], fit]),
            float(maxima.aic[best[fit], fit]),
            float(train_rmse[fit]),
            held_out_rmse(request.history, request.history.population[steps] + ahead[:, fit]),
        )
        for fit, request in enumerate(requests)
    ]
