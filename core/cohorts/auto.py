"""`auto`: cohorts carried forward a year at a time, by ratios learnt across the regions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ..tables.table import Array
from .ages import ratio, standard_survival
from .constants import Constants
from .rates import Leads, Pooled
from .transitions import Transitions, sources, weighted_sum

_HIGHEST_TURNOVER = 0.6
_CLOSED_ABOVE = 3e5  # people; a table that holds many more keeps its large and small cohorts


@dataclass(frozen=True)
class CohortModel:
    now: Array  # (regions, sexes, ages), in each region's own last year
    pooled: Pooled
    leads: Leads
    usual: Array  # each region's `sources` in a usual year, as shares of its people
    pooled_usual: Array
    constants: Constants

    @staticmethod
    def of(people: Array, now: Array, constants: Constants) -> "CohortModel":
        """`people` is (regions, years, sexes, ages), with NaN only before a region's first count and after its last."""
        people, is_known = np.nan_to_num(people), np.isfinite(people[:, :, :1, :1])
        is_step = is_known[:, 1:] & is_known[:, :-1]
        steps = Transitions.of(sources(people[:, :-1], constants) * is_step, people[:, 1:] * is_step, constants)

        def usual(people: Array) -> Array:
            totals = people.sum((2, 3))
            weights = (totals > 0) * np.exp(-np.arange(totals.shape[1])[::-1] / constants.usual_memory)
            weights = ratio(weights, totals * weights.sum(1, keepdims=True), 0)
            return sources(weighted_sum(weights, people), constants)

        pooled, leads = Pooled.of(steps, constants), Leads.of(steps, now, constants)
        return CohortModel(now, pooled, leads, usual(people), usual(people.sum(0, keepdims=True))[0], constants)

    def years(self, totals: Array) -> Iterator[Array]:
        """Each later year's people. `totals` (regions, steps) is another forecast, whose growth they lean toward."""
        people, constants = self.now, self.constants
        growth = np.diff(np.log(np.column_stack([people.sum((1, 2)), totals]) + 1))
        for ahead, other_growth in enumerate(growth.T, 1):
            size, source = people.sum((1, 2)), sources(people, constants)
            cohorts = (ratio(source.sum(0), size.sum(), 0) + 1e-6) / (self.pooled_usual + 1e-6)
            ratios = self.pooled.ratios(ahead, 1 / cohorts)
            people = self._turned_over(source, size, cohorts) * ratios * self.leads.factors(ahead)
            # What one region gains on the others, they lose.
            people *= ratio(source.sum(0) * ratios, people.sum(0), 1) ** (1 - 1 / len(people))
            people = self._leaning(people, other_growth - np.log((people.sum((1, 2)) + 1) / (size + 1)))
            yield people

    def newcomers(self, arrivals: Iterable[Array]) -> Iterator[Array]:
        """Each later year's people from its and the earlier years' `arrivals`, who stay, age, die and have children."""
        people, survival = np.zeros_like(self.now), standard_survival(*self.now.shape[1:])
        for ahead, arriving in enumerate(arrivals, 1):
            people = sources(people, self.constants) * survival
            people[..., 0] *= self.pooled.ratios(ahead)[:, 0] * self.leads.factors(ahead)[..., 0]
            people += arriving
            yield people

    def _turned_over(self, source: Array, size: Array, cohorts: Array) -> Array:
        """Those who move are replaced by the region's usual people, so a student town's peak does not age."""
        constants = self.constants
        turnover = constants.turnover * ((size[:, None, None] + 100) / 1e4) ** -constants.turnover_by_size
        turnover = np.minimum(turnover * constants.mobility_by_age(source.shape[-1]), _HIGHEST_TURNOVER)
        turnover[..., 0] = constants.turnover_births
        # `cohorts` are sizes over the usual, in all regions. A large one is large among those who arrive too.
        cohorts = cohorts ** (1 - constants.turnover_alone / (1 + size.sum() / _CLOSED_ABOVE))
        return np.asarray(source + turnover * (self.usual * cohorts * size[:, None, None] - source))

    def _leaning(self, people: Array, gap: Array) -> Array:
        """Close a part of each region's `gap` in log growth, at the ages at which people move."""
        constants, size = self.constants, people.sum((1, 2))
        common, mobility = ratio(gap @ size, size.sum(), 0), constants.mobility_by_age(people.shape[-1])
        change = constants.totals_common * common + constants.totals_lead * (gap - common)
        pull = ratio(change * size, (people @ mobility).sum(1), 0)
        return np.asarray(people * np.exp(np.clip(pull[:, None, None] * mobility, -1, 1)))
