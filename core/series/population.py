"""Which figures are the population, and in what unit."""

import re
from collections.abc import Iterable
from dataclasses import replace
from os.path import commonprefix

import numpy as np

from ..errors import InputError
from ..monitor import Monitor
from ..tables.labels import label
from ..tables.numbers import AmbiguousNumber, parse_numbers
from ..tables.table import Array, objects
from ..text import listing, tr
from . import words
from .choices import Choices
from .facts import PERIOD, Facts, group_count, sample
from .layout import LEVELS, Source
from .regions import is_grouping
from .reshape import stack_columns

_PERSONS = r"(?: (?:of |de |d')?(?:persons?|people|personen|personas|personnes|inhabitants|habitante?s|einwohner))?"
# A unit stands alone, in brackets or after "in", unlike the number in "per 1000" or "towns of 10 000 people".
_UNITS = {
    multiplier: re.compile(rf"(?:^|[(\[:,;|_] ?|\b(?:in|en|em) )(?:{spellings}){_PERSONS} ?(?:$|[)\],;|.](?!\d))")
    for multiplier, spellings in {
        1e3: r"thousands?|ths|tausend|tsd|milliers|miles(?= de)|(?<=en )miles|migliaia|(?:x ?|(?<=\D))1[ ,.]?000s?|['’]000s?|000s|千人",
        1e4: r"10[ ,]?000(?= pe)|[万萬]人",
        1e6: r"millions?|millionen|millones|百万人",
    }.items()
}


def find_population(facts: Facts, choices: Choices, monitor: Monitor) -> tuple[Facts, str]:
    """The field of the population. Where each column is a region, the facts come back stacked into one."""
    if choices.population and choices.layout != "regions_across":
        name = facts.find(choices.population)
        return replace(facts, measures=list(dict.fromkeys([name, *facts.measures]))), name
    given = {name.strip().casefold() for name in (*choices.region.split(";"), *choices.keep, *choices.add_up)}
    measures = [name for name in facts.measures if name.casefold() not in given and sample(facts.table.columns[name])]
    if not words.population_names(measures):
        measures = [name for name in measures if not _is_code(facts, name)] or measures
    facts = replace(
        facts, measures=measures + [name for name in facts.measures if not sample(facts.table.columns[name])]
    )
    likely = words.population_names(measures)
    if choices.layout == "regions_across" or (
        choices.layout == "auto" and not choices.region and _are_regions(facts, measures, likely)
    ):
        monitor.info(tr("Each column is a region (LAYOUT): {fields}.").format(fields=listing(measures, 3)))
        return _stack_regions(facts, measures), "population"
    sexes = [name for name in measures if words.SEX.within(name) and not words.MEASURE.within(name)]
    if not likely and len(sexes) == 2:
        return _stack_regions(facts, sexes, "sex"), "population"
    likely = likely or [name for name in measures if len(measures) == 1 and not words.MEASURE.within(name)]
    likely = likely or [name for name in facts.table.columns if words.plain(name) == "population"]
    if len(likely) != 1:
        message = tr("Cannot tell which field of {table} is the population; set POPULATION_FIELD to one of: {fields}.")
        raise InputError(message.format(table=facts.table.name, fields=listing(likely or measures or facts.labels, 30)))
    monitor.info(tr("The population is {field} (POPULATION_FIELD).").format(field=likely[0]))
    return replace(facts, measures=list(dict.fromkeys([likely[0], *facts.measures]))), likely[0]


def stated_multiplier(texts: Iterable[str]) -> float | None:
    """The people per unit that the texts state, as in "Population (thousands)", if they agree."""
    stated = {
        unit
        for text in texts
        for unit, pattern in _UNITS.items()
        if pattern.search(text[:500].lower().replace("（", "(").replace("）", ")").replace("：", ":"))
    }
    return stated.pop() if len(stated) == 1 else None


def read_figures(
    facts: Facts, population: str, source: Source, choices: Choices, monitor: Monitor
) -> tuple[Array, str]:
    """The population's figures as written, and the decimal marks to expect in the other fields."""
    by_separator = {";": ",", ",": "."}.get(source.separator, "")
    whole = (choices.multiplier or stated_multiplier([population, *source.titles]) or 1) == 1
    figures, mark = read_field(facts, population, choices, by_separator, counts=whole)
    if mark:
        monitor.info(tr('Read numbers with "{mark}" as the decimal mark (DECIMAL).').format(mark=mark))
    elif by_separator == "," and (figures >= 1000).any():
        return figures, ".,"  # this file does not separate thousands
    return figures, mark or by_separator


def read_field(facts: Facts, name: str, choices: Choices, usual: str, counts: bool = False) -> tuple[Array, str]:
    def where(row: int) -> str:
        texts = (label(facts.table.columns[field][row : row + 1].tolist()[0]) for field in facts.labels[:2])
        place = tr("field {field} of {table}, row {row} ({labels})")
        labels = ", ".join([*filter(None, texts), str(facts.years[row])])
        return place.format(field=name, table=facts.table.name, row=facts.rows[row], labels=labels)

    try:
        return parse_numbers(facts.table.columns[name], where, counts=counts, decimal=choices.decimal, usual=usual)
    except AmbiguousNumber as doubt:
        message = tr('"{text}" in {place} could have thousands or decimals; set DECIMAL in readseries.')
        raise InputError(message.format(text=doubt.text, place=doubt.place)) from None


def find_multiplier(facts: Facts, population: str, source: Source, choices: Choices, monitor: Monitor) -> float:
    """People per unit: from the population's heading, else a label that all rows share, else the titles."""
    if choices.multiplier:
        return choices.multiplier
    shared = {name: texts[0] for name in facts.labels if len(texts := sample(facts.table.columns[name])) == 1}
    # SDMX gives the unit as a power of ten.
    powers = [
        10.0 ** int(text) for name, text in shared.items() if words.plain(name) == "unit mult" and text in "0123456"
    ]
    headings = {level for name in source.table.columns for level in name.split(LEVELS)}
    titles = [title for title in source.titles if len(facts.measures) == 1 or title not in headings]
    stated = (stated_multiplier([population]), *powers, stated_multiplier(shared.values()), stated_multiplier(titles))
    multiplier = next(filter(None, stated), 1.0)
    if multiplier != 1:
        message = tr(
            "The table counts in units of {count:,.0f} people, so the population is multiplied by that (MULTIPLIER)."
        )
        monitor.warn(message.format(count=multiplier))
    return multiplier


def _is_code(facts: Facts, name: str) -> bool:
    """Whether a field of numbers has the same few values in every year."""
    years = group_count(facts.years)
    return (
        years > 1
        and len(facts.coded(name)[1]) * years <= 1.2 * group_count(facts.codes(name), facts.years)
        and not facts.renamed
        and len(facts.years) > years
    )


def _are_regions(facts: Facts, measures: list[str], likely: list[str]) -> bool:
    places = [name for name in facts.labels if words.PLACE.within(name) and name != PERIOD]
    if len(measures) < 2 or places:
        return False
    if len(likely) == 1:  # "Total" beside "North" and "South" is a region, but not beside "Men" and "Women"
        others = [name for name in measures if name not in likely]
        is_group = any(role.within(name) for name in others for role in (words.SEX, words.AGE, words.MEASURE))
        return (
            words.TOTAL.are(likely[0])
            and not words.POPULATION.within(likely[0])
            and not is_group
            and not any(name[0].isdigit() and not re.search(r"[^\W\d]{3}", name) for name in others)
        )
    if any(map(words.MEASURE.within, measures)) or all(map(words.SEX.within, measures)):
        return False
    # Any label that varies within a year must be a group, or it would be the region.
    varying = [
        name
        for name in facts.labels
        if name != PERIOD and group_count(facts.codes(name), facts.years) > group_count(facts.years)
    ]
    return all(is_grouping(facts, name) for name in varying)


def _without_shared_words(names: list[str]) -> list[str]:
    """ "Wales" from "Wales population estimate", if all the names begin or end that way."""
    split = [re.split(r"([ _]+)", name) for name in names]
    start, end = (len(commonprefix([parts[::step] for parts in split])) for step in (1, -1))
    own = ["".join(parts[start : len(parts) - end]) for parts in split]
    shared = " ".join(split[0][:start] + split[0][len(split[0]) - end :])
    return own if all(own) and words.POPULATION.within(shared) else names


def _stack_regions(facts: Facts, measures: list[str], title: str = "place") -> Facts:
    """Headings become labels, a field for each of their levels."""
    count = len(facts.years)
    parts = [[part.strip() for part in re.split(r" \| |;", name) if part.strip()] for name in measures]
    if len(set(map(len, parts))) > 1:
        parts = [[name] for name in measures]
    if len(parts[0]) == 1:
        parts = [[name] for name in _without_shared_words(measures)]
    stacked = facts.having({}, without=facts.measures).where(np.tile(np.arange(count), len(measures)))
    levels = {
        f"heading_{level + 1}": np.repeat(objects(texts), count) for level, texts in enumerate(zip(*parts, strict=True))
    }
    if len(levels) == 1:
        levels = {title: levels["heading_1"]}
    population = stack_columns([facts.table.columns[name] for name in measures])
    return replace(stacked.having({**levels, "population": population}), measures=["population"], renamed={})
