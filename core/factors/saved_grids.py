"""What the fields of a saved grid mean: from their record, or in a grid that has none, from their prefixes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from ..tables.covariates import Covariate, as_comment, by_source, from_comment, from_prefix
from ..tables.names import slug
from ..tables.numbers import is_numeric, read_numbers
from ..tables.table import Table
from .vocabulary import understand_all


def covariates_of(table: Table, fields: Iterable[str]) -> tuple[Covariate, ...]:
    meanings = _recorded(table) or _by_prefixes(table)
    return tuple(meanings.get(field) or Covariate(field, table.aliases.get(field, "")) for field in fields)


def fields_like(covariates: Sequence[Covariate], table: Table) -> dict[Covariate, str]:
    """Another grid's field for each covariate that it has: the one of that name, or else of that meaning."""

    def meaning(each: Covariate) -> tuple[str, ...]:
        return each.role, each.measure, each.label or "", "" if each.label else each.source

    fields = {each: each.field for each in covariates if each.field in table.columns}
    renamed = {meaning(each): field for field, each in _recorded(table).items() if field not in fields.values()}
    matches = ((each, fields.get(each) or renamed.pop(meaning(each), None)) for each in covariates)
    return {each: field for each, field in matches if field}


def with_record(table: Table) -> Table:
    """A grid that has no record gets one, since its prefixes stop counting once other factors bring theirs."""
    added = {} if _recorded(table) else {field: as_comment(each) for field, each in _by_prefixes(table).items()}
    return replace(table, comments={**table.comments, **added})


def _recorded(table: Table) -> dict[str, Covariate]:
    found = (from_comment(field, table.aliases.get(field, ""), comment) for field, comment in table.comments.items())
    return {each.field: each for each in found if each}


def _by_prefixes(table: Table) -> dict[str, Covariate]:
    """As release 0.2 named its fields. One whose values could not be that factor's, such as land_value, is none."""
    guesses = [_by_prefix(field, table.aliases.get(field, "")) for field in table.columns]
    guesses = [each for each in guesses if each.role != "other" and _is_plausible(each, table)]
    built = {each.source for each in guesses if (each.role, each.measure) == ("buildings", "share")}
    guesses = [each for each in guesses if each.role != "buildings" or each.source in built]
    meanings: dict[str, Covariate] = {}
    for places in by_source(guesses):
        classes = [guesses[place] for place in places]
        understood = understand_all([each.label for each in classes], classes[0].role).classes
        meanings |= {each.field: replace(each, understood=understood.get(each.label or "")) for each in classes}
    return meanings


def _by_prefix(field: str, alias: str) -> Covariate:
    """A PREFIX before ours is allowed for where the alias, which holds the class, shows where that ends."""
    exact, ending = from_prefix(field, alias), slug(re.sub(r" \(.*\)$", "", alias))
    match = re.fullmatch(rf"(.+?)((?:poi|line|land|class|built|volume|mean)_{re.escape(ending)})", field)
    if exact.role != "other" or not ending or match is None:
        return exact
    prefixed = from_prefix(match[2], alias)
    return replace(prefixed, field=field, source=match[1] + prefixed.source)


def _is_plausible(covariate: Covariate, table: Table) -> bool:
    column = table.columns[covariate.field]
    if not is_numeric(column):
        return False
    if covariate.role == "raster" or column.dtype.kind == "O":
        return True
    values = read_numbers(column, str) if column.dtype.kind != "f" else column
    return not ((values < -1e-6) | (values > (1 + 1e-6 if covariate.measure == "share" else np.inf))).any()
