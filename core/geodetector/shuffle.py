"""A permutation test of q that repeats the search for strata on every shuffle, so that searching flatters nothing."""

from collections.abc import Sequence

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from .strata import Factor, adjusted_q, running_sums, standardised

SHUFFLES = 999
_VALUES_AT_ONCE = 3_000_000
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
    shuffles = max(min(shuffles, shuffles * _MOST_ROWS_FOR_ALL // max(len(target), 1)), _FEWEST_SHUFFLES)
    as_good = np.zeros(len(factors))
    for done, group in enumerate(same_rows.values()):
        known = factors[group[0]].codes >= 0
        standard, random = standardised(target[known]), np.random.default_rng(seed)
        observed = [_observed(factors[index].codes[known], standard) for index in group]
        standard, at_once = np.sort(standard), max(_VALUES_AT_ONCE // max(len(standard), 1), 1)
        for start in range(0, shuffles, at_once):
            monitor.progress((done + start / shuffles) / len(same_rows))
            copies = np.tile(standard, (min(at_once, shuffles - start), 1))
            running = running_sums(random.permuted(copies, axis=1, out=copies).T)
            for index, score in zip(group, observed, strict=True):
                best = np.max([adjusted_q(running, edges) for edges in factors[index].tried], axis=0)
                as_good[index] += np.count_nonzero(best >= score - 1e-10)
    return (as_good + 1) / (shuffles + 1)


def _observed(codes: Array, standard: Array) -> float:
    edges = np.append(0, np.bincount(codes).cumsum())
    return float(adjusted_q(running_sums(standard[np.argsort(codes)]), edges))
