"""XGBoost's gain, as a ranking of the variables' bearing on each region's population (the paper's section 4.4)."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..monitor import SILENT, Monitor
from ..tables.table import Array, Table, objects
from ..text import tr
from .table import Forecast
from .trees import grow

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


def rank_variables(forecasts: Mapping[str, Forecast], every_region: bool, monitor: Monitor = SILENT) -> Importance:
    """`forecasts` are by model. Each region takes fits of its own, so a report makes do with the largest."""
    first, quiet = next(iter(forecasts.values())), monitor.quiet()
    regions = first.by_size()[: None if every_region else _LARGEST] if len(first.names) > 1 else []
    if every_region and not regions:
        monitor.warn(tr("There are no other variables to rank, so IMPORTANCE is empty; set VARIABLES."))

    def of_region(region: int) -> list[list[Array]]:
        observed, futures = first.observed[region], (result.forecast[region] for result in forecasts.values())
        past = _shares(observed, quiet)
        return [[past, _shares(np.where(np.isnan(future), observed, future), quiet)] for future in futures]

    shape = len(regions), len(forecasts), len(PERIODS), len(first.names) - 1
    # Such small fits spend their time in Python, where more threads only wait for each other.
    shares = np.array([of_region(region) for region in monitor.steps(regions)]).reshape(shape).swapaxes(0, 1)
    return Importance(list(forecasts), [first.regions[region] for region in regions], first.names[1:], shares)


def importance_table(importance: Importance) -> Table:
    model, region, period, variable = np.indices(importance.shares.shape).reshape(4, -1)
    return Table(
        {
            "region": objects(importance.regions)[region],
            "model": objects(importance.models)[model],
            "variable": objects(importance.variables)[variable],
            "period": objects(PERIODS)[period],
            "gain": importance.shares.ravel(),
        }
    )


def _shares(values: Array, monitor: Monitor) -> Array:
    """From one region's (years, variables): the population, fitted on the other variables of the same year."""
    values = values[np.isfinite(values[:, 0])]
    gain = np.zeros(values.shape[1] - 1)
    if len(gain) and len(values) and values[:, 0].std() > 0:
        target = (values[:, 0] - values[:, 0].mean()) / values[:, 0].std()
        found = grow(values[:, 1:], target, _OPTIONS, _ROUNDS, monitor).get_score(importance_type="gain")
        gain = np.array([found.get(f"f{place}", 0) for place in range(len(gain))])
    return np.asarray(gain / (gain.sum() or np.nan))
