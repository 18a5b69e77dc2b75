"""Overlays of many polygons through GEOS. Only what crosses a border is cut."""

import numpy as np
import shapely

from ..monitor import Monitor
from ..tables.table import Array
from ..threads import interruptibly, thread_map
from .shapes import POLYGON, single_parts, subdivided

_LONG_OUTLINE = 20_000  # vertices
_UNITED_AT_ONCE = 2_500


def prepared_copy(shapes: Array) -> Array:
    """A copy, because a prepared geometry serves one thread."""
    copy = shapely.force_2d(shapes)
    shapely.prepare(copy)
    return np.asarray(copy)


def meetings(prepared: Array, shapes: Array) -> tuple[Array, Array, Array]:
    """Pairs of shape and prepared polygon that meet, and whether the shape lies wholly inside."""
    shape, unit = shapely.STRtree(prepared).query(shapes)
    whole = shapely.contains_properly(prepared[unit], shapes[shape])
    meet = whole.copy()
    meet[~whole] = shapely.intersects(prepared[unit[~whole]], shapes[shape[~whole]])
    return shape[meet], unit[meet], whole[meet]


def intersections(polygons: Array, frames: Array) -> tuple[Array, Array, Array]:
    """The ground that valid single polygons share with frames, as single polygons, with the index of each in both."""
    if not len(polygons) or not len(frames):
        return polygons[:0], np.empty(0, np.intp), np.empty(0, np.intp)
    (polygons, polygon_of), (frames, frame_of) = subdivided(polygons), subdivided(frames)
    polygon, frame, whole = meetings(prepared_copy(frames), polygons)
    shared = polygons[polygon]
    shared[~whole] = shapely.intersection(shared[~whole], frames[frame[~whole]])
    shared, pair = single_parts(shared, POLYGON)
    return shared, polygon_of[polygon[pair]], frame_of[frame[pair]]


def united(polygons: Array, monitor: Monitor) -> Array:
    """The single polygons of the union of valid ones."""
    if not len(polygons):
        return polygons
    # One from each small square, the largest, buries most of the others where they are heaped, as buffers are.
    size = shapely.area(polygons)
    polygons, side = polygons[np.argsort(-size)], np.sqrt(np.median(size)) / 2 or 1
    col, row = (shapely.bounds(polygons)[:, :2] // side).T
    first = np.unique(col + 1j * row, return_index=True)[1]
    cover, rest = _union(polygons[first], monitor), np.delete(polygons, first)
    shapely.prepare(cover)
    rest = rest[~shapely.contains_properly(cover, shapely.envelope(rest))]
    return single_parts(_union(np.append(cover, rest), monitor) if len(rest) else cover, POLYGON)[0]


def _union(polygons: Array, monitor: Monitor) -> Array:
    """As an array of one shape, made in strips on all cores."""
    from_west = polygons[np.argsort(shapely.bounds(polygons)[:, 0])]
    strips = np.array_split(from_west, len(polygons) // _UNITED_AT_ONCE + 1)
    unions = list(thread_map(shapely.union_all, strips, monitor.quiet()))
    return np.array(unions if len(unions) == 1 else [interruptibly(lambda: shapely.union_all(unions), monitor)])


def without_long_outlines(polygons: Array) -> tuple[Array, Array]:
    """`subdivided` for the very largest alone, whose vertices every tile would otherwise pay for."""
    return subdivided(polygons, shapely.get_num_coordinates(polygons) > _LONG_OUTLINE)
