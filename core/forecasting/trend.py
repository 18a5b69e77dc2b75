"""The demographers' baseline, LIN/EXP: the last ten years' change, linear if growing and exponential if shrinking."""

from collections.abc import Callable, Sequence

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from .history import History, mean_of_known
from .member import Member, Prediction

BASE_YEARS = 10
_BALANCE_YEARS = 5


def members(names: Sequence[str], window: int | None, seed: int) -> list[Member]:
    return [Member("trend", predict)]


def predict(history: History, steps: int, with_fitted: bool, monitor: Monitor) -> Prediction:
    """A signed variable, such as net migration, stays at its recent mean. One value alone stays as it is."""
    now, then = history.values(history.series), history.values(history.before(BASE_YEARS))
    span = history.span(BASE_YEARS)
    recent = mean_of_known(np.stack([history.before(years) for years in range(_BALANCE_YEARS)]), 0)
    change = (now - then) / span
    ratio = np.divide(now, then, out=np.ones_like(now), where=(now < then) & ~history.signed) ** (1 / span)

    def ahead(at: Callable[[Array], Array], years: Array) -> Array:
        values = np.where(at(change) >= 0, at(now) + at(change) * years, at(now) * at(ratio) ** years)
        return np.where(history.signed, at(recent), history.scaled(values))

    return by_rule(history, steps, with_fitted, ahead)


def by_rule(
    history: History, steps: int, with_fitted: bool, ahead: Callable[[Callable[[Array], Array], Array], Array]
) -> Prediction:
    """Apply `ahead(at, years)`, where `at` picks the jump-off years from an array of (regions, years, ...)."""
    rows = np.arange(len(history.last))
    future = ahead(lambda values: values[rows, history.last][:, None], np.arange(1, steps + 1)[None, :, None])
    if not with_fitted:
        return Prediction(future)
    fitted = np.full_like(history.series, np.nan)
    fitted[:, 1:] = ahead(lambda values: values[:, :-1], np.ones((1, 1, 1), int))
    fitted[np.arange(fitted.shape[1]) <= history.first[:, None] + 1] = np.nan  # one value shows no change yet
    return Prediction(future, fitted)
