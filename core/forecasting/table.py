"""A finished forecast, and the long table that users get of it."""

from dataclasses import dataclass

import numpy as np

from ..tables.table import Array, Table, objects

KINDS = ("observed", "fitted", "forecast")
BOUNDS = ("lower_80", "upper_80", "lower_95", "upper_95")


@dataclass(frozen=True)
class Forecast:
    """`observed`, `fitted` and `forecast` are (regions, years, names), with NaN where there is no such value."""

    regions: list[str]
    years: Array  # past and future
    names: list[str]  # the population first
    observed: Array
    fitted: Array
    forecast: Array
    bounds: Array  # of `forecast`: (BOUNDS, regions, years, names)
    models: list[str]  # one for each region

    @property
    def population(self) -> Array:
        """Observed, then forecast: (regions, years)."""
        return np.where(np.isnan(self.forecast[:, :, 0]), self.observed[:, :, 0], self.forecast[:, :, 0])

    @property
    def jump_off(self) -> int:
        """The place among `years` of the last one with an observed population."""
        return int(np.flatnonzero(np.isfinite(self.observed[:, :, 0]).any(0))[-1])

    @property
    def change_pct(self) -> Array:
        """Each region's, from the jump-off to the last year; NaN from a population of zero."""
        now, then = self.population[:, [self.jump_off, -1]].T
        return np.asarray(100 * (then - now) / np.where(now > 0, now, np.nan))

    def by_size(self) -> list[int]:
        """The regions' places, from the largest population at the jump-off to the smallest."""
        return np.argsort(-self.population[:, self.jump_off], kind="stable").tolist()


def long_table(result: Forecast) -> Table:
    """A row for each value, ordered by region, variable, kind and year. Only forecasts have bounds."""
    values = np.stack([result.observed, result.fitted, result.forecast]).transpose(1, 3, 0, 2)
    region, variable, kind, year = np.nonzero(np.isfinite(values))
    bounds = np.where(kind == KINDS.index("forecast"), result.bounds[:, region, year, variable], np.nan)
    return Table(
        {
            "region": objects(result.regions)[region],
            "year": np.asarray(result.years, np.int64)[year],
            "variable": objects(result.names)[variable],
            "kind": objects(KINDS)[kind],
            "value": values[region, variable, kind, year],
            **dict(zip(BOUNDS, bounds, strict=True)),
            "model": objects(result.models)[region],
        }
    )
