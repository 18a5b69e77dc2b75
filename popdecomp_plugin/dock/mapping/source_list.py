"""The project's layers to tick, in the layer panel's order."""

from collections import Counter
from typing import Any

from qgis.core import Qgis, QgsProject
from qgis.PyQt.QtCore import pyqtSignal
from qgis.PyQt.QtWidgets import QWidget

from ....core.factors.catalogue import NO_FIELD
from ....core.geometry.lattice import Bounds
from ....core.text import tr
from ...runs.results import kind_of
from ..widgets.controls import stack
from .project_maps import is_kept_shapes, is_map
from .source_row import SourceRow
from .uses import USES, advice, file_of, uses_for


class SourceList(QWidget):
    changed = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.rows: dict[str, SourceRow] = {}  # by layer id
        self._layout = stack(self)
        self._layout.setSpacing(2)

    @property
    def used(self) -> list[SourceRow]:
        return [row for row in self.rows.values() if row.is_used]

    @property
    def busy(self) -> bool:
        return any(row.inspector.busy for row in self.rows.values())

    def refresh(self, zones: Any) -> None:
        layers = [node.layer() for node in QgsProject.instance().layerTreeRoot().findLayers()]
        offered = {
            layer.id(): layer for layer in layers if layer is not None and layer is not zones and _can_guide(layer)
        }
        for gone in self.rows.keys() - offered.keys():
            self.rows[gone].hide()
            self.rows[gone].inspector.when_idle(self.rows[gone].deleteLater)
        self.rows = {key: self.rows.get(key) or self._new_row(layer) for key, layer in offered.items()}
        around = _bounds_of(zones) if zones is not None and zones.crs().isValid() else None
        for place, row in enumerate(self.rows.values()):
            row.show_name()
            row.around = around
            self._layout.insertWidget(place, row)
        self._on_change()

    def values(self) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for row in self.used:
            if USES[row.use.value].many:
                values.setdefault(row.use.value, []).append(row.layer)
            else:
                values[row.use.value] = file_of(row.layer) if row.use.value == "OSM" else row.layer
            values |= row.field_values()
        return values

    def problem(self) -> str | None:
        holders = {(row.use.value, file_of(row.layer) if row.use.value == "OSM" else row.layer_id) for row in self.used}
        for name, count in Counter(name for name, _ in holders).items():
            if count > 1 and not USES[name].many:
                message = tr("Only one layer can be used as “{use}”; give the rest another use, or merge them.")
                return message.format(use=USES[name].title)
        return None

    def advice(self) -> str:
        used = self.used
        if self.busy:
            return ""
        places = [row for row in used if row.role in ("buildings", "land")]
        return advice(
            {row.role for row in used if row.role},
            any(row.role == "buildings" and row.height_field.value != NO_FIELD for row in places),
            any(each for row in places for _, each, _ in row.proposal.classes),
        )

    def stop(self) -> None:
        for row in self.findChildren(SourceRow):
            row.inspector.stop()

    def _new_row(self, layer: Any) -> SourceRow:
        row = SourceRow(layer)
        row.changed.connect(self._on_change)
        return row

    def _on_change(self) -> None:
        settled = [row for row in self.used if not row.inspector.busy and not USES[row.use.value].many]
        for row in self.rows.values():
            row.taken = {other.use.value for other in settled if other is not row}
        self.changed.emit()


def _bounds_of(layer: Any) -> tuple[Bounds, str]:
    box = layer.extent()
    bounds = box.xMinimum(), box.yMinimum(), box.xMaximum(), box.yMaximum()
    return bounds, layer.crs().toWkt(Qgis.CrsWktVariant.Preferred)


def _can_guide(layer: Any) -> bool:
    return bool(uses_for(layer)) and not (is_map(layer) or is_kept_shapes(layer) or kind_of(layer))
