"""Each year's step of every cohort, and how much of a lesson that year is."""

from dataclasses import dataclass

import numpy as np

from ..forecasting.gaps import median_of_known
from ..tables.table import Array
from .ages import aged, grouped, ratio
from .constants import Constants

_FEWEST_YEARS = 4  # to tell an odd one


def sources(people: Array, constants: Constants) -> Array:
    """Whom next year's people of each age come from: the age below, and for babies the women of childbearing age."""
    result = aged(people)
    fertility = np.exp(
        -0.5 * ((np.arange(people.shape[-1]) - constants.mothers_age) / constants.mothers_age_spread) ** 2
    )
    result[..., 0] = people[..., :1, :] @ (fertility / fertility.sum())
    return result


@dataclass(frozen=True)
class Transitions:
    """`before` and `after` are (regions, years, sexes, ages) by the age reached, and 0 where a year is unknown."""

    before: Array
    after: Array
    trust: Array  # (regions, years), from 0 to 1

    @staticmethod
    def of(before: Array, after: Array, constants: Constants) -> "Transitions":
        """A year unlike the region's others, such as a rebasing to a census or a wave of refugees, counts little."""
        decades = np.arange(1, before.shape[-1] - 10, 10)
        were, are = (grouped(each, decades).sum(2).swapaxes(0, 1) for each in (before, after))
        is_known = were.any(-1)
        ratios = np.where(is_known[..., None], (are + 1) / (were + 1), np.nan)
        distance = (np.abs(ratios - median_of_known(ratios)) * were).sum(-1) / (were.sum(-1) + 1)
        oddness = distance / (constants.odd_year * (median_of_known(distance) + 1e-3))
        trust = np.where(is_known.sum(0) >= _FEWEST_YEARS, 1 / (1 + oddness**4), 1)
        return Transitions(before, after, np.where(is_known, trust, 0).T)

    @property
    def years_ago(self) -> Array:
        return np.arange(self.trust.shape[1])[::-1]

    def weights(self, memory: float) -> Array:
        """(regions, years). They add up to the number of equal years that they are worth."""
        weights = self.trust * np.exp(-self.years_ago / memory)
        return weights * ratio(weights.sum(1, keepdims=True), (weights**2).sum(1, keepdims=True), 0)


def weighted_sum(weights: Array, people: Array) -> Array:
    """Over the years: (regions, years) and (regions, years, sexes, ages) to (regions, sexes, ages)."""
    return np.asarray(weights[:, None] @ people.reshape(*weights.shape, -1)).reshape(len(people), *people.shape[2:])
