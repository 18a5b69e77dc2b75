from functools import partial
from typing import TYPE_CHECKING

from ...core.errors import InputError
from ...core.limits import MOST_VECTOR_CELLS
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
        from ...core.mapping.export import export
        from ...core.mapping.future import future_bands, future_totals
        from ...core.mapping.layer_ground import LayerGround
        from ...core.mapping.raster_ground import RasterGround
        from ...core.mapping.zones import KM2, Zones, zone_names
        from ..rasters import read_map
        from .map_outputs import read_wanted

        source, layer, monitor, cells = read_map(run), run.layer("ZONES"), run.monitor, None
        id_field = run.required_field("ZONE_ID_FIELD", layer)
        table = layer.read([id_field], geometry=True)
        ids = zone_names(table, id_field)
        totals = future_totals(_read_forecast(run), ids, run.words("YEARS"), monitor)
        if isinstance(source, RasterFile):
            ground: LayerGround | RasterGround = RasterGround(source)
        else:
            cells = source.read(geometry=True)
            ground = LayerGround.read(cells, [source.find_field(run.text("CELL_FIELD") or "population")], monitor)
        zones, wanted = Zones.of(table, ground.lattice.crs, ids, totals, monitor.quiet()), read_wanted(run, cells)
        zones = ground.laid_over(zones) if isinstance(ground, RasterGround) else zones
        wanted.check(ground, zones)
        if wanted.table and cells is None and zones.area.sum() * KM2 / ground.lattice.cell_area > MOST_VECTOR_CELLS:
            raise InputError(
                tr("{layer} has too many cells for a vector layer; skip OUTPUT and set OUTPUT_RASTER.").format(
                    layer=source.name
                )
            )

        whole, names = run.flag("WHOLE_PEOPLE"), list(totals)
        bands = future_bands(ground, zones, whole, source.name, run.scratch, monitor.part(0.1, 0.9))
        exported = export(ground, zones, bands, names, wanted, monitor)
        years = [int(name.removeprefix("pop_")) for name in names]
        style = partial(styles.future_people, years=years, breaks=exported.overview.breaks)
        run.outputs.style("OUTPUT_RASTER", style)
        if wanted.table:
            run.outputs.table("OUTPUT", exported.cells.table(names if whole else []), style)


def _read_forecast(run: "Run") -> "Panel":
    from ...core.mapping.future import FORECAST_FIELDS, population_rows
    from ...core.series.choices import Choices
    from ...core.series.layout import Source
    from ...core.series.reading import read_panel

    layer = run.layer("FORECAST")
    if not set(FORECAST_FIELDS) <= set(layer.field_names):
        return read_series(run, parameter="FORECAST")
    rows = population_rows(layer.read(FORECAST_FIELDS))
    return read_panel(Source(rows), Choices("region", "year", "population", decimal="."), monitor=run.monitor.quiet())
