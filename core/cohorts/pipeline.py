"""The whole job: prepare the table, backtest, carry the cohorts forward, meet the controls, and set the bounds."""

from dataclasses import replace

import numpy as np

from ..forecasting.backtest import backtest
from ..forecasting.catalogue import HORIZON
from ..forecasting.fields import BASELINE
from ..forecasting.forecaster import Request
from ..forecasting.pipeline import ForecastJob, members_of, require_for
from ..forecasting.plans import NO_PLANS, Plans, added_people
from ..monitor import SILENT, Monitor
from ..series.panel import Panel
from ..tables.table import Array
from .backtest import backtest_ages, scores_of
from .bands import bands_of
from .catalogue import AUTO, HAMILTON_PERRY
from .checks import check_ages, check_size, with_every_group
from .constants import Constants, Doubts, fitted
from .models import Cohorts, with_sex_axis
from .reconcile import Reconciler
from .results import AgeOutcome


def forecast_by_age(
    panel: Panel,
    model: str = AUTO,
    *,
    age_bands: str | None = None,
    horizon: int = HORIZON,
    end_year: int | None = None,
    parent_field: str | None = None,
    plans: Plans = NO_PLANS,
    priors: tuple[Constants, Doubts] | None = None,
    seed: int = 0,
    monitor: Monitor = SILENT,
) -> AgeOutcome:
    """Every region is forecast from its own last year. `auto` is backtested beside Hamilton-Perry."""
    # Hamilton-Perry has no use for totals, and takes only the years of their backtests.
    totals_model, (constants, doubts) = AUTO if model == AUTO else "trend", priors or fitted()
    require_for([totals_model])
    starts = np.array(panel.groups["age"])
    check_ages(starts)
    bands = bands_of(age_bands, starts)
    job = ForecastJob.of(with_every_group(panel, monitor), horizon, end_year, parent_field, plans, monitor)
    check_size(job, 1 if plans.scenarios is None else 1 + plans.scenarios.scenario.nunique())
    past, added = job.past, _added(job, plans, constants.mobility_by_age(starts[-1] + 1)[starts], monitor)

    of_totals = replace(past.modelled, population=past.modelled.totals, groups={})
    request = Request(job.steps, False, None, seed, monitor.part(0, 0.3))
    totals = backtest(members_of(totals_model), of_totals, job.horizon, request)[panel.population_field]
    people, models = with_sex_axis(past.modelled.population), list(dict.fromkeys([model, HAMILTON_PERRY]))
    folds = backtest_ages(people, starts, models, totals.folds, constants, monitor.part(0.3, 0.7))

    # As published, Hamilton-Perry takes a step in the counts for growth.
    counts, is_there = people if model == AUTO else with_sex_axis(past.observed.population), ~past.is_gone
    cohorts = Cohorts.of(counts[is_there], starts, constants)
    future = cohorts.forecast(model, totals.future[is_there], monitor.part(0.7, 0.8))
    if model == HAMILTON_PERRY:
        doubts = replace(doubts, scale=doubts.scale * doubts.hamilton_perry)
    reconciler = Reconciler(job, panel, model, bands, folds, constants, doubts, monitor.part(0.8, 1))
    scenarios = {BASELINE: reconciler.baseline(future)}
    for name, arrivals in added.items():
        scenarios[name] = reconciler.with_more(scenarios[BASELINE], cohorts.newcomers(arrivals[is_there]))
    return AgeOutcome(
        model,
        scenarios,
        panel.groups.get("sex", ["total"]),
        starts,
        {each: scores_of(folds, each, bands, starts) for each in models},
        [int(past.modelled.years[fold.origin]) for fold in folds],
        len(past.modelled.regions),
    )


def _added(job: ForecastJob, plans: Plans, mobility: Array, monitor: Monitor) -> dict[str, Array]:
    """By scenario, the people who come in each year. A row without ages has them at the ages at which people move."""
    counted = job.past.observed
    movers = replace(job.past, observed=replace(counted, population=counted.population * mobility))
    added = added_people(plans.scenarios, movers, np.arange(counted.years[-1], job.end_year) + 1, monitor)
    return {name: with_sex_axis(people) for name, people in added.items()}
