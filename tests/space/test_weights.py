"""What pieces, pixels and shuffles weigh, where even weights would look plausible too."""

import numpy as np
import shapely
from support import read, run, write_layer
from town import X, box, grid_file, inside, mapped, write_raster, zones_file

from popdecomp.core.mapping import sampling
from popdecomp.core.mapping.selection import detect_factors
from popdecomp.core.models.training import Cells, Training
from popdecomp.core.monitor import SILENT
from popdecomp.core.tables.covariates import Covariate


def test_a_zone_with_no_weight_is_spread_over_its_habitable_ground():
    """People thin out so fast to the east that the fitted line ends below zero."""
    grid = read(grid_file())
    east = (grid.col - X // 100) // 5
    cells = write_layer("grid", grid.geometry, slope=east.astype(float))
    people = np.repeat([9000.0, 5000, 1000, 10, 10, 10], 6)
    inputs = {"ZONES": zones_file(people=people), "POPULATION_FIELD": "people", "MODEL": "ols"}
    result = run("decompose", INPUT=cells, EXCLUDE=write_layer("lake", [box(2500, 0, 2800, 500)]), **inputs)
    people = read(result["OUTPUT"])
    assert "no weight" in result.log
    assert np.allclose(inside(people, box(2500, 0, 2800, 500)).population, 0)
    assert np.allclose(inside(people, box(2800, 0, 3000, 500)).population, 1)


def test_a_sample_of_a_zones_cells_stands_for_its_whole_area(monkeypatch):
    monkeypatch.setattr(sampling, "MOST_TRAINING_CELLS", 500)
    assert np.isclose(mapped(people=[250.0] * 36, MODEL="areal", KEEP_TOTALS=False).population.sum(), 9000)


def _two_zones(area, population):
    """200 cells in each, with a factor that tells the zones apart."""
    zone = np.repeat([0, 1], 200)
    cells = Cells((Covariate("east"),), zone[:, None].astype(np.float32), np.zeros((400, 2)), 100)
    return Training(cells, np.arange(400), zone, np.array(area)[zone], np.array(population), np.empty((0, 2), int))


def test_factors_are_judged_against_density_and_not_population():
    assert detect_factors(_two_zones([1.0, 2.0], [800.0, 800.0]), 0, SILENT)[1] == ["east"]
    assert detect_factors(_two_zones([1.0, 2.0], [800.0, 1600.0]), 0, SILENT)[1] == []


def test_points_fall_in_pieces_by_their_area():
    assert detect_factors(_two_zones([1.0, 1e-9], [800.0, 800.0]), 0, SILENT, samples=100)[1] == []


def test_pixels_in_degrees_weigh_less_toward_the_pole():
    north = write_raster("north", np.repeat([[1.0], [0.0]], 10, axis=0), 1, 20, 70, epsg=4326)
    area = write_layer("area", [shapely.segmentize(shapely.box(20, 50, 21, 70), 0.1)], epsg=4326)
    low, middle, high = np.sin(np.radians([50, 60, 70]))
    mean = read(run("extractfactors", INPUT=area, RASTERS=[north])["OUTPUT"]).mean_north[0]
    assert np.isclose(mean, (high - middle) / (high - low), atol=0.003)


def test_the_observed_order_counts_among_the_shuffles():
    table, _ = detect_factors(_two_zones([1.0, 2.0], [800.0, 800.0]), 0, SILENT)
    assert table.columns["p"].tolist() == [0.001]
