"""A support and its zones, visited a tile at a time by threads or a cluster."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

import numpy as np

from ..errors import InputError
from ..geometry.lattice import Window
from ..geometry.tiles import TILE_SIZE
from ..models.columns import columns
from ..monitor import Monitor
from ..tables.table import Array
from ..text import listing, tr
from ..threads import thread_map
from .grid import expected_cells
from .support import Support, Tile
from .zones import Zones

MOST_TRAINING_CELLS = 200_000
LEAST_COVER = 0.98
_MOST_BYTES_KEPT, _BYTES_A_VALUE, _BYTES_A_POLYGON = 500e6, 5, 450

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")


class Workers:
    """This machine's threads, unless a cluster stands in."""

    are_local = True  # so that they share our temporary files and our memory

    def map(
        self, function: Callable[[Shared, Item], Result], shared: Shared, items: Sequence[Item], monitor: Monitor
    ) -> Iterator[Result]:
        """`function(shared, item)` for each item, in order."""
        return thread_map(partial(function, shared), items, monitor)


@dataclass(frozen=True)
class Tiling:
    """What workers are sent. A job small enough to train on whole keeps its tiles, to measure them only once."""

    support: Support
    zones: Zones
    context: bool
    windows: list[Window]
    cells: float  # about how many
    _kept: dict[Window, Tile | None] = field(default_factory=dict)

    @staticmethod
    def of(support: Support, zones: Zones, context: bool = False, tile_size: int | None = None) -> "Tiling":
        zones = zones.visible_in(support.lattice.size)
        cells = float(np.sum(expected_cells(zones.shapes, support.lattice.size)))
        return Tiling(support, zones, context, support.windows(zones, tile_size or TILE_SIZE), cells)

    @property
    def is_small(self) -> bool:
        return self.cells <= MOST_TRAINING_CELLS

    @property
    def room(self) -> int:
        """How many tiles a larger job may keep from one pass to the next."""
        values = self.cells * len(columns(self.support.covariates))
        size = values * _BYTES_A_VALUE + self.support.polygons * _BYTES_A_POLYGON
        return int(len(self.windows) * _MOST_BYTES_KEPT / max(size, _MOST_BYTES_KEPT))

    def without_exclusion(self) -> "Tiling":
        return replace(self, zones=replace(self.zones, exclude=None), _kept={})

    def tile(self, window: Window, for_next_pass: bool = False) -> Tile | None:
        if window in self._kept:
            return self._kept[window] if self.is_small else self._kept.pop(window)
        tile = self.support.tile(window, self.zones, self.context, alone=len(self.windows) == 1)
        if self.is_small or for_next_pass:
            self._kept[window] = tile
        return tile


def covered_km2(support: Support, zones: Zones, monitor: Monitor) -> Array:
    """How much of each zone lies in the support's cells."""
    tiling, covered = Tiling.of(support.only([]), zones).without_exclusion(), np.zeros(len(zones))
    for tile in filter(None, thread_map(tiling.tile, tiling.windows, monitor)):
        covered += np.bincount(tile.intersections.zone, tile.intersections.area_km2, len(zones))
    return covered


def check_cover(zones: Zones, covered_km2: Array, grid_name: str) -> None:
    """Refuse a given grid that misses part of a zone, since all its people would be heaped on the rest."""
    if not covered_km2.any():
        message = tr("No zone of {zones} lies under {grid}; check that each has its right CRS.")
        raise InputError(message.format(zones=zones.layer, grid=grid_name))
    share = covered_km2 / zones.area
    if (short := (share < LEAST_COVER) & np.any([total > 0 for total in zones.totals.values()], axis=0)).any():
        message = tr(
            "Layer {grid} covers as little as {share:.0%} of zone {zones}, whose people would be heaped on that part; "
            "use a grid that covers the zones, empty cells included, or select only the zones that it covers."
        )
        raise InputError(message.format(grid=grid_name, share=share[short].min(), zones=listing(zones.names[short])))
