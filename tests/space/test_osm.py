"""A raw OpenStreetMap file, in the orders that people get it."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import shapely
from support import read, refusal, run, scratch, write_layer

from popdecomp.core.api.sources import OpenStreetMap, open_sources
from popdecomp.core.factors.extraction import Factors
from popdecomp.core.factors.features import FeatureArrays
from popdecomp.core.monitor import SILENT

AREA = shapely.box(27, 60, 27.02, 60.01)


def corners(left, bottom, width, height):
    return shapely.get_coordinates(shapely.box(left, bottom, left + width, bottom + height)).round(7).tolist()


WAYS = [
    (corners(27.001, 60.001, 0.0002, 0.0001), {"building": "semidetached_house", "building:levels": "2"}),
    (corners(27.002, 60.001, 0.0002, 0.0001), {"building": "apartments", "height": "18 m"}),
    (corners(27.003, 60.001, 0.0002, 0.0001), {"building": "yes", "name": "A > B &amp; C"}),
    (corners(27.01, 59.9, 0.3, 0.3), {"landuse": "forest"}),  # every corner is outside the area
    (corners(26.9, 59.9, 0.3, 0.3), {"leisure": "nature_reserve"}),
    ([[27.001, 60.002], [27.009, 60.002]], {"highway": "residential"}),
    ([[27.001, 60.003], [27.009, 60.003]], {"waterway": "stream"}),
    (corners(27.001, 60.005, 0.004, 0.002)[:3], {}),
    (corners(27.001, 60.005, 0.004, 0.002)[2:], {}),
]


def osm_file(order):
    """A synthetic village, whose last two ways are the shores of a lake."""
    ids = {xy: number for number, xy in enumerate({tuple(xy): 0 for way, _ in WAYS for xy in way}, 2)}

    def tags(pairs):
        return "".join(f'<tag k="{key}" v="{value}"/>' for key, value in pairs.items())

    def steps(way):
        if order == "geometry":
            return "".join(f'<nd lat="{y}" lon="{x}"/>' for x, y in way)
        return "".join(f'<nd ref="{ids[tuple(xy)]}"/>' for xy in way)

    shop = f'<node id="1" lat="60.004" lon="27.004">{tags({"shop": "shoes"})}</node>'
    nodes = [f'<node id="{number}" lat="{y}" lon="{x}"/>' for (x, y), number in ids.items()]
    ways = [f'<way id="{number}">{steps(way)}{tags(pairs)}</way>' for number, (way, pairs) in enumerate(WAYS, 1)]
    shores = [steps(WAYS[number - 1][0]) if order == "geometry" else "" for number in (8, 9)]
    members = "".join(
        f'<member type="way" ref="{8 + i}" role="outer">{shore}</member>' for i, shore in enumerate(shores)
    )
    lake = f'<relation id="1">{members}{tags({"type": "multipolygon", "natural": "water"})}</relation>'
    elements = {
        "sorted": [shop, *nodes, *ways, lake],
        "overpass": [shop, *ways[:7], lake, *ways[7:], '<node id="1" lat="60.004" lon="27.004"/>', *nodes[::-1]],
        "geometry": [shop, *ways[:7], lake],
    }[order]
    path = scratch("village.osm")
    Path(path).write_text("\n".join(['<?xml version="1.0"?>', '<osm version="0.6">', *elements, "</osm>"]))
    return path


def measured(path):
    result = run("extractfactors", INPUT=write_layer("area", [AREA], 4326), OSM=path)
    return read(result["OUTPUT"]).drop(columns=["geometry", "fid"], errors="ignore").iloc[0]


def test_a_download_gives_buildings_land_roads_and_points():
    cell = measured(osm_file("sorted"))
    plain = "poi_shop line_street land_forest land_water built_apartments built_house built_none"
    assert list(cell.filter(regex="^(poi|line|land|built)").index) == plain.split()
    assert np.allclose(cell[["land_forest", "land_water"]], [0.5, 0.04], atol=0.005)
    assert np.allclose([cell.volume_house / cell.built_house, cell.volume_apartments / cell.built_apartments], [2, 6])


@pytest.mark.parametrize("order", ["overpass", "geometry"])
def test_overpass_files_give_the_same(order):
    pd.testing.assert_series_equal(measured(osm_file(order)), measured(osm_file("sorted")))


def test_for_a_cluster_it_needs_no_file():
    factors = Factors.survey(open_sources([OpenStreetMap(osm_file("sorted"))]), AREA.bounds, "EPSG:4326", None, SILENT)
    assert len(factors.sources) == 4 and all(isinstance(each.features.store, FeatureArrays) for each in factors.sources)


def test_files_of_elsewhere_of_another_kind_or_cut_short_are_refused():
    area, far = write_layer("area", [AREA], 4326), write_layer("far", [shapely.box(9, 47, 9.01, 47.01)], 4326)
    assert "outside the area" in refusal("extractfactors", INPUT=far, OSM=osm_file("sorted"))
    assert "no OpenStreetMap file" in refusal("extractfactors", INPUT=area, OSM=area)
    for order in ("sorted", "overpass"):
        path = Path(osm_file(order))
        path.write_text(path.read_text()[:-300])
        assert "village.osm" in refusal("extractfactors", INPUT=area, OSM=str(path))
