"""From several rows for a region and year, by sex, age, indicator or quarter, to the one for all its people."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ..errors import InputError
from ..monitor import Monitor
from ..tables.names import distinct_names, match_name
from ..tables.table import Array
from ..text import listing, tr
from . import words
from .choices import Choices
from .facts import PERIOD, Facts, group_count, group_ids
from .labels import is_age, is_grouping

REGION = "\0region"  # no file's heading
_USUAL_SHARE = 0.3


def keep_chosen(facts: Facts, choices: Choices) -> Facts:
    for wanted, value in choices.keep.items():
        name = facts.find(wanted)
        found = match_name(value, facts.categories(name))
        if found is None:
            message = tr("No row of {table} has {value} in its field {field}; set FILTER to one of: {values}.")
            values = listing(facts.categories(name), 30)
            raise InputError(message.format(table=facts.table.name, value=value, field=name, values=values))
        facts = facts.where(_rows_of(facts, name, found))
    return facts


def reduce_groups(facts: Facts, population: str, choices: Choices, monitor: Monitor) -> Facts:
    """Keep or make the totals. The facts have the field REGION, and floats in `population`."""
    summed = [facts.find(name) for name in choices.add_up]
    while (clashing := _clashing(facts, population, summed)).any():
        monitor.check()
        cells = _cells(facts, summed)
        splitting = [name for name in facts.labels if group_count(cells, facts.codes(name)) > group_count(cells)]
        splitting.sort(key=lambda name: (not is_grouping(facts, name), len(facts.categories(name))))
        # Groups run through a table, and a census day through every region. A few clashes are slips.
        if clashing.mean() < _USUAL_SHARE:
            is_everywhere = group_count(facts.codes(REGION)[clashing]) == len(facts.categories(REGION))
            splitting = [name for name in splitting if name == PERIOD and is_everywhere]
        if reduced := next(
            filter(None, (_one_group(facts, name, population, clashing, monitor) for name in splitting)), None
        ):
            facts = reduced
        elif parts := next((name for name in splitting if _are_parts(facts, name)), None):
            summed.append(parts)
        else:
            raise _clash(facts, population, cells, clashing, splitting)
    return _added_up(facts, population, summed, monitor) if summed else facts


def one_row_each(facts: Facts, fields: list[str]) -> tuple[Array, dict[str, Array]]:
    """A row for each region and year, in that order, and the figures of `fields` for it, from any of its rows."""
    cells = _cells(facts, [])
    figures = {}
    for name in fields:
        if (clashing := _clashing(facts, name, [], cells)).any():
            raise _clash(facts, name, cells, clashing, [])
        figures[name] = _extreme(np.fmax, cells, facts.table.columns[name])
    return np.unique(cells, return_index=True)[1], figures


def _cells(facts: Facts, also: list[str]) -> Array:
    return group_ids(facts.codes(REGION), facts.years, *map(facts.codes, also))


def _extreme(which: np.ufunc, cells: Array, values: Array) -> Array:
    result = np.full(cells.max(initial=-1) + 1, np.nan)
    if len(result) == len(cells):
        result[cells] = values
    else:
        which.at(result, cells, values)
    return result


def _clashing(facts: Facts, name: str, also: list[str], cells: Array | None = None) -> Array:
    cells, values = _cells(facts, also) if cells is None else cells, facts.table.columns[name]
    return np.asarray((_extreme(np.fmax, cells, values) > _extreme(np.fmin, cells, values))[cells])


def _rows_of(facts: Facts, name: str, category: str | None) -> Array:
    codes, texts = facts.coded(name)
    return np.asarray(codes == texts.index(category))


def _one_group(facts: Facts, name: str, population: str, clashing: Array, monitor: Monitor) -> Facts | None:
    """The rows of the category that stands for everyone, if there is one."""
    codes, texts = facts.coded(name)
    categories, people = facts.categories(name), np.nan_to_num(facts.table.columns[population])
    sizes = dict(zip(texts, np.bincount(codes, people), strict=True))
    indicators = [text for text in words.population_names(categories) if words.POPULATION.within(text)]
    totals = [text for text in categories if words.TOTAL.within(text) and not words.MEASURE.within(text)]
    central = [text for text in categories if words.CENTRAL.within(text)]
    largest = max(sizes, key=sizes.__getitem__)
    also = np.zeros(len(codes), bool)
    if name == PERIOD:
        chosen = texts[int(np.argmax(np.bincount(codes, people > 0)))]
        also = ~clashing & (clashing.mean() < _USUAL_SHARE)
    elif len(indicators) == 1:
        chosen = indicators[0]
    elif totals and max(sizes[text] for text in totals) >= 0.99 * sizes[largest]:
        chosen = max(totals, key=sizes.__getitem__)
    elif len(central) == 1:
        chosen, also = central[0], ~clashing  # the years before the variants part
    elif len(texts) > 2 and _is_sum_of_others(facts, _rows_of(facts, name, largest), people):
        chosen = largest
    else:
        return None
    message = tr("Kept the rows whose {field} is {value}, out of: {values} (FILTER).")
    monitor.info(message.format(field=name, value=chosen or '""', values=listing(categories, 6)))
    rows = _rows_of(facts, name, chosen) | also
    return _with_indicators(facts, name, rows, population) if chosen in indicators else facts.where(rows)


def _is_sum_of_others(facts: Facts, rows: Array, people: Array) -> bool:
    cells = _cells(facts, [])
    total, others = np.bincount(cells, people * rows), np.bincount(cells, people * ~rows)
    both = (total > 0) & (others > 0)
    return bool(both.any() and np.isclose(total[both], others[both], rtol=0.002).mean() > 0.9)


def _with_indicators(facts: Facts, name: str, rows: Array, population: str) -> Facts:
    """The population's rows, with each other indicator that has one figure a year as a variable."""
    cells, values, variables = _cells(facts, []), facts.table.columns[population], {}
    for text in facts.categories(name)[:100]:
        own = _rows_of(facts, name, text)
        if not (own & rows).any() and group_count(cells[own]) == own.sum():
            variables[text] = _extreme(np.fmax, cells, np.where(own, values, np.nan))[cells]
    names = distinct_names(list(variables), facts.table.columns, 1000)
    wider = facts.having(dict(zip(names, variables.values(), strict=True)))
    return replace(wider, measures=facts.measures + names).where(rows)


def _are_parts(facts: Facts, name: str) -> bool:
    """Whether the categories plainly hold everyone once: the two sexes, or ages from 0 without gap or overlap."""
    texts = facts.categories(name)
    if len(texts) == 2 and (all(map(words.SEX.are, texts)) or words.plain(name) in ("sex", "gender")):
        return "0" not in texts and not any(map(words.TOTAL.within, texts))  # 0 may be the code for both
    bands = sorted([int(age) for age in re.findall(r"\d+", text)] for text in texts)
    if not is_age(facts, name) or len(bands) < 2 or not all(bands) or bands[0][0] != 0:
        return False
    return all(after[0] == before[-1] + 1 for before, after in pairwise(bands))


def _added_up(facts: Facts, population: str, summed: list[str], monitor: Monitor) -> Facts:
    """Other variables may be rates, which do not add up, so they go. A sum that lacks a part is missing."""
    monitor.info(tr("Added up the population over: {fields} (SUM_FIELDS).").format(fields=", ".join(summed)))
    parts = _cells(facts, summed)
    people = _extreme(np.fmax, parts, facts.table.columns[population])
    facts = facts.where(np.unique(parts, return_index=True)[1])
    cells, regions = _cells(facts, []), facts.codes(REGION)
    counts = np.bincount(cells)[cells]
    totals = np.where(
        counts == _extreme(np.fmax, regions, counts.astype(float))[regions], np.bincount(cells, people)[cells], np.nan
    )
    varying = [name for name in facts.labels if group_count(cells, facts.codes(name)) > group_count(cells)]
    return facts.having({population: totals}, without={*facts.measures, *varying} - {population})


def _clash(facts: Facts, name: str, cells: Array, clashing: Array, splitting: list[str]) -> InputError:
    rows = np.flatnonzero(cells == cells[np.argmax(clashing)])
    values = facts.table.columns[name]
    rows = np.sort(rows[[np.nanargmin(values[rows]), np.nanargmax(values[rows])]])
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
            table=facts.table.name,
            region=facts.table.columns[REGION][rows[0]],
            year=facts.years[rows[0]],
            field=name,
            first=f"{values[rows[0]]:.12g}",
            second=f"{values[rows[1]]:.12g}",
            first_row=facts.rows[rows[0]],
            second_row=facts.rows[rows[1]],
            group=splitting[0] if splitting else "",
            values=listing(facts.categories(splitting[0]), 6) if splitting else "",
        )
    )
