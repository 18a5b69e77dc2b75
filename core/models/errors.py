"""How wrong a map is expected to be, with no finer truth to check it by.

A map's relative errors are a sum of independent ones for blocks of each size, tied by each zone's total. For the
default model their variances follow from its best source and how well it splits merged zones. Another model has those
errors, and its differences from the default as well. This is stored in the map's record:

    by_block      the variance for each of `BLOCK_SIDES`
    within_cells  that of where a cell's people live within it
    thinness      variance goes as (the area's density / its zone's) ** -thinness
    absolute      the mean absolute error, over that of the gamma distribution which gives the bounds
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..priors import load_priors
from ..scores import Scores
from ..tables.table import Array
from .parts import BLOCK_SIDES
from .survey import Survey
from .training import Training
from .validation import MergedZoneTest

Errors = Mapping[str, Any]

# The percent misplaced in a usual merged-zone test, and what is added to any so that chance hits do not look perfect.
_USUAL_SPLIT, _USUAL_AREA_SPLIT, _LEAST_SPLIT = 7.0, 13.0, 2.0
_USUAL_ZONES = 10  # how many zones' evidence the usual is worth


@dataclass(frozen=True)
class Evidence:
    """What a map's errors are judged by. `lead` is its best source, and `tested` the zones in the merged-zone test.

    `split`, `own_split` and `area_split` are the percents misplaced there by the default model, by the map's and by
    area. `differences` are the variances between the two models' maps, for each size of block.
    """

    cell_size: float
    lead: str = "markers"
    tested: int = 0
    split: float = _USUAL_SPLIT
    own_split: float = _USUAL_SPLIT
    area_split: float = _USUAL_AREA_SPLIT
    differences: tuple[float, ...] = (0,) * len(BLOCK_SIDES)

    @staticmethod
    def of_default(training: Training, test: MergedZoneTest) -> "Evidence":
        survey = Survey(training)
        evidence = Evidence(training.cells.size, "homes" if survey.types_homes else survey.best_source)
        if not (tested := int(np.count_nonzero(np.isfinite(test.estimate) & (training.population > 0)))):
            return evidence
        split, by_area = (Scores.of(each, training.population).misplaced for each in (test.estimate, test.areal))
        return replace(evidence, tested=tested, split=split, own_split=split, area_split=by_area)

    def of_another(self, training: Training, default: Array, own: Array, split: Array) -> "Evidence":
        """`default` and `own` are the two models' weights by piece, and `split` the other's merged-zone estimates."""
        own_split = Scores.of(split, training.population).misplaced if self.tested else self.split
        return replace(self, own_split=own_split, differences=_differences(training, default, own))

    def errors(self, priors: Mapping[str, float] | None = None) -> Errors:
        priors = priors or load_priors("maps")["errors"]
        weight = self.tested / (self.tested + _USUAL_ZONES)
        splits = [_USUAL_SPLIT, self.split, self.own_split, _USUAL_AREA_SPLIT, self.area_split]
        usual, split, own, usual_by_area, by_area = np.log(np.add(splits, _LEAST_SPLIT))
        tested = priors["split"] * (split - usual) + priors["area_split"] * (by_area - usual_by_area)
        level = np.exp(priors[f"level.{self.lead}"] + weight * tested)
        hundreds = self.cell_size * np.array(BLOCK_SIDES) / 100
        by_block = level * hundreds ** -priors["slope"] + np.exp(priors["differences"]) * np.array(self.differences)
        by_block *= np.exp(weight * priors["own_split"] * (own - split))
        within = by_block[0] * np.exp(priors[f"within.{self.lead if self.lead in ('homes', 'buildings') else 'land'}"])
        return {
            "by_block": by_block.tolist(),
            "within_cells": float(within * hundreds[0] ** priors["within_slope"]),
            "thinness": priors["thinness"],
            "absolute": float(np.exp(priors["absolute"])),
        }


def _differences(training: Training, first: Array, second: Array) -> tuple[float, ...]:
    """For each size of block, the mean squared relative difference that is gone in the next larger."""
    people = [training.shares(weight) * training.population[training.zone] for weight in (first, second)]
    xy, squares = training.cells.xy[training.cell], []
    for side in BLOCK_SIDES:
        col, row = ((xy - xy.min(axis=0)) / (side * training.cells.size) + 0.5 / side).astype(np.int64).T
        block = np.unique((training.zone * (row.max() + 1) + row) * (col.max() + 1) + col, return_inverse=True)[1]
        one, other = (np.bincount(block, each) for each in people)
        squares.append(np.sum(2 * (one - other) ** 2 / (one + other + 1e-300)) / (training.population.sum() or 1))
    return tuple(np.maximum(-np.diff([*squares, 0]), 0).tolist())
