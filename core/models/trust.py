"""How far to follow the factors: they must explain the zones beyond chance, and split merged zones better than area."""

from dataclasses import replace
from itertools import islice

import numpy as np

from ..monitor import Monitor
from .pairs import pairings
from .rates import RateProblem, Rates
from .scaling import fit_scaling
from .training import Training

# Where trust starts and where it is full: the log Bayes factor against even density, and the t statistic of splits.
BAYES_FACTORS = (2.0, 7.0)
T_STATISTICS = (0.0, 3.0)
PAIRINGS = 4
# Pairings stop once they have tested this many zones in all.
ENOUGH_ZONES = 1000
# Splits are tested at half trust, which shows a weak signal that full trust would drown in its own noise.
TESTED_POWER = 0.5
# That people live in buildings needs no proof. The presumption fades as there are more zones to speak for themselves.
BUILDINGS_TRUST = 0.8
PRESUMED_ZONES = 8
# Less than this would hardly change the map.
LEAST_TRUST = 0.05


def trust_in_factors(problem: RateProblem, rates: Rates, training: Training, monitor: Monitor) -> float:
    """From 0, which is spreading by area, to 1. `rates` is the problem's fit to `training`."""
    has_buildings = any(column.kind in ("footprint", "floor_area") for column in problem.terms.scaling.columns)
    presumed = has_buildings * BUILDINGS_TRUST * min(PRESUMED_ZONES / len(training.population), 1) ** 2
    earned = np.interp(_log_bayes_factor(rates, training, monitor.quiet()), BAYES_FACTORS, (0, 1))
    if earned:
        earned = min(earned, np.interp(_t_of_splits(problem, training, monitor), T_STATISTICS, (0, 1)))
    trust = min(earned + presumed, 1)
    return float(trust) if trust >= LEAST_TRUST else 0.0


def _log_bayes_factor(rates: Rates, training: Training, monitor: Monitor) -> float:
    bare = replace(training, cells=replace(training.cells, covariates=(), values=training.cells.values[:, :0]))
    return rates.evidence - RateProblem(bare.cells, fit_scaling(bare, monitor), monitor).fit(bare, monitor).evidence


def _t_of_splits(problem: RateProblem, training: Training, monitor: Monitor) -> float:
    """Of the people whom the model saves from being misplaced by area, pair by pair, when fitted to the pairs."""
    people = training.population
    count = min(PAIRINGS, ENOUGH_ZONES // len(people) + 1)
    gains: list[float] = []
    for pairing in monitor.steps(list(islice(pairings(training), count))):
        if pairing.partnered.any():
            density = problem.density(problem.fit(pairing.merged(), monitor.quiet()))
            by_model = pairing.split(density[training.cell] ** TESTED_POWER * training.area)
            saved = np.abs(pairing.split(training.area) - people) - np.abs(by_model - people)
            gains.extend(np.bincount(pairing.pair, np.nan_to_num(saved)))
    if not gains:
        return np.inf  # no zones touch, so the Bayes factor alone decides
    # The added term keeps gains that are only rounding from looking sure.
    return float(np.sum(gains) / np.sqrt(np.sum(np.square(gains)) + (1e-3 * people.mean()) ** 2))
