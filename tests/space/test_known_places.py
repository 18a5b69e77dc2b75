"""Places whose residents are known."""

import numpy as np
import shapely
from support import read, refusal, run, scratch, write_layer
from town import PEOPLE, at, box, inside, mapped, town, zone_sums, zones_file

TWO = {"zones": [box(0, 0, 1000, 1000), box(1000, 0, 2000, 1000)], "ids": ["west", "east"], "MODEL": "areal"}


def known(shapes, people):
    return {"KNOWN": write_layer("prisons", shapes, inmates=people), "KNOWN_FIELD": "inmates"}


def test_a_points_people_are_part_of_their_zones_total():
    grid = mapped(**TWO, people=[4000.0, 1000.0], **known([at(shapely.Point(250, 250))], [3000.0]))
    assert np.allclose(inside(grid, box(200, 200, 300, 300)).population, 3010)
    assert np.allclose(zone_sums(grid, zones=TWO["zones"]), [4000, 1000])


def test_nobody_else_lives_in_a_polygon_and_one_across_a_border_is_split():
    site = box(700, 0, 1100, 500)
    grid = mapped(**TWO, people=[1150.0, 1050.0], **known([site], [400.0]))
    assert np.allclose(inside(grid, site).population, 20)
    assert np.allclose(grid.drop(inside(grid, site).index).population, 10)


def test_the_model_learns_from_the_other_people_alone():
    with_prison = np.add(PEOPLE, 5000 * (np.arange(36) == 0)).tolist()
    inputs = town(people=with_prison, **known([at(shapely.Point(50, 50))], [5000.0]))
    result = run("mappopulation", **inputs, ZONE_ERRORS=scratch("errors.gpkg"))
    extra = read(result["OUTPUT"]).population - mapped().population
    assert np.isclose(extra.max(), 5000) and np.isclose(extra.abs().sum(), 5000)
    assert len(read(result["ZONE_ERRORS"])) == 36 and "overlaps" not in result.log


def test_groups_keep_their_totals_in_whole_people():
    zones = zones_file(TWO["zones"], [1000.0, 500.0], TWO["ids"], young=[400.0, 100.0], old=[600.0, 400.0])
    site = known([at(shapely.Point(250, 250))], [500.0])
    grid = mapped(ZONES=zones, MODEL="areal", GROUP_FIELDS=["young", "old"], WHOLE_PEOPLE=True, **site)
    assert (grid.young + grid.old == grid.population).all() and [grid.young.sum(), grid.old.sum()] == [500, 1000]
    assert 200 <= grid.young.max() <= 203


def test_more_people_than_the_zone_has_are_refused_and_a_place_in_no_zone_is_named():
    inputs = town(**TWO, people=[100.0, 100.0])
    assert "east" in refusal("mappopulation", **inputs, **known([at(shapely.Point(1500, 500))], [101.0]))
    result = run("mappopulation", **inputs, **known(at(shapely.points([(5, 5), (9000, 0)])), [10.0, 10.0]))
    assert "feature 2 lies in no zone" in result.log and np.isclose(read(result["OUTPUT"]).population.sum(), 200)
