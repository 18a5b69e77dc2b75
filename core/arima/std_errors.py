"""Standard errors of one fit, from the observed information."""

from itertools import product

import numpy as np

from ..tables.table import Array
from .prediction import ArimaPrediction
from .starts import Order, free_terms

_STEP = 1e-4


def standard_errors(terms: Array, order: Order, changes: Array) -> Array:
    """Of the order's ARMA terms, the drift and the slopes, for `changes` (steps, columns).

    The ARMA terms' covariance is the inverse curvature of the profile likelihood; where that is flat, as when AR and
    MA roots cancel, theirs are NaN. The coefficients' is that of least squares plus what the terms pass on to them.
    """
    changes, count = changes[..., None], sum(order)
    fitted = ArimaPrediction(terms[:, None], changes, 0)
    variances = fitted.coefficient_variances()[:, 0] * fitted.shock_variance(len(changes))
    if not count:
        return np.asarray(np.sqrt(variances))
    moves = np.eye(4)[free_terms(order)] * _STEP
    corners = [a * one + b * other for a, b in product((1, -1), repeat=2) for one, other in product(moves, repeat=2)]
    with np.errstate(invalid="ignore"):  # a corner may lie past an AR unit root
        near = ArimaPrediction((terms + np.array(corners)).T, changes, 0)
    deviances = near.profile.deviance.reshape(4, count, count)
    information = (deviances[0] - deviances[1] - deviances[2] + deviances[3]) / (8 * _STEP**2)
    if not np.isfinite(information).all() or np.linalg.eigvalsh(information)[0] < 1e-3:
        return np.concatenate([np.full(count, np.nan), np.sqrt(variances)])
    covariance = np.linalg.inv(information)
    estimates = np.vstack([near.drift(), near.slopes()]).reshape(-1, 4, count, count)
    response = np.diagonal(estimates[:, 0] - estimates[:, 3], axis1=1, axis2=2) / (4 * _STEP)
    passed_on = (response @ covariance * response).sum(1)
    return np.asarray(np.sqrt(np.concatenate([np.diag(covariance), variances + passed_on])))
