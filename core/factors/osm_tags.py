"""A layer that mixes all that OpenStreetMap has, read by its tags as buildings, land, roads or points."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np

from ..tables.covariates import METRES_PER_FLOOR, Role
from ..tables.labels import label_codes
from ..tables.table import Array, Table, objects
from .heights import read_heights
from .vocabulary import understand

CLASS, FLOORS = "OpenStreetMap's tags", "building:levels, height"  # the columns that the tags become
_OTHER_TAGS = "other_tags"  # where GDAL puts the tags that have no field

# A feature's class is the first of these keys' values that we know.
CLASS_KEYS: dict[Role, tuple[str, ...]] = {
    "buildings": ("building", "amenity"),
    "land": ("natural", "landuse", "leisure", "waterway", "amenity", "aeroway"),
    "lines": ("highway",),
    "points": ("amenity", "shop", "office", "tourism", "leisure", "highway", "railway", "place", "addr:housenumber"),
}
HEIGHT_KEYS = ("building:levels", "height")
# A feature with this key belongs to the role, even if its value is unknown to us.
_OWN_KEY = {"buildings": "building", "land": "landuse", "lines": "highway", "points": "amenity"}
_CLASS_OF_KEY = {"shop": "shop", "office": "office", "addr:housenumber": "address"}
# Keys whose other values are things of another kind, such as a river's line or a set of traffic lights.
_ONLY_VALUES = {
    ("land", "waterway"): {"riverbank", "dock"},
    ("land", "amenity"): {"school", "college", "university", "hospital", "parking", "grave_yard", "marketplace"},
    ("points", "highway"): {"bus_stop"},
    ("points", "railway"): {"station", "halt", "tram_stop"},
    ("buildings", "amenity"): {"school", "college", "university", "hospital", "place_of_worship", "townhall"},
}
# Not there, or a boundary drawn over villages and fields alike.
_NOT_ON_THE_GROUND = {"no", "proposed", "abandoned", "razed"}
_NOT_ON_THE_GROUND |= {"nature_reserve", "conservation", "winter_sports", "bay", "common"}
_MAIN_KEYS = {"building", "landuse", "natural", "leisure", "amenity", "highway", "waterway", "shop", "boundary"}


@dataclass(frozen=True)
class OsmTags:
    """`fields` has the layer's field for each key.

    With `grouped`, a class is the one that we understand a tag as, unless the tag is among those `kept`.
    """

    role: Role
    fields: Mapping[str, str]
    grouped: bool = False
    kept: Collection[str] = ()

    @staticmethod
    def of(field_names: Collection[str], role: Role) -> "OsmTags | None":
        """None unless the layer has a field for each of several keys, as QGIS, QuickOSM and ogr2ogr make them."""
        named = {name.casefold().replace(":", "_"): name for name in field_names}
        if len(named.keys() & {*_MAIN_KEYS, _OTHER_TAGS}) < 2:
            return None
        if _OWN_KEY[role] not in named and (role == "buildings" or not named.keys() & CLASS_KEYS[role]):
            return None
        keys = {key: key.replace(":", "_") for key in (*keys_of(role), _OTHER_TAGS)}
        return OsmTags(role, {key: named[name] for key, name in keys.items() if name in named})

    @property
    def made(self) -> tuple[str, ...]:
        return CLASS, FLOORS

    @property
    def has_heights(self) -> bool:
        return self.role == "buildings" and any(key in self.fields for key in (*HEIGHT_KEYS, _OTHER_TAGS))

    def apply(self, table: Table) -> Table:
        """The features of the role, with the columns `CLASS` and `FLOORS`."""
        classes, belongs = np.full(len(table), None), np.zeros(len(table), bool)
        own_codes, own_values = self._values(table, _OWN_KEY[self.role])
        for key in CLASS_KEYS[self.role]:
            codes, values = (own_codes, own_values) if key == _OWN_KEY[self.role] else self._values(table, key)
            known = objects([self._class_of(key, value) for value in values])
            found = known.astype(bool)[codes] & ~belongs
            classes[found], belongs = known[codes[found]], belongs | found
        is_own = np.array([bool(value) and value not in _NOT_ON_THE_GROUND for value in own_values], bool)[own_codes]
        if not self.grouped:
            classes[is_own & ~belongs] = objects(own_values)[own_codes[is_own & ~belongs]]
        table = replace(table, columns={**table.columns, CLASS: classes})
        if self.role != "buildings":
            return table.rows(belongs | is_own)
        table = table.rows(is_own)
        levels, height = (objects(values)[codes] for codes, values in (self._values(table, k) for k in HEIGHT_KEYS))
        floors = read_heights(levels, "floors")
        floors = np.where(np.isnan(floors), read_heights(height, "metres") / METRES_PER_FLOOR, floors)
        return replace(table, columns={**table.columns, FLOORS: floors})

    def _class_of(self, key: str, value: str | None) -> str | None:
        if not value or value in _NOT_ON_THE_GROUND or value not in _ONLY_VALUES.get((self.role, key), [value]):
            return None
        if value.casefold() in self.kept:
            return value
        if (key, value) == ("building", "farm"):  # the farmhouse, where others mean the barns
            return "house"
        if key in _CLASS_OF_KEY:
            return _CLASS_OF_KEY[key]
        meaning = understand(value.partition(";")[0], self.role)
        return value if meaning and not self.grouped else meaning

    def _values(self, table: Table, key: str) -> tuple[Array, list[str | None]]:
        """Each row's place among the key's values."""
        if key in self.fields:
            return label_codes(table.columns[self.fields[key]])
        if _OTHER_TAGS not in self.fields:
            return np.zeros(len(table), np.intp), [None]
        search = re.compile(f'"{key}"(?:=>|: ?)"([^"]*)"').search
        matches = (search(tags) if isinstance(tags, str) else None for tags in table.columns[self.fields[_OTHER_TAGS]])
        return label_codes(objects([match and match[1] for match in matches]))


def keys_of(role: Role) -> tuple[str, ...]:
    return CLASS_KEYS[role] + (HEIGHT_KEYS if role == "buildings" else ())
