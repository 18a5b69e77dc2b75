"""Cells or pixels summed into areas, each split by the share of it that lies inside."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from ..errors import InputError
from ..factors.pixels import pixel_sums
from ..files.projection import reference
from ..files.raster import RasterFile
from ..geometry.footprint import Footprint
from ..geometry.lattice import Bounds
from ..geometry.polygon_units import PolygonUnits
from ..geometry.shapes import POLYGON, envelope, single_parts, touching
from ..geometry.unit_layer import UnitLayer, areas_in
from ..monitor import SILENT, Monitor
from ..tables.table import Array, only_where
from ..text import tr
from ..threads import interruptibly, thread_map

_AREAS_AT_ONCE = 5_000
_WHOLLY = 0.99  # of an area's ground; the rest is slivers along a border


@dataclass(frozen=True)
class Areas:
    shapes: Array
    crs: str
    name: str

    def united(self, chosen: Array, monitor: Monitor) -> "Areas":
        """The chosen shapes as one."""
        union = interruptibly(lambda: shapely.union_all(shapely.make_valid(self.shapes[chosen])), monitor)
        return replace(self, shapes=np.array([union]))

    def reaching(self, bounds: Bounds, crs: str) -> Array:
        """The shapes in `crs`, with None for those so far off that it might not hold them."""
        boxes = shapely.bounds(self.shapes)
        near = Footprint.of(bounds, crs, self.crs).touches(boxes) & np.isfinite(boxes).all(axis=1)
        if reference(self.crs).IsGeographic() and (np.abs(boxes[near, 1::2]) > 100).any():
            message = tr(
                "Layer {layer} reaches past the poles, as a buffer in degrees does; give the features themselves, "
                "and their DISTANCE in metres."
            )
            raise InputError(message.format(layer=self.name))
        return areas_in(crs, only_where(near, self.shapes), self.crs)


@dataclass(frozen=True)
class Summary:
    """`sums` is (fields, areas), NaN for an area over no known value. `mapped` is the share of each that has one."""

    sums: Array
    mapped: Array

    def log(self, monitor: Monitor) -> None:
        if unknown := np.isnan(self.sums[0]).sum():
            monitor.warn(tr("{count} areas lie over no known cell, and get NULL.").format(count=unknown))
        if len(partly := self.mapped[(self.mapped > 0) & (self.mapped < _WHOLLY)]):
            message = tr(
                "{count} areas are only partly over known cells ({share:.0%} of their ground, on average); "
                "people in the rest are not counted."
            )
            monitor.info(message.format(count=len(partly), share=partly.mean()))


def sum_cells(layer: UnitLayer, values: Sequence[Array], name: str, areas: Areas, monitor: Monitor = SILENT) -> Summary:
    shapes = areas.reaching(layer.bounds, layer.crs)
    polygons, owner = single_parts(shapes, POLYGON)
    boxes, nothing = shapely.bounds(polygons), np.zeros((2, len(values), len(shapes)))

    def of_tile(features: Array) -> Array:
        units, sums = layer.units(features), nothing.copy()
        near = np.flatnonzero(touching(boxes, units.bounds))
        for some in monitor.quiet().slices(len(near), _AREAS_AT_ONCE) if len(near) else ():
            ((area, cell, inside),) = units.areas(polygons[near[some]], owner[near[some]], [None])
            for place, column in enumerate(values):
                amount = column[features[cell]] * inside / units.area[cell]
                sums[0, place] += np.bincount(area, np.nan_to_num(amount), len(shapes))
                sums[1, place] += np.bincount(area, inside * ~np.isnan(amount), len(shapes))
        return sums

    totals = sum(thread_map(of_tile, layer.tile_rows(), monitor), nothing)
    return _summary(totals, shapely.area(shapes), areas.name, name)


def sum_pixels(raster: RasterFile, bands: Sequence[int], areas: Areas, monitor: Monitor = SILENT) -> Summary:
    height, width = raster.shape
    corners = raster.from_pixels(np.array([(0, 0), (width, 0), (0, height), (width, height)]))
    shapes = areas.reaching(envelope(np.hstack([corners, corners])), raster.crs)
    present, totals = np.flatnonzero(shapely.is_geometry(shapes)), np.zeros((2, len(bands), len(shapes)))
    for place, (band, step) in enumerate(monitor.parts(bands if len(present) else [])):
        units = PolygonUnits(shapes[present], raster.crs)
        totals[:, place, present] = pixel_sums(raster.with_band(band), units, False, step)
    return _summary(totals, shapely.area(shapes) / raster.pixel_area, areas.name, raster.name)


def _summary(totals: Array, whole: Array, areas: str, source: str) -> Summary:
    sums, known = totals
    if not known.any():
        message = tr("No feature of {areas} lies over a value of {source}; check that each has its right CRS.")
        raise InputError(message.format(areas=areas, source=source))
    return Summary(np.where(known > 0, sums, np.nan), known[0] / whole)
