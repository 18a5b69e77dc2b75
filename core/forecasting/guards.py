"""What no model may do to a population, whatever its fit or the other regions suggest."""

import numpy as np

from ..tables.table import Array
from .history import History

_STILL_YEARS = 5
_DYING = np.log(0.2)  # of a region's peak


def in_character(history: History, future: Array) -> Array:
    """Keep a population that has grown every year above its last value, one that is dying out from rising above it,
    and one that stands still or is gone as it is.

    `future` is (regions, steps, variables), on the scale of `history.series`.
    """
    logs, now, path = history.series[:, :, 0], history.latest[:, :1], future[:, :, 0]
    changes, ends = np.diff(logs, prepend=np.nan), (np.arange(len(logs)), history.last)
    recent = np.arange(logs.shape[1]) > history.last[:, None] - _STILL_YEARS
    still = ~(recent & (np.abs(changes) > 1e-12)).any(1) | (history.values(history.latest[:, None])[:, 0, 0] == 0)
    capped = still | (is_dying(logs) & (changes < 0))[ends]
    floor = now + np.where(still[:, None], 0, least_rise(changes, path.shape[1]))
    population = np.clip(path, floor, np.where(capped[:, None], now, np.inf))
    return np.concatenate([population[:, :, None], future[:, :, 1:]], 2)


def is_dying(logs: Array) -> Array:
    """The years in which log populations (regions, years) are under a fifth of their peak so far."""
    return np.asarray(logs <= np.fmax.accumulate(logs, 1) + _DYING)


def least_rise(changes: Array, steps: int) -> Array:
    """From past `changes` (..., years), how far a series must at least rise by each step; -inf unless all are rises."""
    least = np.where(np.isnan(changes), np.inf, changes).min(-1, initial=np.inf, keepdims=True)
    return np.asarray(np.where(np.isfinite(least) & (least > 0), least / 4, -np.inf) * np.sqrt(np.arange(1, steps + 1)))
