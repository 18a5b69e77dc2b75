"""No run destroys anything but its own earlier output, and every refusal comes before the computing."""

import os
import subprocess
import sys
import threading
import time
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import processing
import pytest
import shapely
from checkout import ROOT
from copying import FIELDS, SQUARES, Copy, copy
from osgeo import gdal, ogr
from qgis.core import (
    QgsApplication,
    QgsFeature,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProject,
    QgsVectorLayer,
    QgsVectorLayerJoinInfo,
)
from qgis.core import QgsProcessingModelChildParameterSource as ChildSource
from support import read, run, scratch, write_csv, write_layer
from town import SHOPS, X, Y, write_raster, zones_file

from popdecomp.core.errors import Cancelled, InputError
from popdecomp.core.files import writing
from popdecomp.core.files.folders import working_folder
from popdecomp.core.gdal_errors import closed_once, gdal_errors
from popdecomp.core.monitor import Monitor
from popdecomp.core.tables.table import Table, objects
from popdecomp.core.threads import thread_map

OFFERED = QgsApplication.processingRegistry().providerById("popdecomp").supportedOutputVectorLayerExtensions()


def squares(name="zones"):
    return write_layer(name, SQUARES, **FIELDS)


def table():
    return write_csv(pd.DataFrame({"region": ["é", "b"], "year": [1, 2]}))


def in_geopackage(path, layer):
    return f"ogr:dbname='{path}' table=\"{layer}\" (geom)"


def layers(path):
    with ogr.Open(str(path)) as dataset:
        return {layer.GetName(): layer.GetFeatureCount() for layer in dataset}


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def refused(monkeypatch):
    """The message of a run that neither computed nor changed a file."""

    def refused(source, **outputs):
        before = files()
        with monkeypatch.context() as patch, pytest.raises(QgsProcessingException) as caught:
            patch.setattr(Copy, "compute", lambda *_: pytest.fail("computed"))
            copy(source, **outputs)
        assert "Traceback" not in str(caught.value) and "computed" not in str(caught.value)
        assert {path: path.read_bytes() for path in before} == before
        return str(caught.value)

    yield refused
    QgsProject.instance().clear()


def test_an_input_is_spared_by_any_spelling_of_its_path(refused):
    path = Path(squares())
    Path("link.gpkg").symlink_to(path)
    Path("folder").symlink_to(path.parent)
    os.link(path, "hard.gpkg")
    relative = f"{path.parent.name}/../{path.parent.name}/zones"
    for output in (str(path), "link.gpkg", "hard.gpkg", "folder/zones.gpkg", relative, in_geopackage(path, "ZONES")):
        assert "INPUT" in refused(str(path), OUTPUT=output)
    assert "INPUT" in refused(QgsProcessingFeatureSourceDefinition(str(path), featureLimit=1), REPORT=str(path))


def test_the_files_behind_an_input_are_spared(refused):
    shapefile, text, raster = squares("zones.shp"), table(), write_raster("lights", np.ones((3, 3)))
    assert "INPUT" in refused(shapefile, OUTPUT=shapefile.replace(".shp", ".dbf"))
    assert "INPUT" in refused(shapefile, REPORT=shapefile.replace(".shp", ".prj"))
    assert "INPUT" in refused(QgsVectorLayer(f"{Path(text).as_uri()}?geomType=none", "t", "delimitedtext"), OUTPUT=text)
    gdal.BuildVRT("mosaic.vrt", [raster]).Close()
    assert "RASTER" in refused(shapefile, RASTER="mosaic.vrt", REPORT=raster)
    with zipfile.ZipFile("all.zip", "w") as archive:
        archive.write(text, "table.csv")
    assert "INPUT" in refused(f"/vsizip/{Path.cwd()}/all.zip/table.csv", REPORT="all.zip")
    zones, counts, join = QgsVectorLayer(shapefile), QgsVectorLayer(text, "counts"), QgsVectorLayerJoinInfo()
    QgsProject.instance().addMapLayers([zones, counts])
    join.setJoinLayer(counts), join.setJoinFieldName("region"), join.setTargetFieldName("kind")
    zones.addJoin(join)
    assert "INPUT" in refused(zones, OUTPUT=text)
    assert "INPUT" in refused(QgsVectorLayer("?query=select * from counts", "query", "virtual"), OUTPUT=text)


@pytest.mark.parametrize(
    "outputs",
    [
        ("a.gpkg", "./a.gpkg"),
        ("a.shp", "a.dbf"),
        (in_geopackage("a.gpkg", "people"), "a.gpkg"),
        (in_geopackage("a.gpkg", "people"), in_geopackage("a.gpkg", "People")),
    ],
)
def test_two_outputs_do_not_share_a_place(refused, outputs):
    assert "Two outputs" in refused(squares(), OUTPUT=outputs[0], SECOND=outputs[1])


def test_unrelated_layers_are_spared(refused):
    project, shapefile = squares("project"), squares("roads.shp")
    gdal.VectorTranslate(project, shapefile, accessMode="update")
    assert "roads" in refused(squares(), OUTPUT=project)
    assert "Shapefile" in refused(table(), OUTPUT=shapefile.replace(".shp", ".dbf"))
    gdal.Translate("lights.gpkg", write_raster("a", np.ones((3, 3), np.float32)), creationOptions=["RASTER_TABLE=dem"])
    assert "dem" in refused(squares(), OUTPUT="lights.gpkg")
    for sheet, mode in (("book", None), ("notes", "update")):
        gdal.VectorTranslate("book.xlsx", table(), layerName=sheet, accessMode=mode)
    assert "notes" in refused(table(), OUTPUT="book.xlsx")


@pytest.mark.parametrize("target", ["zones", "new"])
def test_layers_are_added_to_a_geopackage_together_or_not_at_all(target, monkeypatch):
    source = Path(squares())
    path = source.with_stem(target)
    outputs = {"OUTPUT": in_geopackage(path, "one"), "SECOND": f"{path}|layername=two"}
    context = QgsProcessingContext()  # keeps the input open, as the dialog does while it loads the results
    assert QgsVectorLayer(copy(str(source), context=context, **outputs)).featureCount() == 3
    before = layers(path)
    assert before == {"one": 3, "two": 3} | ({"zones": 3} if path == source else {})

    def fail_on_the_second(dataset, name, *more):
        if name == "two":
            raise InputError("Failed on purpose.")
        writing.write_layer(dataset, name, *more)

    monkeypatch.setattr("popdecomp.algorithms.outputs.write_layer", fail_on_the_second)
    with pytest.raises(QgsProcessingException, match="on purpose"):
        copy(write_layer("far", [shapely.box(50, 50, 51, 51)]), **outputs)
    assert layers(path) == before
    with ogr.Open(str(path)) as dataset:
        dataset.GetLayer("one").SetSpatialFilterRect(0, 0, 1.5, 1)
        assert len(list(dataset.GetLayer("one"))) == 2


def test_what_cannot_be_written_is_refused_with_its_cause(refused):
    Path("file").write_text("")
    Path("broken.gpkg").write_text("not a database")
    Path("folder.gpkg").mkdir()
    causes = {
        "file/a.gpkg": "cannot be written",
        f"{'a' * 300}.gpkg": "too long",
        "a|b.gpkg": "|",
        "a.dxf": "dxf",
        "folder.gpkg": "is a folder",
        in_geopackage("a.gpkg", "gpkg_people"): "gpkg_people",
        in_geopackage("broken.gpkg", "people"): "broken.gpkg",
    }
    for output, cause in causes.items():
        message = refused(squares(), OUTPUT=output)
        assert cause in message and "disk space" not in message


def lock(monkeypatch, name):
    """As on Windows, where a file that is open can be neither moved nor replaced."""
    replace = Path.replace

    def unless_open(source, target):
        if Path(name).absolute() in (source, target):
            raise PermissionError(13, "The process cannot access the file")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", unless_open)


def test_a_locked_output_is_refused(refused, monkeypatch):
    copy(squares(), OUTPUT="people.shp")
    lock(monkeypatch, "people.dbf")
    assert "people.dbf is in use" in refused(squares(), OUTPUT="people.shp")


def test_a_lock_taken_meanwhile_leaves_every_earlier_output(monkeypatch):
    outputs, other = {"OUTPUT": "one.shp", "SECOND": "two.gpkg"}, write_layer("other", SQUARES[:1])
    copy(squares(), **outputs)
    before = files()
    monkeypatch.setattr(Copy, "meanwhile", staticmethod(lambda _: lock(monkeypatch, "two.gpkg")))
    with pytest.raises(QgsProcessingException, match="is in use"):
        copy(other, **outputs)
    assert files() == before


def test_earlier_sidecars_do_not_change_a_new_file():
    Path("people.csvt").write_text("Integer,Integer,Integer,Integer")
    Path("people.qml").write_text("<qgis/>")
    assert read(copy(squares(), OUTPUT="people.csv")).share.tolist()[:2] == ["0.5", "1.5"]
    assert sorted(path.name for path in Path().glob("people*")) == ["people.csv", "people.earlier.qml"]
    shapefile = Path(squares("old.shp"))
    assert "geometry" not in read(copy(table(), OUTPUT=str(shapefile))) and not shapefile.exists()


def test_a_namesake_in_another_format_keeps_its_sidecars():
    shapefile = Path(squares("zones.shp"))
    shapefile.with_suffix(".qml").write_text("<qgis/>")
    before = files()
    copy(str(shapefile), OUTPUT=str(shapefile.with_suffix(".csv")))
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.parametrize("ending", OFFERED)
@pytest.mark.parametrize("stem", ["(2020) 人口 it's", "gpkg_map"])
def test_every_format_on_offer_keeps_the_values_under_any_name(ending, stem):
    shapes = [shapely.box(X + step, Y, X + step + 100, Y + 100) for step in (0, 100, 200)]
    source = write_layer("a", shapes, **FIELDS, population=[0.25, 1234567.125, 0.0])
    for _ in range(2):  # the second replaces the first
        path = copy(source, OUTPUT=f"{stem}.{ending.replace('dbf', 'shp')}")
    written = read(path)
    assert sorted(pd.to_numeric(written.population)) == [0, 0.25, 1234567.125] and "餐饮" in set(written.kind)
    if ending not in ("csv", "xlsx", "ods"):
        layer = QgsVectorLayer(path)
        corner = (27, 60.17) if layer.crs().isGeographic() else (X, Y)
        assert (layer.extent().xMinimum(), layer.extent().yMinimum()) == pytest.approx(corner, abs=0.01)
    no_shapes = QgsVectorLayer("None?field=region:string&field=year:integer", "table", "memory")
    row = QgsFeature(no_shapes.fields())
    row.setAttributes(["é", 2020])
    no_shapes.dataProvider().addFeature(row)
    assert [row["region"] for row in QgsVectorLayer(copy(no_shapes, OUTPUT=f"table.{ending}")).getFeatures()] == ["é"]


@pytest.mark.parametrize("name", ["people", "people.v2", "PEOPLE.SHP", "plan:2020.gpkg"])
def test_the_result_names_the_file_that_was_written(name):
    assert len(read(copy(squares(), name))) == 3


def test_a_geopackage_is_the_same_with_and_without_arrow(monkeypatch):
    columns = {
        "fid": np.array([4, 7, 9]),
        "count": np.ma.array([1, 2, 2**40], mask=[0, 1, 0]),
        "share": np.array([0.1, np.nan, np.inf]),
        "flag": np.array([True, False, True]),
        "kind": objects([None, "餐饮", ""]),
    }
    mixed = Table(columns, objects([SQUARES[0].wkb, None, shapely.MultiPolygon(SQUARES[1:2]).wkb]))
    fast = read(writing.write_table(Path("fast.gpkg"), mixed))
    monkeypatch.setattr(writing, "_BY_ARROW", ())
    pd.testing.assert_frame_equal(read(writing.write_table(Path("plain.gpkg"), mixed)), fast)
    assert fast["count"].isna().tolist() == [False, True, False] and fast.geometry[0].geom_type == "MultiPolygon"
    assert sorted(QgsVectorLayer("plain.gpkg").allFeatureIds()) == [4, 7, 9]


def test_cancel_does_not_wait_for_a_file_to_close_and_leaves_none(monkeypatch):
    cancelled, let_go = threading.Event(), threading.Event()

    def closed_slowly(dataset):
        cancelled.set()
        let_go.wait(30)
        return closed_once(dataset)

    monkeypatch.setattr(writing, "closed_once", closed_slowly)
    with pytest.raises(Cancelled):
        writing.write_table(Path("a.gpkg"), Table({"a": np.arange(3)}), Monitor(is_cancelled=cancelled.is_set))
    assert Path("a.gpkg").exists()
    let_go.set()
    deadline = time.monotonic() + 30
    while Path("a.gpkg").exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    assert not Path("a.gpkg").exists()


def test_dates_and_bytes_are_kept():
    columns = {"day": np.array(["2020-02-29", "NaT"], "datetime64[D]"), "raw": objects([b"\0\1", None])}
    columns["moment"] = np.array(["2020-02-29T10:11:12.5", "NaT"], "datetime64[us]")
    with ogr.Open(writing.write_table(Path("a.gpkg"), Table(columns))) as dataset:
        first, second = dataset.GetLayer()
        assert (first["day"], first.GetFieldAsBinary("raw")) == ("2020/02/29", b"\0\1")
        assert first["moment"] == "2020/02/29 10:11:12.500" and set(second.items().values()) == {None}


def test_other_tools_sum_our_raster_to_its_total():
    zones = write_layer("zones", [shapely.box(X, Y, X + 30_000, Y + 30_000)], population=[1e5])
    results = run("mappopulation", ZONES=zones, CELL_SIZE=100, MODEL="areal", OUTPUT=None, OUTPUT_RASTER="people.tif")
    coarse = gdal.Warp("", results["OUTPUT_RASTER"], options="-of MEM -r sum -tr 1000 1000").ReadAsArray()
    assert coarse[coarse > 0].sum() == pytest.approx(1e5, rel=1e-4)


def test_a_killed_runs_folder_goes_with_the_next_run_and_a_live_one_stays():
    script = f"""
import os, pathlib, runpy
with runpy.run_path({str(ROOT / "core/files/folders.py")!r})["working_folder"](pathlib.Path()):
    os._exit(9)
"""
    subprocess.run([sys.executable, "-c", script])
    assert len(list(Path().glob(".popdecomp-*"))) == 1
    old, recent = Path(".popdecomp-old"), Path(".popdecomp-recent")  # of another machine
    old.mkdir(), recent.mkdir(), os.utime(old, (0, 0))
    with working_folder(Path()) as live:
        copy(squares(), OUTPUT="people.gpkg")
        assert set(Path().glob(".popdecomp-*")) == {live, recent}


def test_processings_temporary_folder_and_thread_limit_are_heeded(monkeypatch):
    seen, context = {}, QgsProcessingContext()
    context.setTemporaryFolder(str(Path(scratch("x")).parent))
    context.setMaximumThreads(1)

    def look(run):
        threads = set(thread_map(lambda _: time.sleep(0.01) or threading.get_ident(), range(8)))
        seen.update(folder=str(run.scratch.parent), threads=len(threads))

    monkeypatch.setattr(Copy, "meanwhile", staticmethod(look))
    copy(squares(), context=context)
    assert seen == {"folder": context.temporaryFolder(), "threads": 1}


def test_a_report_outlives_a_layer_that_is_removed_meanwhile(monkeypatch):
    layer = QgsProject.instance().addMapLayer(QgsVectorLayer(squares(), "Wards"))
    monkeypatch.setattr(Copy, "meanwhile", staticmethod(lambda _: QgsProject.instance().removeAllMapLayers()))
    copy(layer.id(), REPORT="report.html")
    assert "Wards" in Path("report.html").read_text()


def test_a_damaged_file_is_not_blamed_on_the_disk():
    Path("a.gpkg").write_text("words")
    with pytest.raises(InputError) as caught, gdal_errors("a.gpkg"):
        gdal.OpenEx("a.gpkg")
    assert "a.gpkg" in str(caught.value) and "disk" not in str(caught.value)


def test_an_example_model_spares_the_input_of_an_earlier_step():
    shops = write_layer("shops", SHOPS)
    inputs = {"ZONES": zones_file(), "POPULATION_FIELD": "people", "POINTS": shops, "CELL_SIZE": 100}
    with pytest.raises(QgsProcessingException, match="POINTS"):
        run("paperchain", **inputs, population=shops, factor_scores="TEMPORARY_OUTPUT")
    assert len(read(shops)) == len(SHOPS)


@pytest.mark.parametrize("given_as", ["a path", "a layer of the project", "a step's own value"])
def test_a_users_own_model_spares_the_input_of_an_earlier_step(given_as):
    shops = write_layer("shops", SHOPS)
    model = QgsApplication.processingRegistry().algorithmById("popdecomp:paperchain").editable_copy()
    inputs = {"ZONES": zones_file(), "POPULATION_FIELD": "people", "CELL_SIZE": 100, "factor_scores": "memory:"}
    if given_as == "a step's own value":
        (step,) = (key for key, each in model.childAlgorithms().items() if "POINTS" in each.parameterSources())
        model.childAlgorithm(step).addParameterSources("POINTS", [ChildSource.fromStaticValue(shops)])
    else:
        layer = QgsProject.instance().addMapLayer(QgsVectorLayer(shops)) if "layer" in given_as else None
        inputs["POINTS"] = shops if layer is None else layer.id()
    try:
        with pytest.raises(QgsProcessingException, match="POINTS"):
            processing.run(model, inputs | {"population": shops})
        assert len(read(shops)) == len(SHOPS)
        for _ in range(2):  # its own earlier output is no input
            assert "population" in read(processing.run(model, inputs | {"population": "people.gpkg"})["population"])
    finally:
        QgsProject.instance().clear()


@pytest.mark.parametrize("ending", ["shp", "fgb", "csv", "geojson"])
def test_fields_may_have_the_names_that_formats_use_themselves(ending):
    columns = {"fid": np.array([7, 7, 2]), "geometry": objects(["a", "a", None]), "geom": np.array([1.5, 1.5, 2])}
    path = writing.write_table(Path(f"a.{ending}"), Table(columns, shapely.to_wkb(SQUARES)))
    with ogr.Open(path) as dataset:
        rows = [(int(row["fid"]), row["geometry"] or None, float(row["geom"])) for row in dataset.GetLayer()]
    assert sorted(rows, key=str) == [(2, None, 2), (7, "a", 1.5), (7, "a", 1.5)]
