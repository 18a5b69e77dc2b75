"""The regressors against GridSearchCV, which the speed benchmark sets up on the same grids and folds."""

import subprocess
import sys

import numpy as np
import pytest
from checkout import ROOT
from hypothesis import given
from hypothesis import strategies as st

from popdecomp.core.monitor import SILENT
from popdecomp.core.regressors import forest, ransac
from popdecomp.core.regressors.catalogue import REGRESSORS
from popdecomp.core.regressors.least_angle import knots
from popdecomp.core.regressors.sample import Sample
from popdecomp.core.regressors.search import cross_validate, family_of, tune
from popdecomp.core.scaler import Scaler


@pytest.mark.parametrize("key", REGRESSORS)
def test_scores_choice_and_final_fit_are_those_of_grid_search_cv(key, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    from speed_regressors import plain_search, synthetic_zones

    monkeypatch.setattr(forest, "TREE_COUNTS", (3, 8))  # scikit-learn is slow on the real ones
    monkeypatch.setattr(ransac, "TRIALS", 10)
    x, y = synthetic_zones(90, 5, seed=2)
    x[np.random.default_rng(0).random(x.shape) < 0.03] = np.nan
    x, y, cells = x[:60], y[:60], x[60:]
    grid, plain = plain_search(key, x, y, seed=3)
    tuned = tune(key, x, y, seed=3)
    close = 5e-3 if key == "svr" else 1e-5  # SVR's solver stops short of the optimum
    assert len(grid) > 1 and tuned.setting == pytest.approx(grid[plain.best_index_])
    assert cross_validate(family_of(key, 3), x, y)[1] == pytest.approx(-plain.cv_results_["mean_test_score"], close)
    assert tuned.predict(cells) == pytest.approx(plain.predict(cells), close)


@given(st.integers(0, 1000), st.sampled_from([6, 40]))
def test_each_knot_of_a_path_meets_the_conditions_that_define_it(seed, zones):
    random = np.random.default_rng(seed)
    x = random.normal(size=(zones, 2)) @ random.normal(size=(2, 12)) + 0.3 * random.normal(size=(zones, 12))
    x[:, 1], x[:, 4], x[:, 9] = x[:, 0], 1 - x[:, 2] - x[:, 3], 0
    moments = Sample(x, x[:, 5] - x[:, 6] + random.normal(size=zones)).moments
    penalties, slopes = knots(moments, SILENT)
    covariances = moments[-1, :-1] - slopes @ moments[:-1, :-1]
    assert penalties[-1] == 0 and (abs(covariances) <= penalties[:, None] + 1e-7).all()
    signed = covariances * np.sign(slopes)
    assert np.allclose((signed - penalties[:, None])[abs(slopes) > 1e-9], 0, atol=1e-7)


def test_rounding_in_a_constant_factor_is_not_scaled_into_a_signal():
    x = np.array([[1, 1e-12, np.nan], [np.float32(0.99999994), 3e-12, np.nan], [1, np.inf, np.nan]])
    assert np.allclose(Scaler.by_range(x)(x), [[0, 0, 0], [0, 1, 0], [0, 0.5, 0]])


def test_only_those_that_say_so_need_scikit_learn():
    script = f"""
import sys
sys.path.insert(0, {str(ROOT / "tools")!r})
sys.modules["sklearn"] = None
import checkout, numpy
checkout.load_package()
from popdecomp.core.models.zone_means import tune
x = numpy.random.default_rng(0).random((20, 2))
print(*[tune(key, x, x[:, 0]).key for key in sys.argv[1:]])
"""
    keys = [key for key, row in REGRESSORS.items() if not row.needs]
    done = subprocess.run([sys.executable, "-c", script, *keys], capture_output=True, text=True)
    assert done.stdout.split() == keys and len(keys) == 10, done.stderr


def test_knn_among_many_zones_and_factors_learns_from_a_sample_and_says_so(monkeypatch):
    monkeypatch.setattr("popdecomp.core.regressors.neighbours._MOST_WORK_A_CELL", 100 * 75)
    random = np.random.default_rng(0)
    x = random.random((400, 1)) + 0.05 * random.random((400, 25))
    tuned = tune("knn", x, 1000 * x[:, 0])
    assert len(tuned.predictor.y) == 100 and "100 of the 400 zones" in tuned.notes[0]
    assert np.abs(tuned.held_out - 1000 * x[:, 0]).mean() < 25
