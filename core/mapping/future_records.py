"""Today's record, cut by a forecast's regions and filled with their future people."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ..counting.areas import Areas, Polygons
from ..counting.borders import Borders
from ..counting.places import Homes, Places
from ..counting.record import Record, RecordWriter, Totals, on_lattice, open_archive
from ..counting.regions import ByRegion, by_regions
from ..counting.zone_parts import parts_of
from ..geometry.cell_outlines import look_up
from ..geometry.coverage import sum_by_key
from ..geometry.footprint import moved
from ..geometry.lattice import Window
from ..geometry.projection import reproject
from ..geometry.shapes import POLYGON, single_parts
from ..monitor import Monitor
from ..tables.counts import Count
from ..tables.table import Array, only_where
from .given_supports import LayerSupport, RasterSupport
from .grid import cut_window, zone_tiles
from .support import Tile
from .zones import Zones

_SLIVER = 0.02  # of both a zone and a region: less is one border drawn twice


@dataclass(frozen=True)
class RegionalRecord:
    """Each zone of `record` is a part of one of today's zones, which has this `share` of that `region`'s people."""

    record: Record
    regions: Zones
    region: Array
    share: Array

    @staticmethod
    def of(today: Record, field: str, regions: Zones, path: Path, monitor: Monitor) -> "RegionalRecord | None":
        """By the people of the count called `field`. None if no region is on the map."""
        areas = Areas(only_where(~regions.is_site, regions.shapes), regions.crs, regions.layer)
        cut = by_regions(today, areas.reaching(today.bounds, today.lattice.crs), path, monitor)
        if cut is None:
            return None
        (people,) = (total for count, total in cut.record.totals.people.items() if count.field == field)
        km2 = cut.record.zone_km2
        return RegionalRecord(cut.record, regions, cut.region, _shares(cut, people, km2))

    def weights(self, support: LayerSupport | RasterSupport, tile: Tile) -> Array:
        """Each intersection's share of its region's people today. A development is evenly peopled."""
        if isinstance(support, LayerSupport) and not support.is_regular:
            cell, part, share = self._in_polygons(support, tile)
        else:
            cell, part, share = self._in_squares(support, tile)
        zone, cells = tile.intersections.zone, len(tile.cells)
        keys, (sums,) = sum_by_key(self.region[part] * cells + cell, share * self.share[part])
        place, found = look_up(keys, zone * cells + tile.intersections.cell)
        weights = np.zeros(len(zone))
        weights[found] = sums[place[found]]
        return np.where(self.regions.is_site[zone], tile.intersections.area_km2, weights)

    def filled(self, totals: Totals, path: Path) -> Record:
        """The record of the future map, whose `totals` are by region."""
        sites = np.flatnonzero(self.regions.is_site)
        region, share = np.append(self.region, sites), np.append(self.share, np.ones(len(sites)))
        people: Mapping[Count, Array] = {count: total[region] * share for count, total in totals.people.items()}
        sd, borders = {count: each[region] for count, each in totals.sd.items()}, self.record.borders
        with RecordWriter(path, self.record.lattice) as writer:
            writer.copy(self.record)
            if len(sites):
                shapes = moved(self.regions.shapes[sites], self.regions.crs, self.record.lattice.crs)
                self._add_sites(writer, sites, shapes)
                developed = np.isin(self.regions.row[region], self.regions.row[sites])
                borders = borders and borders.plus(Borders.of(shapes)).unmatched(developed)
            return writer.finish(replace(totals, people=people, sd=sd), borders)

    def _add_sites(self, writer: RecordWriter, sites: Array, shapes: Array) -> None:
        lattice, first = self.record.lattice, len(self.region)
        zones = Zones(self.regions.layer, lattice.crs, shapes, sites, self.regions.names[sites], {})
        for window in zone_tiles(lattice, zones):
            rows, cols, met = cut_window(lattice, zones, window)
            if len(rows):
                (polygons, site), nowhere = zones.outlines(lattice.bounds(window)), (shapes[:0], sites[:0])
                ground = (polygons, first + site), nowhere
                places = Places.of(lattice, first + met.zone, rows[met.cell], cols[met.cell], *ground, Homes())
                writer.add(places, met.area_km2 / zones.area[met.zone])

    def _in_squares(self, support: LayerSupport | RasterSupport, tile: Tile) -> tuple[Array, Array, Array]:
        """Cell, part and share, where the tile's cells are the record's own."""
        lattice, centres = self.record.lattice, support.lattice.centres(tile.cells.rows, tile.cells.cols)
        cols, rows = np.floor(lattice.to_cells(reproject(centres, support.lattice.crs, lattice.crs))).astype(int).T
        window = Window.around(rows, cols)
        cell_at = np.full(window.shape, -1)
        cell_at[rows - window.row, cols - window.col] = np.arange(len(rows))
        found = [(rows[:0], rows[:0], np.empty(0))]
        with open_archive(self.record.source) as archive:
            for number, stored in enumerate(self.record.windows):
                if min(stored.within(window).shape):
                    pieces = on_lattice(self.record.tile(archive, number), lattice)
                    held = np.flatnonzero(window.holds(pieces.rows, pieces.cols))
                    cell = cell_at[pieces.rows[held] - window.row, pieces.cols[held] - window.col]
                    found.append((cell[cell >= 0], pieces.zone[held[cell >= 0]], pieces.share[held[cell >= 0]]))
        cell, part, share = map(np.concatenate, zip(*found, strict=True))
        return cell, part, share

    def _in_polygons(self, support: LayerSupport, tile: Tile) -> tuple[Array, Array, Array]:
        """The same for cells of any shape."""
        shapes = moved(support.shapes_of(tile.cells), support.lattice.crs, self.record.lattice.crs)
        parts = parts_of(self.record, Polygons(*single_parts(shapes, POLYGON), len(shapes)))
        return parts.area, parts.zone, parts.share


def _shares(cut: ByRegion, people: Array, km2: Array) -> Array:
    """Each part's share of its region: by people, with the region's density where they are unknown, or by ground."""

    def in_region(values: Array) -> Array:
        return np.bincount(cut.region, values)[cut.region]

    known, habitable_km2 = ~np.isnan(people), km2 * (cut.share > 0)
    density = in_region(np.nan_to_num(people)) / np.maximum(in_region(km2 * known), 1e-300)
    weight = np.where(known, people, density * habitable_km2)
    # A neighbour's sliver is not where an empty region's people will live.
    is_sliver = (cut.share < _SLIVER) & (km2 < _SLIVER * in_region(km2))
    weight = np.where(in_region(weight * ~is_sliver) > 0, weight, habitable_km2)
    weight = np.where(in_region(weight) > 0, weight, km2)
    return np.asarray(weight / np.maximum(in_region(weight), 1e-300))
