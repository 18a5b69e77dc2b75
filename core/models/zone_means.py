"""The Guangzhou study's models: a regressor learns density from the zones' mean factors, then predicts cells."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
from scipy.sparse import csc_matrix

from ..monitor import Monitor
from ..regressors.distances import row_runs
from ..regressors.family import Line
from ..regressors.search import MEAN, Tuned, tune
from ..tables.table import Array
from ..text import listing, tr
from .training import Cells, Training

INTERCEPT = "(intercept)"


@dataclass(frozen=True)
class ZoneMeansModel:
    """`coefficients` are on the factors scaled to [0, 1], with INTERCEPT first; empty if the fit is not linear."""

    tuned: Tuned
    settings: Mapping[str, object]
    importance: Mapping[str, float]
    coefficients: Mapping[str, float]

    @property
    def held_out(self) -> Array:
        """Each zone's density as predicted by the fold that left it out; NaN for a lone zone."""
        return np.maximum(self.tuned.held_out, 0)

    def density(self, cells: Cells) -> Array:
        return np.maximum(self.tuned.predict(cells.values), 0)


def zone_means(training: Training, monitor: Monitor) -> Array:
    """(zones, factors): each factor's mean over the ground where it is known, or NaN if there is none."""
    values = training.cells.values[:, : len(training.cells.names)]
    zones = len(training.population)
    areas = csc_matrix((training.area, (training.zone, training.cell)), (zones, len(values)), dtype=float)
    sums, known_area = np.zeros((2, zones, values.shape[1]))
    for rows in row_runs(len(values), values.shape[1] // 4, monitor):
        known = np.isfinite(values[rows])
        sums += areas[:, rows] @ np.where(known, values[rows], 0)
        known_area += areas[:, rows] @ known
    return np.divide(sums, known_area, out=np.full_like(sums, np.nan), where=known_area > 0)


def fit(training: Training, seed: int, monitor: Monitor, key: str) -> ZoneMeansModel:
    names, area = training.cells.names, training.zone_sums(training.area)
    # Living space comes of the default model's priors, and is no factor of the study's.
    is_factor = np.array([covariate.measure != "living_space" for covariate in training.cells.covariates], bool)
    tuned = tune(
        key, np.where(is_factor, zone_means(training, monitor), np.nan), training.population / area, seed, monitor
    )
    for note in tuned.notes:
        monitor.warn(note)
    used = [names[factor] for factor in tuned.used]
    names = tuple(compress(names, is_factor))
    if tuned.key == MEAN:
        # Weighted by area, so that the total holds even without rescaling.
        tuned = replace(tuned, predictor=Line(np.empty(0), float(training.population.sum() / area.sum())))
    elif len(used) < len(names):
        message = tr("Left out, as they do not differ between the zones: {factors}.")
        monitor.info(message.format(factors=listing(name for name in names if name not in used)))

    def by_factor(values: Array) -> dict[str, float]:
        return dict.fromkeys(names, 0.0) | dict(zip(used, values.tolist(), strict=True))

    predictor, coefficients, importance = tuned.predictor, {}, {}
    if isinstance(predictor, Line):
        coefficients = {INTERCEPT: predictor.intercept} | by_factor(predictor.slopes)
    elif hasattr(predictor, "gains") and (gains := predictor.gains()).any():
        importance = by_factor(gains / gains.sum())
    settings = {} if tuned.key == key else {"fitted_as": tuned.key}
    return ZoneMeansModel(tuned, settings | dict(tuned.setting), importance, coefficients)
