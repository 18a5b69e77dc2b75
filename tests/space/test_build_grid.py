import numpy as np
import pytest
import shapely
from osgeo import ogr
from support import read, refusal, run, write_layer
from town import ZONES, X, Y, box, grid_file, reprojected, write_raster, zones_file

from popdecomp.core.mapping.grid import size_by_smallest_zone


def crs_of(path):
    with ogr.Open(path) as dataset:
        reference = dataset.GetLayer().GetSpatialRef()
        return reference.GetAuthorityCode(None) or reference.ExportToProj4()


def test_cells_are_those_that_overlap_a_zone():
    disc = shapely.Point(X + 1234, Y + 987).buffer(700).difference(box(1000, 800, 1400, 1200))
    grid = read(grid_file(write_layer("disc", [disc])))
    every = np.array([box(i, j, i + 100, j + 100) for i in range(0, 3000, 100) for j in range(0, 3000, 100)])
    assert len(grid) == (shapely.area(shapely.intersection(every, disc)) > 0).sum()
    assert (shapely.bounds(grid.geometry.to_numpy())[:, :2] == 100 * grid[["col", "row"]]).all(axis=None)


def test_neighbouring_districts_share_ids():
    west, east = (read(grid_file(write_layer("d", [shape]))) for shape in (box(0, 0, 250, 200), box(250, 0, 500, 200)))
    shared = west.merge(east, on="cell_id")
    assert len(shared) == 2 and shapely.equals(shared.geometry_x.to_numpy(), shared.geometry_y.to_numpy()).all()


def test_the_default_size_follows_the_paper_and_ignores_a_sliver():
    assert size_by_smallest_zone(np.array([0.23e6, 0.4e6, 2e6, 9e6])) == 150
    for sliver in (3.0, 8000.0):
        assert size_by_smallest_zone(np.array([sliver, *[250_000] * 9])) == 150


def test_one_large_zone_gets_fine_cells_by_default():
    cells = read(run("buildgrid", ZONES=write_layer("town", [box(0, 0, 4000, 4000)]))["OUTPUT"])
    assert len(cells) == 40 * 40


def test_a_template_sets_size_and_alignment():
    template = write_raster("template", np.ones((3, 3)), 250, X + 30, Y + 70)
    bounds = shapely.bounds(read(run("buildgrid", ZONES=zones_file(), TEMPLATE=template)["OUTPUT"]).geometry.to_numpy())
    assert (bounds % 250 == (30, 70, 30, 70)).all() and (bounds[:, 2] - bounds[:, 0] == 250).all()


@pytest.mark.parametrize(("epsg", "expected"), [(4326, "32635"), (3857, "32635"), (32634, "32634")])
def test_only_a_true_crs_is_kept(epsg, expected):
    path = grid_file(reprojected(zones_file(), epsg))
    assert crs_of(path) == expected and 900 <= len(read(path)) < 1000


def test_feet_give_way_to_utm():
    assert crs_of(grid_file(write_layer("feet", [shapely.box(1e6, 2e5, 1.003e6, 2.03e5)], 2263))) == "32618"


def test_a_continent_gets_an_equal_area_crs():
    crs = crs_of(grid_file(write_layer("wide", [shapely.box(0, 40, 30.4, 50.4)], 4326), 50_000))
    assert "+proj=laea +lat_0=45 +lon_0=15" in crs


def test_a_crs_in_degrees_or_a_template_in_web_mercator_is_refused():
    assert "UTM zone 35N" in refusal("buildgrid", ZONES=zones_file(), CRS="EPSG:4326")
    template = write_raster("t", np.ones((2, 2)), 100, 3e6, 8.4e6, epsg=3857)
    assert "TEMPLATE" in refusal("buildgrid", ZONES=zones_file(), TEMPLATE=template)


def test_billions_of_cells_are_refused_with_a_size_that_would_do():
    message = refusal("buildgrid", ZONES=zones_file(), CELL_SIZE=0.001)
    assert "9,000,000,000,000 cells" in message and "1.5 m" in message
    assert "above zero" in refusal("buildgrid", ZONES=zones_file(), CELL_SIZE=0)


def test_a_missing_or_wrong_crs_is_refused():
    assert "bare has no CRS" in refusal("buildgrid", ZONES=write_layer("bare", ZONES, epsg=None))
    assert "bare has no CRS" in refusal("buildgrid", ZONES=write_layer("bare.shp", ZONES, epsg=None))
    assert "do not fit its CRS" in refusal("buildgrid", ZONES=write_layer("metres", ZONES, epsg=4326))
