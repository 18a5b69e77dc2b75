"""A map that is open for counting, and its counts in a set of areas."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from ..errors import InputError
from ..geometry.overlaps import overlapping
from ..geometry.overlay import united
from ..monitor import SILENT, Monitor
from ..tables.counts import BOUND_FIELDS
from ..tables.names import distinct_names
from ..tables.table import Array, Table, objects
from ..text import tr
from .areas import Areas, MapFields, Polygons, Sums
from .by_area import PlainMap
from .by_record import RecordedMap

ESTIMATE = "estimate"
_WHOLLY = 0.99  # of an area's ground; the rest is slivers along a border
_SLIVER = 1e-4  # of the usual area


@dataclass(frozen=True)
class Figure:
    """One number of people, with its 80% bounds; those are NaN for a map that is counted by area."""

    estimate: float
    lower_80: float
    upper_80: float


@dataclass(frozen=True)
class Counts:
    """`sums` has an entry for each of the `areas`, and then any totals. `fields` start with the main one."""

    fields: Sequence[str]
    areas: int
    sums: Sums
    total_at: int = 0
    once_at: int = 0
    left_out: float = 0  # of a grid with no record: in the rest of the cells that the areas cut
    elsewhere: float = 0  # of a map with one: in none of the areas

    def of_area(self, area: int, field: str | None = None) -> Figure:
        columns, field = (self.sums.people, self.sums.lower, self.sums.upper), field or self.fields[0]
        return Figure(*(float(each[field][area]) if field in each else np.nan for each in columns))

    def total(self, field: str | None = None) -> Figure:
        """The sum over the areas, in which people count once for each area that they are in."""
        return self.of_area(self.total_at, field)

    def total_once(self, field: str | None = None) -> Figure:
        return self.of_area(self.once_at, field)

    @property
    def estimate(self) -> Array:
        return self.sums.people[self.fields[0]][: self.areas]

    @property
    def expected_misplaced(self) -> float:
        """The percent of the areas' people who are expected to be in the wrong one."""
        error, total = self.sums.expected_error.get(self.fields[0]), self.total().estimate
        if error is None or not total > 0:
            return np.nan
        return float(50 * (np.nansum(error[: self.areas]) + error[self.total_at]) / total)

    @property
    def names(self) -> dict[str, str]:
        """What each field is called in outputs."""
        names = distinct_names([ESTIMATE, *(f"est_{field}" for field in self.fields[1:])])
        return dict(zip(self.fields, names, strict=True))

    def columns(self) -> dict[str, Array]:
        main, columns = self.fields[0], {name: self.sums.people[field] for field, name in self.names.items()}
        if main in self.sums.lower:
            columns |= dict(zip(BOUND_FIELDS, (self.sums.lower[main], self.sums.upper[main]), strict=True))
        return {name: values[: self.areas] for name, values in columns.items()}

    def totals_table(self) -> Table:
        once = [self.total_once(field) for field in self.fields]
        columns = {each.name: np.array([getattr(figure, each.name) for figure in once]) for each in fields(Figure)}
        sums = np.array([self.total(field).estimate for field in self.fields])
        return Table({"field": objects(self.fields), **columns, "sum": sums})

    def log(self, monitor: Monitor) -> None:
        mapped = self.sums.mapped[: self.areas][~np.isnan(self.estimate)]
        if unknown := self.areas - len(mapped):
            monitor.warn(tr("Areas that lie over no known cell, and get NULL: {count}.").format(count=unknown))
        if len(partly := mapped[mapped < _WHOLLY]):
            message = tr(
                "Areas that are only partly over known cells: {count}, with {share:.0%} of their ground on average. "
                "People in the rest are not counted."
            )
            monitor.info(message.format(count=len(partly), share=partly.mean()))
        if self.left_out >= 0.5:
            message = tr(
                "{people:,.0f} more people are in the rest of the cells that the areas only partly cover. "
                "If that rest is sea or other empty ground, set LAND to count them."
            )
            monitor.info(message.format(people=self.left_out))
        monitor.info(tr("The estimates add up to {total} people.").format(total=_in_words(self.total())))
        if self.elsewhere >= 0.5:
            monitor.info(
                tr("{people:,.0f} of the map's people are in none of the areas.").format(people=self.elsewhere)
            )
        if np.isfinite(misplaced := self.expected_misplaced):
            monitor.info(
                tr("About {percent:.0f}% of those counted are expected to be in the wrong area.").format(
                    percent=misplaced
                )
            )
        for field in self.fields if self.once_at != self.total_at or len(self.fields) > 1 else ():
            message = tr("Counting each person once, the areas hold {total} of {field}.")
            monitor.info(message.format(total=_in_words(self.total_once(field)), field=field))


@dataclass(frozen=True)
class OpenMap:
    """Each of the `fields` is in one of the `parts`: that which the map's record counts, or that counted by area."""

    name: str
    fields: Sequence[str]
    parts: Sequence[MapFields]

    @property
    def is_exact(self) -> bool:
        """Whether the main field is counted from the map's record, and so has bounds."""
        return not isinstance(self.parts[0], PlainMap)

    def count(self, areas: Areas, monitor: Monitor = SILENT) -> Counts:
        """The people in each area and in all of them. NaN for an area that is off the map."""
        main, count = self.parts[0], areas.count
        own = areas.reaching(main.bounds, main.crs)
        own = main.record.recognised(own) if isinstance(main, RecordedMap) else own
        shared, totals = _sharing_ground(own), [np.arange(count + 1) < count]
        if shared.any():  # their union is one more area, which stands for them where people are to count once
            totals.append(np.append(~shared, True))
        union = united(own.only(shared).polygons, monitor)
        belongs_to = np.append(own.belongs_to, np.full(len(union), count))
        with_union = Polygons(np.append(own.polygons, union), belongs_to, count + 1, own.whole)
        sums = self._sums(with_union, totals, monitor.part(0, 0.9))
        counts = Counts(self.fields, count, sums, count + 1, count + len(totals))
        if isinstance(main, RecordedMap):
            return replace(counts, elsewhere=main.everyone(self.fields[0]) - counts.total_once().estimate)
        if isinstance(main, PlainMap) and main.land is None:
            once = with_union.only(totals[-1]).handy.polygons
            return replace(counts, left_out=main.left_out(once, monitor.part(0.9, 1)))
        return counts

    def count_each(self, areas: Areas, monitor: Monitor = SILENT) -> Counts:
        """With no totals."""
        polygons = areas.reaching(self.parts[0].bounds, self.parts[0].crs)
        return Counts(self.fields, areas.count, self._sums(polygons, [], monitor))

    def check_met(self, counts: Counts, areas: Areas) -> None:
        if not counts.sums.reached:
            message = tr("No feature of {areas} lies over a value of {source}; check that each has its right CRS.")
            raise InputError(message.format(areas=areas.name, source=self.name))

    def _sums(self, areas: Polygons, totals: Sequence[Array], monitor: Monitor) -> Sums:
        """`areas` are in the CRS of the first part."""
        given, found = Areas(areas.polygons, self.parts[0].crs, "", areas.belongs_to, areas.areas), list[Sums]()
        for part, step in monitor.parts(self.parts):
            found.append(part.sums(given.reaching(part.bounds, part.crs) if found else areas, totals, step))
        by_field = [each.name for each in fields(Sums) if each.name not in ("mapped", "reached")]
        merged = {name: {key: row for sums in found for key, row in getattr(sums, name).items()} for name in by_field}
        return Sums(mapped=found[0].mapped, reached=any(sums.reached for sums in found), **merged)


def _sharing_ground(areas: Polygons) -> Array:
    """A mask of the areas that overlap another, and perhaps of their neighbours."""
    whole = areas.whole
    if areas.is_whole[areas.belongs_to].all():
        return np.bincount(whole.area, np.bincount(whole.zone)[whole.zone] > 1, areas.areas) > 0
    return areas.handy.by_area(overlapping(areas.handy.polygons, _SLIVER)) > 0


def _in_words(figure: Figure) -> str:
    if not figure.upper_80 - figure.lower_80 >= 1:
        return f"{np.nan_to_num(figure.estimate):,.0f}"
    return tr("{estimate:,.0f} (80% sure: {lower_80:,.0f} to {upper_80:,.0f})").format(**vars(figure))
