"""Best subset against trying every subset."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from popdecomp.core.monitor import SILENT
from popdecomp.core.regressors import best_subset
from popdecomp.core.regressors.sample import Sample
from popdecomp.core.regressors.search import tune


def error_of(x, y):
    design = np.column_stack([x, np.ones(len(y))])
    return np.mean((design @ np.linalg.lstsq(design, y, rcond=None)[0] - y) ** 2)


@given(st.integers(0, 1000), st.sampled_from([9, 14, 60]), st.booleans())
def test_every_size_gets_the_least_error_of_all_subsets(seed, zones, collinear):
    random = np.random.default_rng(seed)
    # Factors that nearly cancel in groups defeat a stepwise search.
    x = random.normal(size=(zones, 3)) @ random.normal(size=(3, 10)) + 0.2 * random.normal(size=(zones, 10))
    if collinear:
        x[:, 1], x[:, 4], x[:, 9] = x[:, 0], 1 - x[:, 2] - x[:, 3], 0
    y = x @ random.normal(size=10) + random.normal(size=zones)
    family, sample = best_subset.BestSubset(0, SILENT), Sample(x, y)
    grid = family.grid(sample, zones)
    errors = ((family.predict_grid(sample, grid, x) - y) ** 2).mean(axis=1)
    least = [min(error_of(x[:, part], y) for part in combinations(range(10), one["size"])) for one in grid]
    assert errors == pytest.approx(least, abs=1e-5 * y.var())
    assert not family.notes(sample, grid[0])


def planted(factors):
    random = np.random.default_rng(0)
    x = random.normal(size=(150, factors))
    return x, 50 + x[:, [3, 11, 17]] @ [5, -4, 3] + random.normal(size=150)


def test_thirty_five_factors_are_searched_exactly():
    tuned = tune("bsr", *planted(35))
    assert not tuned.notes and {3, 11, 17} <= set(np.flatnonzero(tuned.predictor.slopes)) and tuned.setting["size"] < 8


@pytest.mark.parametrize(("factors", "work"), [(30, 1000), (80, best_subset.MOST_WORK)])
def test_past_its_limits_it_says_so_and_repeats_its_result(factors, work, monkeypatch):
    monkeypatch.setattr(best_subset, "MOST_WORK", work)
    first, second = tune("bsr", *planted(factors)), tune("bsr", *planted(factors))
    assert "not exact" in first.notes[0] and {3, 11, 17} <= set(np.flatnonzero(first.predictor.slopes))
    assert np.array_equal(first.held_out, second.held_out)
