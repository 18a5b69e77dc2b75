"""Forecasting regions' populations."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from ..errors import InputError
from ..files.layers import LayerLike, as_layer, to_frame
from ..forecasting.catalogue import HORIZON, LONGEST_WINDOW, MODELS, WINDOWS
from ..forecasting.importance import Importance, importance_table, rank_variables
from ..forecasting.pipeline import forecast_panel
from ..forecasting.plans import read_plans
from ..forecasting.region_map import forecast_map, read_boundaries
from ..forecasting.results import Outcome, forecast_table, horizon_table, score_table
from ..forecasting.whole import under_the_whole
from ..monitor import SILENT, Monitor
from ..report.forecast import forecast_report
from ..report.page import Page
from ..series.choices import Choices
from ..series.reading import read_panel
from ..series.workbook import TableLike
from ..text import listing, tr
from .forecast_result import ForecastResult


@dataclass(frozen=True, repr=False)
class PopulationForecast(ForecastResult):
    """What `forecast` gives. `warnings` names whatever was set aside or seemed wrong in the inputs."""

    outcomes: list[Outcome]  # one for each model, the best first

    def __repr__(self) -> str:
        best = self.outcomes[0]
        return f"<PopulationForecast: {best.region_count:,} regions to {best.forecast.years[-1]}. {best.summary()}>"

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each `region`, `year`, `variable` and `kind`, with the `value` and a forecast's bounds."""
        return to_frame(forecast_table(self.outcomes))

    @property
    def scores(self) -> pd.DataFrame:
        """Each model's error in backtests and in sample, by window and variable."""
        return to_frame(score_table(self.outcomes))

    @property
    def errors_by_horizon(self) -> pd.DataFrame:
        """Each model's `error` in backtests, by variable and years `ahead`."""
        return to_frame(horizon_table(self.outcomes))

    @cached_property
    def importance(self) -> pd.DataFrame:
        """Each other variable's share of XGBoost's `gain` in a fit to each region's population."""
        return to_frame(importance_table(rank_variables(self.outcomes, every_region=True)))

    def rows_to_map(self) -> pd.DataFrame:
        return self.table

    def report(self, title: str | None, monitor: Monitor = SILENT, importance: Importance | None = None) -> Page:
        """`importance` saves ranking the variables again."""
        importance = rank_variables(self.outcomes, every_region=False) if importance is None else importance
        return forecast_report(self.outcomes, importance, self.plans, self.warnings, title, monitor)


def forecast(
    table: TableLike,
    *,
    end_year: int | None = None,
    horizon: int = HORIZON,
    model: str | Sequence[str] = "auto",
    window: int | Sequence[int] = WINDOWS,
    variables: str | Sequence[str] = (),
    parent: str | None = None,
    controls: TableLike | None = None,
    changes: TableLike | None = None,
    scenarios: TableLike | None = None,
    boundaries: LayerLike | None = None,
    boundaries_id: str | None = None,
    seed: int = 0,
    monitor: Monitor = SILENT,
    **fields: Any,
) -> PopulationForecast:
    """Forecast each region's population from its past, with 80% and 95% bounds.

    Args:
        table: The populations by region and year: an office's file, a layer's path or a data frame.
        end_year: The last year to forecast. By default it is `horizon` years after the table's last.
        model: `auto`, or another of the models in the manual. Several are compared on the same backtests.
        window: The years that `linear`, `lstm` and `xgboost` look back. Of several, each takes its best.
        variables: Other yearly fields, such as births, to forecast too and to learn from.
        parent: The field of each region's state or province. Parents are forecast as their regions' sums.
        controls: Official totals to meet: a table of `region`, `year` and `population`.
        changes: Boundary changes: a table of `old`, `new`, `year` and, if not all, the `share` that moved.
        scenarios: People added to the baseline: a table of `scenario`, `region`, `year` and `people`.
        boundaries: The regions' polygons, for the result's `map`. This may be `table` itself.
        boundaries_id: Their field of ids. By default the one that matches the regions.
        **fields: `region`, `year`, `population`, `name`, `keep` and so on, as for `read_series`.

    Raises:
        InputError: Says which input is wrong, and what to do.
    """
    warnings: list[str] = []
    models, windows = _several(model), _several(window)
    if not models or not set(models) <= set(MODELS):
        message = tr('There is no forecasting model "{model}"; choose from: {models}.')
        raise InputError(message.format(model=listing(set(models) - set(MODELS)), models=listing(MODELS)))
    if not windows or not set(windows) <= set(range(2, LONGEST_WINDOW + 1)):
        message = tr('The windows are "{text}"; give whole numbers from 2 to {most}, such as 3,4,5.')
        raise InputError(message.format(text=listing(windows), most=LONGEST_WINDOW))

    monitor, labels = monitor.noting(warnings), [parent] if parent else []
    panel = read_panel(table, Choices(**fields), _several(variables), labels, keep_future_rows=True, monitor=monitor)
    plans = read_plans(changes, controls, scenarios, monitor)
    panel = under_the_whole(panel, plans, monitor)
    if boundaries is not None:  # read now, so that a wrong layer is refused before the slow part
        polygons, id_field = read_boundaries(
            as_layer(boundaries, tr("boundaries")), boundaries is table, boundaries_id, panel, monitor
        )
    outcomes = forecast_panel(
        panel,
        models,
        sorted(windows),
        horizon=horizon,
        end_year=end_year,
        parent_field=next(iter(panel.labels), None),
        plans=plans,
        seed=seed,
        monitor=monitor.part(0.05, 1),
    )
    for outcome in outcomes:
        monitor.info(outcome.summary())
    mapped = None if boundaries is None else forecast_map(outcomes[0], polygons, id_field, monitor)
    return PopulationForecast(mapped, warnings, plans, outcomes)


def _several(given: Any) -> list[Any]:
    return list(dict.fromkeys(given)) if pd.api.types.is_list_like(given) else [given]
