"""Polygons of one class, trimmed so that they cover the ground once."""

import numpy as np
import shapely

from ..tables.table import Array, only_where
from .paths import offsets
from .shapes import POLYGON, single_parts, subdivided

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
    turn = offsets(np.unique(loser, return_counts=True)[1])
    order = order[np.argsort(turn, kind="stable")]
    changed = False
    for pairs in np.split(order, np.cumsum(np.bincount(turn))[:-1]):
        losers, winners = loser[pairs], winner[pairs]
        overlap = shapely.relate_pattern(polygons[winners], trimmed[losers], "T********")
        losers, winners = losers[overlap], winners[overlap]
        rest = shapely.difference(trimmed[losers], polygons[winners])
        trimmed[losers] = only_where(~shapely.is_empty(rest), rest)
        changed |= bool(len(losers))
    return changed
