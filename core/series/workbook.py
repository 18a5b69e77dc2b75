"""The table in a file, from whichever sheet holds it."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..files.sheets import Sheet, read_sheets
from ..monitor import SILENT, Monitor
from ..tables.names import match_name
from ..tables.table import Table, stack
from ..text import listing, tr
from . import words
from .choices import INFERRED, Choices
from .layout import Source, find_table
from .reshape import find_years
from .years import is_date, split_year


def open_file(path: Path, choices: Choices = INFERRED, monitor: Monitor = SILENT) -> Source:
    sheets = {sheet.name: sheet for sheet in read_sheets(path, choices.encoding, choices.separator, monitor)}
    names = list(sheets)
    if choices.sheet or not sheets:
        if not (chosen := match_name(choices.sheet, sheets)):
            message = tr("{file} has no sheet {sheet}; set SHEET to one of: {sheets}.")
            raise InputError(message.format(file=path.name, sheet=choices.sheet, sheets=listing(sheets, 30)))
        names = [chosen]
    yearly = [sheets[name] for name in names if is_date(name)]
    if len(yearly) > 1:
        monitor.info(
            tr("Each of these sheets is a year (SHEET): {sheets}.").format(
                sheets=listing(sheet.name for sheet in yearly)
            )
        )
        return _stacked(yearly, path.name, choices)
    if len(names) == 1:
        source = find_table(sheets[names[0]], path.name, choices.header_row)
    else:
        source = _best_sheet([sheets[name] for name in names], path.name, choices, monitor)
    if source.header_row:
        message = tr("The headings are in row {header} (HEADER_ROW), and the figures start in row {first}.")
        monitor.info(message.format(header=source.header_row, first=source.first_row))
    return source


def _stacked(sheets: list[Sheet], file: str, choices: Choices) -> Source:
    """One table of the columns that all the sheets have, with each sheet's name as its rows' year."""
    sources = [find_table(sheet, f"{file} ({sheet.name})", choices.header_row) for sheet in sheets]
    columns = [{_undated(name): values for name, values in source.table.columns.items()} for source in sources]
    shared = [name for name in columns[0] if all(name in own for own in columns)]
    tables = [
        Table({name: own[name] for name in shared}, name=file).with_columns(
            {"year": np.full(len(source.table), sheet.name, object)}
        )
        for sheet, source, own in zip(sheets, sources, columns, strict=True)
    ]
    return replace(sources[0], table=stack(tables))


def _undated(name: str) -> str:
    return parts[2] or "value" if (parts := split_year(name)) else name


def _best_sheet(sheets: list[Sheet], file: str, choices: Choices, monitor: Monitor) -> Source:
    """Of the sheets with series, the first that is about everyone and is not small beside the others."""
    sources, sizes, errors = {}, {}, {}
    for sheet in sheets:
        try:
            sources[sheet.name] = find_table(sheet, f"{file} ({sheet.name})", choices.header_row)
            facts = find_years(sources[sheet.name], choices, monitor.quiet())
            sizes[sheet.name] = len(facts.years) * bool(facts.measures)
        except InputError as error:
            errors[sheet.name] = error
    largest = max(sheets, key=lambda sheet: sheet.cells.size).name
    if not sizes or (largest in errors and sum(sizes.values()) < 4):
        raise errors[largest]

    def merit(name: str) -> tuple[bool, bool, bool]:
        is_other = words.SEX.within(name) or words.MEASURE.within(name)
        return not is_other, bool(words.population_names([name])), 4 * sizes[name] >= max(sizes.values())

    best = max(sizes, key=merit)
    if words.SEX.within(best):
        message = tr(
            "The sheets of {file} each hold a part of the population; set SHEET in readseries to one of: {sheets}."
        )
        raise InputError(message.format(file=file, sheets=listing(sizes, 30)))
    report = monitor.warn if len(sizes) > 1 else monitor.info
    report(
        tr("Read the sheet {sheet} (SHEET), out of: {sheets}.").format(
            sheet=best, sheets=listing(sheet.name for sheet in sheets)
        )
    )
    return sources[best]
