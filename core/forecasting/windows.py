"""Sliding windows of all variables predict the next year of each, recursively.

One model serves all regions and learns yearly changes, since a model fed levels cannot pass the last one seen.
"""

from collections.abc import Callable

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from .gaps import mean_of_known
from .guards import in_character, is_dying
from .history import History
from .member import Prediction

# learn(windows, changes, seed, monitor) gives the function from windows to the next changes. All are standardised;
# windows are (samples, years, 2 × variables): each variable's change into that year, then its level.
Learner = Callable[[Array, Array, int, Monitor], Callable[[Array], Array]]

_MOST_SAMPLES = 40_000
_LEAP = np.log(1.5)  # up or down, in one year
_TAIL = 0.005  # so much of each tail is clipped: disasters and boundary changes are not to be learnt


def flat(windows: Array) -> Array:
    """The changes within each window and its last levels, which together say all that it holds."""
    variables = windows.shape[2] // 2
    return np.column_stack([windows[:, 1:, :variables].reshape(len(windows), -1), windows[:, -1, variables:]])


class _Scaler:
    def __init__(self, values: Array) -> None:
        self.mean = np.nan_to_num(mean_of_known(values, 0))
        filled = np.where(np.isnan(values), self.mean, values)
        self.low = np.quantile(filled, _TAIL, axis=0, method="lower")
        self.high = np.quantile(filled, 1 - _TAIL, axis=0, method="higher")
        clipped = np.clip(filled, self.low, self.high)
        self.mean, spread = clipped.mean(0), clipped.std(0)
        self.spread = np.where(spread > 1e-9, spread, 1)

    def apply(self, values: Array) -> Array:
        return np.asarray(np.nan_to_num((np.clip(values, self.low, self.high) - self.mean) / self.spread))

    def undo(self, values: Array) -> Array:
        return np.asarray(np.clip(values * self.spread + self.mean, self.low, self.high))


def predict(
    learn: Learner, window: int, seed: int, history: History, steps: int, with_fitted: bool, monitor: Monitor
) -> Prediction:
    series, result = history.series, Prediction.empty(history, steps)
    future, fitted = result.future, result.fitted
    years = np.arange(series.shape[1])
    region, year = np.nonzero((years >= history.first[:, None] + window) & (years <= history.last[:, None]))
    if not len(region):
        return result

    def before(regions: Array, ends: Array) -> Array:
        return np.asarray(series[regions[:, None], ends[:, None] + np.arange(-window, 0)])

    usable = np.flatnonzero(_are_ordinary(series[:, :, 0], window)[region, year])
    usable = usable if len(usable) else np.arange(len(region))
    sample = usable[np.sort(np.random.default_rng(seed).permutation(len(usable))[:_MOST_SAMPLES])]
    levels = before(region[sample], year[sample])
    described, changes = _describe(levels, history), series[region[sample], year[sample]] - levels[:, -1]
    inputs, outputs = _Scaler(described), _Scaler(changes)
    model = learn(inputs.apply(described), outputs.apply(changes), seed, monitor)

    def step(levels: Array) -> Array:
        monitor.check()
        return np.asarray(levels[:, -1] + outputs.undo(model(inputs.apply(_describe(levels, history)))))

    served = np.flatnonzero(history.last - history.first + 1 >= window)
    levels = before(served, history.last[served] + 1)
    for ahead in range(steps):
        future[served, ahead] = step(levels)
        levels = np.concatenate([levels[:, 1:], future[served, ahead][:, None]], 1)
    for part in monitor.quiet().slices(len(region), _MOST_SAMPLES) if with_fitted else ():
        fitted[region[part], year[part]] = step(before(region[part], year[part]))
    return Prediction(in_character(history, future), fitted)


def _are_ordinary(logs: Array, window: int) -> Array:
    """The years (regions, years) to learn from: the region is not dying, and has made no leap within the window.

    A handful of people come and go at rates that would swamp all others in a table too small to clip them.
    """
    leaps = (np.abs(np.diff(logs, prepend=np.nan)) > _LEAP).cumsum(1)
    earlier = np.pad(leaps, ((0, 0), (window, 0)))[:, :-window]
    return np.asarray(~is_dying(logs) & (leaps == earlier))


def _describe(levels: Array, history: History) -> Array:
    changes = np.diff(levels, axis=1, prepend=levels[:, :1])
    changes[np.abs(changes[:, :, 0]) > _LEAP, 0] = np.nan  # nothing was learnt of leaps, so they count as unknown
    return np.concatenate([changes, history.per_head(levels)], 2)
