"""The arithmetic on lattices and the overlay on polygons, against plain GEOS."""

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from popdecomp.core.geometry.cell_units import CellUnits
from popdecomp.core.geometry.disjoint import without_overlaps
from popdecomp.core.geometry.lattice import Lattice, find_lattice
from popdecomp.core.geometry.paths import Paths
from popdecomp.core.geometry.polygon_units import PolygonUnits
from popdecomp.core.geometry.quadrangles import are_small_quadrangles, quadrangle_runs
from popdecomp.core.geometry.shapes import is_finite, subdivided, valid_polygons
from popdecomp.core.geometry.units import by_group, halves

LATTICE = Lattice("EPSG:32635", 10.0, (3.0, 4.0))
ROWS, COLS = np.indices((7, 9)).reshape(2, -1) - 2
SQUARES = shapely.from_wkb(LATTICE.squares_wkb(ROWS, COLS))
seeds = st.integers(0, 2**32)
both_kinds = pytest.mark.parametrize("units", [CellUnits(LATTICE, ROWS, COLS), PolygonUnits(SQUARES, LATTICE.crs)])


def scribbles(rng, count, snap):
    """Self-crossing rings that reach past the grid. Snapped, their edges run along cell borders."""
    xy = rng.uniform(-60, 110, (count, 6, 2))
    return np.round(xy / 10) * 10 + LATTICE.origin if snap else xy


@both_kinds
@given(seed=seeds, snap=st.booleans())
def test_areas_equal_intersections(units, seed, snap):
    rng = np.random.default_rng(seed)
    polygons = valid_polygons(shapely.polygons(scribbles(rng, 4, snap)))[0]
    polygons = np.append(polygons, shapely.Point(20, 20).buffer(25).difference(shapely.Point(22, 18).buffer(14)))
    polygons = np.append(polygons, shapely.buffer(shapely.points(rng.uniform(-60, 110, (60, 2))), 1.5))
    weight = rng.uniform(1, 5, len(polygons))
    plain, weighted = units.areas(polygons, np.arange(len(polygons)), [None, weight])
    expected = shapely.area(shapely.intersection(polygons[:, None], SQUARES))
    assert np.allclose(by_group(*plain, *expected.shape), expected, atol=1e-6)
    assert np.allclose(by_group(*weighted, *expected.shape), expected * weight[:, None], atol=1e-6)


@given(
    seed=seeds, side=st.floats(0.05, 2.5), turn=st.sampled_from([0, 0.01, 1, np.pi]), mirror=st.sampled_from([1, -1])
)
def test_small_quadrangles_cover_pixels_as_intersections_do(seed, side, turn, mirror):
    rng = np.random.default_rng(seed)
    ring = np.array([0, 1, 1 + 1j, 1j, 0]) * side * np.exp(1j * turn)
    corners = (rng.integers(-8, 24, (40, 1)) + 1j * rng.integers(-8, 20, (40, 1))) / 4 + ring[::mirror]
    shapes = shapely.polygons(np.stack([corners.real, corners.imag], axis=-1))
    rings, (rows, cols) = Paths.of(shapes), np.indices((4, 5)).reshape(2, -1)
    assert are_small_quadrangles(rings, rings.boxes())
    expected = shapely.area(shapely.intersection(shapes[:, None], shapely.box(cols, rows, cols + 1, rows + 1)))
    found = quadrangle_runs(rings, rings.boxes(), (4, 5)).cells()
    assert np.allclose(by_group(*found, *expected.shape), expected, atol=1e-8)


def test_a_square_with_a_square_hole_is_no_small_quadrangle():
    rings = Paths.of(np.array([shapely.box(0, 0, 3, 3).difference(shapely.box(1, 1, 2, 2))]))
    assert rings.are_quadrangles and not are_small_quadrangles(rings, rings.boxes())


def test_a_coordinate_that_is_not_finite_is_found_in_any_kind_of_shape():
    good = ["POINT (1 2)", "LINESTRING (0 0, 0 0)", "POLYGON ((0 0, 1 0, 1 1, 0 0))", "POLYGON EMPTY", None]
    bad = ["POINT (inf 2)", "MULTIPOINT (1 2, nan 3)", "LINESTRING (0 0, nan 1, 2 2)"]
    bad += ["POLYGON ((0 0, inf 0, 1 1, 0 0))", "GEOMETRYCOLLECTION (LINESTRING (0 0, 1 1), POINT (inf 0))"]
    with np.errstate(invalid="ignore"):
        assert is_finite(shapely.from_wkt(good + bad)).tolist() == [True] * 5 + [False] * 5


@both_kinds
@given(seed=seeds)
def test_lengths_equal_intersections(units, seed):
    lines = shapely.linestrings(scribbles(np.random.default_rng(seed), 5, False))
    expected = shapely.length(shapely.intersection(lines[:, None], SQUARES))
    assert np.allclose(by_group(*units.lengths(lines), *expected.shape), expected)


@both_kinds
@given(seed=seeds)
def test_what_lies_on_borders_counts_once_however_the_units_are_split(units, seed):
    xy = scribbles(np.random.default_rng(seed), 8, True)
    whole, points = shapely.union_all(SQUARES), xy.reshape(-1, 2)
    lines = shapely.linestrings(np.stack([xy[:, 0], np.column_stack([xy[:, 0, 0], xy[:, 1, 1] + 5])], axis=1))
    parts = [units.only(half) for half in halves(units)]
    assert sum(len(part.locate(points)[0]) for part in parts) == shapely.intersects_xy(whole, *points.T).sum()
    assert np.isclose(
        sum(part.lengths(lines)[2].sum() for part in parts), shapely.length(shapely.intersection(lines, whole)).sum()
    )


@given(seed=seeds)
def test_trimmed_polygons_cover_each_class_once(seed):
    rng = np.random.default_rng(seed)
    discs = shapely.buffer(shapely.points(rng.uniform(0, 50, (25, 2))), rng.uniform(2, 15, 25))
    discs = np.concatenate([discs, discs[:3], [shapely.Point(25, 25).buffer(20, quad_segs=300)]])
    group = rng.integers(0, 2, len(discs))
    pieces, owner = without_overlaps(discs, group, rng.integers(0, 3, len(discs)))
    covered = [shapely.union_all(discs[group == number]).area for number in (0, 1)]
    assert np.allclose(np.bincount(group[owner], shapely.area(pieces), 2), covered)


def test_large_polygons_are_cut_into_small_ones_of_the_same_ground():
    disc = shapely.Point(0, 0).buffer(100, quad_segs=2000)
    pieces, owner = subdivided(np.array([shapely.box(0, 0, 1, 1), disc]))
    assert shapely.get_num_coordinates(pieces).max() <= 400
    assert np.allclose(np.bincount(owner, shapely.area(pieces)), [1, disc.area])


def test_a_lattice_is_known_by_its_squares():
    lattice, rows, cols = find_lattice(SQUARES, LATTICE.crs)
    assert lattice == LATTICE and (rows == ROWS).all() and (cols == COLS).all()
    for odd in (SQUARES[0], shapely.box(103, 4, 114, 14), shapely.Polygon([(103, 4), (113, 4), (113, 14)]), None):
        assert find_lattice(np.append(SQUARES, odd), LATTICE.crs) is None
