"""From a table, however it is laid out, to a tidy one or to a panel."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError
from ..monitor import SILENT, Monitor
from ..tables.factor_fields import default_factors
from ..tables.names import distinct_names
from ..tables.numbers import is_numeric
from ..tables.table import Array, Table
from ..text import listing, tr
from . import words
from .choices import INFERRED, Choices, TableFile
from .figures import find_multiplier, read_field, read_population, stated_multiplier
from .groups import fields_to_add_up, keep_chosen, one_row_each, reduce_groups
from .labels import fill_labels, is_age
from .long_table import PERIOD, REGION, YEAR, LongTable, check_size
from .panel import Origin, Panel
from .population import find_population, groups_across
from .regions import find_region, latest_labels, region_ids, region_names
from .reshape import find_years
from .workbook import TableLike, as_file, open_table

MOST_YEARS = 500


@dataclass(frozen=True)
class LongCounts:
    """A long table with the field REGION and floats, as written, in `population`; and how to read its other fields."""

    table: LongTable
    population: str
    region_fields: list[str]
    choices: Choices
    usual_marks: str
    multiplier: float = 1

    @staticmethod
    def of(
        table: LongTable, population: str, choices: Choices, monitor: Monitor, prefer_names: bool = False
    ) -> "LongCounts":
        monitor.check()
        table = keep_chosen(fill_labels(table, monitor), choices)
        people, usual_marks = read_population(table, population, choices, monitor)
        table, missing = table.having({population: people}), np.isnan(people)
        _require_figures(table, population)
        if missing.any():
            monitor.info(tr("{count:,} populations are empty or marked as missing.").format(count=int(missing.sum())))
        region_fields = find_region(table, population, choices, monitor, prefer_names)
        if region_fields and missing.any():
            table = table.where(~missing | ~table.is_blank(*region_fields))
        return LongCounts(
            table.having({REGION: region_ids(table, region_fields)}), population, region_fields, choices, usual_marks
        )

    def totalled(self, add_up: Sequence[str], monitor: Monitor) -> "LongCounts":
        """With one population for each combination of the table's keys."""
        table = reduce_groups(self.table, self.population, add_up, monitor)
        _require_figures(table, self.population)
        return replace(self, table=table, multiplier=find_multiplier(table, self.population, self.choices, monitor))

    def rows(self, variables: Sequence[str] = ()) -> LongTable:
        """A row for each combination of the keys, in their order, with the population and these variables as floats."""
        names = list(dict.fromkeys([self.population, *variables]))
        table = self.table.having({name: self._figures(name) for name in names})
        table = one_row_each(table, names, table.keys)
        if (negative := table.values(self.population) < 0).any():
            region, year, value = table.frame[[REGION, YEAR, self.population]].iloc[int(np.argmax(negative))]
            message = tr(
                "{table} gives {region} a negative population in {year} ({value:.12g}); correct it or leave it empty."
            )
            raise InputError(message.format(table=table.name, region=region, year=year, value=value))
        return table

    def panel(self, years: Array, population: Array, labels: Sequence[str], monitor: Monitor, **more: Any) -> Panel:
        """The panel of all the table's regions, with their labels and names."""
        table = self.table
        return Panel(
            table.categories(REGION),
            years,
            population,
            labels={name: latest_labels(table, name, monitor) for name in map(table.find, labels)},
            region_names=region_names(table, self.region_fields, self.choices, monitor),
            origin=Origin(
                self.region_fields, table.codes(REGION).astype(int), table.years, table.frame.index.to_numpy() - 1
            ),
            **more,
        )

    def _figures(self, name: str) -> Array:
        """In people for the population, and for any variable whose heading states the same unit."""
        values = read_field(self.table, name, self.choices, self.usual_marks)[0]
        if self.multiplier != 1 and (name == self.population or stated_multiplier([name]) == self.multiplier):
            return np.round(values * self.multiplier, 6)
        return values


def read_series(table: TableLike, *, monitor: Monitor = SILENT, **options: Any) -> pd.DataFrame:
    """Read a statistics office's table, as it was published, into one row for each region and year.

    `table` is a CSV or workbook's path, a layer's path or a data frame. The result has `region`, `year` and
    `population`, then the table's other labels and variables. Whatever the options leave unset is inferred:

    - `region`, `year`, `population`: the fields that hold them.
    - `keep`: the rows to keep, such as `{"sex": "Female", "age": ["0-4", "5-9"]}`. Several values are added up.
    - `add_up`: fields whose groups are summed, such as `["tenure"]`.
    - `layout`: `"long"`, `"years_across"` or `"regions_across"`.
    - `decimal`: `"."` or `","`. `multiplier`: 1000 for a table in thousands.
    - For a file: `sheet`, `header_row` (from 1), `encoding` and `separator`.
    """
    if file := as_file(table):
        table = replace(file, **{own.name: options.pop(own.name) for own in fields(TableFile) if own.name in options})
    counts = _read(table, Choices(**options), monitor)
    measures = monitor.quiet().steps(counts.table.measures)
    variables = [name for name in measures if name != counts.population and is_numeric(counts.table.values(name))]
    rows = without_uncounted_years(counts.rows(variables), counts.population, monitor)
    figures = rows.frame[[counts.population, *variables]]
    rows = rows.where(figures.notna().to_numpy().any(axis=1))
    taken = {REGION, PERIOD, *figures, *(counts.region_fields if len(counts.region_fields) == 1 else ())}
    others = {name: rows.values(name) for name in rows.fields if name not in taken and rows.frame[name].notna().any()}
    others |= {name: _whole(rows.values(name)) for name in variables}
    ours = {"region": rows.values(REGION), "year": rows.years, "population": _whole(rows.values(counts.population))}
    return pd.DataFrame(ours | dict(zip(distinct_names(list(others), ours, 255), others.values(), strict=True)))


def read_panel(
    table: TableLike,
    choices: Choices = INFERRED,
    variables: Sequence[str] = (),
    labels: Sequence[str] = (),
    *,
    all_variables: bool = False,
    keep_future_rows: bool = False,
    monitor: Monitor = SILENT,
) -> Panel:
    """The years run from the first population to the last, or with `keep_future_rows` to the last of any variable.

    Without that, a region with no population at all is left out. A label that changes over time has its latest value.
    `all_variables` puts all that the table has before `variables`.
    """
    counts = _read(table, choices, monitor)
    population = counts.population
    names = [*(_variables(counts.table, monitor) if all_variables else ()), *map(counts.table.find, variables)]
    names = list(dict.fromkeys([population, *names]))
    if not keep_future_rows:
        counts = replace(counts, table=without_empty_regions(counts.table, population, monitor))
    rows = counts.rows(names)
    known = rows.frame[names if keep_future_rows else [population]].notna().to_numpy().any(axis=1)
    years = year_range(rows, rows.years[np.isfinite(rows.values(population))].min(), rows.years[known].max())
    shape = (len(rows.categories(REGION)), len(years))
    check_size(rows.name, np.prod(shape, dtype=float) * len(names))
    kept = (years[0] <= rows.years) & (rows.years <= years[-1])
    places = (rows.codes(REGION).astype(int) * len(years) + rows.years - years[0])[kept]
    series = {name: np.full(shape, np.nan) for name in names}
    for name, values in series.items():
        values.ravel()[places] = rows.values(name)[kept]
    # With a field for each year, the population has no one field's name.
    people = "population" if rows.renamed and "population" not in names else population
    keys: Mapping[str, str] = {name: name for name in names} | {population: people}
    homes = {name: name for name in (*rows.source.frame, *rows.fields)} | rows.renamed
    return counts.panel(
        years,
        series.pop(population),
        labels,
        monitor,
        variables=series,
        population_field=people,
        fields={name: keys.get(home) for name, home in homes.items()},
    )


def year_range(table: LongTable, first: int, last: int) -> Array:
    if last - first >= MOST_YEARS:
        message = tr("{table} runs from {first} to {last}, past the limit of {most} years; check its years.")
        raise InputError(message.format(table=table.name, first=first, last=last, most=MOST_YEARS))
    return np.arange(first, last + 1)


def without_empty_regions(table: LongTable, population: str, monitor: Monitor) -> LongTable:
    regions = table.codes(REGION)
    has_people = np.bincount(regions, np.isfinite(table.values(population))) > 0
    if not has_people.all():
        empty = listing(np.array(table.categories(REGION), object)[~has_people])
        monitor.warn(tr("Left out regions that have no population in any year: {regions}.").format(regions=empty))
    return table.where(has_people[regions])


def without_uncounted_years(table: LongTable, population: str, monitor: Monitor) -> LongTable:
    """Offices fill a year that is not yet counted with zeros. Thousands of people do not all vanish in a year."""
    totals = pd.Series(table.values(population)).groupby(table.years).sum(min_count=1).dropna()
    nearest = totals.where(totals > 0).ffill().bfill()
    if not len(uncounted := totals.index[(totals == 0) & (nearest > 1000)]):
        return table
    monitor.warn(tr("Every figure for {years} is 0, so it is taken as not counted.").format(years=listing(uncounted)))
    return table.where(~np.isin(table.years, uncounted))


def _read(given: TableLike, choices: Choices, monitor: Monitor) -> LongCounts:
    table = find_years(open_table(given, choices, monitor), choices, monitor)
    is_by_age = any(is_age(table, name) and table.count(name) > 2 for name in table.labels)
    if is_by_age or any(group.age for group in groups_across(table.measures).values()):
        message = tr("{table} is by age. To forecast its age groups and not only its totals, use forecastages.")
        monitor.info(message.format(table=table.name))
    counts = LongCounts.of(*find_population(table, choices, monitor), choices, monitor)
    return counts.totalled(fields_to_add_up(counts.table, choices), monitor)


def _variables(table: LongTable, monitor: Monitor) -> list[str]:
    """The fields of figures, but for those that count the same people again or some of them."""
    others = {name: table.values(name) for name in table.measures if not words.counts_people(name)}
    return default_factors(Table(others, name=table.name), monitor=monitor)


def _require_figures(table: LongTable, field: str) -> None:
    if np.isnan(table.values(field)).all():
        message = tr(
            "The field {field} of {table} has no figures for the rows kept; check it, or set POPULATION_FIELD."
        )
        raise InputError(message.format(field=field, table=table.name))


def _whole(values: Array) -> Any:
    """As integers if they all are: pandas' nullable ones where some are missing."""
    known = values[~np.isnan(values)]
    if (known != np.round(known)).any() or (np.abs(known) > 2**53).any():
        return values
    return values.astype(np.int64) if len(known) == len(values) else pd.array(values, "Int64")
