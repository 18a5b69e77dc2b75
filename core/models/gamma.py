"""The gamma distribution that a count is taken to follow: never negative, and leaning upward when it is wide.

Its shape is given by `ratio`, the standard deviation over the mean.
"""

import numpy as np
from scipy.special import gammaincinv, gammaln

from ..tables.table import Array

_RATIOS = np.geomspace(1e-3, 30, 200)
_SHAPES = _RATIOS**-2
_BELOW, _ABOVE = (sign * (gammaincinv(_SHAPES, p) / _SHAPES - 1) / _RATIOS for sign, p in ((-1, 0.1), (1, 0.9)))
_ABOVE = np.maximum.accumulate(_ABOVE * _RATIOS) / _RATIOS  # or a wider error would bring the upper bound down
_ABSOLUTE = 2 * np.exp(_SHAPES * (np.log(_SHAPES) - 1) - gammaln(_SHAPES + 1)) / _RATIOS


def reaches(ratio: Array) -> tuple[Array, Array, Array]:
    """In standard deviations: how far the 80% bounds lie below and above the mean, and the mean absolute error."""
    below, above, absolute = (np.interp(ratio, _RATIOS, table) for table in (_BELOW, _ABOVE, _ABSOLUTE))
    return below, above, absolute


def ratio_with(relative_error: Array) -> Array:
    """The ratio at which the mean absolute error is this share of the mean."""
    return np.asarray(np.interp(relative_error, _ABSOLUTE * _RATIOS, _RATIOS, left=0))
