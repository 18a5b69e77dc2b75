"""Whole people, with every zone's totals kept.

A zone's running sum along the grid's rows is rounded, and each intersection gets the step that it adds. Unlike giving
the remainders to the largest cells, this leaves thinly peopled land its share, and needs no ranking across tiles.
"""

from collections.abc import Mapping

import numpy as np

from ..tables.counts import Count
from ..tables.table import Array

# Just off a half, so that rounding error never decides a tie.
_HALF = 0.4999137


class Rounding:
    """Remembers how much of each zone the strips so far have placed."""

    def __init__(self, totals: Mapping[Count, Array]) -> None:
        self.totals = {count: whole_totals(total) for count, total in totals.items()}
        self._placed = np.zeros(len(next(iter(totals.values()))))

    def next_people(self, share: Array, zone: Array, cell: Array) -> dict[Count, Array]:
        """Whole numbers for a strip's intersections.

        Each group is drawn from the people that its year's groups before it left, so that groups which add up in a
        zone add up in every cell.
        """
        running, people = self._running_shares(share, zone, cell), {}
        whole: dict[object, tuple[Array, Array]] = {}
        for count in (count for count in self.totals if count.group is None):
            total = self.totals[count][zone]
            people[count] = np.floor(running * total + _HALF)
            whole[count.time] = people[count], total
        remaining = dict(whole)
        for count in (count for count in self.totals if count.group is not None):
            total, time = self.totals[count][zone], count.time
            if time not in whole:
                people[count] = np.floor(running * total + _HALF)
                continue
            fits = total <= remaining[time][1]
            left, left_total = (np.where(fits, *pair) for pair in zip(remaining[time], whole[time], strict=True))
            among = (total <= left_total) & (left_total > 0)
            people[count] = np.floor(np.where(among, left / np.where(among, left_total, 1), running) * total + _HALF)
            remaining[time] = (
                np.where(among, left - people[count], left),
                np.where(among, left_total - total, left_total),
            )
        return {count: people[count][1] - people[count][0] for count in self.totals}

    def _running_shares(self, share: Array, zone: Array, cell: Array) -> Array:
        """(2, intersections): the zone's share that is placed before each, and after it, in the cells' order."""
        order = np.lexsort((cell, zone))
        after = np.cumsum(share[order])
        before = np.concatenate([[0], after[:-1]])
        first = np.flatnonzero(np.diff(zone[order], prepend=-1))
        lengths, owner = np.diff(first, append=len(order)), zone[order[first]]
        start, earlier = np.repeat(before[first], lengths), np.repeat(self._placed[owner], lengths)
        running = np.empty((2, len(order)))
        running[:, order] = before - start + earlier, after - start + earlier
        self._placed[owner] = running[1, order[first + lengths - 1]]
        return running


def whole_totals(totals: Array) -> Array:
    """The zones' totals as whole numbers, with their sum kept too. NaN stays."""
    steps = np.diff(np.floor(np.cumsum(np.nan_to_num(totals) % 1) + _HALF), prepend=0)
    return np.asarray(np.floor(totals) + steps)
