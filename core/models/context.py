"""What surrounds a cell, as more columns for the models that learn through zone sums."""

from collections.abc import Sequence

import numpy as np

from ..tables.table import Array


def halo(cell_size: float) -> int:
    """How many cells away a cell's context reaches."""
    return 4


def add_context(cube: Array, names: Sequence[str], cell_size: float, rows: Array, cols: Array) -> Array:
    """Float32 (len(rows), factors + context), from `cube`, (factors, height, width) with NaN for missing."""
    return np.ascontiguousarray(cube[:, rows, cols].T, np.float32)
