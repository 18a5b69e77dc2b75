from functools import partial
from typing import TYPE_CHECKING

from ...core.text import tr
from .. import parameters as p
from .. import styles
from ..base import Algorithm, Definitions
from ..time.series_input import read_series, series_fields
from . import parameters as shared

if TYPE_CHECKING:
    from ...core.series.panel import Panel
    from ..run import Run


class ProjectGrid(Algorithm):
    key = "projectgrid"
    title = tr("Map future population")
    group_key = "time"
    keywords = tr("projection, future, forecast, grid, scenario, temporal")
    manual = tr(
        "Spreads each zone's forecast over its cells, as its people are spread today, for a map of each future "
        "year.\n\n"
        "Every zone's total is kept. The pattern within a zone does not change, so new estates on empty land do not "
        "appear. Zones and regions whose ids do not match are named in the log. The result plays on the temporal "
        "controller."
    )

    def parameters(self) -> Definitions:
        yield from shared.map_to_read()
        yield shared.zones()
        yield p.field(
            "ZONE_ID_FIELD", tr("Zone id field"), tr("Matches the forecast's regions."), "ZONES", required=True
        )
        forecast = tr(
            "The output of forecast or dynamicregression, or a statistics office's own projection, long or wide."
        )
        yield p.layer("FORECAST", tr("Forecast"), forecast, p.TABLE, required=True)
        yield p.text("YEARS", tr("Years"), tr("Such as 2030, 2035 or 2025-2035. Unset: the last."))
        people = p.field("CELL_FIELD", tr("Field of today's people"), tr("Unset: population."), "INPUT")
        yield from p.advanced(people, *series_fields("FORECAST"), shared.whole_people())
        yield p.sink("OUTPUT", tr("Future population"), tr("The grid with pop_<year>."), p.POLYGONS, usual=True)
        yield p.raster_output(
            "OUTPUT_RASTER", tr("Future population raster"), tr("A GeoTIFF with a band for each year.")
        )

    def compute(self, run: "Run") -> None:
        from ...core.files.raster import RasterFile
        from ...core.mapping.export import check_raster, check_table, export
        from ...core.mapping.future import future_map, future_totals
        from ...core.mapping.given_supports import LayerSupport, RasterSupport
        from ...core.mapping.layouts import LatticeLayout, LayerLayout, Layout
        from ...core.mapping.zones import Zones, zone_names
        from ..rasters import read_map
        from .map_outputs import read_output_spec

        source, layer, monitor, spec = read_map(run), run.layer("ZONES"), run.monitor, read_output_spec(run)
        id_field = run.required_field("ZONE_ID_FIELD", layer)
        table = layer.read([id_field], geometry=True)
        ids = zone_names(table, id_field)
        totals = future_totals(_read_forecast(run), ids, run.words("YEARS"), monitor)
        today: LayerSupport | RasterSupport
        layout: Layout
        if isinstance(source, RasterFile):
            today = RasterSupport.read(source.screened(monitor, counts=True))
            zones = today.laid_over(Zones.of(table, today.lattice.crs, ids, totals, monitor.quiet()))
            layout = LatticeLayout(today.lattice)
        else:
            cells = source.read(geometry=True)
            today = LayerSupport.read_people(cells, source.find_field(run.text("CELL_FIELD") or "population"), monitor)
            zones, layout = Zones.of(table, today.lattice.crs, ids, totals, monitor.quiet()), LayerLayout(today, cells)
        if spec.raster:
            check_raster(layout, zones)
        if spec.table:
            check_table(layout, zones)
        whole = run.flag("WHOLE_PEOPLE")
        future = future_map(today, zones, layout, whole, source.name, run.scratch, monitor.part(0.1, 0.6))
        exported = export(future, spec, monitor.part(0.6, 0.9))
        style = partial(
            styles.future_people, years=[count.year for count in totals if count.year], legend=exported.overview.legend
        )
        run.outputs.name_after(layer.name)
        run.outputs.style("OUTPUT_RASTER", style)
        if spec.table:
            run.outputs.table("OUTPUT", exported.table(), style)


def _read_forecast(run: "Run") -> "Panel":
    from ...core.mapping.future import FORECAST_FIELDS, population_rows
    from ...core.series.choices import Choices
    from ...core.series.reading import read_panel

    layer = run.layer("FORECAST")
    if not set(FORECAST_FIELDS) <= set(layer.field_names):
        return read_series(run, parameter="FORECAST")
    rows = population_rows(layer.read(FORECAST_FIELDS))
    return read_panel(rows, Choices("region", "year", "population", decimal="."), monitor=run.monitor.quiet())
