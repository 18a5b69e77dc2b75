"""A factor divided into strata: as given, by one method, or by the best of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..monitor import SILENT, Monitor
from ..tables.labels import label_codes
from ..tables.table import Array
from .breaks import stratifications

METHODS = ("quantile", "natural_breaks", "equal_interval")
MOST_CLASSES = 8
_ROWS_A_CLASS = 5


@dataclass(frozen=True)
class Factor:
    """`codes` is each row's stratum, or -1 where the factor or the target is missing.

    `tried` holds the edges (see `breaks.stratifications`) of all that was searched, which a fair test must repeat.
    """

    name: str
    codes: Array
    labels: Sequence[str]
    method: str
    tried: Sequence[Array]


def standardised(target: Array) -> Array:
    """With mean 0 and squares that sum to 1, so that q is the sum of squares between strata; all 0 if constant."""
    if not len(target) or np.ptp(target) <= 1e-12 * abs(target).max():
        return np.zeros(len(target))
    centred = (target - target.mean()) / np.ptp(target)
    return centred / np.sqrt(centred @ centred)


def running_sums(standard: Array) -> Array:
    """Along the last axis, starting with 0."""
    running = np.zeros((*standard.shape[:-1], standard.shape[-1] + 1))
    np.cumsum(standard, axis=-1, out=running[..., 1:])
    return running


def adjusted_q(running: Array, tried: Sequence[Array]) -> Array:
    """For each set of edges, q less what so many strata would explain by chance, as in adjusted R².

    `running` holds a standardised target's running sums along its last axis, which the sets take in the result.
    """
    rows, strata = running.shape[-1] - 1, np.array([len(edges) - 1 for edges in tried])
    if rows <= strata.max():
        return np.zeros((*running.shape[:-1], len(tried)))
    starts, ends = np.concatenate([edges[:-1] for edges in tried]), np.concatenate([edges[1:] for edges in tried])
    between = (running[..., ends] - running[..., starts]) ** 2 / (ends - starts)
    return 1 - (1 - np.add.reduceat(between, strata.cumsum() - strata, axis=-1)) * (rows - 1) / (rows - strata)


def stratify_all(
    factors: Mapping[str, Array], target: Array, method: str, classes: int = 5, monitor: Monitor = SILENT
) -> list[Factor]:
    """Factors are floats with NaN for missing, or text, which is always taken as given."""
    return [
        _as_given(name, values, target)
        if method == "as_given" or values.dtype.kind == "O"
        else _cut(name, np.asarray(values, float), target, method, classes)
        for name, values in monitor.steps(factors.items())
    ]


def _as_given(name: str, values: Array, target: Array) -> Factor:
    codes, labels = label_codes(values)
    known = np.isfinite(target) & np.array([label is not None for label in labels], bool)[codes]
    present, first, counts = np.unique(codes[known], return_index=True, return_counts=True)
    order = np.arange(len(present)) if values.dtype.kind == "O" else np.argsort(values[known][first])
    place = np.full(len(labels), -1)
    place[present[order]] = np.arange(len(present))
    names = [str(labels[code]) for code in present[order]]
    return Factor(name, np.where(known, place[codes], -1), names, "as_given", [np.append(0, counts[order].cumsum())])


def _cut(name: str, values: Array, target: Array, method: str, classes: int) -> Factor:
    rows, codes = np.flatnonzero(np.isfinite(values) & np.isfinite(target)), np.full(len(values), -1)
    if not len(rows):
        return Factor(name, codes, [], method, [np.zeros(1, np.intp)])
    rows = rows[np.argsort(values[rows])]
    ordered = values[rows]
    searched = range(2, max(min(MOST_CLASSES, len(rows) // _ROWS_A_CLASS), 2) + 1)
    methods, class_counts = (METHODS, searched) if method == "optimal" else ([method], [classes])
    method_of: dict[tuple[int, ...], str] = {}
    for one in methods:
        for edges in stratifications(ordered, one, class_counts):
            method_of.setdefault(tuple(edges.tolist()), one)
    tried, running = [np.array(edges) for edges in method_of], running_sums(standardised(target[rows]))
    edges = tried[adjusted_q(running, tried).round(10).argmax()]
    codes[rows] = np.repeat(np.arange(len(edges) - 1), np.diff(edges))
    labels = _ranges(ordered[edges[:-1]], ordered[edges[1:] - 1])
    return Factor(name, codes, labels, method_of[tuple(edges.tolist())], tried)


def _ranges(lowest: Array, highest: Array) -> list[str]:
    """With as many digits as tell the strata's ends apart."""
    ends = np.union1d(lowest, highest)
    digits = next(digits for digits in range(6, 18) if len({f"{end:.{digits}g}" for end in ends}) == len(ends))
    return [
        f"{low:.{digits}g}" if low == high else f"[{low:.{digits}g}, {high:.{digits}g}]"
        for low, high in zip(lowest, highest, strict=True)
    ]
