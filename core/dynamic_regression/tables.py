"""The results as tables. They hold everything that the report shows."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from ..arima.starts import free_terms
from ..arima.std_errors import standard_errors
from ..forecasting.table import long_table
from ..monitor import SILENT, Monitor
from ..tables.table import Table, objects, stack
from . import wording
from .as_forecast import final_forecast, trial_forecast
from .frameworks import framework
from .results import Results, Study
from .settings import term_name

Row = dict[str, Any]
Rows = Callable[[Results, Study], Iterable[Row]]


def forecasts(results: Results, monitor: Monitor = SILENT) -> Table:
    return stack([long_table(final_forecast(results, study)) for study in monitor.steps(results.studies)])


def trial_forecasts(results: Results, monitor: Monitor = SILENT) -> Table:
    """Each winner has its own copy of the observed rows, so that a filter on `framework` gives a whole chart."""
    first = long_table(final_forecast(results, results.studies[0]))
    parts = [first.rows(slice(0)).with_columns({"framework": objects([]), "chosen": np.zeros(0, bool)})]
    for study in monitor.steps(results.studies):
        for trial in study.trials if study.history.training < len(study.history.years) else []:
            table = long_table(trial_forecast(results, study, trial))
            names = objects([framework(trial.model.terms)] * len(table))
            parts.append(table.with_columns({"framework": names, "chosen": np.full(len(table), trial is study.chosen)}))
    return stack(parts)


def candidate_rows(results: Results, study: Study) -> Iterator[Row]:
    blind = {trial.model.terms: trial.blind_rmse for trial in study.trials}
    for candidate in study.candidates:
        model = candidate.model
        yield {
            "framework": framework(model.terms),
            "predictors": wording.predictor_list(model, results.fields),
            "order": wording.order_text(model),
            "loglik": model.loglik,
            "aic": model.aic,
            "plausible": not candidate.objection,
            "train_rmse": model.train_rmse,
            "test_rmse": model.test_rmse,
            "chosen": model is study.chosen.model,
            "winner": candidate.winner,
            "eliminated": candidate.eliminated,
            "blind_rmse": blind.get(model.terms),
            "reason": candidate.objection or None,
        }


def coefficient_rows(results: Results, study: Study) -> Iterator[Row]:
    model, free = study.final, free_terms(study.final.order)
    names = [*np.array(["ar1", "ar2", "ma1", "ma2"])[free].tolist(), "drift"]
    names += [term_name(term, results.fields) for term in model.terms]
    estimates, errors = np.concatenate([model.arma[free], [model.drift], model.slopes]), np.full(len(names), np.nan)
    if len(study.history.years) > 2:
        errors = standard_errors(model.arma, model.order, study.history.changes(model.terms))
    for name, estimate, error in zip(names, estimates.tolist(), errors.tolist(), strict=True):
        yield {"term": name, "estimate": estimate, "std_error": error}


def residual_rows(results: Results, study: Study) -> Iterator[Row]:
    if checks := study.diagnostics:
        for year, residual in zip(study.history.years[1:], checks.residuals, strict=True):
            yield {"year": year, "residual": residual}


def acf_rows(results: Results, study: Study) -> Iterator[Row]:
    if checks := study.diagnostics:
        for lag, value in enumerate(checks.acf, 1):
            yield {"lag": lag, "acf": value, "bound": checks.acf_limit}


def histogram_rows(results: Results, study: Study) -> Iterator[Row]:
    if checks := study.diagnostics:
        for place, count in enumerate(checks.counts):
            lower, upper = checks.edges[place : place + 2]
            yield {"lower": lower, "upper": upper, "count": count, "normal": checks.normal_counts[place]}


def summary_rows(results: Results, study: Study) -> Iterator[Row]:
    history, model = study.history, study.chosen.model
    yield {
        "model": wording.model_name(study.final, results.fields),
        "framework": framework(model.terms),
        "equation": "; ".join(wording.equation(study.final, results.names)),
        "helps": wording.predictors_help(study),
        "search_p": study.search_p,
        "verdict": wording.verdict(study),
        "test_from": history.years[history.training - 1] + 1 if history.training < len(history.years) else None,
        "test_rmse": model.test_rmse,
        "blind_rmse": study.chosen.blind_rmse,
        "arima_rmse": study.trials[-1].model.test_rmse,
        **{name: getattr(study.diagnostics, name, None) for name in _TESTS},
        "residual_verdict": wording.residual_verdict(study),
        "notes": " ".join(history.notes) or None,
    }


def _by_region(rows_of: Rows, fields: Mapping[str, type], failure_field: str = "") -> Callable[..., Table]:
    """A table with `region` and `fields`. If `failure_field` is named, a failed region gets a row that says why."""

    def table(results: Results, monitor: Monitor = SILENT) -> Table:
        rows = [
            {"region": study.region, **row}
            for study in monitor.steps(results.studies)
            for row in rows_of(results, study)
        ]
        if failure_field:
            rows += [{"region": region, failure_field: reason} for region, reason in results.failures.items()]
        kinds = {"region": str, **fields}
        return Table({name: _column([row.get(name) for row in rows], kind) for name, kind in kinds.items()})

    return table


def _column(values: list[Any], kind: type) -> Any:
    if kind is int:
        return np.ma.array([value or 0 for value in values], np.int64, mask=[value is None for value in values])
    return objects(values) if kind is str else np.array(values, kind)


_TESTS = {
    "ljung_box_q": float,
    "ljung_box_lags": int,
    "ljung_box_df": int,
    "ljung_box_p": float,
    "shapiro_w": float,
    "shapiro_p": float,
}
_CANDIDATE = {
    **dict.fromkeys(["framework", "predictors", "order"], str),
    "loglik": float,
    "aic": float,
    "plausible": bool,
    "train_rmse": float,
    "test_rmse": float,
    "chosen": bool,
    "winner": bool,
    "eliminated": bool,
    "blind_rmse": float,
    "reason": str,
}
_SUMMARY = {
    "model": str,
    "framework": str,
    "equation": str,
    "helps": bool,
    "verdict": str,
    "test_from": int,
    **dict.fromkeys(["test_rmse", "blind_rmse", "arima_rmse", "search_p"], float),
    **_TESTS,
    "residual_verdict": str,
    "notes": str,
}

# By the name of the algorithm's output.
TABLES: dict[str, Callable[..., Table]] = {
    "OUTPUT": forecasts,
    "SUMMARY": _by_region(summary_rows, _SUMMARY, "verdict"),
    "CANDIDATES": _by_region(candidate_rows, _CANDIDATE, "reason"),
    "COEFFICIENTS": _by_region(coefficient_rows, {"term": str, "estimate": float, "std_error": float}),
    "TEST_FORECASTS": trial_forecasts,
    "RESIDUALS": _by_region(residual_rows, {"year": int, "residual": float}),
    "RESIDUAL_ACF": _by_region(acf_rows, {"lag": int, "acf": float, "bound": float}),
    "RESIDUAL_HISTOGRAM": _by_region(histogram_rows, {"lower": float, "upper": float, "count": int, "normal": float}),
}
