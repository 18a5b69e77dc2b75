"""Cells or pixels summed into areas, each split by the share of it that lies inside."""

from collections.abc import Sequence

import numpy as np
import shapely

from ..errors import InputError
from ..factors.pixels import pixel_sums
from ..files.raster import RasterFile
from ..geometry.footprint import Footprint
from ..geometry.lattice import Bounds
from ..geometry.polygon_units import PolygonUnits
from ..geometry.shapes import POLYGON, envelope, single_parts, touching
from ..geometry.unit_layer import areas_in, read_shapes, unit_layer
from ..monitor import SILENT, Monitor
from ..tables.factor_fields import numbers_in
from ..tables.table import Array, Table, only_where
from ..text import tr
from ..threads import thread_map

_AREAS_AT_ONCE = 5_000


def sum_cells(cells: Table, fields: Sequence[str], areas: Table, monitor: Monitor = SILENT) -> Array:
    """(fields, areas), NaN for an area over no known value."""
    layer, values = unit_layer(cells, monitor), [numbers_in(cells, field) for field in fields]
    polygons, owner = single_parts(_reachable(areas, layer.crs, layer.bounds), POLYGON)
    boxes = shapely.bounds(polygons)

    def of_tile(features: Array) -> Array:
        units = layer.units(features)
        near, sums = np.flatnonzero(touching(boxes, units.bounds)), np.zeros((2, len(fields), len(areas)))
        for start in range(0, len(near), _AREAS_AT_ONCE):
            some = near[start : start + _AREAS_AT_ONCE]
            ((area, cell, inside),) = units.areas(polygons[some], owner[some], [None])
            for place, column in enumerate(values):
                amount = column[features[cell]] * inside / units.area[cell]
                sums[0, place] += np.bincount(area, np.nan_to_num(amount), len(areas))
                sums[1, place] += np.bincount(area, ~np.isnan(amount), len(areas))
        return sums

    return _known(sum(thread_map(of_tile, layer.tile_rows(), monitor), np.zeros((2, 1, 1))), areas.name, cells.name)


def sum_pixels(raster: RasterFile, bands: Sequence[int], areas: Table, monitor: Monitor = SILENT) -> Array:
    """(bands, areas), NaN for an area over no known value."""
    height, width = raster.shape
    corners = raster.from_pixels(np.array([(0, 0), (width, 0), (0, height), (width, height)]))
    shapes = _reachable(areas, raster.crs, envelope(np.hstack([corners, corners])))
    present = np.flatnonzero(shapely.is_geometry(shapes))
    totals = np.zeros((2, len(bands), len(areas)))
    for place, (band, step) in enumerate(monitor.parts(bands if len(present) else [])):
        units = PolygonUnits(shapes[present], raster.crs)
        totals[:, place, present] = pixel_sums(raster.with_band(band), units, False, step)
    return _known(totals, areas.name, raster.name)


def _reachable(areas: Table, crs: str, bounds: Bounds) -> Array:
    """The areas in `crs`, with None for those so far off that it might not hold them."""
    shapes = read_shapes(areas)
    near = Footprint.of(bounds, crs, areas.crs).touches(shapely.bounds(shapes))
    return areas_in(crs, only_where(near, shapes), areas.crs)


def _known(totals: Array, areas: str, source: str) -> Array:
    sums, known = totals
    if not known.any():
        message = tr("No feature of {areas} lies over a value of {source}; check that each has its right CRS.")
        raise InputError(message.format(areas=areas, source=source))
    return np.where(known > 0, sums, np.nan)
