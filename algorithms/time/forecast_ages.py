"""`forecastages`: every region's people by age and sex, years ahead, with bounds."""

from typing import TYPE_CHECKING

from qgis.core import QgsProcessingParameterDefinition as Parameter

from ...core.cohorts.catalogue import AUTO, MODELS
from ...core.forecasting.catalogue import HORIZON
from ...core.text import tr
from .. import styles
from ..base import Algorithm
from ..parameters import POLYGONS, choice, report, report_title, seed, sink, text
from .age_input import age_parameters
from .forecast_run import (
    horizon_parameters,
    name_parameter,
    plan_parameters,
    plan_tables,
    region_parameters,
    series_and_boundaries,
)
from .series_input import chosen_options

if TYPE_CHECKING:
    from ..run import Run


class ForecastAges(Algorithm):
    key = "forecastages"
    title = tr("Forecast by age and sex")
    group_key = "time"
    keywords = tr("forecast, projection, age, sex, cohort, pyramid, school, elderly, hamilton-perry")
    manual = tr(
        "Forecasts each region's people by age and sex, with 80% and 95% bounds.\n\n"
        "It carries each cohort forward, and needs only counts by age: yearly, or two censuses. Ages may be single "
        "years or groups, and sex is optional. Ages add up to totals, and regions to their parents.\n\n"
        "The model is tested on the table's own past, beside the textbook method of Hamilton and Perry. "
        "Give all your regions in one run: small ones learn from the others."
    )
    basic = ("INPUT", "AGE_BANDS", "HORIZON", "PARENT_FIELD", "BOUNDARIES", "CONTROLS", "CHANGES", "SCENARIOS")

    def parameters(self) -> list[Parameter]:
        bands = tr("The ages to report together, such as: 5-14; 15-64; 65+. They may overlap. Unset: 0-14; 15-64; 65+.")
        models = "; ".join(f"{key}: {label}" for key, label in MODELS.items()) + "."
        horizon, end_year = horizon_parameters()
        return [
            *age_parameters(),
            text("AGE_BANDS", tr("Age bands"), bands),
            choice("MODEL", tr("Model"), models, MODELS, AUTO),
            horizon,
            *region_parameters(),
            *self._plans(),
            end_year,
            name_parameter(),
            seed(),
            report_title(),
            *self._outputs(),
        ]

    def _plans(self) -> list[Parameter]:
        plans = plan_parameters()
        by_age = {
            "CONTROLS": tr("With the fields sex and age, a row is the total of that sex and those ages."),
            "SCENARIOS": tr("They age and have children. Without a field age, they come at the ages of movers."),
        }
        for name, more in by_age.items():
            plans[name].setHelp(f"{plans[name].help()} {more}")
        return list(plans.values())

    def _outputs(self) -> list[Parameter]:
        ages = tr(
            "A row for each region, year, sex and age group (its lower bound), with the kind (observed or forecast), "
            "the value, and a forecast's 80% and 95% bounds."
        )
        bands = tr("The same for each age band and the total. Bounds cannot be added up, so take a band's from here.")
        mapped = tr("The polygons with the total by year, and each band's people now, in the last year, and change.")
        scores = tr(
            "The errors in backtests, in per cent, of the whole pyramid and of each band, beside Hamilton-Perry's. "
            "backtest is over all years ahead, and at_horizon is so many years ahead as the field ahead says."
        )
        return [
            sink("OUTPUT", tr("Forecast by age and sex"), ages, required=True),
            sink("BANDS", tr("Forecast by age band"), bands, usual=True),
            sink("SCORES", tr("Forecast errors by age"), scores, usual=True),
            sink("MAP", tr("Forecast change by age band"), mapped, POLYGONS),
            report(tr("Pyramids, bands and backtests on one page that needs no network.")),
        ]

    def compute(self, run: "Run") -> None:
        from ...core.api.ages import forecast_ages
        from ...core.cohorts.results import age_table, band_table, score_table

        outputs, (table, boundaries) = run.outputs, series_and_boundaries(run)
        result = forecast_ages(
            table,
            end_year=run.integer("END_YEAR") or None,
            horizon=run.integer("HORIZON") or HORIZON,
            bands=run.text("AGE_BANDS") or "",
            model=run.choice("MODEL"),
            parent=run.text("PARENT_FIELD"),
            boundaries=boundaries,
            boundaries_id=run.text("BOUNDARIES_ID_FIELD"),
            seed=run.seed,
            monitor=run.monitor.part(0, 0.5),
            **plan_tables(run),
            **chosen_options(run),
        )
        outputs.name_after(run.layer("INPUT").name, result.outcome.model)
        if outputs.wants("REPORT"):
            page = result.report(run.text("TITLE"), run.monitor.part(0.5, 0.55))
            page.settings(run.settings())
            page.save(outputs.file("REPORT"))
        outputs.table("OUTPUT", age_table(result.outcome))
        outputs.table("BANDS", band_table(result.outcome))
        outputs.table("SCORES", score_table(result.outcome))
        if result.polygons is not None:
            outputs.table("MAP", result.polygons, styles.change)
