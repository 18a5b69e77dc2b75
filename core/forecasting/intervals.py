"""80% and 95% bounds from backtest errors, by horizon, size of region and how unsteady its series has been.

The logarithm of the error's size is regressed on those, starting from a rule of thumb that a few errors barely
move and many overrule. The quantiles of the errors over their expected size then give the bounds.
"""

from collections.abc import Sequence

import numpy as np

from ..tables.table import Array
from .backtest import Fold
from .fields import LEVELS
from .gaps import at_years, mean_of_known
from .growth import without_breaks
from .history import History

_RECENT_YEARS = 10
# The rule of thumb, as multiples of the expected size, and how many errors it is worth.
_USUAL_QUANTILES = np.array([1.4, 2.9])
_RULE_WORTH = 30
_STEADIEST = 0.0012  # no population's growth is surer than this, per year


def bounds(history: History, variable: str, future: Array, folds: Sequence[Fold]) -> dict[str, Array]:
    """By the names in `fields.BOUNDS`, each (regions, steps)."""
    series, limits = history.series[variable], {}
    centre = series.scale(future)
    for level, width in zip(LEVELS, _half_widths(history, variable, future.shape[1], folds), strict=True):
        limits[f"lower_{level}"] = np.minimum(series.unscale(centre - width), future)
        limits[f"upper_{level}"] = np.maximum(series.unscale(centre + width), future)
    return limits


def _half_widths(history: History, variable: str, steps: int, folds: Sequence[Fold]) -> Array:
    """On the models' scale: (LEVELS, regions, steps)."""
    usual, traits = _expectation(history, variable, steps)
    sizes, known_traits = [np.empty(0)], [np.empty((0, traits.shape[2]))]
    for fold in folds:
        series = fold.history.series[variable]
        missed = np.abs(series.scale(fold.predicted) - series.scale(fold.actual))
        then_usual, then_traits = _expectation(fold.history, variable, missed.shape[1])
        known = np.isfinite(missed)
        sizes.append((missed / then_usual)[known])
        known_traits.append(then_traits[known])
    widths = calibrated(np.concatenate(sizes), np.concatenate(known_traits), usual, traits)
    return np.asarray(np.minimum(widths, np.inf if history.series[variable].signed else np.log(20)))


def calibrated(sizes: Array, known_traits: Array, expected: Array, traits: Array) -> Array:
    """Half-widths (LEVELS, series, steps) from the `expected` errors (series, steps) and their `traits` (..., traits).

    `sizes` are the backtests' absolute errors over those that were expected, and `known_traits` are theirs.
    """
    quantiles = _USUAL_QUANTILES
    if len(sizes):
        trust, mean = len(sizes) / (len(sizes) + _RULE_WORTH), known_traits.mean(0)
        centred, penalty = known_traits - mean, (_RULE_WORTH + 0.05 * len(sizes)) * np.eye(len(mean))
        slopes = np.linalg.solve(centred.T @ centred + penalty, centred.T @ np.log(sizes + 0.1))
        found = np.quantile(sizes / np.exp(centred @ slopes), np.divide(LEVELS, 100))
        quantiles = trust * found + (1 - trust) * _USUAL_QUANTILES
        expected = expected * np.exp((np.clip(traits, known_traits.min(0), known_traits.max(0)) - mean) @ slopes)
    return np.asarray(quantiles[:, None, None] * np.maximum.accumulate(expected, 1))


def _expectation(history: History, variable: str, steps: int) -> tuple[Array, Array]:
    """The error that the rule of thumb expects, (regions, steps), and the traits that may correct it."""
    changes = np.diff(history.series[variable].scaled, prepend=np.nan)
    if variable == history.population_field:
        changes = without_breaks(changes)
    changes = at_years(changes, history.last[:, None] + np.arange(1 - _RECENT_YEARS, 1))
    growth = np.nan_to_num(mean_of_known(changes, 1))
    ahead, size = np.arange(1, steps + 1), np.nan_to_num(history.population.latest.ravel())
    if variable == history.population_field:
        wobble = np.nan_to_num(mean_of_known(np.abs(changes - growth[:, None]), 1))
        few = 0.01 / np.maximum(np.isfinite(history.population.observed).sum(1), 1)
        unsteady = _STEADIEST + few + 0.6 * wobble + 0.08 * np.abs(growth)
        usual = unsteady[:, None] * ahead**1.1
    else:
        wobble = mean_of_known(np.abs(changes), 1)
        unsteady = np.where(np.isnan(wobble), np.nan_to_num(mean_of_known(wobble), nan=0.1), wobble) + _STEADIEST
        usual = unsteady[:, None] * ahead**0.5
    traits = np.broadcast_arrays(np.log(ahead), *(x[:, None] for x in (size, np.log(unsteady), np.tanh(30 * growth))))
    return usual, np.stack(traits, -1)
