import numpy as np
import pandas as pd
import pytest
import shapely
from osgeo import gdal
from qgis.core import (
    Qgis,
    QgsFeature,
    QgsGeometry,
    QgsProcessingFeatureSourceDefinition,
    QgsRasterLayer,
    QgsRasterRange,
    QgsVectorLayer,
)
from support import read, refusal, run, scratch, write_layer
from town import SHOPS, ZONES, X, Y, at, box, factors, grid_file, inside, reprojected, write_raster, zones_file

from popdecomp.core.factors import vector_source

CELL_KM2 = 0.01
BOW_TIE = at(shapely.Polygon([(2010, 2010), (2490, 2490), (2490, 2010), (2010, 2490)]))


def all_sources():
    rng = np.random.default_rng(2)
    blobs = shapely.buffer(at(shapely.points(rng.uniform(0, 3000, (40, 2)))), rng.uniform(30, 300, 40))
    roads = at(shapely.linestrings(rng.uniform(-200, 3200, (15, 4, 2))))
    return {
        "POINTS": write_layer(
            "shops", SHOPS, kind=rng.choice(["a", "b"], len(SHOPS)), homes=rng.integers(1, 9, len(SHOPS))
        ),
        "POINTS_FIELD": "kind",
        "POINTS_WEIGHT_FIELD": "homes",
        "LINES": write_layer("roads", roads),
        "LANDUSE": write_layer("land", [*blobs, BOW_TIE], use=rng.choice(["park", "farm"], 41)),
        "LANDUSE_FIELD": "use",
        "BUILDINGS": write_layer("houses", blobs[:20], floors=rng.integers(1, 6, 20)),
        "HEIGHT_FIELD": "floors",
        "RASTERS": [write_raster("Night lights", rng.random((45, 45)), 70, X - 33, Y + 3050)],
        "CLASS_RASTER": write_raster("cover", rng.integers(1, 4, (101, 101), np.uint8), 30, X - 7),
    }


def values(table):
    return table.filter(regex="^(poi|line|land|built|volume|mean|class)")


def test_fields_are_named_by_source_and_class():
    expected = "poi_a poi_b line land_farm land_park built volume mean_night_lights class_1 class_2 class_3"
    assert list(values(factors(**all_sources()))) == expected.split()


@pytest.mark.parametrize("polygons", [ZONES, [box(0, 0, 3000, 1300), box(0, 1300, 3000, 3000)]])
def test_any_polygons_get_the_mean_of_their_cells(polygons):
    sources = all_sources()
    grid, coarse = (
        factors(**sources),
        read(run("extractfactors", INPUT=write_layer("p", polygons), **sources)["OUTPUT"]),
    )
    assert np.allclose(values(coarse), [values(inside(grid, polygon)).mean() for polygon in polygons])


def test_sources_in_other_crss_and_read_through_qgis_give_the_same():
    sources = all_sources()
    moved = {
        name: reprojected(sources[name], epsg) for name, epsg in (("POINTS", 4326), ("LINES", 3857), ("LANDUSE", 3035))
    }
    moved["BUILDINGS"] = QgsProcessingFeatureSourceDefinition(sources["BUILDINGS"], filterExpression="true")
    assert np.allclose(values(factors(**sources | moved)), values(factors(**sources)), atol=2e-3)


def test_a_crowded_tile_is_halved_with_the_same_result(monkeypatch):
    sources = all_sources()
    whole = values(factors(**sources))
    monkeypatch.setattr(vector_source, "MOST_FEATURES_AT_ONCE", 14)
    sources.pop("POINTS")
    halved = values(factors(**sources))
    assert np.allclose(halved, whole[halved.columns])


def test_overlaps_repeats_holes_and_bow_ties_cover_ground_once():
    ring = at(shapely.Point(700, 700).buffer(300).difference(shapely.Point(700, 700).buffer(90)))
    shapes = [ring, ring, box(600, 600, 1230, 910), BOW_TIE]
    grid = factors(LANDUSE=write_layer("land", shapes))
    ground = shapely.union_all(shapely.make_valid(shapes))
    assert np.allclose(grid.land, shapely.area(shapely.intersection(grid.geometry.to_numpy(), ground)) / 1e4, atol=1e-8)


def test_the_taller_of_overlapping_buildings_counts_and_no_height_is_the_median():
    houses = write_layer(
        "h", [box(0, 0, 60, 100), box(40, 0, 100, 100), box(100, 0, 200, 100)], floors=["2", "10", None]
    )
    grid = factors(BUILDINGS=houses, HEIGHT_FIELD="floors").query("built > 0")
    assert np.allclose(grid.built, 1) and np.allclose(grid.volume, [0.4 * 2 + 0.6 * 10, 6])


def test_curved_z_m_and_empty_geometries_are_read():
    disc = f"CURVEPOLYGON(CIRCULARSTRING({X} {Y + 500},{X + 800} {Y + 500},{X} {Y + 500}))"
    assert np.isclose(factors(LANDUSE=write_layer("c", [disc, None])).land.sum() * 1e4, np.pi * 400**2, rtol=1e-3)
    measured = f"POLYGON ZM(({X} {Y} 1 2,{X + 200} {Y} 1 2,{X} {Y + 200} 5 2,{X} {Y} 1 2))"
    assert np.isclose(factors(LANDUSE=write_layer("m", [measured, "POLYGON EMPTY"])).land.sum(), 2)


def test_points_and_lines_on_edges_count_once():
    points = at(shapely.points([(200, 200), (300, 250), (3000, 3000), (0, 3000)]))
    lines = at(shapely.linestrings([[(400, 100), (400, 1100)], [(0, 3000), (500, 3000)]]))
    grid = factors(POINTS=write_layer("p", points), LINES=write_layer("l", lines))
    assert np.allclose(grid[["poi", "line"]].sum() * CELL_KM2, [4, 1.5])


@pytest.mark.parametrize("epsg", [32635, 4326])
def test_stray_features_are_left_out_and_counted(epsg):
    path = reprojected(write_layer("shops", [*SHOPS[:5], shapely.Point(X - 400_000, Y - 6e6)]), epsg)
    result = run("extractfactors", INPUT=grid_file(), POINTS=path)
    assert np.isclose(read(result["OUTPUT"]).poi.sum() * CELL_KM2, 5) and "1 of 6 features" in result.log


@pytest.mark.skipif(Qgis.versionInt() < 34400, reason="QGIS 3.40 itself fails to open such a layer")
def test_a_polygon_with_an_infinite_corner_is_left_out():
    layer = QgsVectorLayer("Polygon?crs=EPSG:32635", "land", "memory")
    for shape in (box(0, 0, 100, 100), shapely.Polygon([(X, Y), (np.inf, Y), (X, Y + 900)])):
        feature, geometry = QgsFeature(), QgsGeometry()
        geometry.fromWkb(shape.wkb)
        feature.setGeometry(geometry)
        layer.dataProvider().addFeature(feature)
    result = run("extractfactors", INPUT=grid_file(), LANDUSE=layer)
    assert read(result["OUTPUT"]).land.sum() == 1 and "1 features have coordinates that are not finite" in result.log


def test_a_polygon_round_the_world_covers_every_cell():
    assert (factors(LANDUSE=write_layer("sea", [shapely.box(-180, -85, 180, 85)], 4326)).land == 1).all()


def test_sources_that_miss_or_mismatch_are_refused():
    grid, far = grid_file(), write_layer("elsewhere", [shapely.Point(X + 90_000, Y)])
    assert "elsewhere" in refusal("extractfactors", INPUT=grid, POINTS=far)
    assert "away" in refusal("extractfactors", INPUT=grid, RASTERS=[write_raster("away", np.ones((2, 2)), left=0)])
    assert "bare has no CRS" in refusal(
        "extractfactors", INPUT=grid, RASTERS=[write_raster("bare", np.ones((2, 2)), epsg=None)]
    )
    assert "takes points" in refusal("extractfactors", INPUT=grid, POINTS=zones_file())
    assert "zone_id" in refusal("extractfactors", INPUT=grid, LANDUSE=zones_file(), LANDUSE_FIELD="use")
    negative = write_layer("p", SHOPS[:2], homes=[1, -4])
    assert "feature 2" in refusal("extractfactors", INPUT=grid, POINTS=negative, POINTS_WEIGHT_FIELD="homes")


def test_a_district_with_no_points_gets_zeros():
    around = write_layer("p", at(shapely.points([(-900, -900), (9000, 9000)])), kind=["a", "b"])
    assert (factors(POINTS=around, POINTS_FIELD="kind")[["poi_a", "poi_b"]] == 0).all(axis=None)


def mask_first_pixel(band):
    band.CreateMaskBand(gdal.GMF_PER_DATASET)
    band.GetMaskBand().WriteArray(np.where(np.arange(36).reshape(6, 6) == 0, 0, 255))


@pytest.mark.parametrize(
    ("kind", "hole", "options"),
    [
        (np.int16, -9999, {"nodata": -9999}),
        (np.float32, -3.4028235e38, {"nodata": -3.4e38}),
        (np.float32, -0.1, {"nodata": -0.1}),
        (np.float32, np.nan, {}),
        (np.uint8, 255, {"nodata": 255}),
        (np.uint8, 99, {"change": mask_first_pixel}),
    ],
)
def test_nodata_is_left_out(kind, hole, options):
    pixels = np.full((6, 6), 7, kind)
    pixels[0, 0] = hole
    path = write_raster("lights", pixels, 520, X + 10, Y + 3000, **options)
    result = run("extractfactors", INPUT=grid_file(), RASTERS=[path], CLASS_RASTER=path)
    grid = read(result["OUTPUT"])
    assert grid.mean_lights.isna().sum() == grid.class_7.isna().sum() == 25 and "covers 97.2%" in result.log
    assert np.allclose(grid.mean_lights.dropna(), 7) and np.allclose(grid.class_7.dropna(), 1)


def test_scale_offset_and_a_nodata_value_set_in_qgis():
    pixels = np.array([[1, 2], [3, 4]], np.int16)
    layer = QgsRasterLayer(
        write_raster("r", pixels, 1500, change=lambda band: (band.SetScale(0.5), band.SetOffset(10))), "r"
    )
    layer.dataProvider().setUserNoDataValue(1, [QgsRasterRange(12, 12)])
    assert factors(RASTERS=[layer]).mean_r.round(9).value_counts().to_dict() == {10.5: 225, 11: 225, 11.5: 225}


def test_pixels_count_by_the_area_that_they_share():
    grid = factors(RASTERS=[write_raster("r", np.array([[0.0, 8]]), 3000, X - 2975)])
    assert np.allclose(inside(grid, box(0, 0, 100, 3000)).mean_r, 6)


def test_a_raster_in_degrees_lands_in_place():
    longitudes = 26.9 + 0.0002 * (np.arange(1500) + 0.5)
    path = write_raster("east", np.tile(longitudes, (1000, 1)), 0.0002, 26.9, 60.3, epsg=4326)
    output = run("extractfactors", INPUT=grid_file(), RASTERS=[path])["OUTPUT"]
    in_degrees = read(reprojected(output, 4326))
    assert np.allclose(
        in_degrees.mean_east, shapely.get_x(shapely.centroid(in_degrees.geometry.to_numpy())), atol=2e-5, rtol=0
    )


@pytest.mark.parametrize("name", ["factors.gpkg", "factors.shp"])
def test_awkward_classes_get_distinct_fields(name):
    kinds = ["餐饮服务", "餐饮设施", "Café bar", "park", "Park", None, "supermarket a", "supermarket b"]
    shops = [shop for count, shop in enumerate(SHOPS[:8], 1) for _ in range(count)]
    layer = write_layer("p", shops, kind=[kind for count, kind in enumerate(kinds, 1) for _ in range(count)])
    path = run("extractfactors", INPUT=grid_file(), POINTS=layer, POINTS_FIELD="kind", OUTPUT=scratch(name))["OUTPUT"]
    counts = (read(path).filter(like="poi_").sum() * CELL_KM2).round()
    assert sorted(counts) == list(range(1, 9)) and counts["poi_none"] == 6
    if name.endswith("gpkg"):
        aliases = {field.name(): field.alias() for field in QgsVectorLayer(path).fields()}
        assert aliases["poi_café_bar"] == "Café bar" and counts["poi_餐饮服务"] == 1


def test_two_sources_may_share_a_class():
    shops, land = write_layer("p", SHOPS[:1], kind=["Park"]), write_layer("l", ZONES[:1], kind=["Park"])
    path = run(
        "extractfactors", INPUT=grid_file(), POINTS=shops, POINTS_FIELD="kind", LANDUSE=land, LANDUSE_FIELD="kind"
    )["OUTPUT"]
    assert [field.alias() for field in QgsVectorLayer(path).fields()][-2:] == ["Park (poi_park)", "Park (land_park)"]


def test_rare_classes_are_pooled():
    kinds = [f"k{number}" if number % 2 else "common" for number in range(len(SHOPS))]
    counts = (
        factors(POINTS=write_layer("p", SHOPS, kind=kinds), POINTS_FIELD="kind").filter(like="poi_").sum() * CELL_KM2
    )
    assert len(counts) == 101 and np.allclose(counts[["poi_common", "poi_other"]], [600, 501])


def test_a_second_run_adds_fields():
    shops = write_layer("shops", SHOPS)
    first = run("extractfactors", INPUT=grid_file(), POINTS=shops)["OUTPUT"]
    second = run("extractfactors", INPUT=first, POINTS=shops, PREFIX="b_")["OUTPUT"]
    third = read(run("extractfactors", INPUT=second, POINTS=shops)["OUTPUT"])
    pd.testing.assert_series_equal(third.poi, third.b_poi, check_names=False)
    pd.testing.assert_series_equal(third.poi, third.poi_2, check_names=False)


@pytest.mark.parametrize("kind", [gdal.GDT_Float32, gdal.GDT_Int16, gdal.GDT_Byte])
def test_an_alpha_band_marks_nodata_and_is_no_data_itself(kind):
    clipped, west = scratch("clipped.tif"), write_raster("west", np.full((30, 15), 7.0))
    gdal.Warp(clipped, west, outputBounds=(X, Y, X + 3000, Y + 3000), dstAlpha=True, outputType=kind)
    assert factors(RASTERS=[clipped]).mean_clipped.dropna().tolist() == [7] * 450
    sums = read(run("summarise", INPUT_RASTER=clipped, AREAS=zones_file())["OUTPUT"])
    assert list(sums.filter(like="est")) == ["estimate"] and sums.estimate.isna().sum() == 18


def test_the_points_of_a_multipoint_share_its_weight():
    doors = write_layer("doors", [at(shapely.MultiPoint([(50, 50), (150, 50), (250, 50), (9000, 50)]))], homes=[8])
    assert np.isclose(factors(POINTS=doors, POINTS_WEIGHT_FIELD="homes").poi.sum() * CELL_KM2, 6)
    assert np.isclose(factors(POINTS=doors).poi.sum() * CELL_KM2, 3)


def test_a_temporary_layer_has_aliases_and_no_warning_of_them():
    shops = write_layer("p", SHOPS[:1], kind=["Café bar"])
    result = run("extractfactors", INPUT=grid_file(), POINTS=shops, POINTS_FIELD="kind", OUTPUT="TEMPORARY_OUTPUT")
    assert result["OUTPUT"].fields()["poi_café_bar"].alias() == "Café bar" and "liases" not in result.log


@pytest.mark.parametrize("name", ["mixed.gpkg", "mixed.geojson"])
def test_geometry_collections_give_their_parts_of_each_kind(name):
    parts = [box(0, 0, 200, 100), at(shapely.LineString([(0, 50), (500, 50)])), SHOPS[0]]
    mixed = write_layer(name, [shapely.GeometryCollection(parts)], people=[40])
    grid = factors(LANDUSE=mixed, LINES=mixed, POINTS=mixed)
    assert np.allclose(grid[["land", "line", "poi"]].sum(), [2, 50, 100])
    people = run("mappopulation", ZONES=mixed, POPULATION_FIELD="people", CELL_SIZE=100, MODEL="areal")["OUTPUT"]
    assert read(people).population.tolist() == [20, 20]
