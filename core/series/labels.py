"""What a table's labels do: split people into groups, repeat each other, or stand once for a block of rows."""

import re

import numpy as np

from ..monitor import Monitor
from ..text import tr
from . import words
from .facts import PERIOD, Facts, fill_down, group_count

_AGE_BAND = re.compile(
    r"y?\d{1,3} ?(?:[-–+]|to |bis |a |years?|ans|años|år|jahre|歳|岁)(?:\D{0,8}\d{1,3})?\D{0,14}", re.IGNORECASE
)


def is_grouping(facts: Facts, name: str) -> bool:
    """Whether a label splits the figures by sex, age, indicator or the like, going by its heading or its values."""
    if name == PERIOD or words.AGE.within(name) or words.GROUP.within(name):
        return True
    if words.PLACE.within(name):
        return False
    texts = _without_totals(facts, name)
    is_indicator = all(words.MEASURE.within(text) or words.POPULATION.are(text) for text in texts)
    return is_indicator or all(map(words.SEX.are, texts)) or is_age(facts, name)


def is_age(facts: Facts, name: str) -> bool:
    texts = _without_totals(facts, name)
    bands = sum(_AGE_BAND.fullmatch(text) is not None for text in texts)
    return words.AGE.within(name) or (bands > 0.7 * len(texts) and not words.CODE.within(name))


def settles(facts: Facts, name: str, other: str) -> bool:
    """Whether each value of `name` goes with one value of `other`, as a county does with its state."""
    return group_count(facts.codes(name), facts.codes(other)) == len(facts.coded(name)[1])


def are_alike(facts: Facts, name: str, other: str) -> bool:
    """Whether two labels are one under two names, as a code and its text are."""
    return 1 < len(facts.coded(name)[1]) == len(facts.coded(other)[1]) and settles(facts, name, other)


def recurs(facts: Facts, name: str) -> bool:
    """Unlike a row's number, a region comes back year after year."""
    return len(facts.categories(name)) <= 0.75 * len(facts.years) or group_count(facts.years) == 1


def varies_within_years(facts: Facts, name: str) -> bool:
    return group_count(facts.codes(name), facts.years) > group_count(facts.years)


def fill_labels(facts: Facts, monitor: Monitor) -> Facts:
    """Repeat labels that are written once for a block of rows, if the rows cannot be told apart without."""
    if group_count(facts.years) == len(facts.years):
        return facts
    sparse, complete = [], []
    for name in facts.labels:
        monitor.check()
        codes, blank = facts.codes(name), facts.is_blank(name)
        if not blank.any():
            if recurs(facts, name) and group_count(codes, facts.years) == len(codes):
                return facts
            complete.append(name)
        elif not blank[0] and 3 * blank.sum() >= len(blank) and np.diff(codes[~blank]).all():
            sparse.append(name)
    # A blank that has a name in another field, such as "Total", is a code of its own.
    sparse = [name for name in sparse if not any(are_alike(facts, name, other) for other in complete)]
    if not sparse:
        return facts
    monitor.info(tr("Filled blank cells from those above in: {fields}.").format(fields=", ".join(sparse)))
    return facts.having({name: fill_down(facts.table.columns[name], ~facts.is_blank(name)) for name in sparse})


def _without_totals(facts: Facts, name: str) -> list[str]:
    return [text for text in facts.categories(name)[:200] if not words.TOTAL.within(text)]
