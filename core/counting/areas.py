"""The shapes to count people in, and what a map says of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

import numpy as np
import shapely

from ..errors import InputError
from ..geometry.footprint import Footprint
from ..geometry.lattice import Bounds
from ..geometry.meridian import unbroken
from ..geometry.overlay import without_long_outlines
from ..geometry.projection import reference, world_width
from ..geometry.shapes import POLYGON, single_parts
from ..geometry.unit_layer import areas_in
from ..monitor import Monitor
from ..tables.table import Array, only_where
from ..text import tr


@dataclass(frozen=True)
class WholeZones:
    """Pairs of an `area` and a `zone` of a map that lies wholly in it."""

    area: Array = field(default_factory=lambda: np.empty(0, np.intp))
    zone: Array = field(default_factory=lambda: np.empty(0, np.intp))

    def plus(self, other: "WholeZones") -> "WholeZones":
        return WholeZones(np.append(self.area, other.area), np.append(self.zone, other.zone))


@dataclass(frozen=True)
class Polygons:
    """`areas` areas as valid single polygons in a map's CRS, and the area that each `belongs_to`.

    `whole` has the zones of those areas that are known to be made of nothing else.
    """

    polygons: Array
    belongs_to: Array
    areas: int
    whole: WholeZones = field(default_factory=WholeZones)

    def only(self, chosen: Array) -> "Polygons":
        """The polygons of the masked areas, which keep their numbers."""
        kept = chosen[self.belongs_to]
        return Polygons(self.polygons[kept], self.belongs_to[kept], self.areas)

    @property
    def is_whole(self) -> Array:
        """A mask of the areas that are made of `whole` zones."""
        return np.bincount(self.whole.area, minlength=self.areas) > 0

    @cached_property
    def handy(self) -> "Polygons":
        """With the very longest outlines in pieces."""
        polygons, parent = without_long_outlines(self.polygons)
        return Polygons(polygons, self.belongs_to[parent], self.areas)

    def by_area(self, values: Array) -> Array:
        return np.bincount(self.belongs_to, values, self.areas).astype(float)


@dataclass(frozen=True)
class Areas:
    """Shapes as the user gave them. Each is an area, unless it `belongs_to` one of so many `areas`."""

    shapes: Array
    crs: str
    name: str
    belongs_to: Array | None = None
    areas: int = 0

    @property
    def count(self) -> int:
        return len(self.shapes) if self.belongs_to is None else self.areas

    def reaching(self, bounds: Bounds, crs: str) -> Polygons:
        """In `crs`, without those so far off that it might not hold them."""
        boxes = shapely.bounds(unbroken(self.shapes, world_width(self.crs)))
        near = Footprint.of(bounds, crs, self.crs).touches(boxes) & np.isfinite(boxes).all(axis=1)
        if reference(self.crs).IsGeographic() and (np.abs(boxes[near, 1::2]) > 100).any():
            message = tr(
                "Layer {layer} reaches past the poles, as a buffer in degrees does; give the features themselves, "
                "and their DISTANCE in metres."
            )
            raise InputError(message.format(layer=self.name))
        polygons, area = single_parts(areas_in(crs, only_where(near, self.shapes), self.crs), POLYGON)
        return Polygons(polygons, area if self.belongs_to is None else self.belongs_to[area], self.count)


@dataclass(frozen=True)
class Sums:
    """By field, an entry for each area and then for each total that was asked for. NaN is unknown.

    `mapped` is the share of each area's ground where the first field is known. Only a map's record gives bounds.
    """

    people: Mapping[str, Array]
    mapped: Array
    reached: bool  # whether any area lies on the map
    lower: Mapping[str, Array] = field(default_factory=dict)
    upper: Mapping[str, Array] = field(default_factory=dict)
    expected_error: Mapping[str, Array] = field(default_factory=dict)


class MapFields(Protocol):
    """Some fields of a map."""

    @property
    def crs(self) -> str: ...

    @property
    def bounds(self) -> Bounds: ...

    def sums(self, areas: Polygons, totals: Sequence[Array], monitor: Monitor) -> Sums:
        """Each of `totals` is a mask of areas to add up."""
