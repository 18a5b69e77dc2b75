"""Switches a comparison's layers to one model. The classes stay, so the models' maps can be compared."""

from typing import Any

import numpy as np
from qgis.core import QgsGraduatedSymbolRenderer, QgsProject

from ....algorithms import styles
from ....core.text import tr
from ...runs.results import DBF_NAME_LENGTH, Result

_SAMPLE = 20_000


def show_model(result: Result, model: str) -> str | None:
    """Show the model's population, or failing that its errors by zone. Returns why not, if it cannot."""
    grid, zones = result.layer("grid"), result.layer("predictions")
    if zones is not None and zones.isSpatial():
        errors = styles.only_model("sum_re", model)
        if not _switch(zones, errors):
            styles.errors(zones, errors)
    elif grid is None:
        return tr("This result has no map; run Compare models with the output Population by model.")
    if grid is None:
        _reveal(zones)
        return None
    field = next(
        (name for name in (f"pop_{model}", f"pop_{model}"[:DBF_NAME_LENGTH]) if name in grid.fields().names()), ""
    )
    if not field:
        return tr("{model} made no map.").format(model=model)
    if not _switch(grid, field):
        from ....core.mapping.overview import legend_breaks

        values = grid.uniqueValues(grid.fields().indexOf(field), _SAMPLE)
        styles.people(grid, field, legend_breaks(np.array([value for value in values if isinstance(value, float)])))
    order = QgsProject.instance().layerTreeRoot().layerOrder()
    if zones in order and grid in order and order.index(zones) < order.index(grid):
        hide(zones)
    _reveal(grid)
    return None


def hide(layer: Any) -> None:
    if layer is not None:
        node = QgsProject.instance().layerTreeRoot().findLayer(layer)
        node.setItemVisibilityChecked(False)
        node.setExpanded(False)


def _switch(layer: Any, attribute: str) -> bool:
    if not isinstance(layer.renderer(), QgsGraduatedSymbolRenderer):
        return False
    renderer = layer.renderer().clone()
    renderer.setClassAttribute(attribute)
    layer.setRenderer(renderer)
    layer.triggerRepaint()
    return True


def _reveal(layer: Any) -> None:
    QgsProject.instance().layerTreeRoot().findLayer(layer).setItemVisibilityCheckedParentRecursive(True)
    layer.triggerRepaint()
