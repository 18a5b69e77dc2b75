"""The ground within a distance of features, in true metres whatever their CRS."""

import numpy as np
import shapely

from ..monitor import Monitor
from ..tables.table import Array, only_where
from .footprint import moved
from .projection import unit_in_metres
from .shapes import is_finite
from .true_crs import true_crs

# Metres. Features are buffered a block at a time, each in a CRS that is true there.
_BLOCK = 300_000
_AT_ONCE = 5_000  # between looks at Cancel
_SIDES_OF_A_QUARTER = 32  # a circle then lacks 0.04% of its area


def buffers(shapes: Array, crs: str, metres: float, name: str, monitor: Monitor) -> Array:
    """Polygons in `crs`; None for a feature with no finite place."""
    placed = np.flatnonzero(is_finite(shapes) & shapely.is_geometry(shapes) & ~shapely.is_empty(shapes))
    corners = shapely.bounds(shapes[placed])[:, :2] * unit_in_metres(crs)
    blocks, block = np.unique(corners // _BLOCK, axis=0, return_inverse=True)
    result = np.full(len(shapes), None)
    for number, step in monitor.parts(range(len(blocks))):
        members = placed[block.ravel() == number]
        true = true_crs(shapes[members], crs, name)
        for some in step.slices(len(members), _AT_ONCE):
            there = shapely.make_valid(moved(shapes[members[some]], crs, true))
            result[members[some]] = moved(shapely.buffer(there, metres, quad_segs=_SIDES_OF_A_QUARTER), true, crs)
    return only_where(~shapely.is_empty(result), result)
