"""The shared parameters of the mapping algorithms, as the API takes them."""

from collections.abc import Sequence
from typing import Any

from ...core.api.map_inputs import GivenGrid, read_given_grid
from ...core.errors import InputError
from ...core.mapping.basis import Basis, noted
from ...core.mapping.options import MapOptions
from ...core.mapping.paper import DENSITY_CLASSES
from ...core.text import tr
from ..layers import crs_text
from ..rasters import optional_raster
from ..run import Run
from ..sheets import table_of
from .sources import read_class_weights, readable_in_tiles


def read_grid_choice(run: Run) -> dict[str, Any]:
    crs = run.get("Crs", "CRS")
    # The dialog's "not set" arrives as an empty CRS; text that names none is a mistake.
    if crs is not None and not crs.isValid() and not isinstance(run.parameters.get("CRS"), str):
        crs = None
    return {
        "cell_size": run.number("CELL_SIZE"),
        "crs": None if crs is None else crs_text(crs, "CRS"),
        "template": optional_raster(run, "TEMPLATE"),
    }


def read_population_field(run: Run) -> str:
    if run.is_set("POPULATION_TABLE"):
        return run.text("POPULATION_FIELD") or "population"
    return run.required_field("POPULATION_FIELD", run.layer("ZONES"))


def read_options(run: Run) -> dict[str, Any]:
    """The keywords of `MapOptions`, but for the monitor and the formats."""
    zones, counts = run.layer("ZONES"), run.optional_layer("POPULATION_TABLE")
    for name in ("NAME_FIELD", "DISTRICT_FIELD"):
        run.field(name, zones)  # only the report needs them, but a wrong one is refused now
    table_groups, exclude = run.text("TABLE_GROUP_FIELDS") or "", run.optional_layer("EXCLUDE")
    return {
        "zone_id": run.field("ZONE_ID_FIELD", zones),
        "population_table": None if counts is None else table_of(counts),
        "table_id": run.text("TABLE_ID_FIELD"),
        "table_population": run.text("TABLE_POPULATION_FIELD"),
        "groups": [*run.names("GROUP_FIELDS"), *filter(None, map(str.strip, table_groups.split(";")))],
        "class_weights": read_class_weights(run),
        "exclude": exclude and readable_in_tiles(exclude, run),
        "known": run.optional_layer("KNOWN"),
        "known_field": run.text("KNOWN_FIELD") or "population",
        "partition": run.field("PARTITION_FIELD", zones),
        "keep_totals": run.flag("KEEP_TOTALS"),
        "estimate_unknown": run.flag("ESTIMATE_UNKNOWN"),
        "whole_people": run.flag("WHOLE_PEOPLE"),
        "select_factors": run.flag("SELECT_FACTORS"),
        "training_grid": run.optional_layer("TRAINING_GRID"),
        "training_zones": run.optional_layer("TRAINING_ZONES"),
        "training_population": run.text("TRAINING_POPULATION_FIELD"),
        "seed": run.seed,
        "scheduler": run.text("SCHEDULER"),
        "tile_size": run.integer("TILE_SIZE"),
        "scratch": run.scratch,
    }


def read_given(run: Run) -> tuple[GivenGrid, MapOptions, Basis]:
    """INPUT and ZONES, for the algorithms that study a grid and do not map it."""
    options, basis = noted(MapOptions(**read_options(run), monitor=run.monitor))
    population, factors = read_population_field(run), run.names("FACTORS")
    return read_given_grid(run.layer("INPUT"), run.layer("ZONES"), population, factors, options), options, basis


def read_density_classes(run: Run) -> Sequence[float]:
    words = run.words("DENSITY_CLASSES")
    edges = [float(word) if word.replace(".", "", 1).isdecimal() else 0 for word in words]
    if edges != sorted(set(edges)) or 0 in edges:
        raise InputError(
            tr("DENSITY_CLASSES must be rising numbers with no thousands separators, such as 17000; 60000.")
        )
    return edges or DENSITY_CLASSES
