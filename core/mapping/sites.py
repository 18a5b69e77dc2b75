"""Places whose residents are known or planned, such as a prison or a new estate.

Each becomes a zone of its own, whose people are taken off the zone that it lies in. So the allocation, the bounds and
the counting need no rule for them.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import shapely

from ..errors import InputError
from ..files.layers import Layer
from ..geometry.footprint import moved
from ..geometry.shapes import LINE, POINT, POLYGON, is_finite, single_parts, valid_areas
from ..geometry.unit_layer import read_shapes
from ..monitor import Monitor
from ..tables.counts import Count
from ..tables.factor_fields import feature_namer
from ..tables.numbers import read_numbers
from ..tables.table import Array, objects, only_where
from ..text import listing, tr
from .zones import Zones, read_people

_POINT_RADIUS = 0.5  # metres
_SLIVER = 0.02  # of a site's area: less in a zone is only a border drawn twice


@dataclass(frozen=True)
class Sites:
    """`shapes` are areas in the zones' CRS. `first_year` is NaN where the people are there in every year."""

    layer: str
    shapes: Array
    is_point: Array
    people: Array
    first_year: Array

    @staticmethod
    def read(layer: Layer, crs: str, people_field: str, year_field: str | None = None) -> "Sites":
        if layer.dimension == LINE:
            message = tr("Layer {layer} holds lines, but people live at points or in polygons; choose another.")
            raise InputError(message.format(layer=layer.name))
        fields = [layer.find_field(field) for field in (people_field, year_field) if field]
        table = layer.read(fields, geometry=True)
        shapes = read_shapes(table) if len(table) else np.empty(0, object)
        shapes = moved(only_where(is_finite(shapes), shapes), table.crs, crs)
        shapes, is_point = only_where(is_finite(shapes), shapes), shapely.get_dimensions(shapes) == POINT
        shapes[is_point] = shapely.buffer(shapes[is_point], _POINT_RADIUS, cap_style="square")
        people = read_people(table.columns[fields[0]], feature_namer(fields[0], layer.name))
        years = _years(table.columns[fields[-1]], fields[-1], layer.name) if year_field else np.full(len(table), np.nan)
        return Sites(layer.name, valid_areas(shapes), is_point, people, years)

    def people_in(self, count: Count) -> Array:
        return self.people if count.year is None else np.where(self.first_year > count.year, 0, self.people)


def with_sites(zones: Zones, sites: Sites, monitor: Monitor, *, nobody_else: bool) -> Zones:
    """With `nobody_else`, a polygon's people are all who live in it. A site has its zone's mix of groups."""
    site, parent, shapes, share = _split_by_zone(sites, zones)
    if left_out := (np.setdiff1d(np.arange(len(sites.shapes)), site) + 1).tolist():
        message = tr("{layer}: feature {rows} lies in no zone or has no count, and is left out.")
        monitor.warn(message.format(layer=sites.layer, rows=listing(left_out)))
    totals = {}
    for count, total in zones.totals.items():
        everyone, people = _everyone(zones.totals, count), sites.people_in(count)[site] * share
        taken = np.bincount(parent, people, len(zones))
        if (over := taken > everyone + 0.5).any():
            message = tr(
                "{layer} puts {taken:,.0f} people in zone {zone}, which has only {total:,.0f} ({count}); "
                "they are part of the zone's total, so correct one or the other."
            )
            first = over.argmax()
            facts = {"taken": taken[first], "zone": zones.names[first], "total": everyone[first]}
            raise InputError(message.format(layer=sites.layer, count=count.field, **facts))
        if count.group is not None:
            people = people * (total / np.where(everyone == 0, 1, everyone))[parent]
        totals[count] = np.concatenate([(total - np.bincount(parent, people, len(zones))).clip(0), people])
    is_area = ~sites.is_point[site]
    rest = _without(zones.shapes, shapes[is_area], parent[is_area]) if nobody_else else zones.shapes
    names = objects([tr("{layer}, feature {row}").format(layer=sites.layer, row=row + 1) for row in site])
    return replace(
        zones,
        shapes=np.concatenate([rest, shapes]),
        row=np.concatenate([zones.row, zones.row[parent]]),
        names=np.concatenate([zones.names, names]),
        totals=totals,
        partition=np.concatenate([zones.strata, zones.strata[parent]]),
        sites=np.concatenate([zones.is_site, np.ones(len(site), bool)]),
    )


def _split_by_zone(sites: Sites, zones: Zones) -> tuple[Array, Array, Array, Array]:
    """For each part of a site that a zone has: the site, the zone, the shape, and its share of the site's people."""
    shapes = only_where(~np.isnan(sites.people), sites.shapes)
    site, parent = shapely.STRtree(only_where(~zones.is_site, zones.shapes)).query(shapes, predicate="intersects")
    parts = valid_areas(shapely.intersection(shapes[site], zones.shapes[parent]))
    area = np.nan_to_num(shapely.area(parts))
    kept = area > _SLIVER * np.bincount(site, area)[site] / np.bincount(site)[site]
    site, parent, parts, area = site[kept], parent[kept], parts[kept], area[kept]
    return site, parent, parts, area / np.bincount(site, area)[site]


def _without(shapes: Array, holes: Array, owner: Array) -> Array:
    """A zone that its sites would cover whole stays as it is, since it may have other people too."""
    shapes = shapes.copy()
    for zone in np.unique(owner):
        rest = shapely.difference(shapes[zone], shapely.union_all(holes[owner == zone]))
        if shapely.area(rest) > 1e-6 * shapely.area(shapes[zone]):
            shapes[zone] = shapely.multipolygons(single_parts(np.array([rest]), POLYGON)[0])
    return shapes


def _everyone(totals: Mapping[Count, Array], count: Count) -> Array:
    """The zones' whole population at the time of `count`, or its groups' sum if that is not among the totals."""
    at_the_time = {other: total for other, total in totals.items() if other.time == count.time}
    whole = [total for other, total in at_the_time.items() if other.group is None]
    return whole[0] if whole else np.asarray(np.sum(list(at_the_time.values()), axis=0))


def _years(column: Array, field: str, layer: str) -> Array:
    if column.dtype.kind == "M":
        return np.where(np.isnat(column), np.nan, column.astype("datetime64[Y]").astype(float) + 1970)
    where = feature_namer(field, layer)
    years = read_numbers(column, where)
    if (wrong := (years < 1800) | (years > 2300)).any():
        message = tr("The year in {place} is {value:g}; give all four digits.")
        raise InputError(message.format(place=where(int(wrong.argmax())), value=years[wrong][0]))
    return years
