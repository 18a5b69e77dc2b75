"""The dialogs, the log, and how layers arrive."""

import re
from itertools import pairwise

import numpy as np
import processing
import pytest
import shapely
from qgis.core import (
    Qgis,
    QgsApplication,
    QgsExpressionContext,
    QgsExpressionContextUtils,
    QgsProject,
    QgsRenderContext,
)
from report_pages import Report
from support import run, scratch, write_layer
from town import PEOPLE, box, town

ALGORITHMS = {each.name(): each for each in QgsApplication.processingRegistry().providerById("popdecomp").algorithms()}


@pytest.fixture
def loaded():
    def load(algorithm, **inputs):
        processing.runAndLoadResults(f"popdecomp:{algorithm}", inputs)
        return {layer.name(): layer for layer in QgsProject.instance().mapLayers().values()}

    yield load
    QgsProject.instance().clear()


def labels_shown(layer):
    """The legend's label for each feature; None if it is not drawn."""
    context, renderer = QgsRenderContext(), layer.renderer().clone()
    context.setExpressionContext(QgsExpressionContext(QgsExpressionContextUtils.globalProjectLayerScopes(layer)))
    label_of = {each.uuid(): each.label() for each in renderer.ranges()}
    renderer.startRender(context, layer.fields())
    for feature in layer.getFeatures():
        context.expressionContext().setFeature(feature)
        yield feature, next(map(label_of.get, renderer.legendKeysForFeature(feature, context)), None)
    renderer.stopRender(context)


def holds(label, density):
    numbers = [float(text.replace(",", "")) for text in re.findall(r"[\d,.]*\d", label.replace("km²", ""))]
    low, high = (0, *numbers) if label.startswith("under") else (*numbers, np.inf)[:2]
    return low * 0.99 <= density <= high * 1.01


@pytest.mark.parametrize("name", ["mappopulation", "decompose", "extractfactors", "summarise", "projectgrid"])
def test_a_dialog_opens_with_a_few_inputs_and_all_that_it_needs(name):
    inputs = [each for each in ALGORITHMS[name].parameterDefinitions() if not each.isDestination()]
    shown = [each.name() for each in inputs if not each.flags() & Qgis.ProcessingParameterFlag.Advanced]
    needed = [each.name() for each in inputs if not each.checkValueIsAcceptable(None)]
    assert len(shown) <= 12 and set(needed) <= set(shown) and shown == list(ALGORITHMS[name].basic)


def test_every_report_can_have_a_title():
    with_report = [each for each in ALGORITHMS.values() if each.parameterDefinition("REPORT")]
    assert with_report and [each.name() for each in with_report if not each.parameterDefinition("TITLE")] == []


def test_the_log_opens_with_the_zones_and_ends_with_the_total():
    lines = run("mappopulation", **town()).log.partition("Results:")[0].splitlines()
    assert f"Zones: 36. People: {sum(PEOPLE):,.0f}." in lines[0]
    assert lines[-1] == f"Mapped {sum(PEOPLE):,.0f} people."


def test_layers_are_named_after_place_and_model_and_share_the_reports_legend(loaded):
    outputs = dict.fromkeys(("OUTPUT", "OUTPUT_RASTER", "ZONE_ERRORS"), "TEMPORARY_OUTPUT")
    layers = loaded("mappopulation", **town(), **outputs, REPORT=(report := scratch("a.html")))
    cells, raster = layers["Population: zones (ols)"], layers["Population raster: zones (ols)"]
    labels = [each.label() for each in cells.renderer().ranges()]
    assert all("people/km²" in label for label in labels) and set(labels) <= set(Report(report).drawn[0])
    assert [label for label, _ in raster.renderer().legendSymbologyItems()] == labels
    assert all(holds(label, feature["density"]) for feature, label in labels_shown(cells))
    assert layers["Zone errors: zones (ols)"].renderer().classAttribute() == "merged_re"


def test_cells_of_many_sizes_are_coloured_by_their_own_density(loaded):
    edges = [0, 100, 500, 700, 1500, 3000]
    shapes = [box(a, c, b, d) for a, b in pairwise(edges) for c, d in pairwise(edges)]
    grid = write_layer("parcels", shapes, homes=shapely.length(shapes))
    zones = {name: value for name, value in town().items() if name.startswith(("ZONE", "POP"))}
    (cells,) = loaded("decompose", INPUT=grid, **zones, MODEL="areal", OUTPUT="TEMPORARY_OUTPUT").values()
    shown = list(labels_shown(cells))
    assert len({label for _, label in shown}) > 2 and all(holds(label, cell["density"]) for cell, label in shown)
