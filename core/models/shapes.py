"""The functions of a cell's values that terms are made of. Each takes `columns` as (columns, cells)."""

from collections.abc import Sequence

import numpy as np

from ..tables.table import Array

_KNOTS = np.linspace(0, 1, 257)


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
    return np.interp(_position(columns[place], low, span), _KNOTS, heights)


def exceedance(values: Array, ground: Array) -> tuple[float, float, Array]:
    """For `curve`: the values' least and their span, and at each knot the share of the ground with a higher value."""
    low, span = float(values.min()), float(np.ptp(values))
    at_knot = np.bincount(np.rint(_position(values, low, span) * (len(_KNOTS) - 1)).astype(int), ground, len(_KNOTS))
    return low, span, (np.cumsum(at_knot[::-1])[::-1] - at_knot / 2) / ground.sum()


def _position(values: Array, low: float, span: float) -> Array:
    """From 0 to 1. The root gives the dim end of a long-tailed raster its share of the knots."""
    return np.sqrt(np.clip((values.astype(float) - low) / span, 0, 1))


def _total(places: Sequence[int], columns: Array) -> Array:
    return sum((np.maximum(columns[place], 0) for place in places), constant(0, columns))
