"""Cells that we make, with factors measured from the sources as each tile is visited."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..factors.extraction import Factors
from ..geometry.cell_units import CellUnits
from ..geometry.lattice import Lattice, Window, cell_ids
from ..models.context import halo
from .grid import cells_of, zone_tiles
from .ground import Patch, model_cells
from .pieces import cut
from .zones import Zones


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
        cells = model_cells(self, values, rows, cols, own, self.lattice.centres(rows[own], cols[own]), context)
        rows, cols, units = rows[own], cols[own], units.only(own)
        return Patch(cell_ids(rows, cols), rows, cols, units.area, cells, values[:, own], cut(zones, units), tally)
