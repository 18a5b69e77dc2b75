"""Each cell's own 80% bounds."""

import numpy as np

from ..models.area_bounds import area_bounds
from ..models.errors import Errors
from ..models.parts import Parts
from ..tables.table import Array
from .allocation import Strip


def cell_bounds(
    errors: Errors, strip: Strip, size: float, totals: Array, sd: Array, zone_km2: Array
) -> tuple[Array, Array]:
    """`totals`, their relative `sd` and `zone_km2` are by zone, and `size` is the cells' in metres."""
    pieces = strip.intersections
    km2 = np.where(pieces.habitable_km2 > 0, pieces.habitable_km2, pieces.area_km2)
    parts = Parts.of_cells(pieces.cell, pieces.zone, strip.share, km2, zone_km2[pieces.zone], len(strip.cells), size)
    return area_bounds(errors, parts, np.nan_to_num(totals), np.nan_to_num(sd))[:2]
