"""Bands of placed people as a table of cells."""

from collections.abc import Iterable, Mapping

import numpy as np

from ..tables.table import Array, Table
from .grid import grid_table
from .ground import Ground
from .layer_ground import LayerGround
from .measured_ground import MeasuredGround
from .placement import Band


class CellTable:
    """Gathers bands. If the ground is a layer, `given` is that layer, and the result has its rows and fields."""

    def __init__(self, ground: Ground, given: Table | None = None) -> None:
        self._ground, self._given = ground, given
        self._places: list[Array] = []
        self._factors: list[Array] = []
        self._columns: list[Mapping[str, Array]] = []

    def add(self, band: Band, columns: Mapping[str, Array]) -> None:
        self._places.append(np.array([band.key, band.rows, band.cols]))
        self._factors.append(band.factors)
        self._columns.append(columns)

    def columns(self, whole: Iterable[str] = ()) -> dict[str, Array]:
        """An entry for each row of the table. Those named in `whole` become integers."""
        columns = {name: np.concatenate([part[name] for part in self._columns]) for name in self._columns[0]}
        if isinstance(self._ground, LayerGround):
            feature = self._ground.feature[np.searchsorted(self._ground.key, np.hstack(self._places)[0])]
            for name, values in columns.items():
                columns[name] = np.full(len(self._ground.layer), np.nan)
                columns[name][feature] = values
        for name in whole:
            columns[name] = np.ma.array(np.nan_to_num(columns[name]).astype(np.int64), mask=np.isnan(columns[name]))
        return columns

    def table(self, whole: Iterable[str] = ()) -> Table:
        ground = self._ground
        if self._given is not None:
            return self._given.with_columns(self.columns(whole))
        table = grid_table(ground.lattice, *np.hstack(self._places)[1:])
        if isinstance(ground, MeasuredGround):
            factors = dict(zip(ground.names, np.hstack(self._factors), strict=True))
            table = table.with_columns(factors, ground.factors.aliases)
        return table.with_columns(self.columns(whole))
