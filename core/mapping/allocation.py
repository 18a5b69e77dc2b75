"""The one allocation: each zone's totals, shared among its intersections with the cells by their weights.

    people = zone total × weight / the zone's sum of weights

A first pass weighs every tile and sums by zone. A second shares out any totals, a row of tiles at a time.
"""

import pickle
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from itertools import groupby
from pathlib import Path
from typing import cast

import numpy as np

from ..counting.places import Places
from ..factors.extraction import Tally
from ..geometry.lattice import Lattice, Window
from ..monitor import Monitor
from ..tables.counts import Count
from ..tables.table import Array
from ..text import listing, tr
from .intersections import Intersections
from .placing import HomesRule, place, record_lattice
from .rounding import Rounding
from .support import GridCells, Tile
from .tiling import Tiling, Workers
from .zones import KM2, Zones

Weigher = Callable[[Tile], Array]

_REAL_OVERLAP = 0.05  # of a zone's area; less is slivers along its border


@dataclass(frozen=True)
class Weighed:
    """Cells, their intersections with the zones, and the weight of each of those.

    `places` has an entry for each tile that these came from, with its number of intersections, if the map has a record.
    """

    cells: GridCells
    intersections: Intersections
    weight: Array
    places: tuple[tuple[Places, int], ...] = ()

    def save(self, path: Path) -> None:
        """For this run alone, in its private folder."""
        with path.open("wb") as file:
            pickle.dump(self, file, pickle.HIGHEST_PROTOCOL)

    @staticmethod
    def load(path: Path) -> "Weighed":
        with path.open("rb") as file:
            return cast(Weighed, pickle.load(file))

    @staticmethod
    def joined(tiles: Sequence["Weighed"]) -> "Weighed":
        """With the cells from north to south, and from west to east."""
        cells = GridCells.joined([tile.cells for tile in tiles])
        order = np.lexsort((cells.cols, -cells.rows))
        place = np.empty_like(order)
        place[order] = np.arange(len(order))
        starts = np.cumsum([0, *(len(tile.cells) for tile in tiles[:-1])])
        parts = [
            replace(tile.intersections, cell=place[tile.intersections.cell + start])
            for tile, start in zip(tiles, starts, strict=True)
        ]
        names = [field.name for field in fields(Intersections)]
        intersections = Intersections(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))
        places = tuple(each for tile in tiles for each in tile.places)
        return Weighed(cells.only(order), intersections, np.concatenate([tile.weight for tile in tiles]), places)


@dataclass(frozen=True)
class Strip:
    """A row of tiles. By intersection: its share of its zone, and its people, or NaN if unknown."""

    cells: GridCells
    intersections: Intersections
    share: Array
    people: Mapping[Count, Array]
    places: tuple[tuple[Places, int], ...] = ()

    def by_cell(self, by_intersection: Array) -> Array:
        """Sums, with NaN for a cell that has no known intersection."""
        known = ~np.isnan(by_intersection)
        cell, sums = self.intersections.cell[known], np.full(len(self.cells), np.nan)
        sums[cell] = np.bincount(cell, by_intersection[known])[cell]
        return sums

    def of_zones(self, chosen: Array) -> "Strip":
        """The cells that the masked zones reach, with those zones' people alone."""
        own = chosen[self.intersections.zone]
        kept, cell = np.unique(self.intersections.cell[own], return_inverse=True)
        people = {count: values[own] for count, values in self.people.items()}
        intersections = replace(self.intersections.only(own), cell=cell)
        return Strip(self.cells.only(kept), intersections, self.share[own], people)


@dataclass(frozen=True)
class Allocation:
    """The weighed tiles wait in `files`. The arrays are sums by zone; `shared_km2` is ground that others have too.

    `record_lattice` is None if the people were not placed within the cells.
    """

    zones: Zones
    folder: Path
    record_lattice: Lattice | None
    files: Mapping[Window, Path]
    weight: Array
    habitable_km2: Array
    area_km2: Array
    shared_km2: Array

    @staticmethod
    def weigh(
        tiling: Tiling,
        weigher: Weigher,
        scratch: Path,
        workers: Workers,
        monitor: Monitor,
        homes: HomesRule | None = None,
        split_by_homes: bool = False,
    ) -> tuple["Allocation", Tally | None]:
        """The first pass. The tally is of what measuring found. With `homes`, the map can have a record.

        With `split_by_homes`, the zones that share a cell get its weight by their homes there, and not by their ground.
        """
        folder, sums = Path(tempfile.mkdtemp(dir=scratch)), np.zeros((4, len(tiling.zones)))
        files, tallies = dict[Window, Path](), list[Tally]()
        shared = (tiling, weigher, homes, split_by_homes)
        results = workers.map(_weigh_tile, shared, tiling.windows, monitor)
        for window, result in zip(tiling.windows, results, strict=True):
            if result is not None:
                weighed, (zone, zone_sums), tally = result
                files[window] = folder / f"{len(files)}.tile"
                weighed.save(files[window])
                sums[:, zone] += zone_sums
                tallies += [tally] if tally else []
        lattice = record_lattice(tiling.support) if homes else None
        return Allocation(tiling.zones, folder, lattice, files, *sums), sum(
            tallies[1:], tallies[0]
        ) if tallies else None

    @property
    def open_km2(self) -> Array:
        """Where each zone's people can be: its habitable ground, or all of it if none is."""
        return np.where(self.habitable_km2 > 0, self.habitable_km2, self.area_km2)

    def strips(self, totals: Mapping[Count, Array], whole_people: bool, monitor: Monitor) -> Iterator[Strip]:
        """The second pass, from north to south. A zone with no weight is shared out by its open ground."""
        rounding = Rounding(totals) if whole_people else None
        totals = rounding.totals if rounding else totals
        zone_weight = np.where(self.weight > 0, self.weight, self.open_km2)
        rows_of_tiles = [list(windows) for _, windows in groupby(self.files, lambda window: window.row)]
        for windows in monitor.steps(rows_of_tiles):
            weighed = Weighed.joined([Weighed.load(self.files[window]) for window in windows])
            intersections, zone = weighed.intersections, weighed.intersections.zone
            open_km2 = np.where(self.habitable_km2[zone] > 0, intersections.habitable_km2, intersections.area_km2)
            share = np.where(self.weight[zone] > 0, weighed.weight, open_km2) / zone_weight[zone]
            if rounding:
                people = rounding.next_people(share, zone, intersections.cell)
            else:
                people = {count: total[zone] * share for count, total in totals.items()}
            yield Strip(weighed.cells, intersections, share, people, weighed.places)

    def log(self, monitor: Monitor) -> None:
        names, peopled = self.zones.names, np.any([total > 0 for total in self.zones.totals.values()], axis=0)
        if (overlapping := self.shared_km2 > _REAL_OVERLAP * self.area_km2).any():
            message = tr("Zone {zones} overlaps another; each one's people are placed once.")
            monitor.warn(message.format(zones=listing(names[overlapping])))
        if (flat := peopled & ~(self.weight > 0) & ~self.zones.is_site).any():
            message = tr(
                "Zone {zones} has no weight anywhere, or is wholly excluded, so its people are spread by area."
            )
            monitor.warn(message.format(zones=listing(names[flat])))


def _weigh_tile(
    shared: tuple[Tiling, Weigher, HomesRule | None, bool], window: Window
) -> tuple[Weighed, tuple[Array, Array], Tally | None] | None:
    """The weighed tile, the zones in it with their sums, and its tally."""
    tiling, weigher, homes, split_by_homes = shared
    tile = tiling.tile(window)
    if tile is None:
        return None
    cells, intersections, weight = tile.cells, tile.intersections, weigher(tile)
    census_km2 = np.where(tiling.zones.is_site[intersections.zone], 0, intersections.area_km2)
    places: tuple[tuple[Places, int], ...] = ()
    if homes and len(weight):
        places = ((place(tiling.support, tiling.zones, tile, homes(tile), weight), len(weight)),)
        if split_by_homes and len(tile.buildings.shapes) + len(tile.land.shapes):
            weight = weight * places[0][0].relative_density
    excess_km2 = np.bincount(intersections.cell, census_km2, len(cells)) - cells.area_m2 / KM2
    shared_km2 = np.minimum(excess_km2.clip(0)[intersections.cell], census_km2)
    zone = np.flatnonzero(np.bincount(intersections.zone))
    amounts = (weight, intersections.habitable_km2, intersections.area_km2, shared_km2)
    sums = np.array([np.bincount(intersections.zone, amount)[zone] for amount in amounts])
    if not tiling.support.reports_factors:
        cells = cells.without_factors()
    return Weighed(cells, intersections, weight, places), (zone, sums), tile.tally
