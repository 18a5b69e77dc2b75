"""The twelve regressors as models of cells, on inputs that break regressions."""

import pickle
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from popdecomp.core.errors import Cancelled
from popdecomp.core.models import zone_means
from popdecomp.core.models.training import Cells, Training
from popdecomp.core.monitor import SILENT, Monitor
from popdecomp.core.regressors import forest
from popdecomp.core.regressors.catalogue import REGRESSORS
from popdecomp.core.tables.covariates import Covariate

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
every_regressor = pytest.mark.parametrize("key", REGRESSORS)


@pytest.fixture(autouse=True)
def _small_forests(monkeypatch):
    monkeypatch.setattr(forest, "TREE_COUNTS", (5, 10))


def town(zones, factors, awkward=False):
    """Six cells a zone, whose density is 100 + 1000 × the first factor. The last column is context."""
    random, zone = np.random.default_rng(0), np.arange(zones).repeat(6)
    values = (random.random((zones, factors + 1))[zone] * random.random((len(zone), factors + 1))).astype(np.float32)
    area = random.uniform(0.002, 0.01, len(zone))
    population = np.bincount(zone, area * (100 + 1000 * values[:, 0].astype(float)))
    if awkward:
        values[:, 1], values[:, 2], values[:, 3] = values[:, 0], 0.1, np.nan
        values[:, 4], values[:, 6] = 1 - values[:, 0] - values[:, 5], zone == 0
        values[zone % 3 == 0, 7], values[7::11, 7] = np.nan, np.inf
    cells = Cells(tuple(Covariate(f"x{i}") for i in range(factors)), values, np.zeros((len(zone), 2)), 100)
    return Training(cells, np.arange(len(zone)), zone, area, population, np.empty((0, 2), int))


def fit(key, training):
    log = []
    return zone_means.fit(training, 0, Monitor(info=log.append, warn=log.append), key), " ".join(log)


def test_zone_means_weigh_by_area_and_skip_what_is_missing():
    values = np.array([[1, np.nan, 9], [4, 2, 9], [10, np.nan, 9]], np.float32)
    cells = Cells((Covariate("a"), Covariate("b")), values, np.zeros((3, 2)), 100)
    pieces = np.array([0, 1, 0, 2]), np.array([0, 0, 1, 1]), np.array([2.0, 1, 1, 2])
    means = zone_means.zone_means(Training(cells, *pieces, np.ones(2), np.empty((0, 2))), SILENT)
    assert np.allclose(means, [[2, 2], [7, np.nan]], equal_nan=True)


def test_coefficients_are_on_the_scaled_factors():
    training = town(40, 3)
    first, (model, _) = zone_means.zone_means(training, SILENT)[:, 0], fit("ols", training)
    expected = {zone_means.INTERCEPT: 100 + 1000 * first.min(), "x0": 1000 * np.ptp(first), "x1": 0, "x2": 0}
    assert model.coefficients == pytest.approx(expected, abs=1e-6)
    assert model.held_out == pytest.approx(100 + 1000 * first)
    assert not model.density(replace(training.cells, values=training.cells.values - 5)).any()
    trees, _ = fit("rf", training)
    assert (
        not trees.coefficients and trees.importance["x0"] > 0.6 and sum(trees.importance.values()) == pytest.approx(1)
    )


@every_regressor
def test_missing_constant_repeated_and_collinear_factors(key):
    training = town(50, 8, awkward=True)
    model, log = fit(key, training)
    density = model.density(training.cells)
    assert np.corrcoef(density, training.cells.values[:, 0])[0, 1] > 0.8 and "x2, x3" in log
    assert "fitted_as" not in model.settings
    some = np.arange(len(density))[::-7]
    assert np.array_equal(pickle.loads(pickle.dumps(model)).density(training.cells.rows(some)), density[some])


@every_regressor
@pytest.mark.parametrize("zones", [1, 2, 5, 12])
def test_few_zones_and_many_factors_give_a_result_and_the_log_says_by_what(key, zones):
    training = town(zones, 20, awkward=True)
    model, log = fit(key, training)
    density, fitted_as = model.density(training.cells), model.settings.get("fitted_as")
    assert np.isfinite(density).all() and density.min() >= 0 and len(model.held_out) == zones
    assert fitted_as == "mean" or zones > 2
    assert fitted_as or key not in ("ols", "ransac")
    assert ("mean density" in log) == (fitted_as == "mean") and ("ridge regression took" in log) == (
        fitted_as == "ridge"
    )
    if fitted_as == "mean":
        assert density @ training.area == pytest.approx(training.population.sum())


@every_regressor
@pytest.mark.parametrize("peopled", [0, 1])
def test_all_zones_or_all_but_one_are_empty(key, peopled):
    training = town(15, 2)
    model, _ = fit(key, replace(training, population=training.population * (np.arange(15) < peopled)))
    density = model.density(training.cells)
    assert np.isfinite(density).all() and (peopled or not density.any())


@pytest.mark.parametrize("key", ["ridge", "knn", "svr", "rf"])
def test_memory_for_predicting_is_bounded(key):
    training = town(100, 10)
    model, _ = fit(key, replace(training, population=training.population**2))
    cells = training.cells.rows(np.arange(300_000) % 600)
    tracemalloc.start()
    model.density(cells)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50e6  # one array of cells by zones would take 240 MB


def test_a_search_shows_progress_and_can_be_cancelled():
    shown = []
    with pytest.raises(Cancelled):
        zone_means.fit(town(30, 3), 0, Monitor(shown.append, lambda: len(shown) > 3), "lasso")
    assert shown == sorted(shown) and 0 < shown[-1] < 0.9
