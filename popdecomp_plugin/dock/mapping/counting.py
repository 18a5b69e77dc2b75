"""What the page asks of a map. This runs on another thread, with the same code as `summarise`."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from ....algorithms.layers import Layer
from ....core.counting.areas import Areas
from ....core.counting.by_record import RecordedMap
from ....core.counting.counter import Figure, OpenMap
from ....core.counting.opening import open_map
from ....core.files.raster import RasterFile
from ....core.geometry.buffers import buffers
from ....core.geometry.unit_layer import read_shapes
from ....core.monitor import Monitor
from ....core.tables.counts import Count
from ....core.tables.table import Table, objects


@dataclass(frozen=True)
class Opened:
    """`totals` has everyone on the map for each of its counts, the main one first. The errors are in %, or NaN."""

    people: OpenMap
    totals: dict[Count, float]
    expected_misplaced: float
    expected_by_area: float


@dataclass(frozen=True)
class Counted:
    """`outline` is the WKB of all that was counted, in the shapes' CRS. `mapped` is the share of it on the map."""

    figures: dict[Count, Figure]
    outline: bytes
    mapped: float


def opened(monitor: Monitor, source: Layer | RasterFile) -> Opened:
    people = open_map(source, monitor=monitor, every_count=True)
    main, totals = people.parts[0], dict[Count, float]()
    for part in people.parts:
        if isinstance(part, RecordedMap):
            totals |= {count: float(np.nansum(part.record.totals.people[count])) for count in part.counts.values()}
    if plain := [field for field in people.fields if field not in {count.field for count in totals}]:
        everyone = people.count_each(Areas(np.array([shapely.box(*main.bounds)]), main.crs, people.name), monitor)
        for field in plain:
            totals[Count(field, None if field == people.fields[0] else field)] = everyone.of_area(0, field).estimate
    errors = main.record.totals.errors if isinstance(main, RecordedMap) else {}
    totals = dict(sorted(totals.items(), key=lambda item: people.fields.index(item[0].field)))
    return Opened(people, totals, errors.get("expected_misplaced", np.nan), errors.get("expected_by_area", np.nan))


def counted(monitor: Monitor, opened: Opened, shapes: Table, distance: float) -> Counted:
    """The people in any of the shapes, or within `distance` metres of one. Each counts once."""
    geometries = read_shapes(shapes, monitor)
    if distance:
        geometries = buffers(geometries, shapes.crs, distance, shapes.name, monitor)
    outline = shapely.union_all(shapely.make_valid(geometries))
    counts = opened.people.count_each(Areas(objects([outline]), shapes.crs, shapes.name), monitor)
    figures = {count: counts.of_area(0, count.field) for count in opened.totals}
    return Counted(figures, outline.wkb, float(counts.sums.mapped[0]))


def times_of(counts: Sequence[Count]) -> list[tuple[int | None, str | None]]:
    """The census's first, then by year."""
    return sorted({count.time for count in counts}, key=lambda time: (time[0] or 0, time[1] or ""))
