"""Arithmetic on arrays in which NaN marks what is not known."""

import numpy as np

from ..tables.table import Array


def mean_of_known(values: Array, axis: int | tuple[int, ...] | None = None) -> Array:
    """`np.nanmean`, without its warning where nothing is known."""
    known = np.isfinite(values)
    count = known.sum(axis)
    return np.asarray(np.where(known, values, 0).sum(axis) / np.where(count > 0, count, np.nan))


def median_by_year(values: Array) -> Array:
    """The median of the known values along axis 0, the regions as a rule: (1, ...), with NaN where none is known."""
    known = np.isfinite(values).sum(0, keepdims=True)
    ordered = np.sort(values, 0)  # NaN goes last
    return np.asarray(sum(np.take_along_axis(ordered, place, 0) for place in ((known - 1) // 2, known // 2)) / 2)


def fill_gaps(values: Array) -> Array:
    """Along axis 1: straight lines across gaps, and the nearest known value at either end."""
    known, count = np.isfinite(values), values.shape[1]
    places = np.arange(count).reshape(-1, *[1] * (values.ndim - 2))
    earlier = np.maximum.accumulate(np.where(known, places, -1), 1)
    later = np.minimum.accumulate(np.where(known, places, count)[:, ::-1], 1)[:, ::-1]
    earlier, later = np.where(earlier < 0, later, earlier), np.where(later == count, earlier, later)
    start, end = (np.take_along_axis(values, np.clip(side, 0, count - 1), 1) for side in (earlier, later))
    return np.asarray(start + (end - start) * (places - earlier) / np.maximum(later - earlier, 1))


def following(values: Array, last: Array, steps: int) -> Array:
    """Each region's `steps` years of `values` after its `last`, with NaN past the end."""
    places = last[:, None] + np.arange(1, steps + 1)
    taken = np.take_along_axis(values, np.minimum(places, values.shape[1] - 1)[:, :, None], 1)
    return np.where((places < values.shape[1])[:, :, None], taken, np.nan)
