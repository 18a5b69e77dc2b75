"""Prediction intervals that allow for all that was estimated: order, ARMA terms, drift, slopes and variance.

On a few dozen years, intervals at the fitted terms alone are far too narrow. These come from the predictive
distribution. Its prior is even over the orders and over the terms' angles, and flat in the coefficients and log σ, so
given the terms it is Student's t, and the terms are weighted by the restricted likelihood. The integrals are sums
over fixed, evenly spread points: no chance enters.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.special import ndtri, stdtrit

from ..tables.table import Array
from .likelihood import NEGLIGIBLE
from .prediction import ArimaPrediction
from .process import coefficients
from .starts import Order, free_terms

LEVELS = (0.8, 0.95)
NORMAL_WIDTHS = ndtri((1 + np.array(LEVELS)) / 2)
_POINTS_BY_TERMS = (1, 32, 256, 512, 768)
_KEPT, _DRAWS = 128, 4096


def half_widths(
    changes: Array,
    future: Array,
    orders: Sequence[Order],
    centre: Array,
    extra_variance: Array | float = 0,
    inflation: Array | float = 1,
) -> Array:
    """(LEVELS, horizon): how far either side of the forecast `centre`, a change from the last value, to go.

    `changes` (steps, columns) and `future` (horizon, predictors) are one fit's. `extra_variance`, by horizon, is that
    of a further, independent error, and `inflation` multiplies the model's own.
    """
    changes, future = changes[..., None], future[..., None]
    terms, prior = _prior(tuple(orders))
    scan = ArimaPrediction(terms, changes, 0)
    steps, profile = len(changes), scan.profile
    freedom = steps - int(scan.columns[:, :-1].any(0).sum())
    restricted = profile.deviance - (steps - freedom) * np.log(profile.squares + NEGLIGIBLE) + profile.log_information()
    weights = np.cumsum(prior * np.exp((restricted.min() - restricted) / 2))
    kept = np.searchsorted(weights, (np.arange(_KEPT) + 0.5) / _KEPT * weights[-1])

    prediction = ArimaPrediction(terms[:, kept], changes, len(future))
    scale = np.sqrt(prediction.spread(future) * prediction.shock_variance(freedom) * np.reshape(inflation, (-1, 1)))
    student, normal = _variates(freedom)
    errors = (prediction.change(future) - centre[:, None])[..., None] + scale[..., None] * student
    errors += np.sqrt(extra_variance).reshape(-1, 1, 1) * normal
    return np.quantile(np.abs(errors).reshape(len(future), -1), LEVELS, axis=1)


@cache
def _prior(orders: tuple[Order, ...]) -> tuple[Array, Array]:
    """ARMA terms (4, points) and their prior weights."""
    angles, weights = [], []
    for order in orders:
        count = _POINTS_BY_TERMS[sum(order)] * (4 if len(orders) == 1 else 1)
        points = np.zeros((4, count))
        points[free_terms(order)] = (_spread_evenly(sum(order), count) - 0.5) * np.pi
        angles.append(points)
        weights.append(np.full(count, 1 / count))
    return coefficients(np.hstack(angles)), np.concatenate(weights)


@cache
def _variates(freedom: int) -> tuple[Array, Array]:
    first, second = _spread_evenly(2, _DRAWS).reshape(2, _KEPT, -1)
    return stdtrit(freedom, first), ndtri(second)


def _spread_evenly(dimensions: int, count: int) -> Array:
    """Points (dimensions, count) in the unit cube, by Weyl's sequence. scipy's `qmc` is slow to import."""
    return np.asarray((0.5 + np.sqrt([2, 3, 5, 7])[:dimensions, None] * np.arange(count)) % 1)
