"""ARIMA(p, 1, q) with drift for many series at once."""

from dataclasses import dataclass

import numpy as np

from ..monitor import SILENT, Monitor
from ..tables.table import Array
from .fitting import QUICK, maximise, orders_for
from .prediction import Prediction

_CELLS = 2_000_000


@dataclass(frozen=True)
class Forecasts:
    """`mean` and `std_error` are (series, horizon); `orders` (series, 2) holds p and q.

    `fitted` (series, years) holds one-step forecasts, and NaN for the first year. `std_error` includes the error of
    the drift; it is 0 where a series shows no variation to measure, as with one or two years.
    """

    mean: Array
    std_error: Array
    fitted: Array
    orders: Array


def forecast_many(levels: Array, horizon: int, monitor: Monitor = SILENT) -> Forecasts:
    """Forecast the gap-free rows of `levels` (series, years), each at the order with the lowest AIC.

    Short series get fewer terms. Forecasts are not kept above zero.
    """
    levels = np.asarray(levels, float)
    count, years = levels.shape
    mean, std_error = np.zeros((2, count, horizon))
    fitted, chosen = np.full(levels.shape, np.nan), np.zeros((count, 2), int)
    if years < 3:
        fitted[:, 1:] = levels[:, 1:]
        mean = levels[:, -1:] + (levels[:, -1:] - levels[:, :1]) * np.arange(1, horizon + 1)
        return Forecasts(mean, std_error, fitted, chosen)

    changes, orders = np.diff(levels).T[:, None], orders_for(years - 1, 1)
    maxima = maximise(changes, orders, QUICK, monitor)
    best = np.where(_near_unit_root(maxima.terms), np.inf, maxima.aic).argmin(0)
    terms, chosen = maxima.terms[:, best, np.arange(count)], np.array(orders)[best]
    size = _CELLS // ((years + horizon) * (horizon + 2)) + 1
    for first in range(0, count, size):
        monitor.check()
        part = slice(first, first + size)
        prediction = Prediction(terms[:, part], changes[..., part], horizon)
        no_predictors = np.zeros((horizon, 0, len(best[part])))
        change, spread = prediction.change(no_predictors), prediction.spread(no_predictors)
        mean[part] = levels[part, -1:] + change.T
        std_error[part] = np.sqrt(spread * prediction.shock_variance(years - 2 - chosen[part].sum(1))).T
        fitted[part, 1:] = levels[part, 1:] - prediction.errors().T
    return Forecasts(mean, std_error, fitted, chosen)


def _near_unit_root(terms: Array, margin: float = 1.01) -> Array:
    """Fits with a root inside `margin`, which forecast badly; R's `auto.arima` sets them aside too."""
    first, second = np.stack([terms[0], -terms[2]]) * margin, np.stack([terms[1], -terms[3]]) * margin**2
    return np.asarray(((np.abs(first) + second >= 1) | (second <= -1)).any(0))
