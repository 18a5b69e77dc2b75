"""Calibrating the error model, so that 80% bounds hold four truths in five and the expected error is the real one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit, logit

from popdecomp.core.models.area_bounds import area_bounds
from popdecomp.core.models.auto import prior_placement
from popdecomp.core.models.errors import Evidence
from popdecomp.core.models.parts import Overlaps, Parts, Pieces
from popdecomp.core.models.validation import fit_and_test
from popdecomp.core.monitor import SILENT
from popdecomp.core.tables.table import Array

from . import starts
from .truths import Area

PENALTY = 0.1  # for a value one standard deviation from its start, against the squared residuals of all maps
PEOPLED = 0.2  # of the mean unit's people; bounds of emptier units hold too easily


@dataclass(frozen=True)
class Counted:
    """One map, counted in the truth's units."""

    area: str
    label: str
    model: str
    weight: float
    evidence: Evidence
    parts: Parts
    totals: Array
    estimate: Array
    truth: Array
    merged: Array  # each zone's people in the merged-zone test
    by_piece: Array  # the model's weights

    @property
    def misplaced(self) -> float:
        """Those whom the map puts in no unit count too."""
        errors = self.estimate - self.truth
        return float(50 * (np.abs(errors).sum() + abs(errors.sum())) / self.truth.sum())

    def judged(self, priors: Mapping[str, float], softness: float = 1e-9) -> tuple[float, float, float]:
        """The share of peopled units inside their bounds, the expected error over the real one, and its tilt.

        The tilt is that ratio where the map is dense for its zones over that where it is thin.
        """
        lower, upper, absolute = area_bounds(self.evidence.errors(priors), self.parts, self.totals, 0 * self.totals)
        inside_by = np.minimum(self.truth - lower, upper - self.truth) + 0.5  # the truth is in whole people
        inside = expit(inside_by / (softness * (upper - lower + 1)))
        # No truth lies under 0, so a lower bound of 0 is no near miss.
        inside = np.where((lower < 0.5) & (self.truth < self.estimate), 1, inside)
        peopled = self.estimate >= PEOPLED * self.estimate.mean()
        expected, real = (np.bincount(self._is_dense, each, 2) for each in (absolute, abs(self.estimate - self.truth)))
        thin, dense = expected / real if real.all() else (1, 1)
        return float(inside[peopled].mean()), float(expected.sum() / real.sum()), float(dense / thin)

    @cached_property
    def _is_dense(self) -> Array:
        """The units that hold the denser half of the people. On an even map there are none."""
        by_area = self.parts.by_area(self.totals[self.parts.zone] * self.parts.km2 / self.parts.zone_km2)
        density = self.estimate / np.maximum(by_area, 1e-300)
        order = np.argsort(density)
        middle = order[np.searchsorted(np.cumsum(self.estimate[order]), self.estimate.sum() / 2)]
        return density > 1.01 * density[middle]

    def residuals(self, priors: Mapping[str, float]) -> Array:
        inside, ratio, tilt = self.judged(priors, 0.02)
        off = np.array([logit(np.clip(inside, 0.01, 0.99)) - logit(0.8), 2 * np.log(ratio), np.log(tilt)])
        # The default's maps from all sources should each hold. Of the rest, no one map should rule the fit.
        growth = 0.5 if self.weight >= 1 else -0.25
        return np.sqrt(self.weight) * off * (1 + (off / 1.5) ** 2) ** growth


def counted(area: Area, label: str, weight: float, others: Sequence[str] = ()) -> Iterator[Counted]:
    """The default model's map, then those of the `others`."""
    training, pieces = area.training, area.pieces
    for model in ("auto", *others):
        fitted, test = fit_and_test(model, training, 0, SILENT)
        density = fitted.density(training.cells)
        by_piece = density[training.cell] * training.area
        if model == "auto":
            default, evidence = by_piece, Evidence.of_default(training, test)
        own = evidence if model == "auto" else evidence.of_another(training, default, by_piece, test.estimate)
        placement = getattr(fitted, "placement", None) or prior_placement(training)
        people = area.placed((density[pieces.cell] + 1e-9) * area.within_cells(placement))
        estimate = area.by_unit(people)[:-1]
        # Counting by building with a map that knew of none measures the empty ground between them, and no more.
        is_fair = not area.is_by_building or (model != "areal" and "buildings" in area.roles)
        in_units = _parts(area, people), training.population, estimate, area.truth[:-1]
        yield Counted(area.name, label, model, weight * is_fair, own, *in_units, test.estimate, by_piece)
        weight = min(weight, 0.15)


def _parts(area: Area, people: Array) -> Parts:
    unit, zone, cell, km2 = (area.pieces[name].to_numpy() for name in ("unit", "zone", "cell", "km2"))
    _, first, piece = np.unique(zone * len(area.rows) + cell, return_index=True, return_inverse=True)
    in_piece, zone, cell = np.bincount(piece, people), zone[first], cell[first]
    share = in_piece / np.maximum(area.training.population[zone], 1e-300)
    pieces = Pieces(zone, area.rows[cell], area.cols[cell], share, np.bincount(piece, km2))
    real = unit < len(area.truth) - 1
    overlaps = Overlaps(unit[real], piece[real], (people / np.maximum(in_piece[piece], 1e-300))[real], km2[real])
    return Parts.of(pieces, overlaps, len(area.truth) - 1, area.training.cells.size)


def fit_errors(maps: Sequence[Counted], steps: int = 7) -> dict[str, dict[str, float]]:
    """By the area left out, with "" for none. Gauss-Newton steps fit all areas, and one more leaves each out."""
    start, sd = np.transpose(list(starts.ERRORS.values()))

    def values_at(shift: Array) -> dict[str, float]:
        return dict(zip(starts.ERRORS, (start + sd * shift).tolist(), strict=True))

    def residuals(shift: Array) -> Array:
        values = values_at(shift)
        # Few areas have buildings, and their own ruggedness must not make buildings look a weak source.
        out_of_order = np.logaddexp(0, 10 * (values["level.buildings"] - values["level.markers"] + 0.1))
        return np.concatenate([*(each.residuals(values) for each in maps), [out_of_order]])

    def stepped(kept: Array) -> Array:
        normal = slopes[kept].T @ slopes[kept] + PENALTY * np.identity(len(start))
        return shift - np.linalg.solve(normal, slopes[kept].T @ errors[kept] + PENALTY * shift)

    area, shift = np.append(np.repeat([each.area for each in maps], 3), "any"), np.zeros(len(start))
    for step in range(steps):
        errors = residuals(shift)
        slopes = np.column_stack([(residuals(shift + nudge) - errors) / 0.1 for nudge in 0.1 * np.identity(len(start))])
        if step < steps - 1:
            shift += (stepped(area != "") - shift) * (1 if step < 2 else 0.5)  # full steps overshoot near the foot
    return {
        left_out: values_at(stepped(area != left_out)) for left_out in [*dict.fromkeys(each.area for each in maps), ""]
    }
