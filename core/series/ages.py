"""Ages and sexes as offices write them: Under 5, <5, 5 to 9 years, Y_GE85, 85+, m_0_4."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from itertools import pairwise
from math import inf
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..tables.table import Array
from ..text import listing, tr
from . import words
from .words import Words

OLDEST = 130
_UNDER = Words(
    r"under u below less younger lt unter moins menos menor(?:es)? meno onder jonger yngre alle ponizej до моложе",
    "未満 미만",
)
_UP_TO = Words(r"up_to and_under or_under or_less or_younger and_younger le ^bis ^tot hasta ate jusqu_a", "以下 이하")
_OVER = Words(
    r"over above older more plus ov up ge gt uber mehr alter mas mais piu oltre ouder meer aldre eldre derover mer "
    r"wiecej vice старше более",
    "以上 이상",
)
_FILLERS = Words(
    r"years? yrs? y old of to t and or than from in the st jahren? jahrige bis und von als ans? a de et ou anos? e o "
    r"anni anno ed da jaar tot en ar ara og och eller lat i let ev yas лет года? и",
    "歳 岁 歲 才 세 周 及",
)
_WITHIN_A_YEAR = Words(r"months? weeks? days? mes(?:es|i)? mois monate?", "か月 개월")
_SIGNS = {"<=": " le ", "≤": " le ", "<": " under ", ">=": " over ", "≥": " over ", ">": " over ", "+": " over "}
_MONTHS = {"jan": 1, "apr": 4, "may": 5, "mai": 5, "sep": 9, "oct": 10, "okt": 10}
# Where a letter or a code alone does not say which sex it is, the pair does. 1 and 2 are ISO 5218's.
_MALE_AND_FEMALE = (("h", "m"), ("h", "f"), ("m", "k"), ("m", "v"), ("m", "n"), ("1", "2"), ("01", "02"))


class AgeBand(NamedTuple):
    """From the birthday `start` until the birthday `stop`, which is infinite for an open band."""

    start: int
    stop: float

    def __str__(self) -> str:
        if self.stop == inf:
            return f"{self.start}+"
        return f"{self.start}-{self.stop - 1:g}" if self.stop > self.start + 1 else str(self.start)

    def groups(self, ages: Collection[int]) -> Array:
        """Which of the groups with these lower bounds make up the band. Refused if it cuts through one."""
        if not {self.start, self.stop} <= {*ages, inf}:
            message = tr("The age band {band} cuts through a group of the table; its groups start at {ages}.")
            raise InputError(message.format(band=self, ages=listing(ages, 25)))
        return np.array([self.start <= age < self.stop for age in ages])


class Group(NamedTuple):
    """What a heading says of sex and age, and its other words."""

    sex: str | None
    age: AgeBand | None
    rest: str


def parse_bands(text: str) -> dict[str, AgeBand]:
    """The bands of a text such as `5-14; 15-64; 65+`, by how each was typed. They may overlap."""
    bands = {}
    for typed in filter(None, map(str.strip, re.split(r"[;,\n]", text))):
        if (band := age_band(typed)) is None or _other_words(typed):
            message = tr('"{band}" in AGE_BANDS is no band of ages; write them like: 0-4; 5-14; 65+.')
            raise InputError(message.format(band=typed))
        bands[typed] = band
    return bands


def age_band(text: str) -> AgeBand | None:
    """A label that is known to be of ages. A bare number is one year."""
    spelt = _spelt_out(text)
    ages = [int(age) for age in re.findall(r"\d{1,9}", spelt)]
    if len(ages) == 2 and ages[1] in (199, 200, 999):
        return AgeBand(ages[0], inf)
    if not 1 <= len(ages) <= 2 or max(ages) > OLDEST or ages[0] > ages[-1] or is_statistic(text):
        return None
    is_under = _UNDER.within(_UP_TO.without(spelt))
    if len(ages) == 2:
        return AgeBand(ages[0], max(ages[1] + (not is_under), ages[0] + 1))
    if is_under or "1st" in spelt:
        return AgeBand(0, max(ages[0], 1))
    if _UP_TO.within(spelt):
        return AgeBand(0, ages[0] + 1)
    # "Alter" is age before a number, and "älter" older after it.
    return AgeBand(ages[0], inf if _OVER.within(spelt.removeprefix("alter")) else ages[0] + 1)


def age_bands(labels: Iterable[str]) -> dict[str, AgeBand]:
    """The bands among a field's labels, each read in the light of the others."""
    labels = list(labels)
    bands = {text: band for text in labels if (band := age_band(text))}
    starts, stops = {band.start for band in bands.values()}, {band.stop for band in bands.values()}
    closed = [band for band in bands.values() if band.stop < inf]
    ranges = [band for band in closed if band.stop > band.start + 1]
    steps = np.diff(sorted(starts))
    if len(steps) > 1 and np.median(steps) >= 4 and all(band.start == 0 for band in ranges):  # bare lower bounds
        following = dict(pairwise([*sorted(starts), inf]))
        return {text: AgeBand(band.start, max(band.stop, following[band.start])) for text, band in bands.items()}
    if sum(band.stop - 1 in starts and band.stop not in starts for band in ranges) > max(len(ranges) / 2, 1):
        # 0-5, 5-10, 10-15
        return {text: AgeBand(start, stop - (stop - 1 in starts - {start})) for text, (start, stop) in bands.items()}
    for text, band in bands.items():
        if band.stop == inf and band.start not in stops and band.start + 1 in stops:  # 80-84, over 84
            bands[text] = AgeBand(band.start + 1, inf)
    if closed:  # Eurostat's name for all the ages above the last
        bands |= {text: AgeBand(int(max(stops - {inf})), inf) for text in labels if words.plain(text) == "y open"}
    return bands


def is_age_label(text: str) -> bool:
    """Whether a text is ages and nothing else, and more than a bare number."""
    return not text.isdigit() and age_band(text) is not None and not _other_words(text)


def heads_people(heading: str) -> bool:
    """Whether a column is of people, however much its counts look like years."""
    levels = heading.split(" | ")
    return any(words.POPULATION.are(text) or words.SEX.are(text) or is_age_label(text) for text in levels)


def is_statistic(text: str) -> bool:
    """Such as "Median age" or "Under 15 (%)", or the infants by month."""
    return "%" in text or words.MEASURE.within(text) or _WITHIN_A_YEAR.within(text)


def overlap(bands: Iterable[AgeBand]) -> bool:
    return any(after.start < before.stop for before, after in pairwise(sorted(bands)))


def people_below(counts: Mapping[AgeBand, Array]) -> dict[float, Array]:
    """For each age at which a band ends, the people from the youngest age up to there.

    Only bands that meet end to end are added, the narrowest first, so nobody is counted twice. NaN where none lead.
    """
    youngest = min(counts)
    unknown = np.full_like(counts[youngest], np.nan)
    below: dict[float, Array] = {youngest.start: np.zeros_like(unknown)}
    for band in sorted(counts, key=lambda band: (band.stop, -band.start)):
        known = below.get(band.stop, unknown)
        below[band.stop] = np.where(np.isnan(known), below.get(band.start, unknown) + counts[band], known)
    return below


def sex_of(text: str) -> str | None:
    is_male, is_female = words.MALE.within(text), words.FEMALE.within(text)
    return None if is_male == is_female else "male" if is_male else "female"


def sexes_of(labels: Iterable[str]) -> dict[str, str]:
    """`male` or `female`, for those of a field's labels that are one or the other."""
    spelt = {text: words.plain(text) for text in labels}
    codes = set(spelt.values())
    for male, female in _MALE_AND_FEMALE:
        if {male, female} <= codes and len(codes) <= 4:
            return {
                text: "male" if code == male else "female" for text, code in spelt.items() if code in (male, female)
            }
    return {text: sex for text in spelt if (sex := sex_of(text))}


def split_group(heading: str) -> Group:
    """Such as female, 0-4 and "North" from "North | Females aged 0 to 4"."""
    sex, age, rest = None, None, []
    for level in filter(None, map(str.strip, re.split(r" \| |;", heading))):
        own_sex, own_age = sex_of(level), None if words.PLACE.within(level) else age_band(level)
        sex, age = own_sex or sex, own_age or age
        if own_age:
            rest.append(_other_words(words.SEX.without(_spelt_out(level))))
        elif own_sex:
            rest += [word for word in re.split(r"[\s_]+", level) if not words.SEX.are(word)]
        else:
            rest.append(level)
    if sex:
        rest = [words.SEX.without(text) if sex_of(text) == sex else text for text in rest]
    return Group(sex, age, " ".join(filter(None, rest)))


def _other_words(text: str) -> str:
    text = _spelt_out(text)
    for known in (_UP_TO, _UNDER, _OVER, words.AGE, _FILLERS):
        text = known.without(text)
    return " ".join(re.sub(r"\d+", " ", text).split())


def _spelt_out(text: str) -> str:
    """`plain` text with words for its signs, and without footnote marks."""
    text = unicodedata.normalize("NFKC", re.sub("[⁰¹²³⁴-⁹]", "", text[:200])).strip()
    text = re.sub(r"(?<=\S)\s*(?:\(\d\)|\[\d\]|\s\d\))$|(?<=\d)\.0$", "", text)
    text = re.sub(r"(?<=\d) ?[-–~]$", "+", _from_date(text))
    text = re.sub(r"^[-–] ?(?=\d)", "≤", text)
    text = words.plain(re.sub("[<>]=?|[≤≥+]", lambda sign: _SIGNS[sign[0]], text))
    return re.sub(r"\b(?:one|un|um|einem)(?= (?:year|an|ano|jahr)\b|$)", "1", text)


def _from_date(text: str) -> str:
    """A spreadsheet makes dates of 1-4, 5-9 and 10-14 as they are typed: 05-Sep, Oct-14, 2014-10-01."""
    if match := re.fullmatch(r"(\d\d?)[-. ]+([a-zA-Z]{3})|([a-zA-Z]{3})[-. ]+(\d\d?)", text):
        numbers = {int(match[1] or match[4]), _MONTHS.get((match[2] or match[3]).lower(), 0)}
    elif match := re.fullmatch(r"\d\d(\d\d)-(\d\d)-(\d\d)", text):
        year, month, day = map(int, match.groups())
        numbers = {month, year if (month, day) == (10, 1) else day}
    else:
        return text
    return f"{min(numbers)}-{max(numbers)}" if numbers in ({1, 4}, {5, 9}, {10, 14}) else text
