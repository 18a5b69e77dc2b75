"""What a map says of its own errors."""

import numpy as np
import shapely
from support import read, run, write_layer
from town import PEOPLE, ZONES, box, chain_inputs, inside, town, zone_sums, zones_file

QUARTERS = [box(x, y, x + 1500, y + 1500) for x in (0, 1500) for y in (0, 1500)]
IN_QUARTERS = [float(np.sum(np.array(PEOPLE)[shapely.contains(quarter, ZONES)])) for quarter in QUARTERS]


def test_the_expected_error_grows_with_fewer_zones_and_no_sources_but_not_with_the_unit():
    def expected(**changes):
        return run("mappopulation", **town(MODEL="auto", **changes))["EXPECTED_MISPLACED"]

    usual = expected()
    assert 0 < usual < expected(zones=QUARTERS, people=IN_QUARTERS, ids=list("abcd")) < 100
    assert usual < expected(POINTS=None)
    assert np.isclose(expected(people=[people / 1000 for people in PEOPLE]), usual, rtol=0.01)


def test_a_cell_has_about_the_bounds_that_counting_it_gives():
    path = run("mappopulation", **town())["OUTPUT"]
    cells = inside(read(path), box(1000, 1000, 2000, 2000))
    counted = read(run("summarise", INPUT=path, AREAS=write_layer("cells", list(cells.geometry)))["OUTPUT"])
    ratio = (counted.upper_80 - counted.lower_80).to_numpy() / (cells.upper_80 - cells.lower_80).to_numpy()
    assert abs(np.median(ratio) - 1) < 0.15 and np.allclose(ratio, 1, atol=0.4)


def test_zones_with_no_count_are_estimated_with_bounds_and_groups():
    known = np.arange(36) % 3 > 0
    people = [count if is_known else None for count, is_known in zip(PEOPLE, known, strict=True)]
    zones = zones_file(people=people, young=[count and count / 5 for count in people])
    inputs = town(ZONES=zones, MODEL="auto", GROUP_FIELDS=["young"], ESTIMATE_UNKNOWN=True)
    path, truth = run("mappopulation", **inputs)["OUTPUT"], np.array(PEOPLE)
    grid, counted = read(path), read(run("summarise", INPUT=path, AREAS=zones_file())["OUTPUT"])
    assert np.allclose(zone_sums(grid)[known], truth[known]) and np.allclose(grid.young, grid.population / 5)
    assert np.isclose(counted.estimate[~known].sum(), truth[~known].sum(), rtol=0.15)
    assert np.allclose(counted.upper_80[known], counted.lower_80[known])
    assert ((counted.lower_80 < truth) & (truth < counted.upper_80))[~known].mean() > 0.6


def test_a_best_model_is_named_only_where_the_zones_can_tell():
    clear = run("comparemodels", **chain_inputs(), MODELS=["areal", "ols"])
    few = chain_inputs(ZONES=zones_file(QUARTERS, IN_QUARTERS, list("abcd")))
    assert "The best is ols" in clear.log
    assert "no model is named the best" in run("comparemodels", **few, MODELS=["areal", "ols"]).log
