"""Maps on a template in degrees."""

import numpy as np
import pytest
import shapely
from osgeo import gdal
from report_pages import Report
from support import read, run, scratch, write_layer
from town import PEOPLE, read_raster, town, write_raster

from popdecomp.core.geometry.projection import as_wkt, reproject
from popdecomp.core.threads import thread_map

STEP = 1 / 1200


def template(step=STEP, left=26.9, top=60.3):
    return write_raster("template", np.ones((2, 2), np.float32), step, left, top, epsg=4326)


@pytest.mark.parametrize(("metres", "pixels"), [(None, 1), (280, 3), (45, 0.5)])
def test_cells_are_the_templates_pixels_or_whole_multiples(metres, pixels):
    result = run("mappopulation", **town(CELL_SIZE=metres), TEMPLATE=template(), OUTPUT_RASTER=scratch("people.tif"))
    with gdal.Open(result["OUTPUT_RASTER"]) as raster:
        left, width, _, top, _, height = raster.GetGeoTransform()
        assert raster.GetSpatialRef().IsGeographic()
    offsets = np.array([left - 26.9, top - 60.3]) / width
    assert np.allclose([width, -height], pixels * STEP) and np.allclose(offsets, offsets.round(), atol=1e-6)
    cells = read(result["OUTPUT"])
    assert np.allclose(shapely.area(cells.geometry.to_numpy()), width**2)
    assert np.allclose([cells.population.sum(), np.nansum(read_raster(result["OUTPUT_RASTER"]))], sum(PEOPLE))


def test_people_spread_by_area_thin_out_with_the_cells_toward_the_pole():
    zone = write_layer("zones", [shapely.box(20, 50, 21, 70)], epsg=4326, population=[1e6])
    cells = read(run("mappopulation", ZONES=zone, TEMPLATE=template(1, 0, 90), MODEL="areal")["OUTPUT"])
    band = -np.diff(np.sin(np.radians(np.arange(70, 49, -1))))
    assert np.allclose(cells.population, 1e6 * band / band.sum(), rtol=0.003)
    assert np.allclose(cells.density, 1e6 / (6371**2 * np.radians(1) * band.sum()), rtol=0.01)


def test_points_are_counted_per_true_square_kilometre():
    zone = write_layer("zones", [shapely.box(20, 50, 21, 70)], epsg=4326, population=[1e6])
    points = write_layer("shops", shapely.points(20.5, np.arange(50.5, 70)), epsg=4326)
    result = run("mappopulation", ZONES=zone, POINTS=points, TEMPLATE=template(1, 0, 90), MODEL="areal")
    cells = read(result["OUTPUT"])
    assert np.allclose(cells.poi * cells.population / cells.density, 1)


def test_roads_are_measured_per_true_square_kilometre_whichever_way_they_run():
    zone = write_layer("zones", [shapely.box(20, 55, 21, 65)], epsg=4326, population=[1e6])
    turns = np.exp(1j * np.pi * np.arange(12) / 12)
    spokes = [
        shapely.LineString(
            [(20.5, north), (20.5 + 0.1 * turn.real / np.cos(np.radians(north)), north + 0.1 * turn.imag)]
        )
        for north in np.arange(55.5, 65)
        for turn in turns
    ]
    roads = write_layer("roads", spokes, epsg=4326)
    cells = read(run("mappopulation", ZONES=zone, LINES=roads, TEMPLATE=template(1, 0, 90), MODEL="areal")["OUTPUT"])
    assert np.allclose(cells.line * cells.population / cells.density, 12 * 11.14, rtol=0.01)


def test_zones_across_the_180th_meridian_make_one_narrow_raster():
    shapes = [shapely.box(179.5, -17, 180, -16.5), shapely.box(-180, -17, -179.5, -16.5)]
    zones = write_layer("zones", shapes, epsg=4326, population=[100.0, 300.0])
    inputs = {"ZONES": zones, "TEMPLATE": template(0.1, 0, 90), "MODEL": "areal"}
    (pixels,) = read_raster(run("mappopulation", **inputs, OUTPUT_RASTER=scratch("people.tif"))["OUTPUT_RASTER"])
    assert pixels.shape == (5, 10) and np.allclose([pixels[:, :5].sum(), pixels[:, 5:].sum()], [100, 300])


def test_a_built_grid_has_the_cells_of_the_map():
    inputs = town(CELL_SIZE=None, TEMPLATE=template())
    grid = read(run("buildgrid", ZONES=inputs["ZONES"], TEMPLATE=inputs["TEMPLATE"])["OUTPUT"])
    assert grid.cell_id.tolist() == read(run("mappopulation", **inputs)["OUTPUT"]).cell_id.tolist()


def test_short_lived_threads_can_all_convert_to_a_crs_with_no_code():
    """GDAL 3.10 corrupted memory here."""
    utm, custom = as_wkt("EPSG:32635"), as_wkt("+proj=laea +lat_0=60 +lon_0=27 +datum=WGS84")
    place = np.array([[500_000.0, 6_670_000.0]])
    for _ in range(30):
        back = list(thread_map(lambda xy: reproject(reproject(xy, utm, custom), custom, utm), [place] * 4))
        assert np.allclose(back, place, rtol=0, atol=1e-3)


def test_the_report_gives_zones_their_true_areas():
    boxes = [shapely.box(20, 50, 21, 52), shapely.box(20, 68, 21, 70)]
    zones = write_layer("zones", boxes, epsg=4326, population=[2e6, 1e6], zone=["South", "North"])
    result = run("mappopulation", ZONES=zones, TEMPLATE=template(1, 0, 90), REPORT=scratch("report.html"))
    rows = Report(result["REPORT"]).table("People by zone")
    true = 6371**2 * np.radians(1) * np.diff(np.sin(np.radians([50, 52, 68, 70])))[::2]
    assert np.allclose([float(rows[name]["Area, km²"].replace(",", "")) for name in ("South", "North")], true, 0.01)
