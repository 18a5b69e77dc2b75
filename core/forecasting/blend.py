"""Weighing a model's members by their backtests, for each variable apart."""

from collections.abc import Sequence

import numpy as np

from ..tables.table import Array
from .gaps import mean_of_known

_SHARPEST = 30.0
_WORST = 0.5  # so that one disaster does not settle the weights


def tally(paths: Array, actual: Array) -> Array:
    """The members' summed errors, then the count of values summed: (members + 1, steps, variables).

    `paths` is (members, regions, steps, variables). Members are compared where all that serve a variable have a value.
    """
    errors = np.minimum(np.abs(paths - actual), _WORST)
    serves = np.asarray(np.isfinite(paths).any((1, 2), keepdims=True))
    shared = (np.isfinite(errors) | ~serves).all(0) & np.isfinite(actual) & serves.any(0)
    sums = np.where(shared, errors, 0).sum(1)
    # A member that could not serve is neither ahead nor behind.
    return np.concatenate([np.where(serves[:, 0], sums, mean_of_known(sums, 0)), shared.sum(0)[None]])


def weights_from(prior: Array, tallies: Sequence[Array]) -> Array:
    """Move `prior` (members, variables) toward the members that erred least.

    Weights fitted outright forecast worse than even ones, so a lead counts only as far as the evidence goes.
    """
    totals = sum((np.nansum(part, 1) for part in tallies), np.zeros((len(prior) + 1, prior.shape[1])))
    errors = totals[:-1] + 1e-9
    least = np.where(prior > 0, errors, np.inf).min(0)
    sharpness = np.minimum(np.sqrt(totals[-1]) / 10, _SHARPEST)
    weights = prior * np.minimum(least / errors, 1) ** sharpness
    return np.asarray(weights / weights.sum(0))


def blend(paths: Sequence[Array], weights: Array, otherwise: Array) -> Array:
    """The weighted mean of the members that have a value, and `otherwise` where none has."""
    total, weight = np.zeros_like(otherwise), np.zeros_like(otherwise)
    for path, share in zip(paths, np.maximum(weights, 1e-12), strict=True):
        total += share * np.nan_to_num(path)
        weight += share * np.isfinite(path)
    return np.asarray(np.divide(total, weight, out=otherwise.copy(), where=weight > 0))
