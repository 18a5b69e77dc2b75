"""Counting from a map's record: exactly where its people were placed, and with bounds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from ..geometry.lattice import Bounds
from ..models.area_bounds import area_bounds
from ..monitor import Monitor
from ..tables.counts import Count
from ..tables.table import Array
from .areas import Polygons, Sums
from .record import KM2, Record
from .zone_parts import parts_of

# An area over an unknown zone stays unknown, though its border strays this far into known ones.
_SLIVERS = 0.01


@dataclass(frozen=True)
class RecordedMap:
    """`counts` are those to count, by the names that the map's file has for them."""

    record: Record
    counts: dict[str, Count]

    @property
    def crs(self) -> str:
        return self.record.lattice.crs

    @property
    def bounds(self) -> Bounds:
        return self.record.bounds

    def everyone(self, field: str) -> float:
        return float(np.nansum(self.record.totals.people[self.counts[field]][self.record.zone_km2 > 0]))

    def sums(self, areas: Polygons, totals: Sequence[Array], monitor: Monitor) -> Sums:
        parts, zones = parts_of(self.record, areas, totals, monitor), self.record.totals
        people, lower, upper, error, known_km2 = {}, {}, {}, {}, []
        for name, count in self.counts.items():
            is_known, by_zone = ~np.isnan(zones.people[count]), np.nan_to_num(zones.people[count])
            known_km2.append(parts.by_area(parts.km2 * is_known[parts.zone]))
            known = known_km2[-1] > _SLIVERS * parts.by_area(parts.km2)
            known[areas.areas :] = [known[: areas.areas][chosen].any() for chosen in totals]
            estimate = parts.by_area(parts.share * by_zone[parts.zone])
            low, high, off = area_bounds(zones.errors, parts, by_zone, zones.sd.get(count, np.zeros(len(by_zone))))
            people[name], lower[name], upper[name], error[name] = (
                np.where(known, each, np.nan)
                for each in (estimate, np.minimum(low, estimate), np.maximum(high, estimate), off)
            )
        ground_km2 = areas.by_area(shapely.area(areas.polygons)) / KM2
        mapped = known_km2[0][: areas.areas] / np.maximum(ground_km2, 1e-300)
        return Sums(people, mapped, len(parts.area) > 0, lower, upper, error)
