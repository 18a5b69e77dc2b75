"""How closely to follow the factors within a zone, which no zone total can test.

People live on land and in buildings, so what holds for zones holds for cells. Roads and points only mark a
neighbourhood: they split zones well, and would heap its people on the cells where they happen to lie.
"""

from collections.abc import Mapping

import numpy as np

from ..tables.table import Array
from .context import wide_km2
from .terms import Terms, are_addresses
from .training import Training

# The power of a map that markers alone guide, if they are plentiful, and how fast it falls with their noise.
MARKERS_POWER = 0.65
NOISE_WEIGHT = 3.0
# The share of the guidance from all other factors at which the power reaches 1.
ENOUGH_GROUND = 0.5
# Points that mark people cannot tell a zone's count better than their own Poisson noise allows. Those that err by
# under this share of it, kept within these relative variances, are where the people are.
HOMES_NOISE, HOMES_VARIANCE = 0.25, (0.002, 0.02)


def sharpness(terms: Terms, importance: Mapping[str, float], training: Training, density: Array) -> float:
    """A power from 0 to 1. `density` is the rates' for the training cells.

    Noise is the relative variance of a Poisson count of the points, each class weighted by its importance.
    """
    scaling, size, people = terms.scaling, training.cells.size, training.population
    markers = cell_noise = km2_noise = 0.0
    for index, column in enumerate(scaling.columns):
        if column.kind in ("points", "lines") and column.is_factor and not are_addresses(scaling, index):
            share = importance.get(scaling.names[column.factors[0]], 0)
            noise = share**2 / float(scaling.unscaled_mean[index]) if column.kind == "points" else 0
            markers, km2_noise = markers + share, km2_noise + noise
            cell_noise += noise / (size**2 / 1e6 if index in terms.carriers else wide_km2(size))
    errors = (training.zone_sums(density[training.cell] * training.area) - people) / people.mean()
    zone_noise = km2_noise * len(people) / training.area.sum()
    if not markers or np.mean(errors**2) < np.clip(HOMES_NOISE * zone_noise, *HOMES_VARIANCE):
        return 1
    alone = MARKERS_POWER / (1 + NOISE_WEIGHT * cell_noise / markers**2) ** 0.5
    return float(np.interp(1 - markers, (0, ENOUGH_GROUND), (alone, 1)))
