"""Layers and destinations that users pick by mistake."""

from pathlib import Path

import pytest
import shapely
from osgeo import gdal, ogr
from qgis.core import QgsFeature, QgsGeometry, QgsProcessingException, QgsVectorLayer
from qgis.PyQt.QtCore import QByteArray
from support import read, refusal, run, scratch, write_layer
from town import SHOPS, ZONES, grid_file, town, zones_file

from popdecomp.core.errors import Cancelled
from popdecomp.core.geometry import unit_layer
from popdecomp.core.monitor import Monitor
from popdecomp.core.tables.table import Table


def test_a_geopackage_of_several_inputs_is_added_to_but_never_replaced():
    project = zones_file()
    gdal.VectorTranslate(project, write_layer("shops", SHOPS), accessMode="update")
    inputs = {"ZONES": f"{project}|layername=zones", "CELL_SIZE": 500}
    with pytest.raises(QgsProcessingException, match="reads as ZONES"):
        run("buildgrid", **inputs, OUTPUT=project)
    run("buildgrid", **inputs, OUTPUT=f"ogr:dbname='{project}' table=\"grid\" (geom)")
    with ogr.Open(project) as dataset:
        assert {layer.GetName() for layer in dataset} == {"zones", "shops", "grid"}


def test_a_grid_does_not_replace_its_own_file():
    grid = grid_file()
    before = Path(grid).read_bytes()
    with pytest.raises(QgsProcessingException, match="reads as INPUT"):
        run("extractfactors", INPUT=grid, POINTS=write_layer("shops", SHOPS), OUTPUT=grid)
    assert Path(grid).read_bytes() == before


@pytest.mark.parametrize(("kind", "cause"), [("Polygon", "no polygons"), ("None", "no geometry")])
def test_an_empty_layer_or_a_plain_table_is_refused_as_such(kind, cause):
    layer, grid = QgsVectorLayer(f"{kind}?crs=EPSG:32635&field=id:string", "areas", "memory"), grid_file()
    assert cause in refusal("summarise", INPUT=grid, FIELDS=["row"], AREAS=layer)
    assert cause in refusal("projectgrid", INPUT=grid, ZONES=layer, ZONE_ID_FIELD="id", FORECAST=zones_file())


def test_a_binary_field_reaches_a_shapefile_as_text():
    layer = QgsVectorLayer("Polygon?crs=EPSG:32635&field=photo:binary", "areas", "memory")
    feature = QgsFeature(layer.fields())
    feature.setGeometry(QgsGeometry.fromWkt(ZONES[0].wkt))
    feature.setAttributes([QByteArray(b"\xff\x00")])
    layer.dataProvider().addFeature(feature)
    result = run("extractfactors", INPUT=layer, POINTS=write_layer("shops", SHOPS), OUTPUT=scratch("areas.shp"))
    assert read(result["OUTPUT"]).photo.tolist() == ["ff00"]


def test_a_long_layer_is_parsed_in_steps_that_heed_cancel(monkeypatch):
    monkeypatch.setattr(unit_layer, "_SHAPES_AT_ONCE", 10)
    table = Table({}, shapely.to_wkb(ZONES), "EPSG:32635")
    assert unit_layer.read_shapes(table).tolist() == ZONES
    with pytest.raises(Cancelled):
        unit_layer.read_shapes(table, Monitor(lambda _: None, lambda: True, str, str))


def test_a_report_typed_with_no_ending_gets_one():
    report = run("mappopulation", **town(), REPORT=scratch("report"))["REPORT"]
    assert report.endswith("report.html") and Path(report).exists()
