"""What surrounds a cell, as more columns for the models that learn through zone sums."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.ndimage import gaussian_filter

from ..tables.covariates import Covariate
from ..tables.table import Array
from .columns import Column, columns, context_of, sources

MOST_HALO = 32
TRUNCATE = 2.5
# Each Gaussian's standard deviation in metres, and its least in cells, so that large cells have context too.
SPREADS = {"near": (75.0, 0.5), "wide": (250.0, 1.0)}


def halo(cell_size: float) -> int:
    """How many cells away a cell's context reaches."""
    return int(TRUNCATE * _spread("wide", cell_size) + 0.5)


def wide_km2(cell_size: float) -> float:
    """The area of a plain average that is as steady as the wide Gaussian's."""
    return 4 * np.pi * (_spread("wide", cell_size) * cell_size) ** 2 / 1e6


def add_context(cube: Array, covariates: Sequence[Covariate], cell_size: float, rows: Array, cols: Array) -> Array:
    """Float32 (len(rows), factors + context), in the order of `columns`.

    `cube` is (factors, height, width), with NaN for missing and where there is no cell. Averages are over what is
    known, so the edge of the zones does not look like the edge of town.
    """
    values = np.empty((len(columns(covariates)), len(rows)), np.float32)
    values[: len(covariates)] = cube[:, rows, cols]
    planes = (plane for source in sources(covariates) for plane in _planes(cube, source, cell_size))
    for index, plane in enumerate(planes, len(covariates)):
        values[index] = plane[rows, cols]
    return np.ascontiguousarray(values.T)


def _spread(reach: str, cell_size: float) -> float:
    metres, least = SPREADS[reach]
    return min(max(metres / cell_size, least), MOST_HALO / TRUNCATE)


def _planes(cube: Array, source: Column, cell_size: float) -> Iterator[Array]:
    def blurred(plane: Array, reach: str) -> Array:
        # A direct convolution rounds alike wherever the tile lies; running sums and FFTs do not.
        return gaussian_filter(plane, _spread(reach, cell_size), mode="constant", truncate=TRUNCATE)

    known = np.asarray(np.isfinite(cube[list(source.factors)]).any(axis=0))
    context = context_of(source)
    weights = {reach: blurred(known.astype(np.float32), reach) for reach in {c.reach for c in context} - {"cell"}}
    for column in context:
        total = np.zeros(known.shape, np.float32)
        for factor in column.factors:
            np.add(total, cube[factor], out=total, where=np.isfinite(cube[factor]))
        if column.reach == "cell":
            yield np.where(known, np.maximum(1 - total, 0) if column.kind == "unclassed" else total, np.nan)
        else:
            weight = weights[column.reach]
            yield blurred(total, column.reach) / np.where(weight > 0, weight, np.nan)
