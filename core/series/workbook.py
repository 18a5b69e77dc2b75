"""The table that a file, a layer or a data frame holds: in a workbook, from whichever sheets hold it."""

import os
import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError
from ..files.sheets import Sheet, read_sheets
from ..monitor import SILENT, Monitor
from ..tables.names import distinct_names, match_name
from ..tables.table import Table, objects, only_where
from ..text import listing, tr
from . import words
from .ages import is_age_label, sex_of
from .choices import INFERRED, Choices, TableFile
from .labels import is_grouping, varies_within_years
from .layout import find_table
from .long_table import YEAR, LongTable, RawTable, as_labels, end_to_end, has_figures
from .population import are_regions, groups_across
from .reshape import dated_headings, find_years
from .years import split_year

# A path, a TableFile, a data frame, a Table or a layer.
TableLike = Any
_LAYER_FILES = (".gpkg", ".shp", ".dbf", ".fgb", ".geojson", ".json", ".sqlite", ".parquet", ".gdb", ".tab", ".gml")


def as_file(given: TableLike) -> TableFile | None:
    """The text file or workbook that is meant, if it is one."""
    if isinstance(given, str | os.PathLike):
        path, _, sheet = os.fspath(given).partition("|layername=")
        return None if Path(path).suffix.lower() in _LAYER_FILES else TableFile(Path(path), sheet)
    return given if isinstance(given, TableFile) else None


def open_table(
    given: TableLike, choices: Choices = INFERRED, monitor: Monitor = SILENT, dated: bool = True
) -> RawTable:
    """A table that is not `dated` need have no years."""
    if (file := as_file(given)) is None:
        return RawTable.of(given if isinstance(given, Table) else _read_layer(given))
    sheets = open_sheets(file, monitor)
    if len(sheets) == 1:
        source = find_table(sheets[0], file.path.name, file.header_row, dated)
    else:
        source = _from_sheets(sheets, file, choices, monitor, dated)
    if source.header_row and len(source.frame):
        message = tr("The headings are in row {header} (HEADER_ROW), and the figures start in row {first}.")
        monitor.info(message.format(header=source.header_row, first=source.frame.index[0]))
    return replace(source, decimal=file.decimal)


def open_sheets(file: TableFile, monitor: Monitor) -> list[Sheet]:
    """The chosen sheet, or all."""
    sheets = {sheet.name: sheet for sheet in read_sheets(file.path, file.encoding, file.separator, monitor)}
    if sheets and not file.sheet:
        return list(sheets.values())
    if not (chosen := match_name(file.sheet, sheets)):
        message = tr("{file} has no sheet {sheet}; set SHEET to one of: {sheets}.")
        raise InputError(message.format(file=file.path.name, sheet=file.sheet, sheets=listing(sheets, 30)))
    return [sheets[chosen]]


def _read_layer(given: TableLike) -> Table:
    from ..files.layers import as_layer  # GDAL is needed for nothing else here

    if isinstance(given, pd.DataFrame) and any(given.index.names):
        given = given.reset_index()
    return as_layer(given, tr("the table")).read()


def _from_sheets(sheets: list[Sheet], file: TableFile, choices: Choices, monitor: Monitor, dated: bool) -> RawTable:
    sources, errors = {}, {}
    for sheet in monitor.quiet().steps(sheets):
        try:
            sources[sheet.name] = find_table(sheet, f"{file.path.name} ({sheet.name})", file.header_row, dated)
        except InputError as error:
            errors[sheet.name] = error
    if labels := _sheets_by_year(sources):
        sources = {name: _undated(sources[name]) for name in labels["year"]}
        return _stacked(sources, labels, file.path.name, monitor)
    tables = {}
    for name, source in sources.items():
        try:
            tables[name] = find_years(source, choices, monitor.quiet()) if dated else _without_years(source)
        except InputError as error:
            errors[name] = error
    sizes = {name: len(table) * bool(table.measures) for name, table in tables.items()}
    largest = max(sheets, key=lambda sheet: sheet.top(10**9).size).name
    if not sizes or (largest in errors and sum(sizes.values()) < 4):
        raise errors[largest]

    def merit(name: str) -> tuple[bool, bool, bool]:
        """The first sheet that is about everyone and is not small beside the others is best."""
        is_large = 4 * sizes[name] >= max(sizes.values())
        is_other = words.MEASURE.within(name) or (words.SEX.within(name) and not is_large)
        return not is_other, bool(words.population_names([name])), is_large

    best = max(sizes, key=lambda name: (merit(name), not _sex_of(name, sources[name])))
    alike = [name for name in tables if _headings(sources[name]) == _headings(sources[best])]
    if labels := _sheets_by_group({name: tables[name] for name in alike if not words.MEASURE.within(name)}, best):
        sources = {name: _headed(sources[name], list(sources[best].frame)) for name in next(iter(labels.values()))}
        return _stacked(sources, labels, file.path.name, monitor)
    if _sex_of(best, sources[best]):
        everyone = [name for name in sizes if not _sex_of(name, sources[name]) and merit(name)[::2] == (True, True)]
        if not everyone and (len(sizes) > 1 or sex_of(best)):
            message = tr(
                "The sheets of {file} each hold a part of the population; set SHEET in readseries to one of: {sheets}."
            )
            raise InputError(message.format(file=file.path.name, sheets=listing(sizes, 30)))
        best = everyone[0] if everyone else best
    report = monitor.warn if len(sizes) > 1 else monitor.info
    message = tr("Read the sheet {sheet} (SHEET), out of: {sheets}.")
    report(message.format(sheet=best, sheets=listing(sheet.name for sheet in sheets)))
    return sources[best]


def _sex_of(sheet: str, source: RawTable) -> str | None:
    """The one sex that a sheet's name, or else its titles, are about."""
    long_words = re.findall(r"\w{4,}|[^\0-~]+", " ".join(source.titles))  # "m" and "Man" may be anything
    return sex_of(sheet) or sex_of(" ".join(word for word in long_words if words.SEX.within(word)))


def _headings(source: RawTable) -> list[str]:
    """Without the words that tell one sex's sheet from the other's."""
    return [words.TOTAL.without(words.SEX.without(name)) for name in source.frame]


def _without_years(source: RawTable) -> LongTable:
    return LongTable(source, source.frame.assign(**{YEAR: 0})[has_figures(source.frame)], list(source.frame)[1:])


def _sheets_by_year(sources: dict[str, RawTable]) -> dict[str, dict[str, str]]:
    """The year, and perhaps the sex, of each sheet whose name has one, such as 2019 or "Males 2019"."""
    families: dict[str, dict[str, str]] = defaultdict(dict)
    for name, source in sources.items():
        own_years = {year for year, _, _ in dated_headings(source.frame).values()}
        if (date := split_year(name)) and len(own_years) < 2 and not words.MEASURE.within(name):
            families[words.TOTAL.without(words.SEX.without(date[2]))][name] = str(date[0]) if date[2] else name
    years = max(families.values(), key=len, default={})
    if len(set(years.values())) < 2:
        return {}
    sexes = {name: sex_of(name) or "total" for name in years}
    return {"year": years} | ({"sex": sexes} if len(set(sexes.values())) > 1 else {})


def _sheets_by_group(tables: dict[str, LongTable], best: str) -> dict[str, dict[str, str]]:
    """What the names of sheets with the same headings stand for: sexes, ages or regions. Empty if it is unclear."""
    if best not in tables or len(tables) < 2:
        return {}
    sexes = {name: _sex_of(name, table.source) for name, table in tables.items()}
    if {"male", "female"} <= set(sexes.values()) and len(tables) <= 3:
        return {"sex": {name: sex or "total" for name, sex in sexes.items()}}
    if all(is_age_label(name) or words.TOTAL.are(name) for name in tables):
        return {"age": {name: name for name in tables}}
    unlike_places = (words.SHEET, words.SEX, words.PLACE, words.POPULATION)
    if any(role.are(name) for name in tables for role in unlike_places) or any(map(words.CENTRAL.are, tables)):
        return {}
    table = tables[best]
    places = [name for name in table.labels if varies_within_years(table, name) and not is_grouping(table, name)]
    if places:  # each sheet may list the districts of one province
        named = [set(each.categories(places[0])) for each in tables.values() if places[0] in each.labels]
        are_apart = sum(map(len, named)) < 1.2 * len(set.union(*named))
        return {"sheet": {name: name for name in tables}} if are_apart else {}
    if len(table.measures) != 3 and are_regions(table, table.measures) and not groups_across(table.measures):
        return {}
    return {"region": {name: name for name in tables}}


def _undated(source: RawTable) -> RawTable:
    return _headed(source, [date[2] or "value" if (date := split_year(name)) else name for name in source.frame])


def _headed(source: RawTable, names: list[str]) -> RawTable:
    return replace(source, frame=source.frame.set_axis(distinct_names(names, most_bytes=1000), axis=1))


def _stacked(sources: dict[str, RawTable], labels: dict[str, dict[str, str]], file: str, monitor: Monitor) -> RawTable:
    """One table of the columns that all the sheets have. Each new label has a value for each sheet."""
    message = tr("Read these sheets (SHEET) as one table, with their names as its field {field}: {sheets}.")
    monitor.info(message.format(field=", ".join(labels), sheets=listing(sources)))
    # A sheet's footnotes would otherwise head the next sheet's rows.
    frames = [each.frame[has_figures(each.frame.iloc[:, 1:])[::-1].cumsum()[::-1] > 0] for each in sources.values()]
    shared = [name for name in frames[0] if all(name in frame for frame in frames)]
    carried = dict(zip(distinct_names(shared, labels, 1000), shared, strict=True))
    columns = {new: end_to_end([frame[name] for frame in frames]) for new, name in carried.items()}
    # A section's heading gets no label, so that it stays one.
    has_content = np.concatenate([frame.notna().sum(axis=1) > 1 for frame in frames])
    for field, by_sheet in labels.items():
        texts = objects([by_sheet[name] for name in sources]).repeat(list(map(len, frames)))
        columns[field] = as_labels(only_where(has_content, texts))
    frame = pd.DataFrame(columns, index=np.concatenate([frame.index for frame in frames]))
    return replace(next(iter(sources.values())), name=file, frame=frame)
