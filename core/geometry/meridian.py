"""Shapes at the 180th meridian, in a CRS whose x repeats after `period`."""

import numpy as np
import shapely
from shapely.affinity import translate

from ..tables.table import Array
from .shapes import single_parts

# Degrees. A step such as 179 to -179 is either short and over the meridian, or long and as drawn.
_LONGEST_STEP_OVER = 60
_SMALL_BOX = 5
_LARGEST_BOX_OVER = (30, 45)  # wide, tall


def unbroken(shapes: Array, period: float, densified: bool = False) -> Array:
    """Shapes that step from 179° to -179° without being split there, redrawn to go on to 181°.

    `densified` says that no true edge is long, so that every such step is over the meridian.
    """
    if not period:
        return shapes
    boxes, shapes = shapely.bounds(shapes), shapes.copy()
    with np.errstate(invalid="ignore"):
        width = boxes[:, 2] - boxes[:, 0]
    for row in np.flatnonzero((width > period / 2) & (width < 2 * period)):
        shapes[row] = _unbroken(shapes[row], period, densified)
    return shapes


def wrapped(shapes: Array, period: float, left: float) -> Array:
    """Shapes within the one turn round the world that starts at x = `left`, cut where they leave it."""
    boxes, shapes, slack = shapely.bounds(shapes), shapes.copy(), 1e-12 * period
    leaving = (boxes[:, 0] < left - slack) | (boxes[:, 2] > left + period + slack)
    for row in np.flatnonzero(leaving & np.isfinite(boxes).all(axis=1)) if period else ():
        turns = shapely.make_valid([translate(shapes[row], shift) for shift in (-period, 0, period)])
        inside = shapely.intersection(turns, shapely.box(left, boxes[row, 1] - 1, left + period, boxes[row, 3] + 1))
        shapes[row] = shapely.union_all(single_parts(inside, shapely.get_dimensions(shapes[row]))[0])
    return shapes


def _unbroken(shape: shapely.Geometry, period: float, densified: bool) -> shapely.Geometry:
    if hasattr(shape, "geoms"):
        return type(shape)([_unbroken(part, period, densified) for part in shape.geoms if not part.is_empty])
    if shape.geom_type == "Point":
        return shape
    is_polygon = shape.geom_type == "Polygon"
    drawn = shapely.get_coordinates(shape.exterior if is_polygon else shape)
    steps = np.abs(np.diff(drawn[:, 0]))
    over = (period - steps[steps > period / 2]) * 360 / period
    if not len(over):
        return shape
    path = _followed(drawn, period, drawn[:, 0].max())
    if not is_polygon:
        return shapely.LineString(path) if densified or 0 < over.max() <= _LONGEST_STEP_OVER else shape
    if abs(path[-1, 0] - path[0, 0]) > period / 2:  # it goes round a pole
        return shape
    middle = (path[:, 0].min() + path[:, 0].max()) / 2
    crossing = shapely.Polygon(path, [_followed(np.array(hole.coords), period, middle) for hole in shape.interiors])
    return crossing if densified or _crosses(shape, crossing, over.max(), period) else shape


def _followed(xy: Array, period: float, near: float) -> Array:
    """The path with every step taken the short way, on the turn of the world that is nearest x = `near`."""
    turns = -np.cumsum(np.round(np.diff(xy[:, 0], prepend=xy[0, 0]) / period))
    turns -= np.round((np.mean(xy[:, 0] + turns * period) - near) / period)
    return np.column_stack([xy[:, 0] + turns * period, xy[:, 1]])


def _crosses(drawn: shapely.Polygon, crossing: shapely.Polygon, step: float, period: float) -> bool:
    """Which of a ring's two readings was meant. `step` is its longest over the meridian, in degrees."""
    if drawn.is_valid != crossing.is_valid:
        return bool(crossing.is_valid)
    if not crossing.area:
        return False
    if not np.isclose(drawn.area, drawn.envelope.area, rtol=1e-9):
        return step <= _LONGEST_STEP_OVER
    height = (drawn.bounds[3] - drawn.bounds[1]) * 360 / period
    if max(step, height) <= _SMALL_BOX:
        return True
    # A box given as west, south, east, north runs clockwise if its east is the smaller number.
    return not drawn.exterior.is_ccw and step <= _LARGEST_BOX_OVER[0] and height <= _LARGEST_BOX_OVER[1]
