"""A limit on the size of files stands in for a full disk: in both, a write fails part of the way."""

import resource
import signal
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from qgis.core import QgsProcessingException
from support import run, scratch, write_csv
from town import IDS, PEOPLE, town, write_raster, zones_file


@contextmanager
def files_of_at_most(size):
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def fails_and_keeps(name, share, algorithm, output="OUTPUT", **inputs):
    """Run once, then again to the same file with room for only `share` of it."""
    inputs = {"OUTPUT": None, output: scratch(name)} | inputs
    path = Path(run(algorithm, **inputs)[output])
    earlier = {file: file.read_bytes() for file in path.parent.iterdir()}
    with (
        files_of_at_most(int(share * max(map(len, earlier.values())))),
        pytest.raises(QgsProcessingException) as caught,
    ):
        run(algorithm, **inputs)
    assert "disk" in str(caught.value) and "Traceback" not in str(caught.value)
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == earlier


@pytest.mark.parametrize("share", [0.01, 0.5, 0.9999])
@pytest.mark.parametrize("name", ["grid.gpkg", "grid.shp", "grid.csv", "grid.geojson", "grid.fgb", "grid.xlsx"])
def test_a_layer_is_never_left_cut_short(name, share):
    fails_and_keeps(name, share, "buildgrid", ZONES=zones_file(), CELL_SIZE=50)


@pytest.mark.parametrize("share", [0.5, 0.9999])
def test_a_raster_is_never_left_cut_short(share):
    years = {str(year): np.multiply(PEOPLE, year) for year in range(2020, 2060)}
    inputs = {
        "ZONES": zones_file(),
        "ZONE_ID_FIELD": "zone_id",
        "FORECAST": write_csv(pd.DataFrame({"region": IDS} | years)),
    }
    raster = write_raster("today", np.random.default_rng(0).random((300, 300)), 10)
    fails_and_keeps(
        "future.tif", share, "projectgrid", "OUTPUT_RASTER", INPUT_RASTER=raster, YEARS="2020-2059", **inputs
    )


def test_a_full_scratch_folder_is_explained():
    fails_and_keeps("people.tif", 0.9, "mappopulation", "OUTPUT_RASTER", **town())
