"""Which label tells the regions apart, and what they are called."""

import re
from collections import Counter
from itertools import combinations

import numpy as np
import pandas as pd

from ..errors import InputError
from ..monitor import Monitor
from ..tables.labels import are_words
from ..tables.names import match_name
from ..tables.table import Array, objects
from ..text import listing, tr
from . import words
from .choices import Choices
from .labels import are_alike, is_grouping, recurs, settles, varies_within_years
from .long_table import KEYS, REGION, SECTION, YEAR, LongTable, as_labels

ONLY_REGION = "all"
_INDENT = re.compile(r"^\.+\s*(?=[^\W\d])")
_ODD_SPELLING = re.compile(r"\|\.|  |[^\S ]|[\u200b\ufffd]")  # what `_spellings` would mend


def find_region(table: LongTable, population: str, choices: Choices, monitor: Monitor, prefer_names: bool) -> list[str]:
    """The fields that name a region: none for a table of one, and two where a code is unique only within its parent.

    With `prefer_names`, a code gives way to a name that goes with it throughout.
    """
    if choices.region:
        whole = match_name(choices.region, table.fields)
        return [whole] if whole else [table.find(name) for name in choices.region.split(";")]
    # In an office's table, a field called "region" may be only the regions' parent.
    exact = match_name("region", table.fields)
    is_tidy = words.plain(population) == "population" and not table.renamed
    fields = [exact] if exact and is_tidy else _likeliest(table, _candidates(table, choices, monitor), monitor)
    if prefer_names and len(fields) == 1 and not are_words(table.categories(fields[0])):
        names = [name for name in table.labels if are_words(table.categories(name)) and not table.is_blank(name).any()]
        fields = [name for name in names if are_alike(table, name, fields[0])][:1] or fields
    if fields:
        message = tr("Regions are in {fields} (REGION_FIELD).")
    else:
        message = tr('No field names regions (REGION_FIELD), so the table is one region, "{name}".')
    monitor.info(message.format(fields=";".join(fields), name=ONLY_REGION))
    return fields


def region_ids(table: LongTable, fields: list[str]) -> pd.Categorical:
    """Each row's region. A row without one is refused."""
    if not fields:
        return as_labels(objects([ONLY_REGION])).repeat(len(table))
    if (unnamed := table.is_blank(*fields)).any():
        message = tr(
            "Row {row} of {table} has figures but nothing in its field {field}; name its region, or set REGION_FIELD."
        )
        raise InputError(message.format(row=table.frame.index[unnamed][0], table=table.name, field=fields[0]))
    if len(fields) == 1 and not _ODD_SPELLING.search("|".join(["", *table.categories(fields[0])])):
        return table.labelled(fields[0])
    if len(fields) == 1:
        return as_labels(_spellings(table, fields[0])[:-1])[table.codes(fields[0])]
    _, first_rows, places = np.unique(table.group_ids(*fields), return_index=True, return_inverse=True)
    parts = [_spellings(table, name)[table.codes(name)[first_rows]] for name in fields]
    joint = "" if are_fixed_codes(table, *fields) else ", "
    return as_labels(objects([joint.join(filter(None, row)) for row in zip(*parts, strict=True)]))[places]


def latest_labels(table: LongTable, name: str, monitor: Monitor) -> list[str | None]:
    """Each region's value of a label in the last year that gives one."""
    rows = pd.DataFrame({"region": table.codes(REGION), "year": table.years, "code": table.codes(name)})
    by_region = rows[rows.code >= 0].sort_values("year", kind="stable").groupby("region").code
    regions = objects(table.categories(REGION))
    if len(changed := by_region.size().index[by_region.min() < by_region.max()]):
        message = tr("The field {field} changes over time for {regions}; its latest value is used.")
        monitor.warn(message.format(field=name, regions=listing(regions[changed])))
    latest = by_region.last().reindex(range(len(regions)), fill_value=-1)
    return list(objects([*table.categories(name), None])[latest.to_numpy()])


def region_names(table: LongTable, fields: list[str], choices: Choices, monitor: Monitor) -> dict[str, str]:
    """By id: from the chosen field, or else from the label that has words for each region whose id is a code."""
    regions = table.categories(REGION)
    if choices.name:
        candidates = [table.find(choices.name)]
    else:
        labels = [name for name in table.labels if name not in (*fields, *KEYS) and not is_grouping(table, name)]
        labels = [name for name in labels if len(regions) > 1 or words.NAME.within(name)]
        candidates = [name for name in labels if are_words(table.categories(name)) and not are_words(regions)]
        candidates.sort(key=lambda name: (not words.NAME.within(name), -table.count(name)))
    for field in candidates:
        names = latest_labels(table, field, monitor.quiet())
        # Counties share names, but a field of their states has far fewer still.
        if choices.name or len(set(names)) > (0.5 if "name" in field.lower() else 0.8) * len(regions):
            monitor.info(tr("Regions' names are in {field} (NAME_FIELD).").format(field=field))
            return {region: _INDENT.sub("", name) for region, name in zip(regions, names, strict=True) if name}
    return {}


def _spellings(table: LongTable, name: str) -> Array:
    """A label's values as typed, but for dots that indent them. Those that differ only in their spaces become one."""
    texts = [_INDENT.sub("", text) for text in [*table.categories(name), ""]]
    if damaged := next((text for text in texts if "\ufffd" in text), None):
        message = tr(
            "Letters of {name} in {table} are lost; set the layer's encoding, or open its file with readseries."
        )
        raise InputError(message.format(name=damaged, table=table.name))
    spaced = [" ".join(text.replace("\u200b", "").split()) for text in texts]
    counts = Counter(spaced)
    return objects([even if counts[even] > 1 else text for text, even in zip(texts, spaced, strict=True)])


def _candidates(table: LongTable, choices: Choices, monitor: Monitor) -> list[str]:
    added_up = {table.find(name) for name in choices.add_up}
    labels = [name for name in monitor.quiet().steps(table.labels) if table.categories(name) and name not in added_up]
    groupings = [name for name in labels if is_grouping(table, name)]
    groupings += [
        name
        for name in labels
        if not (words.PLACE.within(name) or words.NAME.are(name))
        and any(are_alike(table, name, other) for other in groupings)
    ]
    names = [
        name for name in labels if name not in groupings and not words.ROW_NUMBER.are(name) and recurs(table, name)
    ]
    # A series' own id differs by sex or age too, so it would make a region of each group.
    crossing = [name for name in names if not all(settles(table, name, grouping) for grouping in groupings)]
    if any(words.PLACE.within(name) for name in crossing):
        return [name for name in names if name in crossing or words.PLACE.within(name)]
    return names


def _likeliest(table: LongTable, names: list[str], monitor: Monitor) -> list[str]:
    def told_apart(*fields: str) -> int:
        monitor.check()
        blank = table.is_blank(*fields)
        return table.count(YEAR, *fields) - len(pd.unique(table.years[blank]))

    def merit(name: str) -> tuple[int, ...]:
        # Codes before names, and few values before many: names are respelt over the years.
        roles = (words.plain(name) == "region", words.PLACE.within(name), words.CODE.within(name))
        return told_apart(name), *roles, -len(table.categories(name))

    places = [name for name in names if any(role.within(name) for role in (words.PLACE, words.CODE, words.NAME))]
    varying = [name for name in names if varies_within_years(table, name)]
    if not varying:
        lone = places or (names if table.renamed else [])
        lone = [name for name in lone if table.count(name) == 1] or lone
        return [max(lone, key=merit)] if lone else []

    best = max([name for name in varying if name in places] or varying, key=merit)
    # A label of any name is the region if it divides the best so far, unless it only spells out another label.
    finer = [name for name in varying if settles(table, name, best)]
    finest = max(finer, key=merit)
    if not any(
        told_apart(best, name) == told_apart(finest) > told_apart(best) for name in varying if name not in finer
    ):
        best = finest
    if SECTION in varying and not any(words.population_names([text]) for text in table.categories(SECTION)):
        places.append(SECTION)
    pairs = combinations([name for name in varying if name in places or name == best][:8], 2)
    pair = max(pairs, key=lambda pair: (told_apart(*pair), are_fixed_codes(table, *pair)), default=None)
    return list(pair) if pair and told_apart(*pair) > told_apart(best) else [best]


def are_fixed_codes(table: LongTable, *fields: str) -> bool:
    """Whether each field's values are digits of one length, so that they can be joined end to end."""
    return all(
        all(map(str.isdigit, texts)) and len(set(map(len, texts))) == 1 for texts in map(table.categories, fields)
    )
