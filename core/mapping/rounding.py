"""Whole people, with every zone's totals kept.

A zone's running sum along the grid's rows is rounded, and each piece gets the step that it adds. Unlike giving the
remainders to the largest cells, this leaves thinly peopled land its share, and needs no ranking across tiles.
"""

import numpy as np

from ..tables.table import Array

# Just off a half, so that rounding error never decides a tie.
_HALF = 0.4999137


def whole_totals(totals: Array) -> Array:
    """(columns, zones) totals as whole numbers, each column's grand total kept too. NaN stays."""
    fraction = np.nan_to_num(totals) % 1
    steps = np.diff(np.floor(np.cumsum(fraction, axis=1) + _HALF), axis=1, prepend=0)
    return np.asarray(np.floor(totals) + steps)


def whole_people(totals: Array, before: Array, after: Array, nested: bool) -> Array:
    """(columns, pieces) whole numbers, from each piece's zone totals and the zone's share placed before and after it.

    With `nested`, later columns are groups among the people of the first. Each is drawn from the people that the
    groups before it left, so that groups which add up in a zone add up in every cell.
    """
    shares = np.array([before, after])
    everyone = np.floor(shares * totals[0] + _HALF)
    counts, left, left_total = [everyone], everyone, totals[0]
    for total in totals[1:]:
        restart = ~(total <= left_total)
        left, left_total = np.where(restart, everyone, left), np.where(restart, totals[0], left_total)
        among = (total <= left_total) & (left_total > 0) & nested
        count = np.floor(np.where(among, left / np.where(among, left_total, 1), shares) * total + _HALF)
        counts.append(count)
        left, left_total = np.where(among, left - count, left), np.where(among, left_total - total, left_total)
    return np.array([count[1] - count[0] for count in counts])
