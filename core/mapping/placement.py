"""The last two passes: weigh every piece and sum by zone; then rescale, one band of tiles at a time."""

import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np

from ..factors.extraction import Tally
from ..geometry.lattice import Window
from ..monitor import Monitor
from ..tables.table import Array
from ..text import listing, tr
from .ground import Patch
from .rounding import whole_people, whole_totals
from .tiling import Tiling
from .workers import Workers
from .zones import KM2

Weigher = Callable[[Patch], Array]
BoundsRule = Callable[[Array, Array, Array, Array, Array], Array]

_BY_CELL = ("key", "rows", "cols", "cell_area", "factors")
_REAL_OVERLAP = 0.05  # of a zone's area; less is slivers along its border


@dataclass(frozen=True)
class Band:
    """Cells from north to south, and the people of their pieces: (columns, pieces), NaN where unknown.

    A cell's `area` is in m². `bounds` is (2, pieces), or empty. `factors` is (factors, cells), or empty.
    """

    key: Array
    rows: Array
    cols: Array
    area: Array
    factors: Array
    cell: Array
    zone: Array
    people: Array
    bounds: Array

    def by_cell(self, by_piece: Array) -> Array:
        """Sums of (columns, pieces), NaN for a cell with no known piece."""
        sums = np.full((len(by_piece), len(self.key)), np.nan)
        for total, values in zip(sums, by_piece, strict=True):
            known = ~np.isnan(values)
            total[self.cell[known]] = np.bincount(self.cell[known], values[known])[self.cell[known]]
        return sums

    def of_zones(self, chosen: Array) -> "Band":
        """The cells that the masked zones reach, with those zones' people alone."""
        piece = chosen[self.zone]
        kept, cell = np.unique(self.cell[piece], return_inverse=True)
        cells = (self.key[kept], self.rows[kept], self.cols[kept], self.area[kept], self.factors[:, kept])
        return Band(*cells, cell, self.zone[piece], self.people[:, piece], self.bounds[:, piece])


class Placement:
    """Weights of every piece, waiting on disk until each zone's sum is known."""

    def __init__(
        self, tiling: Tiling, weigher: Weigher, keep_factors: bool, scratch: Path, workers: Workers, monitor: Monitor
    ) -> None:
        self.zones, self._files = tiling.zones, list[tuple[Window, Path]]()
        self.tally: Tally | None = None
        folder, sums = Path(tempfile.mkdtemp(dir=scratch)), np.zeros((4, len(self.zones)))
        results = workers.map(_weigh_tile, (tiling, weigher, keep_factors), tiling.tiles, monitor)
        for window, result in zip(tiling.tiles, results, strict=True):
            if result is not None:
                arrays, (zone, zone_sums), tally = result
                self._files.append((window, folder / f"{len(self._files)}.npz"))
                np.savez(self._files[-1][1], **arrays)  # type: ignore[arg-type]
                sums[:, zone] += zone_sums
                self.tally = tally if self.tally is None or tally is None else self.tally + tally
        self.weight, self.habitable, self.area, self._shared = sums

    def log(self, monitor: Monitor) -> None:
        names, peopled = self.zones.names, self.zones.population > 0
        if (overlapping := self._shared > _REAL_OVERLAP * self.zones.area).any():
            message = tr("Zone {zones} overlaps another; each one's people are placed once.")
            monitor.warn(message.format(zones=listing(names[overlapping])))
        if (flat := peopled & ~(self.weight > 0)).any():
            message = tr(
                "Zone {zones} has no weight anywhere, or is wholly excluded, so its people are spread by area."
            )
            monitor.warn(message.format(zones=listing(names[flat])))

    def bands(
        self, totals: Array, whole: bool, nested: bool, bounds: BoundsRule | None, monitor: Monitor
    ) -> Iterator[Band]:
        """Spread (columns, zones) `totals`. `nested` says that later columns are groups among the first."""
        totals = whole_totals(totals) if whole else totals
        open_area = np.where(self.habitable > 0, self.habitable, self.area)
        whole_weight, placed = np.where(self.weight > 0, self.weight, open_area), np.zeros(len(self.zones))
        groups = [[path for _, path in files] for _, files in groupby(self._files, lambda file: file[0].row)]
        for paths in monitor.steps(groups):
            tile = _joined(paths)
            zone = tile["zone"]
            area = np.where(self.habitable[zone] > 0, tile["habitable"], tile["area"])
            share = np.where(self.weight[zone] > 0, tile["weight"], area) / whole_weight[zone]
            people = totals[:, zone] * share
            limits = np.empty((0, len(zone)))
            if bounds:
                limits = bounds(zone, people[0], totals[0, zone], area, open_area[zone])
            if whole:
                people = whole_people(totals[:, zone], *_running(share, zone, tile["cell"], placed), nested)
                if bounds:
                    limits = np.array(
                        [np.minimum(limits[0].round(), people[0]), np.maximum(limits[1].round(), people[0])]
                    )
            key, rows, cols, cell_area, factors = (tile[name] for name in _BY_CELL)
            yield Band(key, rows, cols, cell_area, factors, tile["cell"], zone, people, limits)


def _weigh_tile(
    shared: tuple[Tiling, Weigher, bool], window: Window
) -> tuple[dict[str, Array], tuple[Array, Array], Tally | None] | None:
    tiling, weigher, keep_factors = shared
    patch = tiling.patch(window)
    if patch is None:
        return None
    pieces, weight = patch.pieces, weigher(patch)
    covered = np.bincount(pieces.cell, pieces.area, len(patch.key))
    twice = np.minimum((covered - patch.area / KM2).clip(0)[pieces.cell], pieces.area)
    zone = np.flatnonzero(np.bincount(pieces.zone))
    sums = np.array([np.bincount(pieces.zone, each)[zone] for each in (weight, pieces.habitable, pieces.area, twice)])
    arrays = {
        "key": patch.key,
        "rows": patch.rows,
        "cols": patch.cols,
        "cell_area": patch.area,
        "weight": weight,
        **vars(pieces),
    }
    return arrays | {"factors": patch.factors[: None if keep_factors else 0]}, (zone, sums), patch.tally


def _joined(paths: list[Path]) -> dict[str, Array]:
    """The arrays of a row of tiles, with its cells from north to south."""
    tiles, count = [], 0
    for path in paths:
        with np.load(path) as file:
            tiles.append(dict(file) | {"cell": file["cell"] + count})
        count += len(tiles[-1]["key"])
    band = {name: np.concatenate([tile[name] for tile in tiles], axis=-1) for name in tiles[0]}
    order = np.lexsort((band["cols"], -band["rows"]))
    place = np.empty_like(order)
    place[order] = np.arange(count)
    return band | {name: band[name][..., order] for name in _BY_CELL} | {"cell": place[band["cell"]]}


def _running(share: Array, zone: Array, cell: Array, placed: Array) -> tuple[Array, Array]:
    """Each zone's share placed before and after each piece, in the cells' order. Advances `placed`."""
    order = np.lexsort((cell, zone))
    after = np.cumsum(share[order])
    before = np.concatenate([[0], after[:-1]])
    first = np.flatnonzero(np.diff(zone[order], prepend=-1))
    counts, owner = np.diff(first, append=len(order)), zone[order[first]]
    start, earlier = np.repeat(before[first], counts), np.repeat(placed[owner], counts)
    result = np.empty((2, len(order)))
    result[:, order] = before - start + earlier, after - start + earlier
    placed[owner] = result[1, order[first + counts - 1]]
    return result[0], result[1]
