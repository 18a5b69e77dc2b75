"""What a model learns from, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from ..tables.covariates import Covariate
from ..tables.table import Array


@dataclass(frozen=True)
class Cells:
    """`values` is float32, (cells, len(covariates) + context), with NaN for missing. `xy` holds centres, in metres.

    The covariates come first, in their order. The model's context, if it has any, follows.
    """

    covariates: tuple[Covariate, ...]
    values: Array
    xy: Array
    size: float

    @property
    def names(self) -> tuple[str, ...]:
        """The covariates' fields, which name them to users."""
        return tuple(covariate.field for covariate in self.covariates)

    def rows(self, chosen: Array) -> "Cells":
        """By index or by mask. The values stay laid out by column, as models read them."""
        chosen = np.arange(len(self.xy))[chosen]
        return replace(self, values=self.values.T.take(chosen, axis=1).T, xy=self.xy.take(chosen, axis=0))


@dataclass(frozen=True)
class Training:
    """Zones of known population, cut into pieces by the cells.

    Piece i is the habitable ground, `area[i]` km² and above zero, that zone `zone[i]` has in cell `cell[i]`. Every
    zone has a piece. In a very large job these are some of the zones, and a large zone's pieces are a sample with
    their areas scaled up. `neighbours` is (pairs, 2): zones that touch or share a cell, each pair once. `elsewhere`
    says that the model is for another place, so it must learn nothing about locations. `everyone` is the total of
    all the job's zones, if these may be only some.
    """

    cells: Cells
    cell: Array
    zone: Array
    area: Array
    population: Array
    neighbours: Array
    elsewhere: bool = False
    everyone: float | None = None

    @property
    def mean_density(self) -> float:
        return float(self.population.sum() / self.area.sum())

    def zone_sums(self, by_piece: Array) -> Array:
        return np.bincount(self.zone, by_piece, len(self.population))

    def shares(self, weights: Array) -> Array:
        """Each piece's share of its zone. A zone with no weight is shared by area."""
        weights = np.where(self.zone_sums(weights)[self.zone] > 0, weights, self.area)
        return np.asarray(weights / self.zone_sums(weights)[self.zone])

    def weights(self, fitted: "Fitted") -> Array:
        """The people that a model gives each piece."""
        return fitted.density(self.cells)[self.cell] * self.area


class Fitted(Protocol):
    """A trained model. It is pickled for Dask's workers, and called from several threads at once."""

    @property
    def settings(self) -> Mapping[str, object]:
        """What was chosen, such as hyperparameters, for the log and the report."""

    @property
    def importance(self) -> Mapping[str, float]:
        """Each factor's share of the model's gain; empty if the model has no such measure."""

    def density(self, cells: Cells) -> Array:
        """People per km²: finite, not negative, and for each cell independent of which others are passed."""
