"""Which label tells the regions apart."""

import re
from itertools import combinations

import numpy as np

from ..errors import InputError
from ..monitor import Monitor
from ..tables.table import Array, objects
from ..text import tr
from . import words
from .choices import Choices, match_name
from .facts import PERIOD, SECTION, Facts, group_count
from .reshape import fill_down

ONLY_REGION = "all"
_AGE_BAND = re.compile(
    r"y?\d{1,3} ?(?:[-–+]|to |bis |a |years?|ans|años|år|jahre|歳|岁)(?:\D{0,8}\d{1,3})?\D{0,14}", re.IGNORECASE
)


def is_grouping(facts: Facts, name: str) -> bool:
    """Whether a label splits the people by sex, age, indicator or the like, by its heading or by its values."""
    if (
        name == PERIOD
        or words.AGE.within(name)
        or (words.GROUP.within(name) and not words.PLACE.within(name.lower().replace("country", "")))
    ):
        return True
    texts = [text for text in facts.categories(name)[:200] if not words.TOTAL.within(text)]
    if words.PLACE.within(name) or not texts:
        return not texts
    is_sex = all(words.SEX.are(text) for text in texts)
    is_indicator = all(words.MEASURE.within(text) or words.POPULATION.are(text) for text in texts)
    return is_sex or is_indicator or sum(bool(_AGE_BAND.fullmatch(text)) for text in texts) > 0.7 * len(texts)


def fill_labels(facts: Facts, monitor: Monitor) -> Facts:
    """Repeat labels that are written once for a block of rows, if the rows cannot be told apart without."""
    if group_count(facts.years) == len(facts.years):
        return facts
    filled = {}
    for name in facts.labels:
        codes, blank = facts.codes(name), facts.is_blank(name)
        if not blank.any() and _recurs(facts, name) and group_count(codes, facts.years) == len(codes):
            return facts
        if not blank[0] and 3 * blank.sum() >= len(blank) and np.diff(codes[~blank]).all() and not name == PERIOD:
            filled[name] = fill_down(facts.table.columns[name], ~blank)
    if filled:
        monitor.info(tr("Filled blank cells from those above in: {fields}.").format(fields=", ".join(filled)))
    return facts.having(filled) if filled else facts


def find_region(facts: Facts, population: str, choices: Choices, monitor: Monitor) -> list[str]:
    """The fields that name a region: none for a table of one, and two where a code is unique only within its parent."""
    if choices.region:
        whole = match_name(choices.region, facts.table.columns)
        return [whole] if whole else [facts.find(name) for name in choices.region.split(";")]
    exact = match_name("region", facts.table.columns)
    fields = (
        [exact]
        if exact and words.plain(population) == "population" and not facts.renamed
        else _best(facts, exact, choices)
    )
    if fields:
        monitor.info(tr("Regions are in {fields} (REGION_FIELD).").format(fields=";".join(fields)))
    else:
        monitor.info(
            tr('No field names regions (REGION_FIELD), so the table is one region, "{name}".').format(name=ONLY_REGION)
        )
    return fields


def region_names(facts: Facts, fields: list[str]) -> Array:
    """Each row's region, as typed but for the dots that indent it. A row without one is refused."""
    if not fields:
        return np.full(len(facts.years), ONLY_REGION, object)
    blank = np.all([facts.is_blank(name) for name in fields], axis=0)
    if blank.any():
        message = tr(
            "Row {row} of {table} has figures but nothing in its field {field}; name its region, or set REGION_FIELD."
        )
        raise InputError(message.format(row=facts.rows[blank][0], table=facts.table.name, field=fields[0]))
    parts = []
    for name in fields:
        codes, texts = facts.coded(name)
        if damaged := next((text for text in texts if text and "\ufffd" in text), None):
            message = tr(
                "Letters of {name} in {table} are lost; set the layer's encoding, or open the file with readseries."
            )
            raise InputError(message.format(name=damaged, table=facts.table.name))
        parts.append(objects([re.sub(r"^\.+\s*(?=[^\W\d])", "", text or "") for text in texts])[codes])
    if len(parts) == 1:
        return parts[0]
    joint = "" if all(_is_fixed_code(facts, name) for name in fields) else ", "
    return objects([joint.join(filter(None, row)) for row in zip(*parts, strict=True)])


def _best(facts: Facts, exact: str | None, choices: Choices) -> list[str]:
    given = {facts.find(name) for name in choices.add_up}
    labels = [name for name in facts.labels if facts.categories(name) and name not in given]
    groupings = [name for name in labels if is_grouping(facts, name)]
    groupings += [name for name in labels if any(_are_alike(facts, name, other) for other in groupings)]
    candidates = [
        name for name in labels if name not in groupings and not words.ROW_NUMBER.are(name) and _recurs(facts, name)
    ]
    # A series' own id differs by sex or age too, so it would make a region of each group.
    groups = [facts.codes(name) for name in groupings if len(facts.categories(name)) > 1]
    crossing = {
        name: sum(group_count(facts.codes(name), group) > len(facts.coded(name)[1]) for group in groups)
        for name in candidates
    }
    if any(crossing[name] and words.PLACE.within(name) and len(facts.categories(name)) > 1 for name in candidates):
        candidates = [name for name in candidates if crossing[name] or words.PLACE.within(name)]

    def told_apart(*names: str) -> int:
        named = ~np.all([facts.is_blank(name) for name in names], axis=0)
        return group_count(facts.years[named], *(facts.codes(name)[named] for name in names))

    def merit(name: str) -> tuple[int, bool, bool, bool, int]:
        return (
            told_apart(name),
            name == exact,
            words.PLACE.within(name),
            words.CODE.within(name),
            -len(facts.categories(name)),
        )

    places = [name for name in candidates if any(role.within(name) for role in (words.PLACE, words.CODE, words.NAME))]
    varying = [name for name in candidates if told_apart(name) > group_count(facts.years)]
    if not varying:
        return (
            [max(named, key=merit)]
            if (named := [name for name in places if words.PLACE.within(name) or len(places) == 1])
            else [name for name in candidates if facts.renamed][:1]
        )
    best = max([name for name in varying if name in places] or varying, key=merit)
    # A label of any name is the region if it divides the best so far, and nothing else does.
    finer = [name for name in varying if group_count(facts.codes(name), facts.codes(best)) == len(facts.coded(name)[1])]
    finest = max(finer, key=merit)
    if not any(
        name not in finer and told_apart(best, name) == told_apart(finest) > told_apart(best) for name in varying
    ):
        best = finest
    pairs = list(
        combinations(
            [name for name in varying if name in places or name == best or (name == SECTION and _heads_places(facts))][
                :8
            ],
            2,
        )
    )
    pair = max(
        pairs, key=lambda pair: (told_apart(*pair), all(_is_fixed_code(facts, name) for name in pair)), default=None
    )
    return list(pair) if pair and told_apart(*pair) > told_apart(best) else [best]


def _are_alike(facts: Facts, name: str, other: str) -> bool:
    """Whether two labels are one under two names, as a code and its text are."""
    count = len(facts.coded(name)[1])
    is_same = 1 < count == len(facts.coded(other)[1]) == group_count(facts.codes(name), facts.codes(other))
    return is_same and not words.PLACE.within(name) and not words.NAME.are(name)


def _heads_places(facts: Facts) -> bool:
    return not any(words.TOTAL.within(text) or words.POPULATION.within(text) for text in facts.categories(SECTION))


def _recurs(facts: Facts, name: str) -> bool:
    """Unlike a row's number, a region comes back year after year."""
    return len(facts.categories(name)) <= 0.75 * len(facts.years) or group_count(facts.years) == 1


def _is_fixed_code(facts: Facts, name: str) -> bool:
    texts = facts.categories(name)
    return all(map(str.isdigit, texts)) and len(set(map(len, texts))) == 1
