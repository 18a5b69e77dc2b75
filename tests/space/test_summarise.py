import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from support import read, refusal, run, scratch, write_layer
from town import PEOPLE, ZONES, at, box, reprojected, town, write_raster, zones_file

from popdecomp.core.mapping.rounding import Rounding, whole_totals
from popdecomp.core.scores import Scores, error_class_shares
from popdecomp.core.tables.counts import POPULATION, group_counts


@pytest.fixture(params=["cells", "raster", "cells in degrees"])
def source(request):
    inputs = town(ZONES=zones_file(young=np.divide(PEOPLE, 4)), GROUP_FIELDS=["young"])
    result = run("mappopulation", **inputs, OUTPUT_RASTER=scratch("people.tif"))
    cells = result["OUTPUT"] if request.param == "cells" else reprojected(result["OUTPUT"], 4326)
    inputs = {"INPUT_RASTER": result["OUTPUT_RASTER"]} if request.param == "raster" else {"INPUT": cells}
    return inputs, read(result["OUTPUT"])


def test_areas_get_their_share_of_each_cell(source):
    inputs, grid = source
    areas = [
        *shapely.buffer(at(shapely.points([(900, 900), (1200, 1000), (2990, 10)])), 500),
        box(9000, 0, 9100, 100),
        None,
    ]
    layer = reprojected(write_layer("areas", areas, estimate=list("abcde")), 3857)
    table = read(run("summarise", **inputs, AREAS=layer, FIELDS=["population", "young"])["OUTPUT"])
    expected = (
        shapely.area(shapely.intersection(np.array(areas[:3])[:, None], grid.geometry.to_numpy()))
        @ grid.population
        / 1e4
    )
    assert np.allclose(table.estimate, [*expected, np.nan, np.nan], rtol=1e-4, equal_nan=True)
    assert np.allclose(table.est_young[:3], expected / 4, rtol=1e-4) and table.estimate_2.tolist() == list("abcde")


def test_a_truth_gives_errors_and_scores(source):
    result = run(
        "summarise",
        **source[0],
        AREAS=write_layer("t", ZONES, truth=[0, *np.multiply(PEOPLE[1:], 2)]),
        TRUTH_FIELD="truth",
    )
    table = read(result["OUTPUT"])
    assert np.isnan(table.rel_error[0]) and np.allclose(table.rel_error[1:], -50, atol=0.01)
    assert np.isclose(result["MAPE"], 50, atol=0.01) and np.isclose(result["TOTAL"], sum(PEOPLE))


@pytest.mark.parametrize("epsg", [32635, 4326, 3857])
def test_a_distance_is_in_true_metres_and_the_total_counts_each_person_once(epsg):
    raster = write_raster("people", np.ones((300, 300)), 10)
    schools = [*at(shapely.points([(1000, 1500), (1500, 1500), (0, 0), (2e5, -4e6)])), None]
    result = run("summarise", INPUT_RASTER=raster, AREAS=reprojected(write_layer("s", schools), epsg), DISTANCE=500)
    circle, lens = np.pi * 50**2, (2 * np.pi / 3 - 3**0.5 / 2) * 50**2
    table = read(result["OUTPUT"])
    assert np.allclose(table.estimate, [circle, circle, circle / 4, np.nan, np.nan], rtol=1e-3, equal_nan=True)
    assert np.allclose([result["TOTAL"], result["TOTAL_ONCE"]], [2.25 * circle, 2.25 * circle - lens], rtol=1e-3)
    assert table.geometry[0].geom_type == "Polygon" and "only partly over known cells: 1, with 25%" in result.log


def test_lines_take_a_distance_and_polygons_may_take_none(source):
    road = write_layer("road", [at(shapely.LineString([(-900, 250), (3900, 250)]))])
    assert np.isclose(run("summarise", **source[0], AREAS=road, DISTANCE=250)["TOTAL"], sum(PEOPLE[::6]))
    twice = run("summarise", **source[0], AREAS=write_layer("twice", [ZONES[0]] * 2), DISTANCE=0)
    assert np.allclose([twice["TOTAL"], twice["TOTAL_ONCE"]], [2 * PEOPLE[0], PEOPLE[0]])
    assert "set DISTANCE" in refusal("summarise", **source[0], AREAS=road)
    in_degrees = write_layer("buffer", [shapely.Point(27, 60).buffer(500)], 4326)
    assert "buffer in degrees" in refusal("summarise", **source[0], AREAS=in_degrees)


def test_wrong_inputs_are_refused():
    raster = write_raster("people", np.ones((30, 30)))
    assert "one of INPUT" in refusal("summarise", AREAS=zones_file())
    assert "band_1" in refusal("summarise", INPUT_RASTER=raster, AREAS=zones_file(), FIELDS=["young"])
    assert "No feature of far" in refusal(
        "summarise", INPUT_RASTER=raster, AREAS=write_layer("far", [box(9e4, 0, 9.1e4, 99)])
    )


def test_the_scores_follow_their_formulas():
    scores = Scores.of(np.array([12.0, 16, 3, 5]), np.array([10, 20, 0, np.nan]))
    assert np.allclose([scores.r2, scores.rmse, scores.mabe], [1 - 29 / 200, (29 / 3) ** 0.5, 3])
    assert np.allclose([scores.mape, scores.misplaced, scores.zeros], [20, 15, 1])
    assert error_class_shares(np.array([-31, -30, 30, 80, np.nan])).tolist() == [25, 50, 25]


@given(
    st.lists(st.floats(0, 9), min_size=1, max_size=30).filter(sum), st.lists(st.integers(0, 40), min_size=2, max_size=4)
)
def test_whole_people_keep_totals_and_groups_add_up(weights, groups):
    shares = np.cumsum([0, *weights]) / np.cumsum(weights)[-1]
    totals = np.array([sum(groups), *groups], float)
    counts = [POPULATION, *group_counts([str(number) for number in range(len(groups))])]
    rounding, cells = Rounding(dict(zip(counts, totals[:, None], strict=True))), np.arange(len(weights))
    people = np.array(list(rounding.next_people(np.diff(shares), np.zeros_like(cells), cells).values()))
    assert (people >= 0).all() and (people.sum(axis=1) == totals).all() and (people[1:].sum(axis=0) == people[0]).all()
    assert (np.abs(people[0] - np.diff(shares) * totals[0]) < 1 + 1e-9).all() and not people[
        :, np.equal(weights, 0)
    ].any()


def test_fractional_totals_keep_their_sum():
    assert np.array_equal(whole_totals(np.array([0.5, 7, np.nan, 2.5])), [0, 7, np.nan, 3], equal_nan=True)
