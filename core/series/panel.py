"""Every region's yearly series."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Any

import numpy as np

from ..tables.table import Array


@dataclass(frozen=True)
class Origin:
    """Where a panel came from. The arrays have an item for each year that a row of the table gives a region."""

    region_fields: list[str]
    regions: Array  # places among the regions as they were read
    years: Array
    rows: Array  # counted from the table's first


@dataclass(frozen=True)
class Panel:
    """Floats by region and year, with NaN for missing.

    `groups` names the further axes of `population`, in order, with their labels. A table by age has
    `{"sex": ["female", "male"], "age": [0, 5, 10]}`, where an age is its group's lower bound and the last is open.
    Gaps are left for the forecasters to fill, so that their backtests see no future.
    """

    regions: list[str]  # ids, sorted, as typed
    years: Array  # every calendar year from the first to the last
    population: Array  # (regions, years, *groups)
    variables: Mapping[str, Array] = field(default_factory=dict)  # by field, each (regions, years)
    population_field: str = "population"
    groups: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    labels: Mapping[str, list[str | None]] = field(default_factory=dict)  # by field, one per region
    region_names: Mapping[str, str] = field(default_factory=dict)  # by id, where the table has names beside ids
    # Each of the table's fields, a yearly column too: its key in `series`, or None if it was not asked for.
    fields: Mapping[str, str | None] = field(default_factory=dict)
    origin: Origin | None = None

    @property
    def totals(self) -> Array:
        """The population of all groups together: (regions, years)."""
        return self.population.sum(tuple(range(2, self.population.ndim)))

    @property
    def series(self) -> dict[str, Array]:
        """The total population and the variables, by field."""
        return {self.population_field: self.totals, **self.variables}

    def of_regions(self, kept: Array) -> "Panel":
        """Only the regions where `kept` is true."""
        return replace(
            self,
            regions=list(compress(self.regions, kept)),
            population=self.population[kept],
            variables={name: values[kept] for name, values in self.variables.items()},
            labels={name: list(compress(values, kept)) for name, values in self.labels.items()},
        )

    def of_years(self, first: int, last: int) -> "Panel":
        kept = (first <= self.years) & (self.years <= last)
        variables = {name: values[:, kept] for name, values in self.variables.items()}
        return replace(self, years=self.years[kept], population=self.population[:, kept], variables=variables)

    def trimmed(self) -> "Panel":
        """From the first population to the last value of any field."""
        given = np.isfinite(list(self.series.values())).any((0, 1))
        return self.of_years(self.years[np.isfinite(self.totals).any(0)][0], self.years[given][-1])
