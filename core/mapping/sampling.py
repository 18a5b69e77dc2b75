"""The pass that gathers what models learn from: all known zones, or a seeded sample when cells are too many."""

import math
from dataclasses import dataclass, replace

import numpy as np
import shapely

from ..errors import InputError
from ..geometry.lattice import Window
from ..geometry.shapes import envelope, touching
from ..models.context import halo
from ..models.training import Cells, Training
from ..monitor import Monitor
from ..tables.table import Array
from ..text import tr
from .grid import expected_cells
from .intersections import Intersections
from .tiling import MOST_TRAINING_CELLS, Tiling, Workers
from .zones import Zones

_LEAST_SIDE = 64  # opening the sources for a window costs about as much as measuring this many cells squared
_LEAST_ZONES = 100  # large zones are thinned so that the sample holds this many


@dataclass(frozen=True)
class TrainingSet:
    """`zones[i]` is the job's zone that is the training's zone i, and `strata[i]` its class or None."""

    training: Training
    zones: Array
    strata: Array

    def of_stratum(self, label: str | None) -> "TrainingSet":
        """The zones of one class; with None, all."""
        return self if label is None else self.only(np.asarray(self.strata == label))

    def only(self, chosen: Array) -> "TrainingSet":
        """The zones where the mask is true."""
        if chosen.all():
            return self
        whole, renumbered = self.training, np.cumsum(chosen) - 1
        kept = chosen[whole.zone]
        cells, cell = np.unique(whole.cell[kept], return_inverse=True)
        training = replace(
            whole,
            cells=whole.cells.rows(cells),
            cell=cell,
            zone=renumbered[whole.zone[kept]],
            area=whole.area[kept],
            population=whole.population[chosen],
            neighbours=renumbered[whole.neighbours[chosen[whole.neighbours].all(axis=1)]],
        )
        return TrainingSet(training, self.zones[chosen], self.strata[chosen])


@dataclass(frozen=True)
class _Gathered:
    key: Array
    cells: Cells
    intersections: Intersections
    habitable_by_zone: Array


def gather(tiling: Tiling, seed: int, workers: Workers, monitor: Monitor) -> TrainingSet:
    """Where everything is excluded, the zones are learned from as if nothing were."""
    zones, size = tiling.zones, tiling.support.lattice.size
    chance = _chances(zones, size, seed)
    if (chance[_can_teach(zones)] < 1).any():
        message = tr("There are too many cells to learn from all, so a sample of {count} zones is used.")
        monitor.info(message.format(count=(chance > 0).sum()))
    visits = [(window, True) for window in tiling.windows]
    if not tiling.is_small:
        visits = _visits(tiling, chance > 0, tiling.room if workers.are_local else 0)
    parts = [part for part in workers.map(_gather_tile, (tiling, chance, seed), visits, monitor) if part]
    if sum(len(part.key) for part in parts):
        return _joined(parts, zones, size)
    if zones.exclude:
        return gather(tiling.without_exclusion(), seed, workers, monitor)
    raise InputError(tr("No cell lies in a zone of {layer} whose population is known.").format(layer=zones.layer))


def _joined(parts: list[_Gathered], zones: Zones, size: float) -> TrainingSet:
    # Sorted by key, so that the order owes nothing to the tiles.
    key = np.concatenate([part.key for part in parts])
    order = np.argsort(key)
    values = np.concatenate([part.cells.values.T for part in parts], axis=1).T
    xy = np.concatenate([part.cells.xy for part in parts])
    cell = np.searchsorted(key[order], np.concatenate([part.key[part.intersections.cell] for part in parts]))
    learned, zone = np.unique(np.concatenate([part.intersections.zone for part in parts]), return_inverse=True)
    area = np.concatenate([part.intersections.habitable_km2 for part in parts])
    whole = np.sum([part.habitable_by_zone for part in parts], axis=0)[learned]
    area = area * (whole / np.bincount(zone, area)).astype(np.float32)[zone]  # 1, unless the zone was thinned
    by_zone = np.lexsort((cell, zone))
    first, second = shapely.STRtree(zones.shapes[learned]).query(zones.shapes[learned], "dwithin", size / 2)
    neighbours = np.unique(np.column_stack([first, second])[first < second], axis=0)
    cells = replace(parts[0].cells, values=values, xy=xy).rows(order)
    training = Training(cells, cell[by_zone], zone[by_zone], area[by_zone], zones.population[learned], neighbours)
    training = replace(training, everyone=float(np.nansum(zones.population)))
    return TrainingSet(training, learned, zones.strata[learned])


def _can_teach(zones: Zones) -> Array:
    return np.asarray(~np.isnan(zones.population) & ~zones.is_site)


def _chances(zones: Zones, size: float, seed: int) -> Array:
    """For each zone, the chance that one of its cells is learned from."""
    known = np.flatnonzero(_can_teach(zones))
    cells, chance = expected_cells(zones.shapes[known], size), np.zeros(len(zones))
    if cells.sum() <= MOST_TRAINING_CELLS:
        chance[known] = 1
        return chance
    taken = cells.clip(0, MOST_TRAINING_CELLS / min(len(known), _LEAST_ZONES))
    # Each zone comes with its nearest, so that the merged-zone test has pairs.
    centres = shapely.centroid(zones.shapes[known])
    nearest = np.arange(len(known))
    asked, found = shapely.STRtree(centres).query_nearest(centres, exclusive=True, all_matches=False)
    nearest[asked] = found
    drawn = np.random.default_rng(seed).permutation(len(known))
    queue = np.column_stack([drawn, nearest[drawn]]).ravel()
    queue = queue[np.sort(np.unique(queue, return_index=True)[1])]
    chosen = queue[np.cumsum(taken[queue]) <= MOST_TRAINING_CELLS + 1]
    chance[known[chosen]] = taken[chosen] / cells[chosen]
    return chance


def _visits(tiling: Tiling, chosen: Array, room: int) -> list[tuple[Window, bool]]:
    """The parts of the tiles that hold the chosen zones, and whether each is a whole tile to keep for the map."""
    lattice, (_, zone, boxes) = tiling.support.lattice, tiling.zones.parts
    boxes, margin = boxes[chosen[zone]], halo(tiling.support.spacing)

    def cropped(window: Window) -> list[Window]:
        """The window cut down to the zones, or its halves if those come to less work, halos included."""
        near = touching(boxes, lattice.bounds(window.grown(1)))
        if not near.any():
            return []
        window = lattice.window(envelope(boxes[near])).grown(2).within(window)
        if max(window.shape) < _LEAST_SIDE:
            return [window] if min(window.shape) else []
        return min([window], [part for half in window.halves() for part in cropped(half)], key=work)

    def work(windows: list[Window]) -> int:
        return sum(math.prod(window.grown(margin).shape) + _LEAST_SIDE**2 for window in windows)

    parts = {whole: cropped(whole) for whole in tiling.windows}
    costly = [whole for whole in tiling.windows if 2 * work(parts[whole]) > work([whole])]
    kept = set(sorted(costly, key=lambda whole: -work(parts[whole]))[:room])
    return [(window, whole in kept) for whole in parts for window in ([whole] if whole in kept else parts[whole])]


def _gather_tile(shared: tuple[Tiling, Array, int], visit: tuple[Window, bool]) -> _Gathered | None:
    tiling, chance, seed = shared
    tile = tiling.tile(*visit)
    if tile is None:
        return None
    every, key = tile.intersections, tile.cells.key
    habitable_by_zone = np.bincount(every.zone, every.habitable_km2, len(chance))
    drawn = every.only((every.habitable_km2 > 0) & (_lots(key, seed)[every.cell] < chance[every.zone]))
    used, cell = np.unique(drawn.cell, return_inverse=True)
    return _Gathered(key[used], tile.features.rows(used), replace(drawn, cell=cell), habitable_by_zone)


def _lots(keys: Array, seed: int) -> Array:
    """A number in [0, 1) that depends only on the cell and the seed: the SplitMix64 finaliser."""
    mixed = (keys + seed * 7919).astype(np.uint64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(factor)
    return np.asarray((mixed >> np.uint64(11)) / 2**53)
