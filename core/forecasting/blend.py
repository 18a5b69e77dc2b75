"""Weighing a model's members by their backtests."""

from collections.abc import Sequence

import numpy as np

from ..tables.table import Array

_SHARPNESS = 3.0


def weights_from(prior: Array, misses: Sequence[Array]) -> Array:
    """Move the weights toward the members that erred least. Each of `misses` is (members, regions, steps), in logs.

    Weights fitted outright forecast worse than even ones, so a lead counts only as far as the evidence goes.
    """
    totals, evidence = np.zeros(len(prior)), 0.0
    for errors in misses:
        known = np.isfinite(errors).all(0)
        if known.any():
            totals += np.minimum(np.abs(errors[:, known]), 0.5).sum(1)
            evidence += known.any(0).sum()
    weights = prior * ((totals.min() + 1e-9) / (totals + 1e-9)) ** (_SHARPNESS * min(1, evidence / 10))
    return np.asarray(weights / weights.sum())


def blend(paths: Sequence[Array], weights: Array) -> Array:
    """The weighted mean of the members that have a value; where none has, the last of `paths`, which has no weight."""
    total, weight = np.zeros_like(paths[-1]), np.zeros_like(paths[-1])
    for path, share in zip(paths[:-1], np.maximum(weights, 1e-12), strict=True):
        total += share * np.nan_to_num(path)
        weight += share * np.isfinite(path)
    return np.asarray(np.divide(total, weight, out=paths[-1].copy(), where=weight > 0))
