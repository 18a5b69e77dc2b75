"""MAIC-FBE: in each framework, the lowest AIC among the models whose coefficients have the expected signs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import fdtrc

from ..tables.table import Array
from ..text import tr
from .design import Design
from .frameworks import framework
from .model import Regression
from .settings import Term, term_name


@dataclass(frozen=True)
class Candidate:
    """`objection` is empty if the model is plausible. `eliminated`: it had a lower AIC than its framework's winner."""

    model: Regression
    objection: str
    winner: bool
    eliminated: bool


def judge(
    models: Sequence[Regression], design: Design, signs: Mapping[Term, int], fields: Sequence[str]
) -> list[Candidate]:
    """The models by framework, then AIC. Plain ARIMA comes last, as the winner of a framework of its own."""
    typical = design.predictors[: design.training].mean(0)
    candidates, decided = [], set()
    for model in sorted(models, key=lambda model: (not model.terms, framework(model.terms), model.aic)):
        objection, is_open = _objection(model, typical, signs, fields), framework(model.terms) not in decided
        candidates.append(Candidate(model, objection, is_open and not objection, is_open and bool(objection)))
        if not objection:
            decided.add(framework(model.terms))
    return candidates


def choose(candidates: Sequence[Candidate]) -> Regression:
    """The winner with the lowest test error, or AIC if there are no test years. With no winner, plain ARIMA."""
    winners = [candidate.model for candidate in candidates if candidate.winner and candidate.model.terms]
    if not winners:
        return candidates[-1].model
    return min(winners, key=lambda model: model.aic if np.isnan(model.test_rmse) else model.test_rmse)


def search_p_value(model: Regression, plain: Regression, steps: int, searched: int) -> float:
    """Of the likelihood ratio against no predictors at the same order, in its F form, times the sets searched.

    The best of many useless sets often wins on AIC and on the test years, so neither shows that predictors matter.
    """
    freedom = steps - 1 - len(model.terms) - sum(model.order)
    if not model.terms:
        return np.nan
    ratio = np.expm1(2 * max(model.loglik - plain.loglik, 0) / steps) * freedom / len(model.terms)
    return min(float(fdtrc(len(model.terms), freedom, ratio)) * searched, 1.0)


def effects(model: Regression, predictors: Array) -> Array:
    """The population's response to one more unit of each field, at `predictors` (..., fields)."""
    response = np.zeros(predictors.shape)
    for term, slope in zip(model.terms, model.slopes, strict=True):
        for place, number in enumerate(term):
            response[..., number] += slope * (predictors[..., term[1 - place]] if len(term) > 1 else 1)
    return response


def refit_objection(model: Regression, design: Design, signs: Mapping[Term, int], fields: Sequence[str]) -> str:
    return _objection(model, design.predictors.mean(0), signs, fields)


def _objection(model: Regression, typical: Array, signs: Mapping[Term, int], fields: Sequence[str]) -> str:
    """A field in the product acts through it too, so its whole effect must also have the sign."""
    if not signs:
        return ""
    found, whole = {}, effects(model, typical)
    for term, slope in zip(model.terms, model.slopes, strict=True):
        if slope * signs.get(tuple(sorted(term)), 0) < 0:
            found[term] = tr("{term} has the coefficient {value:+.4g}, against its expected sign"), slope
    for number in dict.fromkeys(number for term in model.terms for number in term):
        if whole[number] * signs.get((number,), 0) < 0:
            message = tr("{term} has the effect {value:+.4g} with the interaction, against its expected sign")
            found.setdefault((number,), (message, whole[number]))
    return "; ".join(text.format(term=term_name(term, fields), value=value) for term, (text, value) in found.items())
