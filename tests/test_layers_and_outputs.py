"""Reading and writing, through a small algorithm that copies a layer."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import processing
import pytest
import shapely
from copying import FIELDS, SQUARES, Copy, copy
from hypothesis import given
from hypothesis import strategies as st
from osgeo import ogr
from qgis.core import (
    QgsField,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProject,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QMetaType
from support import read, scratch, srs, write_csv, write_layer

from popdecomp.core.tables.labels import as_spreadsheet_text, from_spreadsheet_text
from popdecomp.core.tables.names import distinct_names
from popdecomp.core.tables.table import Table


@pytest.mark.parametrize("name", ["a.gpkg", "a.shp", "a.fgb"])
def test_arrow_and_qgis_read_the_same(name):
    path = write_layer(name, SQUARES, **FIELDS)
    through_qgis = QgsProcessingFeatureSourceDefinition(path, filterExpression="true")
    direct = read(copy(path))
    iterated = read(copy(through_qgis))
    pd.testing.assert_frame_equal(direct[list(FIELDS)], iterated[list(FIELDS)])
    assert shapely.equals(direct.geometry.to_numpy(), iterated.geometry.to_numpy()).all()
    assert direct[list(FIELDS)].isna().sum().tolist() == [1, 1, 1] and "餐饮" in set(direct.kind)


@pytest.mark.parametrize("name", ["copy.gpkg", "copy.shp", "copy.geojson"])
def test_nulls_and_text_survive_each_format(name):
    table = read(copy(write_layer("a", SQUARES, **FIELDS), name))
    assert np.allclose(table["count"], [1, np.nan, 3], equal_nan=True) and table.kind.tolist()[1:] == ["餐饮", "é"]
    assert shapely.equals(table.geometry.to_numpy(), SQUARES).all()


def test_a_layer_is_read_as_qgis_shows_it():
    layer = QgsVectorLayer(write_layer("a", SQUARES, **FIELDS), "a")
    QgsProject.instance().addMapLayer(layer)
    layer.selectByIds([3])
    assert read(copy(QgsProcessingFeatureSourceDefinition(layer.id(), True)))["count"].tolist() == [3]
    layer.setSubsetString("share > 1")
    assert read(copy(layer)).share.tolist() == [1.5]
    layer.setSubsetString("")
    layer.addExpressionField("share * 2", QgsField("twice", QMetaType.Type.Double))
    assert read(copy(layer)).twice.tolist()[:2] == [1, 3]
    layer.removeExpressionField(layer.fields().indexOf("twice"))
    layer.startEditing()
    layer.changeAttributeValue(1, layer.fields().indexOf("count"), 9)
    assert read(copy(layer))["count"][0] == 9
    layer.rollBack()
    QgsProject.instance().clear()


@pytest.mark.parametrize(
    ("encoding", "word"),
    [("CP949", "똠주거"), ("CP932", "①住宅"), ("CP950", "碁住宅"), ("CP936", "镕住宅"), ("CP1251", "жильё")],
)
@pytest.mark.parametrize("declared", [True, False])
def test_a_shapefiles_text_is_what_qgis_shows(encoding, word, declared):
    path = scratch("land.shp")
    with ogr.GetDriverByName("ESRI Shapefile").CreateDataSource(path) as dataset:
        written = dataset.CreateLayer("land", srs(32635), ogr.wkbPolygon, [f"ENCODING={encoding}"])
        written.CreateField(ogr.FieldDefn("use"))
        feature = ogr.Feature(written.GetLayerDefn())
        feature.SetFieldBinaryFromHexString("use", word.encode(encoding).hex())  # QGIS turns recoding off
        written.CreateFeature(feature)
    if not declared:
        Path(path).with_suffix(".cpg").unlink()
    layer = QgsVectorLayer(path)
    if not declared:
        layer.setProviderEncoding({"CP932": "Shift_JIS", "CP950": "Big5", "CP936": "GBK"}.get(encoding, encoding))
    assert read(copy(layer)).use.tolist() == [next(layer.getFeatures())["use"]] == [word]


def test_a_flatgeobuf_keeps_a_feature_with_no_geometry():
    flat = copy(write_layer("a", [SQUARES[0], None, SQUARES[2]], count=[1, 2, 3]), "a.fgb")
    assert read(copy(flat))["count"].tolist() == [1, 2, 3]


def test_a_repeated_fid_is_carried_under_another_name():
    assert read(copy(write_layer("a.shp", SQUARES, fid=[7, 7, 2]))).fid_2.tolist() == [7, 7, 2]


def test_a_failed_run_keeps_the_earlier_file():
    earlier = Path(scratch("earlier.gpkg"))
    earlier.write_bytes(b"earlier")
    with pytest.raises(QgsProcessingException, match="on purpose"):
        copy(write_layer("a", SQUARES), OUTPUT=str(earlier), FAIL=True)
    assert list(earlier.parent.iterdir()) == [earlier] and earlier.read_bytes() == b"earlier"


@pytest.mark.parametrize("output", ["TEMPORARY_OUTPUT", "copy.gpkg"])
def test_results_load_styled(output):
    processing.runAndLoadResults(Copy().create(), {"INPUT": write_layer("a", SQUARES), "OUTPUT": output})
    (layer,) = QgsProject.instance().mapLayers().values()
    assert layer.opacity() == 0.5 and layer.featureCount() == 3
    QgsProject.instance().clear()


def test_formulas_stay_text_in_a_csv_and_read_back_as_typed():
    path = copy(write_csv(pd.DataFrame({"region": ["=1+1", "-5"], "year": [1, 2]})), "copy.csv")
    assert read(path).region.tolist() == ["'=1+1", "-5"]
    assert read(copy(path)).region.tolist() == ["=1+1", "-5"]


@given(st.text("'=+-@1a ", max_size=5))
def test_spreadsheet_text_round_trips(text):
    assert from_spreadsheet_text(as_spreadsheet_text(text)) == text


@given(st.lists(st.text("aA餐_2", min_size=1, max_size=12), max_size=15))
def test_names_come_out_distinct_and_short(names):
    result = distinct_names(names, ["a"], 10)
    assert len({name.casefold() for name in result} - {"a"}) == len(names)
    assert all(len(name.encode()) <= 10 for name in result)


def test_long_names_that_begin_alike_stay_readable():
    names = ["land_residential_high", "land_residential_low", "land_commercial", "population"]
    assert distinct_names(names, most_bytes=10) == ["land_re_hi", "land_re_lo", "land_comme", "population"]


@pytest.mark.parametrize("name", ["copy.shp", "copy.dbf"])
def test_a_table_with_no_shapes_becomes_a_dbf(name):
    path = Path(copy(write_csv(pd.DataFrame({"region": ["é"], "year": [1]})), name))
    assert path.name == "copy.dbf" and read(path).region.tolist() == ["é"]


def test_a_result_keeps_its_crs_after_its_thread_ends():
    with ThreadPoolExecutor(1) as pool:
        zones = pool.submit(processing.run, "popdecomp:democity", {"ZONES": "TEMPORARY_OUTPUT"}).result()["ZONES"]
    time.sleep(0.5)  # the system's thread outlives Python's for a moment
    assert "UTM zone 30N" in zones.crs().toWkt()


def test_a_data_frame_keeps_its_gaps():
    frame = pd.DataFrame({"count": pd.array([1, None], "Int64"), "share": [0.5, None], "kind": ["a", None]})
    columns = Table.of_frame(frame).columns
    assert columns["count"].tolist() == [1, None] and columns["kind"].tolist() == ["a", None]
    assert np.isnan(columns["share"]).tolist() == [False, True]
