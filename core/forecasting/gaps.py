"""Arithmetic on arrays in which NaN marks what is not known."""

import numpy as np

from ..tables.table import Array


def has_values(values: Array) -> Array:
    """For each region, whether any of its values is known."""
    return np.asarray(np.isfinite(values).any(tuple(range(1, values.ndim))))


def mean_of_known(values: Array, axis: int | tuple[int, ...] | None = None) -> Array:
    """`np.nanmean`, without its warning where nothing is known."""
    known = np.isfinite(values)
    count = known.sum(axis)
    return np.asarray(np.where(known, values, 0).sum(axis) / np.where(count > 0, count, np.nan))


def median_of_known(values: Array) -> Array:
    """The median of the known values along axis 0, the regions as a rule: (1, ...), with NaN where none is known."""
    known = np.isfinite(values).sum(0, keepdims=True)
    ordered = np.sort(values, 0)  # NaN goes last
    return np.asarray(sum(np.take_along_axis(ordered, place, 0) for place in ((known - 1) // 2, known // 2)) / 2)


def fill_gaps(values: Array, *, from_next: bool = False) -> Array:
    """Along axis 1: straight lines across gaps, or else the next known value; and the nearest at either end."""
    known, count = np.isfinite(values), values.shape[1]
    places = np.arange(count).reshape(-1, *[1] * (values.ndim - 2))
    earlier = np.maximum.accumulate(np.where(known, places, -1), 1)
    later = np.minimum.accumulate(np.where(known, places, count)[:, ::-1], 1)[:, ::-1]
    earlier, later = np.where(earlier < 0, later, earlier), np.where(later == count, earlier, later)
    start, end = (np.take_along_axis(values, np.clip(side, 0, count - 1), 1) for side in (earlier, later))
    return np.asarray(end if from_next else start + (end - start) * (places - earlier) / np.maximum(later - earlier, 1))


def at_years(values: Array, places: Array) -> Array:
    """Each region's values (regions, years) at its own `places` along the years, with NaN outside them."""
    taken = np.take_along_axis(values, np.clip(places, 0, values.shape[1] - 1), 1)
    return np.where((places >= 0) & (places < values.shape[1]), taken, np.nan)


def following(values: Array, last: Array, steps: int) -> Array:
    """Each region's `steps` years of `values` after its `last`."""
    return at_years(values, last[:, None] + np.arange(1, steps + 1))


def on_calendar(future: Array, last: Array, years: int) -> Array:
    """The inverse of `following`, over so many years."""
    return at_years(future, np.arange(years) - last[:, None] - 1)


def padded(values: Array, years: int) -> Array:
    return np.pad(values, ((0, 0), (0, years - values.shape[1])), constant_values=np.nan)
