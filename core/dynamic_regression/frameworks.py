"""The sets of terms to fit: the paper's four frameworks, less what the data cannot tell apart."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from ..text import tr
from .design import Design
from .settings import Settings, Term, term_name

Terms = tuple[Term, ...]

PLAIN = "arima"
# By the numbers of single predictors and of products.
_FRAMEWORKS = {(0, 0): PLAIN, (1, 0): "A", (2, 0): "B", (1, 1): "C", (2, 1): "D"}
_COLLINEAR = 1e-8  # the share of a term's variance that must be its own


def framework(terms: Terms) -> str:
    products = sum(len(term) > 1 for term in terms)
    return _FRAMEWORKS.get((len(terms) - products, products), "given")


def term_sets(design: Design, fields: Sequence[str], settings: Settings, monitor: Monitor) -> list[Terms]:
    """The empty set, which is plain ARIMA, and then the candidates. What is left out goes into the design's notes."""
    wanted = [(number,) for number in settings.predictors] + ([settings.interaction] if settings.interaction else [])
    most_terms, notes = (design.training - 5) // 2, design.notes
    if not wanted:
        return [()]
    if most_terms < 1:
        notes.append(tr("The series is too short for predictors."))
        return [()]
    if not varies(design.changes([])[: design.training - 1, 0]):
        notes.append(tr("The population changes by the same amount every year, which leaves nothing to explain."))
        return [()]

    kept = _usable(wanted, design, fields, not settings.search, monitor)
    sets = _combinations(kept, design, fields, settings, monitor) if settings.search else [tuple(kept)] * bool(kept)
    # A model without them would pass over the user's scenario. Of more than two, the flows among them must be in.
    planned = [number for number in design.planned if any(number in term for term in kept)]
    needed = planned if len(planned) <= 2 else [number for number in planned if number in design.flows]
    held = [sum((number,) in terms for number in needed) * (len(terms) <= most_terms) for terms in sets]
    if settings.search and any(held):
        sets = [terms for terms, count in zip(sets, held, strict=True) if count == max(held)]
    if any(len(terms) > most_terms for terms in sets):
        notes.append(tr("The series is too short for models with over {count} terms.").format(count=most_terms))
    return [(), *(terms for terms in sets if len(terms) <= most_terms)]


def _usable(
    terms: Sequence[Term], design: Design, fields: Sequence[str], together: bool, monitor: Monitor
) -> list[Term]:
    """`together`: they go into one model, so each must add to all before it, not just to each."""
    kept: list[Term] = []
    for term in monitor.steps(terms):
        changes, name = _changes(design, [term])[:, 0], term_name(term, fields)
        groups = [kept] if together else [[other] for other in kept]
        if np.isnan(changes).any():
            design.notes.append(tr("{term} is dropped: it has values for under half of the years.").format(term=name))
        elif not varies(changes):
            message = tr("{term} is dropped: in the training years it is constant, or a straight line like the drift.")
            design.notes.append(message.format(term=name))
        elif twins := next((group for group in groups if _collinear(design, [*group, term])), None):
            others = ", ".join(term_name(twin, fields) for twin in twins)
            message = tr("{term} is dropped: it is collinear with {others}.")
            design.notes.append(message.format(term=name, others=others))
        else:
            kept.append(term)
    return kept


def _combinations(
    kept: Sequence[Term], design: Design, fields: Sequence[str], settings: Settings, monitor: Monitor
) -> list[Terms]:
    singles = [term for term in kept if len(term) == 1]
    sets: list[Terms] = [*combinations(singles, 1), *combinations(singles, 2)]
    products = [term for term in kept if len(term) > 1]
    if settings.interaction is None and len(singles) > 1:
        alike = np.corrcoef(_changes(design, singles).T)
        first, second = max(combinations(range(len(singles)), 2), key=lambda pair: alike[pair])
        proposal = singles[first] + singles[second]
        message = tr("The interaction is {term}, the pair whose changes are most alike.")
        design.notes.append(message.format(term=term_name(proposal, fields)))
        products = [proposal] if varies(_changes(design, [proposal])[:, 0]) else []
    with_product = [(*terms, product) for product in products for terms in sets]
    return sets + [terms for terms in monitor.steps(with_product) if not _collinear(design, terms)]


def _changes(design: Design, terms: Sequence[Term]) -> Array:
    return design.changes(terms)[: design.training - 1, :-1]


def varies(changes: Array) -> bool:
    return bool(changes.std() > 1e-6 * abs(changes.mean()))


def _collinear(design: Design, terms: Sequence[Term]) -> bool:
    return len(terms) > 1 and bool(np.linalg.eigvalsh(np.corrcoef(_changes(design, terms).T))[0] < _COLLINEAR)
