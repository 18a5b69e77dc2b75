"""Zones cut by cells, less the ground where nobody lives."""

from dataclasses import dataclass

import numpy as np

from ..geometry.units import Units
from ..tables.table import Array
from .zones import KM2, Zones


@dataclass(frozen=True)
class Intersections:
    """The ground that `zone[i]` has in `cell[i]`, and the part of it that is not excluded."""

    zone: Array
    cell: Array
    area_km2: Array
    habitable_km2: Array

    def only(self, chosen: Array) -> "Intersections":
        return Intersections(self.zone[chosen], self.cell[chosen], self.area_km2[chosen], self.habitable_km2[chosen])

    def scaled(self, by_cell: Array) -> "Intersections":
        scale = by_cell[self.cell]
        return Intersections(self.zone, self.cell, self.area_km2 * scale, self.habitable_km2 * scale)


def intersect(zones: Zones, units: Units, exclude: bool = True) -> Intersections:
    """Sorted by zone, then by unit."""
    ((owner, cell, area),) = units.areas(*zones.outlines(units.bounds), [None])
    habitable, keys = area.copy(), owner * len(units) + cell
    order = np.argsort(keys, kind="stable")
    if exclude and zones.exclude is not None and len(area):
        ((closed_zone, closed_cell, closed_area),) = units.areas(*zones.excluded(units.bounds), [None])
        closed_keys = closed_zone * len(units) + closed_cell
        place = order[np.searchsorted(keys, closed_keys, sorter=order).clip(0, len(keys) - 1)]
        found = keys[place] == closed_keys
        habitable[place[found]] -= closed_area[found]
        habitable[habitable < 1e-7 * units.area[cell] * (habitable < area)] = 0
    return Intersections(owner, cell, area / KM2, habitable / KM2).only(order)
