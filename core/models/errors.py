"""How wrong a map is expected to be, with no finer truth to check it by.

A map's relative errors are a sum of independent ones for blocks of each size, tied by each zone's total. For the
default model their variances follow from its best source, how well it splits merged zones and, where no source shows
homes, how crowded the zones are. Another model has those errors, and its differences from the default as well. This is
stored in the map's record:

    by_block      the variance for each of `BLOCK_SIDES`
    within_cells  that of where a cell's people live within it
    thinness      variance goes as (the area's density / its zone's) ** -thinness
    empty         how much further the lower bound of a small area reaches, as nobody may live there; 0 if left out
    absolute      the mean absolute error, over that of the gamma distribution which gives the bounds
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..priors import load_priors
from ..scores import Scores
from ..tables.table import Array
from . import gamma
from .crowding import USUAL_DENSITY, lived_density
from .parts import BLOCK_SIDES
from .survey import Survey
from .training import Training
from .validation import MergedZoneTest

Errors = Mapping[str, Any]

# The percent misplaced in a usual merged-zone test, and what is added to any so that chance hits do not look perfect.
_USUAL_SPLIT, _LEAST_SPLIT = 7.0, 2.0
_USUAL_ZONES = 10  # how many zones' evidence the usual is worth
_SHOW_NO_HOMES = ("markers", "none")


@dataclass(frozen=True)
class Evidence:
    """What a map's errors are judged by. `lead` is its best source, and `tested` the zones in the merged-zone test.

    `split` and `own_split` are the percents misplaced there by the default model and by the map's. `differences` are
    the variances between the two models' maps, for each size of block. `density` is the zones' `lived_density`.
    """

    cell_size: float
    lead: str = "markers"
    tested: int = 0
    split: float = _USUAL_SPLIT
    own_split: float = _USUAL_SPLIT
    density: float = USUAL_DENSITY
    differences: tuple[float, ...] = (0,) * len(BLOCK_SIDES)

    @staticmethod
    def of_default(training: Training, test: MergedZoneTest) -> "Evidence":
        survey = Survey(training)
        lead = "homes" if survey.types_homes else survey.best_source
        evidence = Evidence(training.cells.size, lead, density=lived_density(training))
        if not (tested := int(np.count_nonzero(np.isfinite(test.estimate) & (training.population > 0)))):
            return evidence
        split = Scores.of(test.estimate, training.population).misplaced
        return replace(evidence, tested=tested, split=split, own_split=split)

    @property
    def is_blind(self) -> bool:
        """Whether no source shows homes, so that how crowded the zones are must speak for them."""
        return self.lead in _SHOW_NO_HOMES

    def of_another(self, training: Training, default: Array, own: Array, split: Array) -> "Evidence":
        """`default` and `own` are the two models' weights by piece, and `split` the other's merged-zone estimates."""
        own_split = Scores.of(split, training.population).misplaced if self.tested else self.split
        return replace(self, own_split=own_split, differences=_differences(training, default, own))

    def errors(self, priors: Mapping[str, float] | None = None) -> Errors:
        priors = priors or load_priors("maps")["errors"]
        weight = self.tested / (self.tested + _USUAL_ZONES)
        usual, split, own = np.log(np.add([_USUAL_SPLIT, self.split, self.own_split], _LEAST_SPLIT))
        level = np.exp(priors[f"level.{self.lead}"] + weight * priors["split"] * (split - usual))
        if self.is_blind:
            # Crowded ground is nearly all lived on. In thin land most is empty, and nothing here says which.
            level *= (self.density / USUAL_DENSITY) ** -priors["crowding"]
        hundreds = self.cell_size * np.array(BLOCK_SIDES) / 100
        of_default = level * hundreds ** -priors["slope"]
        of_both = of_default + np.exp(priors["differences"]) * np.array(self.differences)
        by_block = of_both * np.exp(weight * priors["own_split"] * (own - split))
        # How well zones are split says nothing of where people live within a cell.
        within = by_block[0] * np.exp(-weight * priors["split"] * (split - usual))
        within *= np.exp(priors["within.buildings" if self.lead in ("homes", "buildings") else "within.land"])
        # Where another model departs from the default, its peaks are no surer for being peaks, and may be empty.
        as_default = float(of_default.sum() / of_both.sum())
        return {
            "by_block": by_block.tolist(),
            "within_cells": float(within * hundreds[0] ** priors["within_slope"]),
            "thinness": priors["thinness"] * as_default,
            "empty": priors["empty"] * (1 if self.is_blind else 1 - as_default),
            "absolute": float(np.exp(priors["absolute"])),
        }


def _differences(training: Training, first: Array, second: Array) -> tuple[float, ...]:
    """For each size of block, what the next larger loses of the variance that would set two maps so far apart."""
    people = [training.shares(weight) * training.population[training.zone] for weight in (first, second)]
    xy, apart = training.cells.xy[training.cell], []
    for side in BLOCK_SIDES:
        col, row = ((xy - xy.min(axis=0)) / (side * training.cells.size) + 0.5 / side).astype(np.int64).T
        block = np.unique((training.zone * (row.max() + 1) + row) * (col.max() + 1) + col, return_inverse=True)[1]
        one, other = (np.bincount(block, each) for each in people)
        apart.append(np.abs(one - other).sum() / (training.population.sum() or 1))
    return tuple(np.maximum(-np.diff(gamma.ratio_with(np.array([*apart, 0])) ** 2), 0).tolist())
