"""Where a table's years are: down a column, across the headings, or over its sections."""

from dataclasses import replace

import numpy as np

from ..errors import InputError
from ..monitor import Monitor
from ..tables.names import find_field
from ..text import listing, tr
from .choices import Choices
from .facts import SECTION, Facts, sample
from .layout import Source
from .long import find_year_field, long_facts
from .sections import has_figures, section_label
from .wide import dated_headings, wide_facts
from .years import split_year


def find_years(source: Source, choices: Choices, monitor: Monitor) -> Facts:
    table = source.table
    if not len(table):
        message = tr("{table} has no rows; check the file, the filter and the selection.")
        raise InputError(message.format(table=table.name))
    headings = dated_headings(table) if choices.layout in ("auto", "years_across") else {}
    if choices.layout != "years_across":
        may_be_wide = len({year for year, _, _ in headings.values()}) > 1
        year = (
            find_field(choices.year, table.columns, table.name) if choices.year else find_year_field(table, may_be_wide)
        )
        if year:
            monitor.info(tr("Years are in the field {field} (YEAR_FIELD).").format(field=year))
            return long_facts(source, year, monitor)
    if headings:
        monitor.info(tr("Years run across the columns (LAYOUT): {fields}.").format(fields=listing(headings, 3)))
        return wide_facts(source, headings, monitor)
    figures = has_figures(list(table.columns.values())[1:], np.ones(len(table), bool))
    sections = section_label(table.columns, ~figures)
    if sections and all(map(split_year, sample(sections[SECTION]))):
        monitor.info(tr("Years head the sections of the table."))
        return long_facts(replace(source, table=table.with_columns(sections)), SECTION, monitor)
    message = tr(
        "Found no years in {table}, neither in a field nor in the headings ({fields}); "
        "write them with four digits, or set YEAR_FIELD, or HEADER_ROW in readseries."
    )
    raise InputError(message.format(table=table.name, fields=listing(table.columns)))
