"""The subset of each size with the least residual error, by branch and bound on many branches at once."""

from dataclasses import dataclass

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from .sweep import Sweep

MOST_BOUNDED_FACTORS = 62  # a subset is the bits of one integer
_ENTRIES_AT_ONCE = 200_000
# Added to the correlation matrix's diagonal, so that collinear factors have an inverse.
RIDGE = 1e-8
# A subset must explain this much more of the variance to count as better.
_GAIN = 1e-9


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
            variances = np.maximum(matrix[outside, outside] - cross**2 / pivots, RIDGE)
            gains = (matrix[-1, outside] - cross * slopes / pivots) ** 2 / variances + slopes**2 / pivots
            leaves, enters = np.unravel_index(gains.argmax(), gains.shape)
            if gains[leaves, enters] < _GAIN:
                break
            fit.toggle(int(inside[leaves]))
            fit.toggle(int(outside[enters]))
        best.error[size], best.members[size] = matrix[-1, -1], fit.inside
    return best


@dataclass(frozen=True)
class _Fits:
    """A fit for each branch, as seen from its m undecided factors.

    If they are in the fit, `matrix` (branches, m, m) is the inverse of their covariance and `vector` their slopes.
    If they are out of it, these are their covariances with each other and with the residual.
    """

    matrix: Array
    vector: Array
    error: Array

    def pivots(self) -> Array:
        return np.maximum(np.einsum("bii->bi", self.matrix), RIDGE)

    def changes(self) -> Array:
        """How far the error moves if one undecided factor changes sides."""
        return self.vector**2 / self.pivots()

    def rows(self, chosen: Array) -> "_Fits":
        return _Fits(self.matrix[chosen], self.vector[chosen], self.error[chosen])

    def best_pair(self) -> Array:
        """The least error on adding two undecided factors to a fit that has none."""
        spread = np.sqrt(self.pivots())
        scores = self.vector / spread
        correlation = self.matrix / spread[:, :, None]
        correlation /= spread[:, None, :]
        second = (scores[:, None, :] - correlation * scores[:, :, None]) ** 2
        second /= np.maximum(1 - correlation**2, RIDGE)
        return self.error - (scores**2 + second.max(axis=2)).max(axis=1)

    def split(self, chosen: Array, place: Array, *, inside: bool) -> "_Fits":
        """The chosen fits with the factor at `place` kept for good, then the same with it dropped for good."""
        rows, matrix, vector = np.arange(len(chosen)), self.matrix[chosen], self.vector[chosen]
        pivot, value = np.maximum(matrix[rows, place, place], RIDGE), vector[rows, place]
        matrix, vector = _without(matrix, place), _without(vector, place)
        cross = matrix[rows, :, place]
        matrix, ratio = _without(matrix.swapaxes(1, 2), place).swapaxes(1, 2), cross / pivot[:, None]
        same, moved = (0, 1) if inside else (1, 0)
        matrices, vectors, errors = (np.empty((2, *part.shape)) for part in (matrix, vector, value))
        matrices[same], vectors[same], errors[same] = matrix, vector, self.error[chosen]
        np.subtract(matrices[same], np.einsum("bi,bj->bij", cross, ratio), out=matrices[moved])
        vectors[moved] = vector - ratio * value[:, None]
        errors[moved] = errors[same] + (1 if inside else -1) * value**2 / pivot
        return _Fits(*(part.reshape(2 * len(rows), *part.shape[2:]) for part in (matrices, vectors, errors)))


def _without(values: Array, place: Array) -> Array:
    """Remove one entry of the second axis from each row, in place, by moving the last entry there."""
    values[np.arange(len(place)), place] = values[:, -1]
    return values[:, :-1]


@dataclass(frozen=True)
class _Branches:
    """Each branch is all the subsets between its `widest` fit, of `size` factors, and its `narrowest`.

    `members` holds the widest's factors as bits, and `undecided` (branches, m) the bits of those that may be dropped.
    """

    widest: _Fits
    narrowest: _Fits
    undecided: Array
    members: Array
    size: Array

    def promising(self, costs: Array, to_beat: Array) -> Array:
        """The branches that may hold a smaller subset than their widest with an error under `to_beat[its size]`."""
        count = costs.shape[1]
        bars = to_beat[self.size[:, None] - np.arange(1, count + 1)]
        # Dropping t factors costs at least as much as dropping the dearest of them alone: the t-th cheapest, or more.
        may = self.widest.error[:, None] + np.sort(costs, axis=1) < bars
        # That bound is weakest for the smallest subsets, so those are worked out from the other end.
        may[:, -1] = self.narrowest.error < bars[:, -1]
        if count > 1:
            may[:, -2] = self.narrowest.error - self.narrowest.changes().max(axis=1) < bars[:, -2]
        if count > 2:
            doubtful = np.flatnonzero(may[:, -3] & (may.sum(axis=1) == 1))
            may[doubtful, -3] = self.narrowest.rows(doubtful).best_pair() < bars[doubtful, -3]
        return np.flatnonzero(may.any(axis=1))

    def split(self, chosen: Array, place: Array) -> "_Branches":
        members, size = self.members[chosen], self.size[chosen]
        return _Branches(
            self.widest.split(chosen, place, inside=True),
            self.narrowest.split(chosen, place, inside=False),
            np.tile(_without(self.undecided[chosen], place), (2, 1)),
            np.concatenate([members, members ^ self.undecided[chosen, place]]),
            np.concatenate([size, size - 1]),
        )


def bound(moments: Array, best: Best, sizes: Array, most_work: int, monitor: Monitor) -> tuple[int, Array]:
    """Improve `best` until it is exact for these sizes. Returns the work done, and the sizes that are not settled."""
    factors = len(moments) - 1
    root = np.linalg.inv(np.linalg.cholesky(moments[:-1, :-1]))
    scores, bits = root @ moments[-1, :-1], 1 << np.arange(factors, dtype=np.int64)
    everything = _Fits((root.T @ root)[None], (scores @ root)[None], moments[-1, -1:] - scores @ scores)
    nothing = _Fits(moments[None, :-1, :-1], moments[-1:, :-1], moments[-1, -1:])
    waiting, work = [_Branches(everything, nothing, bits[None], bits.sum(keepdims=True), np.array([factors]))], 0
    to_beat = np.full(factors + 1, -np.inf)  # which rules out the sizes that are not wanted
    while waiting and work < most_work:
        monitor.check()
        branches = waiting.pop()
        errors, count = branches.widest.error, branches.undecided.shape[1]
        to_beat[sizes] = best.error[sizes] - _GAIN
        better = np.flatnonzero(errors < to_beat[branches.size])
        for branch in better[np.argsort(-errors[better], kind="stable")]:
            size = branches.size[branch]
            best.error[size], best.members[size] = errors[branch], branches.members[branch] & bits
        if not count:
            continue
        costs = branches.widest.changes()
        alive, at_once = branches.promising(costs, to_beat), _ENTRIES_AT_ONCE // count**2
        for start in range(0, len(alive), at_once):
            chosen = alive[start : start + at_once]
            waiting.append(branches.split(chosen, costs[chosen].argmax(axis=1)))
        work += 2 * len(alive) * count**2
    unsettled = np.zeros(factors + 1, bool)
    for branches in waiting:
        for size in np.unique(branches.size):
            unsettled[size - branches.undecided.shape[1] : size + 1] = True
    return work, sizes[unsettled[sizes]]
