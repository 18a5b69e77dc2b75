"""A finished map, and what can be done with it."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, cast
from uuid import uuid4

import pandas as pd

from .. import VERSION
from ..counting.counter import OpenMap
from ..counting.opening import open_recorded
from ..counting.record import Record
from ..errors import InputError
from ..files.destinations import Place, check_raster_format, check_table_format
from ..files.layers import Layer, LayerLike, RasterLike, as_layer, as_raster, to_frame
from ..files.raster import RasterFile
from ..files.staging import staged
from ..files.writing import write_table
from ..mapping.basis import Basis
from ..mapping.export import Exported, GridMap, OutputSpec, check_raster, check_table, export
from ..mapping.pipeline import Decomposition
from ..monitor import SILENT, Monitor
from ..report.districts import Districts
from ..report.mapping import Subject, map_report
from ..report.page import Page
from ..tables.table import Table
from ..text import tr
from .buildings import Footprints
from .counting import Countable, as_map
from .future import FutureOptions, project


class Scratch:
    """A folder for working files: the caller's, or one that goes when nothing refers to this any more."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder or Path(tempfile.mkdtemp(prefix="popdecomp-"))
        if folder is None:
            weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)


@dataclass(frozen=True, repr=False)
class PopulationMap(Countable):
    """People per cell. `decomposition` has the model and its tests; a future map has none."""

    grid: GridMap
    zones_layer: Table
    zone_id: str | None
    scratch: Scratch
    decomposition: Decomposition | None = None
    basis: Basis = field(default_factory=Basis)
    footprints: Footprints = field(default_factory=Footprints)

    def __repr__(self) -> str:
        people = pd.Series(self.grid.totals[self.grid.shown]).sum()
        return f"<PopulationMap: {people:,.0f} people in {len(self.grid.zones):,} zones>"

    @cached_property
    def record(self) -> Record:
        """Where its people live within the cells."""
        return cast(Record, export(self.grid, OutputSpec()).record)

    def opened(self) -> OpenMap:
        return open_recorded(self.record, tr("the map"))

    def project(self, forecast: Any, **options: Any) -> "PopulationMap":
        """The map of a future year: each zone's forecast, spread as its people are today.

        Args:
            forecast: The result of `forecast` or `forecast_ages`, or an office's projection as a table. Its regions
                are the map's zones, by their `zone_id`. For other regions, save the map and use `project_map`.
            **options: See `FutureOptions`.
        """
        if self.zone_id is None:
            raise InputError(tr("Make the map with zone_id, the field that matches the forecast's regions."))
        today: Layer | RasterFile
        if self.grid.layout.makes_cells:
            self.to_raster(path := self.scratch.folder / f"{uuid4().hex}.tif")
            today = replace(as_raster(path), name=tr("the map"))
        else:
            today = as_layer(export(self.grid, OutputSpec(table=True)).table())
        return project_map(today, forecast, self.zones_layer, self.zone_id, **options)

    def to_file(self, path: str | os.PathLike[str]) -> None:
        """Write the cells as a layer, in the format of the path's ending. A GeoPackage keeps the map's record."""
        check_table(self.grid.layout, self.grid.zones)
        check_table_format(place := Place("to_file", Path(path)))
        with staged([place]) as (file,):
            write_table(file, export(self.grid, OutputSpec(table=True)).table())

    def by_building(self, monitor: Monitor = SILENT) -> pd.DataFrame:
        """The buildings that guided the map, with `population`, the groups, `lower_80` and `upper_80`."""
        return to_frame(self.footprints.with_people(self.opened(), monitor))

    def to_frame(self) -> pd.DataFrame:
        """A row for each cell, with the fields of the layer output. A GeoDataFrame if geopandas is installed."""
        check_table(self.grid.layout, self.grid.zones)
        return to_frame(export(self.grid, OutputSpec(table=True, record=False)).table())

    def to_raster(self, path: str | os.PathLike[str]) -> None:
        """Write a GeoTIFF of people per cell, with a band for each count."""
        check_raster(self.grid.layout, self.grid.zones)
        check_raster_format(place := Place("to_raster", Path(path)))
        with staged([place]) as (file,):
            export(self.grid, OutputSpec(raster=file))

    def to_report(
        self, path: str | os.PathLike[str], title: str | None = None, *, names: str = "", districts: str = ""
    ) -> None:
        """Write one HTML file with the map, its total, how sure it is, a table and the methods. It needs matplotlib.

        `names` and `districts` are fields of the zones, which name and group them. By default they are found.
        """
        with staged([Place("to_report", Path(path))]) as (file,):
            exported = export(self.grid, OutputSpec())
            self.report(exported, title, names, districts, {"PopDecomp": VERSION}).save(file)

    def report(
        self,
        exported: Exported,
        title: str | None,
        names: str | None,
        districts: str | None,
        settings: Mapping[str, str],
        monitor: Monitor = SILENT,
    ) -> Page:
        """For a caller that has already read the map out."""
        grouped = Districts.of(self.grid.zones, self.zones_layer, names, self.zone_id, districts)
        subject = Subject(self.grid, exported.overview, grouped, self.basis, self.decomposition)
        counter = open_recorded(exported.record, "") if exported.record else None
        return map_report(subject, counter, title, settings, monitor)


def project_map(
    today: LayerLike | RasterLike, forecast: Any, zones: LayerLike, zone_id: str, **options: Any
) -> PopulationMap:
    """As `PopulationMap.project`, for a saved map or another maker's grid, and any regions.

    Args:
        today: A raster's path, or cells as a path or a GeoDataFrame.
        forecast: The result of `forecast` or `forecast_ages`, or an office's projection as a table.
        zones, zone_id: The polygons of the forecast's regions, and their field that matches it.
        **options: See `FutureOptions`.
    """
    settings, layer, basis = FutureOptions(**options), as_layer(zones, tr("zones")), Basis()
    settings = replace(settings, monitor=settings.monitor.noting(basis.warnings, basis.notes))
    scratch, zone_id = Scratch(settings.scratch), layer.find_field(zone_id)
    zones_layer = layer.read(geometry=True)
    grid = project(as_map(today), forecast, zones_layer, zone_id, settings, scratch.folder)
    basis, total = replace(basis, notes=list(basis.notes)), pd.Series(grid.totals[grid.shown]).sum()
    settings.monitor.info(tr("Mapped {people:,.0f} people in {year}.").format(people=total, year=grid.shown.year))
    return PopulationMap(grid, zones_layer, zone_id, scratch, basis=basis)
