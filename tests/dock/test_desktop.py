"""The plugin in the QGIS desktop itself."""

import json
from pathlib import Path

import pandas as pd
import pytest
from checkout import ROOT
from installs import in_desktop, profile_with_plugin, run_desktop
from support import write_csv, write_layer
from town import box


def test_the_demo_maps_in_two_clicks_and_the_plugin_unloads_during_a_run(tmp_path):
    environment = profile_with_plugin(tmp_path) | {"POPDECOMP_ROOT": str(ROOT)}
    run_desktop(Path(__file__).with_name("desktop_script.py"), environment, "--lang", "en")
    seen = json.loads(Path("seen.json").read_text())

    assert seen["errors"] == [] and seen["map_is_active"]
    assert seen["at_start"] == {"menus": 1, "buttons": 1, "docks": 0, "provider": True} and seen["imported"] == []
    assert "Install Libraries…" in seen["menu"]
    assert seen["people"][0] == pytest.approx(seen["people"][1]) and len(seen["factors"]) == 3
    assert seen["selected"] == "Z07" and seen["step_in_years"] == 1 and seen["frames"] == 5
    assert seen["from_the_dialog"] == ["forecast", "forecast_map", "scores"]
    assert not any(seen["unloaded"].values()) and seen["left_behind"] == [False, 0, 0]
    assert all(count == 1 for count in seen["reloaded"].values()) and seen["tabs"] == ["Forecast", "Backtest"]
    assert seen["checked"] == [True, False, False]


def test_the_dialog_takes_a_table_with_no_population_field_and_messages_use_its_labels(tmp_path):
    zones = write_layer("zones", [box(0, 0, 500, 500), box(500, 0, 900, 500)], code=["a", "b"])
    table = write_csv(pd.DataFrame({"code": ["b", "a"], "population": [70, 30]}))
    script = f"""
import processing
from qgis.core import QgsProcessingException
dialog = processing.createAlgorithmDialog("popdecomp:mappopulation", dict(ZONES={zones!r}, POPULATION_TABLE={table!r}))
values = dialog.createProcessingParameters() | dict(OUTPUT="memory:")
cells = processing.run("popdecomp:mappopulation", values)["OUTPUT"]
print(round(sum(cell["population"] for cell in cells.getFeatures())))
try:
    processing.run("popdecomp:mappopulation", values | dict(POPULATION_TABLE=None))
except QgsProcessingException as error:
    print(error)
"""
    printed = in_desktop(tmp_path, profile_with_plugin(tmp_path), script, "--lang", "en")
    assert printed.splitlines()[-2:] == ["100", "“Population field” is not set; choose a field."]
