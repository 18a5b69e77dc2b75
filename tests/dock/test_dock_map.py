"""The Map page, through its widgets and clicks on the canvas."""

import numpy as np
import pandas as pd
import processing
import pytest
import shapely
from dock_support import add, cells, frame, pick
from map_page_support import draw, look_at, make_map, numbers, row_of, settle, tick
from qgis.core import QgsCoordinateReferenceSystem, QgsProject, QgsRasterLayer
from qgis.gui import QgsMapToolPan
from qgis.PyQt.QtCore import QPoint, Qt
from qgis.PyQt.QtTest import QTest
from support import read, run, scratch, write_csv, write_layer
from town import X, Y, box, write_raster

from popdecomp.popdecomp_plugin.runs.attachments import drop_unused

UTM = QgsCoordinateReferenceSystem("EPSG:32635")
ZONES = [box(0, 0, 1000, 1000), box(1000, 0, 2000, 1000)]
# Each zone has houses in the south and works in the north.
BUILDINGS = [box(x, y, x + 12, y + 12) for y in (100, 800) for x in range(50, 2000, 100)]
SOUTH_WEST = [(X - 50, Y - 50), (X + 520, Y - 50), (X + 520, Y + 400), (X - 50, Y + 400)]


def add_zones(**fields):
    fields = fields or {"Pop_2010": [1.0, 1.0], "Pop_2020": [1000.0, 3000.0], "pop_density": [1.0, 2.0]}
    return add(write_layer("zones", ZONES, code=["a", "b"], old=[200.0, 300.0], **fields), "Wards")


def add_buildings(name="<b>Shapes & sizes"):
    kinds = ["house"] * 20 + ["industrial"] * 19 + ["qwerty"]
    return add(write_layer("b", BUILDINGS, type=kinds, other=["x", "y"] * 20, floors=["2", "3;4"] * 20), name)


@pytest.fixture
def page(panel, canvas):
    look_at(canvas, UTM, X - 200, Y - 700, X + 2200, Y + 1700)
    return panel.pages[0]


@pytest.fixture
def mapped(page):
    add_zones()
    tick(page, add_buildings())
    page.form.inputs["CELL_SIZE"].setValue(100)
    page.form.inputs["GROUP_FIELDS"].setCheckedItems(["old"])
    return make_map(page)


def summarised(layer, shape, **more):
    return read(run("summarise", INPUT=layer, AREAS=write_layer("area", [shape]), **more)["OUTPUT"]).iloc[0]


def test_it_proposes_zones_uses_and_fields_and_says_what_is_missing(page):
    assert page.demo_button.isVisible()
    zones, buildings = add_zones(), add_buildings()
    roads = add(write_layer("roads", [shapely.LineString([(X, Y), (X + 900, Y)])], highway=["residential"]), "r")
    lights = QgsProject.instance().addMapLayer(QgsRasterLayer(write_raster("a", np.ones((30, 30))), "VIIRS 2020"))
    add(write_csv(pd.DataFrame({"a": [1]})), "a table")
    settle(page)
    assert not page.demo_button.isVisible() and page.form.values() == {"ZONES": zones, "POPULATION_FIELD": "Pop_2020"}
    assert set(page.form.sources.rows) == {buildings.id(), roads.id(), lights.id()}
    assert "spread evenly" in page.form.advice.text()

    tick(page, roads, lights)
    assert page.form.advice.text().startswith("Buildings")
    tick(page, buildings)
    values, row = page.form.values(), row_of(page, buildings)
    assert (values["BUILDINGS"], values["LINES"], values["LIGHTS"]) == (buildings, roads, lights)
    assert (values["BUILDINGS_FIELD"], values["HEIGHT_FIELD"]) == ("type", "floors") and not page.form.advice.text()
    row.unfold.click()
    assert row.unfold.text().startswith("2 of 3") and row.classes.isVisible()
    assert dict(cells(row.classes)) == {"house": "houses", "industrial": "industry", "qwerty": "learnt from the zones"}


def test_corrections_reach_the_run(page):
    add_zones()
    tick(page, buildings := add_buildings())
    row = row_of(page, buildings)
    pick(row.class_field, "other")
    pick(row.height_field, "-")
    settle(page)
    assert row.unfold.text().startswith("0 of 2") and page.form.advice.text().startswith("Land use")
    fields = make_map(page).fields().names()
    assert "built_x" in fields and not any(name.startswith(("volume", "built_house")) for name in fields)

    page.runner.box.setCollapsed(False)
    pick(row.use, "EXCLUDE")
    settle(page)
    assert page.form.values()["EXCLUDE"] is buildings and not {"BUILDINGS", "BUILDINGS_FIELD"} & set(page.form.values())


def test_a_second_layer_of_one_use_is_kept_or_named(page):
    add_zones()
    tick(page, first := add_buildings(), second := add_buildings("more"))
    assert {row_of(page, each).use.value for each in (first, second)} == {"BUILDINGS", "LAYERS"}
    assert frame(make_map(page)).population.sum() == pytest.approx(4000)
    for each in (first, second):
        pick(row_of(page, each).use, "BUILDINGS")
    settle(page)
    page.runner.run_button.click()
    assert "Only one layer" in page.runner.message.text()


def test_counts_may_come_from_a_table(page):
    zones = add_zones(area=[1.0, 1.0])
    table = add(write_csv(pd.DataFrame({"ward": ["b", "a"], "population": [70, 30]})), "census")
    page.form.inputs["ZONES"].setLayer(zones)
    page.runner.run_button.click()
    assert "population field, or a table" in page.runner.message.text()
    page.form.inputs["POPULATION_TABLE"].setLayer(table)
    page.form.inputs["POPULATION_TABLE"].activated.emit(1)
    assert not page.runner.message.text()
    make_map(page)
    assert numbers(page.summary)[0] == 100


def test_the_people_of_each_building_load_over_the_map(page):
    add_zones()
    settle(page)
    assert page.form.by_building.isHidden()
    tick(page, add_buildings())
    page.form.by_building.click()
    people = make_map(page)
    buildings = page.runner.run.layers["BY_BUILDING"]
    assert QgsProject.instance().layerTreeRoot().layerOrder()[:2] == [buildings, people]
    assert 3000 < sum(feature["population"] for feature in buildings.getFeatures()) <= 4000
    assert page.maps.count() == 1


def test_a_new_project_starts_without_the_last_ones_download(page):
    page.form.osm.setFilePath("elsewhere.osm.pbf")
    page.form.inputs["CELL_SIZE"].setValue(20)
    QgsProject.instance().clear()
    assert not page.form.values().keys() & {"OSM", "CELL_SIZE"}


def test_a_drawn_shape_gets_summarises_count_bounds_and_groups(page, canvas, mapped):
    expected = [round(page.runner.run.results["EXPECTED_MISPLACED"]), 100]
    assert numbers(page.summary)[:3] == [4000, *expected] and mapped.renderer().type() == "graduatedSymbol"
    canvas.setMapTool(pan := QgsMapToolPan(canvas))
    expected = summarised(mapped, shapely.Polygon(draw(page, canvas, SOUTH_WEST)), FIELDS=["population", "old"])
    assert numbers(page.count.people) == [round(expected.estimate)] and 300 < expected.estimate < 520
    assert numbers(page.count.bounds) == [80, round(expected.lower_80), round(expected.upper_80)]
    assert [row[:2] for row in cells(page.count.groups)] == [["old", f"{expected.est_old:.0f}"]]
    assert page.count.band.isVisible() and "covers" in page.count.hint.text()
    page.count.draw_button.click()
    assert canvas.mapTool() is pan


def test_odd_shapes(page, canvas, mapped):
    (point,) = draw(page, canvas, [(X + 600, Y + 500)])
    assert numbers(page.count.people) == [round(summarised(mapped, shapely.Point(point), DISTANCE=500).estimate)]
    bow_tie = draw(page, canvas, [SOUTH_WEST[place] for place in (0, 2, 1, 3)])
    assert page.count.distance.value() == 0
    assert numbers(page.count.people) == [round(summarised(mapped, shapely.Polygon(bow_tie)).estimate)]
    QTest.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(5, 5))
    QTest.keyClick(canvas, Qt.Key.Key_Escape)
    draw(page, canvas, [(X, Y + 1500), (X + 300, Y + 1500), (X, Y + 1300)])
    assert not numbers(page.count.people) and "off the map" in page.count.hint.text()
    assert not page.count.keep_button.isEnabled()


def test_selected_features_count_each_person_once_in_any_crs(page, canvas, mapped):
    overlapping = write_layer("floods", [ZONES[0], box(0, 0, 500, 1000), ZONES[1]])
    floods = add(run("native:reprojectlayer", INPUT=overlapping, TARGET_CRS="EPSG:4326")["OUTPUT"])
    settle(page)
    floods.selectByIds([1, 2])
    settle(page)
    assert numbers(page.count.people) == [1000]
    floods.selectAll()
    settle(page)
    assert numbers(page.count.people) == [4000]


def test_a_future_raster_from_the_toolbox_is_counted_by_year(page, canvas, mapped):
    forecast = write_csv(pd.DataFrame({"region": ["a", "b"], "2030": [1100, 3000], "2040": [1500, 3000]}))
    zones = QgsProject.instance().mapLayersByName("Wards")[0]
    inputs = {"INPUT": mapped, "ZONES": zones, "ZONE_ID_FIELD": "code", "FORECAST": forecast, "YEARS": "2030,2040"}
    processing.runAndLoadResults("popdecomp:projectgrid", inputs | {"OUTPUT_RASTER": scratch("future.tif")})
    settle(page)
    zones.selectByIds([1])
    settle(page)
    assert page.maps.count() == 2 and page.times.currentText() == "2040" and numbers(page.count.people) == [1500]
    page.times.setCurrentIndex(page.times.findText("2030"))
    assert numbers(page.count.people) == [1100] and numbers(page.summary)[0] == 4100
    pick(page.maps, mapped.id())
    settle(page)
    assert numbers(page.count.people) == [1000] and not page.times.isVisible()


def test_an_edited_map_is_counted_by_area_and_says_so(page, canvas, mapped):
    draw(page, canvas, SOUTH_WEST)
    mapped.startEditing()
    for feature in mapped.getFeatures():
        mapped.changeAttributeValue(feature.id(), mapped.fields().indexOf("population"), 1)
    mapped.commitChanges()
    settle(page)
    assert numbers(page.summary) == [200] and "No bounds" in page.count.bounds.text()
    assert numbers(page.count.people) == [21]


def test_the_map_and_the_kept_shapes_reopen(page, canvas, mapped):
    project, counts = QgsProject.instance(), []
    for corners in (SOUTH_WEST, [(X + 1500, Y + 200)]):
        draw(page, canvas, corners)
        counts += numbers(page.count.people)
        page.count.keep_button.click()
    summary = page.summary.text()
    drop_unused()
    assert project.write(path := scratch("project.qgz"))
    project.clear()
    settle(page)
    assert not page.count.isVisible()

    assert project.read(path)
    settle(page)
    (kept,) = project.mapLayersByName("Counted shapes")
    rows = frame(kept)
    assert rows.estimate.round().tolist() == counts and (rows.lower_80 < rows.estimate).all() and "est_old" in rows
    assert page.summary.text() == summary and kept.id() not in page.form.sources.rows
    kept.selectByExpression("name = 'Shape 1'")
    settle(page)
    assert numbers(page.count.people) == counts[:1] and "80%" in page.count.bounds.text()
    page.count.keep_button.click()
    assert frame(kept).name.tolist() == ["Shape 1", "Shape 2", "Shape 3"]


def test_layers_may_go_while_they_are_read(page, canvas, mapped):
    draw(page, canvas, SOUTH_WEST)
    buildings = add_buildings("more")
    settle(page)
    row_of(page, buildings).tick.click()
    page.count.distance.setValue(100)
    QgsProject.instance().removeMapLayers([buildings.id(), mapped.id()])
    settle(page)
    assert not page.count.isVisible() and not page.count.band.isVisible() and len(page.form.sources.rows) == 1
