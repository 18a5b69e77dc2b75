"""A table's past, made fit to forecast from. Every forecasting algorithm starts here."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import InputError
from ..monitor import SILENT, Monitor
from ..series.panel import Panel
from ..tables.table import Array, objects
from ..text import listing, tr
from .boundary_changes import on_todays_boundaries, undeclared
from .gaps import has_values
from .hierarchy import Hierarchy, split_parents
from .screening import spliced, without_errors


@dataclass(frozen=True)
class Past:
    """The regions that are no parents. With predictors, their years may go on past the last count."""

    observed: Panel  # without its errors, and on today's boundaries as far as CHANGES says
    modelled: Panel  # without blips and steps too
    factors: Array  # (regions, years): what the observed population was multiplied by to close its steps
    absent: Array  # (regions, years): the region did not exist, and its people were counted in another
    hierarchy: Hierarchy  # of all regions that there have been
    parents: Panel  # the rows that parents have of their own, future years included

    @property
    def is_gone(self) -> Array:
        """The regions that were merged or recoded, and get no forecast."""
        return self.absent[:, -1]

    @property
    def today(self) -> Hierarchy:
        """In which no parent holds a region that is gone."""
        return self.hierarchy.without(self.is_gone)

    def sum(self, values: Array) -> Array:
        """Past values (regions, years, ...) to (parents, years, ...), over the regions of each year."""
        sums = self.hierarchy.sum(np.where(self.absent.T, 0, values.T).T)
        sums[self.hierarchy.sum(~self.absent) == 0] = np.nan
        return sums

    def observed_parents(self) -> Array:
        """Their populations: the sums of their regions, or their own rows where a region has a gap."""
        sums, years = self.sum(self.observed.population), self.observed.years
        rows = [self.hierarchy.parents.index(parent) for parent in self.parents.regions]
        sums[rows] = np.where(np.isnan(sums[rows]), self.parents.of_years(years[0], years[-1]).population, sums[rows])
        return sums


def prepare(
    panel: Panel,
    parent_field: str | None = None,
    changes: pd.DataFrame | None = None,
    monitor: Monitor = SILENT,
    predictors: Sequence[str] | None = None,
) -> Past:
    """Only a regression has `predictors`. Their future values are kept, and so is a step that they may explain."""
    is_empty = ~has_values(panel.totals)
    if is_empty.any():
        message = tr("Left out regions that have no population in any year: {regions}.")
        monitor.warn(message.format(regions=listing(objects(panel.regions)[is_empty])))
    if panel.origin and (unused := np.unique(panel.origin.years[panel.origin.years > panel.years[-1]])).size:
        message = tr("The rows of {years} have no value in any field that was chosen, so they change nothing.")
        monitor.warn(message.format(years=listing(unused)))
    panel = panel.of_regions(~is_empty)
    named = set(panel.labels[parent_field]) if parent_field else set()
    panel = without_errors(panel, np.array([region in named for region in panel.regions]), monitor)
    if changes is not None:
        panel = on_todays_boundaries(panel, changes, monitor)
    panel, parents, hierarchy = split_parents(panel, parent_field, monitor)
    panel = _to_last_count(panel.trimmed(), monitor) if predictors is None else panel.trimmed()
    absent = undeclared(panel, panel.labels[parent_field] if parent_field else [None] * len(panel.regions), monitor)
    modelled, factors = spliced(panel, predictors or (), monitor)
    return Past(panel, modelled, factors, absent, hierarchy, parents)


def _to_last_count(panel: Panel, monitor: Monitor) -> Panel:
    """Offices publish births a year before the population. Any later values are a scenario, which would go unused."""
    last = panel.years[np.isfinite(panel.totals).any(0)][-1]
    fields = listing(
        name for name, values in panel.variables.items() if np.isfinite(values[:, panel.years > last]).any()
    )
    if panel.years[-1] > last + 1:
        message = tr(
            "The table has values of {fields} after its last population, in {year}, and they cannot steer this "
            "forecast; give the added people in SCENARIOS, or use dynamicregression, or leave out those rows."
        )
        raise InputError(message.format(fields=fields, year=last))
    if fields:
        message = tr("The values of {fields} in {year} are not used, as that year has no population; see SCENARIOS.")
        monitor.warn(message.format(fields=fields, year=last + 1))
    return panel.of_years(panel.years[0], last)
