"""The plugin in the QGIS desktop itself."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from checkout import ROOT
from qgis.core import Qgis

# The desktop would otherwise go online for news, versions and fonts.
SETTINGS = r"""
[PythonPlugins]
popdecomp=true
processing=true
MetaSearch=false
db_manager=false
grassprovider=false
[core]
httpsfeedqgisorg\disabled=true
[fonts]
downloadMissingFonts=false
[plugin-manager]
automatically-check-for-updates=false
"""


def test_the_demo_maps_in_two_clicks_and_the_plugin_unloads_during_a_run(tmp_path):
    profile = tmp_path / "profiles" / "default"
    (profile / "python" / "plugins").mkdir(parents=True)
    (profile / "python" / "plugins" / "popdecomp").symlink_to(ROOT)
    (profile / "QGIS").mkdir()
    for version in (3, 4):
        (profile / "QGIS" / f"QGIS{version}.ini").write_text(SETTINGS)
    script = Path(__file__).with_name("desktop_script.py")
    environment = os.environ | {"POPDECOMP_TESTS": str(ROOT / "tests"), "QGIS_CUSTOM_CONFIG_PATH": str(tmp_path)}
    environment.setdefault("DISPLAY", "")  # QGIS wants the variable, though it draws offscreen
    command = ["qgis", "--nologo", "--noversioncheck", "--lang", "en", "--profiles-path", tmp_path, "--code", script]
    if Qgis.versionInt() < 34400:  # the desktop of 3.40 crashes offscreen, where there is no clipboard
        if not shutil.which("xvfb-run"):
            pytest.skip("needs xvfb-run")
        command, environment["QT_QPA_PLATFORM"] = ["xvfb-run", "--auto-servernum", *command], "xcb"
    subprocess.run(command, env=environment, check=True, timeout=600)
    seen = json.loads(Path("seen.json").read_text())

    assert seen["errors"] == []
    assert seen["at_start"] == {"menus": 1, "buttons": 1, "docks": 0, "provider": True} and seen["imported"] == []
    assert "Install Libraries…" in seen["menu"]
    assert seen["people"][0] == pytest.approx(seen["people"][1]) and len(seen["factors"]) == 3
    assert seen["selected"] == "Z07" and seen["step_in_years"] == 1
    assert seen["from_the_dialog"] == ["forecast", "forecast_map", "scores"]
    assert not any(seen["unloaded"].values()) and seen["left_behind"] == [False, 0, 0]
    assert all(count == 1 for count in seen["reloaded"].values()) and seen["tabs"] == ["Forecast", "Backtest"]
    assert seen["checked"] == [True, False, False]
