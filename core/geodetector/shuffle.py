"""A permutation test of q that repeats the search for strata on every shuffle, so that searching flatters nothing."""

from collections.abc import Sequence

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from .strata import Factor, adjusted_q, running_sums, standardised

SHUFFLES = 999
_VALUES_AT_ONCE = 500_000
# Long tables get fewer shuffles, but never fewer than this.
_FEWEST_SHUFFLES = 199
_MOST_ROWS_FOR_ALL = 50_000


def shuffled_p(
    factors: Sequence[Factor], target: Array, seed: int, monitor: Monitor, shuffles: int = SHUFFLES
) -> Array:
    """For each factor, the share of orders of the target, its own among them, whose best strata do as well.

    Once the target is shuffled only the strata's sizes matter, so one running sum serves every stratification of
    every factor that is known on the same rows. Sorting it first makes the result independent of the rows' order.
    """
    same_rows: dict[bytes, list[int]] = {}
    for index, factor in enumerate(factors):
        same_rows.setdefault(np.packbits(factor.codes >= 0).tobytes(), []).append(index)
    observed, targets = np.zeros(len(factors)), []
    for group in monitor.quiet().steps(same_rows.values()):
        known = factors[group[0]].codes >= 0
        standard = standardised(target[known])
        observed[group] = [_observed(factors[index].codes[known], standard) for index in group]
        targets.append(np.sort(standard))

    rows, rng = max(int(np.isfinite(target).sum()), 1), np.random.default_rng(seed)
    shuffles = max(min(shuffles, shuffles * _MOST_ROWS_FOR_ALL // rows), _FEWEST_SHUFFLES)
    as_good, at_once = np.zeros(len(factors)), max(_VALUES_AT_ONCE // rows, 1)
    for start in monitor.steps(range(0, shuffles, at_once)):
        count = min(at_once, shuffles - start)
        orders = rng.permuted(np.tile(np.arange(rows), (count, 1)), axis=1)
        for group, standard in zip(same_rows.values(), targets, strict=True):
            monitor.check()
            # The first n rows, in the order that a shuffle of all leaves them, are a shuffle of n.
            running = running_sums(standard[orders[orders < len(standard)]].reshape(count, len(standard)))
            for index in group:
                best = adjusted_q(running, factors[index].tried).max(axis=-1)
                as_good[index] += np.count_nonzero(best >= observed[index] - 1e-10)
    return (as_good + 1) / (shuffles + 1)


def _observed(codes: Array, standard: Array) -> float:
    edges = np.append(0, np.bincount(codes).cumsum())
    return float(adjusted_q(running_sums(standard[np.argsort(codes)]), [edges])[0])
