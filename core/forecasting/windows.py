"""Sliding windows of all variables predict the next year of each, recursively.

One model serves all regions and learns yearly changes, since a model fed levels cannot pass the last one seen.
"""

from collections.abc import Callable

import numpy as np

from ..scaler import Scaler
from ..tables.table import Array
from .boosting import grow
from .forecaster import Prediction, Predictions, Request, constrained, is_dying
from .history import History

# learn(windows, changes, request) gives the function from windows to the next changes. All are standardised;
# windows are (samples, years, 2 × variables): each variable's change into that year, then its level.
Learner = Callable[[Array, Array, Request], Callable[[Array], Array]]

_MOST_SAMPLES = 40_000
_LEAP = np.log(1.5)  # up or down, in one year
_TAIL = 0.005  # so much of each tail is clipped: disasters and boundary changes are not to be learnt
# As much as one more sample: no effect on a large panel, and a sound answer with more inputs than windows.
_RIDGE = 1.0
_TREES = {"max_depth": 4, "eta": 0.1, "max_bin": 64, "base_score": 0}
_ROUNDS = 60


def linear(history: History, request: Request) -> Predictions:
    return recursive(_learn_linear, history, request)


def trees(history: History, request: Request) -> Predictions:
    return recursive(_learn_trees, history, request)


def _learn_linear(windows: Array, changes: Array, request: Request) -> Callable[[Array], Array]:
    inputs = _flat(windows)
    weights = np.linalg.solve(inputs.T @ inputs + _RIDGE * np.eye(inputs.shape[1]), inputs.T @ changes)
    return lambda windows: _flat(windows) @ weights


def _learn_trees(windows: Array, changes: Array, request: Request) -> Callable[[Array], Array]:
    booster = grow(_flat(windows), changes, _TREES | {"seed": request.seed}, _ROUNDS, request.monitor)
    return lambda windows: booster.inplace_predict(_flat(windows)).reshape(len(windows), -1)


def _flat(windows: Array) -> Array:
    """The changes within each window and its last levels, which together say all that it holds."""
    changes, levels = np.split(windows, 2, axis=2)
    return np.column_stack([changes[:, 1:].reshape(len(windows), -1), levels[:, -1]])


def recursive(learn: Learner, history: History, request: Request) -> Predictions:
    assert request.window
    window, monitor, names = request.window, request.monitor, list(history.series)
    series = np.stack([each.scaled for each in history.series.values()], -1)
    people, years = names.index(history.population_field), np.arange(series.shape[1])
    # Counts such as births are given as rates. Signed ones are so already.
    per_head = np.array([each.extensive and not each.signed for each in history.series.values()])
    per_head[people] = False
    region, year = np.nonzero((years >= history.first[:, None] + window) & (years <= history.last[:, None]))
    if not len(region):
        return {}

    def before(regions: Array, ends: Array) -> Array:
        return np.asarray(series[regions[:, None], ends[:, None] + np.arange(-window, 0)])

    def describe(levels: Array) -> Array:
        changes = np.diff(levels, axis=1, prepend=levels[:, :1])
        changes[np.abs(changes[:, :, people]) > _LEAP, people] = np.nan  # nothing was learnt of leaps
        return np.concatenate([changes, levels - per_head * levels[:, :, [people]]], 2)

    usable = np.flatnonzero(_are_ordinary(history.population.scaled, window)[region, year])
    usable = usable if len(usable) else np.arange(len(region))
    sample = usable[np.sort(np.random.default_rng(request.seed).permutation(len(usable))[:_MOST_SAMPLES])]
    levels = before(region[sample], year[sample])
    described, changes = describe(levels), series[region[sample], year[sample]] - levels[:, -1]
    inputs, outputs = Scaler.standard(described, _TAIL), Scaler.standard(changes, _TAIL)
    model = learn(inputs(described), outputs(changes), request)

    def step(levels: Array) -> Array:
        monitor.check()
        return np.asarray(levels[:, -1] + outputs.undo(model(inputs(describe(levels)))))

    future, fitted = np.full((len(series), request.steps, len(names)), np.nan), np.full(series.shape, np.nan)
    served = np.flatnonzero(history.last - history.first + 1 >= window)
    levels = before(served, history.last[served] + 1)
    for ahead in range(request.steps):
        future[served, ahead] = step(levels)
        levels = np.concatenate([levels[:, 1:], future[served, ahead][:, None]], 1)
    if request.with_fitted:
        for part in monitor.slices(len(region), _MOST_SAMPLES):
            fitted[region[part], year[part]] = step(before(region[part], year[part]))
    return constrained(history, {name: Prediction(future[..., at], fitted[..., at]) for at, name in enumerate(names)})


def _are_ordinary(logs: Array, window: int) -> Array:
    """The years (regions, years) to learn from: the region is not dying, and has made no leap within the window.

    A handful of people come and go at rates that would swamp all others in a table too small to clip them.
    """
    leaps = (np.abs(np.diff(logs, prepend=np.nan)) > _LEAP).cumsum(1)
    earlier = np.pad(leaps, ((0, 0), (window, 0)))[:, :-window]
    return np.asarray(~is_dying(logs) & (leaps == earlier))
