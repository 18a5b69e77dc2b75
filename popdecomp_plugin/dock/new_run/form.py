"""An algorithm's main parameters as a compact form, with the algorithm's own labels and help."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from qgis.core import Qgis, QgsProcessingFeatureSourceDefinition
from qgis.gui import QgsFieldComboBox, QgsMapLayerComboBox, QgsProcessingLayerOutputDestinationWidget, QgsSpinBox
from qgis.PyQt.QtWidgets import QCheckBox, QLineEdit

from ....core.text import tr
from ...runs.background import find_algorithm
from ..widgets.controls import Checklist, Choice, Fields, narrow

_Input = tuple[Any, Callable[[], Any]]  # a widget, and what reads its value


@dataclass(frozen=True)
class Recipe:
    """`outputs` gives, for the form's values, those to load, from the top of the layer panel down."""

    algorithm: str
    parameters: str
    outputs: Callable[[Mapping[str, Any]], list[str]]


class Form(Fields):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        self.recipe, self.algorithm = recipe, find_algorithm(recipe.algorithm)
        self.inputs: dict[str, Any] = {}
        self._readers: dict[str, Callable[[], Any]] = {}
        self.add_inputs(recipe.parameters)

    @property
    def subject(self) -> str:
        """What a run is of, to name its group of layers."""
        return str(self.inputs["INPUT"].currentLayer().name())

    @property
    def busy(self) -> bool:
        """Whether it is still working out its values."""
        return False

    def add_inputs(self, parameters: str) -> None:
        builders = {
            "source": _layer,
            "field": self._field,
            "enum": _enum,
            "number": _number,
            "string": _text,
            "fileDestination": _file,
        }
        for name in parameters.split():
            definition = self.algorithm.parameterDefinition(name)
            widget, self._readers[name] = builders[definition.type()](definition)
            self.inputs[name] = self.add(definition.description(), widget, definition.help())
            if name == "ZONES":  # a map is often made from a selection of them
                self.selected_only = self.add("", QCheckBox(tr("Selected features only")))

    def values(self) -> dict[str, Any]:
        """Those that are set."""
        values = {name: read() for name, read in self._readers.items()}
        if values.get("ZONES") is not None and self.selected_only.isChecked():
            values["ZONES"] = QgsProcessingFeatureSourceDefinition(values["ZONES"].id(), True)
        return {name: value for name, value in values.items() if value not in (None, "", [])}

    def problem(self) -> str | None:
        """What must be put right before a run."""
        values = self.values()
        for name in (name for name, widget in self.inputs.items() if not widget.isHidden()):
            definition = self.algorithm.parameterDefinition(name)
            if name not in values and not _is_optional(definition):
                return tr("{parameter} is not set; choose one.").format(parameter=definition.description())
        if "ZONES" in values and self.selected_only.isChecked():
            zones = self.inputs["ZONES"].currentLayer()
            if not zones.selectedFeatureCount():
                return tr("Layer {layer} has no selected features; select some.").format(layer=zones.name())
        return None

    def take_over(self, other: "Form") -> None:
        """Copy the layers and fields that both forms ask for."""
        for name, widget in self.inputs.items():
            theirs = other.inputs.get(name)
            if isinstance(theirs, QgsMapLayerComboBox):
                widget.setLayer(theirs.currentLayer())
                widget.setCurrentIndex(max(widget.currentIndex(), 0))
            elif isinstance(theirs, QgsFieldComboBox):
                widget.setField(theirs.currentField())
            elif isinstance(theirs, Checklist):
                widget.setCheckedItems(theirs.checkedItems())

    def _field(self, definition: Any) -> _Input:
        layers = self.inputs[definition.parentLayerParameterName()]
        if definition.allowMultiple():
            names = Checklist(_unset())

            def follow(layer: Any) -> None:
                names.offer(layer.fields().names() if layer is not None else [], names.checkedItems())

            follow(layers.currentLayer())
            layers.layerChanged.connect(follow)
            return names, names.checkedItems
        picker = narrow(QgsFieldComboBox())
        picker.setAllowEmptyFieldName(True)

        def suggest(layer: Any) -> None:
            picker.setLayer(layer)
            place = -1 if layer is None else layer.fields().lookupField(definition.name().removesuffix("_FIELD"))
            picker.setField(layer.fields()[place].name() if place >= 0 else "")

        suggest(layers.currentLayer())
        layers.layerChanged.connect(suggest)
        return picker, picker.currentField


def _layer(definition: Any) -> _Input:
    picker = narrow(QgsMapLayerComboBox())
    polygons = Qgis.ProcessingSourceType.VectorPolygon in definition.dataTypes()
    picker.setFilters(Qgis.LayerFilter.PolygonLayer if polygons else Qgis.LayerFilter.VectorLayer)
    # Empty at first, or it would jump to whichever layer sorts first.
    picker.setAllowEmptyLayer(True, _unset() if _is_optional(definition) else tr("Choose a layer"))
    picker.setCurrentIndex(0)
    return picker, picker.currentLayer


def _enum(definition: Any) -> _Input:
    if definition.allowMultiple():
        words = Checklist(tr("All"))
        words.offer(definition.options())
        return words, words.checkedItems
    word = Choice()
    word.offer(definition.options())
    word.choose(definition.defaultValue())
    return word, lambda: word.value


def _number(definition: Any) -> _Input:
    spinner, least = QgsSpinBox(), int(definition.minimum())
    spinner.setRange(least - _is_optional(definition), min(int(definition.maximum()), 9999))
    if _is_optional(definition):
        spinner.setClearValue(least - 1, _unset())
    else:
        spinner.setClearValue(definition.defaultValue())
    spinner.clear()
    return spinner, lambda: spinner.value() if spinner.value() >= least else None


def _text(definition: Any) -> _Input:
    line = QLineEdit(definition.defaultValue() or "")
    return line, lambda: line.text().strip()


def _file(definition: Any) -> _Input:
    picker = QgsProcessingLayerOutputDestinationWidget(definition, False)
    picker.setValue(None)
    return picker, picker.value


def _is_optional(definition: Any) -> bool:
    return bool(definition.flags() & Qgis.ProcessingParameterFlag.Optional)


def _unset() -> str:
    return tr("Not set")
