"""Which label tells the regions apart, and what they are called."""

import re
from collections import Counter
from itertools import combinations

import numpy as np

from ..errors import InputError
from ..monitor import Monitor
from ..tables.names import match_name
from ..tables.table import Array, objects
from ..text import tr
from . import words
from .choices import Choices
from .facts import SECTION, Facts, group_count
from .labels import are_alike, is_grouping, recurs, settles, varies_within_years

ONLY_REGION = "all"
_INDENT = re.compile(r"^\.+\s*(?=[^\W\d])")


def find_region(facts: Facts, population: str, choices: Choices, monitor: Monitor) -> list[str]:
    """The fields that name a region: none for a table of one, and two where a code is unique only within its parent."""
    if choices.region:
        whole = match_name(choices.region, facts.table.columns)
        return [whole] if whole else [facts.find(name) for name in choices.region.split(";")]
    # In an office's table, a field called "region" may be only the regions' parent.
    exact = match_name("region", facts.table.columns)
    is_tidy = words.plain(population) == "population" and not facts.renamed
    fields = [exact] if exact and is_tidy else _likeliest(facts, _candidates(facts, choices, monitor), monitor)
    if fields:
        message = tr("Regions are in {fields} (REGION_FIELD).")
    else:
        message = tr('No field names regions (REGION_FIELD), so the table is one region, "{name}".')
    monitor.info(message.format(fields=";".join(fields), name=ONLY_REGION))
    return fields


def region_names(facts: Facts, fields: list[str]) -> Array:
    """Each row's region. A row without one is refused."""
    if not fields:
        return np.full(len(facts.years), ONLY_REGION, object)
    if (unnamed := facts.is_blank(*fields)).any():
        message = tr(
            "Row {row} of {table} has figures but nothing in its field {field}; name its region, or set REGION_FIELD."
        )
        raise InputError(message.format(row=facts.rows[unnamed][0], table=facts.table.name, field=fields[0]))
    parts = [_spellings(facts, name)[facts.codes(name)] for name in fields]
    if len(parts) == 1:
        return parts[0]
    joint = "" if _are_fixed_codes(facts, *fields) else ", "
    return objects([joint.join(filter(None, row)) for row in zip(*parts, strict=True)])


def _spellings(facts: Facts, name: str) -> Array:
    """A label's values as typed, but for dots that indent them. Those that differ only in their spaces become one."""
    texts = [_INDENT.sub("", text or "") for text in facts.coded(name)[1]]
    if damaged := next((text for text in texts if "\ufffd" in text), None):
        message = tr(
            "Letters of {name} in {table} are lost; set the layer's encoding, or open its file with readseries."
        )
        raise InputError(message.format(name=damaged, table=facts.table.name))
    spaced = [" ".join(text.replace("\u200b", "").split()) for text in texts]
    counts = Counter(spaced)
    return objects([even if counts[even] > 1 else text for text, even in zip(texts, spaced, strict=True)])


def _candidates(facts: Facts, choices: Choices, monitor: Monitor) -> list[str]:
    added_up = {facts.find(name) for name in choices.add_up}
    labels = [name for name in monitor.quiet().steps(facts.labels) if facts.categories(name) and name not in added_up]
    groupings = [name for name in labels if is_grouping(facts, name)]
    groupings += [
        name
        for name in labels
        if not (words.PLACE.within(name) or words.NAME.are(name))
        and any(are_alike(facts, name, other) for other in groupings)
    ]
    names = [
        name for name in labels if name not in groupings and not words.ROW_NUMBER.are(name) and recurs(facts, name)
    ]
    # A series' own id differs by sex or age too, so it would make a region of each group.
    crossing = [name for name in names if not all(settles(facts, name, grouping) for grouping in groupings)]
    if any(words.PLACE.within(name) for name in crossing):
        return [name for name in names if name in crossing or words.PLACE.within(name)]
    return names


def _likeliest(facts: Facts, names: list[str], monitor: Monitor) -> list[str]:
    def told_apart(*fields: str) -> int:
        monitor.check()
        named = ~facts.is_blank(*fields)
        return group_count(facts.years[named], *(facts.codes(name)[named] for name in fields))

    def merit(name: str) -> tuple[int, ...]:
        # Codes before names, and few values before many: names are respelt over the years.
        roles = (words.plain(name) == "region", words.PLACE.within(name), words.CODE.within(name))
        return told_apart(name), *roles, -len(facts.categories(name))

    places = [name for name in names if any(role.within(name) for role in (words.PLACE, words.CODE, words.NAME))]
    varying = [name for name in names if varies_within_years(facts, name)]
    if not varying:
        lone = places or (names if facts.renamed else [])
        lone = [name for name in lone if len(facts.coded(name)[1]) == 1] or lone
        return [max(lone, key=merit)] if lone else []

    best = max([name for name in varying if name in places] or varying, key=merit)
    # A label of any name is the region if it divides the best so far, unless it only spells out another label.
    finer = [name for name in varying if settles(facts, name, best)]
    finest = max(finer, key=merit)
    if not any(
        told_apart(best, name) == told_apart(finest) > told_apart(best) for name in varying if name not in finer
    ):
        best = finest
    if SECTION in varying and not any(words.population_names([text]) for text in facts.categories(SECTION)):
        places.append(SECTION)
    pairs = combinations([name for name in varying if name in places or name == best][:8], 2)
    pair = max(pairs, key=lambda pair: (told_apart(*pair), _are_fixed_codes(facts, *pair)), default=None)
    return list(pair) if pair and told_apart(*pair) > told_apart(best) else [best]


def _are_fixed_codes(facts: Facts, *fields: str) -> bool:
    """Whether each field's values are digits of one length, so that they can be joined end to end."""
    return all(
        all(map(str.isdigit, texts)) and len(set(map(len, texts))) == 1 for texts in map(facts.categories, fields)
    )
