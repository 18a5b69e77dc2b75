"""Both models, fitted to a table by age as it stood in some year."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..monitor import SILENT, Monitor
from ..tables.table import Array
from .ages import grouped, scaled_to
from .auto import CohortModel
from .catalogue import HAMILTON_PERRY
from .constants import Constants
from .graduation import graduated
from .hamilton_perry import hamilton_perry
from .intercensal import with_years_between

_MEMORY = 20  # years; older counts would weigh next to nothing


def with_sex_axis(people: Array) -> Array:
    """A panel's people as (regions, years, sexes, groups). A table without sex has one."""
    return people if people.ndim == 4 else people[:, :, None]


@dataclass(frozen=True)
class Cohorts:
    """The recent counts by single years of age. Forecasts are in the table's groups, from each region's last year."""

    people: Array  # (regions, years, sexes, ages), NaN in the years without a count
    starts: Array  # of the table's groups
    constants: Constants

    @staticmethod
    def of(people: Array, starts: Array, constants: Constants) -> "Cohorts":
        """`people` is (regions, years, sexes, groups), and every region has a count."""
        is_counted, years = np.isfinite(people[:, :, 0, 0]), np.arange(people.shape[1])
        old_enough = years[is_counted.any(0) & (years < len(years) - _MEMORY)]
        first = min(old_enough.max(initial=0), np.where(is_counted, years, 0).max(1).min())
        return Cohorts(graduated(people[:, first:], starts), starts, constants)

    @cached_property
    def model(self) -> CohortModel:
        years_ago = np.isfinite(self.people[:, ::-1, 0, 0]).argmax(1)
        now = self.people[np.arange(len(years_ago)), -1 - years_ago]
        yearly = with_years_between(self.people, self.constants.mobility_by_age(now.shape[-1]))
        return CohortModel.of(yearly, now, self.constants)

    def forecast(self, model: str, totals: Array, monitor: Monitor = SILENT) -> Array:
        """(regions, steps, sexes, groups). `totals` (regions, steps) is the forecast of the regions' totals."""
        if model == HAMILTON_PERRY:
            return grouped(hamilton_perry(self.people, self.starts, totals.shape[1]), self.starts)
        years = zip(monitor.steps(totals.T), self.model.years(totals), strict=True)
        return np.stack([grouped(people, self.starts) for _, people in years], 1)

    def newcomers(self, added: Array) -> Array:
        """What the people `added` in each year become; both are (regions, steps, sexes, groups)."""
        arrivals = (scaled_to(self.model.pooled_usual, people, self.starts) for people in added.swapaxes(0, 1))
        return np.stack([grouped(people, self.starts) for people in self.model.newcomers(arrivals)], 1)
