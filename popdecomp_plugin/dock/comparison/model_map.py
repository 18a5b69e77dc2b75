"""Switches a comparison's `grid` and `zones`, either of which may be None, to one model.

The classes stay, so the models' maps can be compared.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from qgis.core import QgsGraduatedSymbolRenderer, QgsProject

from ....algorithms import styles
from ....core.text import tr
from ...runs.results import DBF_NAME_LENGTH

_SAMPLE = 20_000


def prepare(zones: Any) -> None:
    """For layers that have just loaded."""
    _hide(zones)


def shown_model(grid: Any, zones: Any, models: Iterable[str]) -> str:
    """The one that the map is drawn by; empty if none is."""
    if grid is not None:
        return next((model for model in models if _field(grid, model) == _drawn_by(grid)), "")
    return next((model for model in models if _errors(model) == _drawn_by(zones)), "")


def show_model(grid: Any, zones: Any, model: str) -> str | None:
    """Show the model's population, or failing that its errors by zone. Returns why not, if it cannot."""
    if zones is not None and zones.isSpatial():
        if not _switch(zones, _errors(model)):
            styles.errors(zones, _errors(model))
    elif grid is None:
        return tr("This result has no map; run Compare models with the output Population by model.")
    if grid is None:
        _reveal(zones)
        return None
    if not (field := _field(grid, model)):
        return tr("{model} made no map.").format(model=model)
    if not _switch(grid, field):
        from ....core.mapping.overview import legend_of

        values = grid.uniqueValues(grid.fields().indexOf(field), _SAMPLE)
        styles.people(grid, field, legend_of(np.array([value for value in values if isinstance(value, float)])))
    order = QgsProject.instance().layerTreeRoot().layerOrder()
    if zones in order and grid in order and order.index(zones) < order.index(grid):
        _hide(zones)
    _reveal(grid)
    return None


def _field(grid: Any, model: str) -> str:
    spellings = f"pop_{model}", f"pop_{model}"[:DBF_NAME_LENGTH]
    return next((name for name in spellings if name in grid.fields().names()), "")


def _errors(model: str) -> str:
    return styles.only_model("merged_re", model)


def _drawn_by(layer: Any) -> str | None:
    """The field or expression of a layer that is drawn in classes."""
    graduated = layer is not None and isinstance(layer.renderer(), QgsGraduatedSymbolRenderer)
    return layer.renderer().classAttribute().removesuffix(styles.PER_KM2) if graduated else None


def _switch(layer: Any, attribute: str) -> bool:
    if _drawn_by(layer) is None:
        return False
    renderer = layer.renderer().clone()
    renderer.setClassAttribute(attribute + styles.PER_KM2 * renderer.classAttribute().endswith(styles.PER_KM2))
    layer.setRenderer(renderer)
    layer.triggerRepaint()
    return True


def _hide(layer: Any) -> None:
    if layer is not None:
        node = QgsProject.instance().layerTreeRoot().findLayer(layer)
        node.setItemVisibilityChecked(False)
        node.setExpanded(False)


def _reveal(layer: Any) -> None:
    QgsProject.instance().layerTreeRoot().findLayer(layer).setItemVisibilityCheckedParentRecursive(True)
    layer.triggerRepaint()
