"""Polygons of one class, trimmed so that they cover the ground once."""

import numpy as np
import shapely

from ..tables.table import Array, only_where
from .overlay import prepared_copy
from .paths import offsets
from .shapes import POLYGON, single_parts, subdivided

_ROUNDS = 32
_AT_ONCE = 5_000  # bounds the pairs in memory where everything overlaps everything


def without_overlaps(polygons: Array, group: Array, priority: Array) -> tuple[Array, Array]:
    """Each valid polygon less those of its group that outrank it, and the index that each piece came from."""
    tree = shapely.STRtree(polygons)
    owner = np.arange(len(polygons))
    large = np.flatnonzero(shapely.get_num_coordinates(polygons) > 1000)
    asking, found = tree.query(polygons[large])
    crowded = np.zeros(len(polygons), bool)
    crowded[large] = np.bincount(asking, group[large][asking] == group[found], len(large)) > 8
    if crowded.any():
        polygons, owner = subdivided(polygons, crowded)
        tree = shapely.STRtree(polygons)

    boxes, trimmed, changed = shapely.bounds(polygons), polygons.copy(), False
    group, priority, area = group[owner], priority[owner], shapely.area(polygons)
    for start in range(0, len(polygons), _AT_ONCE):
        loser, winner = tree.query(polygons[start : start + _AT_ONCE])
        loser += start
        rivals = (owner[loser] != owner[winner]) & (group[loser] == group[winner])
        loser, winner = loser[rivals], winner[rivals]
        # Among equals the larger wins, which leaves the least to cut.
        margin = np.where(
            priority[winner] != priority[loser], priority[winner] - priority[loser], area[winner] - area[loser]
        )
        shared = _shared_box_area(boxes[loser], boxes[winner])
        beaten = (np.where(margin != 0, margin, loser - winner) > 0) & (shared > 0)
        changed |= _trim(trimmed, polygons, loser[beaten], winner[beaten], shared[beaten])
    if not changed:
        return polygons, owner
    parts, parent = single_parts(trimmed, POLYGON)
    return parts, owner[parent]


def _shared_box_area(first: Array, second: Array) -> Array:
    sides = np.minimum(first[:, 2:], second[:, 2:]) - np.maximum(first[:, :2], second[:, :2])
    return np.asarray(sides.clip(0).prod(axis=1))


def _trim(trimmed: Array, polygons: Array, loser: Array, winner: Array, shared: Array) -> bool:
    """Subtract in rounds, each polygon's likeliest rival first, so that buried polygons drop out early."""
    order = np.lexsort((-shared, loser))
    loser, winner = loser[order], winner[order]
    turn, changed = offsets(np.unique(loser, return_counts=True)[1]), False
    for number in range(min(_ROUNDS, turn.max(initial=-1) + 1)):
        losers, winners = _overlapping(trimmed, polygons, loser[turn == number], winner[turn == number])
        trimmed[losers] = _less(trimmed[losers], polygons[winners])
        changed |= bool(len(losers))
    # All the others at once, or a polygon with many holes would be rebuilt for each.
    losers, winners = _overlapping(trimmed, polygons, loser[turn >= _ROUNDS], winner[turn >= _ROUNDS])
    losers, first = np.unique(losers, return_index=True)
    rivals = [shapely.union_all(polygons[some]) for some in np.split(winners, first)[1:]]
    trimmed[losers] = _less(trimmed[losers], np.array(rivals, object))
    return changed or bool(len(losers))


def _overlapping(trimmed: Array, polygons: Array, losers: Array, winners: Array) -> tuple[Array, Array]:
    """The pairs that share ground. Most share only a box, which a prepared polygon tells quickly."""
    distinct, place = np.unique(losers, return_inverse=True)
    meet = shapely.intersects(prepared_copy(trimmed[distinct])[place], polygons[winners])
    losers, winners = losers[meet], winners[meet]
    overlap = shapely.relate_pattern(polygons[winners], trimmed[losers], "T********")
    return losers[overlap], winners[overlap]


def _less(polygons: Array, rivals: Array) -> Array:
    rest = shapely.difference(polygons, rivals)
    return only_where(~shapely.is_empty(rest), rest)
