"""ARIMA(p, 1, q) with drift, for each series by itself, at the order with the lowest AIC."""

import numpy as np

from ..arima.forecast import forecast_many
from ..monitor import Monitor
from .guards import in_character
from .history import History
from .member import Prediction

_FEWEST_YEARS = 5


def predict(history: History, steps: int, with_fitted: bool, monitor: Monitor) -> Prediction:
    values = history.values(history.series)
    result = Prediction.empty(history, steps)
    lengths = np.isfinite(values).sum(1)
    for length in np.unique(lengths[lengths >= _FEWEST_YEARS]):
        region, variable = np.nonzero(lengths == length)
        places = region[:, None], history.last[region, None] + np.arange(1 - length, 1), variable[:, None]
        result.future[region, :, variable], result.fitted[places] = forecast_many(values[places], steps, monitor)
    return Prediction(in_character(history, history.scaled(result.future)), history.scaled(result.fitted))
