"""Refusing a given grid that misses part of a zone, since all its people would be heaped on the rest."""

import numpy as np

from ..errors import InputError
from ..geometry.lattice import Window
from ..monitor import Monitor
from ..tables.table import Array
from ..text import listing, tr
from .ground import Ground
from .tiling import Tiling
from .workers import Workers
from .zones import Zones

LEAST_COVER = 0.98


def covered_area(ground: Ground, zones: Zones, monitor: Monitor) -> Array:
    """Each zone's km² in the ground's cells."""

    def of_tile(tiling: Tiling, window: Window) -> Array:
        patch = tiling.patch(window)
        return np.bincount(patch.pieces.zone, patch.pieces.area, len(zones)) if patch else np.zeros(len(zones))

    tiling = Tiling.of(ground.only([]), zones).without_exclusion()
    return np.asarray(sum(Workers().map(of_tile, tiling, tiling.tiles, monitor), np.zeros(len(zones))))


def check_cover(zones: Zones, covered: Array, grid_name: str) -> None:
    if not covered.any():
        message = tr("No zone of {zones} lies under {grid}; check that each has its right CRS.")
        raise InputError(message.format(zones=zones.layer, grid=grid_name))
    share = covered / zones.area
    if (short := (share < LEAST_COVER) & np.any([total > 0 for total in zones.totals.values()], axis=0)).any():
        message = tr(
            "Layer {grid} covers as little as {share:.0%} of zone {zones}, whose people would be heaped on that part; "
            "use a grid that covers the zones, empty cells included, or select only the zones that it covers."
        )
        raise InputError(message.format(grid=grid_name, share=share[short].min(), zones=listing(zones.names[short])))
