"""How forecast layers look when they load."""

from itertools import pairwise

from qgis.core import QgsFillSymbol, QgsGraduatedSymbolRenderer, QgsRendererRange, QgsVectorLayer

from ...core.text import tr

# ColorBrewer's BrBG: loss in brown, growth in green.
_COLOURS = ("#8c510a", "#d8b365", "#f6e8c3", "#f5f5f5", "#c7eae5", "#5ab4ac", "#01665e")
_LADDER = (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500)


def change_style(layer: QgsVectorLayer) -> None:
    """The change in per cent, in classes that are even about zero and suit its spread."""
    values = layer.uniqueValues(layer.fields().indexOf("change_pct"))
    sizes = sorted(abs(value) for value in values if isinstance(value, float)) or [0]
    top = max(2, sum(step <= sizes[len(sizes) * 9 // 10] for step in _LADDER) - 1)
    steps = _LADDER[top - 2 : top + 1]
    edges = [*(-step for step in reversed(steps)), *steps]
    labels = [
        tr("under {high:+g}%").format(high=edges[0]),
        *(tr("{low:+g}% to {high:+g}%").format(low=low, high=high) for low, high in pairwise(edges)),
        tr("over {low:+g}%").format(low=edges[-1]),
    ]
    outer = max(sizes[-1], steps[-1]) + 1
    ranges = [
        QgsRendererRange(low, high, QgsFillSymbol.createSimple(_fill(colour)), label)
        for (low, high), colour, label in zip(pairwise([-outer, *edges, outer]), _COLOURS, labels, strict=True)
    ]
    layer.setRenderer(QgsGraduatedSymbolRenderer("change_pct", ranges))


def _fill(colour: str) -> dict[str, str]:
    return {"color": colour, "outline_color": "110,110,110,120", "outline_width": "0.1"}
