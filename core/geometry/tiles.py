"""Cutting a lattice into tiles."""

import numpy as np

from ..tables.table import Array
from .lattice import Lattice, Window
from .paths import offsets
from .shapes import envelope

TILE_SIZE = 256  # cells a side


def tiles_over(boxes: Array, extent: Window, size: int = TILE_SIZE) -> list[Window]:
    """The tiles that hold any of the boxes, given as (first column, first row, last column, last row).

    They run from the north-west corner of `extent` along its rows, as a raster does.
    """
    top = extent.row + extent.height
    left, right = ((boxes[:, side] - extent.col).clip(0, extent.width - 1) // size for side in (0, 2))
    upper, lower = ((top - 1 - boxes[:, side]).clip(0, extent.height - 1) // size for side in (3, 1))
    across = right - left + 1
    counts = across * (lower - upper + 1)
    box = np.repeat(np.arange(len(boxes)), counts)
    down, along = np.divmod(offsets(counts), across[box])
    bands, columns = np.divmod(np.unique((upper[box] + down) * 2**31 + left[box] + along), 2**31)
    corners = zip((top - (bands + 1) * size).tolist(), (extent.col + columns * size).tolist(), strict=True)
    return [Window(row, col, size, size).within(extent) for row, col in corners]


def tiles_under(lattice: Lattice, bounds: Array, size: int = TILE_SIZE) -> list[Window]:
    """The same for (n, 4) bounds in the lattice's CRS."""
    boxes = np.floor(lattice.to_cells(bounds.reshape(-1, 2))).astype(np.int64).reshape(-1, 4)
    return tiles_over(boxes, lattice.window(envelope(bounds)), size)


def by_tile(rows: Array, cols: Array, size: int = TILE_SIZE) -> list[Array]:
    """The indices of the cells in each tile."""
    tile = (rows.max() - rows) // size * 2**31 + (cols - cols.min()) // size
    order = np.argsort(tile, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(tile[order])) + 1)
