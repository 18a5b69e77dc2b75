"""The shared parameters of the mapping algorithms, as the core takes them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...core.errors import InputError
from ...core.factors.source import missed
from ...core.geometry.shapes import POLYGON
from ...core.mapping.cover import check_cover, covered_area
from ...core.mapping.grid import GridChoice
from ...core.mapping.ground import Ground
from ...core.mapping.job import Options
from ...core.mapping.layer_ground import LayerGround
from ...core.mapping.paper import DENSITY_CLASSES
from ...core.mapping.zones import Zones
from ...core.tables.factor_fields import default_factors
from ...core.tables.names import match_name
from ...core.tables.table import Table
from ...core.text import listing, tr
from ..layers import Layer, crs_text
from ..rasters import optional_raster
from ..run import Run
from .sources import check_dimension, features_of

# Metres. A lake may lie in the next district of a batch, but one farther off than this has the wrong CRS.
_NEARBY = 200_000


def read_grid_choice(run: Run) -> GridChoice:
    crs = run.get("Crs", "CRS")
    # The dialog's "not set" arrives as an empty CRS; text that names none is a mistake.
    if crs is not None and not crs.isValid() and not isinstance(run.parameters.get("CRS"), str):
        crs = None
    return GridChoice(
        run.number("CELL_SIZE"), None if crs is None else crs_text(crs, "CRS"), optional_raster(run, "TEMPLATE")
    )


def read_zones(run: Run, layer: Layer, table: Table, crs: str) -> Zones:
    population = run.required_field("POPULATION_FIELD", layer)
    zones = Zones.read(
        table,
        crs,
        population,
        id_field=run.field("ZONE_ID_FIELD", layer),
        groups=[field for field in run.fields("GROUP_FIELDS", layer) if field != population],
        partition=run.field("PARTITION_FIELD", layer),
        monitor=run.monitor,
    )
    closed = run.optional_layer("EXCLUDE")
    if closed is None:
        return zones
    check_dimension(closed, "EXCLUDE", POLYGON)
    exclude = features_of(closed)
    if not exclude.count_near(zones.bounds, crs):
        if exclude.misses(tuple(np.add(zones.bounds, _NEARBY * np.array([-1, -1, 1, 1]))), crs):
            raise missed(closed.name)
        run.monitor.warn(tr("Nothing in {layer} reaches the zones, so nothing is excluded.").format(layer=closed.name))
    return replace(zones, exclude=exclude)


def read_given_grid(run: Run) -> tuple[Table, LayerGround, Table, Zones]:
    """INPUT as a table and as a ground, and ZONES as a table and as zones."""
    layer, zones_layer = run.layer("INPUT"), run.layer("ZONES")
    table, zones_table = layer.read(geometry=True), zones_layer.read(geometry=True)
    targets = [run.required_field("POPULATION_FIELD", zones_layer), *run.fields("GROUP_FIELDS", zones_layer)]
    names = run.fields("FACTORS", layer) or default_factors(
        table, [*targets, run.text("ZONE_ID_FIELD") or ""], run.monitor
    )
    run.monitor.info(tr("Factors: {factors}").format(factors=listing(names, 100) or "-"))
    ground = LayerGround.read(table, names, run.monitor)
    zones = read_zones(run, zones_layer, zones_table, ground.lattice.crs)
    check_cover(zones, covered_area(ground, zones, run.monitor.quiet()), layer.name)
    return table, ground, zones_table, zones


def read_training_place(run: Run, ground: Ground) -> tuple[Ground, tuple[Ground, Zones] | None]:
    """`ground` with the factors that the training grid shares, and that grid with its zones, if there is one."""
    layer, zones_layer = run.optional_layer("TRAINING_GRID"), run.optional_layer("TRAINING_ZONES")
    if layer is None and zones_layer is None:
        return ground, None
    if layer is None or zones_layer is None:
        raise InputError(tr("TRAINING_GRID and TRAINING_ZONES go together; set both or neither."))
    shared = [name for name in ground.names if name in layer.field_names]
    if missing := [name for name in ground.names if name not in shared]:
        if not shared or run.is_set("FACTORS"):
            message = tr("{layer} lacks the factors {factors}; extract the same factors for both grids.")
            raise InputError(message.format(layer=layer.name, factors=listing(missing)))
        run.monitor.warn(
            tr("Left out, as {layer} lacks them: {factors}.").format(layer=layer.name, factors=listing(missing))
        )
    other = LayerGround.read(layer.read(shared, geometry=True), shared, run.monitor)
    size = ground.cell_size if isinstance(ground, LayerGround) else ground.lattice.size
    if abs(other.cell_size / size - 1) > 0.02:
        message = tr("The cells of {layer} are {theirs:g} m and ours {ours:g} m; build both grids with one CELL_SIZE.")
        raise InputError(message.format(layer=layer.name, theirs=other.cell_size, ours=size))
    population = zones_layer.find_field(run.text("TRAINING_POPULATION_FIELD") or run.text("POPULATION_FIELD") or "")
    partition = zones_layer.find_field(name) if (name := run.text("PARTITION_FIELD")) else None
    id_field = match_name(run.text("ZONE_ID_FIELD") or "", zones_layer.field_names)
    table, crs = zones_layer.read(geometry=True), other.lattice.crs
    zones = Zones.read(table, crs, population, id_field=id_field, partition=partition, monitor=run.monitor)
    check_cover(zones, covered_area(other, zones, run.monitor.quiet()), layer.name)
    # One place's water is not another's, but for another year of the same place it is.
    closed = run.optional_layer("EXCLUDE")
    return ground.only(shared), (other, replace(zones, exclude=features_of(closed) if closed else None))


def read_options(run: Run) -> Options:
    return Options(
        run.flag("KEEP_TOTALS"),
        run.flag("WHOLE_PEOPLE"),
        run.flag("SELECT_FACTORS"),
        run.seed,
        run.integer("TILE_SIZE"),
    )


def read_density_classes(run: Run) -> Sequence[float]:
    words = run.words("DENSITY_CLASSES")
    edges = [float(word) if word.replace(".", "", 1).isdecimal() else 0 for word in words]
    if edges != sorted(set(edges)) or 0 in edges:
        raise InputError(
            tr("DENSITY_CLASSES must be rising numbers with no thousands separators, such as 17000; 60000.")
        )
    return edges or DENSITY_CLASSES
