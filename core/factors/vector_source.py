"""Factors from points, lines and polygons."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import shapely

from ..errors import InputError
from ..geometry.disjoint import without_overlaps
from ..geometry.lattice import Bounds
from ..geometry.shapes import LINE, POINT
from ..geometry.units import Units, by_group, halves
from ..monitor import Monitor
from ..tables.factor_fields import feature_namer
from ..tables.labels import label
from ..tables.numbers import read_numbers
from ..tables.table import Array, stack
from ..text import tr
from .catalogue import VectorKind
from .classes import Classes
from .features import Features
from .source import Measured, missed

MOST_FEATURES_AT_ONCE = 500_000  # a fuller tile is halved, which bounds memory


@dataclass(frozen=True)
class VectorSource:
    """The fields after `amount_field` are filled in by the survey."""

    kind: VectorKind
    features: Features
    class_field: str | None = None
    amount_field: str | None = None
    classes: Classes | None = None
    amount_of_text: Mapping[str | None, float] = field(default_factory=dict)
    missing_amount: float = 0
    near: int = 0

    @property
    def name(self) -> str:
        return self.features.name

    @property
    def attributes(self) -> list[str]:
        return list(dict.fromkeys(name for name in (self.class_field, self.amount_field) if name))

    @property
    def fields(self) -> list[tuple[str, str]]:
        prefixes = [self.kind.prefix, *([self.kind.amount_prefix] if self._has_both else [])]
        if self.classes is None:
            return [(prefix, "") for prefix in prefixes]
        plain = self.classes.fields(prefixes[0])
        volumes = self.classes.fields(prefixes[-1]) if self._has_both else []
        return plain + [(name, tr("{name} (volume)").format(name=alias)) for name, alias in volumes]

    def surveyed(self, bounds: Bounds, crs: str, monitor: Monitor) -> "VectorSource":
        total, near = self.features.store.count(), self.features.count_near(bounds, crs)
        if not near and self.features.misses(bounds, crs):
            raise missed(self.name)
        if near < total:
            message = tr(
                "{layer}: {count} of {total} features lie outside the area or have no place, and are left out."
            )
            monitor.info(message.format(layer=self.name, count=total - near, total=total))
        if near and (share := self.features.share_spanned(bounds, crs)) < 0.8:
            message = tr("{layer} spans {share:.0%} of the area's extent; the rest counts as having none of it.")
            monitor.info(message.format(layer=self.name, share=share))
        source = replace(self, near=near)
        if self.class_field:
            # From the whole layer, so that every district of a batch gets the same fields.
            values: Counter[object] = Counter()
            for batch in self.features.store.batches([self.class_field], False):
                monitor.check()
                column = batch.columns[self.class_field]
                values.update((np.ma.masked_invalid(column) if column.dtype.kind == "f" else column).tolist())
            counts: Counter[str | None] = Counter()
            for value, count in values.items():
                counts[label(value)] += count
            source = replace(source, classes=Classes.most_common(counts, self.name, monitor))
        return source._with_amounts(self.amount_field, monitor) if self.amount_field else source

    def measure(self, units: Units) -> Measured:
        crowded = self.near > MOST_FEATURES_AT_ONCE and len(units) > 1
        if crowded and self.features.count_near(units.bounds, units.crs) > MOST_FEATURES_AT_ONCE:
            values, broken = np.empty((len(self.fields), len(units))), frozenset[int]()
            for chosen in halves(units):
                half = self.measure(units.only(chosen))
                values[:, chosen], broken = half.values, broken | half.broken
            return Measured(values, broken)

        found = self.features.near(units.bounds, units.crs, self.kind.dimension, self.attributes)
        group, amount = np.zeros(len(found.parts), np.intp), None
        if self.classes is not None and self.class_field:
            group = self.classes.codes(found.table.columns[self.class_field])[found.row]
        if self.amount_field:
            amount = self._amounts(found.table.columns[self.amount_field])[found.row]
            if self.kind.dimension == POINT:  # a multipoint's weight is that of all its points together
                amount = amount / found.part_counts[found.row]
        measure = {POINT: _per_km2, LINE: _km_per_km2}.get(self.kind.dimension, _shares)
        groups = 1 if self.classes is None else len(self.classes)
        return Measured(measure(units, found.parts, group, groups, amount), found.broken)

    @property
    def _has_both(self) -> bool:
        return bool(self.amount_field and self.kind.amount_prefix)

    def _with_amounts(self, name: str, monitor: Monitor) -> "VectorSource":
        """Text is read as numbers here, once, because how 1.234 is meant shows only in the whole column."""
        where = feature_namer(name, self.name)
        column = stack(list(self.features.store.batches([name], False))).columns[name]
        numbers = read_numbers(column, where)
        if (numbers < 0).any():
            message = tr("The value in {place} is negative; correct it or leave it empty.")
            raise InputError(message.format(place=where(int(np.argmax(numbers < 0)))))
        known = numbers[~np.isnan(numbers)]
        if len(numbers) and not len(known):
            raise InputError(
                tr("Field {field} of {layer} is empty; choose another.").format(field=name, layer=self.name)
            )
        missing = float(np.median(known)) if self._has_both and len(known) else 0
        if len(known) < len(numbers):
            message = tr("{layer}: {count} features have no {field}, and count as {value:g}.")
            monitor.info(message.format(layer=self.name, count=len(numbers) - len(known), field=name, value=missing))
        of_text = dict(zip(column.tolist(), numbers.tolist(), strict=True)) if column.dtype.kind == "O" else {}
        return replace(self, amount_of_text=of_text, missing_amount=missing)

    def _amounts(self, column: Array) -> Array:
        if column.dtype.kind == "O":
            column = np.array([self.amount_of_text[text] for text in column], float)
        return np.nan_to_num(read_numbers(column, str), nan=self.missing_amount)


def _per_km2(units: Units, points: Array, group: Array, groups: int, weight: Array | None) -> Array:
    point, unit = units.locate(shapely.get_coordinates(points))
    totals = by_group(group[point], unit, None if weight is None else weight[point], groups, len(units))
    return np.asarray(totals * (1e6 / units.area))


def _km_per_km2(units: Units, lines: Array, group: Array, groups: int, _: Array | None) -> Array:
    line, unit, length = units.lengths(lines)
    metres = by_group(group[line], unit, length, groups, len(units)).round(6)  # drops rounding error at corners
    return np.asarray(metres * (1e3 / units.area))


def _shares(units: Units, polygons: Array, group: Array, groups: int, height: Array | None) -> Array:
    """Where buildings overlap, the taller one counts."""
    pieces, polygon = without_overlaps(polygons, group, np.zeros(len(polygons)) if height is None else height)
    weights = [None] if height is None else [None, height[polygon]]
    shares = [by_group(*area, groups, len(units)) / units.area for area in units.areas(pieces, group[polygon], weights)]
    return np.concatenate([shares[0].clip(0, 1), *shares[1:]])
