"""From a table, however it is laid out, to a tidy one or to a panel."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..monitor import SILENT, Monitor
from ..tables.factor_fields import default_factors
from ..tables.labels import read_labels
from ..tables.numbers import is_numeric
from ..tables.table import Array, Table, objects
from ..text import listing, tr
from . import words
from .choices import INFERRED, Choices
from .facts import PERIOD, Facts, check_size
from .figures import read_field, read_population
from .groups import REGION, keep_chosen, one_row_each, reduce_groups
from .labels import fill_labels
from .layout import Source
from .panel import Origin, Panel
from .population import find_population
from .regions import find_region, region_names
from .reshape import find_years
from .units import multiplier_in_headings, multiplier_in_labels, stated_multiplier

MOST_YEARS = 500


@dataclass(frozen=True)
class _Series:
    """Facts with one population for each region and year, and how to read their other fields."""

    facts: Facts
    population: str
    region_fields: list[str]
    usual_marks: str
    multiplier: float

    def figures(self, name: str, choices: Choices) -> Array:
        """In people for the population, and for any variable whose heading states the same unit."""
        values = read_field(self.facts, name, choices, self.usual_marks)[0]
        if self.multiplier != 1 and (name == self.population or stated_multiplier([name]) == self.multiplier):
            return np.round(values * self.multiplier, 6)
        return values

    def variables(self, monitor: Monitor) -> list[str]:
        """The fields of figures, but for those that count the same people again or some of them."""
        others = [name for name in self.facts.measures if not words.counts_people(name)]
        return default_factors(
            Table({name: self.facts.table.columns[name] for name in others}, name=self.facts.table.name),
            monitor=monitor,
        )

    def rows(self, names: list[str], choices: Choices) -> tuple[Facts, dict[str, Array]]:
        """Sorted by region and year, with the figures of `names`."""
        rows, figures = one_row_each(self.facts.having({name: self.figures(name, choices) for name in names}), names)
        facts, people = self.facts.where(rows), figures[self.population]
        if (people < 0).any():
            row = int(np.argmax(people < 0))
            message = tr(
                "{table} gives {region} a negative population in {year} ({value:.12g}); correct it or leave it empty."
            )
            region = facts.table.columns[REGION][row]
            raise InputError(
                message.format(table=facts.table.name, region=region, year=facts.years[row], value=people[row])
            )
        return facts, figures


def tidy_table(source: Source, choices: Choices = INFERRED, monitor: Monitor = SILENT) -> Table:
    """`region`, `year` and `population`, then the other labels and variables. Rows without any figure are left out."""
    series = _read(source, choices, monitor)
    columns = series.facts.table.columns
    variables = [name for name in monitor.quiet().steps(series.facts.measures) if is_numeric(columns[name])]
    facts, figures = series.rows(variables, choices)
    taken = {REGION, PERIOD, *variables, *(series.region_fields if len(series.region_fields) == 1 else ())}
    labels = {name: read_labels(values) for name, values in facts.table.columns.items() if name not in taken}
    given = np.asarray(np.isfinite(list(figures.values())).any(axis=0))
    ours = {
        "region": facts.table.columns[REGION],
        "year": facts.years,
        "population": _whole(figures.pop(series.population)),
    }
    others = {name: values for name, values in labels.items() if any(values)}
    others |= {name: _whole(values) for name, values in figures.items()}
    table = Table(others).with_columns(ours).columns
    return Table({name: table[name] for name in (*ours, *table)}).rows(given)


def read_panel(
    source: Source | Table,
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
    source = source if isinstance(source, Source) else Source(source)
    series = _read(source, choices, monitor)
    wanted = [
        series.population,
        *(series.variables(monitor) if all_variables else ()),
        *map(series.facts.find, variables),
    ]
    names = list(dict.fromkeys(wanted))
    facts, figures = series.rows(names, choices)
    values = np.column_stack(list(figures.values()))
    known = np.isfinite(values)
    codes, regions = facts.coded(REGION)
    peopled = (np.bincount(codes, known[:, 0]) > 0) | keep_future_rows
    if not peopled.all():
        empty = listing(region for region, has_people in zip(regions, peopled, strict=True) if not has_people)
        monitor.warn(tr("Left out regions that have no population in any year: {regions}.").format(regions=empty))
    first = facts.years[known[:, 0]].min()
    last = facts.years[known.any(axis=1) & peopled[codes] if keep_future_rows else known[:, 0]].max()
    shape = (int(peopled.sum()), int(last - first + 1), len(names))
    if shape[1] > MOST_YEARS:
        message = tr("{table} runs from {first} to {last}, past the limit of {most} years; check its years.")
        raise InputError(message.format(table=facts.table.name, first=first, last=last, most=MOST_YEARS))
    check_size(facts.table.name, np.prod(shape, dtype=float))
    kept = peopled[codes] & (first <= facts.years) & (facts.years <= last)
    cube = np.full(shape, np.nan)
    cube[(np.cumsum(peopled) - 1)[codes[kept]], facts.years[kept] - first] = values[kept]
    texts = {facts.find(name): _latest(facts, facts.find(name), monitor)[peopled].tolist() for name in labels}
    homes = {name: name for name in (*source.table.columns, *facts.table.columns)} | facts.renamed
    every = series.facts.where(peopled[series.facts.codes(REGION)])
    origin = Origin(series.region_fields, every.codes(REGION), every.years, every.rows - source.first_row)
    # With a field for each year, the population has no one field's name.
    people = "population" if facts.renamed and "population" not in names else series.population
    keys = dict(zip(names, names, strict=True)) | {series.population: people}
    figures = {name: np.ascontiguousarray(cube[:, :, place]) for place, name in enumerate(names)}
    return Panel(
        objects(regions)[peopled].tolist(),
        np.arange(first, last + 1),
        figures.pop(series.population),
        figures,
        people,
        labels=texts,
        fields={name: keys.get(home) for name, home in homes.items()},
        origin=origin,
    )


def _read(source: Source, choices: Choices, monitor: Monitor) -> _Series:
    facts, population = find_population(find_years(source, choices, monitor), choices, monitor)
    monitor.check()
    facts = keep_chosen(fill_labels(facts, monitor), choices)
    people, usual_marks = read_population(facts, population, source, choices, monitor)
    missing = np.isnan(people)
    _require_figures(facts, people, population)
    if missing.any():
        monitor.info(tr("{count:,} populations are empty or marked as missing.").format(count=int(missing.sum())))
    facts = facts.having({population: people})
    region_fields = find_region(facts, population, choices, monitor)
    if region_fields and missing.any():
        facts = facts.where(~missing | ~facts.is_blank(*region_fields))
    monitor.check()
    facts = reduce_groups(facts.having({REGION: region_names(facts, region_fields)}), population, choices, monitor)
    _require_figures(facts, facts.table.columns[population], population)
    multiplier = (
        choices.multiplier or multiplier_in_labels(facts) or multiplier_in_headings(facts, population, source) or 1
    )
    if multiplier != 1:
        monitor.warn(
            tr("Each unit in the table is taken as {count:,.12g} people (MULTIPLIER).").format(count=multiplier)
        )
    elif (facts.table.columns[population] % 1 > 0).any():
        monitor.info(tr("The population has fractions; if it is in thousands, set MULTIPLIER in readseries."))
    return _Series(facts, population, region_fields, usual_marks, multiplier)


def _require_figures(facts: Facts, people: Array, field: str) -> None:
    if np.isnan(people).all():
        message = tr(
            "The field {field} of {table} has no figures for the rows kept; check it, or set POPULATION_FIELD."
        )
        raise InputError(message.format(field=field, table=facts.table.name))


def _latest(facts: Facts, name: str, monitor: Monitor) -> Array:
    """Each region's last value of a label."""
    given = ~facts.is_blank(name)
    regions, values = facts.codes(REGION)[given], read_labels(facts.table.columns[name])[given]
    latest = np.full(len(facts.categories(REGION)), None)
    last = np.diff(regions, append=-1) != 0
    latest[regions[last]] = values[last]
    if changed := sorted(set(facts.table.columns[REGION][given][latest[regions] != values])):
        message = tr("The field {field} changes over time for {regions}; its latest value is used.")
        monitor.warn(message.format(field=name, regions=listing(changed)))
    return latest


def _whole(values: Array) -> Array:
    known = values[~np.isnan(values)]
    if (known != np.round(known)).any() or (np.abs(known) > 2**53).any():
        return values
    return np.ma.array(np.nan_to_num(values).astype(np.int64), mask=np.isnan(values))
