"""How far to follow the factors, from how surely they split merged zones better than area does."""

from itertools import islice

import numpy as np

from ..monitor import Monitor
from .pairs import pairings
from .rates import RateProblem
from .training import Training

PAIRINGS = 4
# Pairings stop once they have tested this many zones in all, which is evidence enough.
ENOUGH_ZONES = 1000
# The test is of half trust, which shows a weak signal that full trust would drown in its own noise.
TESTED_POWER = 0.5
# The t statistics at which trust starts, and is full.
NO_TRUST, FULL_TRUST = 0.75, 3.0
# That people live in buildings needs no proof, but the presumption fades as zones can speak for themselves.
BUILDINGS_EVIDENCE = 2.5
PRESUMED_ZONES = 5


def trust_in_factors(problem: RateProblem, training: Training, monitor: Monitor) -> float:
    """From 0, which is spreading by area, to 1."""
    people = training.population
    count = min(PAIRINGS, ENOUGH_ZONES // len(people) + 1)
    gains = []
    for pairing in monitor.steps(list(islice(pairings(training), count))):
        if pairing.partnered.any():
            density = problem.density(problem.fit(pairing.merged(), monitor.quiet()))
            by_model = pairing.split(density[training.cell] ** TESTED_POWER * training.area)
            saved = np.abs(pairing.split(training.area) - people) - np.abs(by_model - people)
            gains.extend(np.bincount(pairing.pair, np.nan_to_num(saved)))
    # The added term keeps gains that are only rounding from looking sure.
    evidence = np.sum(gains) / np.sqrt(np.sum(np.square(gains)) + (1e-3 * people.mean()) ** 2)
    if any(column.kind in ("built", "volume") for column in problem.terms.scaling.columns):
        evidence += BUILDINGS_EVIDENCE * PRESUMED_ZONES / (PRESUMED_ZONES + len(people) - 1)
    return float(np.clip((evidence - NO_TRUST) / (FULL_TRUST - NO_TRUST), 0, 1))
