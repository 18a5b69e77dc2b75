"""The classes that people bring, understood as the few that we know something about.

The words and legends are in vocabulary.json.
"""

import json
import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ..tables.covariates import Role
from ..tables.names import slug

# These scripts put no spaces between words, so their words are sought anywhere in a label.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_LETTERS = str.maketrans("łøđı", "lodi")
_HOMES = {"residential", "residential_low", "residential_high", "house", "apartments"}
_DENIAL = re.compile(r"(\b(non|not|no|nao|without|sans|sin|sem|senza|nicht|ohne|не|без) |非)$")
_LONGEST_LABEL = 200
# Codes that fill more than this share of 1, 2, 3... are somebody's own numbering, unless the layer's name says not.
_OWN_NUMBERING = 0.8


@dataclass(frozen=True)
class Understanding:
    """`classes` has the labels that we know. `legend` names the standard that they are codes of, if any."""

    classes: Mapping[str, str]
    legend: str = ""


def understand_all(labels: Collection[str | None], role: Role, title: str = "") -> Understanding:
    """The classes of one source. `title` holds its name and its field's, which may say what legend it follows."""
    given = [label for label in labels if label is not None]
    if role == "land" and given and all(label.isdecimal() for label in given):
        return _by_legend(given, title)
    return Understanding({label: meaning for label in given if (meaning := understand(label, role))})


@lru_cache(maxsize=20_000)
def understand(label: str, role: Role) -> str | None:
    """One of `UNDERSTOOD[role]`, or None."""
    if exact := understand_exactly(label, role):
        return exact
    text = plain_words(label)
    found = _classes_in(text, role)
    if homes := [meaning for meaning in found if meaning in _HOMES]:
        if found[0] in ("commercial", "industrial"):
            return "mixed"
        # "Residential with gardens" is homes, where "vacant residential" and "residential garage" are not.
        if found[0] in ("park", "transport") or (role == "land" and found[0] == "public") or " with " in text:
            found = homes
    if found[:1] == ["residential"] and role == "land":
        density = [level for level, pattern in _densities().items() if pattern.search(text)]
        return f"residential_{density[0]}" if len(density) == 1 else "residential"
    return found[0] if found else None


def understand_exactly(label: str, role: Role) -> str | None:
    """Only if the whole label is one of our words, or its plural."""
    text, phrases = plain_words(label), _phrases(role)
    return phrases.get(text) or phrases.get(text.removesuffix("s"))


def plain_words(label: str) -> str:
    """Lower case and without accents, with one space between words, those of CamelCase too."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label[:_LONGEST_LABEL]).casefold().translate(_PLAIN_LETTERS)
    return slug(_ACCENTS.sub("", unicodedata.normalize("NFKD", spaced))).replace("_", " ")


def _classes_in(text: str, role: Role) -> list[str]:
    """The classes whose words are in the text, the first in the vocabulary first. "Car park" hides "park"."""
    spans = [
        (meaning, *match.span())
        for meaning, pattern in _patterns(role)
        for match in pattern.finditer(text)
        if not _DENIAL.search(text[: match.start()])
    ]
    return [
        meaning
        for meaning, start, end in spans
        if not any(first <= start and end <= last and last - first > end - start for _, first, last in spans)
    ]


def _by_legend(labels: list[str], title: str) -> Understanding:
    codes = {int(label) for label in labels}
    fitting = []
    for legend in _vocabulary()["legends"]:
        meanings = {code: meaning for meaning, listed in legend["codes"].items() for code in listed}
        if codes <= {*meanings, *legend.get("blank", ()), 0, 255}:
            classes = {label: meanings[int(label)] for label in labels if int(label) in meanings}
            fitting.append((legend, Understanding(classes, legend["name"])))
    for legend, understanding in fitting:
        if re.search(legend["called"], title, re.IGNORECASE):
            return understanding
    real = codes - {0, 255}
    if len(real) > 1 and len(real) <= _OWN_NUMBERING * max(real):
        for legend, understanding in fitting:
            if "telling" in legend and all(real.intersection(group) for group in legend["telling"]):
                return understanding
    return Understanding({})


@cache
def _vocabulary() -> dict[str, Any]:
    return dict(json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8")))


@cache
def _phrases(role: Role) -> dict[str, str]:
    words = _vocabulary()["words"].get(role, {})
    phrases = {plain_words(phrase): meaning for meaning in reversed(words) for phrase in words[meaning].split(",")}
    return phrases | {plain_words(meaning): meaning for meaning in words}


@cache
def _patterns(role: Role) -> list[tuple[str, re.Pattern[str]]]:
    return [(meaning, _pattern(words)) for meaning, words in _vocabulary()["words"].get(role, {}).items()]


@cache
def _densities() -> dict[str, re.Pattern[str]]:
    return {level: _pattern(words) for level, words in _vocabulary()["density"].items()}


def _pattern(words: str) -> re.Pattern[str]:
    anywhere, whole = [], []
    for phrase in sorted((word for word in words.split(", ") if word[0] != "="), key=len, reverse=True):
        plain = plain_words(phrase.replace("*", "0")).replace("0", r"\S*")  # no phrase has a 0 of its own
        if _UNSPACED.search(phrase):
            anywhere.append(plain)
        else:
            whole.append(plain)
    return re.compile("|".join([rf"(?<!\S)(?:{'|'.join(whole)})s?(?!\S)", *anywhere]))
