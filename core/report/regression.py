"""The dynamic regression's report."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

import numpy as np

from ..dynamic_regression import tables, wording
from ..dynamic_regression.as_forecast import final_forecast, trial_forecast
from ..dynamic_regression.frameworks import framework
from ..dynamic_regression.results import Results, Study
from ..forecasting.table import Forecast
from ..monitor import Monitor
from ..text import listing, tr
from . import regression_charts as charts
from .page import Page

MOST_IN_FULL = 12


def regression_report(results: Results, settings: Mapping[str, str], monitor: Monitor) -> Page:
    page = Page(tr("Dynamic regression"))
    many = len(results.studies) + len(results.failures) > 1
    largest = sorted(results.studies, key=lambda study: -study.history.population[-1])[:MOST_IN_FULL]
    if many:
        _overview(page, results)
    for study in monitor.steps(largest):
        if many:
            page.heading(study.region)
        for section in (_forecast, _equation, _winners, _residuals, _search):
            monitor.check()
            section(page, results, study, 3 if many else 2)
    page.settings(settings)
    return page


def _overview(page: Page, results: Results) -> None:
    helped = sum(map(wording.predictors_help, results.studies))
    lead = tr("The predictors help, beyond chance and beside plain ARIMA, in {helped} of {count} regions.")
    page.paragraph(lead.format(helped=helped, count=len(results.studies)), lead=True)
    rows = [
        (each.region, wording.model_name(each.final, results.fields), wording.verdict(each)) for each in results.studies
    ]
    rows += [(region, "", reason) for region, reason in results.failures.items()]
    page.table([tr("Region"), tr("Model"), tr("Finding")], rows)
    if len(results.studies) > MOST_IN_FULL:
        text = tr("The {count} largest regions follow in full. The output tables hold the same for every region.")
        page.paragraph(text.format(count=MOST_IN_FULL))


def _forecast(page: Page, results: Results, study: Study, level: int) -> None:
    forecast = final_forecast(results, study)
    page.paragraph(wording.verdict(study), lead=True)
    page.heading(tr("Forecast"), level)
    caption = tr("{population} by {model}, fitted to all years.")
    caption = caption.format(population=results.names[0], model=forecast.models[0])
    page.figure(lambda figure: charts.draw_forecast(figure, forecast), caption)
    header = [tr("Year"), tr("Forecast"), tr("Lower 80%"), tr("Upper 80%"), tr("Lower 95%"), tr("Upper 95%")]
    page.table(header, _future_rows(forecast))
    if count := len(forecast.names) - 1:
        caption = tr("The predictors. A future with no interval around it is your scenario.")
        page.figure(lambda figure: charts.draw_predictors(figure, forecast), caption, _size(count))
    for note in study.history.notes:
        page.paragraph(note)


def _future_rows(forecast: Forecast) -> Iterable[list[Any]]:
    for year in np.flatnonzero(np.isfinite(forecast.forecast[0, :, 0])):
        yield [int(forecast.years[year]), forecast.forecast[0, year, 0], *forecast.bounds[:, 0, year, 0]]


def _equation(page: Page, results: Results, study: Study, level: int) -> None:
    page.heading(tr("Equation"), level)
    lines = "<br>".join(map(escape, wording.equation(study.final, results.names)))
    page.markup(f"<p><code>{lines}</code></p>")
    text = tr(
        "B goes back one step, and ε is white noise. The constant is the drift, which is the mean growth per step "
        "that the predictors leave unexplained, times one less the sum of the AR terms. A coefficient shows that two "
        "series moved together, not that one caused the other."
    )
    page.paragraph(text)
    header = {"term": tr("Term"), "estimate": tr("Estimate"), "std_error": tr("Standard error")}
    _table(page, header, tables.coefficient_rows(results, study))


def _winners(page: Page, results: Results, study: Study, level: int) -> None:
    page.heading(tr("The winners beside plain ARIMA"), level)
    header = _candidate_header() | {
        "train_rmse": tr("Training RMSE"),
        "test_rmse": tr("Test RMSE"),
        "blind_rmse": tr("Test RMSE, predictors forecast"),
        "chosen": tr("Chosen"),
    }
    _table(page, header, (row for row in tables.candidate_rows(results, study) if row["winner"]))
    frameworks = {framework(candidate.model.terms) for candidate in study.candidates}
    if lost := sorted(frameworks - {framework(trial.model.terms) for trial in study.trials}):
        page.paragraph(tr("No model has the expected signs in framework {names}.").format(names=listing(lost)))
    years, training = study.history.years, study.history.training
    if training == len(years):
        return
    if len(study.trials) > 2:
        page.paragraph(tr("The test RMSE is what chose the model, so expect its error on new years to be larger."))
    trials = {wording.framework_title(trial.model): trial_forecast(results, study, trial) for trial in study.trials}
    caption = tr(
        "Forecasts to {last} by models fitted to the years up to {end}, given the predictors as they were observed, "
        "with 80% and 95% intervals."
    ).format(last=years[-1], end=years[training - 1])
    page.figure(lambda figure: charts.draw_trials(figure, trials), caption, _size(len(trials) + 1))


def _residuals(page: Page, results: Results, study: Study, level: int) -> None:
    page.heading(tr("Residuals"), level)
    page.paragraph(wording.residual_verdict(study))
    checks = study.diagnostics
    if checks is None or np.isnan(checks.shapiro_p):
        return
    caption = tr(
        "Residuals of the chosen model on all years. White noise stays between the dashed lines at 95% of lags."
    )
    page.figure(lambda figure: charts.draw_residuals(figure, study.history.years[1:], checks), caption, (9, 4.6))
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


def _search(page: Page, results: Results, study: Study, level: int) -> None:
    rows = list(tables.candidate_rows(results, study))
    if eliminated := [row for row in rows if row["eliminated"]]:
        page.heading(tr("Eliminated for their signs"), level)
        page.paragraph(tr("Each of these had the lowest AIC left in its framework, and a sign against your table."))
        _table(page, _candidate_header() | {"reason": tr("Reason")}, eliminated)
    if len(rows) > len(study.trials):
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
