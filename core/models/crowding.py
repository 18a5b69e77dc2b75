"""How crowded the zones are, in people per km², whether these are counted in ones or in thousands."""

import numpy as np

from .training import Training

USUAL_DENSITY = 3000.0
_THINNEST, _DENSEST = 10.0, 30_000.0
# Counts in thousands look like a small and very thin population. Whole numbers must look thinner still.
_MOST_THOUSANDS = 100_000
_THINNEST_IN_WHOLE_NUMBERS = 2.0


def lived_density(training: Training) -> float:
    """As people meet it: the geometric mean, over people, of their zone's density."""
    return _in_people(_lived(training), training)


def overall_density(training: Training) -> float:
    return _in_people(training.mean_density, training)


def _lived(training: Training) -> float:
    peopled = training.population > 0
    people, km2 = training.population[peopled], training.zone_sums(training.area)[peopled]
    return float(np.exp(np.average(np.log(people / km2), weights=people))) if peopled.any() else 0.0


def seems_in_thousands(training: Training) -> bool:
    thinnest = _DENSEST / 1000 if (training.population % 1).any() else _THINNEST_IN_WHOLE_NUMBERS
    return bool(0 < _lived(training) < thinnest and (training.everyone or training.population.sum()) < _MOST_THOUSANDS)


def _in_people(density: float, training: Training) -> float:
    if not density:
        return USUAL_DENSITY
    return float(np.clip(density * (1000 if seems_in_thousands(training) else 1), _THINNEST, _DENSEST))
