"""What `forecast` and `compareforecasts` share: their options, and the run from the table to the outputs."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from qgis.core import QgsProcessingParameterDefinition as Parameter

from ...core.forecasting.catalogue import HORIZON, LONGEST_HORIZON, MODELS
from ...core.text import tr
from .. import styles
from ..parameters import POLYGONS, advanced, field, layer, number, report, seed, sink
from .series_input import read_series, series_parameters

if TYPE_CHECKING:
    from ...core.forecasting.results import Outcome
    from ..run import Run


def model_help() -> str:
    return "; ".join(f"{key}: {model.label}" for key, model in MODELS.items()) + "."


def forecast_inputs(model: Parameter, window: Parameter) -> list[Parameter]:
    variables = tr(
        "Other yearly figures, such as births, deaths, net migration or income. They are forecast too, feed the "
        "window models, and are used by auto as far as the backtests say that they help. Unset: the population alone."
    )
    horizon = tr("Years after the table's last. A region that ends earlier is forecast from its own last year on.")
    end_year = tr("The last year to forecast. If set, it overrides the number of years.")
    parent = tr("Each region's state or province. Parents get rows too, and their regions add up to them.")
    boundaries = tr("The regions' polygons, for the map. Unset: the input's own, if it has any.")
    ids = tr("The field that holds the regions' ids. Unset: the one that matches most of them.")
    return [
        *series_parameters(),
        field("VARIABLES", tr("Other variables"), variables, "INPUT", many=True),
        model,
        number("HORIZON", tr("Years to forecast"), horizon, HORIZON, whole=True, least=1, most=LONGEST_HORIZON),
        field("PARENT_FIELD", tr("Parent field"), parent, "INPUT"),
        layer("BOUNDARIES", tr("Boundaries"), boundaries, POLYGONS),
        field("BOUNDARIES_ID_FIELD", tr("Boundaries' id field"), ids, "BOUNDARIES"),
        *advanced(number("END_YEAR", tr("Last year"), end_year, whole=True, least=0, most=9999), window, seed()),
    ]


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


def run_forecasts(run: "Run", models: Sequence[str], windows: Sequence[int], forecasts: str, scores: str) -> None:
    """`forecasts` and `scores` name the outputs that take those tables. The map is the best model's."""
    from ...core.forecasting.pipeline import forecast_panel
    from ...core.forecasting.results import forecast_table, score_table
    from .forecast_boundaries import read_boundaries

    outputs, panel = (
        run.outputs,
        read_series(run, run.names("VARIABLES"), run.names("PARENT_FIELD"), keep_future_rows=True),
    )
    boundaries = read_boundaries(run, panel) if outputs.wants("MAP") else None
    share = 0.6 if outputs.wants("IMPORTANCE") or outputs.wants("REPORT") else 0.9
    outcomes = forecast_panel(
        panel,
        models,
        windows,
        horizon=run.integer("HORIZON") or HORIZON,
        end_year=run.integer("END_YEAR") or None,
        parent_field=next(iter(panel.labels), None),
        seed=run.seed,
        monitor=run.monitor.part(0.05, share),
    )
    for outcome in outcomes:
        run.monitor.info(outcome.summary())
    _explain(run, outcomes, share)
    if outputs.wants(forecasts):
        outputs.table(forecasts, forecast_table(outcomes))
    outputs.table(scores, score_table(outcomes))
    if boundaries:
        from ...core.forecasting.region_map import forecast_map

        outputs.table("MAP", forecast_map(outcomes[0], *boundaries, run.monitor), styles.change)


def _explain(run: "Run", outcomes: "Sequence[Outcome]", progress: float) -> None:
    """Write IMPORTANCE and REPORT, which share the fits that rank the variables."""
    from ...core.forecasting.importance import importance_table, rank_variables

    outputs, importance = run.outputs, None
    if outputs.wants("IMPORTANCE") or outputs.wants("REPORT"):
        forecasts = {outcome.model: outcome.forecast for outcome in outcomes}
        importance = rank_variables(forecasts, outputs.wants("IMPORTANCE"), run.monitor.part(progress, 0.9))
        outputs.table("IMPORTANCE", importance_table(importance))
    if importance and outputs.wants("REPORT"):
        from ...core.report.forecast import forecast_report

        page = forecast_report(outcomes, importance, run.monitor.part(0.9, 0.95))
        page.settings(run.settings())
        page.save(outputs.file("REPORT"))
