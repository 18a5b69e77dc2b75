"""Zones and cells that repeat, CRSs that are mislabelled, and shapes as wide as the world."""

import numpy as np
import pandas as pd
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from support import read, refusal, run, scratch, write_csv, write_layer
from town import ZONES, at, box, reprojected, write_raster

from popdecomp.core.geometry import overlay
from popdecomp.core.geometry.cell_outlines import CellOutlines
from popdecomp.core.geometry.coverage import Coverage
from popdecomp.core.geometry.overlaps import overlapping
from popdecomp.core.geometry.paths import Paths
from popdecomp.core.monitor import SILENT

MAINLAND, COUNTS = ZONES[:4], [101.0, 202.0, 303.0, 417.0]
ISLANDS = [box(900 + 90 * i, 0, 930 + 100 * i, 30) for i in range(3)]
AREAL = {"CELL_SIZE": 100, "MODEL": "areal"}
STRIP = [box(i, 0, i + 100, 100) for i in (0, 100, 200)]


def total(zones, **more):
    return read(run("mappopulation", ZONES=zones, **AREAL, **more)["OUTPUT"]).population.sum()


@pytest.mark.parametrize(
    ("extra", "fields"),
    [
        (ISLANDS, {"label": list("abcdddd")}),
        (ISLANDS[:1], {"code": [30, 10, 40, 20, 20], "island": list("abcde")}),
        (ISLANDS, {}),
        ([ZONES[4]], {"label": list("abcdd")}),
        ([ZONES[3]], {"label": list("abcde")}),
    ],
    ids=["by name", "by code, with names of their own", "with no field", "cut in two", "joined twice"],
)
def test_rows_that_repeat_a_zones_count_are_refused_until_an_id_says_otherwise(extra, fields):
    people = COUNTS + [417.0] * len(extra)
    zones = write_layer("zones", [*MAINLAND, *extra], population=people, **fields)
    assert "dissolve" in refusal("mappopulation", ZONES=zones, **AREAL)
    assert total(zones, ZONE_ID_FIELD="fid") == pytest.approx(sum(people))


def test_equal_counts_by_chance_or_by_design_are_not_repeats():
    small = np.random.default_rng(0).integers(1, 9, 36)
    blocks = {"copy": small, "tract": np.repeat(list("abc"), 12), "homes": small // 2}
    assert total(write_layer("blocks", ZONES, population=small, **blocks)) == pytest.approx(small.sum())
    classes = write_layer("classes", ZONES, population=[900] * 18 + [70] * 18, kind=["town"] * 18 + ["farm"] * 18)
    assert total(classes) == pytest.approx(970 * 18)
    assert total(write_layer("alike", ZONES[::12], population=[1234] * 3)) == pytest.approx(3702)


@pytest.mark.parametrize("extra", [STRIP[1], box(130, 0, 230, 100)])
def test_cells_that_overlap_draw_no_people_twice(extra):
    zones = write_layer("zones", [box(0, 0, 300, 100)], population=[300])
    assert "overlap" in refusal("decompose", INPUT=write_layer("grid", [*STRIP, extra]), ZONES=zones, MODEL="areal")


def test_a_seam_is_added_up_a_copy_is_refused_and_a_negative_count_is_unknown():
    zones = write_layer("zones", [box(0, 0, 300, 100)], id=["a"])
    future = {"ZONES": zones, "ZONE_ID_FIELD": "id"}
    future["FORECAST"] = write_csv(pd.DataFrame({"region": ["a"], "year": 2030, "population": [60]}))
    seam = write_layer("seam", [*STRIP, STRIP[1]], population=[10, 3, 10, 7])
    assert run("summarise", INPUT=seam, AREAS=zones)["TOTAL"] == pytest.approx(30)
    assert np.allclose(read(run("projectgrid", INPUT=seam, **future)["OUTPUT"]).pop_2030, [20, 6, 20, 14])
    copied = write_layer("copied", [*STRIP, STRIP[1]], population=[10, 10, 10, 10])
    assert "twice" in refusal("summarise", INPUT=copied, AREAS=zones)
    assert "twice" in refusal("projectgrid", INPUT=copied, **future)
    result = run("summarise", INPUT=write_layer("coded", STRIP, population=[10, -9999, 20]), AREAS=zones)
    assert result["TOTAL"] == pytest.approx(30) and "negative" in result.log


@pytest.mark.parametrize(("shape", "epsg"), [(shapely.box(27, 60, 27.1, 60.1), 32635), (ZONES[0], 4326)])
def test_degrees_labelled_as_metres_and_the_reverse_are_refused(shape, epsg):
    wrong, right = (write_layer(*each, population=[9]) for each in (("wrong", [shape], epsg), ("right", STRIP[:1])))
    for algorithm, inputs in [
        ("mappopulation", {"ZONES": wrong}),
        ("buildgrid", {"ZONES": wrong}),
        ("decompose", {"INPUT": wrong, "ZONES": right}),
        ("decompose", {"INPUT": right, "ZONES": wrong}),
        ("extractfactors", {"INPUT": wrong, "LANDUSE": right}),
        ("summarise", {"INPUT": wrong, "AREAS": right}),
        ("summarise", {"INPUT": right, "AREAS": wrong}),
    ]:
        assert "Layer wrong has coordinates" in refusal(algorithm, **inputs), algorithm


WIDE_RING = shapely.Polygon([(110, 60), (179, 60), (-170, 60), (-170, 70), (179, 70), (110, 70)])


def test_wide_shapes_keep_their_area():
    holed = shapely.Polygon(WIDE_RING.exterior, [[(-178, 62), (-172, 62), (-172, 64), (-178, 64)]])
    tall = shapely.Polygon([(170, -50), (-175, -40), (-170, 50), (175, 40)])
    cap = shapely.Polygon([(-180, -90), (180, -90), (180, -70), (60, -70), (-60, -70), (-180, -70)])
    boxes = [(-170, -20, 170, 20), (-179, 40, 179, 50), (170, 50, -170, 60), (-180, -90, 180, 90)]
    areas = write_layer("areas", [WIDE_RING, holed, tall, cap, *(shapely.box(*each) for each in boxes)], 4326)
    world = write_raster("world", np.ones((180, 360), np.float32), 1, -180, 90, epsg=4326)
    found = read(run("summarise", INPUT_RASTER=world, AREAS=areas)["OUTPUT"]).estimate
    assert np.allclose(found, [800, 788, 1300, 7200, 13_600, 3580, 200, 64_800])


@pytest.mark.parametrize(
    "shapes",
    [
        [shapely.box(i, j, i + 90, j + 90) for i in range(-180, 180, 90) for j in (-90, 0)],
        [shapely.box(-170, -60, 170, 60)],
        [WIDE_RING],
        [WIDE_RING, shapely.box(-100, -50, 100, 10)],
    ],
    ids=["the world", "a wide box", "a ring over 180°", "both"],
)
def test_zones_as_wide_as_the_world_are_mapped_and_summed(shapes):
    zones = write_layer("zones", shapes, 4326, population=1e6 + np.arange(len(shapes)))
    lights = write_raster("lights", np.full((180, 360), 7, np.float32), 1, -180, 90, epsg=4326)
    inputs = {"ZONES": zones, "LANDUSE": zones, "RASTERS": [lights], "CELL_SIZE": 200_000, "MODEL": "areal"}
    result = run("mappopulation", **inputs, OUTPUT_RASTER=scratch("people.tif"))
    grid = read(result["OUTPUT"])
    _, south, _, north = np.radians(shapely.bounds(shapes).T)
    width = np.radians([80 if shape is WIDE_RING else shape.bounds[2] - shape.bounds[0] for shape in shapes])
    km2 = 6371**2 * width @ (np.sin(north) - np.sin(south))
    assert grid.land.sum() * 200**2 == pytest.approx(km2, rel=0.015) and np.allclose(grid.mean_lights, 7)
    for given_map in ({"INPUT": result["OUTPUT"]}, {"INPUT_RASTER": result["OUTPUT_RASTER"]}):
        assert np.allclose(read(run("summarise", **given_map, AREAS=zones)["OUTPUT"]).estimate, 1e6, rtol=1e-3)


def test_a_ring_over_the_meridian_keeps_its_area_in_mollweide():
    from osgeo import gdal

    world = write_raster("world", np.ones((181, 362), np.float32), 1e5, -181e5, 905e4)
    gdal.Translate(path := scratch("mollweide.tif"), world, outputSRS="ESRI:54009")
    fiji = write_layer("fiji", [shapely.box(178, -18, -178, -16)], 4326)
    for areas in (fiji, reprojected(fiji, 32760)):
        assert run("summarise", INPUT_RASTER=path, AREAS=areas)["TOTAL"] == pytest.approx(9.48, rel=0.02)


CORNERS = st.lists(st.tuples(st.integers(-2, 14), st.integers(-2, 14)), min_size=3, max_size=7)


@given(st.lists(CORNERS, min_size=2, max_size=5), st.sampled_from([3, 4, 3.7]))
def test_cell_outlines_share_what_geos_finds(corners, cell):
    """Many corners and edges lie just on the cells' borders and on each other."""
    hulls = shapely.convex_hull([shapely.MultiPoint(np.divide(each, cell)) for each in corners])
    hulls = hulls[shapely.area(hulls) > 1e-9]
    hulls[::2] = shapely.reverse(hulls[::2])
    coverage, group = Coverage(Paths.of(hulls), (3, 3), level_edges=True), np.arange(len(hulls))
    hull, cell, share = coverage.runs(group).cells()
    outlines, (first, second) = (
        CellOutlines.of(coverage, group, None, hull, cell, share),
        np.nonzero(cell[:, None] == cell),
    )
    share, (row, col) = outlines.shared(outlines, first, second), np.divmod(cell[first], 3)
    both = shapely.intersection(hulls[hull[first]], hulls[hull[second]], grid_size=1e-10)
    assert np.allclose(
        share, shapely.area(shapely.intersection(both, shapely.box(col, row, col + 1, row + 1))), atol=1e-7
    )


@pytest.mark.parametrize("seed", range(6))
def test_every_overlap_is_found_among_heaps_twins_and_lone_shapes(seed):
    rng = np.random.default_rng(seed)
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.MultiPoint(rng.random((60, 2)) * 1000)))
    cells = shapely.segmentize(shapely.intersection(cells, shapely.box(0, 0, 1000, 1000)), 20)
    centres = np.vstack([rng.uniform((1100, 0), (4000, 1000), (80, 2)), rng.normal((2000, 500), 30, (20, 2))])
    discs = shapely.buffer(shapely.points(centres), rng.uniform(20, 80, 100))
    areas = at(np.array([*cells, shapely.reverse(cells[0]), shapely.union_all(cells[1:3]), *discs]))
    shared = shapely.area(shapely.intersection(areas.copy()[:, None], areas)) * (1 - np.eye(len(areas)))
    found = overlapping(areas, 1e-6)
    assert found[shared.max(axis=1) > 0.1].all() and found[3:60].mean() < 0.5


def test_a_union_of_heaped_discs_loses_no_ground(monkeypatch):
    monkeypatch.setattr(overlay, "_UNITED_AT_ONCE", 30)
    rng = np.random.default_rng(0)
    discs = shapely.buffer(shapely.points(rng.normal(0, 150, (400, 2))), rng.uniform(20, 80, 400))
    found = shapely.multipolygons(overlay.united(discs, SILENT))
    assert found.is_valid and found.symmetric_difference(shapely.union_all(discs)).area < 1e-6


def test_overlaps_are_found_and_neighbours_pass():
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.MultiPoint(np.random.default_rng(0).random((300, 2)))))
    cells = at(shapely.transform(shapely.intersection(cells, shapely.box(0, 0, 1, 1)), lambda xy: xy * 3000))
    assert not overlapping(cells, 1e-6).any()
    assert overlapping(np.array([*cells, box(4000, 0, 4010, 10), box(4009, 9, 4020, 20)]), 1e-6)[-2:].all()
