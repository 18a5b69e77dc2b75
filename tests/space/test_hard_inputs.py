"""Each kind of hard input, on every algorithm that it can reach."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
import shapely
from osgeo import gdal, ogr
from qgis.core import (
    Qgis,
    QgsFeatureRequest,
    QgsGeometry,
    QgsProcessingException,
    QgsRasterLayer,
    QgsRasterRange,
    QgsVectorLayer,
)
from support import read, refusal, run, scratch, write_csv, write_layer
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
    read_raster,
    reprojected,
    town,
    write_raster,
    zone_sums,
    zones_file,
)

from popdecomp.core.models.catalogue import MODELS

FEET = "+proj=utm +zone=35 +datum=WGS84 +units=us-ft"
FUTURE = np.round(np.multiply(PEOPLE, np.linspace(0.8, 1.5, 36)))
FIELDS = {"POPULATION_FIELD": "people", "ZONE_ID_FIELD": "zone_id"}
ENDLESS = shapely.Polygon([(X, Y), (X + 100, Y), (np.inf, np.inf)])
STRAY = shapely.box(X + 2e5, Y - 4e6, X + 2e5 + 100, Y - 4e6 + 100)


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    """The town's files, and its map."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("clean"))
        inputs, here = town(), chain_inputs()
        today = run("mappopulation", **inputs, OUTPUT_RASTER=scratch("today.tif"))
        files = {"here": here, "grid": here["INPUT"], "cells": today["OUTPUT"], "raster": today["OUTPUT_RASTER"]}
        return files | {"zones": inputs["ZONES"], "shops": inputs["POINTS"], "forecast": projection(IDS, FUTURE)}


def projection(ids, people):
    return write_csv(pd.DataFrame({"region": ids, "year": 2030, "population": people}))


def by_cell(path, field):
    return read(path).set_index("cell_id")[field].sort_index()


def by_zone(path, field):
    return read(path).set_index("zone_id")[field].sort_index()


def buildgrid(files):
    return by_cell(run("buildgrid", ZONES=files["zones"], CELL_SIZE=100)["OUTPUT"], "row")


def factors_of_cells(files):
    return by_cell(run("extractfactors", INPUT=files["grid"], POINTS=files["shops"], PREFIX="a")["OUTPUT"], "apoi")


def factors_of_zones(files):
    return by_zone(run("extractfactors", INPUT=files["zones"], POINTS=files["shops"])["OUTPUT"], "poi")


def selectfactors(files):
    result = run("selectfactors", INPUT=files["grid"], ZONES=files["zones"], **FIELDS, TABLE=scratch("q.gpkg"))
    return read(result["TABLE"]).set_index("factor").q


def decompose(files):
    result = run("decompose", INPUT=files["grid"], ZONES=files["zones"], **FIELDS, MODEL="ridge")
    return by_cell(result["OUTPUT"], "population")


def learn_elsewhere(files):
    places = {"TRAINING_GRID": files["grid"], "TRAINING_ZONES": files["zones"]}
    return by_cell(run("decompose", **files["here"], **places, MODEL="ridge")["OUTPUT"], "population")


def comparemodels(files):
    outputs = {name: scratch("a.gpkg") for name in ("GRID", "PREDICTIONS", "COEFFICIENTS")}
    result = run("comparemodels", INPUT=files["grid"], ZONES=files["zones"], **FIELDS, MODELS=["ridge"], **outputs)
    return by_cell(result["GRID"], "pop_ridge")


def mappopulation(files):
    inputs = {"ZONES": files["zones"], "POINTS": files["shops"], "CELL_SIZE": 100, "MODEL": "ridge"}
    return by_cell(run("mappopulation", **inputs, **FIELDS, ZONE_ERRORS=scratch("a.gpkg"))["OUTPUT"], "population")


def sum_cells(files):
    return by_zone(
        run("summarise", INPUT=files["cells"], AREAS=files["zones"], TRUTH_FIELD="people")["OUTPUT"], "estimate"
    )


def sum_pixels(files):
    result = run("summarise", INPUT_RASTER=files["raster"], AREAS=files["zones"], TRUTH_FIELD="people")
    return by_zone(result["OUTPUT"], "estimate")


def geodetector(files):
    result = run("geodetector", INPUT=files["cells"], TARGET_FIELD="population", FACTORS=["poi"])
    return read(result["OUTPUT"]).set_index("factor").q


def exclude(files):
    """The zones as lakes in a larger zone."""
    inputs = town([box(0, 0, 3500, 3000)], [900.0], ["all"], EXCLUDE=files["zones"], MODEL="areal")
    return by_cell(run("mappopulation", **inputs)["OUTPUT"], "population")


def project_cells(files, **source):
    inputs = {"ZONES": files["zones"], "ZONE_ID_FIELD": "zone_id", "FORECAST": files["forecast"]}
    return by_cell(run("projectgrid", **inputs, **source or {"INPUT": files["cells"]})["OUTPUT"], "pop_2030")


def project_pixels(files):
    return project_cells(files, INPUT_RASTER=files["raster"])


SPREADERS = [decompose, comparemodels, mappopulation]
LEARNERS = [*SPREADERS, selectfactors, learn_elsewhere]
SUMMERS, PROJECTORS = [sum_cells, sum_pixels], [project_cells, project_pixels]
TAKE_ZONES = [buildgrid, factors_of_zones, *LEARNERS, *SUMMERS, *PROJECTORS]
TAKE_CELLS = [factors_of_cells, selectfactors, decompose, learn_elsewhere, comparemodels, sum_cells, project_cells]
TAKE_A_RASTER = [sum_pixels, project_pixels]


def converted(path, *options, name="converted.gpkg"):
    target = scratch(name)
    gdal.VectorTranslate(target, path, options=list(options))
    return target


def with_fields(path, fields):
    """Backward, with gaps in the feature ids, and with more fields."""
    frame = read(path)[::-1].assign(**fields)
    target = write_layer(
        "shuffled", [*frame.geometry, frame.geometry.iloc[0]], **pd.concat([frame, frame[:1]]).drop(columns="geometry")
    )
    with ogr.Open(target, update=True) as dataset:
        dataset.GetLayer().DeleteFeature(1)
    return target


def with_extra(path, shape):
    """A last row whose id is new and whose other fields are empty."""
    frame = read(path)
    new = {name: [*values, {"zone_id": "extra", "cell_id": -1}.get(name)] for name, values in frame.items()}
    return write_layer("extra", [*new.pop("geometry")[:-1], shape], **new)


def with_endless_shape(path):
    """In memory, since few formats can hold it."""
    if Qgis.versionInt() < 3_44_00:
        pytest.skip("QGIS 3.40 cannot open such a layer for any algorithm")
    layer = QgsVectorLayer(with_extra(path, STRAY)).materialize(QgsFeatureRequest())
    geometry = QgsGeometry()
    geometry.fromWkb(ENDLESS.wkb)
    layer.dataProvider().changeGeometryValues({layer.featureCount(): geometry})
    return layer


def without_crs(path):
    frame = read(path)
    return write_layer("nameless.shp", frame.pop("geometry"), None, **frame)


FORMS = {
    "degrees": lambda path: reprojected(path, 4326),
    "web mercator": lambda path: reprojected(path, 3857),
    "feet": lambda path: converted(path, "-t_srs", FEET),
    "a shapefile in degrees": lambda path: converted(path, "-t_srs", "EPSG:4326", name="converted.shp"),
    "z and m": lambda path: converted(path, "-dim", "XYZM", "-nlt", "PROMOTE_TO_MULTI"),
    "curved": lambda path: converted(path, "-nlt", "MULTISURFACE"),
    "numbers as text": lambda path: converted(path, "-mapFieldType", "Real=String"),
    "shuffled": lambda path: with_fields(path, {"fid": "same", "Estimate": 1.0, "pop_2030": 5.0}),
    "an empty geometry": lambda path: with_extra(path, shapely.Polygon()),
    "no geometry": lambda path: with_extra(path, None),
    "an infinite corner": with_endless_shape,
    "a stray": lambda path: with_extra(path, STRAY),
}


def assert_same(found, expected):
    assert len(expected.dropna()) and np.allclose(found.reindex(expected.index), expected, rtol=1e-4, atol=1e-3)


@pytest.fixture(scope="module")
def expected(clean):
    return cache(lambda algorithm: algorithm(clean))


@pytest.mark.parametrize("form", FORMS)
def test_zones_in_any_form_give_the_same_numbers(form, clean, expected):
    files = clean | {"zones": FORMS[form](clean["zones"])}
    for algorithm in [*TAKE_ZONES, exclude]:
        assert_same(algorithm(files), expected(algorithm))


@pytest.mark.parametrize("form", FORMS)
def test_cells_in_any_form_give_the_same_numbers(form, clean, expected):
    files = clean | {name: FORMS[form](clean[name]) for name in ("grid", "cells")}
    for algorithm in [*TAKE_CELLS, geodetector]:
        assert_same(algorithm(files), expected(algorithm))


@pytest.mark.parametrize("form", ["degrees", "no geometry"])
def test_a_grid_stays_a_grid_for_the_models_that_look_around_and_for_a_raster(form, clean):
    ours, theirs = (
        run("decompose", **clean["here"] | {"INPUT": grid}, OUTPUT_RASTER=scratch("a.tif"))["OUTPUT_RASTER"]
        for grid in (FORMS[form](clean["grid"]), clean["grid"])
    )
    assert np.allclose(read_raster(ours), read_raster(theirs))


def test_a_grid_in_another_projection_is_of_the_same_cell_size(clean, expected):
    turned = clean | {"grid": reprojected(clean["grid"], 32634)}
    assert np.allclose(learn_elsewhere(turned), expected(learn_elsewhere), rtol=0.02)


def refused(algorithm, files):
    with pytest.raises(QgsProcessingException) as caught:
        algorithm(files)
    assert "Traceback" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize("algorithm", [*TAKE_ZONES, exclude])
def test_zones_with_no_crs_are_refused(algorithm, clean):
    assert "nameless has no CRS" in refused(algorithm, clean | {"zones": without_crs(clean["zones"])})


@pytest.mark.parametrize("algorithm", TAKE_CELLS + TAKE_A_RASTER)
def test_a_map_with_no_crs_is_refused(algorithm, clean):
    files = {name: without_crs(clean[name]) for name in ("grid", "cells")}
    files["raster"] = write_raster("nameless", np.ones((30, 30)), epsg=None)
    assert "nameless has no CRS" in refused(algorithm, clean | files)


@pytest.mark.parametrize("algorithm", TAKE_ZONES[1:])
def test_zones_in_the_wrong_place_are_refused(algorithm, clean):
    zones = write_layer("zones", ZONES, 32634, zone_id=IDS, people=PEOPLE)
    assert "CRS" in refused(algorithm, clean | {"zones": zones})


@pytest.mark.parametrize("count", [-5.0, "many"])
@pytest.mark.parametrize("algorithm", LEARNERS + SUMMERS)
def test_a_count_that_cannot_be_is_refused_by_name(algorithm, count, clean):
    message = refused(algorithm, clean | {"zones": zones_file(people=[*map(type(count), PEOPLE[:-1]), count])})
    assert "z35" in message or "row 36" in message


@pytest.mark.parametrize("count", [-5.0, "many"])
@pytest.mark.parametrize("algorithm", PROJECTORS)
def test_a_forecast_that_cannot_be_is_refused(algorithm, count, clean):
    assert f"{count}"[:2] in refused(algorithm, clean | {"forecast": projection(IDS, [*FUTURE[:-1], count])})


@pytest.mark.parametrize("algorithm", LEARNERS + PROJECTORS)
def test_a_repeated_id_or_a_peopled_zone_with_no_polygon_is_refused(algorithm, clean):
    assert "z00" in refused(algorithm, clean | {"zones": zones_file(ids=[*IDS[:-1], "z00"])})
    assert "z35" in refused(algorithm, clean | {"zones": zones_file([*ZONES[:-1], None])})


def spread(algorithm, clean, zones, people, **files):
    """People by cell, with the cells' squares."""
    ids = [f"n{number}" for number in range(len(zones))]
    files |= {"zones": zones_file(zones, people, ids), "forecast": projection(ids, people)}
    found = algorithm(clean | files).rename("population").reset_index()
    row, col = np.divmod(found.cell_id, 10**8)
    return found.assign(geometry=shapely.box(100 * col, 100 * row, 100 * col + 100, 100 * row + 100))


ODD_ZONES = {
    "bow tie": at(shapely.Polygon([(0, 0), (500, 500), (500, 0), (0, 500)])),
    "overlapping parts": shapely.MultiPolygon([box(0, 0, 500, 300), box(0, 200, 500, 500)]),
    "holed": ZONES[0].difference(box(100, 100, 200, 200)),
    "smaller than a cell": box(10, 10, 20, 20),
    "a speck": box(10, 10, 10.001, 10.001),
}


@pytest.mark.parametrize("shape", ODD_ZONES)
@pytest.mark.parametrize("algorithm", SPREADERS + PROJECTORS)
def test_an_odd_zone_keeps_its_people(algorithm, shape, clean):
    assert np.allclose(zone_sums(spread(algorithm, clean, [ODD_ZONES[shape], *ZONES[1:]], PEOPLE)), PEOPLE)


@pytest.mark.parametrize("algorithm", SPREADERS + PROJECTORS)
def test_unknown_is_null_zero_is_zero_and_overlapping_zones_are_placed_once(algorithm, clean):
    grid = spread(algorithm, clean, [*ZONES, box(500, 0, 800, 500)], [0.0, *PEOPLE[1:-1], None, 90.0])
    assert np.allclose(zone_sums(grid), np.add([0, *PEOPLE[1:-1], 0], 90 * (np.arange(36) == 6)))
    assert grid.population.isna().sum() == 25


@pytest.mark.parametrize("count", [1, 2, 5])
@pytest.mark.parametrize("algorithm", SPREADERS + PROJECTORS)
def test_a_handful_of_zones_keep_their_people(algorithm, count, clean):
    few = slice(13, 13 + count)
    assert np.allclose(zone_sums(spread(algorithm, clean, ZONES[few], PEOPLE[few]), zones=ZONES[few]), PEOPLE[few])


def _masked(band):
    band.GetDataset().CreateMaskBand(gdal.GMF_PER_DATASET)
    band.GetMaskBand().WriteArray(np.where(band.ReadAsArray() == 77, 0, 255))


def _scaled(band):
    band.SetScale(2)
    band.SetOffset(-4)


def _set_in_qgis(path):
    layer = QgsRasterLayer(path, "people")
    layer.dataProvider().setUserNoDataValue(1, [QgsRasterRange(77, 77)])
    return layer


RASTERS = {
    "-9999": lambda pixels: write_raster("people", pixels(-9999, np.int16), nodata=-9999),
    "-3.4e38": lambda pixels: write_raster("people", pixels(-3.4028235e38, np.float32), nodata=-3.4e38),
    "nan": lambda pixels: write_raster("people", pixels(np.nan, np.float32)),
    "255": lambda pixels: write_raster("people", pixels(255, np.uint8), nodata=255),
    "mask": lambda pixels: write_raster("people", pixels(77, np.uint8), change=_masked),
    "scaled": lambda pixels: write_raster("people", pixels(77, np.uint8), nodata=77, change=_scaled),
    "set in qgis": lambda pixels: _set_in_qgis(write_raster("people", pixels(77, np.uint8))),
}


@pytest.mark.parametrize("kind", RASTERS)
def test_nodata_holds_nobody(kind, clean):
    hole = np.indices((30, 30))[1] % 5 == 0
    files = clean | {"raster": RASTERS[kind](lambda value, dtype: np.where(hole, value, 4).astype(dtype))}
    assert np.allclose(sum_pixels(files), 80)
    future = project_pixels(files)
    assert not future[future.index % 5 == 0].any() and np.isclose(future.sum(), FUTURE.sum())
    inputs = town(POINTS=None, RASTERS=[files["raster"]], CLASS_RASTER=files["raster"], CELL_SIZE=250, MODEL="auto")
    grid = read(run("mappopulation", **inputs)["OUTPUT"])
    assert np.allclose(grid.mean_people, 4) and np.allclose(grid.filter(like="class_"), 1)


@pytest.mark.parametrize("split", [True, False])
@pytest.mark.parametrize("algorithm", TAKE_ZONES)
def test_the_180th_meridian_changes_nothing(algorithm, split, clean):
    def in_fiji(shapes):
        return shapely.transform(shapes, lambda xy: xy + np.array([818_000 - X, 8_140_000 - Y]))

    zones = write_layer("zones", in_fiji(ZONES), 32760, zone_id=IDS, people=PEOPLE)
    inputs = town(ZONES=zones, POINTS=write_layer("shops", in_fiji(SHOPS), 32760))
    today = run("mappopulation", **inputs, OUTPUT_RASTER=scratch("today.tif"))
    files = clean | {"zones": zones, "shops": inputs["POINTS"], "raster": today["OUTPUT_RASTER"]}
    files |= {"grid": today["OUTPUT"], "cells": today["OUTPUT"]}
    options = ["-wrapdateline", "-nlt", "PROMOTE_TO_MULTI"] * split
    found, expected = algorithm(files | {"zones": reprojected(zones, 4326, *options)}), algorithm(files)
    assert_same(found, expected)


@pytest.mark.parametrize("split", [True, False])
def test_a_world_raster_is_read_across_the_180th_meridian(split, clean):
    parts = [shapely.box(179, -17, 180, -16), shapely.box(-180, -17, -178, -16)]
    zone = shapely.MultiPolygon(parts) if split else shapely.box(179, -17, -178, -16)
    files = {
        "zones": write_layer("zones", [zone], 4326, zone_id=["a"], people=[1.0]),
        "forecast": projection(["a"], [60]),
    }
    files["raster"] = write_raster("world", np.ones((180, 360), np.float32), 1, -180, 90, epsg=4326)
    assert np.allclose(sum_pixels(files), 3)
    assert np.allclose(project_pixels(files).dropna(), [20, 20, 20])


@pytest.mark.parametrize("algorithm", ["buildgrid", "mappopulation"])
def test_billions_of_cells_are_refused(algorithm):
    assert "m or more" in refusal(algorithm, **town(CELL_SIZE=0.001))


def test_a_frame_round_the_world_is_not_taken_to_cross_the_meridian():
    frame = write_layer("frame", [shapely.box(-179, -60, 179, 80)], 4326)
    world = write_raster("world", np.ones((180, 360), np.float32), 1, -180, 90, epsg=4326)
    assert run("summarise", INPUT_RASTER=world, AREAS=frame)["TOTAL"] == pytest.approx(358 * 140)


@pytest.mark.parametrize("algorithm", ["mappopulation", "decompose"])
def test_excluded_ground_may_be_in_the_next_district_but_not_in_the_wrong_crs(algorithm, clean):
    inputs = town() | clean["here"]
    assert "nothing is excluded" in run(algorithm, **inputs, EXCLUDE=write_layer("lake", [box(9e3, 0, 1e4, 99)])).log
    lake = write_layer("lake", ZONES[:1], 32634)
    assert "lake lies wholly outside" in refusal(algorithm, **inputs, EXCLUDE=lake)


def test_a_comparison_does_not_carry_an_earlier_map(clean):
    result = run("comparemodels", **clean["here"] | {"INPUT": clean["cells"]}, MODELS=["ols"], GRID=scratch("a.gpkg"))
    assert list(read(result["GRID"])) == ["cell_id", "row", "col", "poi", "pop_ols", "geometry"]


@pytest.mark.parametrize("count", [1, 2, 5, 36])
def test_awkward_factors_give_every_model_a_result(count, clean):
    frame, noise = read(clean["grid"]), np.random.default_rng(0).random((40, 900))
    frame = frame.assign(same=7.0, twin=frame.poi, double=2 * frame.poi + 1, absent=np.nan)
    frame = frame.assign(gaps=frame.poi.where(frame.row % 3 > 0), **{f"n{n}": each for n, each in enumerate(noise)})
    few = slice(36 - count, 36)
    inputs = {"INPUT": write_layer("grid", frame.pop("geometry"), **frame), **FIELDS}
    inputs["ZONES"] = zones_file(ZONES[few], PEOPLE[few], IDS[few])
    quick = [model for model in MODELS if count < 5 or model not in ("bsr", "rf", "neural")]
    result = run("comparemodels", **inputs, MODELS=quick, GRID=scratch("a.gpkg"), REPORT=scratch("a.html"))
    assert read(result["OUTPUT"]).failure.isna().all()
    assert np.allclose(read(result["GRID"]).filter(like="pop_").sum(), sum(PEOPLE[few]))
    scores = read(run("selectfactors", **inputs, TABLE=scratch("a.gpkg"))["TABLE"]).set_index("factor")
    assert scores.q["same"] == 0 and scores.q["twin"] == scores.q["poi"] == scores.q["double"]


def test_awkward_classes_go_through_a_shapefile_to_the_same_map():
    names = ["餐饮服务", "餐饮服务区", "Café", "café", "a very long class 1", "a very long class 2", None, "<b>"]
    shops = write_layer("shops", SHOPS, kind=names * 150)
    inputs = town(POINTS=shops, POINTS_FIELD="kind", MODEL="auto")
    direct = run("mappopulation", **inputs, OUTPUT=scratch("a.shp"), REPORT=scratch("a.html"))["OUTPUT"]
    again = run("decompose", INPUT=direct, ZONES=inputs["ZONES"], **FIELDS)["OUTPUT"]
    assert len(read(direct).filter(like="poi").columns) == 8
    assert np.allclose(read(again).population, read(direct).population, rtol=1e-3)


def test_a_template_with_no_crs_is_refused():
    template = write_raster("nameless", np.ones((3, 3)), epsg=None)
    for algorithm in ("buildgrid", "mappopulation"):
        assert "nameless has no CRS" in refusal(algorithm, **town(TEMPLATE=template))


def test_a_total_under_a_table_is_no_observation(clean):
    frame = read(clean["cells"]).assign(name="cell")[["name", "poi", "population"]]
    total = pd.DataFrame([["Total", frame.poi.sum(), frame.population.sum()]], columns=frame.columns)
    assert geodetector({"cells": write_csv(pd.concat([frame, total]))}).poi == pytest.approx(geodetector(clean).poi)


def test_a_factor_or_predictor_with_a_stray_word_is_named(clean):
    frame = read(clean["grid"])
    grid = write_layer("grid", frame.pop("geometry"), **frame, income=["about 20", *map(str, range(899))])
    series = pd.DataFrame({"year": range(2000, 2020), "population": 900 + np.arange(20) ** 2 % 37})
    series["income"] = ["about 20", *range(19)]
    for result in (
        run("decompose", **clean["here"] | {"INPUT": grid}, MODEL="ols"),
        run("dynamicregression", INPUT=write_csv(series)),
    ):
        assert 'Field income is not used: "about 20"' in result.log
