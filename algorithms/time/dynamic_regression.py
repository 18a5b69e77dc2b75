"""Explain and forecast a population by regression with ARIMA errors."""

from typing import TYPE_CHECKING

from qgis.core import NULL, QgsProcessingParameterMatrix
from qgis.core import QgsProcessingParameterDefinition as Parameter

from ...core.dynamic_regression.settings import Settings, read_order, read_signs
from ...core.errors import InputError
from ...core.forecasting.catalogue import LONGEST_HORIZON
from ...core.text import listing, tr
from ..base import Algorithm
from ..parameters import advanced, described, field, flag, number, report, report_title, sink, text
from .forecast_run import name_parameter, plan_parameters, plan_tables
from .series_input import read_series, series_parameters

if TYPE_CHECKING:
    from ...core.series.panel import Panel
    from ..run import Run


class DynamicRegression(Algorithm):
    key = "dynamicregression"
    title = tr("Explain and forecast with dynamic regression")
    group_key = "time"
    keywords = tr("arima, arimax, regression, predictors, scenario, equation, residuals, forecast, aic")
    manual = tr(
        "Forecasts a population from predictors such as unemployment or prices, with an equation that you can "
        "inspect: a regression with ARIMA errors and drift.\n\n"
        "Every set of one or two predictors is fitted, with and without an interaction. In each of these four "
        "frameworks the lowest AIC with the expected signs wins. The winner that best forecasts the test years is "
        "refitted on all years, and shown beside plain ARIMA. Each region gets its own search.\n\n"
        "A flow, such as net migration or completed dwellings, adds to each year's growth. Other predictors set "
        "the population's level.\n\n"
        "For a scenario, add rows for future years that have predictors and no population. Predictors with no "
        "scenario are forecast, and their error widens the intervals."
    )

    def parameters(self) -> list[Parameter]:
        return [*series_parameters(), *_options(), *_outputs()]

    def compute(self, run: "Run") -> None:
        from ...core.dynamic_regression.pipeline import fit_regions
        from ...core.dynamic_regression.summary_text import equation, verdict
        from ...core.dynamic_regression.tables import TABLES
        from ...core.forecasting.plans import read_plans

        panel, settings = _read(run)
        plans = read_plans(**plan_tables(run), monitor=run.monitor)
        results = fit_regions(panel, settings, run.monitor.part(0.02, 0.7), plans)
        if len(results.fits) == 1:
            for line in (*equation(results.fits[0], results), verdict(results.fits[0])):
                run.monitor.info(line)
        wanted = [name for name in TABLES if run.outputs.wants(name)]
        for name in run.monitor.part(0.7, 0.9).steps(wanted):
            run.outputs.table(name, TABLES[name](results, run.monitor.quiet()))
        if run.outputs.wants("REPORT"):
            from ...core.report.regression import regression_report

            page = regression_report(results, run.text("TITLE"), run.settings(), run.monitor.part(0.9, 1))
            page.save(run.outputs.file("REPORT"))


def _read(run: "Run") -> tuple["Panel", Settings]:
    from ...core.tables.labels import label
    from ...core.tables.names import find_field

    order, layer = read_order(run.text("ORDER")), run.layer("INPUT")
    predictors, pair = run.names("PREDICTORS"), run.names("INTERACTION")
    if len(pair) not in (0, 2):
        message = tr("INTERACTION names {fields}; choose exactly two fields, or none.")
        raise InputError(message.format(fields=listing(pair)))
    search_all = not predictors and run.flag("SEARCH")
    panel = read_series(run, [*predictors, *pair], all_variables=search_all, keep_future_rows=True)
    if search_all:
        predictors = list(panel.variables)
        message = tr("PREDICTORS is unset, so these are searched: {fields}.")
        run.monitor.info(message.format(fields=listing(predictors, 60) or "-"))
    places = {name: place for place, name in enumerate(panel.variables)}
    known = {name: places.get(home or "") for name, home in panel.fields.items()}

    def numbers(names: list[str]) -> list[int]:
        found = [known[find_field(name, known, layer.name)] for name in names]
        if None in found:
            message = tr("{field} is the population, which cannot predict itself; take it out of the predictors.")
            raise InputError(message.format(field=panel.population_field))
        return [place for place in found if place is not None]

    cells = [None if cell == NULL else label(cell) for cell in _flat(run.get("Matrix", "SIGNS") or [])]
    return panel, Settings(
        list(dict.fromkeys(numbers(predictors))),
        tuple(numbers(pair)) or None,
        read_signs(cells, list(panel.variables), known),
        run.integer("TEST_YEARS"),
        run.integer("HORIZON"),
        run.flag("SEARCH"),
        order,
    )


def _flat(cells: list[object]) -> list[object]:
    """Scripts may give a matrix as a list of rows."""
    return [cell for row in cells for cell in (row if isinstance(row, list) else [row])]


def _options() -> list[Parameter]:
    signs = QgsProcessingParameterMatrix(
        "SIGNS", tr("Expected signs"), 1, False, [tr("Predictor"), tr("Sign (+ or -)")], optional=True
    )
    return [
        field(
            "PREDICTORS",
            tr("Predictors"),
            tr(
                "Fields that may explain the population. Unset: the search takes every other field of numbers, "
                "but for those named as counts of people, such as pop_65 or males."
            ),
            "INPUT",
            many=True,
        ),
        field(
            "INTERACTION",
            tr("Interaction (two fields)"),
            tr(
                "Adds their product, not the fields themselves. Unset: the search takes the pair that moves most alike."
            ),
            "INPUT",
            many=True,
        ),
        described(
            signs,
            tr(
                "A row for each predictor whose effect you know: its name, or a*b for the interaction, and + or -. "
                "A model that disagrees is eliminated."
            ),
        ),
        number(
            "TEST_YEARS",
            tr("Test years"),
            tr(
                "The last years, held out to choose among the four winners. 0: choose by AIC alone. "
                "Unset: a quarter of the series, up to 10."
            ),
            whole=True,
            least=0,
        ),
        number(
            "HORIZON",
            tr("Years to forecast"),
            tr("Counted from each region's last population. Unset: 10, or to the end of a longer scenario."),
            whole=True,
            least=1,
            most=LONGEST_HORIZON,
        ),
        plan_parameters()["CHANGES"],
        *advanced(
            plan_parameters()["SCENARIOS"],
            name_parameter(),
            report_title(),
            flag("SEARCH", tr("Search the predictors"), tr("Off: fit one model, with just the terms given."), True),
            text("ORDER", tr("ARIMA order"), tr("p,1,q with p and q up to 2, such as 2,1,0. Unset: the best by AIC.")),
        ),
    ]


def _outputs() -> list[Parameter]:
    return [
        sink(
            "OUTPUT",
            tr("Regression forecast"),
            tr("The population and the predictors used: observed, fitted and forecast, with 80% and 95% intervals."),
            required=True,
        ),
        sink(
            "SUMMARY",
            tr("Regression summary"),
            tr(
                "A row per region: the model, its equation, whether it beats plain ARIMA, the Ljung-Box and "
                "Shapiro-Wilk tests, and notes on the data."
            ),
            usual=True,
        ),
        sink(
            "CANDIDATES",
            tr("Candidate models"),
            tr(
                "A row per set of predictors at its best order, fitted on the training years, with the reason if it is "
                "not plausible. The winners also have blind_rmse, the test error when the predictors are forecast too. "
                "Framework arima has no predictors."
            ),
        ),
        sink("COEFFICIENTS", tr("Coefficients"), tr("The chosen model's, fitted on all years, with standard errors.")),
        sink(
            "TEST_FORECASTS",
            tr("Test forecasts"),
            tr("Each framework's winner and plain ARIMA over the test years, given the predictors as observed."),
        ),
        sink("RESIDUALS", tr("Residuals"), tr("The chosen model's one-step errors by year, scaled to one variance.")),
        sink(
            "RESIDUAL_ACF",
            tr("Autocorrelation of the residuals"),
            tr("By lag, with the bound that white noise keeps within at 95% of lags."),
        ),
        sink(
            "RESIDUAL_HISTOGRAM",
            tr("Histogram of the residuals"),
            tr("Each bin's ends and count, and the count of a normal distribution."),
        ),
        report(tr("The forecast, the equation, the winners, the residual checks and what was eliminated.")),
    ]
