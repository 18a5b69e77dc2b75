"""The functions of a cell's values that terms are made of. Each takes `columns` as (columns, cells)."""

from collections.abc import Sequence

import numpy as np

from ..tables.table import Array

_STEPS = 256  # between a curve's knots


def constant(value: float, columns: Array) -> Array:
    return np.full(columns.shape[1], value, np.float32)


def amount(place: int, scale: float, columns: Array) -> Array:
    return np.maximum(columns[place], 0) * np.float32(scale)


def root(place: int, scale: float, most: float, columns: Array) -> Array:
    return np.minimum(np.sqrt(amount(place, scale, columns)), most)


def logarithm(place: int, scale: float, floor: float, columns: Array) -> Array:
    return np.log(amount(place, scale, columns) + np.float32(floor))


def log_ratio(above: Sequence[int], below: Sequence[int], floor: float, columns: Array) -> Array:
    return np.log((_total(above, columns) + floor) / (_total(below, columns) + floor))


def unclassed(places: Sequence[int], columns: Array) -> Array:
    return np.maximum(1 - _total(places, columns), 0)


def land_mix(places: Sequence[int], rates: Sequence[float], unclassed_rate: float, columns: Array) -> Array:
    classed = sum(amount(place, rate, columns) for place, rate in zip(places, rates, strict=True))
    return classed / np.maximum(_total(places, columns), 1) + unclassed_rate * unclassed(places, columns)


def unmapped(places: Sequence[int], half: float, scale: float, around: int, bare: float, columns: Array) -> Array:
    """What `places` add up to, where column `around` is well under `bare`. Amounts well under `half` fade out."""
    total = _total(places, columns)
    return scale * total * (total / (total + half)) / (1 + np.minimum(amount(around, 1 / bare, columns), 1e3) ** 2)


def curve(place: int, low: float, span: float, heights: Array, columns: Array) -> Array:
    """Straight between the knots. As those are evenly spaced, none needs the search that `np.interp` would make."""
    position, heights = _position(columns[place], low, span), heights.astype(np.float32)
    before = np.minimum(np.floor(position), _STEPS - 1)
    knot = before.astype(np.intp)
    return heights.take(knot) + (heights[1:] - heights[:-1]).take(knot) * (position - before)


def exceedance(values: Array, ground: Array) -> tuple[float, float, Array]:
    """For `curve`: the values' least and their span, and at each knot the share of the ground with a higher value."""
    low, span = float(values.min()), float(np.ptp(values))
    at_knot = np.bincount(np.rint(_position(values, low, span)).astype(int), ground, _STEPS + 1)
    return low, span, (np.cumsum(at_knot[::-1])[::-1] - at_knot / 2) / ground.sum()


def _position(values: Array, low: float, span: float) -> Array:
    """Among the knots. The root gives the dim end of a long-tailed raster its share of the knots."""
    return _STEPS * np.sqrt(((values - low) / span).clip(0, 1))


def _total(places: Sequence[int], columns: Array) -> Array:
    return sum((np.maximum(columns[place], 0) for place in places), constant(0, columns))
