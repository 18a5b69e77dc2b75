"""How wrong a forecast by age is likely to be, before any backtest.

A cohort gathers four kinds of error as it ages: in the moves at the ages that it passes, in the births that start it,
in its deaths, and by the chance of small numbers. The first three are shared by neighbouring ages, so they add up
over a band, while chance averages out.
"""

from dataclasses import dataclass, replace

import numpy as np

from ..forecasting.gaps import mean_of_known
from ..tables.table import Array
from .ages import aged, grouped, standard_survival
from .bands import in_band
from .constants import Constants, Doubts

_RECENT_YEARS = 10
_SWINGS_ASSUMED = 3  # years that the usual swing is worth beside a region's own
_AGES_ALIKE = 8  # so many neighbouring ages err together
_BIRTHS_PERSISTENCE = 0.75
_NOBODY = 0.1  # even an empty group may gain somebody


@dataclass(frozen=True)
class Risks:
    """What some forecasts of `people` are exposed to. The arrays broadcast together."""

    people: Array
    moves: Array
    births: Array
    deaths: Array
    chance: Array
    width: Array  # in years of age
    ahead: Array
    pace: Array  # the region's recent yearly growth
    swings: Array  # about that pace, summed
    swing_count: Array

    def expected_error(self, doubts: Doubts) -> Array:
        """In log(people + 1). A region whose growth has swung, or is fast, is less sure of its moves."""
        swing = (self.swings + _SWINGS_ASSUMED * doubts.usual_swing) / (self.swing_count + _SWINGS_ASSUMED)
        unsure = doubts.moves**2 + (doubts.moves_if_unsteady * swing) ** 2 + (doubts.moves_if_growing * self.pace) ** 2
        unsure = unsure + doubts.moves_by_age**2 / (1 + self.width / _AGES_ALIKE)
        variance = self.moves**2 * (unsure * self.ahead ** (2 * doubts.moves_persistence - 2.0))
        variance += (doubts.births * self.births) ** 2 + (doubts.deaths * self.deaths) ** 2
        return np.asarray(doubts.scale * np.sqrt(variance + doubts.chance**2 * self.chance) / (self.people + 1))


@dataclass(frozen=True)
class Doubt:
    """Of a forecast `future`, (regions, steps, sexes, groups)."""

    future: Array
    exposure: Array  # of one person to moves, births, deaths and chance: (4, steps, sexes, groups)
    widths: Array  # of the groups, in years
    growth: Array  # the last three of `Risks`: (3, regions)
    doubts: Doubts

    @staticmethod
    def of(future: Array, totals: Array, starts: Array, constants: Constants, doubts: Doubts) -> "Doubt":
        """`totals` are the regions' past ones, (regions, years)."""
        widths = np.diff(starts, append=starts[-1] + 1)
        exposure = grouped(_exposure(future.shape[1], future.shape[2], starts[-1] + 1, constants), starts) / widths
        return Doubt(future, exposure, widths, _growth(totals), doubts)

    def of_regions(self, rows: slice) -> "Doubt":
        return replace(self, future=self.future[rows], growth=self.growth[:, rows])

    def of_band(self, band: Array) -> Risks:
        """(regions, steps)."""
        exposed = np.einsum("rysg,kysg->kry", self.future + _NOBODY, self.exposure * band, optimize=True)
        (moves, births, deaths, chance), people = exposed, in_band(self.future, band)
        width, ahead = self.widths[band].sum(), np.arange(1, people.shape[1] + 1)
        return Risks(people, moves, births, deaths, chance, width, ahead, *self.growth[..., None])

    def of_groups(self) -> Risks:
        """(regions, steps, sexes, groups)."""
        moves, births, deaths, chance = (self.future + _NOBODY) * self.exposure[:, None]
        ahead, growth = np.arange(1, self.future.shape[1] + 1)[:, None, None], self.growth[..., None, None, None]
        return Risks(self.future, moves, births, deaths, chance, self.widths, ahead, *growth)


def _exposure(steps: int, sexes: int, ages: int, constants: Constants) -> Array:
    mobility = np.broadcast_to(constants.mobility_by_age(ages), (sexes, ages))
    hazard, exposure = -np.log(standard_survival(sexes, ages)), np.zeros((steps + 1, 4, sexes, ages))
    for ahead in range(1, steps + 1):
        exposure[ahead] = aged(exposure[ahead - 1])
        exposure[ahead, ..., -1] = exposure[ahead - 1, ..., -2:] @ [0.25, 0.75]
        moves, births, deaths, chance = exposure[ahead]
        moves += mobility
        deaths += hazard
        chance += (2 * mobility + hazard) * (1 - chance / 2).clip(0)
        mothers = exposure[ahead - 1, :, 0, round(constants.mothers_age)]
        moves[:, 0], births[:, 0], chance[:, 0] = mothers[0], mothers[1] + ahead**_BIRTHS_PERSISTENCE, 1
    return exposure[1:].swapaxes(0, 1)


def _growth(totals: Array) -> Array:
    is_counted = np.isfinite(totals)
    order = np.argsort(is_counted, axis=1, kind="stable")[:, -_RECENT_YEARS - 1 :]
    growth = np.diff(np.log1p(np.take_along_axis(totals, order, 1))) / np.diff(order)
    pace = np.nan_to_num(mean_of_known(growth, 1))
    count = (is_counted.sum(1) - 2).clip(0, _RECENT_YEARS - 1)
    return np.stack([pace, np.nansum(np.abs(growth - pace[:, None]), 1), count])
