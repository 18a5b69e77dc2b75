import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from popdecomp.core.models.columns import Column, columns, sources
from popdecomp.core.models.context import add_context, halo

NAMES = ("poi_a", "poi_b", "line", "land_住宅", "built", "mean_lights", "dwellings")


def everywhere(cube, names=NAMES, size=100):
    rows, cols = np.indices(cube.shape[1:]).reshape(2, -1)
    return add_context(cube, names, size, rows, cols).reshape(*cube.shape[1:], -1)


@given(st.sampled_from([10, 50, 100, 1000]), st.integers(0, 70), st.integers(0, 70), st.integers(1, 9))
def test_a_tile_with_its_halo_gives_the_same_bits(size, top, left, side):
    cube = np.random.default_rng(0).random((len(NAMES), 80, 80), np.float32)
    cube[cube < 0.1] = np.nan
    above, before = min(halo(size), top), min(halo(size), left)
    tile = cube[:, top - above : top + side + halo(size), left - before : left + side + halo(size)]
    np.testing.assert_array_equal(
        everywhere(tile, size=size)[above : above + side, before : before + side],
        everywhere(cube, size=size)[top : top + side, left : left + side],
    )


@pytest.mark.parametrize("size", [0.5, 25, 100, 1e5])
def test_the_halo_is_bounded(size):
    assert 1 <= halo(size) <= 32


def test_factors_come_first_and_gaps_do_not_thin_their_surroundings():
    cube = np.full((len(NAMES), 9, 9), 0.25, np.float32)
    cube[:, :, 5:] = np.nan
    cell = dict(zip(columns(NAMES), everywhere(cube)[4, 4], strict=True))
    assert list(cell.values())[: len(NAMES)] == [0.25] * len(NAMES)
    assert cell[Column("poi", (0, 1), "wide", is_total=True)] == pytest.approx(0.5)
    assert cell[Column("unclassed", (3,), is_total=True)] == 0.75


def test_no_factors_give_no_columns():
    assert add_context(np.empty((0, 3, 3), np.float32), (), 100, np.arange(2), np.arange(2)).shape == (2, 0)


def test_sources_are_told_apart_behind_prefixes():
    names = ("osm_poi_land", "osm_poi_b", "POI", "y20built_x", "mean_a", "mean_b", "points")
    assert [(source.kind, source.factors) for source in sources(names)] == [
        ("poi", (0, 1)), ("poi", (2,)), ("built", (3,)), ("mean", (4,)), ("mean", (5,)), ("other", (6,)),
    ]  # fmt: skip
