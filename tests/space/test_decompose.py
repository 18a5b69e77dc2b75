"""The algorithms that take a grid with factors."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import shapely
from support import read, refusal, run, scratch, write_layer
from town import (
    PEOPLE,
    SHOPS,
    ZONES,
    box,
    chain_inputs,
    grid_file,
    mapped,
    reprojected,
    write_raster,
    zone_sums,
    zones_file,
)

from popdecomp.core.geometry.lattice import Lattice
from popdecomp.core.mapping.given_supports import LayerSupport
from popdecomp.core.mapping.support import GridCells, features_of
from popdecomp.core.models import areal
from popdecomp.core.tables.covariates import Covariate


def grid_with(order=slice(None), name="grid", **fields):
    """The town's grid with its shops, and more fields, each a function of the grid."""
    grid = read(chain_inputs()["INPUT"])
    grid = grid.assign(**fields)[order]
    return write_layer(name, grid.geometry, **grid.drop(columns="geometry"))


def decomposed(**changes):
    return read(run("decompose", **chain_inputs(MODEL="ols") | changes)["OUTPUT"])


def noise(grid):
    return np.random.default_rng(0).random(len(grid))


def test_order_and_clashing_fields_change_nothing():
    shuffled = grid_with(slice(None, None, -1), fid=lambda grid: grid.index * 3 % 7, Population=noise)
    grid = decomposed(INPUT=shuffled)
    assert np.allclose(grid.population[::-1], decomposed().population)
    assert np.allclose(grid.Population_2[::-1], noise(grid)) and grid.fid_2.max() == 6


def test_an_earlier_result_is_no_factor():
    inputs = chain_inputs(ZONES=zones_file(young=np.divide(PEOPLE, 4)), MODEL="ols")
    first = run("decompose", **inputs, GROUP_FIELDS=["young"])["OUTPUT"]
    second = run("decompose", **inputs | {"INPUT": first})
    assert "Factors: poi\n" in second.log
    assert "Factors: poi\n" in run("decompose", **inputs | {"INPUT": second["OUTPUT"]}).log


@pytest.mark.parametrize("model", ["auto", "ols", "knn"])
def test_null_constant_repeated_and_text_factors_give_a_result(model):
    fields = {
        "flat": 1.0,
        "twin": lambda grid: grid.poi * 2,
        "typed": lambda grid: grid.poi.astype(str),
        "holed": lambda grid: grid.poi.astype(object).where(grid.col % 3 > 0, None),
    }
    assert np.allclose(zone_sums(decomposed(INPUT=grid_with(**fields), MODEL=model)), PEOPLE)


def test_cells_of_any_shape_are_decomposed():
    triangles = shapely.get_parts(
        shapely.delaunay_triangles(
            shapely.multipoints([*SHOPS[:500], *shapely.points(box(0, 0, 3000, 3000).exterior.coords)])
        )
    )
    cells = run("extractfactors", INPUT=write_layer("cells", triangles), POINTS=write_layer("shops", SHOPS))["OUTPUT"]
    overlap = shapely.area(shapely.intersection(triangles[:, None], ZONES))
    assert np.allclose(decomposed(INPUT=cells, MODEL="areal").population, overlap @ PEOPLE / 500**2)
    assert np.isclose(decomposed(INPUT=cells, MODEL="auto").population.sum(), sum(PEOPLE))
    assert "no raster" in refusal("decompose", **chain_inputs(INPUT=cells), OUTPUT_RASTER=scratch("a.tif"))


def test_a_grid_saved_in_degrees_gives_the_same_people():
    assert np.allclose(
        decomposed(INPUT=reprojected(chain_inputs()["INPUT"], 4326)).population, decomposed().population, rtol=1e-4
    )


def test_cells_beyond_the_zones_are_null_and_zones_beyond_the_cells_are_refused():
    grid = decomposed(
        ZONES=zones_file(ZONES[:30], PEOPLE[:30], list(map(str, range(30)))), OUTPUT_RASTER=scratch("a.tif")
    )
    assert grid.population.isna().sum() == 150 and np.isclose(grid.population.sum(), sum(PEOPLE[:30]))
    assert "z00" in refusal("decompose", **chain_inputs(INPUT=grid_with(slice(0, 830))))


def test_a_model_can_be_learned_elsewhere():
    far = shapely.transform([*ZONES, *SHOPS], lambda xy: xy + 50_000)
    zones = write_layer("far", far[:36], residents=np.multiply(PEOPLE, 3))
    grid = run("extractfactors", INPUT=grid_file(zones), POINTS=write_layer("shops", far[36:]))["OUTPUT"]
    training = {"TRAINING_GRID": grid, "TRAINING_ZONES": zones, "TRAINING_POPULATION_FIELD": "residents"}
    assert np.allclose(zone_sums(decomposed(**training, KEEP_TOTALS=False)), np.multiply(PEOPLE, 3))
    one_zone = write_layer("one", [box(0, 0, 3000, 3000)], zone_id=["all"], people=[sum(PEOPLE)])
    assert np.corrcoef(zone_sums(decomposed(**training, ZONES=one_zone, MODEL="auto")), PEOPLE)[0, 1] > 0.9
    assert "go together" in refusal("decompose", **chain_inputs(TRAINING_GRID=grid))
    assert "lacks the factors poi" in refusal(
        "decompose", **chain_inputs(**training | {"TRAINING_GRID": grid_file(zones)})
    )


def test_selection_keeps_the_signal_and_drops_noise():
    result = run("selectfactors", **chain_inputs(INPUT=grid_with(noise=noise)), TABLE=scratch("table.gpkg"))
    assert read(result["TABLE"]).set_index("factor").kept.to_dict() == {"poi": True, "noise": False}
    assert list(read(result["OUTPUT"])) == ["cell_id", "row", "col", "poi", "geometry"]
    assert "nearest" in run("selectfactors", **chain_inputs(), MIN_Q=0.999).log


def test_selecting_in_one_step_equals_the_chain():
    rubbish = write_raster("noise", np.random.default_rng(0).random((30, 30)))
    grid = run("extractfactors", INPUT=chain_inputs()["INPUT"], RASTERS=[rubbish])["OUTPUT"]
    selected = run("selectfactors", **chain_inputs(INPUT=grid))["OUTPUT"]
    pd.testing.assert_frame_equal(mapped(RASTERS=[rubbish], SELECT_FACTORS=True), decomposed(INPUT=selected))


def test_models_are_ranked_with_the_papers_assessment():
    files = {name: scratch("out.gpkg") for name in ("PREDICTIONS", "COEFFICIENTS", "GRID")} | {
        "REPORT": scratch("r.html")
    }
    inputs = chain_inputs(INPUT=grid_with(**{"<script>": noise}), DENSITY_CLASSES="1000; 3000; 6000")
    result = run("comparemodels", **inputs, MODELS=["areal", "knn", "ols", "boosted"], **files)
    table = read(result["OUTPUT"]).set_index("model")
    assert table.index[0] == "ols" and table.index[-1] == "areal" and table.expected_misplaced.is_monotonic_increasing
    assert table.r2["ols"] > 0.999 and table.r2["areal"] < 0 and table.r2["boosted"] < table.fit_r2["boosted"]
    assert np.allclose(table.filter(regex="^re_").sum(axis=1), 100) and np.allclose(
        table.filter(like="cells_").sum(axis=1), 100
    )
    zones = read(result["PREDICTIONS"]).query("model == 'knn'")
    assert np.isclose(table.sum_rmse["knn"], np.sqrt(np.mean((zones["sum"] - PEOPLE) ** 2)))
    assert np.isclose(table.mape["knn"], 100 * np.mean(np.abs(zones.cv_density / np.multiply(PEOPLE, 4) - 1)))
    assert np.isclose(
        table.misplaced["knn"], 50 * zones.merged_err.abs().sum() / zones.dropna(subset="merged").census.sum()
    )
    slopes = read(result["COEFFICIENTS"]).query("model == 'ols'").set_index("factor").coefficient
    assert np.isclose(slopes["poi"], 4 * np.ptp(PEOPLE)) and abs(slopes["<script>"]) < 1e-3
    assert np.allclose(read(result["GRID"]).pop_knn, decomposed(**inputs, MODEL="knn").population)
    page = Path(result["REPORT"]).read_text()
    assert "&lt;script&gt;" in page and "<script>" not in page and not re.search(r"(src|href)=\"(?!data:)", page)


def test_a_failed_model_is_a_row(monkeypatch):
    monkeypatch.setattr(areal, "fit", lambda *_: 1 / 0)
    table = read(run("comparemodels", **chain_inputs(), MODELS=["areal", "ols"], REPORT=scratch("r.html"))["OUTPUT"])
    assert table.model.tolist() == ["ols", "areal"] and "division" in table.failure[1] and np.isnan(table.misplaced[1])


def test_density_classes_with_thousands_separators_are_refused():
    assert "DENSITY_CLASSES" in refusal("decompose", **chain_inputs(DENSITY_CLASSES="17,000; 60,000"))


def test_irregular_cells_that_share_a_place_on_the_lattice_keep_their_own_factors():
    support = LayerSupport(Lattice("", 100.0), (Covariate("homes"),), None, None, None)
    cells = GridCells(np.arange(3), np.array([0, 0, 1]), np.zeros(3, int), np.ones(3), np.array([[1.0, 2, 3]]))
    assert features_of(support, cells, np.arange(3), np.zeros((3, 2)), True).values[:, 0].tolist() == [1, 2, 3]
