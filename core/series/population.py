"""Which figures are the population: one field, or a column for each region, sex or age."""

import re
from os.path import commonprefix

import numpy as np

from ..errors import InputError
from ..monitor import Monitor
from ..tables.numbers import is_numeric, read_numbers
from ..text import listing, tr
from . import words
from .ages import Group, is_statistic, split_group
from .choices import Choices
from .labels import is_grouping, varies_within_years
from .long_table import YEAR, LongTable, sample
from .years import without_days


def find_population(table: LongTable, choices: Choices, monitor: Monitor) -> tuple[LongTable, str]:
    """The field of the population. Where it is spread over several columns, the table comes back with them melted."""
    if choices.population and choices.layout != "regions_across":
        return _leading(table, table.find(choices.population))
    table = without_codes(table, choices)
    measures = [name for name in table.measures if sample(table.frame[name])]
    likely = words.population_names(measures)
    if len(set(map(without_days, likely))) == 1:  # the same count on 1 January and on 1 July
        likely = likely[:1]
    groups = groups_across(measures) if choices.layout != "regions_across" else {}
    if any(group.age for group in groups.values()) and set(likely) <= set(groups):
        return melt_groups(table, groups, monitor), "population"
    may_be_across = choices.layout == "auto" and not choices.region
    if measures and (choices.layout == "regions_across" or (may_be_across and are_regions(table, measures))):
        monitor.info(tr("Each column is a region (LAYOUT): {fields}.").format(fields=listing(measures, 3)))
        return table.melt(measures, _heading_levels(measures)), "population"
    counts = [name for name in measures if not words.MEASURE.within(name)]
    exact = [name for name in table.fields if words.plain(name) == "population"]
    likely = exact or likely or _sum_of_the_others(table, counts) or (counts if len(measures) == 1 else [])
    if not likely and len(groups) == 2:
        return melt_groups(table, groups, monitor), "population"
    if len(likely) != 1:
        message = tr(
            "Cannot tell which field of {table} is the population; set POPULATION_FIELD to one of: {fields}, "
            "or LAYOUT in readseries if those are regions."
        )
        raise InputError(message.format(table=table.name, fields=listing(likely or measures or table.labels, 30)))
    monitor.info(tr("The population is {field} (POPULATION_FIELD).").format(field=likely[0]))
    return _leading(table, likely[0])


def groups_across(measures: list[str]) -> dict[str, Group]:
    """The columns that are ages from birth on, by sex if they have it; or else those that are the two sexes."""
    groups = {name: split_group(without_days(name)) for name in measures if not is_statistic(name)}
    aged = {name: group for name, group in groups.items() if group.age}
    starts = {group.age.start for group in aged.values() if group.age}
    has_ages = len(starts) > 2 and 0 in starts
    sexed = {name: group for name, group in (aged if has_ages else groups).items() if group.sex}
    sexed = {name: group for name, group in sexed.items() if has_ages or not group.age}
    if len({group.sex for group in sexed.values()}) == 2:
        return sexed
    return {name: group for name, group in aged.items() if not group.sex} or aged if has_ages else {}


def melt_groups(table: LongTable, groups: dict[str, Group], monitor: Monitor) -> LongTable:
    """The headings become the labels `sex`, `age` and, for their other words, `heading`."""
    monitor.info(tr("Sexes or ages run across the columns: {fields}.").format(fields=listing(groups, 3)))
    labels: dict[str, list[str | None]] = {
        "sex": [group.sex for group in groups.values()],
        "age": [str(group.age) if group.age else None for group in groups.values()],
        "heading": [group.rest or "total" for group in groups.values()],
    }
    is_needed = {name: len(set(texts)) > 1 for name, texts in labels.items()}
    is_needed["heading"] &= len({group[:2] for group in groups.values()}) < len(groups)
    return table.melt(list(groups), {name: texts for name, texts in labels.items() if is_needed[name]})


def without_codes(table: LongTable, choices: Choices) -> LongTable:
    """Numbers are labels if the user names them as such, or if they are the same few in every year."""
    named = (*choices.region.split(";"), choices.age, choices.sex, *choices.keep, *choices.add_up)
    measures = [name for name in table.measures if name.casefold() not in {text.strip().casefold() for text in named}]
    likely = words.population_names(measures)
    is_tidy = list(map(words.plain, likely)) == ["population"] and any(map(words.PLACE.within, table.labels))

    def is_code(name: str) -> bool:
        if any(split_group(name)[:2]):  # a village has the same few counts in every year too
            return False
        is_few = table.count(name) * table.count(YEAR) <= 1.2 * table.count(name, YEAR)
        return is_few and varies_within_years(table, name)

    if not table.renamed and not is_tidy and 1 < table.count(YEAR) < len(table):
        measures = [name for name in measures if name in likely or not is_code(name)] or measures
    return table.measuring(measures)


def are_regions(table: LongTable, measures: list[str]) -> bool:
    """Whether each of these columns is a region."""
    if len(measures) < 2 or any(map(words.PLACE.within, table.labels)):
        return False
    likely = words.population_names(measures)
    others = [name for name in measures if name not in likely[:1]]
    groups = [name for name in others if words.SEX.are(name) or words.AGE.within(name) or re.match(r"\d\d?[-–+]", name)]
    # "Total" is a region beside "North" and "South", but not beside "Men" and "Women".
    is_one = len(set(map(without_days, likely))) == 1
    if is_one and (groups or not words.TOTAL.are(likely[0]) or words.POPULATION.within(likely[0])):
        return False
    if 4 * sum(map(words.MEASURE.within, measures)) >= len(measures) or all(map(words.SEX.within, measures)):
        return False
    if len(measures) == 3 and sum(map(words.SEX.are, measures)) == 2:
        return False
    return all(is_grouping(table, name) for name in table.labels if varies_within_years(table, name))


def _leading(table: LongTable, population: str) -> tuple[LongTable, str]:
    return table.measuring([population, *table.measures]), population


def _sum_of_the_others(table: LongTable, measures: list[str]) -> list[str]:
    """Of three columns, the one that the other two halve, as the sexes do in any language."""
    columns = [table.values(name)[:500] for name in measures[:4]]
    if len(columns) != 3 or not all(map(is_numeric, columns)):
        return []
    figures = np.array([read_numbers(values, str, counts=True) for values in columns])
    smaller, larger, total = np.argsort(np.nansum(figures, axis=1))
    figures = figures[:, np.isfinite(figures).all(axis=0)]
    adds_up = figures.size and np.allclose(figures[smaller] + figures[larger], figures[total], rtol=0.002)
    return [measures[total]] if adds_up and figures[smaller].sum() > 0.4 * figures[total].sum() else []


def _heading_levels(measures: list[str]) -> dict[str, list[str]]:
    """A label for each level of the headings, or one called `place`."""
    parts = [[part.strip() for part in re.split(r" \| |;", name) if part.strip()] for name in measures]
    if len(set(map(len, parts))) == 1 and len(parts[0]) > 1:
        return {f"heading_{level + 1}": list(texts) for level, texts in enumerate(zip(*parts, strict=True))}
    return {"place": _without_shared_words(measures)}


def _without_shared_words(names: list[str]) -> list[str]:
    """Such as Wales from "Wales population estimate", if all the names begin or end that way."""
    split = [re.split(r"([ _]+)", name) for name in names]
    start, end = (len(commonprefix([parts[::step] for parts in split])) for step in (1, -1))
    own = ["".join(parts[start : len(parts) - end]) for parts in split]
    shared = " ".join(split[0][:start] + split[0][len(split[0]) - end :])
    return own if all(own) and words.POPULATION.within(shared) else names
