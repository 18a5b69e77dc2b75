"""Which of the project's layers are our results, told by their fields, and which of them belong together."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from qgis.core import QgsProject, QgsVectorLayer
from qgis.PyQt.QtCore import QObject, QTimer

from ...core.models.catalogue import MODELS

RUN_PROPERTY = "popdecomp/run_v1"
DBF_NAME_LENGTH = 10

_SERIES = "region year variable kind value lower_80 upper_80 lower_95 upper_95 model"
# The fields that each kind must have. A layer is of the first kind that fits.
KINDS = {
    "test_forecasts": f"{_SERIES} framework chosen",
    "forecast": _SERIES,
    "scores": "model window variable metric backtest in_sample one_year chosen",
    "importance": "region model variable period gain",
    "summary": "region model equation verdict residual_verdict notes",
    "candidates": "region framework predictors order aic test_rmse blind_rmse chosen winner",
    "terms": "region term estimate std_error",
    "residuals": "region year residual",
    "acf": "region lag acf bound",
    "histogram": "region lower upper count normal",
    "forecast_map": "region change change_pct lower_80 upper_80",
    "ranking": "model misplaced by_area re_under re_within re_over failure",
    "predictions": "zone model census sum merged density cv_density",
    "coefficients": "model zone_class factor coefficient importance",
    "interactions": "factor_a factor_b q kind q_a q_b",
    "factors": "factor q p",
}


@dataclass(frozen=True)
class Result:
    """The layers of one run, as ids by kind."""

    name: str
    key: str
    layer_ids: dict[str, str]

    def layer(self, kind: str) -> Any:
        return QgsProject.instance().mapLayer(self.layer_ids.get(kind, ""))


def kind_of(layer: Any) -> str | None:
    if not isinstance(layer, QgsVectorLayer) or not layer.isValid():
        return None
    present = {name[:DBF_NAME_LENGTH] for name in layer.fields().names()}
    for kind, fields in KINDS.items():
        if all(name[:DBF_NAME_LENGTH] in present for name in fields.split()):
            return kind
    return "grid" if any(f"pop_{model}" in present for model in MODELS) else None


def find_results(shown: Sequence[str]) -> list[Result]:
    """Those with a layer of a `shown` kind, in the layer panel's order. Each is named after the first such kind."""
    runs: dict[str, dict[str, tuple[str, Any]]] = defaultdict(dict)
    for node in QgsProject.instance().layerTreeRoot().findLayers():
        if kind := kind_of(layer := node.layer()):
            runs[layer.customProperty(RUN_PROPERTY) or layer.id()].setdefault(layer.source(), (kind, node))
    results = []
    for key, found in runs.items():
        nodes = dict(found.values())
        # Two of a kind mean that several runs were loaded at once, and there is no telling which goes with which.
        parts = {key: nodes} if len(nodes) == len(found) else {n.layerId(): {kind: n} for kind, n in found.values()}
        for part_key, part in parts.items():
            if first := next((part[kind] for kind in shown if kind in part), None):
                name = " / ".join(filter(None, (first.parent().name(), first.name())))
                results.append(Result(name, part_key, {kind: node.layerId() for kind, node in part.items()}))
    return results


class RunMarker(QObject):
    """Gives one mark to the results that arrive in one turn of the event loop, as the outputs of a run do."""

    def __init__(self) -> None:
        super().__init__()
        self._turn = QTimer(self, singleShot=True, interval=0)
        self._mark = ""
        QgsProject.instance().layersAdded.connect(self._mark_layers)
        QgsProject.instance().loadingLayer.connect(self._skip_turn)

    def _skip_turn(self) -> None:
        """A project's layers all arrive at once, whichever runs made them."""
        self._mark = ""
        self._turn.start()

    def _mark_layers(self, layers: list[Any]) -> None:
        if not self._turn.isActive():
            self._mark = uuid4().hex
            self._turn.start()
        for layer in layers:
            if self._mark and kind_of(layer) and not layer.customProperty(RUN_PROPERTY):
                layer.setCustomProperty(RUN_PROPERTY, self._mark)
