"""The toolbox's own dialogs, opened filled in."""

from collections.abc import Mapping
from itertools import filterfalse
from typing import Any

from qgis.core import QgsMapLayer
from qgis.PyQt import sip

_opened: list[Any] = []  # a dialog that Python has let go of stays on screen, but no longer runs


def open_dialog(algorithm: str, parameters: Mapping[str, Any]) -> Any:
    import processing

    values = {name: _by_id(value) for name, value in parameters.items()}
    dialog = processing.createAlgorithmDialog(f"popdecomp:{algorithm}", values)
    _opened[:] = [*filterfalse(sip.isdeleted, _opened), dialog]
    dialog.show()
    return dialog


def _by_id(value: Any) -> Any:
    if isinstance(value, list):
        return [_by_id(item) for item in value]
    return value.id() if isinstance(value, QgsMapLayer) else value


def close_dialogs() -> None:
    for dialog in filterfalse(sip.isdeleted, _opened):
        dialog.close()
