"""A polygon layer as units, a tile at a time."""

from dataclasses import dataclass

import numpy as np
import shapely

from ..files.projection import no_way_between
from ..files.wkb import parse_wkb
from ..monitor import SILENT, Monitor
from ..tables.table import Array, Table, only_where
from .cell_units import CellUnits
from .footprint import moved
from .lattice import Bounds, Lattice, Window, find_lattice
from .polygon_units import PolygonUnits
from .shapes import envelope, is_finite, valid_areas
from .true_crs import keeps_areas, no_polygons, true_crs
from .units import Units

TILE_SIZE = 512  # cells a side
_SHAPES_AT_ONCE = 50_000  # between looks at Cancel


def read_shapes(table: Table, monitor: Monitor = SILENT) -> Array:
    if table.wkb is None or not len(table):
        raise no_polygons(table.name)
    return np.concatenate([parse_wkb(table.wkb[rows]) for rows in monitor.quiet().slices(len(table), _SHAPES_AT_ONCE)])


def areas_in(crs: str, shapes: Array, source: str) -> Array:
    """Valid areas in `crs`, with None for shapes that have no area or no finite place."""
    shapes = only_where(is_finite(shapes), shapes)
    result = moved(shapes, source, crs)
    if result is not shapes and not is_finite(result).all():
        raise no_way_between(source, crs)
    return valid_areas(result)


@dataclass(frozen=True)
class GridLayer:
    """A layer whose every feature is a cell of one lattice."""

    lattice: Lattice
    rows: Array
    cols: Array

    @property
    def crs(self) -> str:
        return self.lattice.crs

    @property
    def bounds(self) -> Bounds:
        return self.lattice.bounds(Window.around(self.rows, self.cols))

    def __len__(self) -> int:
        return len(self.rows)

    def tile_rows(self) -> list[Array]:
        tile = (self.rows - self.rows.min()) // TILE_SIZE * 2**31 + (self.cols - self.cols.min()) // TILE_SIZE
        order = np.argsort(tile, kind="stable")
        return np.split(order, np.flatnonzero(np.diff(tile[order])) + 1)

    def units(self, features: Array) -> Units:
        return CellUnits(self.lattice, self.rows[features], self.cols[features], (self.rows, self.cols))


@dataclass(frozen=True)
class PolygonLayer:
    """`shapes` has None for features with no area."""

    shapes: Array
    crs: str

    @property
    def bounds(self) -> Bounds:
        return envelope(shapely.bounds(self.shapes))

    def __len__(self) -> int:
        return len(self.shapes)

    def tile_rows(self) -> list[Array]:
        return [np.flatnonzero(shapely.is_geometry(self.shapes))]

    def units(self, features: Array) -> Units:
        return PolygonUnits(self.shapes[features], self.crs)


UnitLayer = GridLayer | PolygonLayer


def unit_layer(table: Table, monitor: Monitor = SILENT) -> UnitLayer:
    """In true metres: as a lattice if the layer is one, which is much faster."""
    shapes = read_shapes(table, monitor)
    found = find_lattice(shapes, table.crs)
    if found and keeps_areas(table.crs, shapely.box(*GridLayer(*found).bounds), table.crs, table.name):
        return GridLayer(*found)
    crs = true_crs(shapes, table.crs, table.name)
    areas = areas_in(crs, shapes, table.crs)
    if not shapely.is_geometry(areas).any():
        raise no_polygons(table.name)
    return PolygonLayer(areas, crs)
