"""Exact counts through the toolbox: the record in each kind of output, and what `summarise` makes of it."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import shapely
from osgeo import gdal, ogr
from qgis.core import QgsProject, QgsVectorFileWriter, QgsVectorLayer
from support import read, refusal, run, scratch, write_csv, write_layer
from town import X, Y, at, box, reprojected, write_raster

import popdecomp
from popdecomp.core.counting import borders
from popdecomp.core.counting.areas import Polygons

TWO = [box(30, 0, 1030, 1000), box(1030, 0, 3030, 1000)]
BY_AREA = "split by area"


def two_zones(people=(10_000.0, 4000.0), **changes):
    """Their border runs through a column of cells."""
    zones = write_layer("zones", TWO, zone_id=["town", "fields"], population=people, young=[1000.0, 2000.0])
    return {"ZONES": zones, "CELL_SIZE": 100, "MODEL": "areal"} | changes


def counted(areas, **inputs):
    result = run("summarise", AREAS=areas if isinstance(areas, str) else write_layer("areas", areas), **inputs)
    return read(result["OUTPUT"]), result


def is_exact(**given):
    zones, result = counted(TWO, **given)
    exact = np.allclose(zones.estimate, [10_000, 4000], rtol=1e-6)
    assert exact == (BY_AREA not in result.log) == ("lower_80" in zones)
    assert not exact or np.allclose(zones[["lower_80", "upper_80"]].T, [10_000, 4000])
    return exact


@pytest.mark.parametrize("more", [{}, {"TILE_SIZE": 8}, {"WHOLE_PEOPLE": True}, {"CRS": "EPSG:3067"}])
def test_zones_get_their_census_back_from_a_geopackage_and_a_geotiff(more):
    result = run("mappopulation", **two_zones(**more), OUTPUT_RASTER=scratch("people.tif"))
    assert is_exact(INPUT=shutil.copy(result["OUTPUT"], scratch("copy.gpkg")))
    assert is_exact(INPUT_RASTER=shutil.copy(result["OUTPUT_RASTER"], scratch("copy.tif")))
    assert [layer.GetName() for layer in ogr.Open(result["OUTPUT"])] == ["output"]


def test_a_layer_among_others_keeps_its_own_record():
    path = write_layer("project", TWO)
    for people in ((1.0, 2.0), (10_000.0, 4000.0)):
        layer = run("mappopulation", **two_zones(people), OUTPUT=f"ogr:dbname='{path}' table=\"people\" (geom)")[
            "OUTPUT"
        ]
    assert is_exact(INPUT=layer)


def test_a_temporary_layer_keeps_its_record_when_made_permanent_in_a_saved_project():
    layer, project = run("mappopulation", **two_zones(), OUTPUT="TEMPORARY_OUTPUT")["OUTPUT"], QgsProject()
    assert is_exact(INPUT=layer)
    options = QgsVectorFileWriter.SaveVectorOptions()
    QgsVectorFileWriter.writeAsVectorFormatV3(layer, path := scratch("kept.gpkg"), project.transformContext(), options)
    layer.setDataSource(path, "kept", "ogr")
    project.addMapLayer(layer)
    assert project.write(saved := scratch("project.qgz")) and (reopened := QgsProject()).read(saved)
    assert is_exact(INPUT=reopened.mapLayersByName("kept")[0])


def test_a_map_that_was_changed_or_converted_is_counted_by_area():
    result = run("mappopulation", **two_zones(GROUP_FIELDS=["young"]), OUTPUT_RASTER=scratch("people.tif"))
    assert not is_exact(INPUT=run("mappopulation", **two_zones(), OUTPUT=scratch("people.shp"))["OUTPUT"])
    layer = QgsVectorLayer(result["OUTPUT"])
    layer.startEditing()
    layer.changeAttributeValue(5, layer.fields().indexOf("young"), 5000.0)
    zones, both = counted(TWO, INPUT=layer, FIELDS=["population", "young"])
    assert np.allclose(zones.estimate, [10_000, 4000]) and zones.est_young.sum() > 7500 and BY_AREA in both.log
    layer.deleteFeature(9)
    assert not is_exact(INPUT=layer)
    layer.rollBack()
    assert is_exact(INPUT=layer)
    layer.setCrs(type(layer.crs())("EPSG:32634"))
    assert "No feature" in refusal("summarise", INPUT=layer, AREAS=two_zones()["ZONES"])

    cut_short = shutil.copy(result["OUTPUT_RASTER"], scratch("short.tif"))
    with open(cut_short, "r+b") as file:
        file.truncate(file.seek(0, 2) - 200)
    with gdal.Open(result["OUTPUT_RASTER"], gdal.GA_Update) as raster:
        raster.GetRasterBand(1).WriteArray(np.zeros((10, 5)))
    assert not is_exact(INPUT_RASTER=result["OUTPUT_RASTER"]) and not is_exact(INPUT_RASTER=cut_short)


def test_each_district_has_its_own_people_alone():
    folder = run("mappopulation", **two_zones(DISTRICT_FIELD="zone_id"), OUTPUT_FOLDER=scratch("all"))["OUTPUT_FOLDER"]
    zones, _ = counted(TWO, INPUT=f"{folder}/district_town.gpkg")
    assert np.allclose(zones.estimate, [10_000, np.nan], equal_nan=True)


def test_cells_of_any_shape_have_a_record():
    points = shapely.MultiPoint(np.random.default_rng(0).uniform((X, Y), (X + 3100, Y + 1000), (60, 2)))
    frame, lake = box(0, -9, 3100, 1009), box(500, 100, 1500, 300)
    cells = write_layer("cells", shapely.intersection(shapely.get_parts(shapely.voronoi_polygons(points)), frame))
    grid = run("decompose", INPUT=cells, **two_zones(EXCLUDE=write_layer("lake", [lake])))["OUTPUT"]
    assert is_exact(INPUT=grid) and counted([lake], INPUT=grid)[1]["TOTAL"] == 0
    assert np.allclose(counted(grid, INPUT=grid)[0].estimate, read(grid).population, atol=0.01, equal_nan=True)


def test_nobody_is_on_excluded_ground_unless_a_zone_has_no_other():
    river, islet = at(shapely.LineString([(0, 20), (3100, 900)])).buffer(25), box(3100, 0, 3170, 70)
    zones = write_layer("zones", [*TWO, islet], population=[10_000, 4000, 49])
    grid = run("mappopulation", **two_zones(ZONES=zones, EXCLUDE=write_layer("wet", [river, islet.buffer(9)])))
    assert counted([river, box(3100, 0, 3110, 70)], INPUT=grid["OUTPUT"])[0].estimate.tolist() == pytest.approx(
        [0, 7], abs=1e-4
    )


def test_an_unknown_zone_gets_null_and_an_empty_one_zero():
    for people, expected in (((10_000.0, None), np.nan), ((10_000.0, 0.0), 0)):
        zones, result = counted(
            reprojected(write_layer("a", TWO), 4326), INPUT=run("mappopulation", **two_zones(people))["OUTPUT"]
        )
        assert np.allclose(zones.estimate.astype(float), [10_000, expected], equal_nan=True)
        assert result["TOTAL"] == pytest.approx(10_000)


def test_overlapping_areas_have_totals_that_count_each_person_once():
    grid = run("mappopulation", **two_zones(GROUP_FIELDS=["young"]))["OUTPUT"]
    areas = [box(30, 0, 630, 1000), box(330, 0, 1030, 1000), box(2030, 0, 3030, 1000)]
    _, result = counted(areas, INPUT=grid, FIELDS=["population", "young"], TOTALS=scratch("totals.gpkg"))
    totals = read(result["TOTALS"])
    assert np.allclose(totals[["estimate", "sum"]], [[12_000, 15_000], [2000, 2300]])
    assert np.allclose([result["TOTAL"], result["TOTAL_ONCE"]], [15_000, 12_000])
    assert result["TOTAL_ONCE_LOWER_80"] < 12_000 < result["TOTAL_ONCE_UPPER_80"]


def test_zones_deep_inside_an_area_count_as_their_cells_do(monkeypatch):
    zones = write_layer(
        "zones",
        [box(230 * x, 230 * y, 230 * x + 230, 230 * y + 230) for x, y in np.ndindex(20, 20)],
        population=np.arange(400.0),
    )
    people = popdecomp.map_population(zones, cell_size=50, model="areal", tile_size=16)
    discs = [at(shapely.Point(x, 2300)).buffer(radius) for x, radius in ((2000, 2100), (3500, 1500), (900, 60))]
    areas = write_layer("areas", [discs[0].difference(box(1500, 1500, 1510, 1510)), *discs[1:]])
    inside, is_cut = borders.zones_inside(people.record.zone_boxes, Polygons(np.array(discs), np.arange(3), 3))
    assert len(inside.zone) > 100 and np.bincount(inside.zone).max() == 2 and not is_cut[inside.zone].any()
    quick = people.count(areas)
    monkeypatch.setattr(borders, "_ZONES_WORTH_TRYING", np.inf)
    by_cells, columns = people.count(areas), ["estimate", "lower_80", "upper_80"]
    assert np.allclose(quick[columns], by_cells[columns], rtol=1e-7)
    assert quick.attrs["population"] == pytest.approx(by_cells.attrs["population"], rel=1e-7)


def test_bounds_are_never_added_up():
    result = run("mappopulation", **two_zones(), BOUNDS_RASTER=scratch("bounds.tif"))
    halves, total = counted([box(30, 0, 555, 1000), box(555, 0, 1030, 1000)], INPUT=result["OUTPUT"])
    assert (halves.upper_80 - halves.lower_80 > 100).all() and 0 < total["EXPECTED_MISPLACED"] < 50
    assert [total["TOTAL_LOWER_80"], total["TOTAL_UPPER_80"]] == pytest.approx([10_000] * 2)
    for given in ({"INPUT": result["OUTPUT"], "FIELDS": "upper_80"}, {"INPUT_RASTER": result["BOUNDS_RASTER"]}):
        assert "not people" in refusal("summarise", **given, AREAS=two_zones()["ZONES"])


def test_a_person_in_the_wrong_one_of_two_areas_is_misplaced_once():
    grid, halves = run("mappopulation", **two_zones())["OUTPUT"], [box(30, 0, 1030, 500), box(30, 500, 1030, 1000)]
    (half, alone), (_, both) = counted(halves[:1], INPUT=grid), counted(halves, INPUT=grid)
    assert alone["EXPECTED_MISPLACED"] == pytest.approx(2 * both["EXPECTED_MISPLACED"], rel=1e-3)
    usual_error = 0.8 * (half.upper_80[0] - half.lower_80[0]) / 2.56  # of a normal distribution
    assert alone["EXPECTED_MISPLACED"] == pytest.approx(100 * usual_error / 5000, rel=0.3)


def test_a_stray_border_does_not_make_an_unknown_area_known_and_a_partly_known_one_is_logged():
    grid = run("mappopulation", **two_zones((10_000.0, None)))["OUTPUT"]
    areas, result = counted([box(1025, 0, 3030, 500), box(780, 500, 1780, 1000)], INPUT=grid)
    assert np.allclose(areas.estimate, [np.nan, 1250], equal_nan=True) and "1, with 25% of their ground" in result.log


def test_exposure_by_depth_and_zone():
    depth, inputs = np.zeros((20, 50), np.float32), two_zones()
    depth[:10], depth[:4], depth[15:, :10] = 0.7, 2.5, -9999  # it ends 530 m short of the east
    flood = write_raster("flood", depth, 50, X, Y + 1000, nodata=-9999)
    given = {"INPUT": run("mappopulation", **inputs)["OUTPUT"], "AREAS": inputs["ZONES"], "HAZARD": flood}
    table = read(run("summarise", **given, BREAKS="0,7; 2", EXPOSURE=scratch("exposure.gpkg"))["EXPOSURE"])
    assert np.allclose(table.estimate, [3825, 3000, 2000, 1175, 1470, 882, 588, 1060])
    assert table.label[:4].tolist() == ["under 0.7", "0.7 to under 2", "2 or more", "no data"]
    assert table["class"][:3].tolist() == [0, 1, 2] and table.zone_id[4] == "fields"
    assert (table.lower_80 < table.estimate).all() and (table.estimate < table.upper_80).all()
    own = read(run("summarise", **given, EXPOSURE=scratch("exposure.csv"))["EXPOSURE"])
    assert own.label[:3].tolist() == ["0", "0.7", "2.5"]
    assert "rising" in refusal("summarise", **given, BREAKS="2; 1", EXPOSURE=scratch("exposure.gpkg"))
    assert "go together" in refusal("summarise", **given)


def test_a_hazard_in_degrees_shares_out_all_of_an_areas_people():
    depth = np.random.default_rng(0).integers(0, 3, (300, 600)).astype(np.uint8).repeat(2, 0)[::20].repeat(10, 0)
    flood, inputs = write_raster("flood", depth[:, ::20].repeat(20, 1), 1e-4, 26.99, 60.18, epsg=4326), two_zones()
    table = popdecomp.map_population(inputs["ZONES"], cell_size=100, model="areal").exposure(inputs["ZONES"], flood)
    assert np.allclose(table.groupby("zone_id").estimate.sum(), [4000, 10_000], rtol=1e-4)
    assert table.query("zone_id == 'town'").estimate[:3].between(2000, 4700).all()


@pytest.mark.parametrize("kind", ["INPUT", "INPUT_RASTER"])
def test_land_keeps_a_coasts_people_ashore(kind):
    island, people = write_layer("island", [box(50, 0, 200, 50), box(200, 0, 225, 50)]), [40.0, 10, 8, 5]
    cells = write_layer("cells", [box(x, 0, x + 100, 100) for x in range(0, 400, 100)], population=people)
    given = {kind: cells if kind == "INPUT" else write_raster("pixels", np.array([people]), 100, X, Y + 100)}
    areas, result = counted(island, **given)
    assert np.allclose(areas.estimate, [15, 1]) and "42 more people" in result.log
    halves = [box(0, 0, 75, 50), box(75, 0, 300, 50), box(300, 0, 350, 100), box(0, 60, 300, 100)]
    assert np.allclose(
        counted(halves, **given, LAND=reprojected(island, 4326))[0].estimate, [20, 38, 2.5, 0], atol=1e-4
    )


def test_a_map_counts_from_python_before_and_after_it_is_saved():
    zones = two_zones()["ZONES"]
    people = popdecomp.map_population(zones, cell_size=100, model="areal", groups=["young"])
    people.to_raster(path := scratch("people.tif"))
    for frame in (people.count(zones), popdecomp.open_map(path).count(zones)):
        assert np.allclose(
            frame[["estimate", "est_young", "upper_80"]].T, [[10_000, 4000], [1000, 2000], [10_000, 4000]]
        )
        assert frame.attrs["young"]["estimate"] == pytest.approx(3000)


def test_people_are_in_their_buildings_and_a_copy_of_one_has_none():
    houses = [box(x, y, x + 12, y + 10) for x in range(45, 3000, 50) for y in range(20, 1000, 50)]
    floors = np.resize([2.0, 2, 8], len(houses) + 2)
    layer = write_layer("houses", [*houses, houses[0], box(9000, 0, 9010, 10)], floors=floors)
    inputs = two_zones(MODEL="auto", BUILDINGS=reprojected(layer, 4326), GROUP_FIELDS=["young"])
    result = run("mappopulation", **inputs, BY_BUILDING=scratch("buildings.gpkg"))
    found, town = read(result["BY_BUILDING"]), shapely.intersects(houses, TWO[0]).sum()
    assert 12_600 < found.population.sum() < 14_000 and np.isnan(found.population.iloc[-1])
    assert sorted(found.population.iloc[[0, -2]] > 0) == [False, True]
    assert found.population.sum() == pytest.approx(counted(houses, INPUT=result["OUTPUT"])[1]["TOTAL"], rel=1e-4)
    found = found[1:town]
    assert np.allclose(found.young, found.population / 10, rtol=1e-3) and (found.upper_80 > found.lower_80).all()
    assert found.query("floors == 8").population.mean() > 1.5 * found.query("floors == 2").population.mean()
    assert "needs buildings" in refusal("mappopulation", **two_zones(), BY_BUILDING=scratch("buildings.gpkg"))


def test_land_in_the_wrong_place_is_refused_and_land_with_no_coast_changes_nothing():
    given = {
        "INPUT_RASTER": write_raster("pixels", np.ones((30, 30))),
        "AREAS": write_layer("a", [box(50, 50, 250, 250)]),
    }
    assert run("summarise", **given, LAND=write_layer("all", [box(-900, -900, 9000, 9000)]))["TOTAL"] == pytest.approx(
        4
    )
    assert "far" in refusal("summarise", **given, LAND=write_layer("far", TWO, 32633))


def test_a_future_map_counts_its_last_year_but_a_field_that_is_only_named_so_is_not_one():
    inputs = two_zones()
    forecast = write_csv(pd.DataFrame({"region": ["town", "fields"], "year": 2030, "population": [20_000, 1000]}))
    future = {"INPUT": run("mappopulation", **inputs)["OUTPUT"], "ZONES": inputs["ZONES"], "FORECAST": forecast}
    for name in ("future.gpkg", "future.shp"):
        grid = run("projectgrid", **future, ZONE_ID_FIELD="zone_id", OUTPUT=scratch(name))["OUTPUT"]
        assert counted([box(0, 0, 3100, 1000)], INPUT=grid)[1]["TOTAL"] == pytest.approx(21_000)
    theirs = write_layer("theirs", TWO, population=[1, 2], pop_2010=[30, 40])
    assert counted(TWO, INPUT=theirs)[1]["TOTAL"] == pytest.approx(3)


def test_areas_off_the_map_or_with_no_shape_get_null():
    grid = run("mappopulation", **two_zones())["OUTPUT"]
    areas, result = counted([None, box(9000, 0, 9100, 100), box(0, 0, 30, 100), box(30, 0, 31, 1)], INPUT=grid)
    assert np.allclose(areas.estimate, [np.nan, np.nan, np.nan, 0.01], equal_nan=True, rtol=1e-4)
    assert "14,000 of the map's people are in none" in result.log
    assert "No feature" in refusal("summarise", INPUT=grid, AREAS=write_layer("far", [box(9e4, 0, 9.1e4, 99)]))


def test_a_record_of_version_1_still_counts_as_it_did():
    """A synthetic map of two zones with three buildings, a park and a canal. The file must never be written again."""
    zone, half_a_house, canal = box(30, 0, 230, 200), box(40, 10, 50, 20), box(0, 150, 500, 170)
    areas, _ = counted([zone, half_a_house, canal], INPUT_RASTER=str(Path(__file__).with_name("record_v1.tif")))
    assert np.allclose(areas[["estimate", "est_young"]].T, [[100, 39.1192, 0], [10, 3.91192, 0]], atol=1e-4)
    assert areas.lower_80[1] < 39 < areas.upper_80[1]
