"""Finding the zones that lie wholly in an area, which need no cells to be counted.

An area may be a zone, be dissolved from zones, or hold the boxes around them.
"""

from dataclasses import dataclass, replace

import numpy as np
import shapely

from ..geometry.edge_codes import edge_codes
from ..geometry.overlaps import overlapping
from ..geometry.overlay import meetings, prepared_copy
from ..geometry.paths import Paths
from ..geometry.shapes import POLYGON, single_parts
from ..tables.table import Array
from ..threads import thread_map
from .areas import Polygons, WholeZones

_SLIVER = 1e-5  # of the usual zone
_CODE_BITS = (1 << 48) - 1
_NO_MATCH = 1
_ZONES_WORTH_TRYING = 10  # an area with less ground than so many seldom holds one
_POLYGONS_AT_ONCE = 2_000


@dataclass(frozen=True)
class Borders:
    """For each zone, a point inside it and the `code` of its outline. A zone that overlaps another matches no area."""

    x: Array
    y: Array
    code: Array

    @staticmethod
    def of(zones: Array) -> "Borders":
        """`zones` are valid areas in the record's CRS."""
        parts = Polygons(*single_parts(zones, POLYGON), len(zones))
        codes = _sums(parts.belongs_to, _codes(parts.polygons), len(zones))
        x, y = shapely.get_coordinates(shapely.point_on_surface(zones)).T
        return Borders(x, y, codes).unmatched(parts.handy.by_area(overlapping(parts.handy.polygons, _SLIVER)) > 0)

    def only(self, zone: Array) -> "Borders":
        return Borders(self.x[zone], self.y[zone], self.code[zone])

    def plus(self, other: "Borders") -> "Borders":
        return Borders(np.append(self.x, other.x), np.append(self.y, other.y), np.append(self.code, other.code))

    def unmatched(self, zones: Array) -> "Borders":
        """With the masked zones left to be counted by their cells."""
        return replace(self, code=np.where(zones, _NO_MATCH, self.code))

    def recognised(self, areas: Polygons) -> Polygons:
        """The areas, with the `whole` zones of those that are made of nothing else."""
        points = shapely.STRtree(shapely.points(self.x, self.y))

        def of_batch(some: slice) -> tuple[Array, Array, Array]:
            polygon, zone = points.query(areas.polygons[some], "contains")
            return some.start + polygon, zone, _codes(areas.polygons[some])

        batches = [
            slice(start, start + _POLYGONS_AT_ONCE) for start in range(0, len(areas.polygons), _POLYGONS_AT_ONCE)
        ]
        if not batches:
            return areas
        polygon, zone, codes = map(np.concatenate, zip(*thread_map(of_batch, batches), strict=True))
        area = areas.belongs_to[polygon]
        matches = _sums(areas.belongs_to, codes, areas.areas) == _sums(area, self.code[zone], areas.areas)
        return replace(areas, whole=WholeZones(area[matches[area]], zone[matches[area]]))


def zones_inside(boxes: Array, areas: Polygons) -> tuple[WholeZones, Array]:
    """The zones whose `boxes` no border runs through, with the areas that hold them, and a mask of the others."""
    zones = shapely.box(*boxes.T)
    is_large = shapely.area(areas.polygons) > _ZONES_WORTH_TRYING * np.nanmedian(shapely.area(zones))
    zone, polygon, is_inside = meetings(prepared_copy(areas.polygons[is_large]), zones)
    is_cut = np.bincount(zone[~is_inside], minlength=len(zones)) > 0
    is_cut[shapely.STRtree(zones).query(areas.polygons[~is_large])[1]] = True
    settled = ~is_cut[zone]
    return WholeZones(areas.belongs_to[is_large][polygon[settled]], zone[settled]), is_cut


def _codes(polygons: Array) -> Array:
    rings = Paths.of(polygons)
    return _sums(rings.owner, np.add.reduceat(edge_codes(rings, rings.inward), rings.starts), len(polygons))


def _sums(group: Array, codes: Array, groups: int) -> Array:
    sums = np.zeros(groups, np.int64)
    np.add.at(sums, group, codes)
    return sums & _CODE_BITS
