"""What a factor means: where it came from, what it measures, and of which class. It imports nothing numerical."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

# A raster of classes is "land" too. "raster" is any other raster, and "other" a field of the user's.
Role = Literal["points", "lines", "land", "buildings", "settlement", "lights", "raster", "other"]
Measure = Literal["count", "length", "share", "floor_area", "volume", "living_space", "mean", "value"]

METRES_PER_FLOOR = 3.0
UNITS: dict[Measure, str] = {
    "count": "1/km²",  # of points, or of their weights
    "length": "km/km²",
    "share": "m²/m²",
    "floor_area": "m²/m²",  # the built share times floors
    "volume": "m³/m²",  # the built share times metres
    "living_space": "m²/m²",  # the built share times the room for residents that each building's size suggests
    "mean": "",  # the raster's own
    "value": "",
}

# The classes that sources' own classes are understood as.
UNDERSTOOD: dict[Role, tuple[str, ...]] = {
    "buildings": (
        *("house", "apartments", "residential", "mixed", "group_quarters"),
        *("commercial", "industrial", "public", "farm", "outbuilding"),
    ),
    "land": (
        *("residential_low", "residential", "residential_high", "mixed", "built_up"),
        *("commercial", "industrial", "public", "transport", "park"),
        *("farmland", "grassland", "forest", "wetland", "bare", "water"),
    ),
    "lines": ("motorway", "main_road", "street", "service", "track", "path", "railway", "waterway"),
    "points": (
        *("address", "place", "shop", "food", "school", "health", "worship", "transit"),
        *("leisure", "lodging", "office", "utility"),
    ),
}


@dataclass(frozen=True)
class Covariate:
    """One column of factors. `field` is only where it is kept: nothing is read from that name.

    Covariates of one `source` and `measure` are the classes of one layer, and add up to its total.
    """

    field: str
    alias: str = ""
    source: str = ""  # differs between sources; "" for a field that stands alone
    role: Role = "other"
    measure: Measure = "value"
    label: str | None = None  # the class as typed; None for no class, and for rare classes pooled
    understood: str | None = None  # one of UNDERSTOOD[role]; None where the class is unknown to us
    weight: float | None = None  # the user's own relative density of this class, from CLASS_WEIGHTS

    @property
    def unit(self) -> str:
        return UNITS[self.measure]


def by_source(covariates: Sequence[Covariate]) -> list[tuple[int, ...]]:
    """The places of the covariates that add up to one total, for each such total."""
    places: dict[object, list[int]] = {}
    for place, each in enumerate(covariates):
        places.setdefault((each.source, each.role, each.measure) if each.source else place, []).append(place)
    return [tuple(together) for together in places.values()]


_PREFIXES: dict[str, tuple[Role, Measure]] = {
    "poi": ("points", "count"),
    "line": ("lines", "length"),
    "land": ("land", "share"),
    "class": ("land", "share"),
    "built": ("buildings", "share"),
    "volume": ("buildings", "floor_area"),
    "living": ("buildings", "living_space"),
    "mean": ("raster", "mean"),
}


def from_prefix(field: str, alias: str = "") -> Covariate:
    """The meaning of a field in a grid that has no record of it, as release 0.2 saved them: by its exact prefix."""
    match = re.fullmatch(f"({'|'.join(_PREFIXES)})(?:_(.+))?", field)
    if match is None:
        return Covariate(field, alias)
    role, measure = _PREFIXES[match[1]]
    if role == "raster":
        return Covariate(field, alias, field, role, measure)
    return Covariate(field, alias, "built" if role == "buildings" else match[1], role, measure, match[2])


# Stored in a field's comment, which goes with the field when it is renamed or copied to another layer.
_MARK = "PopDecomp 1 "
RESULT = _MARK + '{"result": true}'
_STORED = ("source", "role", "measure", "label", "understood", "weight")


def as_comment(covariate: Covariate) -> str:
    stored = {key: getattr(covariate, key) for key in _STORED if getattr(covariate, key) is not None}
    return _MARK + json.dumps(stored, ensure_ascii=False)


def from_comment(field: str, alias: str, comment: str) -> Covariate | None:
    """None if the comment is not one that `as_comment` wrote."""
    try:
        stored = json.loads(comment[len(_MARK) :]) if comment.startswith(_MARK) else {}
    except ValueError:  # cut short by a format, or typed over
        return None
    if stored.get("role") not in get_args(Role) or stored.get("measure") not in UNITS:
        return None
    return Covariate(field, alias, **{key: stored[key] for key in _STORED if key in stored})
