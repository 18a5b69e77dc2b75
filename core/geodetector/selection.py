"""Keep the factors that explain enough of the target, beyond chance."""

import math
from collections.abc import Mapping

import numpy as np

from ..monitor import SILENT, Monitor
from ..tables.table import Array, Table, objects
from ..text import listing, tr
from .detectors import q_statistic
from .fields import FACTORS
from .findings import described
from .moved_maps import moved_p
from .shuffle import SHUFFLES
from .strata import stratify_all

_MOST_MOVES = 200_000


def select_factors(
    factors: Mapping[str, Array],
    target: Array,
    xy: Array,
    min_q: float,
    max_p: float,
    seed: int = 0,
    monitor: Monitor = SILENT,
) -> Table:
    """`factor`, `q`, `p` and `kept`, in the factors' order, on the best strata of each.

    `xy` is where each row is. Each must come from a different cell, and have a target.
    """
    target = np.asarray(target, float)
    strata = stratify_all(factors, target, "optimal", monitor=monitor.part(0, 0.4))
    # No p is under 1 / (moves + 1), so a strict limit takes more of them.
    moves = max(SHUFFLES, math.ceil(min(10 / max_p, _MOST_MOVES)) - 1) if max_p > 0 else SHUFFLES
    names, q = objects(list(factors)), np.array([q_statistic(factor.codes, target) for factor in strata], float)
    p = moved_p(strata, target, xy, moves, seed, monitor.part(0.4, 1))
    found = dict(zip(FACTORS, (names, q, p), strict=True))
    kept = (q > min_q) & (p < max_p if max_p < 1 else True)
    limits = {"min_q": f"{min_q:g}", "max_p": f"{max_p:g}"}
    if kept.any():
        message = tr("Kept {count} of {total} factors, with q over {min_q} and p under {max_p}: {factors}.")
        monitor.info(message.format(count=kept.sum(), total=len(q), factors=listing(names[kept], 60), **limits))
    else:
        message = tr("No factor has q over {min_q} and p under {max_p}. The nearest: {nearest}.")
        shortfall = np.maximum(min_q / np.maximum(q, 1e-9), p / max(max_p, 1e-9))
        monitor.warn(message.format(nearest=described(found, np.lexsort((-q, shortfall))[:3]), **limits))
    return Table(found | {"kept": kept})
