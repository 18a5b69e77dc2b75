"""Years, however they are written: 2015, 2015.0, 31.12.2015, 2015-Q3, mid-2015, 1999/2000, 平成27年, POP2015."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise

_YEAR = re.compile(r"(?<!\d)(?:1[6-9]|2[0-3])\d\d(?!\d)")
_MONTHS = (
    r"jan(?:uary?|vier)?|feb(?:ruary?|rero)?|février|m[aä]r(?:ch|s|z|zo)?|a[pbv]r(?:il)?|ma[yi]o?|ju[nl][eiy]?o?|juin|juillet|aug(?:ust)?|ago(?:sto)?"
    r"|août|sep(?:t|tember|tembre|tiembre)?|o[ck]t(?:ober|obre|ubre)?|nov(?:ember|embre|iembre)?"
    r"|d[eéi][cz](?:ember|embre|iembre)?|enero"
)
_FILLERS = (
    r"mid|end|year|yr|fy|cy|as|at|of|on|de|au|st|er|th|jj|[qhsmtk](?= ?\d)|(?<=\d)[qhsmtk]|[xy年月日度末년]|г|год"
)
_DATE_PARTS = re.compile(rf"(?:(?:{_MONTHS}|{_FILLERS})(?![a-z])|\d{{1,2}}(?!\d)|[\W_])*", re.IGNORECASE)
_NOTE = re.compile(r"\s*(?:[(\[][^()\[\]]{1,12}[)\]]|\*+|\s\d\)|(?<=\d)\s?[bepr]{1,2}$)")
_COMPACT = re.compile(r"((?:1[89]|2[01])\d\d)(0[1-9]|1[0-2]|00)((?:[0-3]\d)?|0000)")
_TWO_YEARS = re.compile(rf"({_YEAR.pattern}) ?[/\-–_] ?({_YEAR.pattern})")
_ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018, "民國": 1911, "民国": 1911}
_ERA_YEAR = re.compile(rf"({'|'.join(_ERAS)})\s*(\d+|元)")


@lru_cache(maxsize=4096)
def split_year(text: str) -> tuple[int, str, str] | None:
    """The one year in a text, the time within that year, and any other words: "pop_2015" gives (2015, "", "pop")."""
    if len(text) > 200:
        return None
    text = unicodedata.normalize("NFKC", re.sub("[⁰¹²³⁴-⁹]", "", text)).strip()
    text = re.sub(r"^(\d{4})[.,]0+$", r"\1", text)
    if re.fullmatch(r"\d\.\d+[eE]\+?0*3", text):
        text = f"{float(text):g}"
    if compact := _COMPACT.fullmatch(text):
        text = "-".join(part for part in compact.groups() if part.strip("0"))
    text = _ERA_YEAR.sub(lambda era: str(_ERAS[era[1]] + int(era[2].replace("元", "1"))), text)
    text = re.sub(r"[ T]\d\d:\d\d[\d:.+Z]*$", "", text)
    text = _TWO_YEARS.sub(_fiscal_year, text)
    years = set(_YEAR.findall(text))
    if len(years) != 1 or re.fullmatch(r"[+-]\d+|[+-]?\d+[.,]\d+|\d+(?: \d{3})+", text):
        return None
    year = years.pop()
    if _YEAR.search(unnoted := _NOTE.sub("", text)) and _DATE_PARTS.fullmatch(_YEAR.sub(" ", unnoted)):
        return int(year), _trimmed(_YEAR.sub(" ", unnoted)), ""
    return int(year), "", _trimmed(re.sub(f"{year}[年년]?", " ", text))


def is_date(text: str) -> bool:
    """Whether a text is a year or a date, and nothing more."""
    parts = split_year(text)
    return parts is not None and not parts[2]


def without_days(text: str) -> str:
    """Such as "Population" from "Population, 1 July"."""
    return re.sub(rf"\d{{1,2}}\W?(?:{_MONTHS})(?![a-z])", "", text, flags=re.IGNORECASE)


def read_dates(texts: Sequence[str | None]) -> list[tuple[int, str] | None]:
    """The year and the time within it, for a field that is known to hold them. That admits more spellings."""
    found = [split_year(re.sub(r"^(\d)[,. ](\d{3})$", r"\1\2", text or "")) for text in texts]
    if any(found):
        return [parts and (parts[0], parts[1] or parts[2]) for parts in found]
    return [_spreadsheet_day(text or "") for text in texts]


def are_in_steps(years: Iterable[int]) -> bool:
    """Whether years rise or fall by no more than the time between two censuses, which counts of people seldom do."""
    steps = [after - before for before, after in pairwise(dict.fromkeys(years))]
    return all(0 < step <= 20 for step in steps) or all(0 < -step <= 20 for step in steps)


def spans_two_years(text: str) -> bool:
    return _TWO_YEARS.search(text) is not None


def two_digit_years(headings: Iterable[str]) -> dict[str, tuple[int, str, str]]:
    """As `split_year`, for headings such as pop90, pop00, pop10, which share their words and go in even steps."""
    series: dict[str, dict[str, int]] = defaultdict(dict)
    for name in headings:
        if match := re.fullmatch(r"(\D*)(\d\d)(\D*)", name):
            series[_trimmed(f"{match[1]} {match[3]}")][name] = int(match[2])
    found: dict[str, tuple[int, str, str]] = {}
    today = date.today().year
    for stem, digits in series.items():
        steps = {(after - before + 50) % 100 - 50 for before, after in pairwise(digits.values())}
        if len(steps) == 1 and abs(step := steps.pop()) in (1, 2, 5, 10) and abs(step) * (len(digits) - 1) <= 60:
            names = list(digits)[:: 1 if step > 0 else -1]
            first = today - (today - digits[names[0]]) % 100
            found |= {name: (first + abs(step) * place, "", stem) for place, name in enumerate(names)}
    return found


def _fiscal_year(years: re.Match[str]) -> str:
    """1999/2000 as 1999/00. A longer span is no year."""
    return f"{years[1]}/{years[2][2:]}" if int(years[2]) == int(years[1]) + 1 else years[0]


def _spreadsheet_day(text: str) -> tuple[int, str] | None:
    if not re.fullmatch(r"[1-7]\d{4}(\.0+)?", text):
        return None
    day = date(1899, 12, 30) + timedelta(float(text))
    return day.year, f"{day:%m-%d}"


def _trimmed(text: str) -> str:
    return re.sub(r"\s+", " ", re.sub(r"\(\s*\)|\[\s*\]", "", text)).strip(" _-–./,|:")
