"""A number for each edge of a polygon, which is the same but negative for the neighbour on its other side.

The codes of a polygon's edges add up to a hash of its ground, whichever way its rings run and wherever they start. The
hash of polygons that were dissolved is the sum of theirs. Maps' records store such sums, so the formula cannot change.
"""

import numpy as np

from ..tables.table import Array
from .paths import Paths

_MIXERS = np.array([0xBF58476D1CE4E5B9, 0x94D049BB133111EB], np.uint64)


def mixed(bits: Array) -> Array:
    """Unsigned 64-bit numbers, scrambled."""
    for mixer in _MIXERS:
        bits = (bits ^ (bits >> np.uint64(31))) * mixer
    return bits ^ (bits >> np.uint64(31))


def edge_codes(rings: Paths, inward: Array) -> Array:
    """For the edge from each point to the next; 0 at a ring's last. They are whole numbers that wrap around."""
    x, y = rings.xy.T.view(np.uint64)
    first = mixed(x + (y ^ (y >> np.uint64(29))) * _MIXERS[0])
    second = (first >> np.uint64(29)) * _MIXERS[1]
    codes = np.zeros(len(x), np.int64)
    codes[:-1] = (first[:-1] * second[1:] - first[1:] * second[:-1]).view(np.int64)
    codes[np.cumsum(rings.lengths) - 1] = 0
    return codes * np.repeat(inward.astype(np.int64), rings.lengths)


def unshared_edges(rings: Paths) -> tuple[Paths, Array]:
    """Parts of the rings that enclose the same ground as often as all do, and each part's `inward`."""
    inward = rings.inward
    codes = edge_codes(rings, inward)
    # An edge and its twin fall in one bin, where they cancel. Those that share a bin with a lone edge stay.
    size = np.abs(codes)
    bins = (size >> 8) & ((1 << len(codes).bit_length()) - 1)
    stays = (np.bincount(bins, np.copysign(size >> 32, codes)) != 0)[bins] & (codes != 0)
    begins, ends = np.flatnonzero(np.diff(stays, prepend=False)).reshape(-1, 2).T
    stays[ends] = True
    ring = np.searchsorted(rings.starts, begins, "right") - 1
    return Paths(rings.xy[stays], ends - begins + 1, rings.owner[ring], rings.is_hole[ring]), inward[ring]
