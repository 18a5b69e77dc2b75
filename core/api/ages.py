"""Forecasting regions' populations by age and sex."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from ..cohorts.catalogue import AUTO, MODELS
from ..cohorts.pipeline import forecast_by_age
from ..cohorts.results import AgeOutcome, age_table, band_map, band_table, score_table
from ..errors import InputError
from ..files.layers import LayerLike, as_layer, to_frame
from ..forecasting.catalogue import HORIZON
from ..forecasting.plans import read_plans
from ..forecasting.region_map import read_boundaries
from ..forecasting.whole import under_the_whole
from ..monitor import SILENT, Monitor
from ..report.ages import ages_report
from ..report.page import Page
from ..series.age_tables import read_ages
from ..series.choices import Choices
from ..series.workbook import TableLike
from ..text import listing, tr
from .forecast_result import ForecastResult


@dataclass(frozen=True, repr=False)
class AgeForecast(ForecastResult):
    """What `forecast_ages` gives. `warnings` names whatever was set aside or seemed wrong in the inputs."""

    outcome: AgeOutcome

    def __repr__(self) -> str:
        outcome = self.outcome
        return f"<AgeForecast: {outcome.region_count:,} regions to {outcome.baseline.years[-1]}. {outcome.summary()}>"

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each `region`, `year`, `sex` and `age`, with its `kind`, the `value` and a forecast's bounds."""
        return to_frame(age_table(self.outcome))

    @cached_property
    def bands(self) -> pd.DataFrame:
        """The same for each `band` of ages, `total` among them. Bounds cannot be added up, so take a band's here."""
        return to_frame(band_table(self.outcome))

    @property
    def scores(self) -> pd.DataFrame:
        """The errors in backtests, in per cent, of the pyramid and each band, beside Hamilton-Perry's."""
        return to_frame(score_table(self.outcome))

    def rows_to_map(self) -> pd.DataFrame:
        return self.bands

    def report(self, title: str | None, monitor: Monitor = SILENT) -> Page:
        return ages_report(self.outcome, self.plans, self.warnings, title, monitor)


def forecast_ages(
    table: TableLike,
    *,
    end_year: int | None = None,
    horizon: int = HORIZON,
    bands: str | Sequence[str] = (),
    model: str = AUTO,
    parent: str | None = None,
    controls: TableLike | None = None,
    changes: TableLike | None = None,
    scenarios: TableLike | None = None,
    boundaries: LayerLike | None = None,
    boundaries_id: str | None = None,
    seed: int = 0,
    monitor: Monitor = SILENT,
    **fields: Any,
) -> AgeForecast:
    """Forecast each region's people by age and sex, with 80% and 95% bounds.

    Args:
        table: The people by region, year, age and, if known, sex: an office's file, a layer's path or a data frame.
        end_year: The last year to forecast. By default it is `horizon` years after the table's last.
        bands: The age bands to report, such as `["5-14", "65+"]`. By default 0-14, 15-64 and 65+.
        model: `auto` or `hamilton_perry`.
        parent: The field of each region's state or province. Parents are forecast as their regions' sums.
        controls: Official totals to meet: a table of `region`, `year`, `population`, and any of `sex` and `age`.
        changes: Boundary changes: a table of `old`, `new`, `year` and, if not all, the `share` that moved.
        scenarios: People added to the baseline, who age and have children: a table of `scenario`, `region`, `year`,
            `people`, and any of `sex` and `age`.
        boundaries: The regions' polygons, for the result's `map`. This may be `table` itself.
        boundaries_id: Their field of ids. By default the one that matches the regions.
        **fields: `region`, `year`, `population`, `age`, `sex`, `name`, `keep` and so on, as for `read_series`.

    Raises:
        InputError: Says which input is wrong, and what to do.
    """
    if model not in MODELS:
        message = tr('There is no forecasting model "{model}"; choose from: {models}.')
        raise InputError(message.format(model=model, models=listing(MODELS)))
    warnings: list[str] = []
    monitor = monitor.noting(warnings)
    panel = read_ages(table, Choices(**fields), [parent] if parent else [], monitor=monitor.part(0, 0.2))
    plans = read_plans(changes, controls, scenarios, monitor)
    panel = under_the_whole(panel, plans, monitor)
    if boundaries is not None:  # read now, so that a wrong layer is refused before the slow part
        layer = as_layer(boundaries, tr("boundaries"))
        polygons, id_field = read_boundaries(layer, boundaries is table, boundaries_id, panel, monitor)
    outcome = forecast_by_age(
        panel,
        model,
        age_bands=bands if isinstance(bands, str) else ";".join(bands),
        horizon=horizon,
        end_year=end_year,
        parent_field=next(iter(panel.labels), None),
        plans=plans,
        seed=seed,
        monitor=monitor.part(0.2, 1),
    )
    monitor.info(outcome.summary())
    return AgeForecast(
        None if boundaries is None else band_map(outcome, polygons, id_field, monitor), warnings, plans, outcome
    )
