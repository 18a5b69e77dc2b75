"""The exact share of each pixel that small four-sided rings cover, such as a grid's cells in a raster's CRS.

The ground of a ring to the left of and below a corner of the pixels has a closed form, and a pixel's share is the
difference between its four corners. Nothing is cut or sorted, so this is several times quicker than `Coverage`.
"""

import numpy as np

from ..tables.table import Array
from .coverage import DECIMALS, Runs
from .paths import Paths

_MOST_PIXELS_ACROSS = 4


def are_small_quadrangles(rings: Paths, boxes: Array) -> bool:
    """And each the only ring of its shape. `boxes` are theirs, in pixels."""
    are_alone = (np.diff(rings.owner) > 0).all()
    return bool(rings.are_quadrangles and are_alone and (boxes[:, 2:] - boxes[:, :2] < _MOST_PIXELS_ACROSS).all())


def quadrangle_runs(rings: Paths, boxes: Array, shape: tuple[int, int]) -> Runs:
    """For each owner, single pixels of a block of `shape`, in no order."""
    first_col, first_row = np.floor(boxes.T[:2]).astype(np.intp)
    cols, rows = np.ceil(boxes.T[2:]).astype(np.intp) - (first_col, first_row)
    x, y = (axis.reshape(-1, 5).T for axis in rings.xy.T)
    size, runs = rows * (_MOST_PIXELS_ACROSS + 2) + cols, []
    for alike in np.flatnonzero(np.bincount(size)).tolist():
        ring = np.flatnonzero(size == alike)
        row, col = first_row[ring], first_col[ring]
        shares = _shares(x[:, ring] - col, y[:, ring] - row, *divmod(alike, _MOST_PIXELS_ACROSS + 2))
        row, col = row + np.arange(len(shares))[:, None, None], col + np.arange(shares.shape[1])[:, None]
        kept = (shares > 0) & ((row >= 0) & (row < shape[0])) & ((col >= 0) & (col < shape[1]))
        runs.append((np.broadcast_to(rings.owner[ring], kept.shape)[kept], (row * shape[1] + col)[kept], shares[kept]))
    owner, pixel, share = map(np.concatenate, zip(*runs, strict=True))
    return Runs(owner, pixel, np.ones(len(pixel), np.intp), share)


def _shares(x: Array, y: Array, rows: int, cols: int) -> Array:
    """(rows, cols, rings), for (5, rings) coordinates that lie within so many pixels of the origin."""
    ground = np.zeros((rows + 1, cols + 1, x.shape[1]))
    for x0, y0, x1, y1 in zip(x, y, x[1:], y[1:], strict=False):
        slope = (x1 - x0) / np.where(y1 == y0, 1, y1 - y0) if rows > 1 else 0
        for top in range(1, rows + 1):
            start, end, rise = x0, x1, y1 - y0
            if top < rows:  # the part of the edge that is below
                low, high = np.minimum(y0, top), np.minimum(y1, top)
                start, end, rise = x0 + (low - y0) * slope, x1 + (high - y1) * slope, high - low
            for right in range(1, cols):
                ground[top, right] += rise * mean_above_zero(right - start, right - end)
            ground[top, cols] += rise * (cols - (start + end) / 2)
    return np.asarray(np.abs(np.diff(np.diff(ground, axis=0), axis=1)).round(DECIMALS))


def mean_above_zero(first: Array, last: Array) -> Array:
    """The mean of max(value, 0), for a value that runs evenly from `first` to `last`."""
    above = np.maximum(first, 0) + np.maximum(last, 0)
    return np.asarray(above * above / (2 * (np.abs(first) + np.abs(last)) + 1e-300))
