"""What a pooled model may not do to one region for the sake of the others."""

import numpy as np

from ..tables.table import Array
from .history import History

_STILL_YEARS = 5


def in_character(history: History, future: Array) -> Array:
    """Keep a population that has grown every year above its last value, and one that stands still or is gone as it is.

    `future` is (regions, steps, variables), on the scale of `history.series`.
    """
    changes, now, path = np.diff(history.series[:, :, 0]), history.latest[:, :1], future[:, :, 0]
    least = np.where(np.isnan(changes), np.inf, changes).min(1, initial=np.inf, keepdims=True)
    rise = np.where(np.isfinite(least) & (least > 0), least / 4, -np.inf) * np.sqrt(np.arange(1, path.shape[1] + 1))
    recent = np.arange(1, changes.shape[1] + 1) > history.last[:, None] - _STILL_YEARS
    still = ~(recent & (np.abs(changes) > 1e-12)).any(1) | (history.values(history.latest[:, None])[:, 0, 0] == 0)
    population = np.where(still[:, None] & np.isfinite(path), now, np.maximum(path, now + rise))
    return np.concatenate([population[:, :, None], future[:, :, 1:]], 2)
