"""80% bounds for the people in any areas."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..tables.table import Array
from .parts import Parts

_Z_80 = 1.2816
_VARIANCE = 0.15


def area_bounds(errors: Mapping[str, Any], parts: Parts, people: Array, sd: Array) -> tuple[Array, Array, Array]:
    """Each area's lower and upper bound, and its expected absolute error.

    `people` are the zones' totals, with 0 for unknown, and `sd` their relative standard deviations.
    """
    total = people[parts.zone]
    estimate = parts.by_area(total * parts.share)
    placing = _VARIANCE * (parts.within_cells + parts.between.sum(axis=0))
    spread = np.sqrt(parts.by_area(total**2 * (placing + (parts.share * sd[parts.zone]) ** 2)))
    return (estimate - _Z_80 * spread).clip(0), estimate + _Z_80 * spread, np.sqrt(2 / np.pi) * spread
