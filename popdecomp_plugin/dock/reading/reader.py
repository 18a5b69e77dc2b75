"""Reads a result's layers on another thread, since a nation's forecasts run to millions of rows."""

from collections.abc import Collection
from dataclasses import replace

from ....algorithms.layers import Layer
from ....core.forecasting.fields import OPTIONAL
from ....core.monitor import Monitor
from ...runs.latest import Latest
from ...runs.results import Result, fields_of
from .rows import Rows

_RANKING_EXTRAS = ("r2", "rmse", "mabe", "mape", "fit_", "sum_", "cells_", "seconds", "settings")


class Reader(Latest):
    """Answers with `Rows` by kind."""

    def request(self, result: Result, kinds: Collection[str]) -> None:
        present = [kind for kind in result.layer_ids if kind in kinds]

        def read(_: Monitor, *layers: Layer) -> dict[str, Rows]:
            return {kind: _read(kind, layer) for kind, layer in zip(present, layers, strict=True)}

        self.ask(read, *map(result.layer, present))


def _read(kind: str, layer: Layer) -> Rows:
    fields = fields_of(kind, layer.field_names) or {}
    if kind in ("forecast", "ages", "bands"):
        fields |= {name: name for name in OPTIONAL if name in layer.field_names}
    if kind == "ranking":
        fields |= {name: name for name in layer.field_names if name.startswith(_RANKING_EXTRAS)}
    table = layer.read(list(fields.values()), geometry=kind == "predictions" and layer.dimension is not None)
    return Rows.of(replace(table, columns={name: table.columns[field] for name, field in fields.items()}))
