"""Where we report: the squares of a lattice, or the rows of the user's own layer."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..geometry.lattice import Lattice
from ..tables.covariates import Covariate
from ..tables.table import Array, Table
from .given_supports import LayerSupport
from .grid import grid_table
from .support import GridCells


@dataclass(frozen=True)
class LatticeLayout:
    """A row for each cell that a zone reaches, with its `covariates`."""

    lattice: Lattice
    covariates: tuple[Covariate, ...] = ()
    is_regular = True
    makes_cells = True

    def by_row(self, cells: GridCells, values: Array) -> Array:
        return values

    def table(self, cells: GridCells, columns: Mapping[str, Array]) -> Table:
        table = grid_table(self.lattice, cells.rows, cells.cols)
        return table.with_covariates(self.covariates, cells.factors[: len(self.covariates)]).with_results(columns)


@dataclass(frozen=True)
class LayerLayout:
    """The rows and fields of the layer that `support` was read from."""

    support: LayerSupport
    layer: Table
    makes_cells = False

    @property
    def lattice(self) -> Lattice:
        return self.support.lattice

    @property
    def is_regular(self) -> bool:
        return self.support.is_regular

    def by_row(self, cells: GridCells, values: Array) -> Array:
        """NaN for the rows that are not among the cells."""
        column = np.full(len(self.layer), np.nan)
        column[self.support.feature[np.searchsorted(self.support.cells.key, cells.key)]] = values
        return column

    def table(self, cells: GridCells, columns: Mapping[str, Array]) -> Table:
        return self.layer.with_results(columns)


Layout = LatticeLayout | LayerLayout
