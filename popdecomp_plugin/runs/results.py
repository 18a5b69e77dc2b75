"""Which of the project's layers are our results, told by their fields, and which of them belong together."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any
from uuid import uuid4

from qgis.core import QgsProject, QgsVectorLayer
from qgis.PyQt.QtCore import QObject, QTimer

from ...core.cohorts.catalogue import AGE_SCORES, AGES, BANDS
from ...core.forecasting import fields
from ...core.geodetector import fields as detectors
from ...core.mapping import fields as comparison
from ...core.models.catalogue import MODELS
from ...core.tables.names import distinct_names

RUN_PROPERTY = "popdecomp/run_v1"
DBF_NAME_LENGTH = 10

# The fields that each kind must have. A layer is of the first kind that fits.
KINDS: dict[str, Mapping[str, type]] = {
    "test_forecasts": fields.TEST_FORECASTS,
    "forecast": fields.FORECAST,
    "ages": AGES,
    "bands": BANDS,
    "age_scores": AGE_SCORES,
    "scores": fields.SCORES,
    "importance": fields.IMPORTANCE,
    "summary": fields.SUMMARY,
    "candidates": fields.CANDIDATES,
    "terms": fields.COEFFICIENTS,
    "residuals": fields.RESIDUALS,
    "acf": fields.RESIDUAL_ACF,
    "histogram": fields.RESIDUAL_HISTOGRAM,
    "forecast_map": fields.MAP,
    "ranking": comparison.RANKING,
    "predictions": comparison.PREDICTIONS,
    "coefficients": comparison.COEFFICIENTS,
    "interactions": detectors.INTERACTIONS,
    "factors": detectors.FACTORS,
}


@dataclass(frozen=True)
class Result:
    """The layers of one run, as ids by kind."""

    name: str
    key: str
    layer_ids: dict[str, str]

    def layer(self, kind: str) -> Any:
        return QgsProject.instance().mapLayer(self.layer_ids.get(kind, ""))


def fields_of(kind: str, present: Collection[str]) -> dict[str, str] | None:
    """What a layer calls each of a kind's fields, since a Shapefile shortens names. None if it lacks one."""
    names, found = list(KINDS[kind]), {}
    for name, short in zip(names, distinct_names(names, most_bytes=DBF_NAME_LENGTH), strict=True):
        spellings = [each for each in (name, short, name[:DBF_NAME_LENGTH]) if each in present]
        if not spellings:
            return None
        found[name] = spellings[0]
    return found


def kind_of(layer: Any) -> str | None:
    if not isinstance(layer, QgsVectorLayer) or not layer.isValid():
        return None
    present = layer.fields().names()
    for kind in KINDS:
        if fields_of(kind, present):
            return kind
    return "grid" if any(f"pop_{model}" in present for model in MODELS) else None


def find_results(shown: Sequence[str]) -> list[Result]:
    """Those with a layer of a `shown` kind, in the layer panel's order. Each is named after the first such kind."""
    results: list[Result] = []
    for key, nodes in _runs():
        if first := next((nodes[kind] for kind in shown if kind in nodes), None):
            name = " / ".join(filter(None, (first.parent().name(), first.name())))
            layer_ids = {kind: node.layerId() for kind, node in nodes.items()}
            results.append(Result(unused_name(name, [result.name for result in results]), key, layer_ids))
    return results


def unused_name(name: str, taken: Collection[str]) -> str:
    numbered = (f"{name} ({number})" for number in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)


def _runs() -> Iterator[tuple[str, dict[str, Any]]]:
    """Each run's key, and its nodes in the layer tree by kind."""
    marked: dict[str, dict[str, tuple[str, Any]]] = defaultdict(dict)  # by source, so a duplicated layer counts once
    for node in QgsProject.instance().layerTreeRoot().findLayers():
        if kind := kind_of(layer := node.layer()):
            marked[layer.customProperty(RUN_PROPERTY) or layer.id()].setdefault(layer.source(), (kind, node))
    for mark, found in marked.items():
        if len(nodes := dict(found.values())) == len(found):
            yield mark, nodes
        else:  # two of a kind: several runs were loaded at once, and there is no telling which goes with which
            yield from ((node.layerId(), {kind: node}) for kind, node in found.values())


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
