"""The cohort ratios to carry forward: those of all regions together, and each region's lead on them."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..tables.table import Array
from .ages import ratio, standard_survival
from .constants import Constants
from .transitions import Transitions, weighted_sum

_WIDTHS = (1000, 7, 2, 0.5)  # in years of age, for `Constants.evidence`
_STRIKING = 4  # standard errors; a lead beyond them is believed whatever its neighbours say
_HANDFUL = 20
_MOST_FADED = 0.5  # so that a city goes on losing families to its suburbs
_DEATHS_VARY = 0.2  # between regions, as a share of the hazard
_POOL_SPEAKS = 3000  # people in an age; so many outweigh the standard life table
_FEW_BIRTHS = 500
_USUAL_CHILDREN, _USUAL_BIRTHS = 1.7, 5  # to a woman where nothing is known, and the births that this is worth
_TREND_YEARS = 1.5
_BIRTHS_FALL_FADING = 0.9
_MOVING_AGES = slice(1, 50)  # at which deaths are few beside moves
_TELLING_AGES = (slice(5, 15), slice(20, 30), slice(65, None))


@dataclass(frozen=True)
class Pooled:
    """Log cohort ratios of all regions together, each (sexes, ages), and the births to a woman."""

    lasting: Array
    recent: Array
    middle: Array  # with a memory between those
    middle_lag: float  # the mean age of its evidence, in years
    births: Array  # (sexes,)
    births_trend: float
    births_lag: float
    constants: Constants

    @staticmethod
    def of(steps: Transitions, constants: Constants) -> "Pooled":
        pool = Transitions.of(steps.before.sum(0, keepdims=True), steps.after.sum(0, keepdims=True), constants)
        survival = standard_survival(*pool.after.shape[2:])

        def log_ratios(memory: float) -> Array:
            weights = pool.weights(memory)
            expected = weighted_sum(weights, pool.before) * survival
            excess = weighted_sum(weights, pool.after) - expected
            lead = _believed(excess, expected, constants)
            lead += (excess - lead * expected) / (expected + _POOL_SPEAKS)
            return np.asarray(np.log(survival * np.maximum(1 + lead[0], 0.05)))

        def lag(weights: Array) -> float:
            return float(ratio(weights @ pool.years_ago, weights.sum(), 0))

        babies, women = pool.after[0, :, :, 0], pool.before[0, :, 0, 0]
        yearly = babies.sum() / max((women > 0).sum(), 1)

        def fertility(memory: float) -> tuple[float, float]:
            weights = (women > 0) * np.exp(-pool.years_ago / memory)
            children = (weights @ babies.sum(1) + _USUAL_BIRTHS) / (weights @ women + _USUAL_BIRTHS / _USUAL_CHILDREN)
            return float(np.log(children)), lag(weights)

        memory = constants.births_memory + constants.births_memory_if_few / np.sqrt(yearly + 1)
        (now, now_lag), (earlier, earlier_lag) = fertility(memory), fertility(memory + _TREND_YEARS)
        by_sex = babies.sum(0) + _FEW_BIRTHS
        return Pooled(
            log_ratios(constants.pooled_memory),
            log_ratios(constants.pooled_recent_memory),
            log_ratios(constants.pooled_middle_memory),
            lag(pool.weights(constants.pooled_middle_memory)[0]),
            np.exp(now) * by_sex / by_sex.sum(),
            (now - earlier) / (earlier_lag - now_lag + 1) * yearly / (yearly + _FEW_BIRTHS),
            now_lag,
            constants,
        )

    def ratios(self, ahead: int, room: Array | float = 1) -> Array:
        """For the year so far `ahead`. Migration goes from its recent rate to its lasting one, and deaths fall.

        `room` is each age's usual size over its cohort's: as many migrants join a small cohort as a large one.
        """
        constants, (sexes, ages) = self.constants, self.lasting.shape
        hazard, mobility = -np.log(standard_survival(sexes, ages)), constants.mobility_by_age(ages)
        mean_age = np.append(np.arange(ages - 1), ages + 5)
        fall = np.interp(mean_age, [75, 92], [constants.deaths_fall_at_75, constants.deaths_fall_at_92])
        dying = self.middle * np.exp(-fall * (ahead + self.middle_lag))

        net = self.lasting + hazard
        level = mobility * net[:, _MOVING_AGES].mean() / mobility[_MOVING_AGES].mean()
        moving = constants.pooled_kept * (net - level) + constants.pooled_level_kept * level
        moving += constants.pooled_young_weight * _leaving_home(ages) * (self.middle - self.lasting)
        moving += constants.pooled_recent_kept * constants.pooled_recent_fading**ahead * (self.recent - self.lasting)
        moving *= np.where(mean_age < _MOVING_AGES.stop, np.clip(room, 0.5, 1.5), 1)

        is_deaths = hazard**2 / (hazard**2 + (constants.deaths_beside_moves * mobility) ** 2)
        ratios = np.exp(is_deaths * dying + (1 - is_deaths) * (moving - hazard))
        trend_years = self.births_lag + (constants.births_trend_fading ** np.arange(ahead)).sum()
        fall = constants.births_fall * (_BIRTHS_FALL_FADING ** np.arange(ahead)).sum()
        ratios[:, 0] = self.births * np.exp(constants.births_trend_kept * self.births_trend * trend_years - fall)
        return np.asarray(ratios)


@dataclass(frozen=True)
class Leads:
    """The share by which each region's cohort ratios pass the pooled ones, each (regions, sexes, ages)."""

    lasting: Array
    fading: Array  # the part of `lasting` that weakens with the years
    recent: Array
    constants: Constants

    @staticmethod
    def of(steps: Transitions, now: Array, constants: Constants) -> "Leads":
        by_pool = steps.before * ratio(steps.after.sum(0), steps.before.sum(0), 1)
        mobility, age = constants.mobility_by_age(now.shape[-1]), np.arange(now.shape[-1])
        young = _leaving_home(len(age))

        def leads(memory: float) -> tuple[Array, Array]:
            weights = steps.weights(memory)
            expected = weighted_sum(weights, by_pool)
            lead = _lead(weighted_sum(weights, steps.after) - expected, expected, now, constants)
            # Whom a place draws at 18 and loses at 24 is in its nature; only their balance fades.
            balance = ratio((lead * expected) @ young, (mobility * expected) @ young, 0)[..., None] * mobility
            return lead, np.where(age > 0, young * balance + (1 - young) * lead, 0)

        return Leads(*leads(constants.lead_memory), leads(constants.lead_recent_memory)[0], constants)

    def factors(self, ahead: int) -> Array:
        constants = self.constants
        lead = self.lasting - self.fading * _MOST_FADED * (1 - constants.lead_fading**ahead)
        lead += constants.lead_recent_kept * constants.lead_recent_fading**ahead * (self.recent - self.lasting)
        return np.asarray(np.maximum(1 + lead, 0.1))


def _lead(excess: Array, expected: Array, now: Array, constants: Constants) -> Array:
    """What regions like it show, corrected by a region's own evidence. All are (regions, sexes, ages)."""
    movers = (expected * constants.mobility_by_age(now.shape[-1]))[..., 1:].sum((1, 2))
    alike = _of_like_regions(excess / (expected + 5), excess[..., 1:].sum((1, 2)) / (movers + 50), now, constants)
    smooth = _kernel(now.shape[-1], 0.7)
    usual = ratio(np.tensordot(alike, smooth, 1), smooth.sum(0), 0)
    lead = usual + _believed(excess - usual * expected, expected, constants)
    level = ratio((lead * expected)[..., 1:].sum((1, 2)), movers, 0)[:, None, None]
    level = level * constants.mobility_by_age(now.shape[-1])
    kept = constants.lead_kept + (1 - constants.lead_kept) * _leaving_home(now.shape[-1])
    lead = kept * (lead - level) + constants.lead_level_kept * level

    fertility, extra, births = alike[..., 0].mean(1), excess[..., 0].sum(1), expected[..., 0].sum(1)
    fertility += (extra - fertility * births) / (births + constants.evidence_births)
    lead[..., 0] = constants.lead_births_kept * fertility[:, None]
    return np.asarray(lead)


def _of_like_regions(leads: Array, migration: Array, now: Array, constants: Constants) -> Array:
    """A ridge regression of the regions' leads on their size, net migration and age structure."""
    size = now.sum((1, 2))
    shares = [np.log((now[..., ages].sum((1, 2)) + 1) / (size + 10)) for ages in _TELLING_AGES]
    traits = np.column_stack([np.log(size + 50), migration, *shares])
    weights = size / (size + constants.likeness_size) + 1e-9
    traits -= np.average(traits, 0, weights)
    traits = np.clip(traits / np.sqrt(np.average(traits**2, 0, weights) + 1e-4), -4, 4)
    traits = np.column_stack([np.ones(len(size)), traits])
    weighted, ridge = traits.T * weights, constants.likeness_ridge * np.eye(traits.shape[1])
    slopes = np.linalg.solve(weighted @ traits + ridge, weighted @ leads.reshape(len(size), -1))
    return np.asarray(traits @ slopes).reshape(leads.shape)


def _believed(excess: Array, expected: Array, constants: Constants) -> Array:
    """`excess / expected` without its noise, and 0 for births.

    It is fitted to all ages, and what is left to ever fewer, each time as far as the evidence goes. So a village
    gets a broad curve and a city its own ratios.
    """
    sexes, ages = excess.shape[1:]
    mobility, hazard = constants.mobility_by_age(ages), -np.log(standard_survival(sexes, ages))
    scale = mobility + _DEATHS_VARY * hazard
    precision = expected * scale**2 / (2 * mobility + hazard)
    precision[..., 0] = 0
    seen, believed = ratio(excess, expected * scale, 0), np.zeros_like(excess)
    for width, needed in zip(_WIDTHS, constants.evidence, strict=True):
        nearby = np.tensordot([precision * (seen - believed), precision], _kernel(ages, width), 1)
        if sexes == 2:
            nearby += nearby[:, :, ::-1] * (1 if width > ages else constants.other_sex_weight)
        believed += nearby[0] / (nearby[1] + needed)
    # A few people more than hardly any are no surprise.
    surprise = (precision * (seen - believed) ** 2 * expected / (expected + np.abs(excess) + _HANDFUL)) ** 2
    return np.asarray(scale * (believed + (seen - believed) * surprise / (surprise + _STRIKING**4)))


def _leaving_home(ages: int) -> Array:
    """From 0 to 1, how far the moves at each age are those of students and first jobs."""
    return np.asarray(np.interp(np.arange(ages), [14, 17, 27, 33], [0, 1, 1, 0]))


@cache
def _kernel(ages: int, width: float) -> Array:
    """How much each age learns from each other. Births stand apart, and at narrow widths the open group does too."""
    age = np.arange(ages, dtype=float)
    age[-1] += 10 if width < 2 else 0
    kernel = np.exp(-0.5 * ((age[:, None] - age) / width) ** 2)
    kernel[0] = kernel[:, 0] = 0
    return np.asarray(np.where(kernel > 1e-9, kernel, 0))
