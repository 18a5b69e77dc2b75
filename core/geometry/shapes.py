"""Shapes as they come, made fit to measure: in single parts, valid, and of a handy size."""

import numpy as np
import shapely

from ..tables.table import Array, only_where
from .lattice import Bounds

POINT, LINE, POLYGON = 0, 1, 2  # dimensions
_TYPE_IDS = {POINT: 0, LINE: 1, POLYGON: 3}
_FIRST_MULTI_TYPE, _COLLECTION = 4, 7
_HANDY_VERTICES = 400


def single_parts(shapes: Array, dimension: int) -> tuple[Array, Array]:
    """The non-empty points, lines or polygons in the shapes, and the index of the shape that each came from."""
    owner, kinds = np.arange(len(shapes)), shapely.get_type_id(shapes)
    while (multi := kinds >= _FIRST_MULTI_TYPE).any():
        parts, parent = shapely.get_parts(shapes[multi], return_index=True)
        shapes, owner = np.concatenate([shapes[~multi], parts]), np.concatenate([owner[~multi], owner[multi][parent]])
        kinds = shapely.get_type_id(shapes)
    wanted = (kinds == _TYPE_IDS[dimension]) & ~shapely.is_empty(shapes)
    return (shapes, owner) if wanted.all() else (shapes[wanted], owner[wanted])


def valid_polygons(parts: Array) -> tuple[Array, Array]:
    """Single polygons with the invalid ones repaired, and the index of the one that each came from."""
    invalid = ~shapely.is_valid(parts)
    if not invalid.any():
        return parts, np.arange(len(parts))
    parts = parts.copy()
    parts[invalid] = shapely.make_valid(parts[invalid])
    return single_parts(parts, POLYGON)


def valid_areas(shapes: Array) -> Array:
    """Each shape as a valid polygon or multipolygon; None where it has no area or a coordinate that is not finite."""
    areas = only_where(is_finite(shapes), shapes)
    fine = np.isin(shapely.get_type_id(areas), (3, 6)) & shapely.is_valid(areas)
    for row in np.flatnonzero(~fine):
        # Part by part: repairing the whole would cut out where parts overlap.
        areas[row] = shapely.union_all(valid_polygons(single_parts(areas[row : row + 1], POLYGON)[0])[0])
    return only_where(shapely.area(areas) > 0, areas)


def is_finite(shapes: Array) -> Array:
    with np.errstate(invalid="ignore", over="ignore"):
        length = shapely.length(shapes)  # far quicker to get than the coordinates, and NaN if one of them is
    finite = np.isfinite(length) & (length > 0) & (shapely.get_type_id(shapes) != _COLLECTION)
    doubtful = np.flatnonzero(~finite)
    xy, owner = shapely.get_coordinates(shapes[doubtful], return_index=True)
    finite[doubtful] = np.bincount(owner, ~np.isfinite(xy).all(axis=1), len(doubtful)) == 0
    return np.asarray(finite)


def touching(boxes: Array, bounds: Bounds) -> Array:
    """Which of the (n, 4) boxes meet `bounds`."""
    left, bottom, right, top = bounds
    return (boxes[:, 0] <= right) & (boxes[:, 2] >= left) & (boxes[:, 1] <= top) & (boxes[:, 3] >= bottom)


def envelope(boxes: Array) -> Bounds:
    left, bottom, right, top = boxes.T  # column by column, which is many times faster
    return float(np.nanmin(left)), float(np.nanmin(bottom)), float(np.nanmax(right)), float(np.nanmax(top))


def subdivided(polygons: Array, chosen: Array | None = None) -> tuple[Array, Array]:
    """Valid polygons, the (chosen) large ones in pieces, since every overlay with a shape costs all its vertices.

    Also gives the index of the polygon that each piece came from.
    """
    owner = np.arange(len(polygons))
    large = (shapely.get_num_coordinates(polygons) > _HANDY_VERTICES) & (True if chosen is None else chosen)
    for _ in range(24):  # vertices heaped on one spot never thin out
        if not large.any():
            break
        parts, parent = halved(polygons[large])
        polygons = np.concatenate([polygons[~large], parts])
        owner = np.concatenate([owner[~large], owner[large][parent]])
        large = np.concatenate([np.zeros((~large).sum(), bool), shapely.get_num_coordinates(parts) > _HANDY_VERTICES])
    return polygons, owner


def halved(polygons: Array) -> tuple[Array, Array]:
    """Valid polygons cut across their longer sides, and the index of the one that each piece came from."""
    parts, parent = single_parts(np.array([half for polygon in polygons for half in _halves(polygon)]), POLYGON)
    return parts, parent // 2


def _halves(polygon: shapely.Polygon) -> Array:
    left, bottom, right, top = polygon.bounds
    if right - left > top - bottom:
        middle = (left + right) / 2
        boxes = shapely.box([left - 1, middle], bottom - 1, [middle, right + 1], top + 1)
    else:
        middle = (bottom + top) / 2
        boxes = shapely.box(left - 1, [bottom - 1, middle], right + 1, [middle, top + 1])
    return np.asarray(shapely.intersection(polygon, boxes))
