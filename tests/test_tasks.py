"""The commands of the manual's tasks, run in order on the synthetic city."""

import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import shapely
from report_pages import Report
from support import read, write_layer
from test_manual import example
from town import read_raster, reprojected, write_raster

import popdecomp

UTM_30 = 32630


def write_download(buildings):
    nodes, ways = [], []
    for way, corners in enumerate(map(shapely.get_coordinates, read(reprojected(buildings, 4326)).geometry), 1):
        nodes += [f'<node id="{4 * way + at}" lon="{x}" lat="{y}"/>' for at, (x, y) in enumerate(corners[:4])]
        steps = "".join(f'<nd ref="{4 * way + at % 4}"/>' for at in range(5))
        ways.append(f'<way id="{way}">{steps}<tag k="building" v="yes"/></way>')
    x, y = corners[0]
    town = f'<node id="1" lon="{x}" lat="{y}"><tag k="place" v="suburb"/><tag k="name" v="Eastwick"/></node>'
    Path("city.osm").write_text("\n".join(['<osm version="0.6">', town, *nodes, *ways, "</osm>"]))


def test_every_tasks_commands_run(process_env):
    popdecomp.write_demo_city(".")
    zones = read("zones.gpkg")
    left, bottom, right, top = shapely.total_bounds(zones.geometry.to_numpy())
    middle, census = (left + right) / 2, zones.population.sum()
    halves = [shapely.box(left, bottom, middle, top), shapely.box(middle, bottom, right, top)]
    Path(write_layer("wards", halves, UTM_30, ward=["West", "East"])).rename("wards.gpkg")
    depths = np.linspace(0, 3, 90 * 90).reshape(90, 90)
    Path(write_raster("depth", depths, left=left, top=top, epsg=UTM_30)).rename("depth.tif")
    write_download("buildings.gpkg")

    for task in ("map-a-city", "flood", "new-wards", "school-ages", "map-2035"):
        subprocess.run(["bash", "-ec", example(f"tasks/{task}.md", "sh")], env=process_env, check=True)

    assert "Eastwick" in Report("people.html").drawn[0]
    for counts in (
        read("people.gpkg").population,
        pd.read_csv("exposure.csv").estimate,
        read("ward_counts.gpkg").estimate,
    ):
        assert counts.sum() == pytest.approx(census)
    pupils = pd.read_csv("school_ages.csv").query("year == 2035 and band == '5-9'").value.sum()
    assert 0.02 * census < pupils < 0.1 * census
    first, last = np.nansum(read_raster("future.tif"), axis=(1, 2))
    assert census < first < last < 1.3 * census
