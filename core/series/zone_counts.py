"""The zones' counts from a table of their own, such as a census table, joined by whichever fields match."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from ..errors import InputError
from ..monitor import SILENT, Monitor
from ..tables.labels import IdIndex, label, read_labels, without_zeros
from ..tables.names import find_field, match_name
from ..tables.table import Array, Table
from ..text import listing, tr
from . import words
from .choices import Choices
from .labels import fill_labels
from .long_table import YEAR, LongTable, RawTable, as_labels, has_figures, sample
from .population import find_population
from .reading import LongCounts
from .regions import are_fixed_codes, region_ids
from .reshape import dated_headings, is_label, years_down
from .workbook import TableLike, open_table
from .years import read_dates

_ZONE = "<zone>"
_MOST_KEYS = 30  # fields of the table that are tried


@dataclass(frozen=True)
class _Join:
    """`zones` holds the zones' row for each row of the table, or -1."""

    table_fields: tuple[str, ...]
    zone_field: str
    zones: Array
    matched: int  # zones
    is_serial: bool  # small numbers, which match any others by accident

    def contradicts(self, other: "_Join") -> bool:
        both = (self.zones >= 0) & (other.zones >= 0)
        return bool(2 * (self.zones != other.zones)[both].sum() > both.sum())


@dataclass(frozen=True)
class JoinedCounts:
    """The arrays have an item for each of the zones' rows, which is NaN where the table has none."""

    population: Array
    groups: dict[str, Array]  # those that the table has, by the names that were asked for
    zone_id: str  # the zones' field that matched


def join_counts(
    zones: Table,
    given: TableLike,
    population: str = "",
    groups: Sequence[str] = (),
    *,
    likely_population: str = "",
    zone_id: str = "",
    table_id: str = "",
    monitor: Monitor = SILENT,
) -> JoinedCounts:
    """Fields that are left empty are found. Of several years, the latest is taken.

    `likely_population` is the population if the table has figures of that name which are not its ids.
    """
    table = fill_labels(_latest_year(open_table(given, monitor=monitor, dated=False), monitor), monitor)
    population = table.find(population) if population else ""
    in_table = {name: field for name in groups if (field := match_name(name, table.fields))}
    join = _find_join(zones, table, {population, *in_table.values()}, zone_id, table_id, monitor)
    message = tr("Matched {count:,} zones by {zone_field} (ZONE_ID_FIELD) to {field} of {table} (TABLE_ID_FIELD).")
    fields = ";".join(join.table_fields)
    monitor.info(message.format(count=join.matched, zone_field=join.zone_field, field=fields, table=table.name))
    ids = read_labels(zones.columns[join.zone_field])
    _name_unmatched(ids, zones.name, table, join, monitor)

    table = table.measuring(name for name in table.measures if name not in join.table_fields)
    table = table.having({_ZONE: as_labels(ids)[join.zones]}).where(join.zones >= 0)
    population = population or match_name(likely_population, table.measures) or _latest_column(table)
    choices = Choices(region=_ZONE, population=population)
    try:
        people, population = find_population(table, choices, monitor.quiet())
    except InputError:
        message = tr(
            "Cannot tell which field of {table} is the population; set TABLE_POPULATION_FIELD to one of: {fields}."
        )
        raise InputError(message.format(table=table.name, fields=listing(table.measures, 30))) from None
    message = tr("The population is {field} of {table} (TABLE_POPULATION_FIELD).")
    monitor.info(message.format(field=population, table=table.name))

    def by_zone(table: LongTable, field: str, monitor: Monitor) -> Array:
        table = table.having({}, without=set(table.measures) - {field}).measuring([field])
        rows = LongCounts.of(table, field, choices, monitor).totalled((), monitor).rows()
        count_of = dict(zip(rows.values(_ZONE), rows.values(field), strict=True))
        return np.array([count_of.get(id, np.nan) for id in as_labels(ids).tolist()])

    of_groups = {name: by_zone(table, field, replace(monitor, info=SILENT.info)) for name, field in in_table.items()}
    return JoinedCounts(by_zone(people, population, monitor), of_groups, join.zone_field)


def _latest_year(source: RawTable, monitor: Monitor) -> LongTable:
    """The rows of the last year, if a field holds years. Otherwise every row with figures, in the year 0."""
    frame = source.frame
    for field in filter(words.YEAR.are, frame):
        if any(read_dates(sample(frame[field]))):
            table = years_down(source, field, monitor)
            year = table.years[has_figures(table.frame[table.measures])].max(initial=0)
            monitor.info(
                tr("Took the counts of {year}, the latest year in {table}.").format(year=year, table=table.name)
            )
            return table.where(table.years == year)
    frame = frame[has_figures(frame) & (frame.notna().sum(axis=1) > 1).to_numpy()]
    if not len(frame):
        raise InputError(tr("{table} has no rows of figures; check it.").format(table=source.name))
    measures = [name for name in frame if not is_label(name, frame[name])]
    table = LongTable(source, source.frame.assign(**{YEAR: 0}), measures).measuring(measures)
    return table.where(source.frame.index.isin(frame.index))


def _latest_column(table: LongTable) -> str:
    """Of headings such as POP2010 and POP2020, the last; empty if the population's headings have no years."""
    dated = dated_headings(table.frame[table.measures])
    stems = {name: dated[name][2] or "total" if name in dated else name for name in table.measures}
    likely = words.population_names(dict.fromkeys(stems.values()))
    years = {name: dated[name][0] for name in dated if [stems[name]] == likely and sample(table.frame[name])}
    return max(years, key=years.__getitem__, default="")


def _find_join(
    zones: Table, table: LongTable, counts: set[str], zone_id: str, table_id: str, monitor: Monitor
) -> _Join:
    """The pair of fields that matches most zones. Where pairs of serial numbers disagree, the choice is the user's."""
    if zone_id:
        zone_fields = [find_field(zone_id, zones.columns, zones.name)]
    else:
        zone_fields = [name for name, values in zones.columns.items() if _may_be_ids(name, values)]
    if table_id:
        keys = [tuple(map(table.find, [table_id] if match_name(table_id, table.fields) else table_id.split(";")))]
    else:
        counts = {*counts, *filter(words.counts_people, table.measures), *words.population_names(table.measures)}
        fields = [name for name in (*table.labels, *table.measures) if name not in counts][:_MOST_KEYS]
        codes = [name for name in table.labels[:8] if are_fixed_codes(table, name) and not table.is_blank(name).any()]
        keys = [*((name,) for name in fields if not words.ROW_NUMBER.are(name)), *combinations(codes, 2)]
    ids = {name: IdIndex(read_labels(zones.columns[name]), _loose) for name in zone_fields}
    joins = [join for key in monitor.quiet().steps(keys) for join in _joins(table, key, ids)]
    joins.sort(key=lambda join: -join.matched)
    # A few ids match by accident.
    fewest = 1 if zone_id and table_id else min(len(zones), max(map(table.count, table.fields))) / 2
    if not joins or joins[0].matched < fewest:
        message = tr(
            "The ids in {table} ({fields}) do not match those of {zones} ({zone_fields}); "
            "check that they are of the same zones, and set ZONE_ID_FIELD and TABLE_ID_FIELD."
        )
        tried = listing(_with_example(key[0], table.values(key[0])) for key in keys if len(key) == 1)
        own = listing(_with_example(name, zones.columns[name]) for name in zone_fields)
        raise InputError(message.format(table=table.name, fields=tried, zones=zones.name, zone_fields=own))
    rivals = [join for join in joins if 2 * join.matched > joins[0].matched]
    surest = [join for join in rivals if not join.is_serial]
    surest = surest or [join for join in rivals if match_name(join.zone_field, join.table_fields)] or rivals
    if others := [join for join in surest if join.contradicts(surest[0])]:
        pairs = (f"{join.zone_field} = {';'.join(join.table_fields)}" for join in (surest[0], *others))
        message = tr("{zones} and {table} match in several ways ({pairs}); set ZONE_ID_FIELD and TABLE_ID_FIELD.")
        raise InputError(message.format(zones=zones.name, table=table.name, pairs=listing(pairs, 4)))
    return next(join for join in rivals if not join.contradicts(surest[0]))


def _joins(table: LongTable, key: tuple[str, ...], ids: dict[str, IdIndex]) -> Iterator[_Join]:
    """By the whole value; or by its code or its name, as in "28 Madrid" and 0500000US01001."""
    labels = table.labelled(key[0]) if len(key) == 1 else region_ids(table, list(key))
    spellings = [labels.categories.tolist()]
    if any(re.search(r"\d", text) and not text.isdigit() for text in spellings[0][:100]):
        spellings.append([["", *re.findall(r"\d+", text)][-1] for text in spellings[0]])
        spellings.append([re.sub(r"\S*\d\S*", "", text) for text in spellings[0]])
    for texts in spellings:
        loose = list(map(_loose, texts))
        for zone_field, known in ids.items():
            rows = known.places(texts, loose)
            if matched := len(set(rows.tolist()) - {-1}):
                found = [text for text, row in zip(loose, rows, strict=True) if row >= 0]
                is_serial = all(text.isdecimal() and len(text) < 10 and int(text) <= 2 * len(texts) for text in found)
                yield _Join(key, zone_field, np.append(rows, -1)[labels.codes], matched, is_serial)


def _loose(text: str) -> str:
    """Without leading zeros, which number fields lose, or letter case, accents and punctuation."""
    return without_zeros(text) if text.isdigit() else words.plain(text)


def _may_be_ids(name: str, values: Array) -> bool:
    is_fraction = values.dtype.kind == "f" and (values > np.floor(values)).any()
    return values.dtype.kind in "Ofiu" and not (is_fraction or words.ROW_NUMBER.are(name) or words.counts_people(name))


def _with_example(field: str, values: Array) -> str:
    return f"{field}: {next(filter(None, read_labels(values[:20])), '')[:30]}"


def _name_unmatched(ids: Array, zones: str, table: LongTable, join: _Join, monitor: Monitor) -> None:
    shown = list(dict.fromkeys([*join.table_fields, *table.labels]))[:2]
    rows = table.frame[shown][(join.zones < 0) & has_figures(table.frame[table.measures])].to_numpy(object).tolist()
    names = dict.fromkeys(" ".join(filter(None, map(label, row))) for row in rows)
    totals = [name for name in names if not name or words.TOTAL.within(name)]
    if totals:
        monitor.info(tr("Left out the rows of totals: {rows}.").format(rows=listing(totals)))
    if others := [name for name in names if name not in totals]:
        message = tr("These rows of {table} match no zone, so their people are not on the map: {rows}.")
        monitor.warn(message.format(table=table.name, rows=listing(others, 50)))
    matched = set(ids[join.zones[join.zones >= 0]])
    if lacking := [id or tr("in row {row}").format(row=row + 1) for row, id in enumerate(ids) if id not in matched]:
        message = tr("These zones of {zones} have no row in {table}: {ids}.")
        monitor.warn(message.format(zones=zones, table=table.name, ids=listing(lacking, 50)))
