import numpy as np
import pandas as pd
import pytest
import shapely
from support import read, refusal, run, scratch, write_csv
from town import IDS, PEOPLE, ZONES, box, read_raster, town, write_raster, zone_sums, zones_file

GROWTH = np.linspace(0.8, 1.5, 36)


def projection(ids=IDS):
    """As an office would publish it: a column for each fifth year."""
    return write_csv(
        pd.DataFrame({"Code": ids, "2030": np.round(PEOPLE * GROWTH), "2035": np.round(PEOPLE * GROWTH**2)})
    )


@pytest.fixture
def today():
    return run("mappopulation", **town(), OUTPUT_RASTER=scratch("today.tif"))


def project(**changes):
    return run("projectgrid", **{"ZONES": zones_file(), "ZONE_ID_FIELD": "zone_id", "FORECAST": projection()} | changes)


@pytest.mark.parametrize(("parameter", "output"), [("INPUT", "OUTPUT"), ("INPUT_RASTER", "OUTPUT_RASTER")])
def test_each_zones_cells_grow_with_its_total(today, parameter, output):
    result = project(**{parameter: today[output]}, YEARS="2030 - 2035", OUTPUT_RASTER=scratch("future.tif"))
    grid = read(result["OUTPUT"])
    assert np.allclose(zone_sums(grid, "pop_2035"), np.round(PEOPLE * GROWTH**2))
    ratio = (grid.pop_2030 / read(today["OUTPUT"]).population).groupby([grid.col // 5, grid.row // 5])
    assert np.allclose(ratio.min(), ratio.max()) and np.allclose(ratio.min(), GROWTH, atol=0.005)
    assert np.allclose(read_raster(result["OUTPUT_RASTER"]).reshape(2, -1), grid[["pop_2030", "pop_2035"]].T)


@pytest.mark.parametrize("name", ["forecast.gpkg", "forecast.csv"])
def test_our_own_forecast_is_mapped_for_its_last_year(today, name):
    years = np.arange(2010, 2021)
    history = pd.DataFrame(
        {
            "region": np.repeat(IDS, 11),
            "year": np.tile(years, 36),
            "people": np.outer(PEOPLE, 1.02 ** (years - 2020)).ravel().round(),
        }
    )
    future = run(
        "forecast", INPUT=write_csv(history), POPULATION_FIELD="people", MODEL="trend", HORIZON=5, OUTPUT=scratch(name)
    )["OUTPUT"]
    grid = read(project(INPUT=today["OUTPUT"], FORECAST=future, WHOLE_PEOPLE=True)["OUTPUT"])
    totals = read(future).astype({"year": int, "value": float}).query("year == 2025").value
    assert list(grid.filter(like="pop_")) == ["pop_2025"] and np.allclose(zone_sums(grid, "pop_2025"), totals, atol=1)


def test_ids_that_do_not_match_are_named(today):
    result = project(INPUT=today["OUTPUT"], FORECAST=projection([*IDS[:-1], "stranger"]))
    assert "stranger" in result.log and "z35" in result.log and read(result["OUTPUT"]).pop_2035.isna().sum() == 25
    inputs = {"INPUT": today["OUTPUT"], "ZONES": zones_file(), "ZONE_ID_FIELD": "zone_id"}
    assert "z00" in refusal("projectgrid", **inputs, FORECAST=projection([f"r{number}" for number in range(36)]))
    assert "2035, 2030" in refusal("projectgrid", **inputs, FORECAST=projection(), YEARS="2032")


def test_codes_that_lost_their_leading_zeros_match(today):
    result = project(
        INPUT=today["OUTPUT"],
        ZONES=zones_file(ids=list(range(1, 37))),
        FORECAST=projection([f"{n:03}" for n in range(1, 37)]),
    )
    assert np.allclose(zone_sums(read(result["OUTPUT"]), "pop_2035"), np.round(PEOPLE * GROWTH**2))


def test_a_raster_in_degrees_with_empty_zones_keeps_the_totals():
    pixels = np.zeros((200, 300), np.float32)
    pixels[:80] = -99
    raster = write_raster("world", pixels, 1 / 1200, 26.9, 60.25, nodata=-99, epsg=4326)
    future = project(INPUT_RASTER=raster, OUTPUT=None, OUTPUT_RASTER=scratch("future.tif"))["OUTPUT_RASTER"]
    assert np.isclose(np.nansum(read_raster(future)), np.round(PEOPLE * GROWTH**2).sum())


def test_a_zone_that_the_map_only_partly_covers_is_refused(today):
    zones = zones_file([*ZONES[:-1], shapely.buffer(ZONES[-1], 400)])
    assert "z35" in refusal(
        "projectgrid", INPUT_RASTER=today["OUTPUT_RASTER"], ZONES=zones, ZONE_ID_FIELD="zone_id", FORECAST=projection()
    )


@pytest.mark.parametrize(("parameter", "output"), [("INPUT", "OUTPUT"), ("INPUT_RASTER", "OUTPUT_RASTER")])
@pytest.mark.parametrize("map_goes_on", [True, False])
def test_a_border_cell_counts_only_for_its_part_inside_the_zone(parameter, output, map_goes_on):
    zone = box(490, 470, 1010, 1050)
    whole = box(0, 0, 3000, 3000) if map_goes_on else zone
    even = run("mappopulation", **town([whole], [9000.0], ["all"], MODEL="areal"), OUTPUT_RASTER=scratch("even.tif"))
    grid = read(project(**{parameter: even[output]}, ZONES=zones_file([zone], [1.0], ["z00"]))["OUTPUT"]).dropna()
    share = shapely.area(shapely.intersection(grid.geometry.to_numpy(), zone)) / zone.area
    assert len(grid) == 49 and np.allclose(grid.pop_2035 / grid.pop_2035.sum(), share)
