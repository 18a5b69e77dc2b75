"""A job's rectangle as another CRS sees it, and bringing that CRS's shapes to the job."""

from dataclasses import dataclass

import numpy as np
import shapely

from ..tables.table import Array
from . import meridian
from .lattice import Bounds
from .projection import geographic_base, is_same, no_way_between, reproject, unit_in_metres, world_width
from .shapes import POLYGON, envelope, is_finite, single_parts, touching, valid_areas, valid_polygons
from .world import between_poles, is_cut_at_180

# A longer edge is straight in its own CRS and bends in ours.
_LONGEST_EDGE_METRES = 25_000
_EVERYWHERE = (-1e15, -1e15, 1e15, 1e15)


@dataclass(frozen=True)
class Footprint:
    """`box` is in `crs`, and may run past the 180th meridian. There x repeats after `period` (0 if it never does)."""

    job_crs: str
    crs: str
    box: Bounds
    period: float
    job_middle: float = 0  # the job's x at the middle of `box`

    @staticmethod
    def of(bounds: Bounds, job_crs: str, crs: str) -> "Footprint":
        if is_same(job_crs, crs):
            return Footprint(job_crs, crs, bounds, world_width(crs))
        x, y = np.meshgrid(np.linspace(bounds[0], bounds[2], 17), np.linspace(bounds[1], bounds[3], 17))
        xy = reproject(between_poles(np.column_stack([x.ravel(), y.ravel()]), job_crs), job_crs, crs)
        period, middle = world_width(crs), (bounds[0] + bounds[2]) / 2
        if not np.isfinite(xy).all():
            return Footprint(job_crs, crs, _EVERYWHERE, 0)
        xy[:, 0] = _nearest_turn(xy[:, 0], xy[len(xy) // 2, 0] + _eastward(x.ravel() - middle, job_crs, crs), period)
        margin = 0.01 * np.ptp(xy, axis=0)
        return Footprint(job_crs, crs, envelope(np.hstack([xy - margin, xy + margin])), period, middle)

    @property
    def shifts(self) -> list[float]:
        return [0, -self.period, self.period] if self.period else [0]

    def boxes(self, margin: float = 0) -> list[Bounds]:
        left, bottom, right, top = self.box
        return [(left + shift - margin, bottom - margin, right + shift + margin, top + margin) for shift in self.shifts]

    def touches(self, boxes: Array) -> Array:
        return np.asarray(np.any([touching(boxes, box) for box in self.boxes()], axis=0))

    def outward(self, xy: Array) -> Array:
        """The job's coordinates in `crs`, unbroken at the 180th meridian."""
        if is_same(self.job_crs, self.crs):
            return xy
        there = _converted(between_poles(xy, self.job_crs), self.job_crs, self.crs)
        expected = (self.box[0] + self.box[2]) / 2 + _eastward(xy[:, 0] - self.job_middle, self.job_crs, self.crs)
        there[:, 0] = _nearest_turn(there[:, 0], expected, self.period)
        return there

    def bring(self, parts: Array, dimension: int) -> tuple[Array, Array]:
        """The finite single parts that reach the job, in its CRS, and the index that each came from."""
        if is_same(self.job_crs, self.crs):
            near = np.flatnonzero(self.touches(shapely.bounds(parts)))
            return (parts if len(near) == len(parts) else parts[near]), near
        parts = meridian.unbroken(parts, self.period)
        owner = np.flatnonzero(self.touches(shapely.bounds(parts)))
        parts, parent = single_parts(_densified(parts[owner], self.crs), dimension)
        owner = owner[parent]
        # Far from the job, its projection may fail. The margin keeps the cut off every edge that reaches it.
        wide = self.boxes(2 * _LONGEST_EDGE_METRES / unit_in_metres(self.crs))
        extent = shapely.bounds(parts)
        inside = np.any([(extent[:, :2] >= box[:2]).all(1) & (extent[:, 2:] <= box[2:]).all(1) for box in wide], axis=0)
        if not inside.all():
            far, source = valid_polygons(parts[~inside]) if dimension == POLYGON else (parts[~inside], slice(None))
            clipped, parent = single_parts(_clipped(far, wide, dimension), dimension)
            parts = np.concatenate([parts[inside], clipped])
            owner = np.concatenate([owner[inside], owner[~inside][source][parent // len(wide)]])
            parts, parent = single_parts(_densified(parts, self.crs), dimension)  # the cut's own edges are long
            owner = owner[parent]
        if not is_cut_at_180(self.job_crs):
            return shapely.transform(parts, lambda xy: _converted(xy, self.crs, self.job_crs)), owner
        parts, parent = single_parts(moved(parts, self.crs, self.job_crs), dimension)
        if not is_finite(parts).all():
            raise no_way_between(self.crs, self.job_crs)
        return parts, owner[parent]


def moved(shapes: Array, source: str, target: str) -> Array:
    """Whole shapes in another CRS. Coordinates that were not finite, or that PROJ cannot convert, are infinite."""
    if is_same(source, target):
        return meridian.unbroken(shapes, world_width(target))
    if is_cut_at_180(target) and (degrees := geographic_base(target)):
        shapes = followed(meridian.wrapped(moved(shapes, source, degrees), 360, -180), degrees)
        return np.asarray(shapely.transform(shapes, lambda xy: reproject(xy, degrees, target)))
    shapes = shapely.transform(
        followed(shapes, source), lambda xy: reproject(between_poles(xy, source), source, target)
    )
    return meridian.unbroken(shapes, world_width(target), densified=True)


def wrapped(areas: Array, crs: str, left: float) -> Array:
    """Areas within the one turn round the world that starts at x = `left`, cut where they leave it."""
    return meridian.wrapped(areas, world_width(crs), left)


def followed(shapes: Array, crs: str) -> Array:
    """The shapes with no step over the 180th meridian and no long edge, so that their vertices show where they lie."""
    return _densified(meridian.unbroken(shapes, world_width(crs)), crs)


def _clipped(parts: Array, boxes: list[Bounds], dimension: int) -> Array:
    """Each part within each box in turn. An overlay would merge the stretches where a line retraces itself."""
    if dimension == POLYGON:
        return np.asarray(shapely.intersection(parts[:, None], shapely.box(*np.transpose(boxes))).ravel())
    return np.column_stack([shapely.clip_by_rect(parts, *box) for box in boxes]).ravel()


def _converted(xy: Array, source: str, target: str) -> Array:
    result = reproject(xy, source, target)
    if not np.isfinite(result).all():
        raise no_way_between(source, target)
    return result


def _eastward(distance: Array, source: str, target: str) -> Array:
    """A distance along x in the units of `target`, if x goes round the world in both CRSs; else zero."""
    return distance * (world_width(target) / world_width(source) if world_width(source) else 0)


def _nearest_turn(x: Array, centre: Array, period: float) -> Array:
    return x - np.round((x - centre) / period) * period if period else x


def _densified(shapes: Array, crs: str) -> Array:
    longest, boxes = _LONGEST_EDGE_METRES / unit_in_metres(crs), shapely.bounds(shapes)
    with np.errstate(invalid="ignore"):
        span = np.hypot(*(boxes[:, 2:] - boxes[:, :2]).T)
    long = np.flatnonzero((span > longest) & (span < 10_000 * longest))
    if len(long):
        shapes = shapes.copy()
        # segmentize would "repair" an invalid polygon by dropping half of a bow tie.
        invalid = long[~shapely.is_valid(shapes[long]) & (shapely.get_dimensions(shapes[long]) == POLYGON)]
        shapes[invalid] = valid_areas(shapes[invalid])
        shapes[long] = shapely.segmentize(shapes[long], longest)
    return shapes
