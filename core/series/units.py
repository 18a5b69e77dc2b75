"""How many people a figure of 1 stands for, where a table says so."""

import re
import unicodedata
from collections.abc import Iterable

from ..errors import InputError
from ..text import listing, tr
from . import words
from .facts import Facts
from .layout import LEVELS, Source

_SPELLINGS = {
    1e3: r"thousands?|ths|tausend|tsd|milliers|miles(?= de)|(?<=en )miles|migliaia|千人"
    r"|(?:x ?|(?<=\D))1[ ,.]?000s?|['’]000s?|000s",
    1e4: r"10[ ,]?000(?= pe)|[万萬]人",
    1e6: r"millions?|millionen|millones|百万人",
}
_PERSONS = r"(?: (?:of |de |d')?(?:persons?|people|personen|personas|personnes|inhabitants|habitante?s|einwohner))?"
# A unit stands alone, in brackets or after "in", unlike the number in "per 1000" or "towns of 10 000 people".
_UNITS = {
    multiplier: re.compile(rf"(?:^|[(\[:,;|_] ?|\b(?:in|en|em) )(?:{spellings}){_PERSONS} ?(?:$|[)\],;|.](?!\d))")
    for multiplier, spellings in _SPELLINGS.items()
}


def stated_multiplier(texts: Iterable[str]) -> float | None:
    """From texts such as "Population (thousands)", if they agree."""
    texts = [unicodedata.normalize("NFKC", text[:500]).lower() for text in texts]
    stated = {multiplier for multiplier, pattern in _UNITS.items() if any(map(pattern.search, texts))}
    return stated.pop() if len(stated) == 1 else None


def multiplier_in_headings(facts: Facts, population: str, source: Source) -> float | None:
    """From the population's own heading, or else from titles that are about nothing else."""
    own = [name for name, measure in facts.renamed.items() if measure == population]
    headings = {level for name in source.table.columns for level in name.split(LEVELS)}
    titles = [
        title
        for title in source.titles
        if not words.MEASURE.within(title) and (title not in headings or len(facts.measures) == 1)
    ]
    return stated_multiplier([population, *own]) or stated_multiplier(titles)


def multiplier_in_labels(facts: Facts) -> float | None:
    """From a field of units, or of indicators. SDMX gives the unit as a power of ten."""
    for name in filter(words.UNIT.within, facts.labels):
        is_power = words.plain(name) == "unit mult"
        texts = facts.categories(name)
        stated = {
            10.0 ** int(text) if is_power and re.fullmatch(r"\d", text) else stated_multiplier([text]) or 1.0
            for text in texts
        }
        if len(stated) > 1:
            message = tr("{table} mixes units in its field {field} ({units}); keep one with FILTER in readseries.")
            raise InputError(message.format(table=facts.table.name, field=name, units=listing(texts)))
        if stated - {1}:
            return stated.pop()
    return None
