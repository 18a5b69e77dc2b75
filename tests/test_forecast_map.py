import numpy as np
import pandas as pd
import pytest
import shapely
from forecast_support import growing
from qgis.core import QgsRenderContext, QgsVectorLayer
from support import read, refusal, run, scratch, write_csv, write_layer

from popdecomp.algorithms import styles

SQUARES = [shapely.box(2 * i, 0, 2 * i + 1, 1) for i in range(7)]
CODES = ["01", "02", "03", "04", "05", "06"]
TREND = {"forecast": {"MODEL": "trend"}, "compareforecasts": {"MODELS": ["trend"]}}


@pytest.fixture(params=TREND)
def mapping(request):
    """Calls `run` or `refusal` for a map."""

    def call(function, **inputs):
        return function(
            request.param, **TREND[request.param], **{"INPUT": write_csv(growing()), **inputs}, MAP=scratch("map.gpkg")
        )

    return call


def by_region(result):
    return read(result["MAP"]).set_index("region")


def test_the_map_joins_by_id_names_strays_and_is_styled():
    boundaries = write_layer("regions", SQUARES, code=[6, 5, 4, 3, 2, 1, 99], change=list("abcdefg"))
    result = run("forecast", INPUT=write_csv(growing()), BOUNDARIES=boundaries, MODEL="trend", MAP=scratch("map.gpkg"))
    mapped, last = by_region(result), read(result["OUTPUT"]).query("year == 2029").set_index("region").value
    assert mapped.pop_2029["05"] == last["05"] and mapped.geometry["05"].equals(SQUARES[1])
    assert mapped.change["05"] == pytest.approx(mapped.pop_2029["05"] - mapped.pop_2019["05"])
    assert mapped.change_pct["05"] == pytest.approx(100 * mapped.change["05"] / mapped.pop_2019["05"])
    assert np.isnan(mapped.pop_2029["99"]) and "no forecast: 99" in result.log
    layer = QgsVectorLayer(result["MAP"])
    styles.change(layer)
    renderer, context = layer.renderer(), QgsRenderContext()
    renderer.startRender(context, layer.fields())
    assert sum(renderer.willRenderFeature(feature, context) for feature in layer.getFeatures()) == 6
    renderer.stopRender(context)


@pytest.mark.parametrize("serial", ["fid", "OBJECTID"])
def test_order_and_fields_named_like_ours_change_nothing(mapping, serial):
    fields = {serial: range(1, 7), "population": [9] * 6, "POP_2029": [7] * 6, "code": CODES[::-1]}
    plain = by_region(mapping(run, BOUNDARIES=write_layer("plain.shp", SQUARES[:6], region=CODES)))
    mapped = by_region(mapping(run, BOUNDARIES=write_layer("odd.shp", SQUARES[5::-1], **fields)))
    pd.testing.assert_frame_equal(mapped.loc[CODES, plain.columns], plain)
    assert set(mapped.population) == {9} and set(mapped.POP_2029_2) == {7}


def test_serial_numbers_are_not_taken_for_ids(mapping):
    serials = {"id": range(1, 7)}
    doubtful = write_layer("regions", SQUARES[:6], **serials, code=[6, 5, 4, 3, 2, 77])
    assert "(id, code); set BOUNDARIES_ID_FIELD" in mapping(refusal, BOUNDARIES=doubtful)
    named = write_layer("regions", SQUARES[:6], **serials, REGION=CODES[::-1])
    for inputs in ({"BOUNDARIES": doubtful, "BOUNDARIES_ID_FIELD": "code"}, {"BOUNDARIES": named}):
        assert by_region(mapping(run, **inputs)).geometry["06"].equals(SQUARES[0])


def test_islands_with_one_id_hold_their_people_once(mapping):
    fields = {"code": [*CODES, "01"], "land": ["x"] * 7, "hectares": range(10, 17), "share": np.arange(7) / 9}
    mapped = by_region(mapping(run, BOUNDARIES=write_layer("regions", SQUARES, **fields)))
    assert mapped.pop_2019.sum() == growing().query("year == 2019").population.sum()
    assert mapped.geometry["01"].equals(SQUARES[0] | SQUARES[6])
    assert (
        mapped.land["01"] == "x"
        and mapped.loc["01", ["hectares", "share"]].isna().all()
        and mapped.hectares["02"] == 11
    )


@pytest.mark.parametrize("ids", [CODES, ["01", "01", "03", "03", "05", "05"]])
def test_broken_geometry_stops_nothing(mapping, ids):
    shapes = [
        "POLYGON ((0 0, 1 1, 1 0, 0 1, 0 0))",
        "CURVEPOLYGON (CIRCULARSTRING (2 0, 3 0, 2 0))",
        "POLYGON Z ((4 0 1, 5 0 1, 5 1 1, 4 0 1))",
        None,
        "POLYGON EMPTY",
        None,
    ]
    layer = QgsVectorLayer(write_csv(pd.DataFrame({"WKT": shapes, "code": ids})))
    layer.setCrs(QgsVectorLayer(write_layer("any", SQUARES)).crs())
    boundaries = run("native:savefeatures", INPUT=layer)["OUTPUT"]
    mapped = QgsVectorLayer(mapping(run, BOUNDARIES=boundaries)["MAP"])
    assert [feature["region"] for feature in mapped.getFeatures() if feature["pop_2029"] > 0] == sorted(set(ids))


def test_a_map_without_fit_polygons_is_refused(mapping):
    assert "BOUNDARIES" in mapping(refusal)
    assert "matches a region" in mapping(refusal, BOUNDARIES=write_layer("far", SQUARES[:1], id=["x"]))
    assert "lost has no CRS" in mapping(refusal, BOUNDARIES=write_layer("lost.shp", SQUARES[:6], None, code=CODES))


def test_a_layer_with_a_field_per_year_is_its_own_map(mapping):
    fields = {f"pop_{year}": [100 + year - 2010, 500, 500, 70] for year in range(2010, 2020)}
    codes = {"STATE": ["01", "02", "02", "02"], "COUNTY": ["001", "001", "001", "003"]}
    layer = write_layer("towns.shp", SQUARES[:4], fid=[7, 5, 3, 1], **codes, **fields)
    mapped = by_region(mapping(run, INPUT=layer))
    assert mapped.pop_2029.to_dict() == pytest.approx({"01001": 119, "02001": 500, "02003": 70})
    assert mapped.geometry["02001"].area == 2


@pytest.mark.parametrize("step", [1, -1])
def test_a_long_layer_is_mapped_with_its_latest_boundaries(mapping, step):
    table = growing()[::step]
    shapes = [SQUARES[int(row.region) if row.year == 2019 else 0] for row in table.itertuples()]
    mapped = by_region(mapping(run, INPUT=write_layer("towns", shapes, **table)))
    assert mapped.geometry[CODES].tolist() == SQUARES[1:]
