"""ARIMA(p, 1, q) with drift for many series at once."""

import numpy as np

from ..monitor import SILENT, Monitor
from ..tables.table import Array
from .fitting import QUICK, maximise, orders_for
from .prediction import ArimaPrediction

_CELLS = 500_000  # series × years at once, which bounds memory


def forecast_many(levels: Array, horizon: int, monitor: Monitor = SILENT) -> tuple[Array, Array]:
    """Forecast the gap-free rows of `levels` (series, years), each at the order with the lowest AIC.

    Gives the forecasts (series, horizon), which are not kept above zero, and the one-step fits (series, years), which
    are NaN in the first year. Short series get fewer terms.
    """
    count, years = levels.shape
    future, fitted = np.zeros((count, horizon)), np.full(levels.shape, np.nan)
    if years < 3:
        fitted[:, 1:] = levels[:, 1:]
        return levels[:, -1:] + (levels[:, -1:] - levels[:, :1]) * np.arange(1, horizon + 1), fitted

    changes = np.diff(levels).T[:, None]
    maxima = maximise(changes, orders_for(years - 1, 1), QUICK, monitor)
    best = np.where(_near_unit_root(maxima.terms), np.inf, maxima.aic).argmin(0)
    terms, size = maxima.terms[:, best, np.arange(count)], _CELLS // (years + horizon) + 1
    for part in monitor.quiet().slices(count, size):
        prediction = ArimaPrediction(terms[:, part], changes[..., part], horizon)
        no_predictors = np.zeros((horizon, 0, len(best[part])))
        future[part] = levels[part, -1:] + prediction.change(no_predictors).T
        fitted[part, 1:] = levels[part, 1:] - prediction.errors().T
    return future, fitted


def _near_unit_root(terms: Array, margin: float = 1.01) -> Array:
    """Fits with a root inside `margin`, which forecast badly; R's `auto.arima` sets them aside too."""
    first, second = np.stack([terms[0], -terms[2]]) * margin, np.stack([terms[1], -terms[3]]) * margin**2
    return np.asarray(((np.abs(first) + second >= 1) | (second <= -1)).any(0))
