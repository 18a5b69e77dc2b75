"""The twelve regressors against GridSearchCV, and the geodetector, on synthetic zones of the Guangzhou study's size."""

import warnings
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np
from harness import Job
from sklearn import linear_model
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVR

from popdecomp.core.geodetector import detectors
from popdecomp.core.geodetector.strata import stratify_all
from popdecomp.core.regressors import ransac
from popdecomp.core.regressors.catalogue import REGRESSORS
from popdecomp.core.regressors.sample import Sample
from popdecomp.core.regressors.search import family_of, folds, tune
from popdecomp.core.scaler import Scaler


def synthetic_zones(zones: int, factors: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Skewed factors that rise together toward a centre, as POI densities do, and a density that a few explain."""
    random = np.random.default_rng(seed)
    x = np.exp(0.6 * random.normal(size=(zones, 1)) + 0.5 * random.normal(size=(zones, factors)))
    weights = random.exponential(size=factors) * (np.arange(factors) % 3 == 0)
    return x, 3000 * (x @ weights) ** 0.8 * random.lognormal(0, 0.25, zones)


class EverySubset(RegressorMixin, BaseEstimator):
    """Best subset by trying each one, with numpy's least squares. scikit-learn has none."""

    def __init__(self, size: int = 1) -> None:
        self.size = size

    def fit(self, x: np.ndarray, y: np.ndarray) -> "EverySubset":
        centred, target = x - x.mean(axis=0), y - y.mean()

        def error(subset: list[int]) -> float:
            return np.sum((centred[:, subset] @ np.linalg.lstsq(centred[:, subset], target, None)[0] - target) ** 2)

        self.subset_ = min(map(list, combinations(range(x.shape[1]), self.size)), key=error)
        self.line_ = linear_model.LinearRegression().fit(x[:, self.subset_], y)
        return self

    def predict(self, x: np.ndarray) -> np.ndarray:
        return self.line_.predict(x[:, self.subset_])


def plain_estimator(key: str, setting: dict, seed: int) -> BaseEstimator:
    converged = {"tol": 1e-8, "max_iter": 100_000}
    return {
        "ols": linear_model.LinearRegression,
        "bsr": EverySubset,
        "ransac": partial(linear_model.RANSACRegressor, max_trials=ransac.TRIALS, random_state=seed),
        "lars": partial(linear_model.LassoLars, alpha=0),
        "pcr": lambda n_components: make_pipeline(PCA(n_components), linear_model.LinearRegression()),
        "pls": partial(PLSRegression, scale=False),
        "lasso": partial(linear_model.Lasso, **converged),
        "ridge": linear_model.Ridge,
        "elastic_net": lambda l1, l2: linear_model.ElasticNet(l1 + l2, l1_ratio=l1 / (l1 + l2), **converged),
        "svr": lambda **options: SVR(**options, tol=options["epsilon"] / 100),
        "knn": KNeighborsRegressor,
        "rf": partial(RandomForestRegressor, random_state=seed),
    }[key](**setting)


def plain_search(key: str, x: np.ndarray, y: np.ndarray, seed: int = 0) -> tuple[list[dict], GridSearchCV]:
    """Our grid, and GridSearchCV fitted on it with our folds."""
    splits = folds(len(y), seed)
    grid = family_of(key, seed).grid(Sample(Scaler.by_range(x)(x), y), len(splits[0][0]))
    pipeline = Pipeline([("fill", SimpleImputer()), ("scale", MinMaxScaler()), ("model", None)])
    models = {"model": [plain_estimator(key, setting, seed) for setting in grid]}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return grid, GridSearchCV(pipeline, models, scoring="neg_mean_squared_error", cv=splits).fit(x, y)


def jobs(data: Path | None) -> Iterator[Job]:
    x, y = synthetic_zones(106, 19)
    # The peer's best subset gets 10 factors: all 19 would take it 512 times as long, and swamp the comparison.
    yield Job(
        "Tune the twelve regressors",
        "106 zones, 19 factors (the peer's best subset: 10)",
        lambda: [tune(key, x, y) for key in REGRESSORS],
        "GridSearchCV",
        lambda: [plain_search(key, x[:, :10] if key == "bsr" else x, y) for key in REGRESSORS],
    )
    for factors in (19, 35):
        job = partial(tune, "bsr", *synthetic_zones(106, factors))
        yield Job("Exact best subset, all folds", f"106 zones, {factors} factors", job)

    points, target = synthetic_zones(3000, 24)

    def detect() -> None:
        factors = stratify_all({f"x{i}": values for i, values in enumerate(points.T)}, target, "optimal")
        detectors.factor_detector(factors, target)
        for detector in (detectors.interaction_detector, detectors.risk_detector, detectors.ecological_detector):
            detector(factors, target)

    yield Job("Geodetector, all four detectors", "3,000 points, 24 factors", detect)
