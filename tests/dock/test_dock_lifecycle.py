import shutil
import sys
import zipfile
from pathlib import Path

import pytest
from dock_support import (
    add,
    add_series,
    drawn,
    fill,
    open_view,
    pick,
    run_batch,
    run_in,
    run_in_toolbox,
    series,
    settle,
    tab_titles,
    wait_until,
)
from numpy.testing import assert_allclose
from qgis.core import QgsApplication, QgsProject
from qgis.PyQt import sip
from qgis.PyQt.QtTest import QSignalSpy, QTest
from qgis.PyQt.QtWidgets import QLabel, QPushButton
from support import run, scratch, write_csv

from popdecomp.popdecomp_plugin.dock.panel import Panel
from popdecomp.popdecomp_plugin.runs.attachments import drop_unused

TEMPORARY = "TEMPORARY_OUTPUT"


def observed(page):
    return drawn(open_view(page, "Forecast").chart.plot, "observed")[1]


def start_a_long_run(page):
    layer = add_series([f"r{number}" for number in range(60)])
    fill(page, "dynamicregression", INPUT=layer)
    page.runner.run_button.click()
    wait_until(lambda: page.runner.progress.value() > 0)
    assert page.runner.run.running and page.runner.cancel_button.isVisible()
    assert QgsApplication.taskManager().countActiveTasks() == 1
    return layer


@pytest.mark.parametrize("ending", ["", "gpkg", "csv", "xlsx", "geojson"])
def test_toolbox_results_are_charted_in_any_format(forecasts, ending):
    outputs = {name: scratch(f"{name}.{ending}") if ending else TEMPORARY for name in ("OUTPUT", "SCORES")}
    run_in_toolbox(forecasts, "forecast", INPUT=write_csv(series()), MODEL="linear", **outputs)
    assert forecasts.results.count() == 1 and forecasts.regions.value == "=1+1"
    assert_allclose(observed(forecasts), series().query("region == '=1+1'").population)
    table = open_view(forecasts, "Backtest").table
    assert [table.item(row, 0).font().bold() for row in range(3)] == [True, False, False]


def test_a_shapefiles_short_field_names_are_understood(forecasts):
    outputs = run("dynamicregression", INPUT=write_csv(series(["north"])), SEARCH=False, SUMMARY=scratch("s.shp"))
    add(outputs["SUMMARY"].replace(".shp", ".dbf"))
    settle(forecasts)
    assert forecasts.tables["summary"]["residual_verdict"][0].startswith("The residuals")


def test_one_runs_errors_never_show_beside_anothers_forecast(forecasts):
    inputs = {"INPUT": write_csv(series()), "OUTPUT": TEMPORARY}
    run_in_toolbox(forecasts, "forecast", MODEL="linear", SCORES=TEMPORARY, **inputs)
    run_in_toolbox(forecasts, "forecast", MODEL="trend", **inputs)
    assert forecasts.models.value == "trend" and tab_titles(forecasts) == ["Forecast"]
    titles = [forecasts.results.itemText(place) for place in range(2)]
    assert titles == ["Forecast: table (trend)", "Forecast: table (linear)"]
    pick(forecasts.results, forecasts.results.itemData(1 - forecasts.results.currentIndex()))
    settle(forecasts)
    assert forecasts.models.value == "linear" and tab_titles(forecasts) == ["Forecast", "Backtest"]


def test_each_row_of_a_batch_is_a_result(forecasts):
    rows = [
        {"INPUT": write_csv(series()), "MODEL": model, "OUTPUT": scratch("f.gpkg"), "SCORES": scratch("s.gpkg")}
        for model in ("linear", "trend")
    ]
    run_batch("popdecomp:forecast", rows, load=True)
    settle(forecasts)
    pairs = []
    for place in range(forecasts.results.count()):
        pick(forecasts.results, forecasts.results.itemData(place))
        settle(forecasts)
        pairs.append([forecasts.tables[kind].distinct("model") for kind in ("forecast", "scores")])
    assert sorted(pairs) == [[["linear"], ["linear"]], [["trend"], ["trend"]]]


def test_two_runs_files_added_at_once_are_not_paired(forecasts):
    runs = [run("forecast", INPUT=write_csv(series()), MODEL="trend", SCORES=scratch("s.gpkg")) for _ in range(2)]
    for results in runs:
        add(results["OUTPUT"]), add(results["SCORES"])
    settle(forecasts)
    assert forecasts.results.count() == 4


@pytest.mark.parametrize("name", ["project.qgz", "project.qgs"])
def test_a_saved_project_holds_the_results_wherever_it_is_moved(forecasts, name):
    project, path = QgsProject.instance(), Path(scratch(name))
    run_in(forecasts, "forecast", INPUT=add_series(), MODEL="trend")
    before = observed(forecasts)
    assert project.write(str(path))
    project.clear()
    settle(forecasts)
    assert forecasts.view is None and forecasts.status.text() == forecasts.invitation
    progress = project.layerLoaded.connect(lambda: QTest.qWait(1))  # the desktop handles events as it loads
    assert project.read(str(Path(shutil.move(path.parent, "moved"), name).absolute()))
    project.layerLoaded.disconnect(progress)
    settle(forecasts)
    assert tab_titles(forecasts) == ["Forecast", "Backtest"]
    assert_allclose(observed(forecasts), before)


def test_a_project_saved_by_version_0_1_0_opens_whole_and_stays_so(panel):
    """Its runs were the panel's, on synthetic data. Users have such files, so never write this one again."""
    project, path = QgsProject.instance(), shutil.copy(Path(__file__).with_name("saved_by_0.1.0.qgz"), scratch("p.qgz"))
    for _ in range(2):
        assert project.read(path)
        shown = []
        for page in panel.pages[1:]:
            panel.tabs.setCurrentWidget(page)
            settle(page)
            for place in range(page.results.count()):
                pick(page.results, page.results.itemData(place))
                settle(page)
                rows = {kind: page.layer(kind).featureCount() for kind in page.results.result.layer_ids}
                shown.append((page.models.value, [open_view(page, tab).title for tab in tab_titles(page)], rows))
        assert shown == [
            ("trend", ["Forecast", "Backtest"], {"forecast": 48, "scores": 1}),
            ("linear", ["Forecast", "Backtest"], {"forecast": 46, "scores": 3, "forecast_map": 2}),
            (
                "ols",
                ["Ranking", "Zones", "Classes", "Coefficients"],
                {"grid": 12, "predictions": 24, "ranking": 2, "coefficients": 2},
            ),
        ]
        assert_allclose(observed(panel.pages[1]), series(["north", "south"], 12).query("region == 'south'").population)
        drop_unused()
        assert project.write(path)


def test_a_removed_layers_file_is_left_out_of_the_project(forecasts):
    project = QgsProject.instance()
    theirs = project.createAttachedFile("theirs.txt")
    project.removeMapLayer(run_in(forecasts, "forecast", INPUT=add_series(), MODEL="trend")["SCORES"])
    drop_unused()
    assert project.write(scratch("project.qgz"))
    names = [name.partition("_")[2] for name in zipfile.ZipFile(project.fileName()).namelist()]
    assert "popdecomp_output.gpkg" in names and "popdecomp_scores.gpkg" not in names and Path(theirs).exists()


def test_temporary_layers_come_back_empty_and_the_panel_says_so(forecasts):
    project, path = QgsProject.instance(), scratch("project.qgz")
    run_in_toolbox(forecasts, "forecast", INPUT=write_csv(series()), MODEL="trend", OUTPUT=TEMPORARY)
    assert project.write(path) and project.read(path)
    settle(forecasts)
    assert forecasts.view is None and "Temporary layers" in forecasts.status.text()


def test_the_panel_follows_filters_and_removed_layers(forecasts):
    project, layers = QgsProject.instance(), run_in(forecasts, "forecast", INPUT=add_series(), MODEL="trend")
    layers["OUTPUT"].setSubsetString("region = 'north' AND year > 2020")
    settle(forecasts)
    assert forecasts.regions.count() == 1 and len(observed(forecasts)) == 4
    layers["OUTPUT"].setSubsetString("")
    wait_until(lambda: forecasts.results.reader.busy)
    project.removeMapLayer(layers["OUTPUT"])  # while it is being read
    settle(forecasts)
    assert tab_titles(forecasts) == ["Backtest"]
    project.removeAllMapLayers()
    settle(forecasts)
    assert forecasts.view is None and not forecasts.results.isVisible() and not forecasts.runner.box.isCollapsed()


def test_unsaved_edits_count_and_the_input_may_go_during_the_run(forecasts):
    layer = add_series(["north"])
    layer.startEditing()
    layer.changeAttributeValue(max(layer.allFeatureIds()), layer.fields().indexOf("population"), "140000")
    fill(forecasts, "forecast", INPUT=layer, MODEL="trend")
    forecasts.runner.run_button.click()
    QgsProject.instance().removeMapLayer(layer)
    settle(forecasts)
    assert observed(forecasts)[-1] == 140_000


def test_cancel_loads_nothing(forecasts):
    layer = start_a_long_run(forecasts)
    forecasts.runner.cancel_button.click()
    settle(forecasts)
    assert forecasts.runner.message.text() == "Cancelled." and forecasts.runner.run_button.isVisible()
    assert list(QgsProject.instance().mapLayers()) == [layer.id()]


def test_closing_the_project_cancels_the_run(forecasts):
    start_a_long_run(forecasts)
    QgsProject.instance().clear()
    settle(forecasts)
    assert forecasts.runner.run.feedback.isCanceled() and not QgsProject.instance().mapLayers()


def test_stopping_the_panel_waits_for_the_run(panel, forecasts):
    start_a_long_run(forecasts)
    panel.stop()
    assert QgsApplication.taskManager().countActiveTasks() == 0


def test_bad_input_gets_its_sentence(forecasts):
    forecasts.runner.run_button.click()
    assert forecasts.runner.message.text() == "Population series is not set; choose one."
    fill(forecasts, "forecast", INPUT=add(write_csv(series(years=1))), MODEL="trend")
    forecasts.runner.run_button.click()
    settle(forecasts)
    message = forecasts.runner.message.text()
    assert "year" in message and "\n" not in message and len(QgsProject.instance().mapLayers()) == 1


def test_a_spoilt_table_gets_its_sentence(forecasts):
    path = Path(run("forecast", INPUT=write_csv(series()), MODEL="trend", OUTPUT=scratch("f.csv"))["OUTPUT"])
    path.write_text(path.read_text().replace("2000", "soon", 1))
    add(str(path))
    settle(forecasts)
    assert "is not a number" in forecasts.status.text()


def test_without_pyqtgraph_it_says_how_to_get_it_and_then_needs_no_restart(canvas, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "pyqtgraph", None)
        panel = Panel(canvas)
        panel.show()
        requests = QSignalSpy(panel.install_requested)
        panel.tabs.widget(1).findChild(QPushButton).click()
        assert "pip install --upgrade pyqtgraph" in panel.tabs.widget(1).findChild(QLabel).text() and len(requests) == 1
    panel.hide()
    panel.show()
    assert [page.title for page in panel.pages] == ["Map", "Forecasts", "Model comparison"] and panel.tabs.count() == 3
    panel.stop()
    sip.delete(panel)
