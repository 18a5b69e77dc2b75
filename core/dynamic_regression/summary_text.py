"""A fit in words: the model's name, its equation, and what the tests say."""

from collections.abc import Sequence

import numpy as np

from ..text import format_value, tr
from .diagnostics import SIGNIFICANCE
from .frameworks import PLAIN, framework
from .model import Regression
from .results import RegionFit, Results
from .settings import Term


def framework_title(model: Regression) -> str:
    return {
        "A": tr("A: one predictor"),
        "B": tr("B: two predictors"),
        "C": tr("C: one predictor and the interaction"),
        "D": tr("D: two predictors and the interaction"),
        "given": tr("The predictors given"),
        PLAIN: tr("Plain ARIMA"),
    }[framework(model.terms)]


def equation(fit: RegionFit, results: Results) -> list[str]:
    """Two lines: the regression, and the process of its error η. The constant is drift × (1 - Σφ).

    A flow stands as its running sum, Σ.
    """
    model = fit.final

    def factor(term: Term) -> str:
        product = " × ".join(results.fields[number] for number in term)
        return {None: product, 0: f"Σ({product})", 1: f"B Σ({product})"}[fit.design.lag(term)]

    effects = [_signed(slope, f" × {factor(term)}") for term, slope in zip(model.terms, model.slopes, strict=True)]
    regression = "".join([*effects, " + η(t)"]).removeprefix(" + ").strip()
    constant = model.drift * (1 - model.arma[:2].sum())
    ar, ma = _polynomial(-model.arma[: model.order[0]]), _polynomial(model.arma[2 : 2 + model.order[1]])
    return [
        f"{results.panel.population_field}(t) = {regression}",
        f"{ar}(1 − B) η(t) = {constant:.6g} + {ma}ε(t)".replace("= -", "= −"),
    ]


def predictors_help(fit: RegionFit) -> bool:
    """Whether their fit is more than chance, and they beat plain ARIMA on the test years if there are any."""
    return fit.search_p < SIGNIFICANCE and not _loses_test(fit)


def verdict(fit: RegionFit) -> str:
    model, plain = fit.chosen.model, fit.holdouts[-1].model
    if len(fit.candidates) == 1:
        return tr("No predictor could be used, so the forecast is plain ARIMA.")
    if not model.terms:
        return tr("No candidate has the expected signs, so the forecast is plain ARIMA.")
    if _loses_test(fit):
        finding = tr("The predictors do not help: plain ARIMA forecasts the test years better.")
    elif not predictors_help(fit):
        finding = tr("The predictors do not help beyond what chance gives in a search of this size (p = {p:.2g}).")
    elif fit.chosen.blind_rmse >= plain.test_rmse:
        finding = tr("The predictors help, but only if their future is known.")
    else:
        finding = tr("The predictors help.")
    if np.isnan(model.test_rmse):
        figures = tr("AIC is {ours:.1f}, against {plain:.1f} for plain ARIMA; no years were held out for a test.")
        figures = figures.format(ours=model.aic, plain=plain.aic)
    else:
        ours, blind, theirs = map(format_value, (model.test_rmse, fit.chosen.blind_rmse, plain.test_rmse))
        figures = tr(
            "On the test years the RMSE is {ours} with the predictors as observed and {blind} with them forecast, "
            "against {plain} for plain ARIMA."
        ).format(ours=ours, blind=blind, plain=theirs)
    return f"{finding.format(p=fit.search_p)} {figures}"


def residual_verdict(fit: RegionFit) -> str:
    checks = fit.diagnostics
    if checks is None or np.isnan(checks.ljung_box_p + checks.shapiro_p):
        return tr("The residuals are too few, or too even, to test.")
    if checks.ljung_box_p < SIGNIFICANCE:
        pattern = tr("The residuals are autocorrelated (Ljung-Box p = {p:.3g}): the model misses some pattern.")
    else:
        pattern = tr("The residuals show no autocorrelation (Ljung-Box p = {p:.3g}).")
    if checks.shapiro_p < SIGNIFICANCE:
        shape = tr("They are not normal (Shapiro-Wilk p = {p:.3g}), so the intervals are approximate.")
    else:
        shape = tr("They could be normal (Shapiro-Wilk p = {p:.3g}).")
    return f"{pattern.format(p=checks.ljung_box_p)} {shape.format(p=checks.shapiro_p)}"


def _loses_test(fit: RegionFit) -> bool:
    return fit.chosen.model.test_rmse >= fit.holdouts[-1].model.test_rmse


def _signed(value: float, factor: str) -> str:
    return f" {'−' if value < 0 else '+'} {abs(value):.6g}{factor}"


def _polynomial(coefficients: Sequence[float] | np.ndarray) -> str:
    terms = "".join(_signed(value, power) for value, power in zip(coefficients, (" B", " B²"), strict=False))
    return f"(1{terms}) " if terms else ""
