"""The dynamic regression's report."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

import numpy as np

from ..dynamic_regression import summary_text, tables
from ..dynamic_regression.frameworks import framework
from ..dynamic_regression.model import model_name
from ..dynamic_regression.results import RegionFit, Results, final_forecast, holdout_forecast
from ..forecasting.fields import BOUNDS
from ..forecasting.results import Forecast
from ..monitor import Monitor
from ..text import listing, tr
from . import regression_charts as charts
from .page import Page

MOST_IN_FULL = 12


def regression_report(results: Results, title: str | None, settings: Mapping[str, str], monitor: Monitor) -> Page:
    page = Page(title or tr("Dynamic regression"))
    many = len(results.fits) + len(results.failures) > 1
    largest = sorted(results.fits, key=lambda fit: -fit.design.population[-1])[:MOST_IN_FULL]
    if many:
        _overview(page, results)
    for fit in monitor.steps(largest):
        if many:
            page.heading(results.panel.region_names.get(fit.region, fit.region))
        for section in (_forecast, _equation, _winners, _residuals, _search):
            monitor.check()
            section(page, results, fit, 3 if many else 2)
    page.settings(settings)
    return page


def _overview(page: Page, results: Results) -> None:
    helped = sum(map(summary_text.predictors_help, results.fits))
    lead = tr("The predictors help, beyond chance and beside plain ARIMA, in {helped} of {count} regions.")
    page.paragraph(lead.format(helped=helped, count=len(results.fits)), lead=True)
    rows = [(each.region, model_name(each.final, results.fields), summary_text.verdict(each)) for each in results.fits]
    rows += [(region, "", reason) for region, reason in results.failures.items()]
    named = ((results.panel.region_names.get(region, region), *rest) for region, *rest in rows)
    page.table([tr("Region"), tr("Model"), tr("Finding")], named)
    if len(results.fits) > MOST_IN_FULL:
        text = tr("The {count} largest regions follow in full. The output tables hold the same for every region.")
        page.paragraph(text.format(count=MOST_IN_FULL))


def _forecast(page: Page, results: Results, fit: RegionFit, level: int) -> None:
    forecast = final_forecast(results, fit)
    page.paragraph(summary_text.verdict(fit), lead=True)
    page.heading(tr("Forecast"), level)
    caption = tr("{population} by {model}, fitted to all years.")
    caption = caption.format(population=forecast.population_field, model=forecast.models[0])
    page.figure(lambda figure: charts.draw_forecast(figure, forecast), caption)
    header = [tr("Year"), tr("Forecast"), tr("Lower 80%"), tr("Upper 80%"), tr("Lower 95%"), tr("Upper 95%")]
    page.table(header, _future_rows(forecast))
    if count := len(forecast.series) - 1:
        caption = tr("The predictors. A future with no interval around it is your scenario.")
        page.figure(lambda figure: charts.draw_predictors(figure, forecast), caption, _size(count))
    for note in fit.design.notes:
        page.paragraph(note)


def _future_rows(forecast: Forecast) -> Iterable[list[Any]]:
    people = forecast.population
    columns = np.vstack([people.forecast, *(people.bounds[name] for name in BOUNDS)])
    for year, values in zip(forecast.years.tolist(), columns.T, strict=True):
        if np.isfinite(values).all():
            yield [year, *values]


def _equation(page: Page, results: Results, fit: RegionFit, level: int) -> None:
    page.heading(tr("Equation"), level)
    lines = "<br>".join(map(escape, summary_text.equation(fit, results)))
    page.markup(f"<p><code>{lines}</code></p>")
    text = tr(
        "B goes back one step, Σ is a flow's running sum, and ε is white noise. The constant is the drift, which is "
        "the mean growth per step that the predictors leave unexplained, times one less the sum of the AR terms. "
        "A coefficient shows that two series moved together, not that one caused the other."
    )
    page.paragraph(text)
    header = {"term": tr("Term"), "estimate": tr("Estimate"), "std_error": tr("Standard error")}
    _table(page, header, tables.coefficient_rows(results, fit))


def _winners(page: Page, results: Results, fit: RegionFit, level: int) -> None:
    page.heading(tr("The winners beside plain ARIMA"), level)
    header = _candidate_header() | {
        "train_rmse": tr("Training RMSE"),
        "test_rmse": tr("Test RMSE"),
        "blind_rmse": tr("Test RMSE, predictors forecast"),
        "chosen": tr("Chosen"),
    }
    _table(page, header, (row for row in tables.candidate_rows(results, fit) if row["winner"]))
    frameworks = {framework(candidate.model.terms) for candidate in fit.candidates}
    if lost := sorted(frameworks - {framework(holdout.model.terms) for holdout in fit.holdouts}):
        page.paragraph(tr("No model has the expected signs in framework {names}.").format(names=listing(lost)))
    years, training = fit.design.years, fit.design.training
    if training == len(years):
        return
    if len(fit.holdouts) > 2:
        page.paragraph(tr("The test RMSE is what chose the model, so expect its error on new years to be larger."))
    holdouts = {
        summary_text.framework_title(holdout.model): holdout_forecast(results, fit, holdout) for holdout in fit.holdouts
    }
    caption = tr(
        "Forecasts to {last} by models fitted to the years up to {end}, given the predictors as they were observed, "
        "with 80% and 95% intervals."
    ).format(last=years[-1], end=years[training - 1])
    page.figure(lambda figure: charts.draw_holdouts(figure, holdouts), caption, _size(len(holdouts) + 1))


def _residuals(page: Page, results: Results, fit: RegionFit, level: int) -> None:
    page.heading(tr("Residuals"), level)
    page.paragraph(summary_text.residual_verdict(fit))
    checks = fit.diagnostics
    if checks is None or np.isnan(checks.shapiro_p):
        return
    caption = tr(
        "Residuals of the chosen model on all years. White noise stays between the dashed lines at 95% of lags."
    )
    page.figure(lambda figure: charts.draw_residuals(figure, fit.design.years[1:], checks), caption, (9, 4.6))
    ljung_box = tr("Ljung-Box Q, {lags} lags, {freedom} degrees of freedom")
    rows = [
        (
            ljung_box.format(lags=checks.ljung_box_lags, freedom=checks.ljung_box_df),
            checks.ljung_box_q,
            checks.ljung_box_p,
        ),
        (tr("Shapiro-Wilk W"), checks.shapiro_w, checks.shapiro_p),
    ]
    page.table([tr("Test"), tr("Statistic"), tr("p-value")], rows)


def _search(page: Page, results: Results, fit: RegionFit, level: int) -> None:
    rows = list(tables.candidate_rows(results, fit))
    if eliminated := [row for row in rows if row["eliminated"]]:
        page.heading(tr("Eliminated for their signs"), level)
        page.paragraph(tr("Each of these had the lowest AIC left in its framework, and a sign against your table."))
        _table(page, _candidate_header() | {"reason": tr("Reason")}, eliminated)
    if len(rows) > len(fit.holdouts):
        page.heading(tr("All candidates"), level)
        _table(page, _candidate_header() | {"test_rmse": tr("Test RMSE"), "plausible": tr("Plausible")}, rows)


def _candidate_header() -> dict[str, str]:
    return {"framework": tr("Framework"), "predictors": tr("Predictors"), "order": tr("Order"), "aic": tr("AIC")}


def _table(page: Page, header: Mapping[str, str], rows: Iterable[tables.Row]) -> None:
    def cell(row: tables.Row, name: str) -> Any:
        return row[name].replace(";", "; ") if name == "predictors" else row[name]  # lets a long list wrap

    page.table(list(header.values()), ([cell(row, name) for name in header] for row in rows))


def _size(panels: int) -> tuple[float, float]:
    return 9, 2.7 * -(-panels // charts.ACROSS)
