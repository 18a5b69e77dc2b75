"""Cells that the user gives as a raster of people."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..files.raster import RasterFile
from ..geometry.cell_units import CellUnits
from ..geometry.footprint import wrapped
from ..geometry.lattice import Lattice, Window, cell_ids
from ..tables.table import Array
from .grid import cells_of, lattice_of, zone_tiles
from .ground import Patch, model_cells
from .pieces import cut
from .zones import Zones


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

    def laid_over(self, zones: Zones) -> Zones:
        """The zones on the raster's side of the 180th meridian."""
        return replace(zones, shapes=wrapped(zones.shapes, zones.crs, self.raster.geotransform[0]))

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
        cells = model_cells(self, values, rows, cols, np.arange(len(rows)), units.centres(), False)
        return Patch(cell_ids(rows, cols), rows, cols, units.area, cells, values, cut(zones, units))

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
