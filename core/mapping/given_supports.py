"""Cells that the user gives: a layer with covariates in its fields, or a raster of people."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np
import shapely

from ..factors.saved_grids import covariates_of
from ..files.raster import RasterFile
from ..geometry.cell_units import CellUnits
from ..geometry.footprint import wrapped
from ..geometry.given_cells import check_cells_apart, people_in_cells
from ..geometry.lattice import Lattice, Window, cell_ids
from ..geometry.tiles import tiles_over
from ..geometry.unit_layer import GridLayer, PolygonLayer, UnitLayer, unit_layer
from ..models.context import halo
from ..monitor import SILENT, Monitor
from ..tables.counts import POPULATION
from ..tables.covariates import Covariate
from ..tables.factor_fields import numbers_in
from ..tables.table import Array, Table
from .grid import cells_of, cut_window, lattice_of
from .intersections import intersect
from .support import GridCells, Support, Tile, features_of
from .zones import Zones

_PLACE_SHARE = 0.7  # of a cell's side: at this spacing no two hexagons share a place


@dataclass(frozen=True)
class LayerSupport(Support):
    """`cells` are sorted by key, and `feature` is each one's row in the layer.

    Cells that are not squares get a place on a finer lattice, which serves only to find their surroundings.
    """

    layer: UnitLayer
    cells: GridCells
    feature: Array

    @staticmethod
    def read(table: Table, fields: Sequence[str], monitor: Monitor = SILENT) -> "LayerSupport":
        """Cells with these fields as their covariates."""
        layer = unit_layer(table, monitor)
        check_cells_apart(layer, table.name)
        return LayerSupport._of(layer, covariates_of(table, fields), [numbers_in(table, field) for field in fields])

    @staticmethod
    def read_people(table: Table, field: str, monitor: Monitor = SILENT) -> "LayerSupport":
        """The cells of a map, with their people as the one covariate."""
        layer = unit_layer(table, monitor)
        people = people_in_cells(layer, numbers_in(table, field), field, table.name, monitor)
        return LayerSupport._of(layer, covariates_of(table, [field]), [people])

    @staticmethod
    def _of(layer: UnitLayer, covariates: tuple[Covariate, ...], columns: Sequence[Array]) -> "LayerSupport":
        if isinstance(layer, GridLayer):
            key = cell_ids(layer.rows, layer.cols)
            lattice, feature = layer.lattice, layer.present[np.argsort(key[layer.present])]
            key, rows, cols = key[feature], layer.rows[feature], layer.cols[feature]
            area = np.full(len(feature), lattice.cell_area)
        else:
            feature = layer.present
            area, xy = shapely.area(layer.shapes[feature]), layer.units(feature).centres()
            order = np.lexsort((area, *xy.T))
            lattice = Lattice(layer.crs, _PLACE_SHARE * float(np.sqrt(np.median(area))))
            cols, rows = np.floor(lattice.to_cells(xy[order])).astype(np.int64).T
            feature, key, area = feature[order], np.arange(len(feature)), area[order]
        factors = np.empty((len(columns), len(feature)))
        for place, column in enumerate(columns):
            factors[place] = column[feature]
        cells = GridCells(key, rows, cols, area, factors)
        return LayerSupport(lattice, covariates, layer, cells, feature)

    @property
    def is_regular(self) -> bool:
        return isinstance(self.layer, GridLayer)

    @property
    def cell_size(self) -> float:
        return self.lattice.size / (1 if self.is_regular else _PLACE_SHARE)

    def shapes_of(self, cells: GridCells) -> Array:
        """Of cells that are not regular."""
        shapes = cast(PolygonLayer, self.layer).shapes
        return np.asarray(shapes[self.feature[np.searchsorted(self.cells.key, cells.key)]])

    def only(self, covariates: Sequence[Covariate]) -> "LayerSupport":
        factors = self.cells.factors[[self.covariates.index(each) for each in covariates]]
        return replace(self, covariates=tuple(covariates), cells=replace(self.cells, factors=factors))

    def windows(self, zones: Zones, size: int) -> list[Window]:
        rows, cols = self.cells.rows, self.cells.cols
        return tiles_over(np.column_stack([cols, rows, cols, rows]), Window.around(rows, cols), size)

    def tile(self, window: Window, zones: Zones, context: bool, alone: bool) -> Tile | None:
        wide = window.grown(halo(self.spacing) if context else 0)
        near = np.flatnonzero(wide.holds(self.cells.rows, self.cells.cols))
        around = self.cells.only(near)
        own = np.flatnonzero(window.holds(around.rows, around.cols))
        if not len(own):
            return None
        units = self.layer.units(self.feature[near[own]])
        return Tile(around.only(own), features_of(self, around, own, units.centres(), context), intersect(zones, units))

    def peopled_outside(self, window: Window, zones: Zones) -> Array:
        """The window as a mask of the cells that hold people, by the one covariate, and overlap no zone."""
        (people,), rows, cols = self.cells.factors, self.cells.rows, self.cells.cols
        near, mask = np.flatnonzero(window.holds(rows, cols) & (people > 0)), np.zeros(window.shape, bool)
        if len(near):
            outside = np.delete(near, intersect(zones, self.layer.units(self.feature[near])).cell)
            mask[rows[outside] - window.row, cols[outside] - window.col] = True
        return mask


@dataclass(frozen=True)
class RasterSupport(Support):
    """A raster's pixels as cells, with their people as the one covariate."""

    raster: RasterFile

    @staticmethod
    def read(raster: RasterFile) -> "RasterSupport":
        return RasterSupport(lattice_of(raster), (Covariate(POPULATION.field),), raster)

    @property
    def extent(self) -> Window:
        height, width = self.raster.shape
        ((col, top),) = np.rint(self.lattice.to_cells(self.raster.from_pixels(np.zeros((1, 2))))).astype(int).tolist()
        return Window(top - height, col, height, width)

    def laid_over(self, zones: Zones) -> Zones:
        """The zones on the raster's side of the 180th meridian."""
        return replace(zones, shapes=wrapped(zones.shapes, zones.crs, self.raster.geotransform[0]))

    def windows(self, zones: Zones, size: int) -> list[Window]:
        windows = (window.within(self.extent) for window in super().windows(zones, size))
        return [window for window in windows if min(window.shape) > 0]

    def tile(self, window: Window, zones: Zones, context: bool, alone: bool) -> Tile | None:
        rows, cols, met = cut_window(self.lattice, zones, window)
        if not len(rows):
            return None
        people, units = self._read(window)[rows - window.row, cols - window.col], CellUnits(self.lattice, rows, cols)
        cells = GridCells(cell_ids(rows, cols), rows, cols, units.area, people[None])
        features = features_of(self, cells, np.arange(len(cells)), units.centres(), context=False)
        return Tile(cells, features, met)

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
