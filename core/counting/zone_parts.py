"""Each area's share of each zone of a record: by whole zones where it holds those, and else by their cells."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

import numpy as np
import shapely

from ..geometry.lattice import Lattice
from ..geometry.paths import Paths
from ..geometry.shapes import touching
from ..models.parts import Overlaps, Parts, Pieces
from ..monitor import SILENT, Monitor
from ..tables.table import Array
from ..threads import thread_map
from .areas import Polygons, WholeZones
from .borders import zones_inside
from .fractions import TilePieces, fractions
from .outlines import Outlines
from .record import KM2, Record, on_lattice, open_archive

_CELLS_AT_ONCE = 400_000  # bounds the memory, where many large areas overlap
_VERTICES_AT_ONCE = 120_000  # keeps the working arrays in the processor's cache
_FEW_TILES = 4  # too few to keep the cores busy by themselves
_TILING = 1e-4  # areas that have all of a piece but this share have it all between them


def parts_of(record: Record, areas: Polygons, totals: Sequence[Array] = (), monitor: Monitor = SILENT) -> Parts:
    """Each of `totals` is a mask of areas, which counts as one more area."""
    rest = areas.only(~areas.is_whole).handy
    if not len(rest.polygons):
        return _whole_parts(record, areas.whole, areas.areas, totals)
    inside, is_cut = zones_inside(record.zone_boxes, rest)
    cut, in_totals = _parts_by_cells(record, rest, is_cut, totals, monitor)
    parts = [
        cut,
        _whole_parts(record, areas.whole.plus(inside), areas.areas, totals),
        _whole_parts(record, in_totals, cut.areas, []),
    ]
    arrays = [name for name, values in vars(cut).items() if isinstance(values, np.ndarray)]
    return replace(cut, **{name: np.hstack([getattr(each, name) for each in parts]) for name in arrays})  # type: ignore[arg-type]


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


def _parts_by_cells(
    record: Record, areas: Polygons, zones: Array, totals: Sequence[Array], monitor: Monitor
) -> tuple[Parts, WholeZones]:
    """Of the masked `zones` alone. Those that a total turns out to have whole are given apart."""
    boxes, zone_boxes, blocks = shapely.bounds(areas.polygons), record.zone_boxes[zones], record.blocks
    near = [np.flatnonzero(touching(boxes, record.lattice.bounds(window))) for window in record.windows]
    tiles = [
        number
        for number, window in enumerate(record.windows)
        if len(near[number]) and touching(zone_boxes, record.lattice.bounds(window)).any()
    ]

    def of_tile(number: int) -> tuple[list[Array], WholeZones]:
        stored, taken, whole = record.tile(archive, number), list[Array](), WholeZones()
        stored = stored.only(np.flatnonzero(zones[stored.zone]))
        if not len(stored.zone):
            return taken, whole
        pieces, outlines = on_lattice(stored, record.lattice), record.outlines(archive, number)
        together = np.zeros((len(totals), 2, len(pieces.zone)))
        block = blocks.find(pieces.zone, pieces.rows, pieces.cols)
        for overlaps in _overlaps(record.lattice, stored, outlines, areas, near[number], len(tiles) <= _FEW_TILES):
            monitor.check()
            taken.append(blocks.taken(pieces, overlaps, block))
            for sums, chosen in zip(together, totals, strict=True):
                for row, values in enumerate((overlaps.fraction, overlaps.km2)):
                    sums[row] += np.bincount(overlaps.piece, values * chosen[overlaps.area], len(pieces.zone))
        for place, (fraction, km2) in enumerate(together, areas.areas):
            fraction[np.abs(fraction - 1) < _TILING] = 1
            is_whole = _all_there(pieces, fraction == 1, record.zone_km2)
            whole = whole.plus(WholeZones(np.full(is_whole.sum(), place), np.flatnonzero(is_whole)))
            piece = np.flatnonzero((km2 + fraction) * ~is_whole[pieces.zone])
            overlaps = Overlaps(np.full(len(piece), place), piece, fraction[piece], km2[piece])
            taken.append(blocks.taken(pieces, overlaps, block))
        return taken, whole

    with open_archive(record.source) as archive:
        found = list(thread_map(of_tile, tiles, monitor))
    taken = [batch for batches, _ in found for batch in batches]
    whole = reduce(WholeZones.plus, (whole for _, whole in found), WholeZones())
    return Parts.gather(blocks, taken, areas.areas + len(totals), record.lattice.size), whole


def _all_there(pieces: Pieces, chosen: Array, zone_km2: Array) -> Array:
    """A mask of the zones that have all their ground in the chosen pieces."""
    return np.bincount(pieces.zone, pieces.km2 * chosen, len(zone_km2)) > (1 - 1e-12) * zone_km2


def _overlaps(
    lattice: Lattice, pieces: TilePieces, outlines: Outlines, areas: Polygons, near: Array, in_threads: bool
) -> Iterator[Overlaps]:
    def of_batch(chosen: Array) -> Overlaps:
        rings = Paths.of(areas.polygons[chosen])
        xy = lattice.to_cells(rings.xy, pieces.window)
        rings = Paths(xy, rings.lengths, areas.belongs_to[chosen][rings.owner], rings.is_hole)
        held = fractions(pieces, outlines, rings)
        return Overlaps(held.area, held.piece, held.fraction, held.ground * (lattice.cell_area / KM2))

    batches = _batches(areas, near, len(pieces.cell), lattice.cell_area)
    return thread_map(of_batch, batches) if in_threads else map(of_batch, batches)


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
