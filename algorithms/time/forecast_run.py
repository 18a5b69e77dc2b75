"""What `forecast` and `compareforecasts` share: their options, and the run from the table to the outputs."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from qgis.core import QgsProcessingParameterDefinition as Parameter

from ...core.forecasting.catalogue import HORIZON, LONGEST_HORIZON, MODELS
from ...core.text import tr
from .. import styles
from ..parameters import POLYGONS, TABLE, advanced, field, layer, number, report, report_title, seed, sink
from .series_input import chosen_options, series_parameters

if TYPE_CHECKING:
    from ..run import Run


def model_help() -> str:
    return "; ".join(f"{key}: {model.label}" for key, model in MODELS.items()) + "."


def forecast_inputs(model: Parameter, window: Parameter) -> list[Parameter]:
    variables = tr(
        "Other yearly figures, such as births, deaths, net migration or income. They are forecast too, feed the "
        "window models, and are used by auto as far as the backtests say that they help. Unset: the population alone."
    )
    horizon, end_year = horizon_parameters()
    return [
        *series_parameters(),
        field("VARIABLES", tr("Other variables"), variables, "INPUT", many=True),
        model,
        horizon,
        *region_parameters(),
        *plan_parameters().values(),
        *advanced(end_year, name_parameter(), window, seed(), report_title()),
    ]


def horizon_parameters() -> list[Parameter]:
    horizon = tr("Years after the table's last. A region that ends earlier is forecast from its own last year on.")
    end_year = tr("The last year to forecast. If set, it overrides the number of years.")
    return [
        number("HORIZON", tr("Years to forecast"), horizon, HORIZON, whole=True, least=1, most=LONGEST_HORIZON),
        number("END_YEAR", tr("Last year"), end_year, whole=True, least=0, most=9999),
    ]


def region_parameters() -> list[Parameter]:
    parent = tr("Each region's state or province. Parents get rows too, and their regions add up to them.")
    boundaries = tr("The regions' polygons, for the map. Unset: the input's own, if it has any.")
    ids = tr("The field that holds the regions' ids. Unset: the one that matches most of them.")
    return [
        field("PARENT_FIELD", tr("Parent field"), parent, "INPUT"),
        layer("BOUNDARIES", tr("Boundaries"), boundaries, POLYGONS),
        field("BOUNDARIES_ID_FIELD", tr("Boundaries' id field"), ids, "BOUNDARIES"),
    ]


def name_parameter() -> Parameter:
    help = tr("The regions' names, for the outputs, the report and the panel. Unset: found beside the ids.")
    return field("NAME_FIELD", tr("Name field"), help, "INPUT")


def plan_parameters() -> dict[str, Parameter]:
    controls = tr(
        "A table of region, year and population: official totals for a parent or a region, in some future years. "
        "The forecast meets them exactly, and moves smoothly between them."
    )
    changes = tr(
        "A table of old, new, year and share (unset: all): from that year, that share of the old region's people "
        "belongs to the new one. The past is put on today's boundaries."
    )
    scenarios = tr(
        "A table of scenario, region, year and people: those added in that year beyond the baseline, who then stay. "
        "The outputs gain the field scenario."
    )
    return {
        "CONTROLS": layer("CONTROLS", tr("Official totals"), controls, TABLE),
        "CHANGES": layer("CHANGES", tr("Boundary changes"), changes, TABLE),
        "SCENARIOS": layer("SCENARIOS", tr("Scenarios"), scenarios, TABLE),
    }


def plan_tables(run: "Run") -> dict[str, Any]:
    """As the arguments `changes`, `controls` and `scenarios`."""
    from ..sheets import table_of

    return {name.lower(): table_of(run.layer(name)) if run.is_set(name) else None for name in plan_parameters()}


def series_and_boundaries(run: "Run") -> tuple[Any, Any]:
    """INPUT, and the polygons if MAP is wanted: the same object where they are the input's own."""
    from ..sheets import table_of

    given = run.layer("INPUT")
    table = table_of(given)
    return table, (run.optional_layer("BOUNDARIES") or given) if run.outputs.wants("MAP") else None


def forecasts_sink(name: str, label: str, *, required: bool = False) -> Parameter:
    help = tr(
        "A row for each region, year, variable and kind (observed, fitted or forecast), with the value, "
        "a forecast's 80% and 95% bounds, and the model that the region got."
    )
    return sink(name, label, help, required=required, usual=True)


def scores_sink(name: str, *, required: bool = False) -> Parameter:
    help = tr(
        "Each model's error by window and variable: MAPE in per cent, or MAE for a variable that is ever zero. "
        "backtest is out of sample, over all years ahead; one_year is its first year; in_sample is the fit."
    )
    return sink(name, tr("Forecast errors"), help, required=required, usual=True)


def forecast_extras() -> list[Parameter]:
    mapped = tr("The polygons with pop_<year>, the change to the last year, and that year's 80% bounds.")
    importance = tr(
        "Each other variable's share of XGBoost's gain in a fit to each region's population, on the observed years "
        "and with the forecast added."
    )
    return [
        sink("MAP", tr("Forecast change in population"), mapped, POLYGONS),
        sink("IMPORTANCE", tr("Variable importance"), importance),
        report(tr("Charts, errors and importance on one page that needs no network.")),
    ]


def run_forecasts(run: "Run", models: Sequence[str], windows: Sequence[Any], forecasts: str, scores: str) -> None:
    """`forecasts` and `scores` name the outputs that take those tables. The map is the best model's."""
    from ...core.api.forecasts import forecast
    from ...core.forecasting.importance import importance_table, rank_variables
    from ...core.forecasting.results import forecast_table, score_table

    outputs, (table, boundaries) = run.outputs, series_and_boundaries(run)
    is_explained = outputs.wants("IMPORTANCE") or outputs.wants("REPORT")
    result = forecast(
        table,
        end_year=run.integer("END_YEAR") or None,
        horizon=run.integer("HORIZON") or HORIZON,
        model=models,
        window=windows,
        variables=run.names("VARIABLES"),
        parent=run.text("PARENT_FIELD"),
        boundaries=boundaries,
        boundaries_id=run.text("BOUNDARIES_ID_FIELD"),
        seed=run.seed,
        monitor=run.monitor.part(0, 0.6 if is_explained else 0.9),
        **plan_tables(run),
        **chosen_options(run),
    )
    outputs.name_after(run.layer("INPUT").name, result.outcomes[0].model)
    if is_explained:
        importance = rank_variables(result.outcomes, outputs.wants("IMPORTANCE"), run.monitor.part(0.6, 0.9))
        outputs.table("IMPORTANCE", importance_table(importance))
    if outputs.wants("REPORT"):
        page = result.report(run.text("TITLE"), run.monitor.part(0.9, 0.95), importance)
        page.settings(run.settings())
        page.save(outputs.file("REPORT"))
    if outputs.wants(forecasts):
        outputs.table(forecasts, forecast_table(result.outcomes))
    outputs.table(scores, score_table(result.outcomes))
    if result.polygons is not None:
        outputs.table("MAP", result.polygons, styles.change)
