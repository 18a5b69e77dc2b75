"""Ways to cut a numeric factor into strata. Equal values always stay together."""

from collections.abc import Sequence

import numpy as np

from ..tables.table import Array

# Natural breaks are exact up to this many distinct values; past it, they choose among this many places.
_PLACES = 256
# A stratum of one row has no variance, so it would be explained for free.
_FEWEST_ROWS = 2


def stratifications(ordered: Array, method: str, class_counts: Sequence[int]) -> list[Array]:
    """For each number of classes, the strata's edges as places in the sorted values: 0 first, their count last.

    A value that most rows share, often zero, is a stratum of its own, and the method cuts the rest. For quantiles,
    so is any value that fills a class.
    """
    values, counts = np.unique(ordered, return_counts=True)
    starts = np.append(0, counts.cumsum())
    dominant = counts > len(ordered) / 2
    natural = _natural_breaks(values[~dominant], counts[~dominant], max(class_counts)) if "natural" in method else []
    results = []
    for classes in class_counts:
        if len(values) <= classes:
            results.append(_without_tiny_strata(starts))
            continue
        apart = counts * classes > len(ordered) if method == "quantile" else dominant
        rest, left = np.flatnonzero(~apart), classes - int(apart.sum())
        if method == "quantile":
            middles = counts[rest].cumsum() - counts[rest] / 2
            cuts = np.searchsorted(middles, counts[rest].sum() * np.arange(1, left) / left)
        elif method == "equal_interval":
            cuts = np.searchsorted(values[rest], np.linspace(values[rest[0]], values[rest[-1]], left + 1)[1:-1])
        else:
            cuts = natural[left - 1]
        cuts, own = cuts[(cuts > 0) & (cuts < len(rest))], np.flatnonzero(apart)
        results.append(_without_tiny_strata(starts[np.unique(np.r_[0, rest[cuts], own, own + 1, len(values)])]))
    return results


def _natural_breaks(values: Array, counts: Array, most: int) -> list[Array]:
    """The cuts among `values` with the least variance within classes, for 1 to `most` classes (Fisher's method)."""
    if len(values) < 2:
        return [np.empty(0, np.intp)] * most
    values = (values - values[0]) / (values[-1] - values[0])
    places = np.arange(len(values) + 1)
    if len(values) > _PLACES:
        even = np.linspace(0, 1, _PLACES // 2)
        places = np.unique(np.r_[(even * len(values)).astype(int), np.searchsorted(values, even)])
    rows, sums = (np.append(0, term.cumsum())[places] for term in (counts, counts * values))
    # Least variance within classes is greatest Σ sum² / size. `gain[j, i]` is that of the class from i to j.
    sizes = rows[:, None] - rows
    gain = np.where(sizes > 0, (sums[:, None] - sums) ** 2 / np.maximum(sizes, 1), -np.inf)
    best, cuts, results = gain[:, 0], np.empty((len(places), 0), np.intp), []
    for _ in range(most):
        results.append(places[cuts[-1]])
        totals = gain + best
        last = totals.argmax(axis=1)
        best, cuts = totals.max(axis=1), np.column_stack([cuts[last], last])
    return results


def _without_tiny_strata(edges: Array) -> Array:
    kept, end = [0], int(edges[-1])
    for edge in edges[1:-1].tolist():
        if edge - kept[-1] >= _FEWEST_ROWS and end - edge >= _FEWEST_ROWS:
            kept.append(edge)
    return np.array([*kept, end])
