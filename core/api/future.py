"""Mapping a forecast."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd

from ..counting.opening import layer_record, raster_record
from ..files.layers import Layer, LayerLike, as_layer
from ..files.raster import RasterFile
from ..mapping.export import GridMap, check_raster, check_table
from ..mapping.future import Today, future_map
from ..mapping.given_supports import LayerSupport, RasterSupport
from ..mapping.layouts import LatticeLayout, LayerLayout
from ..mapping.sites import Sites, with_sites
from ..mapping.zone_forecasts import is_our_forecast, rows_of_our_forecast, rows_of_panel, zone_forecasts
from ..mapping.zones import Zones, zone_names
from ..monitor import SILENT, Monitor
from ..series.choices import Choices
from ..series.reading import read_panel
from ..series.workbook import as_file
from ..tables.counts import DENSITY, POPULATION
from ..tables.factor_fields import earlier_map_fields
from ..tables.table import Table
from ..text import listing, tr
from .forecast_result import ForecastResult


@dataclass(frozen=True)
class FutureOptions:
    """The keywords of `PopulationMap.project` and `project_map`.

    Attributes:
        years: Such as `[2030, 2035]` or `"2025-2035"`. By default the forecast's last.
        scenario: Which of the forecast's scenarios to map. By default the baseline.
        developments: Points or polygons of planned homes. Their people are part of their zone's forecast.
        developments_people, developments_year: Their field of people, and that of the first year they live there.
        fields: Which of an office's fields is the `region`, the `year` and the `population`, if they are not found.
        cell_field: The map's field of today's people.
        whole_people, formats, scratch, monitor: As in `MapOptions`.
    """

    years: Sequence[int | str] | int | str = ()
    scenario: str | None = None
    developments: LayerLike | None = None
    developments_people: str = "population"
    developments_year: str | None = None
    fields: dict[str, Any] = field(default_factory=dict)
    cell_field: str = POPULATION.field
    whole_people: bool = False
    formats: Sequence[Literal["layer", "raster"]] = ()
    scratch: Path | None = None
    monitor: Monitor = SILENT


def project(
    source: Layer | RasterFile, forecast: Any, zones_layer: Table, zone_id: str, options: FutureOptions, scratch: Path
) -> GridMap:
    monitor, ids = options.monitor, zone_names(zones_layer, zone_id)
    years = [str(year) for year in np.atleast_1d(options.years)]
    by_row = zone_forecasts(_forecast_rows(forecast, options), ids, years, options.scenario, monitor)
    today = _read_today(source, options.cell_field, monitor)
    zones = Zones.of(zones_layer, today.support.lattice.crs, ids, by_row.totals, monitor.quiet())
    if options.developments is not None:
        layer = as_layer(options.developments, "DEVELOPMENTS")
        sites = Sites.read(layer, zones.crs, options.developments_people, options.developments_year)
        zones = with_sites(zones, sites, monitor, nobody_else=False)
    if isinstance(today.support, RasterSupport):
        zones = today.support.laid_over(zones)
    if "raster" in options.formats:
        check_raster(today.layout, zones)
    if "layer" in options.formats:
        check_table(today.layout, zones)
    sd = {count: each[zones.row] for count, each in by_row.relative_sd.items()}
    return future_map(today, zones, sd, options.whole_people, scratch, monitor.part(0.1, 1))


def _forecast_rows(forecast: Any, options: FutureOptions) -> pd.DataFrame:
    """From a result of ours, one of our tables, or an office's projection."""
    if isinstance(forecast, ForecastResult):
        forecast = forecast.rows_to_map()
    file = as_file(forecast)
    if file is None or (file is not forecast and file.path.suffix.lower() == ".csv"):
        layer = as_layer(forecast, tr("the forecast"))
        if is_our_forecast(layer.field_names):
            return rows_of_our_forecast(layer.read())
    return rows_of_panel(read_panel(forecast, Choices(**options.fields), monitor=options.monitor))


def _read_today(source: Layer | RasterFile, cell_field: str, monitor: Monitor) -> Today:
    support: LayerSupport | RasterSupport
    if isinstance(source, RasterFile):
        if (record := raster_record(source)) is not None:
            cell_field = source.band_names[source.band - 1]
        support = RasterSupport.read(source if record else source.screened(monitor, counts=True))
        today = Today(source.name, cell_field, support, LatticeLayout(support.lattice), record)
    else:
        cells, cell_field = source.read(geometry=True), source.find_field(cell_field)
        support, record = LayerSupport.read_people(cells, cell_field, monitor), layer_record(source, cells, cell_field)
        # Beside a future year, today's bounds and groups would be taken for that year's.
        if stale := [name for name in earlier_map_fields(cells) if name not in (cell_field, POPULATION.field, DENSITY)]:
            monitor.info(tr("These fields of today's map are left out: {fields}.").format(fields=listing(stale)))
        today = Today(source.name, cell_field, support, LayerLayout(support, cells.without(stale)), record)
    if today.record is None:
        message = tr("{layer} has no record of where in each cell its people live, so its cells are split by area.")
        monitor.info(message.format(layer=source.name))
    return today
