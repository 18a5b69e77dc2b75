"""Keep the factors that explain enough of the target, beyond chance."""

import math
from collections.abc import Mapping

import numpy as np

from ..monitor import SILENT, Monitor
from ..tables.table import Array, Table
from ..text import listing, tr
from .detectors import factor_detector
from .fields import FACTORS
from .findings import described
from .shuffle import SHUFFLES
from .strata import stratify_all

_MOST_SHUFFLES = 200_000


def select_factors(
    factors: Mapping[str, Array], target: Array, min_q: float, max_p: float, seed: int = 0, monitor: Monitor = SILENT
) -> Table:
    """`factor`, `q`, `p` and `kept`, in the factors' order, on the best strata of each.

    Each point must come from a different cell: one drawn twice would make even noise look like a pattern.
    """
    target = np.asarray(target, float)
    strata = stratify_all(factors, target, "optimal", monitor=monitor.part(0, 0.4))
    # No p is under 1 / (shuffles + 1), so a strict limit takes more of them.
    shuffles = max(SHUFFLES, math.ceil(min(10 / max_p, _MOST_SHUFFLES)) - 1) if max_p > 0 else SHUFFLES
    found = factor_detector(strata, target, seed, monitor.part(0.4, 1), shuffles=shuffles).columns
    names, q, p = found["factor"], found["q"], found["p"]
    kept = (q > min_q) & (p < max_p if max_p < 1 else True)
    limits = {"min_q": f"{min_q:g}", "max_p": f"{max_p:g}"}
    if kept.any():
        message = tr("Kept {count} of {total} factors, with q over {min_q} and p under {max_p}: {factors}.")
        monitor.info(message.format(count=kept.sum(), total=len(q), factors=listing(names[kept], 60), **limits))
    else:
        message = tr("No factor has q over {min_q} and p under {max_p}. The nearest: {nearest}.")
        monitor.warn(message.format(nearest=described(found, np.lexsort((-q, p >= max_p))[:3]), **limits))
    return Table({name: found[name] for name in FACTORS} | {"kept": kept})
