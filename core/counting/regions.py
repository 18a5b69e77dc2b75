"""A record cut by the regions of a forecast, which need not be the zones that its map was made from."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import shapely

from ..geometry.cell_outlines import look_up
from ..geometry.coverage import Coverage
from ..geometry.lattice import Lattice
from ..geometry.overlay import intersections
from ..geometry.paths import Paths
from ..geometry.shapes import touching, valid_polygons
from ..monitor import SILENT, Monitor
from ..tables.table import Array
from ..threads import thread_map
from .areas import Polygons
from .fractions import TilePieces, fractions
from .outlines import Outlines, Rings
from .places import zone_around
from .record import KM2, Record, RecordWriter, open_archive
from .zone_parts import parts_of

_FINER = 3  # than the cells. Buildings that are this near a border are cut.


@dataclass(frozen=True)
class ByRegion:
    """The new `record` has a zone for each old `zone` and `region` that share ground, with this `share` of the old."""

    record: Record
    zone: Array
    region: Array
    share: Array


def by_regions(record: Record, regions: Polygons, path: Path, monitor: Monitor = SILENT) -> ByRegion | None:
    """People stay where they are, and those in no region are left out. None if no region is on the map."""
    regions = record.recognised(regions)
    parts = parts_of(record, regions, monitor=monitor.part(0, 0.3))
    if not len(parts.zone):
        return None
    order = np.lexsort((parts.area, parts.zone))
    zone, region, share, km2 = (each[order] for each in (parts.zone, parts.area, parts.share, parts.km2))
    is_whole = (km2 > (1 - 1e-6) * parts.zone_km2[order]) & (np.bincount(zone)[zone] == 1)
    if is_whole.all() and len(zone) == len(record.zone_km2):
        return ByRegion(record, zone, region, share)
    renamed = np.full(len(record.zone_km2), -1)
    renamed[zone[is_whole]] = np.flatnonzero(is_whole)
    cutting = regions.only(np.bincount(region[~is_whole], minlength=regions.areas) > 0).handy
    cutter = _Cutter(record.lattice, cutting, renamed, zone * regions.areas + region, share, km2)
    boxes = shapely.bounds(regions.polygons)
    tiles = [n for n, window in enumerate(record.windows) if touching(boxes, record.lattice.bounds(window)).any()]

    def of_tile(number: int) -> tuple[TilePieces, bytes]:
        return cutter.cut(record.tile(archive, number), record.outlines(archive, number))

    with RecordWriter(path, record.lattice) as writer, open_archive(record.source) as archive:
        for pieces, outlines in thread_map(of_tile, tiles, monitor.part(0.3, 1)):
            writer.add_tile(pieces, outlines)
        totals = record.totals
        people = {count: each[zone] * share for count, each in totals.people.items()}
        sd = {count: each[zone] for count, each in totals.sd.items()}
        borders = record.borders and record.borders.only(zone)  # a zone in several parts then matches no area
        return ByRegion(writer.finish(replace(totals, people=people, sd=sd), borders), zone, region, share)


@dataclass(frozen=True)
class _Cutter:
    """A zone that lies whole in one region is only `renamed`. The others are -1 there, and the `regions` cut them.

    For each new zone, `keys` has its old zone and region as one number, with its `share` and `km2` of the old.
    """

    lattice: Lattice
    regions: Polygons
    renamed: Array
    keys: Array
    share: Array
    km2: Array

    def cut(self, pieces: TilePieces, outlines: Outlines) -> tuple[TilePieces, bytes]:
        near = touching(shapely.bounds(self.regions.polygons), self.lattice.bounds(pieces.window))
        frames = shapely.transform(self.regions.polygons[near], partial(self.lattice.to_cells, window=pieces.window))
        region, rings = self.regions.belongs_to[near], Paths.of(frames)
        rings = replace(rings, owner=region[rings.owner])
        sole = _sole_owner(rings.at(rings.xy * _FINER), (pieces.window.height * _FINER, pieces.window.width * _FINER))
        cut_rings = partial(self._rings, frames=frames, frame_region=region, sole_region=sole)
        return self._pieces(pieces, outlines, rings), outlines.changed(cut_rings, self.lattice.size).packed

    def _new(self, zone: Array, region: Array) -> tuple[Array, Array]:
        return look_up(self.keys, zone * self.regions.areas + region)

    def _pieces(self, pieces: TilePieces, outlines: Outlines, regions: Paths) -> TilePieces:
        kept, split = pieces.only(self.renamed[pieces.zone] >= 0), pieces.only(self.renamed[pieces.zone] < 0)
        both = replace(kept, zone=self.renamed[kept.zone])
        if len(regions.lengths):
            held = fractions(split, outlines, regions)
            new, found = self._new(split.zone[held.piece], held.area)
            by_ground = held.ground * (self.lattice.cell_area / KM2) / self.km2[new]
            share = np.divide(
                split.share[held.piece] * held.fraction, self.share[new], by_ground, where=self.share[new] > 0
            )
            amounts = (each.astype(np.float32) for each in (share, held.ground, held.built))
            both = both.plus(TilePieces(pieces.window, new, split.cell[held.piece], *amounts).only(found))
        return both.only(np.argsort(both.cell * len(self.keys) + both.zone, kind="stable"))

    def _rings(self, rings: Rings, frames: Array, frame_region: Array, sole_region: Array) -> Rings:
        if not len(rings):
            return rings
        region = zone_around(np.floor(rings.paths.boxes() * _FINER), sole_region)
        new, found = self._new(rings.zone, region)
        zone = np.where(found & (region >= 0), new, self.renamed[rings.zone])
        split = rings.only((zone < 0) & (region < 0))
        polygons, ring = valid_polygons(split.polygons())
        shared, source, frame = intersections(polygons, frames)
        ring = ring[source]
        new, found = self._new(split.zone[ring], frame_region[frame])
        pieces = Rings.of_paths(Paths.of(shared[found]), new[found], split.weight[ring[found]])
        return replace(rings, zone=zone).only(zone >= 0).plus(pieces)


def _sole_owner(rings: Paths, shape: tuple[int, int]) -> Array:
    """For each cell, the owner that has all of it to itself, or -1."""
    runs = Coverage(rings, shape).runs(np.arange(rings.owner.max(initial=0) + 1))
    # A run adds its owner in the low bits and one in the high, or two if it is not full.
    marks, steps = runs.group + np.where(runs.share < 1, 2 << 32, 1 << 32), np.zeros(shape[0] * shape[1] + 1, np.int64)
    np.add.at(steps, runs.start, marks)
    np.add.at(steps, runs.start + runs.length, -marks)
    owner = np.cumsum(steps[:-1], out=steps[:-1])
    owner -= 1 << 32
    owner[owner >> 32 != 0] = -1
    return owner.reshape(shape)
