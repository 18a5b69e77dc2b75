"""A polygon layer as units, a tile at a time."""

from dataclasses import dataclass

import numpy as np
import shapely

from ..monitor import SILENT, Monitor
from ..tables.table import Array, Table, only_where
from ..text import tr
from .cell_units import CellUnits
from .footprint import moved
from .lattice import Bounds, Lattice, Window, find_lattice
from .polygon_units import PolygonUnits
from .projection import no_way_between
from .shapes import envelope, is_finite, valid_areas
from .tiles import by_tile
from .true_crs import keeps_areas, no_polygons, true_crs
from .units import Units
from .wkb import parse_wkb
from .world import check_crs

_SHAPES_AT_ONCE = 50_000  # between looks at Cancel


def read_shapes(table: Table, monitor: Monitor = SILENT) -> Array:
    if table.wkb is None or not len(table):
        raise no_polygons(table.name)
    batches = monitor.quiet().slices(len(table), _SHAPES_AT_ONCE)
    shapes = np.concatenate([parse_wkb(table.wkb[rows]) for rows in batches])
    check_crs(shapely.bounds(_some(shapes)), table.crs, table.name)
    return shapes


def _some(shapes: Array) -> Array:
    """A few thousand, from all through the layer."""
    return shapes[:: len(shapes) // 2000 + 1]


def areas_in(crs: str, shapes: Array, source: str) -> Array:
    """Valid areas in `crs`, with None for shapes that have no area or no finite place."""
    shapes = only_where(is_finite(shapes), shapes)
    result = moved(shapes, source, crs)
    if result is not shapes and not is_finite(result).all():
        raise no_way_between(source, crs)
    return valid_areas(result)


@dataclass(frozen=True)
class GridLayer:
    """A layer whose `present` features are cells of one lattice. The others have no area, and borrow a place."""

    lattice: Lattice
    present: Array
    rows: Array
    cols: Array

    @staticmethod
    def of(shapes: Array, crs: str) -> "GridLayer | None":
        present = np.flatnonzero(shapely.is_geometry(shapes))
        found = find_lattice(shapes[present], crs)
        if found is None:
            return None
        lattice, rows, cols = found
        place = np.searchsorted(present, np.arange(len(shapes))).clip(0, len(present) - 1)
        return GridLayer(lattice, present, rows[place], cols[place])

    @property
    def crs(self) -> str:
        return self.lattice.crs

    @property
    def bounds(self) -> Bounds:
        return self.lattice.bounds(Window.around(self.rows, self.cols))

    def __len__(self) -> int:
        return len(self.rows)

    def tile_rows(self) -> list[Array]:
        return [self.present[some] for some in by_tile(self.rows[self.present], self.cols[self.present])]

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

    @property
    def present(self) -> Array:
        return np.flatnonzero(shapely.is_geometry(self.shapes))

    def tile_rows(self) -> list[Array]:
        return [self.present]

    def units(self, features: Array) -> Units:
        return PolygonUnits(self.shapes[features], self.crs)


UnitLayer = GridLayer | PolygonLayer


def unit_layer(table: Table, monitor: Monitor = SILENT) -> UnitLayer:
    """In true metres: as a lattice if the layer is one, which is much faster."""
    layer = _in_true_metres(read_shapes(table, monitor), table)
    if lacking := len(table) - len(layer.present):
        message = tr("{layer}: {count} features have no usable polygon, and are left out.")
        monitor.warn(message.format(layer=table.name, count=lacking))
    return layer


def _in_true_metres(shapes: Array, table: Table) -> UnitLayer:
    grid = GridLayer.of(shapes, table.crs)
    if grid and keeps_areas(table.crs, _some(shapes[grid.present]), table.crs, table.name):
        return grid
    crs = true_crs(shapes, table.crs, table.name)
    areas = areas_in(crs, shapes, table.crs)
    if not shapely.is_geometry(areas).any():
        raise no_polygons(table.name)
    return GridLayer.of(areas, crs) or PolygonLayer(areas, crs)
