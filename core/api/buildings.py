"""The people of each building."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import shapely

from ..counting.areas import Areas
from ..counting.counter import OpenMap
from ..errors import InputError
from ..factors.catalogue import BUILDINGS
from ..factors.classes import LEFT_OUT
from ..factors.osm_tags import CLASS, FLOORS
from ..factors.source import Source
from ..factors.vector_source import VectorSource
from ..files.layers import LayerLike, as_layer
from ..geometry.disjoint import without_overlaps
from ..geometry.footprint import moved
from ..geometry.unit_layer import read_shapes
from ..limits import MOST_VECTOR_CELLS
from ..monitor import Monitor
from ..tables.counts import BOUND_FIELDS
from ..tables.table import Table, objects, stack
from ..text import tr
from .sources import AnyLayer, Buildings, GivenSource


@dataclass(frozen=True)
class Footprints:
    """A map's surveyed sources of buildings, and by name the layers that those not from a download were given as."""

    sources: Sequence[VectorSource] = ()
    layers: Mapping[str, LayerLike] = field(default_factory=dict)

    @staticmethod
    def among(surveyed: Sequence[Source], given: Sequence[GivenSource], opened: Sequence[object]) -> "Footprints":
        """`opened` has the source that each of those `given` became."""
        layers = {
            source.name: each.layer
            for each, source in zip(given, opened, strict=True)
            if isinstance(each, Buildings | AnyLayer) and isinstance(source, VectorSource) and source.kind == BUILDINGS
        }
        return Footprints(
            [each for each in surveyed if isinstance(each, VectorSource) and each.kind == BUILDINGS], layers
        )

    def check(self) -> None:
        if not self.sources:
            raise InputError(tr("BY_BUILDING needs buildings; set BUILDINGS or OSM, or skip that output."))
        if (count := sum(each.features.store.count() for each in self.sources)) > MOST_VECTOR_CELLS:
            message = tr(
                "{count:,} buildings are too many for BY_BUILDING; count a district's at a time with summarise."
            )
            raise InputError(message.format(count=count))

    def with_people(self, people: OpenMap, monitor: Monitor) -> Table:
        """Where footprints overlap, the larger has the people, so that they count once."""
        self.check()
        table, grid = self._table(), people.parts[0]
        parts = Areas(read_shapes(table, monitor), table.crs, table.name).reaching(grid.bounds, grid.crs)
        alike = np.zeros(len(parts.polygons), np.intp)
        polygons, part = without_overlaps(parts.polygons, alike, alike)
        counts = people.count_each(Areas(polygons, grid.crs, table.name, parts.belongs_to[part], len(table)), monitor)
        buried = np.setdiff1d(parts.belongs_to, parts.belongs_to[part])
        columns = dict(zip([*counts.fields, *BOUND_FIELDS], counts.columns().values(), strict=True))
        for values in columns.values():
            values[buried] = 0
        monitor.info(tr("{people:,.0f} people are in the mapped buildings.").format(people=np.nansum(counts.estimate)))
        return table.with_columns(columns)

    def _table(self) -> Table:
        """One source's buildings with their fields, or those of several with the name of their `source`."""
        first, *others = tables = [self._read(source) for source in self.sources]
        if not others:
            return first
        shapes = [shapely.to_wkb(moved(read_shapes(table), table.crs, first.crs)) for table in tables]
        names = [objects([table.name] * len(table)) for table in tables]
        return Table({"source": np.concatenate(names)}, np.concatenate(shapes), first.crs, first.name)

    def _read(self, source: VectorSource) -> Table:
        features, given = source.features, self.layers.get(source.name)
        if given is None:
            table = stack(list(features.batches([CLASS, FLOORS], True)))
            columns = {"class": table.columns[CLASS], "floors": table.columns[FLOORS]}
            return Table(columns, table.wkb, features.crs, source.name)
        table = as_layer(given, source.name).read(geometry=True)
        table = features.tags.apply(table) if features.tags else table
        if source.classes is not None and source.class_field:
            table = table.rows(source.classes.codes(table.columns[source.class_field]) != LEFT_OUT)
        return replace(table.without([CLASS, FLOORS]), name=source.name)
