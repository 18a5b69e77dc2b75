"""The subset of each size with the least residual error, by branch and bound on many branches at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from ..text import tr
from .family import LinearFamily, Setting, column, combinations
from .least_squares import components
from .sample import Sample
from .sweep import Sweep

# Matrix entries that one fold's search may compute. Work is counted, not timed, so that results repeat.
MOST_WORK = 300_000_000
MOST_BOUNDED_FACTORS = 62  # a subset is the bits of one integer
_ENTRIES_AT_ONCE = 200_000
# Added to the correlation matrix's diagonal, so that collinear factors have an inverse.
_RIDGE = 1e-8
# A subset must explain this much more of the variance to count as better.
_GAIN = 1e-9


class BestSubset(LinearFamily):
    def grid(self, sample: Sample, zones: int) -> list[Setting]:
        return combinations(size=range(1, min(len(components(sample.moments)[0]), zones // 2) + 1))

    def path(self, sample: Sample, grid: Sequence[Setting]) -> Array:
        spread = np.sqrt(sample.moments.diagonal())
        spread = np.where(spread > 0, spread, 1)
        moments = sample.moments / np.outer(spread, spread) + _RIDGE * np.eye(len(spread))
        sizes, factors = column(grid, "size"), len(spread) - 1
        best = stepwise(moments, sizes.max(), self.monitor)
        if factors > MOST_BOUNDED_FACTORS:
            note = tr(
                "Best subset is not exact with {count} factors: it added factors one by one, and swapped them until "
                "no swap helped. Choose about 40 factors or fewer for an exact search."
            )
            self.notes.add(note.format(count=factors))
        elif not bound(moments, best, self.monitor):
            note = tr(
                "Best subset is not exact: its search of {count} factors reached the limit of work, and took the best "
                "subsets found by then. Choose fewer factors for an exact search."
            )
            self.notes.add(note.format(count=factors))
        slopes = np.zeros((len(grid), factors))
        for row, chosen in zip(slopes, best.members[sizes], strict=True):
            row[chosen] = np.linalg.solve(moments[:-1, :-1][np.ix_(chosen, chosen)], moments[-1, :-1][chosen])
        return sample.with_intercepts(slopes * spread[-1] / spread[:-1])


@dataclass(frozen=True)
class Best:
    """For each size from 0, the best subset so far: `members` is (sizes, factors)."""

    error: Array
    members: Array


def stepwise(moments: Array, largest: int, monitor: Monitor) -> Best:
    """Add the factor that helps most, then swap one in for one out while that helps."""
    fit = Sweep(moments)
    best = Best(np.full(largest + 1, moments[-1, -1]), np.zeros((largest + 1, len(fit.inside)), bool))
    matrix = fit.matrix
    for size in range(1, largest + 1):
        monitor.check()
        outside = np.flatnonzero(~fit.inside)
        fit.toggle(outside[np.argmax(matrix[-1, outside] ** 2 / matrix[outside, outside])])
        for _ in range(size if size < len(fit.inside) else 0):
            inside, outside = np.flatnonzero(fit.inside), np.flatnonzero(~fit.inside)
            cross, pivots = matrix[np.ix_(inside, outside)], matrix[inside, inside][:, None]
            slopes = matrix[-1, inside][:, None]
            variances = np.maximum(matrix[outside, outside] - cross**2 / pivots, _RIDGE)
            gains = (matrix[-1, outside] - cross * slopes / pivots) ** 2 / variances + slopes**2 / pivots
            leaves, enters = np.unravel_index(gains.argmax(), gains.shape)
            if gains[leaves, enters] < _GAIN:
                break
            fit.toggle(inside[leaves])
            fit.toggle(outside[enters])
        best.error[size], best.members[size] = matrix[-1, -1], fit.inside
    return best


@dataclass(frozen=True)
class _Branches:
    """Fits, each of `size` factors: its `members`, of which those in `free` (branches, m) may still be dropped.

    `inverse` (branches, m, m) and `slopes` (branches, m) are the free factors' part of each fit's solution.
    """

    inverse: Array
    slopes: Array
    free: Array
    members: Array
    size: Array
    error: Array


def bound(moments: Array, best: Best, monitor: Monitor) -> bool:
    """Improve `best` until it is exact. False if the limit of work came first."""
    factors = len(moments) - 1
    root = np.linalg.inv(np.linalg.cholesky(moments[:-1, :-1]))
    scores, bits = root @ moments[-1, :-1], 1 << np.arange(factors, dtype=np.int64)
    whole = (root.T @ root, scores @ root, bits, bits.sum(), factors, moments[-1, -1] - scores @ scores)
    waiting, work = [_Branches(*(np.array([part]) for part in whole))], 0
    # No subset can beat the error of a size that is not wanted.
    to_beat = np.full(factors + 1, -np.inf)
    while waiting and work < MOST_WORK:
        monitor.check()
        branches = waiting.pop()
        to_beat[: len(best.error)] = best.error - _GAIN
        better = np.flatnonzero(branches.error < to_beat[branches.size])
        for branch in better[np.argsort(-branches.error[better], kind="stable")]:
            size = branches.size[branch]
            best.error[size], best.members[size] = branches.error[branch], branches.members[branch] & bits
        free = branches.free.shape[1]
        if not free:
            continue
        # Dropping t factors costs at least as much as dropping the dearest of them alone: the t-th cheapest, or more.
        costs = branches.slopes**2 / np.maximum(np.einsum("bii->bi", branches.inverse), _RIDGE)
        floors = branches.error[:, None] + np.sort(costs, axis=1)
        alive = np.flatnonzero((floors < to_beat[branches.size[:, None] - np.arange(1, free + 1)]).any(axis=1))
        at_once = _ENTRIES_AT_ONCE // free**2
        for start in range(0, len(alive), at_once):
            chosen = alive[start : start + at_once]
            waiting.append(_split(branches, chosen, costs[chosen].argmax(axis=1)))
        work += 2 * len(alive) * free**2
    return not waiting


def _split(branches: _Branches, chosen: Array, place: Array) -> _Branches:
    """Two branches for each chosen one: it keeps the free factor at `place` for good, or drops it."""
    rows = np.arange(len(chosen))
    inverse, slopes, free = branches.inverse[chosen], branches.slopes[chosen], branches.free[chosen]
    pivot = np.maximum(inverse[rows, place, place], _RIDGE)
    slope, bit = slopes[rows, place], free[rows, place]
    # The last free factor takes the decided one's place.
    for values in (slopes, free, inverse):
        values[rows, place] = values[:, -1]
    cross = inverse[rows, :-1, place]
    inverse[rows, :, place] = inverse[:, :, -1]
    inverse, slopes, free = inverse[:, :-1, :-1], slopes[:, :-1], free[:, :-1]
    members, size, error = branches.members[chosen], branches.size[chosen], branches.error[chosen]
    ratio = cross / pivot[:, None]
    return _Branches(
        np.concatenate([inverse, inverse - cross[:, :, None] * ratio[:, None, :]]),
        np.concatenate([slopes, slopes - ratio * slope[:, None]]),
        np.concatenate([free, free]),
        np.concatenate([members, members ^ bit]),
        np.concatenate([size, size - 1]),
        np.concatenate([error, error + slope**2 / pivot]),
    )
