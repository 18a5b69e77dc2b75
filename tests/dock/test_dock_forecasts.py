from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest
from dock_support import (
    REGIONS,
    add,
    add_boundaries,
    add_series,
    bar_lengths,
    cells,
    drawn,
    frame,
    hover,
    of_type,
    open_view,
    pick,
    row_names,
    run_in,
    series,
    settle,
    tab_titles,
)
from forecast_support import state
from numpy.testing import assert_allclose
from qgis.PyQt.QtCore import QTimer
from qgis.PyQt.QtGui import QColor, QImage, QPalette
from qgis.PyQt.QtWidgets import QApplication
from support import scratch, write_csv

from popdecomp.core.forecasting.fields import KINDS
from popdecomp.popdecomp_plugin.dock.charts.export import save_chart


def test_the_chart_holds_the_tables_lines_fans_and_band(forecasts):
    table = frame(run_in(forecasts, "forecast", INPUT=add_series(), MODEL="linear", HORIZON=6)["OUTPUT"])
    assert forecasts.regions.value == "=1+1"  # the largest
    pick(forecasts.regions, "north")
    chart = open_view(forecasts, "Forecast").chart
    observed, fitted, future = (table.query("region == 'north' and kind == @kind") for kind in KINDS)

    assert_allclose(drawn(chart.plot, "observed"), observed[["year", "value"]].T)
    assert_allclose(drawn(chart.plot, "fitted"), fitted[["year", "value"]].T)
    start = observed.value.iloc[-1]
    assert_allclose(drawn(chart.plot, "linear"), [range(2024, 2031), [start, *future.value]])
    for fan, level in zip(of_type(chart.plot, "FillBetweenItem"), (95, 80), strict=True):
        for edge, side in zip(fan.curves, ("lower", "upper"), strict=True):
            assert_allclose(edge.getData()[1], [start, *future[f"{side}_{level}"]])
    (band,) = of_type(chart.plot, "BarGraphItem")
    assert [*band.opts["x0"], *band.opts["x1"]] == [2024, 2025]
    low, high = chart.plot.viewRange()[1]
    assert low < observed.value.min() and future.upper_95.max() < high

    row = future.iloc[2]
    shown = hover(chart, 2027.2, row.value)
    assert shown.startswith(f"2027\nlinear: {row.value:,.0f}\n")
    assert f"80%: {row.lower_80:,.0f} to {row.upper_80:,.0f}" in shown


def test_models_overlay_variables_switch_and_both_rankings_show(forecasts):
    options = {"VARIABLES": ["jobs", "rent"], "MODELS": ["linear", "trend"]}
    layers = run_in(forecasts, "compareforecasts", INPUT=add_series(), **options)
    assert tab_titles(forecasts) == ["Forecast", "Backtest", "Importance"]
    table, scores, gains = (frame(layers[name]) for name in ("FORECASTS", "OUTPUT", "IMPORTANCE"))
    pick(forecasts.regions, "north")
    pick(forecasts.variables, "jobs")
    plot = forecasts.view.chart.plot
    for model, rows in table.query("region == 'north' and variable == 'jobs' and kind == 'forecast'").groupby("model"):
        assert_allclose(drawn(plot, model)[1][1:], rows.value)
    pick(forecasts.models, "trend")
    forecasts.overlaid.deselectAllOptions()
    assert {item.name() for item in of_type(plot, "PlotCurveItem")} - {"fitted"} == {"observed", "trend"}

    shown, expected = cells(open_view(forecasts, "Backtest").table), scores.query("variable == 'jobs'")
    assert [row[0] for row in shown] == list(expected.sort_values("backtest").model)
    assert_allclose([float(row[2]) for row in shown], sorted(expected.backtest), rtol=1e-3)

    chart = open_view(forecasts, "Importance").chart
    expected = gains.query("region == 'north' and model == 'trend'").pivot(index="variable", columns="period").gain
    expected = expected.sort_values("observed", ascending=False).astype(float)
    assert row_names(chart) == list(expected.index)
    assert_allclose(bar_lengths(chart), 100 * expected[["observed", "with_forecast"]].T)


def test_a_region_too_short_for_the_models_is_drawn_once(forecasts):
    table = write_csv(pd.concat([series(), series(["new"], years=3)]))
    run_in(forecasts, "compareforecasts", INPUT=add(table), MODELS=["linear", "trend"], HORIZON=4)
    pick(forecasts.regions, "new")
    assert list(drawn(forecasts.view.chart.plot, "trend")[0]) == [2024, 2025, 2026, 2027, 2028]


def test_a_regression_shows_its_winners_equation_and_residuals(forecasts):
    layers = run_in(forecasts, "dynamicregression", INPUT=add_series(REGIONS[:2]), TEST_YEARS=5)
    pick(forecasts.regions, "north")
    tables = {name: frame(layer).query("region == 'north'") for name, layer in layers.items()}

    view, winners = open_view(forecasts, "Winners"), tables["CANDIDATES"].query("winner or framework == 'arima'")
    assert [row[0] for row in cells(view.table)] == ["A", "B", "C", "D", "arima"] == list(winners.framework)
    assert [view.table.item(row, 0).font().bold() for row in range(5)] == list(winners.chosen)
    for framework, rows in tables["TEST_FORECASTS"].query("kind == 'forecast'").groupby("framework"):
        assert_allclose(drawn(view.chart.plot, framework)[1][1:], rows.value)

    view = open_view(forecasts, "Equation")
    assert view.equation.text().split("\n\n") == tables["SUMMARY"].equation.iloc[0].split("; ")
    assert [row[0] for row in cells(view.table)] == list(tables["COEFFICIENTS"].term)
    assert not forecasts.save_button.isEnabled()

    chart = open_view(forecasts, "Residuals").chart
    by_year, by_lag, by_size = chart.plots
    assert_allclose(drawn(by_year, "residuals")[1], tables["RESIDUALS"].residual)
    assert_allclose(of_type(by_lag, "BarGraphItem")[0].opts["height"], tables["RESIDUAL_ACF"].acf)
    assert_allclose(of_type(by_size, "BarGraphItem")[0].opts["height"], tables["RESIDUAL_HISTOGRAM"]["count"])
    assert hover(chart, 2, 0, by_lag).startswith("Lag: 2\n")


@pytest.mark.parametrize("own_map", [True, False])
def test_the_map_and_the_chart_follow_each_other(forecasts, canvas, own_map):
    boundaries = add_boundaries()
    given = {"BOUNDARIES": boundaries} if own_map else {}
    layers = run_in(forecasts, "forecast", INPUT=add_series(), MODEL="trend", **given)
    polygons, field = (layers["MAP"], "region") if own_map else (boundaries, "code")

    pick(forecasts.regions, "<b>south</b>")
    (selected,) = polygons.selectedFeatures()
    assert selected[field] == "<b>south</b>"
    assert canvas.extent().intersects(selected.geometry().boundingBox())

    polygons.selectByExpression(f"{field} = 'north'")
    assert forecasts.view.chart.heading.toPlainText() == "population in north"


def test_regions_take_their_names_from_the_map_and_parents_are_charted_too(forecasts):
    table, zones = (
        series(["01", "02"]).assign(state="AL"),
        add_boundaries(["01", "02"], county_name=["Autauga", "Baldwin"]),
    )
    run_in(forecasts, "forecast", INPUT=add(write_csv(table)), MODEL="trend", PARENT_FIELD="state", BOUNDARIES=zones)
    assert forecasts.view.chart.heading.toPlainText() == "population in AL"
    pick(forecasts.regions, "02")
    assert forecasts.view.chart.heading.toPlainText() == "population in Baldwin (02)"


def test_ids_that_lost_their_zeros_link_and_a_count_of_floors_does_not(forecasts):
    zones = add_boundaries([3, 2, 1])
    houses = add_boundaries([1, 2, 3] * 4)
    run_in(forecasts, "forecast", INPUT=add_series(["01", "02", "03"]), MODEL="trend")
    pick(forecasts.regions, "01")
    assert [zone["code"] for zone in zones.selectedFeatures()] == [1]
    houses.selectByExpression("code = 2")
    assert forecasts.regions.value == "01"


def test_users_text_stays_text(forecasts):
    run_in(forecasts, "forecast", INPUT=add_series(), MODEL="trend")
    forecasts.copy_button.click()
    header, first, *_ = QApplication.clipboard().text().splitlines()
    assert header.startswith("region\tyear\tvariable\tkind\tvalue") and first.startswith("'=1+1\t1993\tpopulation\t")
    pick(forecasts.regions, "<b>south</b>")
    assert forecasts.view.chart.heading.toPlainText() == "population in <b>south</b>"


def save_through_the_dialog(page, path, svg=False):
    def answer():
        dialog = QApplication.activeModalWidget()
        dialog.filterSelected.emit(dialog.nameFilters()[svg])
        dialog.selectFile(path)
        dialog.accept()

    QTimer.singleShot(0, answer)
    page.save_button.click()


def test_charts_save_as_png_and_svg(forecasts):
    run_in(forecasts, "forecast", INPUT=add_series(), MODEL="trend")
    pick(forecasts.regions, "<b>south</b>")
    chart, path = open_view(forecasts, "Forecast").chart, scratch("chart")
    save_through_the_dialog(forecasts, path)
    image = QImage(f"{path}.png")
    assert image.width() == 2 * chart.width()
    assert "#c8467a" in {
        image.pixelColor(image.width() * 5 // 6 + x, y).name() for x in range(20) for y in range(image.height())
    }

    save_through_the_dialog(forecasts, path, svg=True)
    drawing = ElementTree.parse(f"{path}.svg").getroot()
    assert "population in <b>south</b>" in "".join(drawing.itertext())
    assert not drawing.findall(".//{*}image")
    assert not save_chart(chart, Path(path, "no folder", "chart.png"))


def test_charts_follow_a_change_to_a_dark_theme(forecasts):
    run_in(forecasts, "forecast", INPUT=add_series(), MODEL="trend")
    light, dark = QApplication.palette(), QPalette(QColor("#303030"))
    QApplication.setPalette(dark)
    try:
        settle(forecasts)
        chart = forecasts.view.chart
        assert chart.grab().toImage().pixelColor(1, 1).lightness() < 80 and chart.ink.lightness() > 180
    finally:
        QApplication.setPalette(light)


def test_every_view_fits_a_narrow_dock(panel, forecasts):
    run_in(forecasts, "dynamicregression", INPUT=add_series(["a very long name " * 12]))
    forecasts.runner.box.setCollapsed(False)
    panel.resize(42 * panel.fontMetrics().averageCharWidth(), 700)
    for title in tab_titles(forecasts):
        open_view(forecasts, title)
        assert forecasts.horizontalScrollBar().maximum() == 0, title


def test_scenarios_stand_beside_the_baseline_under_the_regions_name(forecasts):
    table = state().assign(name=lambda rows: "Town " + rows.region.str.upper())
    scenarios = pd.DataFrame({"scenario": ["high", "low"], "region": "r5", "year": 2022, "people": [4000, -3000]})
    layers = {"INPUT": add(write_csv(table), "series"), "SCENARIOS": add(write_csv(scenarios), "scenarios")}
    run_in(forecasts, "forecast", MODEL="trend", **layers)
    assert forecasts.regions.currentText() == "Town R5 (r5)"
    plot = open_view(forecasts, "Forecast").chart.plot
    ends = [drawn(plot, label)[1][-1] for label in ("Scenario high", "trend", "Scenario low")]
    assert_allclose([ends[0] - ends[1], ends[1] - ends[2]], [4000, 3000])
