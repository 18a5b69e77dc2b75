"""Fitting the default model's priors, so that its maps misplace the fewest people."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from scipy import optimize, sparse

from popdecomp.core.factors.living_space import living_space
from popdecomp.core.factors.vocabulary import understand
from popdecomp.core.files.layers import as_layer
from popdecomp.core.models.auto import correct
from popdecomp.core.models.survey import Survey
from popdecomp.core.models.terms import Terms
from popdecomp.core.monitor import SILENT
from popdecomp.core.tables.labels import label
from popdecomp.core.tables.table import Array

from . import starts
from .truths import Area, read_truth

Priors = Mapping[str, Any]

# What a value costs one standard deviation from its start, against areas' mean log error, summed.
PENALTY = 0.006
STEP = 2.0  # the factor by which each standard deviation is tried, up and down


class Case:
    """One area with some sources and zones. `weight` is its share of the area's say."""

    def __init__(self, area: Area, label: str, weight: float, means: Mapping[str, float]) -> None:
        self.area, self.label, self.weight = area, label, weight
        self.terms = Terms(Survey(area.training), means)
        self.design = self.terms.formula.design(area.training.cells.values)
        self._cell, self._zone, self._unit = (area.pieces[name].to_numpy() for name in ("cell", "zone", "unit"))

    def misplaced(self, priors: Priors) -> float:
        """Of the map as the plugin makes it. What the zones corrected is kept for `loss`."""
        training = self.area.training
        fitted = correct(self.terms, self.design, training, priors, SILENT)
        self._shift = fitted.parameters - self.terms.formula.prior_mean(priors["means"])
        self._ground = self.area.within_cells(fitted.placement)
        if fitted.residuals:
            self._ground *= fitted.residuals.at(training.cells.xy)[self._cell]
        return self.area.misplaced(self._people(fitted.parameters))

    def loss(self, means: Mapping[str, float], slopes: dict[str, float]) -> float:
        """The log of a smoothed error, whose derivatives are added to `slopes`. The zones' corrections stay."""
        formula, truth = self.terms.formula, self.area.truth
        parameters = formula.prior_mean(means) + self._shift
        people = self._people(parameters)
        errors = self.area.by_unit(people) - truth
        sizes = np.hypot(errors, 0.03 * truth.mean())
        pull = (errors / sizes / sizes.sum())[self._unit] * people
        pull -= people * (np.bincount(self._zone, pull) / np.maximum(self.area.training.population, 1e-9))[self._zone]
        by_cell = np.bincount(self._cell, pull, len(self.design.values))
        row = sparse.csr_array((by_cell, np.arange(len(by_cell)), [0, len(by_cell)]))
        for parameter, slope in zip(formula.parameters, self.design.slopes(parameters, row)[0], strict=True):
            for name in parameter.names:
                others = np.prod([means[other] for other in parameter.names if other != name])
                slopes[name] += self.weight * slope * parameter.scale * others
        return self.weight * np.log(sizes.sum() / truth.sum())

    def _people(self, parameters: Array) -> Array:
        return self.area.placed(self.design.density(parameters)[self._cell] * self._ground)


def fit_means(cases: Sequence[Case], steps: int = 15) -> dict[str, float]:
    start, sd = np.transpose(list(starts.MEANS.values()))

    def means_at(shift: Array) -> dict[str, float]:
        return dict(zip(starts.MEANS, (start + sd * shift).tolist(), strict=True))

    def cost(shift: Array) -> tuple[float, Array]:
        means, slopes = means_at(shift), dict.fromkeys(starts.MEANS, 0.0)
        loss = sum(case.loss(means, slopes) for case in cases)
        return loss + PENALTY * shift @ shift, np.array(list(slopes.values())) * sd + 2 * PENALTY * shift

    return means_at(optimize.minimize(cost, 0 * start, jac=True, method="L-BFGS-B", options={"maxfun": steps}).x)


def try_spreads(cases: Sequence[Case], priors_of: Mapping[str, Priors]) -> dict[tuple[str, str], Array]:
    """For each standard deviation and range: (3, cases), the log errors with it lower, as it is, and higher."""

    def errors(group: str, name: str, factor: float) -> Array:
        changed = [priors_of[case.area.name] for case in cases]
        changed = [{**each, group: each[group] | {name: each[group][name] * factor}} for each in changed]
        return np.log([case.misplaced(priors) for case, priors in zip(cases, changed, strict=True)])

    names = [("sds", name) for name in starts.SDS] + [("residuals", name) for name in starts.RESIDUALS]
    unchanged = errors(*names[0], 1)
    return {key: np.array([errors(*key, 1 / STEP), unchanged, errors(*key, STEP)]) for key in names}


def best_spreads(trials: Mapping[tuple[str, str], Array], weights: Array) -> dict[str, dict[str, float]]:
    """Each at the foot of the parabola through its trials."""
    best = {"sds": dict(starts.SDS), "residuals": dict(starts.RESIDUALS)}
    for (group, name), errors in trials.items():
        lower, middle, higher = errors @ weights
        curvature = max(lower + higher - 2 * middle, 0) + 8 * PENALTY
        best[group][name] *= STEP ** float(np.clip((lower - higher) / (2 * curvature), -1, 1))
    return best


class Buildings:
    """An area's buildings, one by one, for judging a rule for living space by itself."""

    def __init__(self, folder: Path) -> None:
        table = as_layer(folder / "buildings.gpkg", "buildings").read(geometry=True)
        shapes, (units, self._truth) = shapely.from_wkb(np.asarray(table.wkb)), read_truth(folder)
        inside, self._unit = shapely.STRtree(units).query(shapely.point_on_surface(shapes), "intersects")
        floors = np.ma.filled(np.ma.asarray(table.columns.get("floors", np.ones(len(table))), float), np.nan)[inside]
        self._m2, self._floors = shapely.area(shapes)[inside], np.nan_to_num(floors, nan=np.nanmedian(floors))
        labels = (
            [label(each) for each in table.columns["class"].tolist()]
            if "class" in table.columns
            else [None] * len(table)
        )
        self._understood = np.array([each and understand(each, "buildings") for each in labels], object)[inside]
        unknown = "unknown_among_homes" if self._understood.any() else "unknown"
        self._rate = np.exp([starts.MEANS[f"buildings.{each or unknown}"][0] for each in self._understood])
        zones = as_layer(folder / "truth.gpkg", "truth").read().columns["zone_id"]
        self._zone = np.unique(zones, return_inverse=True)[1]

    def log_error(self, priors: Mapping[str, float]) -> float:
        space = self._rate * self._m2 * living_space(self._m2, self._floors, self._understood, priors)
        weight = np.bincount(self._unit, space, len(self._truth)) + 1e-9
        people = weight * (np.bincount(self._zone, self._truth) / np.bincount(self._zone, weight))[self._zone]
        return float(np.log(np.abs(people - self._truth).sum()))


def fit_living_space(areas: Sequence[Buildings]) -> dict[str, float]:
    def values_at(shift: Array) -> dict[str, float]:
        return {
            name: start * np.exp(0.3 * each)
            for (name, start), each in zip(starts.LIVING_SPACE.items(), shift, strict=True)
        }

    def cost(shift: Array) -> float:
        return sum(area.log_error(values_at(shift)) for area in areas) + PENALTY * shift @ shift

    options = {"maxiter": 10, "eps": 0.01}
    return values_at(optimize.minimize(cost, np.zeros(len(starts.LIVING_SPACE)), method="L-BFGS-B", options=options).x)
