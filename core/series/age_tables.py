"""From a table by age and sex, however it is laid out, to a panel whose age groups hold everyone once."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import inf

import numpy as np

from ..errors import InputError
from ..monitor import SILENT, Monitor
from ..tables.names import match_name
from ..tables.table import Array, objects
from ..text import listing, tr
from . import words
from .ages import AgeBand, age_bands, is_statistic, overlap, people_below, sexes_of, split_group
from .choices import INFERRED, Choices
from .groups import fields_to_add_up, keep_chosen
from .labels import fill_labels, is_age
from .long_table import AGE, REGION, SEX, LongTable, as_labels, check_size
from .panel import Panel
from .population import find_population, groups_across, melt_groups, without_codes
from .reading import LongCounts, without_empty_regions, without_uncounted_years, year_range
from .reshape import find_years
from .workbook import TableLike, open_table

SEXES = ("female", "male")
_EVERYONE = AgeBand(0, inf)
_YOUNGEST_OPEN = 60  # a table whose ages end before this, with no open group, leaves people out
_FEW = 20  # people, beside whom an age group may well be empty


def read_ages(
    given: TableLike, choices: Choices = INFERRED, labels: Sequence[str] = (), *, monitor: Monitor = SILENT
) -> Panel:
    """The panel's `groups` are `sex`, if the table has both, and `age`: the finest groups that all its years share."""
    table = without_codes(find_years(open_table(given, choices, monitor), choices, monitor), choices)
    groups = groups_across(table.measures)
    is_for_readers = bool(groups or table.renamed)  # laid out for people rather than for programs
    if groups and (not choices.population or table.find(choices.population) in groups):
        table, population = melt_groups(table, groups, monitor), "population"
    else:
        table, population = find_population(table, choices, monitor)
    table = keep_chosen(fill_labels(table, monitor), choices)
    add_up = fields_to_add_up(table, choices)
    table = _with_sex(_with_age(_split_series_names(table), choices, monitor), choices, add_up, monitor)
    choices = replace(choices, keep={}, add_up=[name for name in add_up if name in table.frame])
    counts = LongCounts.of(table, population, choices, monitor, prefer_names=is_for_readers)
    counts = counts.totalled(choices.add_up, monitor)
    table = without_uncounted_years(counts.table, population, monitor)
    counts = replace(counts, table=without_empty_regions(table, population, monitor))

    rows = counts.rows()
    counted = rows.years[np.isfinite(rows.values(population))]
    years = year_range(rows, counted.min(), counted.max())
    ages, people = _shared_groups(_by_band(rows, population, years, monitor), rows, years, monitor)
    sexes = {"sex": list(SEXES)} if SEX in rows.frame else {}
    panel = counts.panel(years, people if sexes else people[:, :, 0], labels, monitor, groups=sexes | {"age": ages})
    counted = years[np.isfinite(people).any(axis=(0, 2, 3))]
    return panel.of_years(counted[0], counted[-1])


def _split_series_names(table: LongTable) -> LongTable:
    """Labels for sex and age from one that has both, such as "Population ages 00-04, female"."""
    for name in (name for name in table.labels if table.count(name) <= 600 and not words.PLACE.within(name)):
        groups = groups_across(table.categories(name))
        if groups and all(group.sex and group.age for group in groups.values()):
            table = table.where(table.has(name, groups))
            own = [groups[text] for text in table.categories(name)]
            parts: dict[str, list[str | None]] = {
                "sex": [group.sex for group in own],
            }
            parts["age"] = [str(group.age) for group in own]
            parts[name] = [group.rest or "total" for group in own]
            return table.having({new: as_labels(objects(texts))[table.codes(name)] for new, texts in parts.items()})
    return table


def _with_age(table: LongTable, choices: Choices, monitor: Monitor) -> LongTable:
    """With the field of ages as AGE, and without the rows that are medians or shares."""
    fields = [table.find(choices.age)] if choices.age else [name for name in table.labels if is_age(table, name)]
    fields = [name for name in fields if len(age_bands(table.categories(name)[:1000])) > 1]
    if not fields:
        message = tr(
            "Found no ages, such as 0-4 or 85+, in the fields or headings of {table} ({fields}); "
            "set AGE_FIELD, or use forecast for totals."
        )
        raise InputError(message.format(table=table.name, fields=listing(table.source.frame)))
    # Of single years and their groups, the single years; of a code and its text, the text.
    field = max(fields, key=lambda name: (table.count(name), not all(map(str.isdigit, table.categories(name)))))
    monitor.info(tr("Ages are in {field} (AGE_FIELD).").format(field=field))
    table = table.where(~table.has(field, filter(is_statistic, table.categories(field))))
    return table.having({AGE: table.labelled(field)}, without=[field])


def _with_sex(table: LongTable, choices: Choices, add_up: Sequence[str], monitor: Monitor) -> LongTable:
    """With the field SEX and only the rows of the two sexes, if the table has both."""

    def sexes(name: str) -> dict[str, str]:
        texts = table.categories(name)
        if choices.sex or words.GENDER.within(name):
            return sexes_of(texts)
        is_plain = len(texts) <= 60 and not words.PLACE.within(name) and not any(map(str.isdigit, texts))
        return {text: sex for text in texts if is_plain and (sex := split_group(text).sex)}

    fields = [table.find(choices.sex)] if choices.sex else [name for name in table.labels if name not in (AGE, *add_up)]
    field = next((name for name in fields if len(set(sexes(name).values())) == 2), None)
    if field is None:
        if choices.sex and not match_name(fields[0], choices.keep):
            message = tr("Cannot tell the sexes in field {field} of {table} ({values}); write them as male and female.")
            raise InputError(
                message.format(field=fields[0], table=table.name, values=listing(table.categories(fields[0])))
            )
        monitor.info(tr("Found no field of both sexes (SEX_FIELD), so men and women are taken together."))
        return table
    sex = sexes(field)
    readings = listing((f"{text} = {sex[text]}" for text in sex), 4)
    monitor.info(tr("Sexes are in {field} (SEX_FIELD): {sexes}.").format(field=field, sexes=readings))
    others = [text for text in table.categories(field) if text not in sex and not words.TOTAL.within(text)]
    if len(sex) == 2 and (others := [text for text in others if len(text) > 2]):
        monitor.warn(tr("Left out the rows whose {field} is: {values}.").format(field=field, values=listing(others)))
    table = table.where(table.has(field, sex))
    texts, codes = table.categories(field), table.codes(field)
    # "Male Malays" and "Female Malays" are one group of another kind.
    rest = (
        {field: as_labels(objects([split_group(text).rest or "total" for text in texts]))[codes]}
        if len(sex) > 2
        else {}
    )
    return table.having(
        {SEX: as_labels(objects([sex[text] for text in texts]))[codes], **rest}, [] if rest else [field]
    )


def _by_band(rows: LongTable, population: str, years: Array, monitor: Monitor) -> dict[AgeBand, Array]:
    """Each band's people by region, year and sex. The last band is open."""
    texts = rows.categories(AGE)
    bands = {text: band for text, band in age_bands(texts).items() if band != _EVERYONE}
    totals = [text for text in texts if text not in bands and words.TOTAL.within(text)]
    others = [text for text in texts if text not in (*bands, *totals) and text.strip("9")]
    if unknown := np.nansum(rows.values(population)[rows.has(AGE, others)]):
        message = tr("Left out {count:,.0f} people, over all years, in rows that give no age: {ages}.")
        monitor.warn(message.format(count=unknown, ages=listing(others)))
    if (oldest := max(bands.values(), key=lambda band: band.stop)).stop < inf:
        if oldest.stop <= _YOUNGEST_OPEN:
            message = tr(
                "The ages in {table} end at {age}, with no open group such as 85+; "
                "give all ages, and write codes as the ages that they stand for."
            )
            raise InputError(message.format(table=rows.name, age=oldest))
        bands = {text: band._replace(stop=inf) if band.stop == oldest.stop else band for text, band in bands.items()}

    places = {band: place for place, band in enumerate(sorted({*bands.values(), _EVERYONE}))}
    place_of = np.array([places[bands[text]] if text in bands else -1 for text in texts] + [-1])
    place_of[[texts.index(text) for text in totals[:1]]] = places[_EVERYONE]
    shape = (len(places), rows.count(REGION), len(years), 2 if SEX in rows.frame else 1)
    check_size(rows.name, np.prod(shape, dtype=float))
    sexes = rows.codes(SEX) if SEX in rows.frame else np.zeros(len(rows), int)
    band_places = place_of[rows.codes(AGE)]
    kept = (band_places >= 0) & (years[0] <= rows.years) & (rows.years <= years[-1])
    cells = np.ravel_multi_index((band_places, rows.codes(REGION), rows.years - years[0], sexes), shape, "clip")[kept]
    figures = rows.values(population)[kept]
    people, listed = np.full(shape, np.nan), np.zeros(shape, bool)
    listed.ravel()[cells] = True
    cells, figures = cells[np.isfinite(figures)], figures[np.isfinite(figures)]
    people.ravel()[cells] = figures
    if (clashing := people.ravel()[cells] != figures).any():
        band = list(places)[np.unravel_index(cells[clashing][0], shape)[0]]
        message = tr("{table} has different figures for the ages {ages}, which mean the same; delete one.")
        raise InputError(message.format(table=rows.name, ages=listing(text for text in bands if bands[text] == band)))

    by_band = {band: people[place] for band, place in places.items()}
    total = by_band.pop(_EVERYONE)
    if not overlap(by_band):
        _fill_empty_groups(by_band, {band: listed[places[band]] for band in by_band}, total)
    return by_band


def _fill_empty_groups(people: dict[AgeBand, Array], listed: dict[AgeBand, Array], total: Array) -> None:
    """A group without a figure is empty if the others make up the total, or if it has no row and the next are tiny."""
    is_complete = np.abs(np.nansum(list(people.values()), axis=0) - total) < 0.5
    for values in people.values():
        values[np.isnan(values) & is_complete] = 0
    for younger, older in [*pairwise(people), *pairwise(reversed(people))]:
        people[older][~listed[older] & np.isnan(people[older]) & (people[younger] <= _FEW)] = 0
    # Tables that leave out their empty rows may lack one of the highest ages altogether.
    for younger, older in pairwise(list(people)):
        if younger.stop < older.start and younger.stop >= 95:
            people[AgeBand(int(younger.stop), older.start)] = people[younger] * 0


def _shared_groups(
    people: dict[AgeBand, Array], rows: LongTable, years: Array, monitor: Monitor
) -> tuple[list[int], Array]:
    """The lower bounds of the groups that every year and region can be put into, and (regions, years, sexes, ages)."""
    below = people_below(people)
    edges = sorted(below)
    known = np.array([np.isfinite(below[edge]) for edge in edges]) & np.isfinite(below[inf])
    if edges[0] != 0 or not known.any():
        reached = max(edge for edge in edges if np.isfinite(below[edge]).any()) if edges[0] == 0 else 0
        message = tr("{table} has no age group that starts at {age:g}, so its ages do not hold everyone; add it.")
        raise InputError(message.format(table=rows.name, age=reached))
    by_year = np.asarray(known.any(axis=(1, 3)))
    # A year with only a few broad bands would blur all the others.
    is_usable = by_year.sum(axis=0) >= min(10, by_year.sum(axis=0).max())
    has_figures = np.any([np.isfinite(values).any(axis=(0, 2)) for values in people.values()], axis=0)
    if (has_figures & ~is_usable).any():
        message = tr("Left out {years}, whose age groups are incomplete or much broader than the other years'.")
        monitor.warn(message.format(years=listing(years[has_figures & ~is_usable])))
    by_region = np.asarray(known[:, :, is_usable].any(axis=(2, 3)))
    is_shared = np.hstack([by_year[:, is_usable], by_region[:, by_region[-1]]]).all(axis=1)
    bounds = np.array(edges)[is_shared].tolist()
    groups = [AgeBand(int(start), stop) for start, stop in pairwise(bounds)]
    sums = {group: np.round(below[group.stop] - below[group.start], 6) for group in groups}
    own = [np.where(np.isnan(people.get(group, np.nan)), sums[group], people.get(group, np.nan)) for group in groups]
    if unused := [band for band in sorted(people) if band not in groups]:
        message = tr(
            "These ages overlap others, or not every year has them, so they are no groups of their own: {ages}."
        )
        monitor.info(message.format(ages=listing(unused)))
    monitor.info(
        tr("{count} age groups, from {first} to {last}.").format(count=len(groups), first=groups[0], last=groups[-1])
    )
    return [group.start for group in groups], np.where(is_usable[:, None, None], np.stack(own, axis=-1), np.nan)
