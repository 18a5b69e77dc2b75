"""From several rows for a region and year, by sex, age, indicator or quarter, to the one for all its people."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ..errors import InputError
from ..monitor import Monitor
from ..tables.names import distinct_names, match_name
from ..tables.table import Array
from ..text import listing, tr
from . import words
from .ages import age_bands, is_statistic, overlap, people_below
from .choices import Choices
from .figures import population_indicator
from .labels import is_age, is_grouping
from .long_table import PERIOD, REGION, YEAR, LongTable

_USUAL_SHARE = 0.3


def keep_chosen(table: LongTable, choices: Choices) -> LongTable:
    """The rows that have, in each field of FILTER, one of its values."""
    for name, values in _filters(table, choices).items():
        found = [match_name(value, table.categories(name)) for value in values]
        if None in found:
            message = tr("No row of {table} has {value} in its field {field}; set FILTER to one of: {values}.")
            known = listing(table.categories(name), 30)
            raise InputError(
                message.format(table=table.name, value=values[found.index(None)], field=name, values=known)
            )
        table = table.where(table.has(name, map(str, found)))
    return table


def fields_to_add_up(table: LongTable, choices: Choices) -> list[str]:
    """SUM_FIELDS, and the fields of which FILTER keeps several groups of people."""
    several = [name for name, values in _filters(table, choices).items() if len(values) > 1 and name != PERIOD]
    groups = [
        name
        for name in several
        if not (words.VARIANT.within(name) or words.UNIT.within(name) or population_indicator(table, name))
    ]
    return list(dict.fromkeys([*map(table.find, choices.add_up), *groups]))


def reduce_groups(table: LongTable, population: str, add_up: Sequence[str], monitor: Monitor) -> LongTable:
    """Keep or make the totals, until the table's keys settle the floats in `population`."""
    summed = [name for name in add_up if name in table.frame and _splits(table, name, table.keys)]
    while (clashing := _clashing(table, population, [*table.keys, *summed])).any():
        monitor.check()
        keys = [*table.keys, *summed]
        splitting = [name for name in table.labels if _splits(table, name, keys)]
        splitting.sort(key=lambda name: (not is_grouping(table, name), len(table.categories(name))))
        # Groups run through a table, and a census day through every region. A few clashes are slips.
        if clashing.mean() < _USUAL_SHARE:
            is_everywhere = len(pd.unique(table.codes(REGION)[clashing])) == table.count(REGION)
            splitting = [name for name in splitting if name == PERIOD and is_everywhere]
        reductions = (_one_group(table, name, population, clashing, monitor) for name in splitting)
        if reduced := next(filter(None, reductions), None):
            table = reduced
        elif parts := next((name for name in splitting if _are_parts(table, name)), None):
            summed.append(parts)
        else:
            raise _clash(table, population, keys, clashing, splitting)
    if summed:
        monitor.info(tr("Added up the population over: {fields} (SUM_FIELDS).").format(fields=", ".join(summed)))
    while summed:
        table = _added_up(table, population, summed.pop(), [*table.keys, *summed])
    return table


def one_row_each(table: LongTable, fields: Sequence[str], keys: Sequence[str]) -> LongTable:
    """A row for each combination of the keys, in their order, with the floats of `fields` from any of its rows."""
    cells = table.group_ids(*keys)
    if (cells[1:] > cells[:-1]).all():
        return table
    if table.count(*keys) < len(table):
        for name in fields:
            if (clashing := _clashing(table, name, keys)).any():
                raise _clash(table, name, keys, clashing, [])
        table = table.having({name: _by_cell(table.values(name), cells, "max") for name in fields})
    return table.where(np.unique(cells, return_index=True)[1])


def _filters(table: LongTable, choices: Choices) -> dict[str, list[str]]:
    filters: dict[str, list[str]] = {}
    for wanted, values in choices.keep.items():
        filters.setdefault(table.find(wanted), []).extend(map(str, np.atleast_1d(values).tolist()))
    return filters


def _splits(table: LongTable, name: str, keys: Sequence[str]) -> bool:
    return table.count(*keys, name) > table.count(*keys)


def _by_cell(values: Array, cells: Array, statistic: str) -> Array:
    """For each row, a statistic of the values in its cell."""
    return np.asarray(pd.Series(values).groupby(cells, sort=False).transform(statistic))


def _clashing(table: LongTable, name: str, keys: Sequence[str]) -> Array:
    """The rows that share their keys with a row of another value."""
    if table.count(*keys) == len(table):
        return np.zeros(len(table), bool)
    cells = pd.Series(table.values(name)).groupby(table.group_ids(*keys), sort=False)
    return np.asarray(cells.transform("max") > cells.transform("min"))


def _one_group(table: LongTable, name: str, population: str, clashing: Array, monitor: Monitor) -> LongTable | None:
    """The rows of the category that stands for everyone, if there is one."""
    codes, people = table.codes(name), np.nan_to_num(table.values(population))
    categories = table.categories(name)
    sizes = pd.Series(people).groupby(codes).sum()
    indicator = population_indicator(table, name)
    totals = [code for code, text in enumerate(categories) if words.TOTAL.within(text) and not is_statistic(text)]
    central = [code for code, text in enumerate(categories) if words.CENTRAL.within(text)]
    also = np.zeros(len(codes), bool)
    if name == PERIOD:
        chosen = pd.Series(people > 0).groupby(codes).sum().idxmax()
        also = ~clashing & (clashing.mean() < _USUAL_SHARE)
    elif indicator:
        chosen = categories.index(indicator)
    elif totals and sizes[totals].max() >= 0.99 * sizes.max():
        chosen = sizes[totals].idxmax()
    elif len(central) == 1:
        chosen, also = central[0], ~clashing  # the years before the variants part
    elif len(sizes) > 2 and _is_sum_of_others(table, codes == sizes.idxmax(), people):
        chosen = sizes.idxmax()
    else:
        return None
    message = tr("Kept the rows whose {field} is {value}, out of: {values} (FILTER).")
    monitor.info(message.format(field=name, value=[*categories, '""'][chosen], values=listing(categories, 6)))
    rows = (codes == chosen) | also
    return (_with_indicators(table, name, rows, population) if indicator else table).where(rows)


def _is_sum_of_others(table: LongTable, rows: Array, people: Array) -> bool:
    sums = pd.DataFrame({"total": people * rows, "others": people * ~rows}).groupby(table.group_ids(*table.keys)).sum()
    sums = sums[(sums > 0).all(axis=1)]
    return bool(len(sums) and np.isclose(sums.total, sums.others, rtol=0.002).mean() > 0.9)


def _with_indicators(table: LongTable, name: str, rows: Array, population: str) -> LongTable:
    """With each indicator that is not in `rows`, and has one figure a year, as a variable."""
    cells, values, variables = table.group_ids(*table.keys), table.values(population), {}
    for text in table.categories(name)[:100]:
        own = table.has(name, [text])
        figures = pd.Series(values[own], cells[own])
        if not (own & rows).any() and figures.index.is_unique and figures.notna().any():
            variables[text] = figures.reindex(cells).to_numpy()
    names = distinct_names(list(variables), table.frame, 1000)
    return replace(table.having(dict(zip(names, variables.values(), strict=True))), measures=table.measures + names)


def _are_parts(table: LongTable, name: str) -> bool:
    """Whether the categories plainly hold everyone: the two sexes, or ages that lead from 0 to the oldest."""
    texts = table.categories(name)
    if len(texts) == 2 and (all(map(words.SEX.are, texts)) or words.GENDER.are(name)):
        return "0" not in texts and not any(map(words.TOTAL.within, texts))  # 0 may be the code for both
    bands = age_bands(texts) if is_age(table, name) else {}
    if len(bands) < 2 or not all(text in bands or is_statistic(text) or words.UNKNOWN.within(text) for text in texts):
        return False
    below = people_below({band: np.zeros(1) for band in bands.values()})
    return min(below) == 0 and bool(below[max(below)] == 0)


def _added_up(table: LongTable, population: str, name: str, keys: list[str]) -> LongTable:
    """Other variables may be rates, which do not add up, so they go. A sum that lacks a part is missing."""
    texts = table.categories(name)
    bands = age_bands(texts) if is_age(table, name) else {}
    if totals := [text for text in texts if words.TOTAL.are(text) and text not in bands]:
        table, bands = table.where(table.has(name, totals[:1])), {}
    elif bands:
        table = table.where(~table.has(name, filter(is_statistic, texts)))
    table = one_row_each(table, [population], [*keys, name])
    cells, people = table.group_ids(*keys), table.values(population)
    if overlap(bands.values()):
        by_age = pd.Series(people, [cells, table.values(name)]).unstack().reindex(cells)
        below = people_below({band: by_age[text].to_numpy() for text, band in bands.items() if text in by_age})
        sums = below[max(below)] + by_age.drop(columns=list(bands), errors="ignore").sum(axis=1).to_numpy()
        if np.isnan(sums).all():
            message = tr(
                "The ages in field {field} of {table} overlap ({ages}), so they cannot be added up; keep fewer."
            )
            raise InputError(message.format(field=name, table=table.name, ages=listing(bands)))
    else:
        parts = _by_cell(_by_cell(people, cells, "size"), table.codes(REGION), "max")
        sums = np.where(_by_cell(people, cells, "count") == parts, _by_cell(people, cells, "sum"), np.nan)
    varying = [label for label in table.labels if _splits(table, label, keys)]
    table = table.having({population: sums}, without={*table.measures, *varying} - {population})
    return table.where(np.diff(cells, prepend=-1) != 0)


def _clash(table: LongTable, name: str, keys: Sequence[str], clashing: Array, splitting: list[str]) -> InputError:
    cells, values = table.group_ids(*keys), table.values(name)
    rows = np.flatnonzero(cells == cells[np.argmax(clashing)])
    first, second = np.sort(rows[[np.nanargmin(values[rows]), np.nanargmax(values[rows])]])
    if splitting:
        message = tr(
            "{table} has several figures for {region} in {year} ({first} and {second}), by {group} ({values}); "
            "set REGION_FIELD if those are regions, or in readseries keep one with FILTER or add them with SUM_FIELDS."
        )
    else:
        message = tr(
            "{table} gives {region} two values of {field} for {year}, {first} in row {first_row} and {second} "
            "in row {second_row}; delete one, or set REGION_FIELD to a field that tells them apart."
        )
    return InputError(
        message.format(
            table=table.name,
            region=", ".join(str(table.frame[key].iloc[first]) for key in table.keys if key != YEAR),
            year=table.years[first] or tr("the census"),
            field=name,
            first=f"{values[first]:.12g}",
            second=f"{values[second]:.12g}",
            first_row=table.frame.index[first],
            second_row=table.frame.index[second],
            group=splitting[0] if splitting else "",
            values=listing(table.categories(splitting[0]), 6) if splitting else "",
        )
    )
