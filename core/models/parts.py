"""How areas cut through zones, summed up in the few numbers that the error of a count depends on.

An area's count is right if the map's errors inside it cancel. Errors are alike over a distance, and sum to nothing
over a zone. So what matters is how unevenly the area takes from its zone's blocks, for blocks of each size.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..geometry.coverage import sum_by_key
from ..tables.table import Array

BLOCK_SIDES = (1, 4, 16, 64, 256)  # in cells
_STEP = 4
_ROUNDING = 1e-6


@dataclass(frozen=True)
class Pieces:
    """Intersections of zones and cells, with their share of the zone's people and their ground."""

    zone: Array
    rows: Array
    cols: Array
    share: Array
    km2: Array


@dataclass(frozen=True)
class Overlaps:
    """`area[i]` holds this `fraction` of the people of `piece[i]`, on this much ground."""

    area: Array
    piece: Array
    fraction: Array
    km2: Array


@dataclass(frozen=True)
class Blocks:
    """Each zone's pieces, summed in blocks of 4 by 4 cells. By zone, `zone_squares` is their sum of squared shares."""

    zone: Array
    rows: Array
    cols: Array
    share: Array
    zone_km2: Array
    zone_squares: Array

    @staticmethod
    def of(pieces: Pieces) -> "Blocks":
        by_zone = (np.bincount(pieces.zone, each) for each in (pieces.km2, pieces.share**2))
        return Blocks(pieces.zone, pieces.rows, pieces.cols, pieces.share, *by_zone).coarser(_STEP)

    @staticmethod
    def joined(tiles: Sequence["Blocks"]) -> "Blocks":
        by_zone = np.zeros((2, max(len(tile.zone_km2) for tile in tiles)))
        for tile in tiles:
            by_zone[:, : len(tile.zone_km2)] += (tile.zone_km2, tile.zone_squares)
        columns = (
            np.concatenate([getattr(tile, name) for tile in tiles]) for name in ("zone", "rows", "cols", "share")
        )
        return Blocks(*columns, *by_zone).coarser(1)

    def coarser(self, step: int) -> "Blocks":
        """Summed in blocks of `step` by `step`."""
        keys, (row, col), shape = replace(self, rows=self.rows // step, cols=self.cols // step)._index
        distinct, (share,) = sum_by_key(keys, self.share)
        zone, rows, cols = np.unravel_index(distinct, shape)
        return replace(self, zone=zone, rows=rows + row, cols=cols + col, share=share)

    def find(self, zone: Array, rows: Array, cols: Array) -> Array:
        """The place of the block that holds each of these, which are a step smaller."""
        keys, (row, col), shape = self._index
        wanted = (zone * shape[1] + (rows // _STEP - row)) * shape[2] + (cols // _STEP - col)
        starts = np.flatnonzero(np.diff(wanted, prepend=-1))  # neighbours mostly share a block
        return np.repeat(np.searchsorted(keys, wanted[starts]), np.diff(starts, append=len(wanted)))

    @cached_property
    def _index(self) -> tuple[Array, tuple[int, int], tuple[int, int, int]]:
        row, col = self.rows.min(), self.cols.min()
        shape = (self.zone.max() + 1, np.ptp(self.rows) + 1, np.ptp(self.cols) + 1)
        return np.ravel_multi_index((self.zone, self.rows - row, self.cols - col), shape), (row, col), shape

    @cached_property
    def larger(self) -> tuple["Blocks", Array]:
        """The blocks a step larger, and each of these blocks' place among them."""
        larger = self.coarser(_STEP)
        return larger, larger.find(self.zone, self.rows, self.cols)

    def taken(self, pieces: Pieces, overlaps: Overlaps, block: Array | None = None) -> Array:
        """What areas take from the blocks in one tile, for `Parts.gather`. `block` is each piece's, if it is known."""
        whole = pieces.share[overlaps.piece]
        inside = whole * overlaps.fraction
        block = (self.find(pieces.zone, pieces.rows, pieces.cols) if block is None else block)[overlaps.piece]
        moments = (inside, overlaps.km2, (inside * (whole - inside)).clip(0), inside * inside, inside * whole)
        keys, sums = sum_by_key(overlaps.area * len(self.zone) + block, *moments)
        return np.array([keys, *sums])


@dataclass(frozen=True)
class Parts:
    """An entry for each `area` and `zone` that share ground, of which `km2` is the size.

    `share` (s) is of the zone's people. With m as a cell's or a block's share of them, and a as the area's share
    there, `within_cells` is the sum over cells of a × (m - a), and `between` has for each of `BLOCK_SIDES` the sum
    over all the zone's blocks of (a - s × m)². Both are zero for a whole zone.
    """

    areas: int
    cell_size: float
    area: Array
    zone: Array
    share: Array
    km2: Array
    zone_km2: Array
    within_cells: Array
    between: Array

    @staticmethod
    def of(pieces: Pieces, overlaps: Overlaps, areas: int, cell_size: float) -> "Parts":
        """From all of a map's pieces at once."""
        blocks = Blocks.of(pieces)
        return Parts.gather(blocks, [blocks.taken(pieces, overlaps)], areas, cell_size)

    @staticmethod
    def of_cells(
        cell: Array, zone: Array, share: Array, km2: Array, zone_km2: Array, cells: int, cell_size: float
    ) -> "Parts":
        """With each cell as an area. The blocks are taken to hold people by their size, so no other cell is needed."""
        share = np.where(share > 1 - 1e-9, 1, share)
        blocks_km2 = np.c_[[0, *BLOCK_SIDES[1:]]] ** 2 * (cell_size**2 / 1e6)
        between = share**2 * (1 - share) * np.maximum(1 - blocks_km2 / zone_km2, 0)
        return Parts(cells, cell_size, cell, zone, share, km2, zone_km2, np.zeros(len(cell)), between)

    @staticmethod
    def gather(blocks: Blocks, tiles: Sequence[Array], areas: int, cell_size: float) -> "Parts":
        keys, *sums = np.hstack([np.empty((6, 0)), *tiles])
        keys, sums = sum_by_key(keys.astype(np.int64), *sums)
        area, block = np.divmod(keys, len(blocks.zone))
        zones, inside = blocks.zone[-1] + 1, sums[0]
        pairs, (share, km2, within, *by_cells) = sum_by_key(area * zones + blocks.zone[block], *sums)
        zone = pairs % zones
        # Stored shares are rounded, so they sum to 1 only nearly.
        share = share / np.maximum(np.bincount(blocks.zone, blocks.share), 1e-300)[zone]

        def uneven(squares: Array, products: Array, zone_squares: Array) -> Array:
            return np.asarray((squares - 2 * share * products + share**2 * zone_squares[zone]).clip(0))

        between = [uneven(by_cells[0], by_cells[1], blocks.zone_squares)]
        zone_km2, level = blocks.zone_km2[zone], blocks
        for side in BLOCK_SIDES[1:]:
            _, moments = sum_by_key(area * zones + level.zone[block], inside * inside, inside * level.share[block])
            between.append(uneven(moments[0], moments[1], np.bincount(level.zone, level.share**2)))
            if side < BLOCK_SIDES[-1]:
                level, place = level.larger
                keys, (inside,) = sum_by_key(area * len(level.zone) + place[block], inside)
                area, block = np.divmod(keys, len(level.zone))
        is_whole = (np.abs(share - 1) < _ROUNDING) & (within < _ROUNDING) & (between[0] < _ROUNDING**2 * 1e3)
        share, within = np.where(is_whole, 1, share), within * ~is_whole
        return Parts(areas, cell_size, pairs // zones, zone, share, km2, zone_km2, within, between * ~is_whole)

    def by_area(self, values: Array) -> Array:
        return np.bincount(self.area, values, self.areas).astype(float)
