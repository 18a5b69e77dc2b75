"""A field's numbers, read with what the rest of the file tells of its decimal mark."""

from ..errors import InputError
from ..monitor import Monitor
from ..tables.labels import read_labels
from ..tables.numbers import AmbiguousNumber, parse_numbers
from ..tables.table import Array
from ..text import tr
from .choices import Choices
from .facts import Facts
from .layout import Source
from .units import multiplier_in_headings


def read_population(facts: Facts, name: str, source: Source, choices: Choices, monitor: Monitor) -> tuple[Array, str]:
    """The figures as written, and the decimal marks to expect in the other fields."""
    by_separator = {";": ",", ",": "."}.get(source.separator, "")
    are_whole = (choices.multiplier or multiplier_in_headings(facts, name, source) or 1) == 1
    figures, mark = read_field(facts, name, choices, by_separator, counts=are_whole)
    if mark:
        monitor.info(tr('Read numbers with "{mark}" as the decimal mark (DECIMAL).').format(mark=mark))
    elif by_separator == "," and (figures >= 1000).any():
        return figures, ".,"  # this file does not separate thousands
    return figures, mark or by_separator


def read_field(facts: Facts, name: str, choices: Choices, usual: str, counts: bool = False) -> tuple[Array, str]:
    """`parse_numbers` of a field, with refusals that name the row."""

    def where(row: int) -> str:
        texts = (read_labels(facts.table.columns[label][row : row + 1])[0] for label in facts.labels[:2])
        labels = ", ".join([*filter(None, texts), str(facts.years[row])])
        place = tr("field {field} of {table}, row {row} ({labels})")
        return place.format(field=name, table=facts.table.name, row=facts.rows[row], labels=labels)

    try:
        return parse_numbers(facts.table.columns[name], where, counts=counts, decimal=choices.decimal, usual=usual)
    except AmbiguousNumber as doubt:
        message = tr('"{text}" in {place} could have thousands or decimals; set DECIMAL in readseries.')
        raise InputError(message.format(text=doubt.text, place=doubt.place)) from None
