"""Buildings' heights as mappers type them: 3, 2;3, 12 m, about 4, 30'."""

import re
import unicodedata
from typing import Literal

import numpy as np

from ..tables.covariates import METRES_PER_FLOOR
from ..tables.labels import label_codes
from ..tables.table import Array
from .vocabulary import plain_words

HeightUnit = Literal["floors", "metres", "feet"]

METRES: dict[HeightUnit, float] = {"floors": METRES_PER_FLOOR, "metres": 1, "feet": 0.3048}
_TALLEST_METRES = 850  # more is a code, such as 9999
_FEWEST_KNOWN, _LEAST_SHARE_KNOWN = 5, 0.1

_FLOORS = (
    r"floor|\bflrs?\b|level|\b(building|bldg) le?v?\b|stor(e?y|ies)|\betage|niveau|piso|planta|pavimento|andares"
    r"|\bpiani\b|geschoss|stockwerk|verdieping|bouwla|kerros|vaning|etasje|kondygn|podlaz"
    r"|этаж|поверх|\bkat\b|lantai|层|層|階|층"
)
_HEIGHT = (
    r"height|heigth|\bhg?t\b|hauteur|altura|altezza|hohe|hoehe|hoogte|korkeus|hojd|wysok|высот|yukseklik|tinggi|高|높이"
)
# Of something else: the ground's height, a roof's or a cellar's levels, or the floors' area.
_NOT_THE_BUILDINGS = (
    r"\b(min|base|sol|sea|roof levels?|basement|underground|below|admin|area|space|plan|id|type|source|accuracy)\b"
    r"|(?<!above )\bground|elev|confid|地下|标高|標高"
)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_TYPED_UNITS: dict[HeightUnit, re.Pattern[str]] = {
    "feet": re.compile(r"\d ?(['’′]|ft|feet|foot)"),
    "metres": re.compile(r"\d ?(m\b|met|м\b|米)"),
    "floors": re.compile(rf"\d ?(f\b|fl\b|{_FLOORS})"),
}


def unit_in_name(field: str) -> HeightUnit | None:
    """What a field's name says that it holds; None if it does not name a building's height."""
    words = plain_words(field)
    if re.search(_NOT_THE_BUILDINGS, words):
        return None
    if re.search(_HEIGHT, words):
        return "feet" if re.search(r"\b(ft|feet)\b", words) else "metres"
    return "floors" if re.search(_FLOORS, words) else None


def unit_of(field: str, values: Array) -> HeightUnit:
    """By the field's name, unless the values tell otherwise: whole numbers that are mostly 1 or 2 are floors."""
    named = unit_in_name(field)
    if named in ("floors", "feet"):
        return named
    as_metres, as_floors = read_heights(values, "metres"), read_heights(values, "floors")
    known = as_metres[~np.isnan(as_metres)]
    if not len(known):
        return named or "floors"
    if np.nansum(as_floors) < 0.5 * known.sum() and np.isfinite(as_floors).sum() == len(known):
        return "metres"  # typed with their unit
    is_whole = np.mean(known % 0.5 == 0) > 0.9
    return "floors" if is_whole and np.median(known) <= (2 if named else 6) else "metres"


def read_heights(values: Array, unit: HeightUnit) -> Array:
    """In `unit`, which is also that of a bare number. NaN for what is no height, 0 and less too."""
    if values.dtype.kind in "fiu":
        heights = np.ma.filled(values.astype(float), np.nan)
    else:
        codes, texts = label_codes(values)
        heights = np.array([_typed(text or "", unit) for text in texts], float)[codes]
    return np.where((heights > 0) & (heights * METRES[unit] <= _TALLEST_METRES), heights, np.nan)


def usual_height(heights: Array, unit: HeightUnit, otherwise: float | None = None) -> float:
    """For the buildings whose height is NaN: the median, or `otherwise` if too few are known.

    Where hardly any are, those that mappers did measure are the landmarks, and the rest are taken to be low.
    """
    known, floor = heights[~np.isnan(heights)], METRES_PER_FLOOR / METRES[unit]
    is_sparse = len(known) < _LEAST_SHARE_KNOWN * len(heights)
    if otherwise is not None and (is_sparse or len(known) < _FEWEST_KNOWN):
        return otherwise
    median = float(np.median(known)) if len(known) else floor
    return min(median, 2 * floor) if is_sparse else median


def _typed(text: str, unit: HeightUnit) -> float:
    """Of a list or a range, the mean."""
    text = unicodedata.normalize("NFKC", text).lower()
    # A comma parts a list in 2,3,4 and marks decimals in 2,5.
    numbers = [float(number.replace(",", ".")) for number in _NUMBER.findall(_without_list_commas(text))]
    if not numbers or text.startswith("-"):
        return np.nan
    typed = next((name for name, pattern in _TYPED_UNITS.items() if pattern.search(text)), unit)
    if typed == "feet" and re.search("\\d ?(\"|”|''|in)", text):
        numbers = [numbers[0] + numbers[-1] / 12]
    return float(np.mean(numbers)) * METRES[typed] / METRES[unit]


def _without_list_commas(text: str) -> str:
    return text.replace(",", ";") if text.count(",") > 1 and ";" not in text else text
