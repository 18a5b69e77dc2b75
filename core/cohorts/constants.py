"""The constants of `auto`. The defaults here are first guesses, from which tools/fit_ages.py fits those in use."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from ..priors import load_priors
from ..tables.table import Array

MOBILITY_AGES = (0, 6, 14, 17, 19, 23, 28, 35, 45, 60, 85)


@dataclass(frozen=True)
class Constants:
    """A `memory` is the years in which a past year's weight falls to 1/e, and a `fading` is what is left each year."""

    # How much people move in a year, at MOBILITY_AGES.
    mobility: tuple[float, ...] = (0.06, 0.035, 0.025, 0.04, 0.15, 0.16, 0.12, 0.06, 0.03, 0.02, 0.015)
    mothers_age: float = 30
    mothers_age_spread: float = 6
    odd_year: float = 2.5  # times the usual distance from a region's usual year; such a year counts half

    # All regions together.
    pooled_memory: float = 10
    pooled_middle_memory: float = 3  # for deaths, and young adults' moves
    pooled_recent_memory: float = 1.5
    pooled_kept: float = 0.95  # of the lasting migration's pattern over the ages
    pooled_level_kept: float = 0.75  # of its overall level
    pooled_young_weight: float = 0.6  # of the middle memory, at the ages of leaving home
    pooled_recent_kept: float = 0.8
    pooled_recent_fading: float = 0.7
    deaths_beside_moves: float = 0.3  # where the hazard is so much of the mobility, half of a loss is deaths
    deaths_fall_at_75: float = 0.02  # per year
    deaths_fall_at_92: float = 0.008
    births_memory: float = 0.3
    births_memory_if_few: float = 12  # over the root of the yearly births
    births_trend_kept: float = 0.5
    births_trend_fading: float = 0.8
    births_fall: float = 0.01  # per year at first, whatever the trend: fertility has mostly fallen

    # Each region's lead on that.
    lead_memory: float = 10
    lead_recent_memory: float = 2
    lead_recent_kept: float = 0.5
    lead_recent_fading: float = 0.7
    lead_kept: float = 0.9  # of its pattern over the ages, but for young adults' moves, which all stay
    lead_level_kept: float = 0.7  # of its overall net migration
    lead_births_kept: float = 0.9
    lead_fading: float = 0.94  # but for the pattern of young adults' moves, such as students'
    likeness_ridge: float = 3  # regions
    likeness_size: float = 3000  # a region of so many people teaches half as much as a large one
    # The evidence that a lead needs to be half believed: at all ages, then over ever fewer.
    evidence: tuple[float, ...] = (3, 10, 10, 10)
    evidence_births: float = 300
    other_sex_weight: float = 0.6

    # People who move are replaced by the region's usual residents.
    turnover: float = 1  # times the mobility, in a region of 10,000
    turnover_by_size: float = 0.15
    turnover_births: float = 0.2
    usual_memory: float = 5
    turnover_alone: float = 0.3  # how far a small table's own large and small cohorts fade too

    # The weight of the forecast of totals, on the regions' common growth and on each one's lead.
    totals_common: float = 0.45
    totals_lead: float = 0.5

    def mobility_by_age(self, ages: int) -> Array:
        return _mobility_by_age(tuple(self.mobility), ages)


@lru_cache(8)
def _mobility_by_age(mobility: tuple[float, ...], ages: int) -> Array:
    return np.asarray(np.exp(np.interp(np.arange(ages), MOBILITY_AGES, np.log(mobility))))


@dataclass(frozen=True)
class Doubts:
    """The parts of a forecast's expected error, each for one year."""

    moves: float = 0.02  # of all ages together, as a share of the mobility
    moves_if_unsteady: float = 5  # times the swings in the region's growth
    moves_if_growing: float = 2  # times its growth
    moves_by_age: float = 0.03
    moves_persistence: float = 0.9  # the errors grow with the years to this power
    usual_swing: float = 0.003
    births: float = 0.02
    deaths: float = 0.02
    chance: float = 0.5
    scale: float = 1  # of them all, so that the 80% bounds hold
    hamilton_perry: float = 1.3  # its errors over those of `auto`


@cache
def fitted() -> tuple[Constants, Doubts]:
    priors = load_priors("ages")
    return Constants(**priors["constants"]), Doubts(**priors["doubts"])
