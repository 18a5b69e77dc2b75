"""Which figures are the population: one field, or a column for each region or sex."""

import re
from dataclasses import replace
from os.path import commonprefix

import numpy as np

from ..errors import InputError
from ..monitor import Monitor
from ..tables.table import objects
from ..text import listing, tr
from . import words
from .choices import Choices
from .facts import Facts, check_size, group_count, sample, stack_columns
from .labels import is_grouping, varies_within_years
from .years import without_days


def find_population(facts: Facts, choices: Choices, monitor: Monitor) -> tuple[Facts, str]:
    """The field of the population. Where it is spread over several columns, the facts come back with them stacked."""
    if choices.population and choices.layout != "regions_across":
        return _leading(facts, facts.find(choices.population))
    facts = _without_codes(facts, choices)
    measures = [name for name in facts.measures if sample(facts.table.columns[name])]
    likely = words.population_names(measures)
    if len(set(map(without_days, likely))) == 1:  # the same count on 1 January and on 1 July
        likely = likely[:1]
    may_be_across = choices.layout == "auto" and not choices.region
    if measures and (choices.layout == "regions_across" or (may_be_across and _are_regions(facts, measures, likely))):
        monitor.info(tr("Each column is a region (LAYOUT): {fields}.").format(fields=listing(measures, 3)))
        return _stacked(facts, measures, "place"), "population"
    counts = [name for name in measures if not words.MEASURE.within(name)]
    if not likely and len(sexes := list(filter(words.SEX.within, counts))) == 2:
        return _stacked(facts, sexes, "sex"), "population"
    exact = [name for name in facts.table.columns if words.plain(name) == "population"]
    likely = exact or likely or (counts if len(measures) == 1 else [])
    if len(likely) != 1:
        message = tr(
            "Cannot tell which field of {table} is the population; set POPULATION_FIELD to one of: {fields}, "
            "or LAYOUT in readseries if those are regions."
        )
        raise InputError(message.format(table=facts.table.name, fields=listing(likely or measures or facts.labels, 30)))
    monitor.info(tr("The population is {field} (POPULATION_FIELD).").format(field=likely[0]))
    return _leading(facts, likely[0])


def _leading(facts: Facts, population: str) -> tuple[Facts, str]:
    return facts.measuring([population, *facts.measures]), population


def _without_codes(facts: Facts, choices: Choices) -> Facts:
    """Numbers are labels if the user names them as such, or if they are the same few in every year."""
    named = {name.strip().casefold() for name in (*choices.region.split(";"), *choices.keep, *choices.add_up)}
    measures, years = [name for name in facts.measures if name.casefold() not in named], group_count(facts.years)
    likely = words.population_names(measures)
    is_tidy = list(map(words.plain, likely)) == ["population"] and any(map(words.PLACE.within, facts.labels))

    def is_code(name: str) -> bool:
        is_few = len(facts.coded(name)[1]) * years <= 1.2 * group_count(facts.codes(name), facts.years)
        return is_few and varies_within_years(facts, name)

    if 1 < years < len(facts.years) and not facts.renamed and not is_tidy:
        measures = [name for name in measures if name in likely or not is_code(name)] or measures
    return facts.measuring(measures)


def _are_regions(facts: Facts, measures: list[str], likely: list[str]) -> bool:
    if len(measures) < 2 or any(map(words.PLACE.within, facts.labels)):
        return False
    others = [name for name in measures if name not in likely[:1]]
    groups = [name for name in others if words.SEX.are(name) or words.AGE.within(name) or re.match(r"\d\d?[-–+]", name)]
    # "Total" is a region beside "North" and "South", but not beside "Men" and "Women".
    if len(likely) == 1 and (groups or not words.TOTAL.are(likely[0]) or words.POPULATION.within(likely[0])):
        return False
    if 4 * sum(map(words.MEASURE.within, measures)) >= len(measures) or all(map(words.SEX.within, measures)):
        return False
    return all(is_grouping(facts, name) for name in facts.labels if varies_within_years(facts, name))


def _stacked(facts: Facts, measures: list[str], title: str) -> Facts:
    """Headings become a label called `title`, or a label for each of their levels."""
    count = len(facts.years)
    check_size(facts.table.name, count * len(measures) * (len(facts.labels) + 2))
    parts = [[part.strip() for part in re.split(r" \| |;", name) if part.strip()] for name in measures]
    if len(set(map(len, parts))) == 1 and len(parts[0]) > 1:
        levels = {f"heading_{level + 1}": list(texts) for level, texts in enumerate(zip(*parts, strict=True))}
    else:
        levels = {title: _without_shared_words(measures)}
    columns = {name: np.repeat(objects(texts), count) for name, texts in levels.items()}
    columns["population"] = stack_columns([facts.table.columns[name] for name in measures])
    stacked = facts.having({}, without=facts.measures).where(np.tile(np.arange(count), len(measures)))
    return replace(stacked.having(columns), measures=["population"], renamed={})


def _without_shared_words(names: list[str]) -> list[str]:
    """Such as Wales from "Wales population estimate", if all the names begin or end that way."""
    split = [re.split(r"([ _]+)", name) for name in names]
    start, end = (len(commonprefix([parts[::step] for parts in split])) for step in (1, -1))
    own = ["".join(parts[start : len(parts) - end]) for parts in split]
    shared = " ".join(split[0][:start] + split[0][len(split[0]) - end :])
    return own if all(own) and words.POPULATION.within(shared) else names
