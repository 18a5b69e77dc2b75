"""Counting the people of a map in any shapes."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import shapely

from ..counting import opening
from ..counting.areas import Areas
from ..counting.counter import ESTIMATE, Counts, OpenMap
from ..counting.exposure import Exposure, exposure
from ..errors import InputError
from ..factors.features import Features
from ..files.layers import Layer, LayerLike, RasterLike, as_layer, as_raster, check_dimension, to_frame
from ..files.raster import RasterFile
from ..geometry.buffers import buffers
from ..geometry.shapes import POLYGON
from ..geometry.unit_layer import read_shapes
from ..monitor import SILENT, Monitor
from ..tables.table import Table
from ..text import listing, tr

_RASTER_ENDINGS = (".tif", ".tiff", ".vrt", ".img", ".asc", ".nc")


@dataclass(frozen=True)
class CountedAreas:
    """`layer` is the areas' own table, with their buffers as its shapes if there is a distance."""

    people: OpenMap
    layer: Table
    areas: Areas
    counts: Counts

    @staticmethod
    def of(people: OpenMap, areas: LayerLike, distance: float | None, monitor: Monitor) -> "CountedAreas":
        layer = as_layer(areas, tr("areas"))
        if not distance and layer.dimension not in (POLYGON, None):
            message = tr("Layer {layer} has no polygons; set DISTANCE to count the people around its features.")
            raise InputError(message.format(layer=layer.name))
        table = layer.read(geometry=True)
        shapes = read_shapes(table, monitor)
        if distance is not None:
            shapes = buffers(shapes, table.crs, distance, table.name, monitor.part(0, 0.2))
            table = replace(table, wkb=shapely.to_wkb(shapes))
        given = Areas(shapes, table.crs, table.name)
        counts = people.count(given, monitor.part(0.2, 1))
        people.check_met(counts, given)
        counts.log(monitor)
        return CountedAreas(people, table, given, counts)

    def table(self) -> Table:
        return self.layer.with_columns(self.counts.columns())

    def to_frame(self) -> pd.DataFrame:
        """With the totals, in which each person counts once, in `attrs`."""
        frame = to_frame(self.table())
        frame.attrs = {field: vars(self.counts.total_once(field)) for field in self.counts.fields}
        return frame

    def by_class(self, hazard: RasterLike, breaks: Sequence[float], monitor: Monitor) -> Exposure:
        if not np.isfinite(breaks).all() or any(low >= high for low, high in pairwise(breaks)):
            raise InputError(tr("BREAKS must be rising numbers, such as 0.5; 2."))
        raster = as_raster(hazard).screened(monitor, bands=[1])
        area, columns = exposure(self.people, self.areas, self.counts, raster, list(breaks), monitor)
        sums = pd.Series(columns[ESTIMATE]).groupby(columns["label"], sort=False).sum()
        classes = listing(f"{people:,.0f} ({label})" for label, people in sums.items())
        monitor.info(tr("The areas' people by class of {layer}: {classes}.").format(layer=raster.name, classes=classes))
        return Exposure(raster, breaks, area, columns)

    def exposure_table(self, exposed: Exposure) -> Table:
        return replace(self.layer, wkb=None, crs="").rows(exposed.area).with_columns(exposed.columns)


class Countable:
    """What can be asked of any map, new or saved."""

    def opened(self) -> OpenMap:
        raise NotImplementedError

    def count(self, areas: LayerLike, *, distance: float | None = None, monitor: Monitor = SILENT) -> pd.DataFrame:
        """The areas with their people: `estimate`, `lower_80` and `upper_80`, and `est_<field>` for other counts.

        Args:
            areas: Polygons in any CRS, as a path or a GeoDataFrame. They may overlap.
            distance: In metres. Counts the people this near each feature, which may then be a point or a line.
            monitor: Gets the log and the progress.

        The frame's `attrs` give each field's total with its bounds, counting each person once.
        """
        return CountedAreas.of(self.opened(), areas, distance, monitor).to_frame()

    def exposure(
        self, areas: LayerLike, hazard: RasterLike, breaks: Sequence[float] = (), *, monitor: Monitor = SILENT
    ) -> pd.DataFrame:
        """A row for each area and each class of the raster `hazard`, with the people there.

        `breaks` are the edges of the classes, such as `[0.5, 2]`. With none, each value is a class.
        """
        counted = CountedAreas.of(self.opened(), areas, None, monitor.part(0, 0.3))
        return to_frame(counted.exposure_table(counted.by_class(hazard, breaks, monitor.part(0.3, 1))))


@dataclass(frozen=True, repr=False)
class SavedMap(Countable):
    """A map in a file, or a grid of people from anywhere."""

    people: OpenMap

    def __repr__(self) -> str:
        return f"<SavedMap: {', '.join(self.people.fields)} of {self.people.name}>"

    def opened(self) -> OpenMap:
        return self.people


def open_map(
    grid: LayerLike | RasterLike,
    fields: Sequence[str] = (),
    *,
    land: LayerLike | None = None,
    monitor: Monitor = SILENT,
) -> SavedMap:
    """Open a saved map, or another maker's grid, to count its people.

    Args:
        grid: A raster's path, or cells as a path or a GeoDataFrame.
        fields: The fields or bands to count. By default the people, or a future map's last year.
        land: For another maker's grid, the polygons within which a cell's people live.
        monitor: Gets the log, which says if the map can only be counted by area.
    """
    source = as_map(grid)
    if land is not None:
        check_dimension(land := as_layer(land, "LAND"), "LAND", POLYGON)
    return SavedMap(opening.open_map(source, fields, None if land is None else Features.of(land), monitor))


def as_map(grid: LayerLike | RasterLike) -> Layer | RasterFile:
    is_raster = isinstance(grid, str | os.PathLike) and Path(grid).suffix.lower() in _RASTER_ENDINGS
    return as_raster(grid) if is_raster or isinstance(grid, RasterFile) else as_layer(grid, tr("grid"))
