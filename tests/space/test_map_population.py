import re
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import shapely
from checkout import qgis_process
from osgeo import gdal
from qgis.core import QgsProcessingException, QgsProcessingFeedback
from support import read, refusal, run, scratch, write_layer
from town import (
    IDS,
    PEOPLE,
    SHOPS,
    ZONES,
    X,
    Y,
    at,
    box,
    chain_inputs,
    inside,
    mapped,
    read_raster,
    reprojected,
    town,
    zone_sums,
    zones_file,
)

from popdecomp.core.mapping import sampling, tiling
from popdecomp.core.mapping.support import MeasuredSupport
from popdecomp.core.models.catalogue import MODELS

SHIFTED = list(shapely.transform(ZONES, lambda xy: xy + np.array([37, 61])))


@pytest.mark.parametrize("model", [model for model in MODELS if model not in ("areal", "proportional")])
def test_every_model_keeps_totals_and_follows_the_shops(model):
    grid = mapped(MODEL=model)
    assert np.allclose(zone_sums(grid), PEOPLE) and np.allclose(grid.density, grid.population * 100)
    assert ((grid.lower_80 >= 0) & (grid.lower_80 <= grid.population) & (grid.population <= grid.upper_80)).all()
    columns = grid[["population", "poi"]]
    within = columns - columns.groupby([grid.row // 5, grid.col // 5]).transform("mean")
    assert within.population.corr(within.poi) > 0.3


def test_zones_that_share_a_cell_get_its_weight_by_their_buildings_there():
    zones = [box(0, 0, 150, 100), box(150, 0, 400, 100)]
    houses = write_layer("houses", [box(left, 40, left + 15, 55) for left in (20, 120, 220)])
    grid = mapped(zones=zones, people=[200.0, 100.0], ids=["west", "east"], POINTS=None, BUILDINGS=houses, MODEL="auto")
    assert grid.population[2] > 95  # the east has no house in the cell that it shares


def test_the_log_says_when_counts_are_taken_for_thousands():
    in_people, in_thousands = (
        run("mappopulation", **town(people=[n / unit for n in PEOPLE], POINTS=None, MODEL="auto")) for unit in (1, 1000)
    )
    assert "to be thousands" in in_thousands.log and "to be thousands" not in in_people.log


def test_the_planted_rule_is_recovered_without_rescaling():
    grid = mapped(KEEP_TOTALS=False)
    assert np.allclose(grid.population, 150 / 25 + 8 * grid.poi / 100)
    assert not np.allclose(
        zone_sums(mapped(MODEL="knn", KEEP_TOTALS=False, people=PEOPLE[::-1])), PEOPLE[::-1], rtol=0.01
    )


def test_cells_that_zones_share_are_split_by_area():
    grid = mapped(zones=SHIFTED, MODEL="areal")
    overlap = shapely.area(shapely.intersection(grid.geometry.to_numpy()[:, None], SHIFTED))
    assert len(grid) == 961 and np.allclose(grid.population, overlap @ PEOPLE / 500**2)


@pytest.mark.parametrize("side", [10, 1e-3])
def test_a_zone_smaller_than_a_cell_is_not_lost(side):
    tower = box(3010, 10, 3010 + side, 10 + side)
    grid = mapped(zones=[*ZONES, tower], people=[*PEOPLE, 400.0], ids=[*IDS, "tower"])
    assert np.isclose(inside(grid, tower.buffer(70)).population.sum(), 400)


def test_excluded_ground_is_empty_unless_it_is_the_whole_zone():
    lakes = write_layer("lake", [box(0, 0, 750, 500), box(0, 0, 750, 500), box(1000, 1000, 1100, 1100)])
    grid = mapped(EXCLUDE=lakes, MODEL="areal")
    assert np.allclose(zone_sums(grid), PEOPLE) and np.allclose(inside(grid, ZONES[0]).population, PEOPLE[0] / 25)
    assert np.allclose(inside(grid, box(500, 0, 1000, 100)).population, np.array([0, 0, 0.5, 1, 1]) * PEOPLE[6] / 12.5)
    assert np.allclose(zone_sums(mapped(EXCLUDE=write_layer("sea", [box(-9, -9, 3009, 3009)]))), PEOPLE)


def test_a_zone_whose_weights_are_all_negative_is_spread_by_area():
    shops = [shop for shop in SHOPS if not ZONES[0].contains(shop)]
    people = [max(20.0 * shapely.contains(zone, shops).sum() - 300, 5) for zone in ZONES]
    result = run("mappopulation", **town(people=people, POINTS=write_layer("shops", shops)))
    assert np.allclose(inside(read(result["OUTPUT"]), ZONES[0]).population, 0.2) and "spread by area" in result.log


def test_an_unknown_population_is_null_and_zero_is_zero():
    people = [0.0, *PEOPLE[1:-1], None]
    result = run("mappopulation", **town(zones=SHIFTED, people=people, ZONE_ERRORS=scratch("errors.gpkg")))
    grid, errors = read(result["OUTPUT"]), read(result["ZONE_ERRORS"])
    assert grid.population.isna().sum() == grid.upper_80.isna().sum() == 25 and np.isclose(
        grid.population.sum(), sum(people[:-1])
    )
    assert inside(grid, box(0, 0, 500, 500)).upper_80.sum() == 0
    assert errors.sum_re.isna().tolist() == [True, *[False] * 34, True] and np.allclose(
        errors["sum"][:-1] - errors.sum_err[:-1], people[:-1]
    )
    assert "zone z35 is unknown" in result.log


def test_populations_typed_as_text_are_numbers():
    typed = [f" {people:,.0f}" for people in np.multiply(PEOPLE, 1001)]
    assert np.allclose(zone_sums(mapped(people=typed)), np.multiply(PEOPLE, 1001))


def test_bad_zones_are_refused_by_name():
    assert "z35" in refusal("mappopulation", **town(people=[*PEOPLE[:-1], -5.0]))
    assert "z35" in refusal("mappopulation", **town(people=[*map(str, PEOPLE[:-1]), "many"]))
    assert "z35" in refusal("mappopulation", **town(zones=[*ZONES[:-1], None]))
    assert "dissolve" in refusal("mappopulation", **town(ids=[*IDS[:-1], "z00"]))
    assert "zone_id, people" in refusal("mappopulation", **town(POPULATION_FIELD="pop"))
    assert "No zone" in refusal("mappopulation", **town(people=[None] * 36))


def test_overlapping_zones_are_each_placed_once_and_only_real_overlap_is_logged():
    slivers = run("mappopulation", **town(zones=list(shapely.buffer(ZONES, 0.5, join_style="mitre"))))
    assert np.isclose(read(slivers["OUTPUT"]).population.sum(), sum(PEOPLE)) and "overlaps" not in slivers.log
    real = run(
        "mappopulation", **town(zones=[*ZONES, box(0, 0, 300, 500)], people=[*PEOPLE, 90.0], ids=[*IDS, "extra"])
    )
    assert np.isclose(zone_sums(read(real["OUTPUT"]))[0], PEOPLE[0] + 90) and "extra" in real.log


def test_odd_polygons_keep_their_people():
    bow_tie = at(shapely.Polygon([(0, 0), (500, 500), (500, 0), (0, 500)]))
    overlapping_parts = shapely.MultiPolygon([box(0, 500, 500, 800), box(0, 700, 500, 1000)])
    holed = ZONES[2].difference(box(100, 1100, 200, 1200))
    zones = [bow_tie, overlapping_parts, holed, shapely.force_3d(ZONES[3], 9), *ZONES[4:], shapely.Polygon()]
    grid = mapped(
        zones=[shapely.force_3d(zone) for zone in zones], people=[*PEOPLE, 0.0], ids=[*IDS, "empty"], MODEL="areal"
    )
    assert np.allclose(zone_sums(grid), PEOPLE) and np.allclose(inside(grid, ZONES[1]).population, PEOPLE[1] / 25)


@pytest.mark.parametrize("epsg", [4326, 3857])
def test_zones_in_any_crs_give_the_same_map(epsg):
    assert np.allclose(mapped(ZONES=reprojected(zones_file(), epsg)).population, mapped().population, rtol=1e-5)


@pytest.mark.parametrize("options", [["-wrapdateline", "-nlt", "PROMOTE_TO_MULTI"], []])
def test_zones_across_the_180th_meridian(options):
    def in_fiji(shapes):
        return shapely.transform(shapes, lambda xy: xy + np.array([818_000 - X, 8_140_000 - Y]))

    zones, shops = (
        write_layer("z", in_fiji(ZONES), 32760, zone_id=IDS, people=PEOPLE),
        write_layer("s", in_fiji(SHOPS), 32760),
    )
    in_degrees = reprojected(zones, 4326, *options)
    assert np.ptp(shapely.get_coordinates(read(in_degrees).geometry.to_numpy())[:, 0]) > 359
    sources = {"POINTS": reprojected(shops, 4326), "LANDUSE": in_degrees}
    grid = mapped(ZONES=in_degrees, **sources, CRS="EPSG:32760")
    assert np.allclose(grid.groupby("cell_id").land.sum()[grid.query("population > 1").cell_id], 1, atol=0.01)
    assert np.allclose(grid.query("population > 1").poi, mapped(ZONES=zones, POINTS=shops).poi)
    chosen = mapped(ZONES=in_degrees, **sources)
    assert 900 <= len(chosen) < 1100 and np.isclose(chosen.population.sum(), sum(PEOPLE))


def test_an_island_far_away_needs_no_huge_array():
    island = shapely.box(X + 100_000, Y - 3e6, X + 100_200, Y - 3e6 + 100)
    grid = mapped(zones=[*ZONES, island], people=[*PEOPLE, 70.0], ids=[*IDS, "island"])
    assert len(grid) == 902 and np.isclose(inside(grid, island).population.sum(), 70)


@pytest.mark.parametrize("count", [1, 2, 5])
@pytest.mark.parametrize("model", ["auto", "bsr"])
def test_a_handful_of_zones_is_enough(count, model):
    few = slice(13, 13 + count)
    assert np.allclose(
        zone_sums(mapped(zones=ZONES[few], people=PEOPLE[few], ids=IDS[few], MODEL=model), zones=ZONES[few]),
        PEOPLE[few],
    )


def test_no_source_at_all_still_gives_a_map():
    assert np.allclose(zone_sums(mapped(POINTS=None, MODEL="auto")), PEOPLE)


def test_order_of_features_changes_nothing():
    backward = mapped(
        zones=ZONES[::-1], people=PEOPLE[::-1], ids=IDS[::-1], POINTS=write_layer("s", SHOPS[::-1]), MODEL="auto"
    )
    assert np.allclose(backward.population, mapped(MODEL="auto").population)


@pytest.mark.parametrize("sampled", [False, True])
@pytest.mark.parametrize("options", [{"MODEL": "auto"}, {"WHOLE_PEOPLE": True}])
def test_the_tile_size_changes_nothing(options, sampled, monkeypatch):
    if sampled:
        monkeypatch.setattr(sampling, "MOST_TRAINING_CELLS", 400)
        monkeypatch.setattr(sampling, "_LEAST_ZONES", 20)
        monkeypatch.setattr(sampling, "_LEAST_SIDE", 4)
        monkeypatch.setattr(tiling, "MOST_TRAINING_CELLS", 400)
    blobs = shapely.buffer(SHOPS[:30], 130)
    inputs = town(
        zones=SHIFTED, LANDUSE=write_layer("land.shp", blobs), EXCLUDE=write_layer("lake", blobs[:3]), **options
    )
    whole, tiled = (
        run("mappopulation", **inputs, TILE_SIZE=size, OUTPUT_RASTER=scratch("r.tif")) for size in (None, 8)
    )
    assert ("sample of" in whole.log) == sampled
    pd.testing.assert_frame_equal(read(whole["OUTPUT"]), read(tiled["OUTPUT"]), rtol=1e-6)
    assert np.allclose(read_raster(whole["OUTPUT_RASTER"]), read_raster(tiled["OUTPUT_RASTER"]))
    assert np.isclose(read(tiled["OUTPUT"]).population.sum(), sum(PEOPLE))


@pytest.mark.parametrize(("room", "measured_again"), [(1e9, False), (1, True)])
def test_tiles_measured_for_the_sample_are_kept_while_there_is_room(room, measured_again, monkeypatch):
    for module in (sampling, tiling):
        monkeypatch.setattr(module, "MOST_TRAINING_CELLS", 800)
    monkeypatch.setattr(tiling, "_MOST_BYTES_KEPT", room)
    windows, measure = [], MeasuredSupport.tile

    def noting(support, window, *arguments, **options):
        windows.append(window)
        return measure(support, window, *arguments, **options)

    monkeypatch.setattr(MeasuredSupport, "tile", noting)
    result = run("mappopulation", **town(), TILE_SIZE=15)
    assert "sample of" in result.log and (len(windows) > 4) == measured_again
    assert np.isclose(read(result["OUTPUT"]).population.sum(), sum(PEOPLE))


def test_groups_hold_in_every_zone_and_whole_ones_add_up_in_every_cell():
    women = np.round(np.multiply(PEOPLE, np.linspace(0.3, 0.7, 36)))
    zones = zones_file(women=women, men=PEOPLE - women, density=[None, *np.multiply(PEOPLE[1:], 2)])
    for whole in (False, True):
        grid = mapped(ZONES=zones, GROUP_FIELDS=["women", "men", "density"], WHOLE_PEOPLE=whole)
        assert np.allclose(zone_sums(grid, "women"), women) and np.allclose(grid.women + grid.men, grid.population)
        assert (
            np.allclose(zone_sums(grid, "density_2")[1:], np.multiply(PEOPLE[1:], 2))
            and grid.density_2.isna().sum() == 25
        )
    assert grid.population.dtype.kind == "i" and (grid.population - mapped().population).abs().max() < 1


def test_each_class_of_zones_gets_its_own_model():
    east = np.arange(36) >= 18
    people = np.where(east, 1200 - np.array(PEOPLE) / 2, PEOPLE)
    zones = zones_file(people=people, side=np.where(east, "east", "west"))
    grid = mapped(ZONES=zones, PARTITION_FIELD="side")
    slopes = grid.groupby(grid.col >= (X + 1500) / 100).apply(
        lambda half: np.polyfit(half.poi / 100, half.population, 1)[0]
    )
    assert np.allclose(slopes, [8, -4])


def test_the_raster_holds_the_same_people_as_the_cells():
    result = run(
        "mappopulation",
        **town(people=[None, *PEOPLE[1:]], CELL_SIZE=10),
        OUTPUT_RASTER=scratch("a.tif"),
        BOUNDS_RASTER=scratch("b.tif"),
        OUTPUT=None,
    )
    (people,), (lower, upper) = read_raster(result["OUTPUT_RASTER"]), read_raster(result["BOUNDS_RASTER"])
    assert np.allclose(
        people.reshape(6, 50, 6, 50).sum(axis=(1, 3))[::-1].T.ravel(), [np.nan, *PEOPLE[1:]], equal_nan=True
    )
    assert not (lower > people).any() and not (upper < people).any() and np.nansum(upper) > np.nansum(lower)
    with gdal.Open(result["OUTPUT_RASTER"]) as raster:
        assert raster.GetGeoTransform() == (X, 10, 0, Y + 3000, 0, -10)
        assert (
            raster.GetRasterBand(1).GetBlockSize() == [256, 256]
            and raster.GetMetadata("IMAGE_STRUCTURE")["COMPRESSION"]
        )


def test_each_district_gets_a_file_of_its_own_people():
    zones = zones_file(SHIFTED, district=["../West"] * 18 + ["东"] * 18)
    result = run("mappopulation", **town(ZONES=zones), DISTRICT_FIELD="district", OUTPUT_FOLDER=scratch("districts"))
    files = sorted(Path(result["OUTPUT_FOLDER"]).iterdir())
    assert [file.name for file in files] == ["district_west.gpkg", "district_东.gpkg"]
    west, east = map(read, files)
    assert (set(west.district), set(east.district)) == ({"../West"}, {"东"})
    assert np.allclose([west.population.sum(), east.population.sum()], [sum(PEOPLE[:18]), sum(PEOPLE[18:])])
    together = pd.concat([west, east]).groupby("cell_id").population.sum()
    assert np.allclose(together, read(result["OUTPUT"]).sort_values("cell_id").population)


def test_a_district_file_does_not_replace_the_zones():
    zones = write_layer("district_a", ZONES, people=PEOPLE, zone_id=IDS, district=["a"] * 36)
    folder = str(Path(zones).parent)
    assert "ZONES" in refusal("mappopulation", **town(ZONES=zones), DISTRICT_FIELD="district", OUTPUT_FOLDER=folder)


def test_the_chain_of_steps_equals_the_single_step():
    chained = read(run("decompose", **chain_inputs())["OUTPUT"])
    pd.testing.assert_frame_equal(chained, mapped(MODEL="auto"))


def test_the_error_is_reported_beside_that_of_area():
    result = run("mappopulation", **town())
    assert result["MISPLACED"] < 1 < 5 < result["AREAL_MISPLACED"]
    assert re.search(rf"About {result['EXPECTED_MISPLACED']:.0f}% .* against \d+% if they were spread", result.log)
    assert result.progress == sorted(result.progress) and len(result.progress) > 3 and result.progress[-1] == 100


def test_a_missing_library_is_refused_with_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "xgboost", None)
    assert "pip install --upgrade xgboost" in refusal("mappopulation", **town(MODEL="boosted"))


@pytest.mark.parametrize("percent", [1, 50, 86])
def test_a_cancelled_run_keeps_earlier_files(percent):
    feedback, earlier = QgsProcessingFeedback(), Path(scratch("people.tif"))
    feedback.progressChanged.connect(lambda done: done >= percent and feedback.cancel())
    earlier.write_text("earlier")
    with pytest.raises(QgsProcessingException, match="Cancelled"):
        run("mappopulation", feedback, **town(), OUTPUT_RASTER=str(earlier), OUTPUT=str(earlier.with_suffix(".gpkg")))
    assert list(earlier.parent.iterdir()) == [earlier] and earlier.read_text() == "earlier"


def test_it_runs_through_qgis_process(process_env):
    result = qgis_process(
        process_env, "popdecomp:mappopulation", **town(), OUTPUT=scratch("a.gpkg"), REPORT=scratch("a.html")
    )
    assert np.allclose(zone_sums(read(result["OUTPUT"])), PEOPLE) and result["MISPLACED"] < 1
    assert "<img" in Path(result["REPORT"]).read_text()
