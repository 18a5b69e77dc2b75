"""XGBoost's gain, as a ranking of the variables' bearing on each region's population (the paper's section 4.4)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..monitor import SILENT, Monitor
from ..tables.table import Array, Table
from ..text import tr
from . import fields
from .boosting import grow
from .results import Outcome

PERIODS = ("observed", "with_forecast")
_OPTIONS = {"max_depth": 3, "eta": 0.3, "tree_method": "exact", "base_score": 0}
_ROUNDS = 15
_LARGEST = 100


@dataclass(frozen=True)
class Importance:
    """`shares` of the gain are (models, regions, PERIODS, variables), and NaN where nothing varies."""

    models: list[str]
    regions: list[str]  # the largest first
    variables: list[str]  # all but the population
    shares: Array


def rank_variables(outcomes: Sequence[Outcome], every_region: bool, monitor: Monitor = SILENT) -> Importance:
    """Each region takes fits of its own, so a report makes do with the largest."""
    forecasts = {outcome.model: outcome.forecast for outcome in outcomes}
    first, quiet = next(iter(forecasts.values())), monitor.quiet()
    variables = [name for name in first.series if name != first.population_field]
    regions = first.by_size() if variables else []
    if not every_region:
        regions = regions[:_LARGEST]
    elif not regions:
        monitor.warn(tr("There are no other variables to rank, so IMPORTANCE is empty; set VARIABLES."))

    def gains(values: Mapping[str, Array], region: int) -> Array:
        inputs = np.column_stack([values[name][region] for name in variables])
        return _shares(values[first.population_field][region], inputs, quiet)

    observed = {name: paths.observed for name, paths in first.series.items()}
    extended = [{name: paths.values for name, paths in each.series.items()} for each in forecasts.values()]
    shares = np.empty((len(forecasts), len(regions), len(PERIODS), len(variables)))
    # Such small fits spend their time in Python, where more threads only wait for each other.
    for place, region in enumerate(monitor.steps(regions)):
        past = gains(observed, region)
        shares[:, place] = [[past, gains(values, region)] for values in extended]
    return Importance(list(forecasts), [first.regions[region] for region in regions], variables, shares)


def importance_table(importance: Importance) -> Table:
    axes = {
        "model": importance.models,
        "region": importance.regions,
        "period": PERIODS,
        "variable": importance.variables,
    }
    rows = pd.MultiIndex.from_product(list(axes.values()), names=list(axes)).to_frame(index=False)
    return Table.of_frame(rows.assign(gain=importance.shares.ravel())[list(fields.IMPORTANCE)])


def _shares(population: Array, variables: Array, monitor: Monitor) -> Array:
    """One region's population, fitted on the `variables` (years, variables) of the same year."""
    known = np.isfinite(population)
    people, gain = population[known], np.zeros(variables.shape[1])
    if len(people) and people.std() > 0:
        booster = grow(variables[known], (people - people.mean()) / people.std(), _OPTIONS, _ROUNDS, monitor)
        found = booster.get_score(importance_type="gain")
        gain = np.array([found.get(f"f{place}", 0) for place in range(len(gain))])
    return np.asarray(gain / (gain.sum() or np.nan))
