"""A saved grid knows what its factors mean, whatever their fields are called."""

from dataclasses import replace

import numpy as np
import processing
import pytest
import shapely
from qgis.core import QgsVectorLayer
from support import read, run, scratch, write_layer
from town import SHOPS, ZONES, X, Y, box, grid_file, zones_file

from popdecomp.core.factors.saved_grids import covariates_of
from popdecomp.core.files.layers import as_layer
from popdecomp.core.tables.factor_fields import default_factors
from popdecomp.core.tables.table import Table


def sources():
    land = write_layer("land", [box(0, 0, 1230, 3000), box(1230, 0, 1900, 1500)], use=["Residential area", "Water"])
    return {"POINTS": write_layer("shops", SHOPS), "LANDUSE": land, "LANDUSE_FIELD": "use"}


def people(grid):
    return read(run("decompose", INPUT=grid, ZONES=zones_file(), POPULATION_FIELD="people")["OUTPUT"]).population


def meanings(path):
    table = as_layer(path).read(geometry=True)
    return [replace(each, field="", alias="") for each in covariates_of(table, default_factors(table))]


@pytest.mark.parametrize("name", ["f.gpkg", "f.shp", "f.sqlite", "f.geojson"])
def test_every_format_keeps_the_meaning_through_a_rename(name):
    path = run("extractfactors", INPUT=grid_file(), **sources(), OUTPUT=scratch(name))["OUTPUT"]
    before = meanings(path)
    assert [(each.role, each.label, each.understood) for each in before] == [
        ("points", None, None),
        ("land", "Residential area", "residential"),
        ("land", "Water", "water"),
    ]
    layer = QgsVectorLayer(path)
    layer.dataProvider().renameAttributes({layer.fields().indexOf("land_water"): "pop_volume"})
    del layer
    assert "pop_volume" in read(path) and meanings(path) == before


def test_a_temporary_layer_keeps_it_through_other_algorithms():
    result = run("extractfactors", INPUT=grid_file(), **sources(), OUTPUT="TEMPORARY_OUTPUT")
    renaming = {"INPUT": result["OUTPUT"], "FIELD": "land_water", "NEW_NAME": "built", "OUTPUT": scratch("r.gpkg")}
    renamed = processing.run("native:renametablefield", renaming)["OUTPUT"]
    assert meanings(renamed)[-1].understood == "water" and "omment" not in result.log
    assert np.allclose(people(renamed), people(result["OUTPUT"]))
    training = {"ZONES": zones_file(), "POPULATION_FIELD": "people", "TRAINING_ZONES": zones_file(), "MODEL": "areal"}
    assert "lacks" not in run("decompose", INPUT=result["OUTPUT"], TRAINING_GRID=renamed, **training).log


@pytest.mark.parametrize("name", ["map.gpkg", "map.shp"])
def test_results_and_groups_never_become_factors(name):
    zones = write_layer("zones", ZONES, population=np.arange(36) + 100.0, young=np.arange(36) + 10.0)
    inputs = {"ZONES": zones, "CELL_SIZE": 100, "GROUP_FIELDS": "young", "MODEL": "areal", "OUTPUT": scratch(name)}
    table = as_layer(run("mappopulation", **inputs, **sources())["OUTPUT"]).read(geometry=True)
    assert len(default_factors(table.without(["density"]))) == 3


def test_ids_and_coordinates_are_known_by_their_values():
    rng, (x, y) = np.random.default_rng(0), np.indices((20, 20)).reshape(2, -1) * 100.0
    columns = {
        "number": rng.permutation(400) + 1,
        "serial": np.cumsum(rng.integers(1, 900, 400)),
        "a": X + x,
        "b": 60 + y / 111_000 + x / 9e6,
        "zone_id": rng.integers(1, 9, 400),
        "homes": rng.integers(0, 50, 400),
        "to_centre": np.hypot(x - 900, y - 1100),
    }
    table = Table(columns, shapely.to_wkb(shapely.box(X + x, Y + y, X + x + 100, Y + y + 100)))
    assert default_factors(table) == ["homes", "to_centre"]


def test_a_grid_with_no_record_is_read_by_its_exact_prefixes():
    names = [
        "poi_shop",
        "land_water",
        "built",
        "volume",
        "mean_lights",
        "b_line_primary",
        "traffic_volume",
        "land_value",
    ]
    table = Table({name: np.array([0.5, 900 if name == "land_value" else 1]) for name in names})
    read_as = covariates_of(replace(table, aliases={"b_line_primary": "primary"}), names)
    assert [each.role for each in read_as] == [
        "points",
        "land",
        "buildings",
        "buildings",
        "raster",
        "lines",
        "other",
        "other",
    ]
    assert [each.understood for each in read_as if each.understood] == ["shop", "water", "main_road"]


def test_a_second_run_leaves_the_fields_that_are_there():
    cells = read(grid_file())
    old = write_layer("old", cells.geometry, poi=np.arange(len(cells)) % 7 + 0.5)
    path = run("extractfactors", INPUT=old, POINTS=write_layer("shops", SHOPS))["OUTPUT"]
    assert read(path).poi.equals(read(old).poi) and np.isclose(read(path).poi_2.sum(), 100 * len(SHOPS))
    first, second = meanings(path)
    assert first.role == second.role == "points" and first.source != second.source
