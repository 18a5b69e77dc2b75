"""Future maps that keep where people live within the cells."""

import numpy as np
import pandas as pd
import pytest
import shapely
from support import read, refusal, run, scratch, write_csv, write_layer
from town import at, box, inside, write_raster, zones_file

# The border runs through a column of cells.
TOWN, FIELDS = box(30, 0, 1030, 1000), box(1030, 0, 3030, 1000)


def zones(people=(10_000.0, 200.0), **fields):
    return zones_file([TOWN, FIELDS], list(people), ["town", "fields"], **fields)


def today(people=(10_000.0, 200.0), **changes):
    inputs = {"ZONES": zones(people), "POPULATION_FIELD": "people", "CELL_SIZE": 100, "MODEL": "areal"}
    return run("mappopulation", **inputs | changes)


def forecast(people, regions=("town", "fields"), year=2030, **fields):
    return write_csv(pd.DataFrame({"region": regions, "year": year, "population": people, **fields}))


def ours(**columns):
    return write_csv(pd.DataFrame({"region": ["town", "fields"], "year": 2030, "kind": "forecast"} | columns))


def project(grid, future, **changes):
    return run(
        "projectgrid", **{"INPUT": grid, "ZONES": zones(), "ZONE_ID_FIELD": "zone_id"} | changes, FORECAST=future
    )


def count(grid, *shapes, **changes):
    return read(run("summarise", INPUT=grid, AREAS=write_layer("areas", list(shapes)), **changes)["OUTPUT"])


@pytest.mark.parametrize("name", ["recorded.gpkg", "no_record.shp"])
def test_an_unchanged_forecast_gives_todays_map(name):
    grid = read(project(today(OUTPUT=scratch(name))["OUTPUT"], forecast([10_000, 200]))["OUTPUT"])
    assert np.allclose(grid.pop_2030, grid.population, rtol=1e-5)


@pytest.mark.parametrize("name", ["recorded.gpkg", "no_record.shp"])
def test_an_empty_zone_grows_on_its_own_ground_and_the_future_is_counted(name):
    future = project(today((10_000.0, 0.0), OUTPUT=scratch(name))["OUTPUT"], forecast([10_000, 4000]))["OUTPUT"]
    assert np.allclose(count(future, FIELDS, box(2030, 0, 3030, 1000)).estimate, [4000, 2000], rtol=1e-4)


def test_an_empty_zone_does_not_grow_on_excluded_ground():
    lake = box(1030, 0, 2050, 1000)
    grid = today((10_000.0, 0.0), EXCLUDE=write_layer("lake", [lake]))["OUTPUT"]
    counted = count(project(grid, forecast([10_000, 4000]))["OUTPUT"], lake, FIELDS)
    assert np.allclose(counted.estimate, [0, 4000], atol=0.1)


@pytest.mark.parametrize("cells", ["squares", "hexagons", "degrees"])
def test_regions_need_not_be_the_zones(cells):
    if cells == "hexagons":
        extent = "499800,503300,6669800,6671200 [EPSG:32635]"
        made = run("native:creategrid", TYPE=4, EXTENT=extent, HSPACING=150, VSPACING=150, CRS="EPSG:32635")["OUTPUT"]
        grid = run("decompose", INPUT=made, ZONES=zones(), POPULATION_FIELD="people", MODEL="areal")["OUTPUT"]
    elif cells == "degrees":
        template = write_raster("template", np.ones((2, 2)), 1 / 600, 26.9, 60.3, epsg=4326)
        grid = today(CELL_SIZE=None, TEMPLATE=template)["OUTPUT"]
    else:
        grid = today()["OUTPUT"]
    south, north = box(30, 0, 3030, 450), box(30, 450, 3030, 1000)
    regions = zones_file([south, north], [0.0, 0.0], ["south", "north"])
    future = project(grid, forecast([2 * 4590, 5610], ["south", "north"]), ZONES=regions)["OUTPUT"]
    expected = [2 * 4590, 5610, 2 * 4500 + 5500]
    assert np.allclose(count(future, south, north, TOWN).estimate, expected, rtol=1e-3)
    assert np.isclose(read(future).pop_2030.sum(), 2 * 4590 + 5610)


@pytest.mark.parametrize("name", ["recorded.gpkg", "no_record.shp"])
def test_a_development_gets_its_people_from_its_year(name):
    site, point = box(2500, 200, 2700, 400), at(shapely.Point(1550, 550))
    plans = write_layer("plans", [site], homes=[900.0], opens=[2028.0])
    future = forecast([10_000, 200, 10_000, 1100], ["town", "fields"] * 2, [2025, 2025, 2030, 2030])
    fields = {"DEVELOPMENTS_PEOPLE_FIELD": "homes", "DEVELOPMENTS_YEAR_FIELD": "opens"}
    grid = today(OUTPUT=scratch(name))["OUTPUT"]
    result = project(grid, future, YEARS="2025-2030", DEVELOPMENTS=plans, **fields)["OUTPUT"]
    assert np.allclose(inside(read(result), site)[["pop_2025", "pop_2030"]].sum(), [4, 904])
    assert np.allclose(count(result, site, FIELDS).estimate, [904, 1100], rtol=1e-4)
    too_many = write_layer("plans", [point], homes=[1200.0], opens=[2028.0])
    inputs = {"INPUT": grid, "ZONES": zones(), "ZONE_ID_FIELD": "zone_id", "FORECAST": future}
    assert "zone fields" in refusal("projectgrid", **inputs, DEVELOPMENTS=too_many, **fields)


def test_a_zone_has_its_part_of_a_development_and_a_future_map_can_be_projected_again():
    both = zones_file([shapely.union(TOWN, FIELDS)], [0.0], ["both"])
    plans = write_layer("plans", [box(930, 200, 1430, 400)], population=[1000.0])
    first = project(today()["OUTPUT"], forecast([11_200], ["both"]), ZONES=both, DEVELOPMENTS=plans)["OUTPUT"]
    assert np.allclose(count(first, TOWN, FIELDS).estimate, [10_200, 1000], rtol=1e-5)
    second = project(first, forecast([20_400, 1000], year=2040), CELL_FIELD="pop_2030")["OUTPUT"]
    assert np.allclose(count(second, TOWN, box(1030, 200, 1430, 400)).estimate, [20_400, 808], rtol=1e-4)


def test_an_unknown_zone_takes_the_density_of_the_rest_of_its_region():
    both = zones_file([shapely.union(TOWN, FIELDS)], [0.0], ["both"])
    future = project(today((10_000.0, None))["OUTPUT"], forecast([3000], ["both"]), ZONES=both)["OUTPUT"]
    assert np.allclose(count(future, TOWN, FIELDS).estimate, [1000, 2000])


def test_an_empty_region_does_not_grow_in_a_sliver_of_its_neighbour():
    regions = zones_file([box(30, 0, 1025, 1000), box(1025, 0, 3030, 1000)], [0.0, 0.0], ["town", "fields"])
    future = project(today((10_000.0, 0.0))["OUTPUT"], forecast([10_000, 4010]), ZONES=regions)["OUTPUT"]
    assert np.allclose(count(future, FIELDS).estimate, 4000, rtol=1e-4)


def test_a_region_takes_only_its_share_of_a_border_cell_where_a_map_with_no_record_goes_on():
    west = zones_file([box(30, 0, 555, 1000)], [0.0], ["west"])
    future = read(
        project(today(OUTPUT=scratch("plain.shp"))["OUTPUT"], forecast([5250], ["west"]), ZONES=west)["OUTPUT"]
    )
    assert inside(future, box(500, 0, 600, 1000)).pop_2030.sum() == pytest.approx(550, rel=1e-4)


def test_todays_groups_and_bounds_are_not_left_beside_a_future_year():
    grid = today(ZONES=zones(young=[2000.0, 50.0]), GROUP_FIELDS=["young"])["OUTPUT"]
    future = read(project(grid, forecast([20_000, 400]))["OUTPUT"])
    assert {"population", "pop_2030"} <= set(future) and not {"young", "lower_80", "upper_80"} & set(future)


def test_a_whole_region_has_the_bounds_of_its_forecast():
    future = ours(variable="population", value=[11_000, 300], lower_80=[10_500, 280], upper_80=[11_500, 320])
    town = count(project(today()["OUTPUT"], future)["OUTPUT"], TOWN)
    assert np.allclose(town[["estimate", "lower_80", "upper_80"]], [[11_000, 10_500, 11_500]], rtol=0.003)


def test_age_bands_and_scenarios_are_mapped():
    rows = pd.MultiIndex.from_product([["baseline", "High"], ["town", "fields"], ["total", "0-64", "65+"]])
    table = rows.to_frame(index=False, name=["scenario", "region", "band"]).assign(year=2030, kind="forecast")
    bands = write_csv(table.assign(value=[1000, 700, 300, 100, 60, 40, 2000, 1500, 500, 100, 60, 40]))
    grid = today()["OUTPUT"]
    baseline = read(project(grid, bands, WHOLE_PEOPLE=True)["OUTPUT"])
    assert (baseline.pop_2030_0_64 + baseline.pop_2030_65plus == baseline.pop_2030).all()
    assert baseline.pop_2030_65plus.sum() == 340
    high = project(grid, bands, SCENARIO="high")["OUTPUT"]
    assert np.allclose(count(high, TOWN, FIELDS="pop_2030_65plus").estimate, 500)
    inputs = {"INPUT": grid, "ZONES": zones(), "ZONE_ID_FIELD": "zone_id"}
    assert "baseline, High" in refusal("projectgrid", **inputs, FORECAST=bands, SCENARIO="low")
    assert "BANDS" in refusal("projectgrid", **inputs, FORECAST=ours(age=0, sex="male", value=[1, 2]))
