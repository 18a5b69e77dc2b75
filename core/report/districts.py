"""What a report calls the zones, and the districts that it groups them in."""

from dataclasses import dataclass, replace

import numpy as np
import shapely

from ..mapping.zones import Zones
from ..series import words
from ..tables.labels import are_words, label_codes, read_labels
from ..tables.names import find_field, match_name
from ..tables.table import Array, Table, objects
from ..text import tr
from .maps import inner_points

MOST_ROWS = 40  # of a table that somebody will read
MOST_OTHER_COUNTS = 4  # more columns would not fit a printed page
_LEAST_ALIKE = 0.5  # of nearest neighbours, beyond chance
_MOST_VERTICES_TO_JOIN = 300_000


@dataclass(frozen=True)
class Names:
    """Of a layer's rows. `field` is where they are from, and codes or row numbers are not `spoken`."""

    texts: Array
    field: str | None
    spoken: bool

    @staticmethod
    def of(table: Table, field: str | None = None, id_field: str | None = None) -> "Names":
        """From `field`; else from one that gives most rows words of their own; else from an id."""
        field = field and find_field(field, table.columns, table.name)
        counts, id_field = _distinct_texts(table), match_name(id_field or "", table.columns)
        own = [name for name, count in counts.items() if count > 0.8 * len(table) and _has_words(table, name)]
        own.sort(key=lambda name: (not words.NAME.within(name), name != id_field, -counts[name]))
        ids = [name for name in table.columns if words.CODE.within(name) or counts.get(name) == len(table)]
        chosen = next(filter(None, [field, *own, id_field, *ids]), None)
        labels = read_labels(table.columns[chosen]) if chosen else [None] * len(table)
        texts = [text or tr("No. {row}").format(row=row) for row, text in enumerate(labels, 1)]
        return Names(objects(texts), chosen, bool(field or own))


@dataclass(frozen=True)
class Districts:
    """Zone i is in district `of_zone[i]`. Unless they are `grouped`, each row of the zones' layer is a district."""

    zones: Zones
    names: Names
    of_zone: Array
    grouped: bool
    zone_names: Array

    @staticmethod
    def of(zones: Zones, layer: Table, name_field: str | None, id_field: str | None, field: str | None) -> "Districts":
        """By `field`. With none, zones that are too many to list are grouped by a field that seems to be for that."""
        names = Names.of(layer, name_field, id_field)
        field = field or (_district_field(zones, layer) if len(layer) > MOST_ROWS else None)
        if field is None:
            rows, of_zone = np.unique(zones.row, return_inverse=True)
            return Districts(zones, replace(names, texts=names.texts[rows]), of_zone, False, names.texts[zones.row])
        of_zone, labels = label_codes(layer.columns[find_field(field, layer.columns, layer.name)][zones.row])
        texts = objects([label or tr("(none)") for label in labels])
        return Districts(zones, Names(texts, field, spoken=True), of_zone, True, names.texts[zones.row])

    def __len__(self) -> int:
        return len(self.names.texts)

    def sums(self, by_zone: Array) -> Array:
        """NaN where none of a district's zones is known."""
        known = np.bincount(self.of_zone, ~np.isnan(by_zone), len(self)) > 0
        return np.where(known, np.bincount(self.of_zone, np.nan_to_num(by_zone), len(self)), np.nan)

    def outlines(self) -> Array:
        """None of them, if joining the zones would take long."""
        shapes = self.zones.shapes
        if not self.grouped or shapely.get_num_coordinates(shapes).sum() > _MOST_VERTICES_TO_JOIN:
            return objects([])
        return objects([shapely.union_all(shapes[self.of_zone == district]) for district in range(len(self))])

    def middle(self, district: int) -> Array:
        """A point in the zone that is nearest to its centre."""
        own = (self.of_zone == district) & ~self.zones.is_site
        points = inner_points(self.zones.shapes[own])
        centre = np.average(points, axis=0, weights=self.zones.area[own] + 1e-12)
        return np.asarray(points[np.hypot(*(points - centre).T).argmin()])


def largest_first(people: Array) -> Array:
    """Their order, with the unknown last."""
    return np.argsort(-np.nan_to_num(people, nan=-1), kind="stable")


def listed_and_rest(order: Array, most: int = MOST_ROWS) -> tuple[Array, Array]:
    """Those that get a row each, and those that share one."""
    listed = len(order) if len(order) <= most else MOST_ROWS // 2
    return order[:listed], order[listed:]


def _distinct_texts(table: Table) -> dict[str, int]:
    texts = {name: values for name, values in table.columns.items() if values.dtype.kind == "O"}
    return {
        name: len({value for value in values if isinstance(value, str) and value}) for name, values in texts.items()
    }


def _has_words(table: Table, field: str) -> bool:
    return are_words([value for value in table.columns[field][:1000] if isinstance(value, str)])


def _district_field(zones: Zones, layer: Table) -> str | None:
    """The finest field of names whose zones lie together, as those of urban and rural do not."""
    counts, rows = _distinct_texts(layer), zones.row[~zones.is_site]
    fields = [name for name, count in counts.items() if 2 < count <= min(MOST_ROWS, len(rows) / 2)]
    fields = [name for name in fields if _has_words(layer, name)]
    if not fields:
        return None
    centres = shapely.centroid(zones.shapes[~zones.is_site])
    zone, nearest = shapely.STRtree(centres).query_nearest(centres, exclusive=True, all_matches=False)

    def lies_together(field: str) -> bool:
        codes = label_codes(layer.columns[field][rows])[0]
        by_chance = ((np.bincount(codes) / len(codes)) ** 2).sum()
        return bool((codes[zone] == codes[nearest]).mean() - by_chance > _LEAST_ALIKE * (1 - by_chance))

    return max(filter(lies_together, fields), key=counts.__getitem__, default=None)
