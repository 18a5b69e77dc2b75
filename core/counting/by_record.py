"""Counting from a map's record: exactly where its people were placed, and with bounds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from ..geometry.lattice import Bounds, Lattice
from ..geometry.paths import Paths
from ..geometry.shapes import touching
from ..models.area_bounds import area_bounds
from ..models.parts import Overlaps, Parts
from ..monitor import SILENT, Monitor
from ..tables.counts import Count
from ..tables.table import Array
from ..threads import THREADS, thread_map
from .areas import Polygons, Sums, WholeZones
from .borders import zones_inside
from .fractions import TilePieces, fractions
from .outlines import Outlines
from .record import KM2, Record, on_lattice, open_archive

# Bounds the memory, where many large areas overlap.
_CELLS_AT_ONCE = 400_000
_VERTICES_AT_ONCE = 120_000  # keeps the working arrays in the processor's cache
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


def parts_of(record: Record, areas: Polygons, totals: Sequence[Array] = (), monitor: Monitor = SILENT) -> Parts:
    """Each area's share of each zone. Each of `totals` is a mask of areas, which counts as one more area."""
    rest = areas.only(~areas.is_whole).handy
    if not len(rest.polygons):
        return _whole_parts(record, areas.whole, areas.areas, totals)
    inside, is_cut = zones_inside(record.zone_boxes, rest)
    whole = _whole_parts(record, areas.whole.plus(inside), areas.areas, totals)
    cut = _parts_by_cells(record, rest, is_cut, totals, monitor)
    arrays = [name for name, values in vars(cut).items() if isinstance(values, np.ndarray)]
    return replace(cut, **{name: np.hstack([getattr(cut, name), getattr(whole, name)]) for name in arrays})  # type: ignore[arg-type]


def _whole_parts(record: Record, whole: WholeZones, areas: int, totals: Sequence[Array]) -> Parts:
    """A total has a zone as many `times` as its areas do."""
    area, zone, times = whole.area, whole.zone, np.ones(len(whole.zone))
    for place, chosen in enumerate(totals, areas):
        own, uses = np.unique(whole.zone[chosen[whole.area]], return_counts=True)
        area, zone, times = np.append(area, np.full(len(own), place)), np.append(zone, own), np.append(times, uses)
    area, zone, times = (each[record.zone_km2[zone] > 0] for each in (area, zone, times))
    km2, count = record.zone_km2[zone], areas + len(totals)
    parts = Parts.of_cells(area, zone, np.ones(len(zone)), km2 * times, km2, count, record.lattice.size)
    return replace(parts, share=times)


def _parts_by_cells(record: Record, areas: Polygons, zones: Array, totals: Sequence[Array], monitor: Monitor) -> Parts:
    """Of the masked `zones` alone."""
    boxes, zone_boxes, blocks = shapely.bounds(areas.polygons), record.zone_boxes[zones], record.blocks
    near = [np.flatnonzero(touching(boxes, record.lattice.bounds(window))) for window in record.windows]
    tiles = [
        number
        for number, window in enumerate(record.windows)
        if len(near[number]) and touching(zone_boxes, record.lattice.bounds(window)).any()
    ]

    def of_tile(number: int) -> list[Array]:
        stored = record.tile(archive, number)
        stored, outlines = stored.only(np.flatnonzero(zones[stored.zone])), record.outlines(archive, number)
        if not len(stored.zone):
            return []
        pieces, alone = on_lattice(stored, record.lattice), monitor if len(tiles) == 1 else None
        batches = _overlaps(record.lattice, stored, outlines, areas, near[number], alone)
        taken, together = [], np.zeros((len(totals), 2, len(pieces.zone)))
        block = blocks.find(pieces.zone, pieces.rows, pieces.cols)
        for overlaps in batches:
            monitor.check()
            taken.append(blocks.taken(pieces, overlaps, block))
            for sums, chosen in zip(together, totals, strict=True):
                for row, values in enumerate((overlaps.fraction, overlaps.km2)):
                    sums[row] += np.bincount(overlaps.piece, values * chosen[overlaps.area], len(pieces.zone))
        for place, (fraction, km2) in enumerate(together, areas.areas):
            piece = np.flatnonzero(km2 + fraction)
            fraction = np.where(np.abs(fraction[piece] - 1) < 1e-4, 1, fraction[piece])  # areas that tile the piece
            taken.append(blocks.taken(pieces, Overlaps(np.full(len(piece), place), piece, fraction, km2[piece]), block))
        return taken

    with open_archive(record.source) as archive:
        taken = [batch for tile in thread_map(of_tile, tiles, monitor) for batch in tile]
    return Parts.gather(blocks, taken, areas.areas + len(totals), record.lattice.size)


def _overlaps(
    lattice: Lattice, pieces: TilePieces, outlines: Outlines, areas: Polygons, near: Array, alone: Monitor | None
) -> Iterator[Overlaps]:
    """`alone` is given where no other tile is using the cores."""

    def of_batch(chosen: Array) -> Overlaps:
        rings = Paths.of(areas.polygons[chosen])
        xy = lattice.to_cells(rings.xy, pieces.window)
        rings = Paths(xy, rings.lengths, areas.belongs_to[chosen][rings.owner], rings.is_hole)
        held = fractions(pieces, outlines, rings)
        return Overlaps(held.area, held.piece, held.fraction, held.ground * (lattice.cell_area / KM2))

    batches = _batches(areas, near, len(pieces.cell), lattice.cell_area)
    return thread_map(of_batch, batches, alone or SILENT, THREADS if alone else 1)


def _batches(areas: Polygons, near: Array, most_cells: int, cell_m2: float) -> list[Array]:
    """The `near` polygons, in bands from south to north. All of an area's go in one batch."""
    polygons, area = areas.polygons[near], np.unique(areas.belongs_to[near], return_inverse=True)[1]
    cells = np.bincount(area, shapely.area(polygons) / cell_m2).clip(0, most_cells)
    load = cells / _CELLS_AT_ONCE + np.bincount(area, shapely.get_num_coordinates(polygons)) / _VERTICES_AT_ONCE
    order = np.argsort(np.bincount(area, shapely.bounds(polygons)[:, 1]) / np.bincount(area))
    batch = np.empty(len(load), np.intp)
    batch[order] = np.cumsum(load[order]) - load[order]
    order = np.argsort(batch[area], kind="stable")
    return np.split(near[order], np.flatnonzero(np.diff(batch[area][order])) + 1)
