import numpy as np
import pandas as pd
import processing
import pytest
from checkout import qgis_process
from installs import in_new_qgis
from processing.gui.ProviderActions import ProviderContextMenuActions
from processing.modeler.ModelerDialog import ModelerDialog
from processing.modeler.ModelerUtils import ModelerUtils
from qgis.core import QgsApplication, QgsProcessingModelAlgorithm, QgsProject
from support import read, run, scratch, write_csv, write_layer
from town import IDS, PEOPLE, SHOPS, box, grid_file, town, zone_sums, zones_file

from popdecomp.popdecomp_plugin.examples.edit_action import EditExampleAction
from popdecomp.popdecomp_plugin.examples.models import EXAMPLES

REGISTRY = QgsApplication.processingRegistry()
KEYS = [example.key for example in EXAMPLES]


def chain_inputs():
    inputs = {"ZONES": zones_file(), "POPULATION_FIELD": "people", "POINTS": write_layer("shops", SHOPS)}
    return inputs | {"CELL_SIZE": 100, "MODEL": "ols", "factor_scores": scratch("scores.gpkg")}


def test_the_papers_chain_gives_what_its_steps_give(process_env):
    inputs = chain_inputs()
    results = qgis_process(process_env, "popdecomp:paperchain", **inputs, population=scratch("people.gpkg"))
    zones = {"ZONES": inputs["ZONES"], "POPULATION_FIELD": "people"}
    factors = run("extractfactors", INPUT=grid_file(), POINTS=inputs["POINTS"])["OUTPUT"]
    selected = run("selectfactors", INPUT=factors, **zones)["OUTPUT"]
    by_hand = read(run("decompose", INPUT=selected, **zones, MODEL="ols")["OUTPUT"])
    cells = read(results["population"])
    np.testing.assert_allclose(cells.population, by_hand.population)
    np.testing.assert_allclose(zone_sums(cells), PEOPLE)
    assert read(results["factor_scores"]).kept.tolist() == [True]


def test_a_models_map_loads_styled():
    inputs = chain_inputs() | {"population": "TEMPORARY_OUTPUT", "CELL_SIZE": None}
    try:
        processing.runAndLoadResults("popdecomp:paperchain", inputs)
        (layer,) = QgsProject.instance().mapLayersByName("Population")
        assert layer.renderer().type() != "singleSymbol"
        assert sum(feature["population"] for feature in layer.getFeatures()) == pytest.approx(sum(PEOPLE))
    finally:
        QgsProject.instance().clear()


def test_forecast_to_map_spreads_each_zones_forecast():
    today = run("mappopulation", **town())["OUTPUT"]
    zones = zip(IDS, PEOPLE, strict=True)
    rows = [(zone, year, people + 2 * (year - 2020)) for zone, people in zones for year in range(2005, 2021)]
    series = write_csv(pd.DataFrame(rows, columns=["region", "year", "population"]))
    inputs = {"SERIES": series, "HORIZON": 5, "MODEL": "trend", "CELLS": today, "ZONES": zones_file()}
    outputs = {"forecast": "TEMPORARY_OUTPUT", "future_population": scratch("future.gpkg")}
    future = read(run("forecasttomap", **inputs, ZONE_ID_FIELD="zone_id", **outputs)["future_population"])
    np.testing.assert_allclose(zone_sums(future, "pop_2025"), np.array(PEOPLE) + 10)


def test_counts_move_to_new_boundaries_with_nobody_lost():
    wards = write_layer("wards", [box(0, 0, 1234, 3000), box(1234, 0, 3000, 1500), box(1234, 1500, 3000, 3000)])
    inputs = {"ZONES": zones_file(young=np.divide(PEOPLE, 5)), "POPULATION_FIELD": "people", "GROUP_FIELDS": ["young"]}
    moved = read(run("newboundaries", **inputs, AREAS=wards, people_by_area=scratch("wards.gpkg"))["people_by_area"])
    np.testing.assert_allclose([moved.estimate.sum(), 5 * moved.est_young.sum()], sum(PEOPLE))
    assert (moved.lower_80 < moved.estimate).all() and sum(PEOPLE[:12]) < moved.estimate[0] < sum(PEOPLE[:18])


@pytest.mark.parametrize("key", KEYS)
def test_the_files_keep_up_with_the_algorithms(key):
    model = REGISTRY.algorithmById(f"popdecomp:{key}")
    assert model.validate() == (True, [])
    for step in (step for step in model.childAlgorithms().values() if "MODEL" in step.parameterSources()):
        assert model.parameterDefinition("MODEL").options() == step.algorithm().parameterDefinition("MODEL").options()


def test_the_examples_survive_a_refresh_of_the_toolbox(tmp_path):
    # In a process of its own, since other tests hold the algorithms that a refresh deletes.
    script = """
plugin.provider.refreshAlgorithms()
plugin.unload()
plugin.initProcessing()
plugin.provider.refreshAlgorithms()
from processing.gui.ProviderActions import ProviderContextMenuActions as menu
print(*sorted(model.name() for model in plugin.provider.algorithms() if model.groupId() == "examples"))
print(sum(type(action).__name__ == "EditExampleAction" for action in menu.actions))
"""
    assert in_new_qgis(tmp_path, script).split() == [*sorted(KEYS), "1"]


@pytest.mark.parametrize("key", KEYS)
def test_the_toolbox_opens_a_copy_in_the_modeler(key, tmp_path):
    (action,) = (action for action in ProviderContextMenuActions.actions if isinstance(action, EditExampleAction))
    action.setData(REGISTRY.algorithmById("popdecomp:buildgrid"), None)
    assert not action.isEnabled()
    example = REGISTRY.algorithmById(f"popdecomp:{key}")
    action.setData(example, None)
    assert action.isEnabled()
    action.execute()
    designer = ModelerDialog.dlgs[-1]
    model, saved = designer.model(), QgsProcessingModelAlgorithm()
    assert model.name() == example.displayName() and not model.sourceFilePath()
    assert model.toFile(str(tmp_path / "mine.model3")) and saved.fromFile(str(tmp_path / "mine.model3"))
    assert saved.validate() == (True, []) and saved.childAlgorithms().keys() == example.childAlgorithms().keys()
    assert ModelerUtils.modelsFolders() == [ModelerUtils.defaultModelsFolder()]
    assert REGISTRY.providerById("model").algorithms() == []
    designer.close()
