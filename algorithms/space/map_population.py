from typing import TYPE_CHECKING

from qgis.core import QgsProcessingParameterFolderDestination

from ...core.errors import InputError
from ...core.text import tr
from .. import parameters as p
from ..base import Algorithm, Definitions
from . import parameters as shared

if TYPE_CHECKING:
    from ..run import Run


class MapPopulation(Algorithm):
    key = "mappopulation"
    title = tr("Map population")
    group_key = "space"
    keywords = tr("dasymetric, gridded population, disaggregate, downscale, census, where people live")
    manual = tr(
        "Turns census zones and open data into people per cell, in one step.\n\n"
        "Give the zones, their population and whatever you have of the rest. An OpenStreetMap download is enough, and "
        "buildings help most. Class and height fields are found. Every zone keeps its total, and the log says how sure "
        "the map is. Advanced has more sources, such as points, night lights and land cover.\n\n"
        "For a whole country, skip the layer output and write the raster. For a batch of districts, set the cell size "
        "and the CRS, so that their grids line up."
    )
    basic = (
        *("ZONES", "POPULATION_FIELD", "POPULATION_TABLE", "OSM", "BUILDINGS", "LANDUSE", "LINES", "SETTLEMENT"),
        *("EXCLUDE", "GROUP_FIELDS", "CELL_SIZE"),
    )

    def parameters(self) -> Definitions:
        yield from shared.populated_zones()
        yield from shared.grid()
        yield from shared.sources()
        yield from (shared.exclude(), shared.model(), shared.groups())
        yield from shared.known()
        yield from shared.report_inputs()
        yield from shared.learning()
        select = tr("Keep only the factors that pass the factor detector, as selectfactors does.")
        scheduler = tr("The address of a Dask cluster, such as tcp://host:8786. Unset: this machine's threads.")
        tile = tr("Cells a side. Smaller tiles take less memory; the result is the same. Unset: 256.")
        yield from p.advanced(
            p.flag("SELECT_FACTORS", tr("Select factors"), select),
            p.text("SCHEDULER", tr("Dask scheduler"), scheduler),
            p.number("TILE_SIZE", tr("Tile size"), tile, whole=True, least=8, most=2048),
        )
        yield from shared.map_outputs()
        buildings = tr("The buildings with their population, each group, and 80% bounds in lower_80 and upper_80.")
        yield p.sink("BY_BUILDING", tr("People by building"), buildings, p.POLYGONS)
        folder = QgsProcessingParameterFolderDestination("OUTPUT_FOLDER", tr("District folder"), None, True, False)
        yield p.described(
            folder,
            tr("Gets district_<name>.gpkg for each value of the district field. One model learns from all the zones."),
        )

    def compute(self, run: "Run") -> None:
        from ...core.api.maps import map_population
        from .inputs import read_grid_choice, read_options, read_population_field
        from .map_outputs import Steps, district_files, formats_of, read_output_spec, write_map
        from .sources import read_sources

        zones, spec = run.layer("ZONES"), read_output_spec(run)
        district = run.field("DISTRICT_FIELD", zones)
        by_district = run.outputs.wants("OUTPUT_FOLDER")
        if by_district != bool(district) and (by_district or not run.outputs.wants("REPORT")):
            raise InputError(tr("DISTRICT_FIELD and OUTPUT_FOLDER go together; set both or neither."))
        files = district_files(run, zones, district) if district and by_district else None
        steps = Steps.of(run, spec)
        people = map_population(
            zones,
            read_population_field(run),
            read_sources(run),
            model=run.choice("MODEL"),
            formats=formats_of(spec, by_district) + (["buildings"] if run.outputs.wants("BY_BUILDING") else []),
            monitor=steps.mapping,
            **read_grid_choice(run),
            **read_options(run),
        )
        write_map(run, people, spec, steps, files)
