"""Where QGIS's builds, and the libraries under it, differ from each other."""

import ast
import pickle
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
import shapely
from checkout import ROOT
from installs import in_new_qgis
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsDatumTransform,
    QgsProcessingContext,
)
from qgis.gui import QgsMessageBar
from support import read, run, write_layer
from town import town

import popdecomp
from popdecomp.algorithms.datum_shifts import shifts_of
from popdecomp.core.geometry.projection import as_wkt, reproject
from popdecomp.popdecomp_plugin import supported


@pytest.mark.parametrize(("name", "version"), [("Python", "3.9.5"), ("GDAL", "3.6.2"), ("QGIS", "3.34.4-Prizren")])
def test_a_qgis_that_is_too_old_gets_one_sentence(monkeypatch, capsys, name, version):
    versions, bar = supported.versions_here() | {name: version}, QgsMessageBar()
    monkeypatch.setattr(supported, "versions_here", lambda: versions)
    popdecomp.classFactory(SimpleNamespace(messageBar=lambda: bar)).initGui()
    popdecomp.classFactory(None).initProcessing()
    for said in (bar.currentItem().text(), capsys.readouterr().err):
        assert f"needs {name}" in said and version in said


@pytest.mark.parametrize("file", ["__init__.py", "popdecomp_plugin/__init__.py", "popdecomp_plugin/supported.py"])
def test_what_loads_before_that_sentence_suits_an_older_python(file):
    nodes = list(ast.walk(ast.parse((ROOT / file).read_text(encoding="utf-8"), feature_version=(3, 9))))
    assert not any(isinstance(node, ast.BitOr) for node in nodes)


def test_the_plugin_loads_without_processings_menu_classes(tmp_path):
    script = f"""
import os, sys
sys.path.insert(0, {str(ROOT / "tools")!r})
import checkout
sys.modules["popdecomp.popdecomp_plugin.examples.edit_action"] = None
checkout.start_qgis({str(tmp_path)!r})
from qgis.core import QgsApplication
print(QgsApplication.processingRegistry().algorithmById("popdecomp:forecast").name(), flush=True)
os._exit(0)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.strip() == "forecast"


@pytest.mark.parametrize("chosen", [None, "forward", "backward"])
@pytest.mark.parametrize(("old", "utm", "place"), [(4214, 32649, (113.3, 23.1)), (4267, 32618, (-77.0, 38.9))])
def test_a_point_on_another_datum_is_counted_where_qgis_draws_it(old, utm, place, chosen):
    context, pair = QgsProcessingContext(), [QgsCoordinateReferenceSystem(f"EPSG:{code}") for code in (old, utm)]
    if chosen:
        project, order = context.transformContext(), pair if chosen == "forward" else pair[::-1]
        project.addCoordinateOperation(
            *order, [op for op in QgsDatumTransform.operations(*order) if op.isAvailable][1].proj
        )
        context.setTransformContext(project)
    drawn = QgsCoordinateTransform(*pair, context.transformContext()).transform(*place)
    cell = write_layer("cell", [shapely.Point(drawn.x(), drawn.y()).buffer(0.5)], utm)
    points = write_layer("points", [shapely.Point(place)], old)
    assert read(run("extractfactors", context=context, INPUT=cell, POINTS=points)["OUTPUT"]).poi[0] > 0


def test_the_chosen_shift_goes_to_another_machine():
    here = shifts_of(QgsProcessingContext().transformContext())
    job = (reproject, np.array([[113.3, 23.1]]), as_wkt("EPSG:4214"), as_wkt("EPSG:32649"))
    moved = here.apply(*job)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(here)).apply(*job), moved)


def test_a_library_that_one_background_run_imported_serves_the_next(tmp_path):
    """Both runs get the same thread of QGIS's pool. The first ends after its imports, and before their use."""
    script = f"""
from qgis.core import *
from qgis.PyQt.QtCore import QEventLoop
QgsApplication.taskManager().threadPool().setMaxThreadCount(1)
mapping = QgsApplication.processingRegistry().algorithmById("popdecomp:mappopulation")
for crs in ("EPSG:4326", None):
    inputs, context, loop = {town()!r} | dict(CRS=crs, OUTPUT="memory:"), QgsProcessingContext(), QEventLoop()
    task = QgsProcessingAlgRunnerTask(mapping, inputs, context)
    task.executed.connect(lambda succeeded, _: (print(succeeded), loop.quit()))
    QgsApplication.taskManager().addTask(task)
    loop.exec()
"""
    assert in_new_qgis(tmp_path, script).split() == ["False", "True"]
