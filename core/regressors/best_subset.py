"""Best subset regression: the residual error picks the subset of each size, and cross-validation the size."""

from collections.abc import Sequence

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from ..text import tr
from .family import LinearFamily, Setting, column, combinations
from .least_squares import components
from .sample import Sample
from .subset_search import MOST_BOUNDED_FACTORS, RIDGE, bound, stepwise

# Matrix entries that one fold's search may compute. Work is counted, not timed, so that results repeat.
MOST_WORK = 150_000_000


class BestSubset(LinearFamily):
    is_slow = True

    def __init__(self, seed: int, monitor: Monitor) -> None:
        super().__init__(seed, monitor)
        self._unproved: list[Array] = []  # sizes, from each fold and thread

    def notes(self, sample: Sample, chosen: Setting) -> list[str]:
        sizes = np.concatenate([np.empty(0, int), *self._unproved])
        if not len(sizes):
            return []
        if chosen["size"] in sizes:
            note = tr(
                "Best subset is not exact: {count} factors are too many to search in full, so it added them one by "
                "one and improved the subsets by swaps. Choose fewer factors for an exact search."
            )
        else:
            note = tr(
                "Best subset is exact for the size that it chose, {size}. For some sizes from {least} to {most} the "
                "search reached its limit of work, and cross-validation judged the best subsets found by then."
            )
        return [note.format(count=sample.x.shape[1], size=chosen["size"], least=sizes.min(), most=sizes.max())]

    def grid(self, sample: Sample, zones: int) -> list[Setting]:
        return combinations(size=range(1, min(len(components(sample.moments)[0]), zones // 2) + 1))

    def path(self, sample: Sample, grid: Sequence[Setting]) -> Array:
        spread = np.sqrt(sample.moments.diagonal())
        spread = np.where(spread > 0, spread, 1)
        moments = sample.moments / np.outer(spread, spread) + RIDGE * np.eye(len(spread))
        sizes, factors = column(grid, "size"), len(spread) - 1
        best = stepwise(moments, sizes.max(), self.monitor)
        if factors > MOST_BOUNDED_FACTORS:
            self._unproved.append(sizes)
        else:
            # The work goes first to the sizes that generalised cross-validation gives a chance of being chosen.
            expected = best.error[sizes] / (len(sample.y) - 1 - sizes) ** 2
            likely, work = expected <= 1.5 * expected.min(), 0
            for group in (sizes[likely], sizes[~likely]):
                done, unsettled = bound(moments, best, group, MOST_WORK - work, self.monitor)
                work += done
                self._unproved.append(unsettled)
        slopes = np.zeros((len(grid), factors))
        for row, chosen in zip(slopes, best.members[sizes], strict=True):
            row[chosen] = np.linalg.solve(moments[:-1, :-1][np.ix_(chosen, chosen)], moments[-1, :-1][chosen])
        return sample.with_intercepts(slopes * spread[-1] / spread[:-1])
