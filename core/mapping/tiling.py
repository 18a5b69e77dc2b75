"""A ground and its zones, visited a tile at a time. This is what workers are sent."""

from dataclasses import dataclass, field, replace

import numpy as np

from ..geometry.lattice import Window
from ..geometry.unit_layer import TILE_SIZE
from .grid import expected_cells
from .ground import Ground, Patch
from .zones import Zones

MOST_TRAINING_CELLS = 200_000
_VALUES_PER_TILE = 40 * TILE_SIZE**2


@dataclass(frozen=True)
class Tiling:
    """A job that is small enough to train on whole keeps its patches, so that factors are measured only once."""

    ground: Ground
    zones: Zones
    context: bool
    tiles: list[Window]
    is_small: bool
    _kept: dict[Window, Patch | None] = field(default_factory=dict)

    @staticmethod
    def of(ground: Ground, zones: Zones, context: bool = False, tile_size: int | None = None) -> "Tiling":
        zones = zones.visible_in(ground.lattice.size)
        if tile_size is None:
            tile_size = TILE_SIZE if len(ground.names) * TILE_SIZE**2 <= _VALUES_PER_TILE else TILE_SIZE // 2
        is_small = bool(np.sum(expected_cells(zones.shapes, ground.lattice.size)) <= MOST_TRAINING_CELLS)
        return Tiling(ground, zones, context, ground.tiles(zones, tile_size), is_small)

    def without_exclusion(self) -> "Tiling":
        return replace(self, zones=replace(self.zones, exclude=None), _kept={})

    def patch(self, window: Window) -> Patch | None:
        if window in self._kept:
            return self._kept[window]
        patch = self.ground.patch(window, self.zones, self.context, len(self.tiles) == 1)
        if self.is_small:
            self._kept[window] = patch
        return patch
