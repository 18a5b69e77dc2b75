from functools import partial
from typing import TYPE_CHECKING

from ...core.text import tr
from .. import parameters as p
from .. import styles
from ..base import Algorithm, Definitions
from ..time.series_input import chosen_options, series_fields
from . import parameters as shared

if TYPE_CHECKING:
    from ..run import Run


class ProjectGrid(Algorithm):
    key = "projectgrid"
    title = tr("Map future population")
    group_key = "time"
    keywords = tr("projection, future, forecast, grid, scenario, temporal")
    manual = tr(
        "Spreads each zone's forecast over its cells, as its people are spread today, for a map of each future "
        "year.\n\n"
        "Every zone's total is kept. New estates appear where you give them as developments. Zones and regions "
        "whose ids do not match are named in the log. The result plays on the temporal controller."
    )
    basic = (
        *("INPUT", "INPUT_RASTER", "ZONES", "ZONE_ID_FIELD", "FORECAST", "YEARS", "SCENARIO"),
        *("DEVELOPMENTS", "DEVELOPMENTS_PEOPLE_FIELD", "DEVELOPMENTS_YEAR_FIELD"),
    )

    def parameters(self) -> Definitions:
        yield from shared.map_to_read()
        yield shared.zones()
        yield p.field(
            "ZONE_ID_FIELD", tr("Zone id field"), tr("Matches the forecast's regions."), "ZONES", required=True
        )
        forecast = tr(
            "The output of forecast or dynamicregression, the age bands of forecastages, or a statistics office's own "
            "projection, long or wide."
        )
        yield p.layer("FORECAST", tr("Forecast"), forecast, p.TABLE, required=True)
        yield p.text("YEARS", tr("Years"), tr("Such as 2030, 2035 or 2025-2035. Unset: the last."))
        yield p.text("SCENARIO", tr("Scenario"), tr("Which of the forecast's scenarios to map. Unset: baseline."))
        sites = tr("Points or polygons of planned homes. Their people are part of their zone's forecast.")
        yield p.layer("DEVELOPMENTS", tr("Developments"), sites, p.ANY_GEOMETRY)
        yield p.field("DEVELOPMENTS_PEOPLE_FIELD", tr("Their people"), tr("Unset: population."), "DEVELOPMENTS")
        first_year = tr("The year from which they live there. Unset or empty: every year.")
        yield p.field("DEVELOPMENTS_YEAR_FIELD", tr("Their first year"), first_year, "DEVELOPMENTS")
        people = p.field("CELL_FIELD", tr("Field of today's people"), tr("Unset: population."), "INPUT")
        yield from (people, *series_fields("FORECAST"), shared.whole_people(), *shared.report_inputs())
        cells = tr(
            "The grid with pop_<year>, its bounds in lower_80_<year> and upper_80_<year>, and pop_<year>_<band> for "
            "each age band. Today's bounds and groups are left out."
        )
        yield p.sink("OUTPUT", tr("Future population"), cells, p.POLYGONS, usual=True)
        yield p.report(tr("One page to hand on: the last year's map, its total, and a table by district."))
        yield p.raster_output(
            "OUTPUT_RASTER",
            tr("Future population raster"),
            tr("A GeoTIFF with a band for each year, then for each year and age band."),
        )

    def compute(self, run: "Run") -> None:
        from ...core.api.population_map import project_map
        from ...core.mapping.export import export
        from ...core.mapping.zone_forecasts import is_our_forecast
        from ..rasters import read_map
        from ..sheets import table_of
        from .map_outputs import formats_of, read_output_spec, write_report

        zones, forecast, spec = run.layer("ZONES"), run.layer("FORECAST"), read_output_spec(run)
        mapping, exporting, reporting = run.monitor.part(0, 0.9).shared(2, 1, run.outputs.wants("REPORT"))
        future = project_map(
            read_map(run),
            forecast if is_our_forecast(forecast.field_names) else table_of(forecast),
            zones,
            run.required_field("ZONE_ID_FIELD", zones),
            years=run.words("YEARS"),
            scenario=run.text("SCENARIO"),
            developments=run.optional_layer("DEVELOPMENTS"),
            developments_people=run.text("DEVELOPMENTS_PEOPLE_FIELD") or "population",
            developments_year=run.text("DEVELOPMENTS_YEAR_FIELD"),
            fields=chosen_options(run),
            cell_field=run.text("CELL_FIELD") or "population",
            whole_people=run.flag("WHOLE_PEOPLE"),
            formats=formats_of(spec),
            scratch=run.scratch,
            monitor=mapping,
        )
        exported = export(future.grid, spec, exporting)
        years = [count.year for count in future.grid.totals if count.year and count.group is None]
        style = partial(styles.future_people, years=years, legend=exported.overview.legend)
        write_report(run, future, exported, reporting)
        run.outputs.name_after(zones.name)
        run.outputs.style("OUTPUT_RASTER", style)
        if spec.table:
            run.outputs.table("OUTPUT", exported.table(), style)
