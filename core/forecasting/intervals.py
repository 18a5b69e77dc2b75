"""80% and 95% bounds from backtest errors, by horizon, size of region and how unsteady its series has been.

The logarithm of the error's size is regressed on those, starting from a rule of thumb that a few errors barely
move and many overrule. The quantiles of the errors over their expected size then give the bounds.
"""

from collections.abc import Sequence

import numpy as np

from ..tables.table import Array
from .backtest import Trial
from .gaps import mean_of_known
from .history import History

LEVELS = (0.8, 0.95)
_RECENT_YEARS = 10
# The rule of thumb, as multiples of the expected size, and how many errors it is worth.
_USUAL_QUANTILES = np.array([1.4, 2.9])
_RULE_WORTH = 30
_STEADIEST = 0.0012  # no population's growth is surer than this, per year


def bounds(history: History, future: Array, trials: Sequence[Trial]) -> Array:
    """(4, regions, steps, variables): lower and upper at 80%, then at 95%."""
    centre = history.scaled(future)
    reach = np.stack([_reach(history, future.shape[1], trials, place) for place in range(future.shape[2])], -1)
    lower = [np.minimum(history.values(centre - width), future) for width in reach]
    upper = [np.maximum(history.values(centre + width), future) for width in reach]
    return np.stack([lower[0], upper[0], lower[1], upper[1]])


def _reach(history: History, steps: int, trials: Sequence[Trial], variable: int) -> Array:
    """Half the width of each interval on the models' scale: (LEVELS, regions, steps)."""
    usual, traits = _expectation(history, steps, variable)
    sizes, known_traits = [np.empty(0)], [np.empty((0, traits.shape[2]))]
    for trial in trials:
        missed = np.abs(trial.history.scaled(trial.predicted) - trial.history.scaled(trial.actual))[:, :, variable]
        then_usual, then_traits = _expectation(trial.history, missed.shape[1], variable)
        known = np.isfinite(missed)
        sizes.append((missed / then_usual)[known])
        known_traits.append(then_traits[known])
    size, inputs = np.concatenate(sizes), np.concatenate(known_traits)
    quantiles = _USUAL_QUANTILES
    if len(size):
        trust = len(size) / (len(size) + _RULE_WORTH)
        mean, logs = inputs.mean(0), np.log(size + 0.1)
        penalty = (_RULE_WORTH + 0.05 * len(size)) * np.eye(len(mean))
        slopes = np.linalg.solve((inputs - mean).T @ (inputs - mean) + penalty, (inputs - mean).T @ logs)
        found = np.quantile(size / np.exp((inputs - mean) @ slopes), LEVELS)
        quantiles = trust * found + (1 - trust) * _USUAL_QUANTILES
        usual = usual * np.exp((np.clip(traits, inputs.min(0), inputs.max(0)) - mean) @ slopes)
    return np.asarray(
        np.minimum(quantiles[:, None, None] * np.maximum.accumulate(usual, 1), _widest(history, variable))
    )


def _widest(history: History, variable: int) -> float:
    return np.inf if history.signed[variable] else float(np.log(20))


def _expectation(history: History, steps: int, variable: int) -> tuple[Array, Array]:
    """The error that the rule of thumb expects, (regions, steps), and the traits that may correct it."""
    places = history.last[:, None] + np.arange(-_RECENT_YEARS, 1)
    series = np.take_along_axis(history.series[:, :, variable], np.maximum(places, 0), 1)
    changes = np.diff(np.where(places >= 0, series, np.nan))
    growth = np.nan_to_num(mean_of_known(changes, 1))
    ahead, size = np.arange(1, steps + 1), np.nan_to_num(history.latest[:, 0])
    if variable == 0:
        wobble = np.nan_to_num(mean_of_known(np.abs(changes - growth[:, None]), 1))
        few = 0.01 / np.maximum(np.isfinite(history.observed[:, :, 0]).sum(1), 1)
        unsteady = _STEADIEST + few + 0.6 * wobble + 0.08 * np.abs(growth)
        usual = unsteady[:, None] * ahead**1.1
    else:
        wobble = mean_of_known(np.abs(changes), 1)
        unsteady = np.where(np.isnan(wobble), np.nan_to_num(mean_of_known(wobble), nan=0.1), wobble) + _STEADIEST
        usual = unsteady[:, None] * ahead**0.5
    traits = np.broadcast_arrays(np.log(ahead), *(x[:, None] for x in (size, np.log(unsteady), np.tanh(30 * growth))))
    return usual, np.stack(traits, -1)
