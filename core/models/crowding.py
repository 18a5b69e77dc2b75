"""How crowded the zones are, as their people meet it."""

import numpy as np

from ..tables.table import Array

# All in people per km².
USUAL_DENSITY = 3000.0
_THINNEST, _DENSEST = 10.0, 30_000.0
# Counts in thousands look like a small and very thin population. Whole numbers must look thinner still.
_MOST_THOUSANDS = 100_000
_THINNEST_IN_WHOLE_NUMBERS = 2.0


def lived_density(population: Array, km2: Array, everyone: float | None = None) -> float:
    """People per km²: the geometric mean, over people, of their zone's density, whether they are counted in ones or in
    thousands. `everyone` is the total of all zones, if these are a sample.
    """
    peopled = population > 0
    if not peopled.any():
        return USUAL_DENSITY
    density = np.exp(np.average(np.log(population[peopled] / km2[peopled]), weights=population[peopled]))
    thinnest = _DENSEST / 1000 if (population % 1).any() else _THINNEST_IN_WHOLE_NUMBERS
    in_thousands = density < thinnest and (everyone or population.sum()) < _MOST_THOUSANDS
    return float(np.clip(density * (1000 if in_thousands else 1), _THINNEST, _DENSEST))
