"""How much larger a population's shocks are at some points of the census cycle than at others.

Offices smooth the years between two censuses, so growth turns mostly in the year after one. A single series has too
few such years to show that; a table's regions show it together.
"""

import numpy as np
from scipy.special import fdtrc

from ..forecasting.gaps import mean_of_known
from ..forecasting.growth import FEWEST_REGIONS
from ..series.panel import Panel
from ..tables.table import Array
from .diagnostics import SIGNIFICANCE

_CYCLES = (5, 10)  # years


def shock_variances(panel: Panel) -> Array:
    """Relative variances with a mean of 1, to be indexed by the year modulo their number. Just 1 if no cycle shows.

    A year's shock is the regions' mean turn in growth, each against its own usual turn. The cycle is the more
    significant one in an analysis of variance of their logarithms, and its effects are shrunk by 1 - 1/F.
    """
    turns = np.abs(np.diff(panel.population, 2))
    usual = mean_of_known(turns, 1)
    relative = turns[usual > 0] / usual[usual > 0, None]
    known = (relative > 0).sum(0) >= FEWEST_REGIONS
    years, sizes = panel.years[2:][known], np.log(mean_of_known(relative[:, known], 0))
    best, effects = SIGNIFICANCE, np.zeros(1)
    for cycle in _CYCLES:
        phase = years % cycle
        counts = np.bincount(phase, minlength=cycle)
        if counts.min() < 2:
            continue
        means = np.bincount(phase, sizes) / counts
        between = ((means[phase] - sizes.mean()) ** 2).sum() / (cycle - 1)
        within = ((sizes - means[phase]) ** 2).sum() / (len(sizes) - cycle)
        ratio = between / (within + 1e-12)
        if (p := fdtrc(cycle - 1, len(sizes) - cycle, ratio)) < best:
            best, effects = p, (1 - 1 / ratio) * means
    variances = np.exp(2 * effects)
    return np.asarray(variances / variances.mean())
