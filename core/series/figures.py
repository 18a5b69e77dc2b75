"""A field's numbers, read with what the rest of the file tells of its decimal mark and its unit."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..errors import InputError
from ..monitor import Monitor
from ..tables.labels import label
from ..tables.numbers import AmbiguousNumber, parse_numbers
from ..tables.table import Array
from ..text import listing, tr
from . import words
from .choices import Choices
from .layout import LEVELS
from .long_table import LongTable

# For each unit: its words; its spellings that could be anything else unless they stand alone; and its characters.
_SPELLINGS = {
    1e2: (r"hundreds|hundert|centaines", r"100s|'00s?", "百"),
    1e3: (
        r"thousands?|thous|ths|thsd|tausend|tsd|milliers|millares|milhares|migliaia|tusen(?:tal)?|tusinde|duizend(?:en)?"
        r"|tuhat(?:ta)?|tys|tis|ezer|ribu(?:an)?|тыс(?:яч)?|(?:mil|miles|bin)(?= \w)|(?<=en )miles|(?<=em )mil",
        r"1[ ,.']?000s?|'?000'?s?|miles|mil|bin|k",
        "千|천",
    ),
    1e4: (r"(?:ten|10) thousands?|tens of thousands", r"10[ ,]?000s?", "[万萬만]"),
    1e5: (r"lakhs?|hundred thousands?", r"100[ ,]?000s?", "十[万萬]"),
    1e6: (
        r"millions?|millionen|millones|milhões|milioni|miljoen|miljoner|mio|mln|млн",
        r"1[ ,.]?000[ ,.]?000|mn",
        "百[万萬]|백만",
    ),
    1e7: (r"crores?", r"cr", "千[万萬]"),
    1e8: (r"hundred millions?", r"100 millions?", "[亿億]"),
}
_PERSONS = (
    r"(?: (?:of |de |di |d')?(?:persons?|people|person[ae]\w*|personnes|pessoas|inhabitants|h?abitant\w*|einwohner\w*"
    r"|residents|inwoners|osób|osob|fő|kişi|jiwa|orang|чел\w*))"
)
_END = r" ?(?:$|[)\],;|.](?!\d))"
_IN = r"\b(?:in|en|em|w|v|i|в) "
_OPENING = r"(?:^|[(\[:,;|_/] ?| - )"
# A unit follows "in" or "x", stands alone or ends its text, unlike "per 1000" and "towns of 10 000 people".
_UNITS = {
    multiplier: re.compile(
        rf"{_IN}(?!thousand |mil |miles |bin )(?:{spelt})\b"
        rf"|(?:{_OPENING}|{_IN})(?:{spelt}|{alone}){_PERSONS}?{_END}"
        rf"|(?:{_OPENING}|(?<=[^\W\d] ))(?:{spelt}){_PERSONS}?{_END}"
        rf"|(?:\bx|×|\*) ?(?:{alone})(?![ ,.]?\d)\b"
        rf"|(?<![\d百千十백每])(?:{signs})[人명](?![当あ以口])|{_OPENING}(?:{signs}){_END}"
    )
    for multiplier, (spelt, alone, signs) in _SPELLINGS.items()
}
_UNITS[1e3] = re.compile(rf"{_UNITS[1e3].pattern}| '000s?\b| 000s\b")
_NO_UNIT = re.compile(
    r"\b(?:per|pro|por|pour|par|na|je|over|than|(?<!tens )of|above|under|nearest|square|sq)\.? (?:one |an? |the )?"
    r"[^\W\d]+"
)


def read_population(table: LongTable, name: str, choices: Choices, monitor: Monitor) -> tuple[Array, str]:
    """The figures as written, and the decimal marks to expect in the other fields."""
    by_separator = usual_mark(table.source.separator)
    are_whole = (choices.multiplier or _unit_of_headings(table, name) or 1) == 1
    try:
        figures, mark = read_field(table, name, choices, by_separator, counts=are_whole)
    except InputError:
        indicator = next((field for field in table.labels if population_indicator(table, field)), None)
        if indicator is None:
            raise
        figures, mark = _by_indicator(table, name, indicator, choices, monitor)
    if mark:
        monitor.info(tr('Read numbers with "{mark}" as the decimal mark (DECIMAL).').format(mark=mark))
    elif by_separator == "," and (figures >= 1000).any():
        return figures, ".,"  # this file does not separate thousands
    return figures, mark or by_separator


def usual_mark(separator: str) -> str:
    """The decimal mark that goes with a text file's separator."""
    return {";": ",", ",": "."}.get(separator, "")


def read_field(table: LongTable, name: str, choices: Choices, usual: str, counts: bool = False) -> tuple[Array, str]:
    """`parse_numbers` of a field, with refusals that name the row."""

    def where(row: int) -> str:
        cells = [*(table.frame[field].iloc[row] for field in table.labels[:2]), table.years[row] or None]
        labels = ", ".join(filter(None, map(label, cells)))
        place = tr("field {field} of {table}, row {row} ({labels})")
        return place.format(field=name, table=table.name, row=table.frame.index[row], labels=labels)

    decimal = choices.decimal or table.source.decimal
    try:
        return parse_numbers(table.values(name), where, counts=counts, decimal=decimal, usual=usual)
    except AmbiguousNumber as doubt:
        message = tr('"{text}" in {place} could have thousands or decimals; set DECIMAL in readseries.')
        raise InputError(message.format(text=doubt.text, place=doubt.place)) from None


def population_indicator(table: LongTable, field: str) -> str | None:
    """The one value of a label that names the population, if there is one."""
    names = [text for text in words.population_names(table.categories(field)[:300]) if words.POPULATION.within(text)]
    return names[0] if len(names) == 1 else None


def _by_indicator(table: LongTable, name: str, field: str, choices: Choices, monitor: Monitor) -> tuple[Array, str]:
    """Each indicator's figures on their own, so that a slip in another's does not stop the population's."""
    population = str(population_indicator(table, field))
    figures, own = np.full(len(table), np.nan), table.has(field, [population])
    usual, are_whole = usual_mark(table.source.separator), not stated_multiplier([population])
    figures[own], mark = read_field(table.where(own), name, choices, usual, counts=are_whole)
    others = [text for text in table.categories(field) if text != population]
    if len(others) > 300 or words.PLACE.within(field):  # those are regions, so every figure counts
        return read_field(table, name, choices, usual, counts=are_whole)
    for other in others:
        rows = table.has(field, [other])
        try:
            figures[rows] = read_field(table.where(rows), name, replace(choices, decimal=mark), usual)[0]
        except InputError as error:
            monitor.warn(tr("Field {field} is not used: {error}").format(field=other, error=error))
    return figures, mark


def find_multiplier(table: LongTable, population: str, choices: Choices, monitor: Monitor) -> float:
    """How many people a figure of 1 stands for."""
    multiplier = choices.multiplier or _unit_of_labels(table) or _unit_of_headings(table, population) or 1
    if multiplier != 1:
        message = tr("Each unit in the table is taken as {count:,.12g} people (MULTIPLIER).")
        monitor.warn(message.format(count=multiplier))
    elif (table.values(population) > np.floor(table.values(population))).any():
        monitor.info(tr("The population has fractions; if it is in thousands, set MULTIPLIER in readseries."))
    return multiplier


def stated_multiplier(texts: Iterable[str]) -> float | None:
    """From texts such as "Population (thousands)", if they agree."""
    stated = set()
    for text in texts:
        text = unicodedata.normalize("NFKC", text[:500]).lower().replace("’", "'")
        text = _NO_UNIT.sub(lambda found: found[0] if re.fullmatch(_PERSONS, f" {found[0]}") else "~", text)
        # "Ten thousand" ends in "thousand" too.
        stated |= {max((multiplier for multiplier, unit in _UNITS.items() if unit.search(text)), default=0)} - {0}
    return stated.pop() if len(stated) == 1 else None


def _unit_of_headings(table: LongTable, population: str) -> float | None:
    """From the population's own heading, or else from titles that are about nothing else."""
    own = [name for name, measure in table.renamed.items() if measure == population]
    headings = {level for name in table.source.frame for level in name.split(LEVELS)}
    titles = [
        title
        for title in table.source.titles
        if not words.MEASURE.within(title) and (title not in headings or len(table.measures) == 1)
    ]
    return stated_multiplier([population, *own]) or stated_multiplier(titles)


def _unit_of_labels(table: LongTable) -> float | None:
    """From a field of units, or of indicators. SDMX gives the unit as a power of ten."""
    for name in table.labels:
        is_power, texts = words.plain(name) == "unit mult", table.categories(name)
        if not words.UNIT.within(name) and not (len(texts) == 1 and population_indicator(table, name)):
            continue
        stated = {
            10.0 ** int(text) if is_power and re.fullmatch(r"\d", text) else stated_multiplier([text]) or 1.0
            for text in texts
        }
        if len(stated) > 1:
            message = tr("{table} mixes units in its field {field} ({units}); keep one with FILTER in readseries.")
            raise InputError(message.format(table=table.name, field=name, units=listing(texts)))
        if stated - {1}:
            return stated.pop()
    return None
