"""Census zones: checked, in the job's CRS, and in an order that does not depend on the layer's."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely

from ..errors import InputError
from ..factors.features import Features
from ..geometry.disjoint import without_overlaps
from ..geometry.lattice import Bounds
from ..geometry.overlay import intersections, without_long_outlines
from ..geometry.shapes import POLYGON, envelope, single_parts, subdivided, touching
from ..geometry.true_crs import no_polygons
from ..geometry.unit_layer import areas_in, read_shapes
from ..monitor import SILENT, Monitor
from ..tables.counts import POPULATION, Count, group_counts
from ..tables.labels import label_codes, read_labels
from ..tables.numbers import read_numbers
from ..tables.table import Array, Table, objects
from ..text import listing, tr
from .repeated_zones import check_zones_apart

KM2 = 1e6


@dataclass(frozen=True)
class Zones:
    """`row` is each zone's place in the layer, `names` are for messages, and `totals` are NaN where unknown.

    `partition` holds each zone's class, if there is a model for each. `sites` marks the places whose residents are
    known or planned: each has the `row` of the zone that it was taken from.
    """

    layer: str
    crs: str
    shapes: Array
    row: Array
    names: Array
    totals: Mapping[Count, Array]
    partition: Array | None = None
    exclude: Features | None = None
    sites: Array | None = None

    @staticmethod
    def read(
        table: Table,
        crs: str,
        population: str | None = None,
        *,
        id_field: str | None = None,
        groups: Sequence[str] = (),
        partition: str | None = None,
        monitor: Monitor = SILENT,
    ) -> "Zones":
        names = zone_names(table, id_field)
        fields = {POPULATION: population} | dict(zip(group_counts(groups), groups, strict=True)) if population else {}
        totals = {count: read_counts(table, field, names) for count, field in fields.items()}
        zones = Zones.of(table, crs, names, totals, monitor)
        if totals and id_field is None:
            shapes = np.full(len(table), None)
            shapes[zones.row] = zones.shapes
            check_zones_apart(table, shapes, {field: totals[count] for count, field in fields.items()})
        return replace(zones, partition=read_labels(table.columns[partition])[zones.row]) if partition else zones

    @staticmethod
    def of(table: Table, crs: str, names: Array, totals: Mapping[Count, Array], monitor: Monitor) -> "Zones":
        """`names` and `totals` have an entry for each row of `table`."""
        shapes = areas_in(crs, read_shapes(table), table.crs)
        placed, counts = shapely.is_geometry(shapes), np.reshape(list(totals.values()), (len(totals), len(table)))
        if (lost := ~placed & (counts > 0).any(axis=0)).any():
            message = tr("Zone {zones} of {layer} has people but no usable polygon; draw it or remove the row.")
            raise InputError(message.format(zones=listing(names[lost]), layer=table.name))
        if not placed.any():
            raise no_polygons(table.name)
        if not placed.all():
            message = tr("Zone {zones} of {layer} has no usable polygon, and is left out.")
            monitor.warn(message.format(zones=listing(names[~placed]), layer=table.name))
        row = np.flatnonzero(placed)
        if len(totals) and (unknown := np.isnan(counts[:, row]).all(axis=0)).any():
            if unknown.all():
                raise InputError(
                    tr("No zone of {layer} has a population; choose another field.").format(layer=table.name)
                )
            message = tr("The population of zone {zones} is unknown, which is not taken as zero.")
            monitor.warn(message.format(zones=listing(names[row[unknown]])))
        # Rounded off the round numbers, so that rounding error does not decide the order of zones in a row.
        x, y = np.floor(shapely.get_coordinates(shapely.centroid(shapes[row])) + 0.3719).T
        row = row[np.lexsort((*counts[::-1, row], shapely.area(shapes[row]).round(), x, y))]
        return Zones(table.name, crs, shapes[row], row, names[row], {key: each[row] for key, each in totals.items()})

    def __len__(self) -> int:
        return len(self.shapes)

    @property
    def population(self) -> Array:
        return self.totals[POPULATION]

    @property
    def is_site(self) -> Array:
        return np.zeros(len(self), bool) if self.sites is None else self.sites

    @property
    def strata(self) -> Array:
        """Each zone's class, or None."""
        return np.full(len(self), None) if self.partition is None else self.partition

    @cached_property
    def area(self) -> Array:
        return np.asarray(shapely.area(self.shapes) / KM2)

    @cached_property
    def parts(self) -> tuple[Array, Array, Array]:
        """Single polygons, their zones and their bounds."""
        polygons, zone = single_parts(self.shapes, POLYGON)
        return polygons, zone, shapely.bounds(polygons)

    @property
    def bounds(self) -> Bounds:
        return envelope(self.parts[2])

    def by_row(self, values: Array, rows: int) -> Array:
        """In the layer's order, with NaN for rows that are no zone."""
        result = np.full(rows, np.nan)
        result[self.row[~self.is_site]] = values[~self.is_site]
        return result

    def outlines(self, bounds: Bounds) -> tuple[Array, Array]:
        """Single polygons that hold all the zones' ground within `bounds`, and their zones."""
        polygons, zone, boxes = self._handy_parts
        near = touching(boxes, bounds)
        return polygons[near], zone[near]

    def excluded(self, bounds: Bounds) -> tuple[Array, Array]:
        """The same for the zones' ground that is excluded."""
        if self.exclude is None:
            return np.empty(0, object), np.empty(0, np.intp)
        if (found := self._last_excluded.get(threading.get_ident())) and found[0] == bounds:
            return found[1]
        closed = subdivided(self.exclude.near(bounds, self.crs, POLYGON).parts)[0]
        closed = closed[touching(shapely.bounds(closed), bounds)]
        alike, (polygons, zone) = np.zeros(len(closed), np.intp), self.outlines(bounds)
        shared, _, part = intersections(without_overlaps(closed, alike, alike)[0], polygons)
        self._last_excluded[threading.get_ident()] = bounds, (shared, zone[part])
        return shared, zone[part]

    @cached_property
    def _last_excluded(self) -> dict[int, tuple[Bounds, tuple[Array, Array]]]:
        """By thread, since a tile asks once for its intersections and again to place its people."""
        return {}

    @cached_property
    def _handy_parts(self) -> tuple[Array, Array, Array]:
        polygons, zone, _ = self.parts
        polygons, parent = without_long_outlines(polygons)
        return polygons, zone[parent], shapely.bounds(polygons)

    def visible_in(self, cell_size: float) -> "Zones":
        """With specks widened to a ten-thousandth of a cell's side, below which a share rounds to nothing."""
        specks = self.area * KM2 < (2e-4 * cell_size) ** 2
        if not specks.any():
            return self
        shapes = self.shapes.copy()
        shapes[specks] = shapely.buffer(shapely.point_on_surface(shapes[specks]), 1e-4 * cell_size, cap_style="square")
        return replace(self, shapes=shapes)


def zone_names(table: Table, id_field: str | None) -> Array:
    """Each row's id, or else its number."""
    if not len(table):
        raise no_polygons(table.name)
    numbers = objects([tr("in row {row}").format(row=row + 1) for row in range(len(table))])
    if id_field is None:
        return numbers
    codes, ids = label_codes(table.columns[id_field])
    repeated = [ids[code] for code in np.flatnonzero(np.bincount(codes) > 1) if ids[code] is not None]
    if repeated:
        message = tr(
            "Zone {zones} is on several rows of {layer}, so its people could be counted twice; dissolve the layer by "
            "{field}, or use an id that differs if each row has its own count."
        )
        raise InputError(message.format(zones=listing(repeated), layer=table.name, field=id_field))
    return objects([ids[code] or number for code, number in zip(codes, numbers, strict=True)])


def read_counts(table: Table, field: str, names: Array) -> Array:
    def where(row: int) -> str:
        return tr("field {field} of zone {zone} of {layer}").format(field=field, zone=names[row], layer=table.name)

    return read_people(table.columns[field], where)


def read_people(column: Array, where: Callable[[int], str]) -> Array:
    """NaN for unknown. `where` names a row for the refusal."""
    counts = read_numbers(column, where, counts=True)
    if (wrong := (counts < 0) | np.isinf(counts)).any():
        message = tr("The count in {place} is {value:g}; correct it, or leave it empty if it is unknown.")
        raise InputError(message.format(place=where(int(wrong.argmax())), value=counts[wrong][0]))
    return counts
