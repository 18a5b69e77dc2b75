"""The parameters that several mapping algorithms share."""

from qgis.core import (
    Qgis,
    QgsProcessingOutputDefinition,
    QgsProcessingOutputNumber,
    QgsProcessingParameterCrs,
    QgsProcessingParameterFile,
    QgsProcessingParameterMultipleLayers,
)
from qgis.core import QgsProcessingParameterDefinition as Parameter

from ...core.factors.catalogue import VECTOR_KINDS
from ...core.limits import MOST_CLASSES, MOST_RASTER_CELLS, MOST_VECTOR_CELLS
from ...core.mapping.paper import DENSITY_CLASSES
from ...core.models.catalogue import MODELS
from ...core.text import tr
from .. import parameters as p


def zones() -> Parameter:
    return p.layer("ZONES", tr("Census zones"), tr("Polygons, in any CRS."), p.POLYGONS, required=True)


def populated_zones() -> list[Parameter]:
    population = tr(
        "Each zone's people, unless a table of populations has them. NULL means unknown, not zero; numbers stored as "
        "text are fine."
    )
    zone_id = tr("Names zones in messages and tables, and catches one that is on two rows. Unset: each row is a zone.")
    return [
        zones(),
        p.field("POPULATION_FIELD", tr("Population field"), population, "ZONES", default="population"),
        p.field("ZONE_ID_FIELD", tr("Zone id field"), zone_id, "ZONES"),
        *population_table(),
    ]


def population_table() -> list[Parameter]:
    """Its fields are typed, since QGIS takes a file's title for its headings and so cannot list them."""
    table = tr(
        "If the zones do not hold their counts: a census table as it was published, with a code or a name for each "
        "zone. The fields that match are found, and the log names any row or zone that is left over."
    )
    table_id = tr("The heading of the zones' codes or names. Unset: the one that matches a field of the zones.")
    population = tr("The heading of the people. Unset: the one whose name means that, in the latest year.")
    groups = tr("Headings of further counts to spread, such as: Under 15; 65 and over.")
    return [
        p.layer("POPULATION_TABLE", tr("Table of populations"), table, p.TABLE),
        *p.advanced(
            p.text("TABLE_ID_FIELD", tr("Table of populations: id field"), table_id),
            p.text("TABLE_POPULATION_FIELD", tr("Table of populations: population field"), population),
            p.text("TABLE_GROUP_FIELDS", tr("Table of populations: groups to spread too"), groups),
        ),
    ]


def grid() -> list[Parameter]:
    size = tr(
        "Unset: it suits the zones, and is 100 for most towns. For a batch's grids to line up, set this and CRS, or a "
        "template. At most {vector:,} cells as a layer and {raster:,} as a raster."
    ).format(vector=MOST_VECTOR_CELLS, raster=MOST_RASTER_CELLS)
    crs = tr(
        "A CRS in metres. Unset: the zones' own if it is true to scale there, else UTM or an equal-area CRS. For a "
        "grid in degrees, give a raster to align to."
    )
    template = tr(
        "A raster whose CRS, alignment and, unless it is set, cell size the grid takes. It may be in degrees, like "
        "WorldPop's grids; a cell size then picks the nearest multiple or fraction of its pixels."
    )
    return [
        p.metres("CELL_SIZE", tr("Cell size in metres"), size),
        *p.advanced(
            p.described(QgsProcessingParameterCrs("CRS", tr("CRS of the grid"), optional=True), crs),
            p.raster("TEMPLATE", tr("Raster to align to"), template),
        ),
    ]


def sources(find_fields: bool = True) -> list[Parameter]:
    unset = tr("Unset: it is found, and the log names it; - for none.") if find_fields else tr("Unset: none is used.")
    by_class = tr("A factor for each value of this field. Past {most} values, the rarest share one.")
    osm = QgsProcessingParameterFile(
        "OSM", tr("OpenStreetMap file"), optional=True, fileFilter=tr("OpenStreetMap (*.pbf *.osm);;All files (*.*)")
    )
    download = tr("A raw download, .osm.pbf or .osm. Gives buildings with type and floors, land use, roads and points.")
    parameters = [p.described(osm, download)]
    for kind in reversed(VECTOR_KINDS.values()):
        name, title = kind.parameter, tr("{source}: class field").format(source=kind.label)
        parameters.append(p.layer(name, kind.label, kind.help, (p.POINTS, p.LINES, p.POLYGONS)[kind.dimension]))
        parameters.append(p.field(f"{name}_FIELD", title, f"{by_class.format(most=MOST_CLASSES)} {unset}", name))
        if kind.amount:
            help = f"{kind.amount_help} {unset}" if kind.role == "buildings" else kind.amount_help
            parameters.append(p.field(kind.amount, kind.amount_label, help, name))
    layers = QgsProcessingParameterMultipleLayers("LAYERS", tr("More vector layers"), p.ANY_GEOMETRY, optional=True)
    rasters = QgsProcessingParameterMultipleLayers(
        "RASTERS", tr("Other rasters"), Qgis.ProcessingSourceType.Raster, optional=True
    )
    more = tr(
        "Each is taken for points, lines, land use or buildings by its shapes and its name, and its class and height "
        "fields are found. Its factors bear its name, as in poi_<layer name>."
    )
    settlement = tr(
        "In rough proportion to people: built-up surface, building counts or an earlier population grid. Nodata "
        "within its extent means nobody. Gives settlement, its sum per km²."
    )
    lights = tr("Such as VIIRS or DMSP. Gives lights, the mean by area.")
    means = tr("Elevation, travel time and the like. Gives each band's mean by area, as mean_<layer name>.")
    shares = tr(
        "Land cover and the like. Gives each value's share of the cell's valid area, as class_<value>. The codes of "
        "WorldCover, CORINE, NLCD and IGBP are understood."
    )
    return [
        *parameters,
        p.described(layers, more),
        p.raster("SETTLEMENT", tr("Settlement raster"), settlement),
        p.raster("LIGHTS", tr("Night lights"), lights),
        p.raster("CLASS_RASTER", tr("Raster of classes"), shares),
        p.described(rasters, means),
    ]


def class_weights() -> Parameter:
    help = tr(
        "A table with the columns class and weight: your own relative densities, in place of what is generally true. "
        "Name a class as its layer does. A weight of 0 means that nobody lives there."
    )
    return p.layer("CLASS_WEIGHTS", tr("Weights of classes"), help, p.TABLE)


def grid_with_factors() -> list[Parameter]:
    cells = tr("Cells that cover the zones, with a field for each factor, as extractfactors writes them.")
    factors = tr("Unset: every numeric field but ids, coordinates and the results of an earlier run.")
    return [
        p.layer("INPUT", tr("Grid with factors"), cells, p.POLYGONS, required=True),
        p.field("FACTORS", tr("Factors"), factors, "INPUT", many=True),
    ]


def model() -> Parameter:
    options = " ".join(f"{key}: {row.label}." for key, row in MODELS.items())
    return p.choice("MODEL", tr("Model"), options, MODELS, "auto")


def exclude() -> Parameter:
    help = tr("Water, runways and the like. A zone that is wholly excluded still keeps its people.")
    return p.layer("EXCLUDE", tr("Where nobody lives"), help, p.POLYGONS)


def known() -> list[Parameter]:
    places = tr(
        "Points or polygons such as a prison, a barracks or a care home. Their people are part of their zone's total, "
        "and nobody else is put in such a polygon."
    )
    return p.advanced(
        p.layer("KNOWN", tr("Places whose residents are known"), places, p.ANY_GEOMETRY),
        p.field("KNOWN_FIELD", tr("Field of their residents"), tr("Unset: population."), "KNOWN"),
    )


def groups() -> Parameter:
    help = tr("Counts by age, sex and the like. Each gets a field, spread as the population is, with its totals kept.")
    return p.field("GROUP_FIELDS", tr("Groups to spread too"), help, "ZONES", many=True)


def whole_people() -> Parameter:
    return p.flag("WHOLE_PEOPLE", tr("Whole people"), tr("Round each cell, keeping every zone's total."))


def learning() -> list[Parameter]:
    keep = tr(
        "Rescale each zone's cells to its count. Off, as in the Guangzhou study, cells hold the model's own numbers."
    )
    unknown = tr(
        "From the zones that have one, as after a survey of some. Their people get bounds. Off, they stay NULL."
    )
    partition = tr("One model for each value of this field, such as urban and rural. Small classes share a model.")
    other_grid = tr("Learn from another place or year: a grid of the same cell size, with the same factors.")
    other_zones = tr("The zones of the training grid.")
    other_field = tr("Unset: the field with the same name as the population field.")
    classes = tr("Edges of the report's density classes in people per km², separated by semicolons.")
    return p.advanced(
        p.flag("KEEP_TOTALS", tr("Keep zone totals"), keep, True),
        p.flag("ESTIMATE_UNKNOWN", tr("Estimate zones with no count"), unknown, False),
        whole_people(),
        class_weights(),
        p.field("PARTITION_FIELD", tr("Class of each zone"), partition, "ZONES"),
        p.layer("TRAINING_GRID", tr("Training grid"), other_grid, p.POLYGONS),
        p.layer("TRAINING_ZONES", tr("Training zones"), other_zones, p.POLYGONS),
        p.field(
            "TRAINING_POPULATION_FIELD", tr("Population field of the training zones"), other_field, "TRAINING_ZONES"
        ),
        p.text("DENSITY_CLASSES", tr("Density classes"), classes, "; ".join(map(str, DENSITY_CLASSES))),
        p.seed(),
    )


def report_inputs() -> list[Parameter]:
    names = tr("Names the zones in the report. Unset: it is found.")
    districts = tr("Groups the zones in the report's map and table. Unset: one is found if the zones are many.")
    return [
        p.report_title(),
        p.field("NAME_FIELD", tr("Name field"), names, "ZONES"),
        p.field("DISTRICT_FIELD", tr("District field"), districts, "ZONES"),
    ]


def map_outputs() -> list[Parameter | QgsProcessingOutputDefinition]:
    cells = tr("The grid with population, density per km², each group, and 80% bounds in lower_80 and upper_80.")
    raster = tr("A GeoTIFF of people per cell in band 1, then a band for each group.")
    errors = tr(
        "The zones with their people in the merged-zone test (merged, and by_area for comparison), by whose error "
        "they are coloured, and the model's own sum (in-sample). Fields ending in _err are errors in people, and "
        "those in _re percentages."
    )
    return [
        p.sink("OUTPUT", tr("Population"), cells, p.POLYGONS, usual=True),
        p.report(tr("One page to hand on: the map, its total, how sure it is, a table by district, and the methods.")),
        p.raster_output("OUTPUT_RASTER", tr("Population raster"), raster),
        p.raster_output(
            "BOUNDS_RASTER", tr("Bounds raster"), tr("A GeoTIFF with lower_80 and upper_80 as its two bands.")
        ),
        p.sink("ZONE_ERRORS", tr("Zone errors"), errors, p.POLYGONS),
        QgsProcessingOutputNumber("EXPECTED_MISPLACED", tr("People expected in the wrong cell, %")),
        QgsProcessingOutputNumber("MISPLACED", tr("People misplaced in the merged-zone test, %")),
        QgsProcessingOutputNumber("AREAL_MISPLACED", tr("The same test when spreading by area, %")),
    ]


def map_to_read() -> list[Parameter]:
    return [
        p.layer("INPUT", tr("Population cells"), tr("A grid, or any polygons. Set this or the raster."), p.POLYGONS),
        p.raster("INPUT_RASTER", tr("Population raster"), tr("People per pixel. Set this or the cells.")),
    ]
