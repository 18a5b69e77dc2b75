"""Cells that the user gives as a layer, with their factors in its fields."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from ..geometry.lattice import Lattice, Window, cell_ids
from ..geometry.unit_layer import GridLayer, UnitLayer, unit_layer
from ..models.context import halo
from ..monitor import SILENT, Monitor
from ..tables.factor_fields import numbers_in
from ..tables.table import Array, Table
from .grid import tiles_over
from .ground import Patch, model_cells
from .pieces import cut
from .zones import Zones

_PLACE_SHARE = 0.7  # of a cell's side: at this spacing no two hexagons share a place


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
            lattice, feature = layer.lattice, layer.present[np.argsort(key[layer.present])]
            key, rows, cols = key[feature], layer.rows[feature], layer.cols[feature]
        else:
            feature = layer.present
            area, xy = shapely.area(layer.shapes[feature]), layer.units(feature).centres()
            order = np.lexsort((area, *xy.T))
            lattice = Lattice(layer.crs, _PLACE_SHARE * float(np.sqrt(np.median(area))))
            cols, rows = np.floor(lattice.to_cells(xy[order])).astype(np.int64).T
            feature, key = feature[order], np.arange(len(feature))
        values = np.empty((len(names), len(feature)))
        for place, name in enumerate(names):
            values[place] = numbers_in(table, name)[feature]
        return LayerGround(layer, lattice, tuple(names), values, feature, key, rows, cols)

    @property
    def is_regular(self) -> bool:
        return isinstance(self.layer, GridLayer)

    @property
    def cell_size(self) -> float:
        """The side of a square with the usual cell's area."""
        return self.lattice.size / (1 if self.is_regular else _PLACE_SHARE)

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
        cells = model_cells(self, self.values[:, near], self.rows[near], self.cols[near], own, units.centres(), context)
        return Patch(
            self.key[ours], self.rows[ours], self.cols[ours], units.area, cells, self.values[:, ours], cut(zones, units)
        )

    def peopled_outside(self, window: Window, zones: Zones) -> Array:
        """The window as a mask of the cells that hold people, by the first factor, and overlap no zone."""
        near = np.flatnonzero(window.holds(self.rows, self.cols) & (self.values[0] > 0))
        mask = np.zeros(window.shape, bool)
        if len(near):
            outside = np.delete(near, cut(zones, self.layer.units(self.feature[near])).cell)
            mask[self.rows[outside] - window.row, self.cols[outside] - window.col] = True
        return mask
