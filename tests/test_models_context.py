import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from popdecomp.core.models.columns import Column, columns
from popdecomp.core.models.context import add_context, halo
from popdecomp.core.tables.covariates import from_prefix

COVARIATES = tuple(map(from_prefix, ("poi_a", "poi_b", "line", "land_住宅", "built", "mean_lights", "dwellings")))


def everywhere(cube, covariates=COVARIATES, size=100):
    rows, cols = np.indices(cube.shape[1:]).reshape(2, -1)
    return add_context(cube, covariates, size, rows, cols).reshape(*cube.shape[1:], -1)


@given(st.sampled_from([10, 50, 100, 1000]), st.integers(0, 70), st.integers(0, 70), st.integers(1, 9))
def test_a_tile_with_its_halo_gives_the_same_bits(size, top, left, side):
    cube = np.random.default_rng(0).random((len(COVARIATES), 80, 80), np.float32)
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
    cube = np.full((len(COVARIATES), 9, 9), 0.25, np.float32)
    cube[:, :, 5:] = np.nan
    cell = dict(zip(columns(COVARIATES), everywhere(cube)[4, 4], strict=True))
    assert list(cell.values())[: len(COVARIATES)] == [0.25] * len(COVARIATES)
    assert cell[Column("points", (0, 1), "wide", is_total=True)] == pytest.approx(0.5)
    assert cell[Column("unclassed", (3,), is_total=True)] == 0.75


def test_each_source_is_averaged_over_its_own_known_cells():
    cube = np.full((len(COVARIATES), 9, 9), 0.25, np.float32)
    cube[5, :, 5:] = np.nan
    cell = dict(zip(columns(COVARIATES), everywhere(cube)[4, 4], strict=True))
    assert [cell[Column(column.kind, column.factors, "wide")] for column in columns(COVARIATES)[5:7]] == pytest.approx(
        [0.25, 0.25]
    )


def test_no_factors_give_no_columns():
    assert add_context(np.empty((0, 3, 3), np.float32), (), 100, np.arange(2), np.arange(2)).shape == (2, 0)
