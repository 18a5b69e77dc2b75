from pathlib import Path

import numpy as np
import processing
import pytest
import shapely
from dock_support import (
    add,
    bar_lengths,
    click,
    drawn,
    fill,
    frame,
    hover,
    of_type,
    open_view,
    pick,
    row_names,
    run_in,
    settle,
)
from numpy.testing import assert_allclose
from qgis.core import QgsProject
from qgis.PyQt.QtTest import QSignalSpy
from support import read, run, scratch, write_layer

from popdecomp.popdecomp_plugin.dock.comparison import page

MODELS = ["ols", "ridge", "areal"]


@pytest.fixture
def town(comparisons):
    """Zones of 3 by 3 cells, whose people follow `homes`."""
    rng, (row, col) = np.random.default_rng(0), np.indices((18, 18)).reshape(2, -1)
    zone = row // 3 * 6 + col // 3
    homes, shops, noise = rng.gamma(2, 1, (3, len(row))) * rng.gamma(2, 1, (3, 36))[:, zone]
    people = 10 * homes + 3 * shops
    squares = shapely.box(5e5 + 100 * col, 100 * row, 5e5 + 100 * col + 100, 100 * row + 100)
    fields = {"cell_id": np.arange(len(row)), "homes": homes, "shops": shops, "noise": noise, "population": people}
    grid = add(write_layer("grid", squares, **fields), "grid")
    shapes = [shapely.envelope(shapely.union_all(squares[zone == number])) for number in range(36)]
    names = [f"<i>{number}" for number in range(36)]
    zones = add(write_layer("zones", shapes, code=names, population=np.bincount(zone, people)), "zones")
    return {"INPUT": grid, "ZONES": zones, "ZONE_ID_FIELD": "code", "MODELS": MODELS}


def is_drawn(layer):
    return QgsProject.instance().layerTreeRoot().findLayer(layer).isVisible()


def test_models_rank_on_any_measure_and_a_click_shows_the_map(comparisons, town):
    layers = run_in(comparisons, "comparemodels", **town)
    ranking, view = frame(layers["OUTPUT"]), open_view(comparisons, "Ranking")
    assert view.measures.count() == 15
    for measure in map(view.measures.itemData, range(15)):
        pick(view.measures, measure)
        higher_is_better = measure in ("r2", "fit_r2", "sum_r2", "re_within")
        expected = ranking.dropna(subset=measure).sort_values(measure, ascending=not higher_is_better, kind="stable")
        assert row_names(view.chart) == list(expected.model)
        assert_allclose(bar_lengths(view.chart)[0], expected[measure].astype(float))

    pick(view.measures, "misplaced")
    QgsProject.instance().layerTreeRoot().children()[0].setItemVisibilityChecked(False)
    click(view.chart, 1, 2)
    assert comparisons.models.value == "areal" == ranking.model[2]
    assert layers["GRID"].renderer().classAttribute() == "pop_areal" and is_drawn(layers["GRID"])
    assert "'areal'" in layers["PREDICTIONS"].renderer().classAttribute() and not is_drawn(layers["PREDICTIONS"])

    QgsProject.instance().removeMapLayer(layers["GRID"])
    settle(comparisons)
    pick(comparisons.models, "ridge")
    assert "'ridge'" in layers["PREDICTIONS"].renderer().classAttribute() and is_drawn(layers["PREDICTIONS"])


def test_the_chosen_model_hides_older_maps_and_is_still_chosen_in_the_reopened_project(comparisons, town):
    project, path = QgsProject.instance(), scratch("project.qgz")
    renderer = run_in(comparisons, "comparemodels", **town)["GRID"].renderer()
    assert renderer.symbolForValue(0).color().alpha() == 255
    pick(comparisons.models, "areal")
    assert project.write(path) and project.read(path)
    settle(comparisons)
    assert comparisons.models.value == "areal"


def test_the_report_is_written_and_the_chosen_model_goes_on_to_its_own_map(comparisons, town, monkeypatch):
    report, opened = scratch("report.html"), []
    grid = run_in(comparisons, "comparemodels", **town, REPORT=report)["GRID"]
    assert "ridge" in Path(report).read_text(encoding="utf-8") and comparisons.runner.report_button.isVisible()
    assert comparisons.runner.run.report == report and "REPORT" not in comparisons.runner.form.values()

    monkeypatch.setattr(page, "open_dialog", lambda *arguments: opened.append(arguments))  # a dialog needs the desktop
    pick(comparisons.models, "ridge")
    comparisons.use_button.click()
    ((algorithm, values),) = opened
    results = run(algorithm, **values)
    assert_allclose(read(results["OUTPUT"]).population, frame(grid).pop_ridge)
    assert Path(results["REPORT"]).exists()


def test_a_selection_of_zones_is_compared_alone(comparisons, town):
    comparisons.runner.form.selected_only.setChecked(True)
    fill(comparisons, "comparemodels", **town)
    assert "no selected features" in comparisons.runner.form.problem()
    town["ZONES"].selectByIds(town["ZONES"].allFeatureIds()[:24])
    zones = frame(run_in(comparisons, "comparemodels", **town)["PREDICTIONS"]).zone
    assert set(zones) == {zone["code"] for zone in town["ZONES"].selectedFeatures()}


def test_a_click_on_a_point_flashes_its_zone(comparisons, canvas, town):
    zones = frame(run_in(comparisons, "comparemodels", **town)["PREDICTIONS"]).query("model == 'ridge'")
    pick(comparisons.models, "ridge")
    view = open_view(comparisons, "Zones")
    for estimate, truth in (("sum", "census"), ("cv_density", "density"), ("merged", "census")):
        pick(view.estimates, estimate)
        points = np.hstack([drawn(view.chart.plot, name) for name in ("near", "far")]).T
        assert_allclose(sorted(points.tolist()), sorted(zones[[truth, estimate]].values.tolist()))

    largest, clicks = zones.loc[zones.census.idxmax()], QSignalSpy(view.zone_clicked)
    assert hover(view.chart, largest.census, largest.merged).startswith(f"{largest.zone}\nCensus: ")
    before = len(canvas.scene().items())
    click(view.chart, largest.census, largest.merged)
    assert len(canvas.scene().items()) == before + 1  # the flash
    (zone,) = (zone for zone in town["ZONES"].getFeatures() if zone["code"] == largest.zone)
    assert clicks[0][0].isGeosEqual(zone.geometry())
    click(view.chart, largest.census, 0)
    assert len(clicks) == 1


def test_classes_and_coefficients(comparisons, town):
    layers = run_in(comparisons, "comparemodels", **town)
    ranking, view = frame(layers["OUTPUT"]), open_view(comparisons, "Classes")
    assert_allclose(bar_lengths(view.chart), ranking[["re_under", "re_within", "re_over"]].T)
    pick(view.subjects, "cells_")
    assert_allclose(bar_lengths(view.chart), ranking[["cells_1", "cells_2", "cells_3"]].T, atol=1e-9)
    assert "17,000" in view.chart.legend.toPlainText()

    pick(comparisons.models, "ols")
    view, slopes = open_view(comparisons, "Coefficients"), frame(layers["COEFFICIENTS"]).query("model == 'ols'")
    assert dict(zip(row_names(view.chart), *bar_lengths(view.chart), strict=True)) == pytest.approx(
        dict(zip(slopes.factor, slopes.coefficient, strict=True))
    )
    pick(comparisons.models, "areal")
    assert view.chart.isHidden() and "neither" in view.note.text()


def test_files_added_by_hand_get_a_style_when_a_model_is_picked(comparisons, town):
    files = {name: scratch(f"{name}.gpkg") for name in ("OUTPUT", "GRID")}
    processing.run("popdecomp:comparemodels", town | files | {"POPULATION_FIELD": "population"})
    settle(comparisons)
    _, grid = map(add, files.values())
    settle(comparisons)
    pick(comparisons.models, "ridge")
    assert grid.renderer().classAttribute() == "pop_ridge" and len(grid.renderer().ranges()) > 3


def test_the_geodetector_has_q_bars_and_a_matrix(comparisons, town):
    layers = run_in(comparisons, "geodetector", INPUT=town["INPUT"], TARGET_FIELD="population", STRATA="quantile")
    factors, pairs = frame(layers["OUTPUT"]).sort_values("q", ascending=False), frame(layers["INTERACTIONS"])
    chart = open_view(comparisons, "Factors").chart
    assert row_names(chart) == list(factors.factor) and row_names(chart)[0] == "homes"
    assert_allclose(bar_lengths(chart)[0], factors.q)

    chart, place = open_view(comparisons, "Interactions").chart, list(factors.factor).index
    assert len(of_type(chart.plot, "BarGraphItem")[0].opts["x"]) == 9
    for a, b, q in zip(pairs.factor_a, pairs.factor_b, pairs.q, strict=True):
        assert hover(chart, place(b), place(a)).startswith(f"{a} × {b}\nq: {q:.3f}\n")
    assert hover(chart, 0, 0) == f"homes\nq: {factors.q.iloc[0]:.3f}"
