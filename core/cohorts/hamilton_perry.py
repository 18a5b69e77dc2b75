"""Hamilton and Perry's method (1962): each cohort changes as the one of its age did between the last two counts."""

import numpy as np

from ..tables.table import Array
from .ages import aged, grouped, ratio, scaled_to

_SPAN, _OPEN = 5, 85
_MOTHERS = (15, 50)  # of the children under five


def hamilton_perry(people: Array, starts: Array, steps: int) -> Array:
    """(regions, steps, sexes, ages), from each region's own last year.

    `people` is (regions, years, sexes, ages) by single years, and `starts` are the table's own groups.
    A region that was counted once stays as it is.
    """
    is_counted, years = np.isfinite(people[:, :, 0, 0]), np.arange(people.shape[1])
    last = np.where(is_counted, years, 0).max(1)
    span = _spans(np.where(is_counted, last[:, None] - years, 0), starts)
    regions, result = np.arange(len(people)), np.empty((len(people), steps, *people.shape[2:]))
    now, before = people[regions, last], people[regions, last - span]
    for length in np.unique(span).tolist():
        rows = span == length
        result[rows] = _projected(before[rows], now[rows], length, starts, steps) if length else now[rows, None]
    return result


def _spans(years_ago: Array, starts: Array) -> Array:
    """To each region's latest count that is five years old, or ten for groups of ten; else to its first."""
    wanted = 2 * _SPAN if np.median(np.diff(starts)) > _SPAN else _SPAN
    years_ago = np.where(years_ago < starts[-1] - _MOTHERS[0], years_ago, 0)
    longest = years_ago.max(1, keepdims=True)
    return np.asarray(np.where(years_ago >= wanted, years_ago, longest).min(1))


def _projected(before: Array, now: Array, span: int, starts: Array, steps: int) -> Array:
    """In strides of `span` years, with straight lines between them."""
    starts = np.union1d(starts[(starts % _SPAN == 0) & (starts <= _OPEN)], [span])
    expected, is_child = aged(before, span), starts < span
    ratios = ratio(grouped(now, starts), grouped(expected, starts), 1)
    within_groups = ratio(now.sum(0), expected.sum(0), 1)

    def mothers(people: Array) -> Array:
        ages = (slice(_MOTHERS[0] + start, _MOTHERS[1] + start) for start in starts[is_child])
        return np.stack([people[:, :1, each].sum(-1) for each in ages], -1)

    children = ratio(grouped(now, starts)[..., is_child], mothers(now), 0)
    strides = [now]
    for _ in range(0, steps, span):
        survivors = aged(strides[-1], span)
        groups, shape = ratios * grouped(survivors, starts), survivors * within_groups
        groups[..., is_child] = children * mothers(scaled_to(shape, groups, starts))
        shape[..., :span] = now[..., :span]
        strides.append(scaled_to(shape, groups, starts))
    stride, passed = np.divmod(np.arange(steps), span)
    share, stacked = (passed[:, None, None] + 1) / span, np.stack(strides, 1)
    return np.asarray((1 - share) * stacked[:, stride] + share * stacked[:, stride + 1])
