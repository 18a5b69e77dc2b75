"""The models that take each series by itself."""

import numpy as np

from ..arima.forecast import forecast_many
from ..tables.table import Array
from .forecaster import Prediction, Predictions, Request, constrained
from .history import History, Series

_BASE_YEARS = 10
_BALANCE_YEARS = 5
_FEWEST_FOR_ARIMA = 5


def trend(history: History, request: Request) -> Predictions:
    """The demographers' baseline, LIN/EXP: the last ten years' change, linear if growing and exponential if shrinking.

    A signed variable, such as net migration, stays at its recent mean. One value alone stays as it is.
    """
    return {name: _trend(series, request.steps) for name, series in history.series.items()}


def _trend(series: Series, steps: int) -> Prediction:
    levels, earlier = series.filled, series.unscale(series.before(_BASE_YEARS))
    spans, last = np.clip(series.age, 1, _BASE_YEARS), (np.arange(len(levels))[:, None], series.last[:, None])

    def ahead(now: Array, then: Array, span: Array, years: Array | int) -> Array:
        ratio = np.divide(now, then, out=np.ones_like(now), where=now < then)
        return series.scale(np.where(now >= then, now + (now - then) * years / span, now * ratio ** (years / span)))

    if series.signed:
        next_year = np.mean([series.before(years) for years in range(_BALANCE_YEARS)], 0)
        future = np.repeat(next_year[last], steps, 1)
    else:
        next_year = ahead(levels, earlier, spans, 1)
        future = ahead(levels[last], earlier[last], spans[last], np.arange(1, steps + 1))
    return Prediction(future, np.where(series.age > 1, np.roll(next_year, 1, 1), np.nan))  # one value shows no change


def arima(history: History, request: Request) -> Predictions:
    """ARIMA(p, 1, q) with drift, at the order with the lowest AIC."""
    values = np.vstack([series.filled for series in history.series.values()])
    last, lengths = np.tile(history.last, len(history.series)), np.isfinite(values).sum(1)
    future, fitted = np.full((len(values), request.steps), np.nan), np.full(values.shape, np.nan)
    for length in np.unique(lengths[lengths >= _FEWEST_FOR_ARIMA]):
        rows = np.flatnonzero(lengths == length)
        places = rows[:, None], last[rows, None] + np.arange(1 - length, 1)
        future[rows], fitted[places] = forecast_many(values[places], request.steps, request.monitor)
    predictions = {}
    for (name, series), rows in zip(
        history.series.items(), np.arange(len(values)).reshape(-1, len(history.last)), strict=True
    ):
        predictions[name] = Prediction(series.scale(future[rows]), series.scale(fitted[rows]))
    return constrained(history, predictions)


def last_value(history: History, request: Request) -> Predictions:
    """For the other variables only."""
    return {
        name: Prediction(np.repeat(series.latest, request.steps, 1), np.where(series.age > 0, series.before(1), np.nan))
        for name, series in history.variables.items()
    }
