"""The results as tables. They hold everything that the report shows."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from ..arima.starts import free_terms
from ..arima.std_errors import standard_errors
from ..forecasting import fields
from ..forecasting.results import long_table, table_of
from ..monitor import SILENT, Monitor
from ..tables.table import Table, objects, stack
from . import summary_text
from .frameworks import framework
from .model import model_name, order_text, predictor_list
from .results import RegionFit, Results, final_forecast, holdout_forecast
from .settings import term_name

Row = dict[str, Any]
Rows = Callable[[Results, RegionFit], Iterable[Row]]


def forecasts(results: Results, monitor: Monitor = SILENT) -> Table:
    return stack([long_table(final_forecast(results, fit)) for fit in monitor.steps(results.fits)])


def holdout_forecasts(results: Results, monitor: Monitor = SILENT) -> Table:
    """Each winner has its own copy of the observed rows, so that a filter on `framework` gives a whole chart."""
    parts = []
    for fit in monitor.steps(results.fits):
        for holdout in fit.holdouts if fit.design.training < len(fit.design.years) else []:
            table = long_table(holdout_forecast(results, fit, holdout))
            names = objects([framework(holdout.model.terms)] * len(table))
            parts.append(table.with_columns({"framework": names, "chosen": np.full(len(table), holdout is fit.chosen)}))
    return stack(parts or [table_of([], fields.TEST_FORECASTS)])


def candidate_rows(results: Results, fit: RegionFit) -> Iterator[Row]:
    blind = {holdout.model.terms: holdout.blind_rmse for holdout in fit.holdouts}
    for candidate in fit.candidates:
        model = candidate.model
        yield {
            "framework": framework(model.terms),
            "predictors": predictor_list(model, results.fields),
            "order": order_text(model),
            "loglik": model.loglik,
            "aic": model.aic,
            "plausible": not candidate.objection,
            "train_rmse": model.train_rmse,
            "test_rmse": model.test_rmse,
            "chosen": model is fit.chosen.model,
            "winner": candidate.winner,
            "eliminated": candidate.eliminated,
            "blind_rmse": blind.get(model.terms),
            "reason": candidate.objection or None,
        }


def coefficient_rows(results: Results, fit: RegionFit) -> Iterator[Row]:
    model, free = fit.final, free_terms(fit.final.order)
    names = [*np.array(["ar1", "ar2", "ma1", "ma2"])[free].tolist(), "drift"]
    names += [term_name(term, results.fields) for term in model.terms]
    estimates, errors = np.concatenate([model.arma[free], [model.drift], model.slopes]), np.full(len(names), np.nan)
    if len(fit.design.years) > 2:
        errors = standard_errors(model.arma, model.order, fit.design.changes(model.terms))
    for name, estimate, error in zip(names, estimates.tolist(), errors.tolist(), strict=True):
        yield {"term": name, "estimate": estimate, "std_error": error}


def residual_rows(results: Results, fit: RegionFit) -> Iterator[Row]:
    if checks := fit.diagnostics:
        for year, residual in zip(fit.design.years[1:], checks.residuals, strict=True):
            yield {"year": year, "residual": residual}


def acf_rows(results: Results, fit: RegionFit) -> Iterator[Row]:
    if checks := fit.diagnostics:
        for lag, value in enumerate(checks.acf, 1):
            yield {"lag": lag, "acf": value, "bound": checks.acf_limit}


def histogram_rows(results: Results, fit: RegionFit) -> Iterator[Row]:
    if checks := fit.diagnostics:
        for place, count in enumerate(checks.counts):
            lower, upper = checks.edges[place : place + 2]
            yield {"lower": lower, "upper": upper, "count": count, "normal": checks.normal_counts[place]}


def summary_rows(results: Results, fit: RegionFit) -> Iterator[Row]:
    design, model = fit.design, fit.chosen.model
    yield {
        "model": model_name(fit.final, results.fields),
        "framework": framework(model.terms),
        "equation": "; ".join(summary_text.equation(fit, results)),
        "helps": summary_text.predictors_help(fit),
        "search_p": fit.search_p,
        "verdict": summary_text.verdict(fit),
        "test_from": design.years[design.training - 1] + 1 if design.training < len(design.years) else None,
        "test_rmse": model.test_rmse,
        "blind_rmse": fit.chosen.blind_rmse,
        "arima_rmse": fit.holdouts[-1].model.test_rmse,
        **{name: getattr(fit.diagnostics, name, None) for name in fields.RESIDUAL_TESTS},
        "residual_verdict": summary_text.residual_verdict(fit),
        "notes": " ".join(design.notes) or None,
    }


def _by_region(rows_of: Rows, types: Mapping[str, type], failure_field: str = "") -> Callable[..., Table]:
    """If `failure_field` is named, a failed region gets a row that says why."""

    def table(results: Results, monitor: Monitor = SILENT) -> Table:
        rows = [{"region": fit.region, **row} for fit in monitor.steps(results.fits) for row in rows_of(results, fit)]
        if failure_field:
            rows += [{"region": region, failure_field: reason} for region, reason in results.failures.items()]
        return table_of(rows, types)

    return table


# By the name of the algorithm's output.
TABLES: dict[str, Callable[..., Table]] = {
    "OUTPUT": forecasts,
    "SUMMARY": _by_region(summary_rows, fields.SUMMARY, "verdict"),
    "CANDIDATES": _by_region(candidate_rows, fields.CANDIDATES, "reason"),
    "COEFFICIENTS": _by_region(coefficient_rows, fields.COEFFICIENTS),
    "TEST_FORECASTS": holdout_forecasts,
    "RESIDUALS": _by_region(residual_rows, fields.RESIDUALS),
    "RESIDUAL_ACF": _by_region(acf_rows, fields.RESIDUAL_ACF),
    "RESIDUAL_HISTOGRAM": _by_region(histogram_rows, fields.RESIDUAL_HISTOGRAM),
}
