"""Factors from points, lines and polygons."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import shapely

from ..errors import InputError
from ..geometry.disjoint import without_overlaps
from ..geometry.lattice import Bounds
from ..geometry.shapes import LINE, POINT
from ..geometry.units import Units, by_group, halves
from ..monitor import Monitor
from ..tables.covariates import METRES_PER_FLOOR, Covariate, Measure
from ..tables.factor_fields import feature_namer
from ..tables.labels import label_counts
from ..tables.names import slug
from ..tables.numbers import read_numbers
from ..tables.table import Array, Table, objects, stack
from ..text import listing, tr
from .catalogue import BUILDINGS, CLASS_TITLES, VectorKind
from .classes import LEFT_OUT, Classes
from .features import Features, Found, TooManyFeatures
from .heights import METRES, HeightUnit, read_heights, unit_of, usual_height
from .living_space import living_space
from .source import ClassedPolygons, Measured, missed
from .vocabulary import understand_all, understand_exactly

MOST_FEATURES_AT_ONCE = 500_000  # a fuller tile is halved, which bounds memory
_NO_BUILDINGS = {"forest", "farmland", "meadow", "orchard", "vineyard", "scrub", "wetland", "water", "lake", "park"}


@dataclass(frozen=True)
class VectorSource:
    """With `named`, fields bear the layer's name. The attributes after that are filled in by the survey."""

    kind: VectorKind
    features: Features
    class_field: str | None = None
    amount_field: str | None = None
    named: bool = False
    classes: Classes | None = None
    near: int = 0
    weight_of_text: Mapping[str | None, float] = field(default_factory=dict)
    height_unit: HeightUnit = "floors"
    usual_heights: tuple[float, ...] = ()  # by class

    @property
    def name(self) -> str:
        return self.features.name

    @property
    def attributes(self) -> list[str]:
        return list(dict.fromkeys(name for name in (self.class_field, self.amount_field) if name))

    @property
    def covariates(self) -> list[Covariate]:
        covariates = self._by_class(self.kind.prefix, self.kind.measure, "{name}")
        if self.kind == BUILDINGS:
            if self.amount_field:
                measure: Measure = "floor_area" if self.height_unit == "floors" else "volume"
                covariates += self._by_class("volume", measure, tr("{name} (volume)"))
            covariates += self._by_class("living", "living_space", tr("{name} (living space)"))
        return covariates

    def surveyed(self, bounds: Bounds, crs: str, monitor: Monitor) -> "VectorSource":
        total, near = self.features.store.count(), self.features.count_near(bounds, crs)
        if not near and self.features.misses(bounds, crs):
            raise missed(self.name)
        source = replace(self, near=near)
        is_download = self.features.tags is not None and self.features.tags.grouped  # logged as a whole
        source._log_reading(monitor.quiet() if is_download else monitor)
        if near < total:
            message = tr(
                "{layer}: {count} of {total} features lie outside the area or have no place, and are left out."
            )
            monitor.info(message.format(layer=self.name, count=total - near, total=total))
        if near and (share := self.features.share_spanned(bounds, crs)) < 0.8:
            message = tr("{layer} spans {share:.0%} of the area's extent; the rest counts as having none of it.")
            monitor.info(message.format(layer=self.name, share=share))
        if self.class_field:
            source = source._with_classes(self.class_field, monitor.quiet() if is_download else monitor)
        if not self.amount_field:
            return source
        read = source._with_heights if self.kind == BUILDINGS else source._with_weights
        return read(self.amount_field, monitor)

    def measure(self, units: Units) -> Measured:
        most = MOST_FEATURES_AT_ONCE if len(units) > 1 else np.inf
        found = None
        with suppress(TooManyFeatures):
            found = self.features.near(units.bounds, units.crs, self.kind.dimension, self.attributes, most)
        if found is None:
            return self._measure_halves(units)
        group = self._groups(found.table)[found.row]
        if (group == LEFT_OUT).any():
            found, group = found.only(group != LEFT_OUT), group[group != LEFT_OUT]
        if self.kind.dimension == POINT:
            return Measured(self._per_km2(units, found, group), found.broken)
        if self.kind.dimension == LINE:
            return Measured(self._km_per_km2(units, found, group), found.broken)
        return self._shares(units, found, group)

    def _per_km2(self, units: Units, found: Found, group: Array) -> Array:
        point, unit = units.locate(shapely.get_coordinates(found.parts))
        weight = None
        if self.amount_field:  # a multipoint's weight is that of all its points together
            row = found.row[point]
            weight = self._weights(found.table.columns[self.amount_field])[row] / found.part_counts[row]
        return np.asarray(by_group(group[point], unit, weight, self._count, len(units)) * (1e6 / units.area))

    def _km_per_km2(self, units: Units, found: Found, group: Array) -> Array:
        line, unit, length = units.lengths(found.parts)
        metres = by_group(group[line], unit, length, self._count, len(units)).round(6)  # drops errors at corners
        return np.asarray(metres * (1e3 / units.area))

    def _shares(self, units: Units, found: Found, group: Array) -> Measured:
        """Where buildings overlap, the taller one counts."""
        whole_m2, floors = shapely.area(found.parts) / found.share, np.ones(len(group))
        weights, living = [], floors
        if self.kind == BUILDINGS:
            if self.amount_field:
                height = read_heights(found.table.columns[self.amount_field], self.height_unit)[found.row]
                metres = np.where(np.isnan(height), np.take(self.usual_heights, group), height)
                metres = metres * METRES[self.height_unit]
                floors = metres / METRES_PER_FLOOR
                weights.append(floors if self.height_unit == "floors" else metres)
            living = living_space(whole_m2, floors, self._understood[group])
            weights.append(living)
        pieces, part = without_overlaps(found.parts, group, floors)
        areas = units.areas(pieces, group[part], [None, *(weight[part] for weight in weights)])
        shares = [by_group(*area, self._count, len(units)) / units.area for area in areas]
        polygons = ClassedPolygons(pieces, group[part], whole_m2[part], floors[part], living[part])
        return Measured(np.concatenate([shares[0].clip(0, 1), *shares[1:]]), found.broken, polygons)

    def _measure_halves(self, units: Units) -> Measured:
        values, broken = np.empty((len(self.covariates), len(units))), frozenset[int]()
        polygons, done = [], shapely.Polygon()
        for chosen in halves(units):
            side = units.only(chosen)
            half, box = self.measure(side), shapely.box(*side.bounds)
            values[:, chosen], broken = half.values, broken | half.broken
            shapely.prepare([box, done])
            shapes = half.polygons.shapes
            polygons.append(half.polygons.only(shapely.intersects(box, shapes) & ~shapely.intersects(done, shapes)))
            done = box
        return Measured(values, broken, ClassedPolygons.joined(polygons))

    @property
    def _count(self) -> int:
        return 1 if self.classes is None else len(self.classes)

    @cached_property
    def _understood(self) -> Array:
        return objects([each.understood for each in self.covariates[: self._count]])

    @property
    def _understood_whole(self) -> str | None:
        """What all its features are, where they have no class that says: a layer called Lakes, or weighted points."""
        name_tells = not self.class_field and (self.named or self.kind.role == "land")
        by_name = understand_exactly(self.name, self.kind.role) if name_tells else None
        return by_name or ("address" if self.kind.dimension == POINT and self.amount_field else None)

    def _by_class(self, prefix: str, measure: Measure, alias: str) -> list[Covariate]:
        name = f"{prefix}_{slug(self.name)}".rstrip("_") if self.named else prefix
        total = Covariate(name, "", self.name, self.kind.role, measure, understood=self._understood_whole)
        if self.classes is None:
            return [replace(total, alias=alias.format(name=self.name)) if self.named else total]
        return [replace(each, alias=alias.format(name=each.alias)) for each in self.classes.covariates(total)]

    def _groups(self, table: Table) -> Array:
        if self.classes is None or not self.class_field:
            return np.zeros(len(table), np.intp)
        return self.classes.codes(table.columns[self.class_field])

    def _weights(self, column: Array) -> Array:
        if column.dtype.kind == "O":
            column = np.array([self.weight_of_text[text] for text in column], float)
        return np.nan_to_num(read_numbers(column, str))

    def _log_reading(self, monitor: Monitor) -> None:
        if self.class_field:
            message = tr("{role}: {layer}, with classes from {field}.")
        elif self._understood_whole:
            message = tr("{role}: {layer}, all understood as {meaning}.")
        else:
            message = tr("{role}: {layer}, with no classes.")
        meaning = CLASS_TITLES.get(self._understood_whole or "")
        monitor.info(message.format(role=self.kind.label, layer=self.name, field=self.class_field, meaning=meaning))

    def _with_classes(self, name: str, monitor: Monitor) -> "VectorSource":
        """From the whole layer, so that every district of a batch gets the same fields."""
        counts = self.features.remembered(("classes", name), lambda: self._count_classes(name, monitor))
        left_out = {label for label in counts if label and self.kind == BUILDINGS and label.lower() in _NO_BUILDINGS}
        if left_out:
            message = tr("{layer}: {classes} are not buildings, and are left out.")
            monitor.info(message.format(layer=self.name, classes=listing(sorted(left_out))))
        kept = {label: count for label, count in counts.items() if label not in left_out}
        classes = Classes.most_common(kept, self.name, monitor)
        understanding = understand_all(classes.labels, self.kind.role, f"{self.name} {name}")
        classes = replace(classes, understood=understanding.classes, left_out=frozenset(left_out))
        classes.log(self.name, understanding.legend, monitor)
        return replace(self, classes=classes)

    def _count_classes(self, name: str, monitor: Monitor) -> Counter[str | None]:
        counts: Counter[str | None] = Counter()
        for batch in self.features.batches([name], False):
            monitor.check()
            counts.update(label_counts(batch.columns[name]))
        return counts

    def _survey_heights(self, name: str, monitor: Monitor) -> tuple[HeightUnit, tuple[float, ...], int, int]:
        """Their unit, what is usual for each class, and how many buildings have one and have none."""
        groups, values = [], []
        for batch in self.features.batches(self.attributes, False):
            monitor.check()
            groups.append(self._groups(batch).astype(np.int8))
            values.append(Table({name: batch.columns[name]}))
        group, column = np.concatenate(groups), stack(values).columns[name]
        unit = "floors" if self.features.tags and name in self.features.tags.made else unit_of(name, column)
        height = read_heights(column, unit)
        overall, unknown = usual_height(height, unit), int(np.isnan(height).sum())
        usual = tuple(usual_height(height[group == code], unit, overall) for code in range(self._count))
        return unit, usual, len(height) - unknown, unknown

    def _with_heights(self, name: str, monitor: Monitor) -> "VectorSource":
        question = ("heights", name, self.class_field)
        unit, usual, known, unknown = self.features.remembered(question, lambda: self._survey_heights(name, monitor))
        if not known:
            message = tr("{layer}: {field} gives no height, so every building counts as one floor.")
        elif not unknown:
            message = tr("{layer}: heights are from {field}, in {unit}.")
        else:
            message = tr(
                "{layer}: heights are from {field}, in {unit}; {count:,} buildings have none, and get what is usual "
                "for their class."
            )
        title = {"floors": tr("floors"), "metres": tr("metres"), "feet": tr("feet")}[unit]
        monitor.info(message.format(layer=self.name, field=name, unit=title, count=unknown))
        return replace(self, height_unit=unit, usual_heights=usual)

    def _with_weights(self, name: str, monitor: Monitor) -> "VectorSource":
        """Text is read as numbers here, once, because how 1.234 is meant shows only in the whole column."""
        where = feature_namer(name, self.name)
        column = stack(list(self.features.batches([name], False))).columns[name]
        numbers = read_numbers(column, where)
        if (numbers < 0).any():
            message = tr("The value in {place} is negative; correct it or leave it empty.")
            raise InputError(message.format(place=where(int(np.argmax(numbers < 0)))))
        missing = np.isnan(numbers).sum()
        if missing and missing == len(numbers):
            raise InputError(
                tr("Field {field} of {layer} is empty; choose another.").format(field=name, layer=self.name)
            )
        if missing:
            message = tr("{layer}: {count} features have no {field}, and add nothing.")
            monitor.info(message.format(layer=self.name, count=missing, field=name))
        of_text = dict(zip(column.tolist(), numbers.tolist(), strict=True)) if column.dtype.kind == "O" else {}
        return replace(self, weight_of_text=of_text)
