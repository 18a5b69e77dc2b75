"""A table layer that may be a text file or a workbook, with titles and notes around its figures."""

from dataclasses import replace
from pathlib import Path

from qgis.core import Qgis, QgsProviderRegistry
from qgis.PyQt.QtCore import QUrl, QUrlQuery

from ..core.monitor import Monitor
from ..core.series.choices import Choices
from ..core.series.layout import Source
from ..core.series.workbook import open_file
from .layers import Layer

_SHEET_FORMATS = ("CSV", "XLSX", "ODS", "XLS")


def read_source(layer: Layer, choices: Choices, monitor: Monitor) -> tuple[Source, Choices]:
    """The table, and the choices with what the layer's own settings add."""
    if file := _untouched_file(layer, choices):
        return open_file(*file, monitor), file[1]
    return Source(layer.read()), choices


def _untouched_file(given: Layer, choices: Choices) -> tuple[Path, Choices] | None:
    """The text file or workbook that a layer shows whole, and the layer's settings for it.

    We read that ourselves, since QGIS takes a title for the headings, 01001 for 1001 and 47.385 for a fraction.
    """
    shown = given.vector_layer
    if shown is None or given.narrowed or shown.isModified() or shown.subsetString() or shown.isSpatial():
        return None
    if any(shown.fields().fieldOrigin(place) != Qgis.FieldOrigin.Provider for place in range(len(shown.fields()))):
        return None
    uri = QgsProviderRegistry.instance().decodeUri(shown.providerType(), shown.source())
    if shown.providerType() == "delimitedtext":
        settings = dict(QUrlQuery(QUrl(shown.source())).queryItems())
        if settings.get("type", "csv") != "csv" or settings.get("useHeader", "").lower() == "no":
            return None
        encoding, skipped = settings.get("encoding", ""), int(settings.get("skipLines") or 0)
        decimal = "," if settings.get("decimalPoint") in (",", "%2C") else ""
        choices = replace(choices, header_row=skipped + 1 if skipped else None, decimal=decimal)
    elif shown.providerType() == "ogr" and shown.storageType() in _SHEET_FORMATS:
        if uri.get("vsiPrefix") or uri.get("openOptions") or uri.get("layerId"):
            return None
        is_text = shown.storageType() == "CSV"
        encoding = shown.dataProvider().encoding() if is_text else ""
        choices = replace(choices, sheet="" if is_text else uri.get("layerName") or "")
    else:
        return None
    path = Path(uri.get("path") or "")
    # These are what QGIS says when the user has chosen nothing.
    encoding = "" if encoding in ("UTF-8", "System") else encoding
    return (path, replace(choices, encoding=encoding)) if path.is_file() else None
