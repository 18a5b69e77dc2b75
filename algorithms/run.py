"""One run of an algorithm: its parameters as plain values, its log and its outputs."""

import re
import sys
from pathlib import Path
from typing import Any

from qgis.core import (
    NULL,
    Qgis,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingParameterField,
    QgsProperty,
)

from ..core import VERSION
from ..core.errors import InputError
from ..core.files.staging import Staging
from ..core.libraries import OPTIONAL, require
from ..core.monitor import Monitor
from ..core.text import tr
from .labels import in_users_words
from .layers import Layer, open_layer
from .outputs import Outputs


class Run:
    """Getters give None, or an empty list, for an optional parameter that is unset."""

    def __init__(
        self,
        algorithm: QgsProcessingAlgorithm,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        feedback: QgsProcessingFeedback,
        staging: Staging,
        scratch: Path,
    ) -> None:
        self.scratch = scratch  # a folder that goes when the run ends
        self.algorithm, self.parameters, self.context = algorithm, parameters, context
        # Nothing here may refer back to the run: a cycle would keep its layers' files open after it.
        done = 0.0

        def show_progress(fraction: float) -> None:
            nonlocal done
            done = max(done, fraction)
            feedback.setProgress(100 * done)

        worded = in_users_words(algorithm)
        self.monitor = monitor = Monitor(
            show_progress,
            feedback.isCanceled,
            lambda text: feedback.pushInfo(worded(text)),
            lambda text: feedback.pushWarning(worded(text)),
        )

        def writing() -> Monitor:
            """Each output takes half of the progress that is left, since how many follow is not known."""
            return monitor.part(done, (1 + done) / 2)

        self.outputs = Outputs(algorithm, parameters, context, staging, writing)
        self._inputs_shown: dict[str, str] = {}
        if self.outputs.wants("REPORT"):
            require("matplotlib")  # refused now, not after the computing
            self._inputs_shown = self._show_inputs()  # now, since the user may remove a layer meanwhile

    def is_set(self, name: str) -> bool:
        """Whether there is a value or a default. QGIS's own getters make an unset number look like 0."""
        if self.algorithm.parameterDefinition(name) is None:
            return False
        value = self._raw(name)
        if isinstance(value, QgsProperty):
            value = value.value(self.context.expressionContext())[0]
        items = value if isinstance(value, list) else [value]
        return any(not (item is None or item == NULL or item == "") for item in items)

    def get(self, getter: str, name: str) -> Any:
        """QGIS's own reading of a parameter: `get("Crs", name)` calls `parameterAsCrs`."""
        if not self.is_set(name):
            return None
        return getattr(self.algorithm, f"parameterAs{getter}")(self.parameters, name, self.context)

    def text(self, name: str) -> str | None:
        return (self.get("String", name) or "").strip() or None

    def words(self, name: str) -> list[str]:
        """A list, or text split at commas, semicolons and spaces."""
        value = self._raw(name) if self.is_set(name) else []
        return re.findall(
            r"[^,;\s]+", " ".join(map(str, value)) if isinstance(value, list) else self.get("String", name)
        )

    def number(self, name: str) -> float | None:
        return float(self.get("Double", name)) if self.is_set(name) else None

    def integer(self, name: str) -> int | None:
        return int(self.get("Int", name)) if self.is_set(name) else None

    def flag(self, name: str) -> bool:
        return bool(self.get("Boolean", name))

    def choice(self, name: str) -> str:
        return str(self.get("EnumString", name))

    def choices(self, name: str) -> list[str]:
        """In the order of the options."""
        chosen = self.get("EnumStrings", name) or []
        return [option for option in self.algorithm.parameterDefinition(name).options() if option in chosen]

    @property
    def seed(self) -> int:
        return self.integer("SEED") or 0

    def layer(self, name: str) -> Layer:
        return open_layer(self.algorithm, self.parameters, name, self.context, self.monitor.quiet())

    def optional_layer(self, name: str) -> Layer | None:
        return self.layer(name) if self.is_set(name) else None

    def field(self, name: str, layer: Layer) -> str | None:
        """The chosen field, as the layer spells it; refused if the layer has none such."""
        return layer.find_field(self.get("String", name)) if self.is_set(name) else None

    def required_field(self, name: str, layer: Layer) -> str:
        field = self.field(name, layer)
        if field is None:
            raise InputError(tr("{parameter} is not set; choose a field.").format(parameter=name))
        return field

    def names(self, name: str) -> list[str]:
        """The chosen fields as the user typed them, for a table whose fields QGIS may not see."""
        return [field for field in self.get("Strings", name) or [] if field]

    def fields(self, name: str, layer: Layer) -> list[str]:
        return list(dict.fromkeys(map(layer.find_field, self.names(name))))

    def settings(self) -> dict[str, str]:
        """The inputs and the versions that reproduce this run, for its report."""
        settings = {tr("Algorithm"): self.algorithm.id(), **self._inputs_shown}
        settings |= {"PopDecomp": VERSION, "QGIS": Qgis.version(), "Python": sys.version.split()[0]}
        for library in ("numpy", "scipy", "pandas", "shapely", "osgeo.gdal", *OPTIONAL):
            if library in sys.modules:
                settings[library] = str(getattr(sys.modules[library], "__version__", ""))
        return settings

    def _show_inputs(self) -> dict[str, str]:
        inputs = [each for each in self.algorithm.parameterDefinitions() if not each.isDestination()]
        return {each.name(): self._shown(each) for each in inputs if self.is_set(each.name())}

    def _raw(self, name: str) -> Any:
        value = self.parameters.get(name)
        return self.algorithm.parameterDefinition(name).defaultValue() if value is None else value

    def _shown(self, definition: Any) -> str:
        """Layers by name: a path or a connection string can hold what a colleague should not see."""
        name, kind = definition.name(), definition.type()
        if kind == "source":
            return self.layer(name).description
        if kind in ("raster", "multilayer"):
            layers = [self.get("RasterLayer", name)] if kind == "raster" else self.get("LayerList", name)
            return ", ".join(layer.name() for layer in layers if layer is not None)
        if kind == "file":
            return Path(self.get("File", name)).name
        if kind == "crs":
            return str(self.get("Crs", name).userFriendlyIdentifier())
        if kind == "matrix" or isinstance(definition, QgsProcessingParameterField) or isinstance(self._raw(name), list):
            return "; ".join(map(str, self.get("Matrix" if kind == "matrix" else "Strings", name)))
        return str(self.get("String", name))
