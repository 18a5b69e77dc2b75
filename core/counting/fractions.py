"""The fraction of each piece's people that lies in each area, within one tile of a record."""

from dataclasses import dataclass

import numpy as np

from ..geometry.cell_outlines import CellOutlines
from ..geometry.coverage import Coverage
from ..geometry.lattice import Window
from ..geometry.paths import Paths, offsets
from ..tables.table import Array
from .outlines import Outlines

# An area that holds all of a piece's ground but this share, or no more than it, has the same border as the zone.
_SAME_BORDER = 1e-5
_ROUNDING = 3e-8  # of a cell, from storing borders as whole numbers
# Less weight than this in a cell is rounding error.
_NO_WEIGHT = 2e-5


@dataclass(frozen=True)
class TilePieces:
    """In order of flat `cell`, then of `zone`. `ground` is of the cell, and `built` of the piece's people."""

    window: Window
    zone: Array
    cell: Array
    share: Array
    ground: Array
    built: Array

    def only(self, chosen: Array) -> "TilePieces":
        return TilePieces(
            self.window, *(each[chosen] for each in (self.zone, self.cell, self.share, self.ground, self.built))
        )

    def plus(self, other: "TilePieces") -> "TilePieces":
        names = ("zone", "cell", "share", "ground", "built")
        return TilePieces(self.window, *(np.append(getattr(self, name), getattr(other, name)) for name in names))


@dataclass(frozen=True)
class Held:
    """`area[i]` has this `fraction` of the people of `piece[i]`, of whom the share `built` are in buildings.

    `ground` is the share of the cell that both cover.
    """

    area: Array
    piece: Array
    fraction: Array
    built: Array
    ground: Array


def fractions(pieces: TilePieces, outlines: Outlines, rings: Paths) -> Held:
    """The areas are the owners of the `rings`, which are in cells from the window's corner."""
    shape, everyone = pieces.window.shape, np.arange(rings.owner.max() + 1)
    coverage = Coverage(rings, shape, level_edges=True)
    group, cell, share = coverage.runs(everyone).cells()
    first = np.concatenate([[0], np.cumsum(np.bincount(pieces.cell, minlength=shape[0] * shape[1]))])
    counts = np.diff(first)[cell]
    entry = np.repeat(np.arange(len(cell)), counts)
    area, piece, fraction = group[entry], first[cell][entry] + offsets(counts), share[entry].clip(0, 1)
    ground = fraction * pieces.ground[piece]

    partly = np.flatnonzero(fraction < 1)
    is_bordering = pieces.ground[piece[partly]] < 1
    has_land = outlines.has("excluded") or outlines.has("land")
    cut = partly if has_land else partly[is_bordering | (pieces.built[piece[partly]] > 0)]
    entries, cut_entry = _distinct(entry[cut], len(cell))
    areas = CellOutlines.of(coverage, everyone, None, group[entries], cell[entries], share[entries])

    def cut_by(kind: str, pairs: Array) -> tuple[Array, Array]:
        """For each of these pairs, the weight of that kind of rings within the area, and within the whole piece."""
        if not len(pairs) or not outlines.has(kind):
            return np.zeros(len(pairs)), np.zeros(len(pairs))
        places, place = _distinct(piece[pairs], len(pieces.cell))
        homes, own = outlines.in_cells(kind, shape, pieces.zone[places], pieces.cell[places]), place[piece[pairs]]
        return areas.shared(homes, cut_entry[entry[pairs]], own), homes.share[homes.place[own]]

    bordering = partly[is_bordering]
    whole = pieces.ground[piece].astype(float)
    ground[bordering], whole[bordering] = cut_by("zones", bordering)
    fraction[partly] = _ratio(ground[partly], whole[partly], share[entry[partly]])

    split = partly[(fraction[partly] > 0) & (fraction[partly] < 1)]
    closed, all_closed = cut_by("excluded", split)
    open_ground, all_open = ground[split] - closed, whole[split] - all_closed
    is_open = all_open > _SAME_BORDER * whole[split]  # else its zone is wholly excluded, and is spread by area
    split, open_ground, all_open = split[is_open], open_ground[is_open], all_open[is_open]
    fraction[split] = _ratio(open_ground, all_open, share[entry[split]])

    undecided = (fraction[split] > 0) & (fraction[split] < 1) & (pieces.share[piece[split]] > 0)
    split, open_ground, all_open = split[undecided], open_ground[undecided], all_open[undecided]
    land, all_land = cut_by("land", split)
    land, all_land = land + outlines.other_weight * open_ground, all_land + outlines.other_weight * all_open
    weighted = all_land > _NO_WEIGHT
    fraction[split[weighted]] = (land[weighted] / all_land[weighted]).clip(0, 1)

    split = split[pieces.built[piece[split]] > 0]
    indoors, all_indoors = cut_by("buildings", split)
    split, indoors = split[all_indoors > 0], (indoors[all_indoors > 0] / all_indoors[all_indoors > 0]).clip(0, 1)
    built = pieces.built[piece].astype(float)
    fraction[split] += built[split] * (indoors - fraction[split])
    built[split] *= indoors / np.maximum(fraction[split], 1e-300)

    met = (fraction > 0) | (ground > _sliver(whole, share[entry]))
    return Held(area[met], piece[met], fraction[met], built[met], ground[met])


def _ratio(part: Array, whole: Array, area_share: Array) -> Array:
    """Exactly 0 or 1 where only rounding error stands in the way."""
    ratio = np.where(part < _sliver(whole, area_share), 0, part / np.maximum(whole, 1e-300))
    return np.where(ratio > 1 - _SAME_BORDER, 1, ratio)


def _sliver(whole: Array, area_share: Array) -> Array:
    """The share of a cell that rounding error may give to an area which only borders on a piece."""
    return np.asarray(np.minimum(_SAME_BORDER * area_share + _ROUNDING, _SAME_BORDER * whole + _ROUNDING / 10))


def _distinct(indices: Array, length: int) -> tuple[Array, Array]:
    """The distinct indices, and for any index under `length` its place among those."""
    used = np.zeros(length, bool)
    used[indices] = True
    return np.flatnonzero(used), np.cumsum(used) - 1
