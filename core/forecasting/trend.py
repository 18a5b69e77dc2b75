"""The demographers' baseline, LIN/EXP: the last ten years' change, linear if growing and exponential if shrinking."""

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from .history import History
from .member import Prediction

_BASE_YEARS = 10
_BALANCE_YEARS = 5


def predict(history: History, steps: int, with_fitted: bool, monitor: Monitor) -> Prediction:
    """A signed variable, such as net migration, stays at its recent mean. One value alone stays as it is."""
    levels, span = history.values(history.series), np.clip(history.age, 1, _BASE_YEARS)
    earlier = history.values(history.before(_BASE_YEARS))
    recent = np.mean([history.before(years) for years in range(_BALANCE_YEARS)], 0)

    def ahead(now: Array, then: Array, span: Array, recent: Array, years: Array | int) -> Array:
        ratio = np.divide(now, then, out=np.ones_like(now), where=(now < then) & ~history.signed)
        values = np.where(now >= then, now + (now - then) * years / span, now * ratio ** (years / span))
        return np.where(history.signed, recent, history.scaled(values))

    result, last = Prediction.empty(history, steps), (np.arange(len(levels))[:, None], history.last[:, None])
    result.future[:] = ahead(levels[last], earlier[last], span[last], recent[last], np.arange(1, steps + 1)[:, None])
    if with_fitted:
        result.fitted[:, 1:] = ahead(levels, earlier, span, recent, 1)[:, :-1]
        result.fitted[history.age <= 1] = np.nan  # one value shows no change
    return result
