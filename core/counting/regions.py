"""A record cut by the regions of a forecast, which need not be the zones that its map was made from."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import shapely

from ..geometry.cell_outlines import look_up
from ..geometry.overlay import intersections
from ..geometry.paths import Paths
from ..geometry.shapes import touching, valid_polygons
from ..monitor import SILENT, Monitor
from ..tables.table import Array
from .areas import Polygons
from .by_record import parts_of
from .fractions import TilePieces, fractions
from .outlines import Rings
from .record import KM2, Record, RecordWriter, open_archive


@dataclass(frozen=True)
class ByRegion:
    """The new `record` has a zone for each old `zone` and `region` that share ground, with this `share` of the old."""

    record: Record
    zone: Array
    region: Array
    share: Array


def by_regions(record: Record, regions: Polygons, path: Path, monitor: Monitor = SILENT) -> ByRegion | None:
    """People stay where they are, and those in no region are left out. None if no region is on the map."""
    parts = parts_of(record, regions, monitor=monitor.part(0, 0.4))
    if not len(parts.zone):
        return None
    order = np.lexsort((parts.area, parts.zone))
    zone, region, share, km2 = (each[order] for each in (parts.zone, parts.area, parts.share, parts.km2))
    keys, boxes = zone * regions.areas + region, shapely.bounds(regions.polygons)
    # A zone that lies in one region, whole, keeps its rings.
    renamed = np.full(len(record.totals.people[record.totals.shown]), -1)
    whole = np.flatnonzero((km2 > (1 - 1e-6) * parts.zone_km2[order]) & (np.bincount(zone)[zone] == 1))
    renamed[zone[whole]] = whole

    def cut(rings: Rings, frames: Array, frame_region: Array) -> Rings:
        kept, split = rings.only(renamed[rings.zone] >= 0), rings.only(renamed[rings.zone] < 0)
        polygons, ring = valid_polygons(split.polygons())
        shared, source, frame = intersections(polygons, frames)
        ring = ring[source]
        new, found = look_up(keys, split.zone[ring] * regions.areas + frame_region[frame])
        pieces = Rings.of_paths(Paths.of(shared[found]), new[found], split.weight[ring[found]])
        return replace(kept, zone=renamed[kept.zone]).plus(pieces)

    with RecordWriter(path, record.lattice) as writer, open_archive(record.source) as archive:
        for number, window in monitor.part(0.4, 1).steps(list(enumerate(record.windows))):
            near = touching(boxes, record.lattice.bounds(window))
            if not near.any():
                continue
            pieces, outlines = record.tile(archive, number), record.outlines(archive, number)
            frames = shapely.transform(regions.polygons[near], partial(record.lattice.to_cells, window=window))
            rings = Paths.of(frames)
            held = fractions(pieces, outlines, replace(rings, owner=regions.belongs_to[near][rings.owner]))
            new, found = look_up(keys, pieces.zone[held.piece] * regions.areas + held.area)
            by_ground = held.ground * (record.lattice.cell_area / KM2) / km2[new]
            new_share = np.divide(pieces.share[held.piece] * held.fraction, share[new], by_ground, where=share[new] > 0)
            amounts = (each.astype(np.float32) for each in (new_share, held.ground, held.built))
            cut_pieces = TilePieces(window, new, pieces.cell[held.piece], *amounts).only(found)
            cut_rings = partial(cut, frames=frames, frame_region=regions.belongs_to[near])
            packed = outlines.changed(cut_rings, record.lattice.size).packed
            writer.add_tile(cut_pieces.only(np.lexsort((cut_pieces.zone, cut_pieces.cell))), packed)
        totals = record.totals
        people = {count: each[zone] * share for count, each in totals.people.items()}
        sd = {count: each[zone] for count, each in totals.sd.items()}
        return ByRegion(writer.finish(replace(totals, people=people, sd=sd)), zone, region, share)
