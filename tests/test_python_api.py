"""The public Python API, and its page of the manual."""

import gc
import os
import pickle
import re
import subprocess
import sys

import geopandas
import numpy as np
import pandas as pd
import pytest
from checkout import ROOT
from support import read, run
from town import PEOPLE, SHOPS, ZONES, town

import popdecomp

PAGE = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")


def frames():
    zones = geopandas.GeoDataFrame({"people": PEOPLE}, geometry=ZONES, crs=32635)
    return zones, geopandas.GeoDataFrame(geometry=SHOPS, crs=32635).to_crs(4326)


def test_the_manuals_page_runs_without_qgis(tmp_path):
    (tmp_path / "popdecomp").symlink_to(ROOT)
    script = f"""
import pickle, sys
sys.modules["qgis"] = None
{"".join(re.findall(r"```python.(.*?)```", PAGE, re.DOTALL))}
in_2035 = popdecomp.open_map("people_2035.tif").count("city/zones.gpkg").estimate.sum()
with open("results", "wb") as file:
    pickle.dump((near_clinics, future.table, in_2035, busiest, total, by_zone, older, log), file)
"""
    subprocess.run([sys.executable, "-c", script], check=True, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    near, future, in_2035, busiest, total, by_zone, older, log = pickle.loads((tmp_path / "results").read_bytes())
    assert ((near.lower_80 < near.estimate) & (near.estimate < near.upper_80)).all()
    assert np.isclose(in_2035, future.query("year == 2035").value.sum(), rtol=1e-4)
    assert np.isclose(total["estimate"], busiest.population.sum(), rtol=1e-4)
    assert np.allclose(by_zone.estimate, by_zone.population, rtol=1e-4)
    assert ((older > 0) & (older < near.estimate / 2)).all()
    assert any("buildings" in line for line in log) and "Where people live" in (tmp_path / "people.html").read_text()


def test_every_public_name_has_a_docstring_and_a_place_in_the_manual():
    assert [name for name in popdecomp.__all__ if not getattr(popdecomp, name).__doc__ or f"`{name}`" not in PAGE] == []


def test_data_frames_give_the_numbers_of_the_toolbox():
    zones, shops = frames()
    people = popdecomp.map_population(zones, "people", [popdecomp.Points(shops)], cell_size=100)
    toolbox = read(run("mappopulation", **town(MODEL="auto"))["OUTPUT"])
    fields = ["cell_id", "population", "lower_80", "upper_80"]
    pd.testing.assert_frame_equal(pd.DataFrame(people.to_frame()[fields]), toolbox[fields], rtol=1e-5)


def test_a_notebook_gets_the_checks_of_the_toolbox():
    zones, shops = frames()
    wrong = {
        "has no field": {"zones": zones, "population": "residents"},
        "no CRS": {"zones": zones.set_crs(None, allow_override=True), "population": "people"},
        "EXCLUDE takes polygons": {"zones": zones, "population": "people", "exclude": shops},
        "no model": {"zones": zones, "population": "people", "model": "best"},
        "too many": {"zones": zones, "population": "people", "cell_size": 0.001},
    }
    for words, inputs in wrong.items():
        with pytest.raises(popdecomp.InputError, match=words):
            popdecomp.map_population(**inputs)


def test_a_map_keeps_its_working_files_for_as_long_as_it_lives():
    people = popdecomp.map_population(frames()[0], "people", cell_size=250, model="areal")
    folder = people.scratch.folder
    gc.collect()
    assert np.isclose(people.to_frame().population.sum(), sum(PEOPLE))
    del people
    gc.collect()
    assert not folder.exists()
