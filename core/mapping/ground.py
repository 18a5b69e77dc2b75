"""Where a job's cells and their factors come from: measured from sources, or given as a layer or a raster."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
import shapely

from ..factors.extraction import Factors, Tally
from ..files.raster import RasterFile
from ..geometry.cell_units import CellUnits
from ..geometry.lattice import Lattice, Window, cell_ids
from ..geometry.unit_layer import GridLayer, UnitLayer, unit_layer
from ..models.context import add_context, halo
from ..models.training import Cells
from ..monitor import SILENT, Monitor
from ..tables.factor_fields import numbers_in
from ..tables.table import Array, Table
from .grid import cells_of, lattice_of, tiles_over, zone_tiles
from .zones import Pieces, Zones


@dataclass(frozen=True)
class Patch:
    """A tile's cells. `key` tells them apart across tiles, `area` is in m², and `factors` is (factors, cells)."""

    key: Array
    rows: Array
    cols: Array
    area: Array
    cells: Cells
    factors: Array
    pieces: Pieces
    tally: Tally | None = None


class Ground(Protocol):
    @property
    def lattice(self) -> Lattice: ...

    @property
    def names(self) -> tuple[str, ...]: ...

    def only(self, names: Sequence[str]) -> "Ground":
        """With just these factors."""

    def tiles(self, zones: Zones, size: int) -> list[Window]: ...

    def patch(self, window: Window, zones: Zones, context: bool, alone: bool) -> Patch | None:
        """None if the window has no cells. `alone` says that no other tile is using the cores."""


@dataclass(frozen=True)
class MeasuredGround:
    lattice: Lattice
    factors: Factors
    names: tuple[str, ...]

    def only(self, names: Sequence[str]) -> "MeasuredGround":
        return replace(self, names=tuple(names))

    def tiles(self, zones: Zones, size: int) -> list[Window]:
        return zone_tiles(self.lattice, zones, size)

    def patch(self, window: Window, zones: Zones, context: bool, alone: bool) -> Patch | None:
        wide = window.grown(halo(self.lattice.size) if context else 0)
        nearby = cells_of(self.lattice, zones, wide.grown(1))
        rows, cols = (axis[wide.holds(*nearby)] for axis in nearby)
        own = np.flatnonzero(window.holds(rows, cols))
        if not len(own):
            return None
        units = CellUnits(self.lattice, rows, cols, nearby)
        values, tally = self.factors.measure(units, own, alone)
        if self.names != self.factors.names:
            values = values[[self.factors.names.index(name) for name in self.names]]
        cells = _cells(self, values, rows, cols, own, self.lattice.centres(rows[own], cols[own]), context)
        rows, cols, units = rows[own], cols[own], units.only(own)
        return Patch(cell_ids(rows, cols), rows, cols, units.area, cells, values[:, own], zones.cut(units), tally)


@dataclass(frozen=True)
class LayerGround:
    """A layer of cells with their factors. Entries are sorted by `key`, and `feature` is each one's row in the layer.

    Cells that are not squares get a place on a finer lattice, which serves only to find their surroundings.
    """

    layer: UnitLayer
    lattice: Lattice
    names: tuple[str, ...]
    values: Array
    feature: Array
    key: Array
    rows: Array
    cols: Array

    @staticmethod
    def read(table: Table, names: Sequence[str], monitor: Monitor = SILENT) -> "LayerGround":
        layer = unit_layer(table, monitor)
        if isinstance(layer, GridLayer):
            key = cell_ids(layer.rows, layer.cols)
            lattice, feature = layer.lattice, np.argsort(key)
            key, rows, cols = key[feature], layer.rows[feature], layer.cols[feature]
        else:
            feature = layer.tile_rows()[0]
            area, xy = shapely.area(layer.shapes[feature]), layer.units(feature).centres()
            order = np.lexsort((area, *xy.T))
            lattice = Lattice(layer.crs, 0.7 * float(np.sqrt(np.median(area))))  # no two hexagons share a place
            cols, rows = np.floor(lattice.to_cells(xy[order])).astype(np.int64).T
            feature, key = feature[order], np.arange(len(feature))
        values = np.empty((len(names), len(feature)))
        for place, name in enumerate(names):
            values[place] = numbers_in(table, name)[feature]
        return LayerGround(layer, lattice, tuple(names), values, feature, key, rows, cols)

    @property
    def is_regular(self) -> bool:
        return isinstance(self.layer, GridLayer)

    def only(self, names: Sequence[str]) -> "LayerGround":
        return replace(self, names=tuple(names), values=self.values[[self.names.index(name) for name in names]])

    def tiles(self, zones: Zones, size: int) -> list[Window]:
        return tiles_over(np.column_stack([self.cols, self.rows] * 2), Window.around(self.rows, self.cols), size)

    def patch(self, window: Window, zones: Zones, context: bool, alone: bool) -> Patch | None:
        near = np.flatnonzero(window.grown(halo(self.lattice.size) if context else 0).holds(self.rows, self.cols))
        own = np.flatnonzero(window.holds(self.rows[near], self.cols[near]))
        if not len(own):
            return None
        ours = near[own]
        units = self.layer.units(self.feature[ours])
        cells = _cells(self, self.values[:, near], self.rows[near], self.cols[near], own, units.centres(), context)
        return Patch(
            self.key[ours], self.rows[ours], self.cols[ours], units.area, cells, self.values[:, ours], zones.cut(units)
        )

    def peopled_outside(self, window: Window, zones: Zones) -> Array:
        """The window as a mask of the cells that hold people, by the first factor, and overlap no zone."""
        near = np.flatnonzero(window.holds(self.rows, self.cols) & (self.values[0] > 0))
        mask = np.zeros(window.shape, bool)
        if len(near):
            outside = np.delete(near, zones.cut(self.layer.units(self.feature[near])).cell)
            mask[self.rows[outside] - window.row, self.cols[outside] - window.col] = True
        return mask


@dataclass(frozen=True)
class RasterGround:
    """A raster's pixels as cells, with its band as their one factor."""

    raster: RasterFile
    names: tuple[str, ...] = ("population",)

    @property
    def lattice(self) -> Lattice:
        return lattice_of(self.raster)

    @property
    def extent(self) -> Window:
        height, width = self.raster.shape
        ((col, top),) = np.rint(self.lattice.to_cells(self.raster.from_pixels(np.zeros((1, 2))))).astype(int).tolist()
        return Window(top - height, col, height, width)

    def only(self, names: Sequence[str]) -> "RasterGround":
        return self

    def tiles(self, zones: Zones, size: int) -> list[Window]:
        tiles = (tile.within(self.extent) for tile in zone_tiles(self.lattice, zones, size))
        return [tile for tile in tiles if min(tile.shape) > 0]

    def patch(self, window: Window, zones: Zones, context: bool, alone: bool) -> Patch | None:
        rows, cols = cells_of(self.lattice, zones, window)
        if not len(rows):
            return None
        values, units = (
            self._read(window)[rows - window.row, cols - window.col][None],
            CellUnits(self.lattice, rows, cols),
        )
        cells = _cells(self, values, rows, cols, np.arange(len(rows)), units.centres(), False)
        return Patch(cell_ids(rows, cols), rows, cols, units.area, cells, values, zones.cut(units))

    def peopled_outside(self, window: Window, zones: Zones) -> Array:
        """The window as a mask of the pixels that hold people and overlap no zone."""
        mask, part = np.zeros(window.shape, bool), window.within(self.extent)
        row, col = part.row - window.row, part.col - window.col
        mask[row : row + part.height, col : col + part.width] = self._read(part) > 0
        rows, cols = cells_of(self.lattice, zones, window)
        mask[rows - window.row, cols - window.col] = False
        return mask

    def _read(self, window: Window) -> Array:
        """With rows from south to north, as on the lattice."""
        first_line = self.extent.row + self.extent.height - window.row - window.height
        return self.raster.read(Window(first_line, window.col - self.extent.col, *window.shape))[::-1].astype(float)


def _cells(ground: Ground, values: Array, rows: Array, cols: Array, own: Array, xy: Array, context: bool) -> Cells:
    """The `own` cells as models see them. The others are their surroundings."""
    size, features = ground.lattice.size, values[:, own].T.astype(np.float32, order="C")
    if context:
        window = Window.around(rows, cols)
        rows, cols = rows - window.row, cols - window.col
        cube = np.full((len(values), *window.shape), np.nan, np.float32)
        cube[:, rows, cols] = values
        with_context = add_context(cube, ground.names, size, rows[own], cols[own])
        with_context[:, : len(values)] = features  # irregular cells can share a place in the cube
        features = with_context
    return Cells(ground.names, features, xy, size)
