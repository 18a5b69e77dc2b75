"""The paper's choice of factors: the factor detector on random points, against their zones' density."""

import numpy as np

from ..geodetector.selection import select_factors
from ..models.training import Training
from ..monitor import Monitor
from ..tables.table import Table
from .paper import MAX_P, MIN_Q, SAMPLES


def detect_factors(
    training: Training, seed: int, monitor: Monitor, samples: int = SAMPLES, min_q: float = MIN_Q, max_p: float = MAX_P
) -> tuple[Table, list[str]]:
    """The detector's table, and the factors that pass."""
    # Points fall in pieces by their area. Two in one cell would make even noise look like a pattern.
    drawn = np.argsort(np.random.default_rng(seed).exponential(size=len(training.area)) / training.area)
    piece = drawn[np.sort(np.unique(training.cell[drawn], return_index=True)[1])[:samples]]
    density = training.population / training.zone_sums(training.area)
    values, names = training.cells.values[training.cell[piece]].astype(float), training.cells.names
    table = select_factors(
        dict(zip(names, values.T, strict=False)), density[training.zone[piece]], min_q, max_p, seed, monitor
    )
    kept = set(table.columns["factor"][table.columns["kept"]].tolist())
    return table, [name for name in names if name in kept]
