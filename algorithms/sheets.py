"""A table layer that may be a text file or a workbook, with titles and notes around its figures."""

from dataclasses import replace
from pathlib import Path

from qgis.core import Qgis, QgsProviderRegistry
from qgis.PyQt.QtCore import QUrl, QUrlQuery

from ..core.libraries import is_installed
from ..core.series.choices import TableFile
from .layers import Layer

_SHEET_FORMATS = ("CSV", "XLSX", "ODS", "XLS")
# Where Qt's name for an encoding is unknown to Python, or stands for Windows' wider one.
_PYTHON_CODECS = {
    "windows-949": "cp949",
    "euc-kr": "cp949",
    "shift_jis": "cp932",
    "big5": "cp950",
    "gbk": "gb18030",
    "gb2312": "gb18030",
    "windows-874": "cp874",
    "apple roman": "mac_roman",
}


def table_of(given: Layer) -> TableFile | Layer:
    """The text file or workbook that a layer shows whole, with the layer's settings for it; or else the layer.

    We read the file ourselves, since QGIS takes a title for the headings, 01001 for 1001 and 47.385 for a fraction.
    """
    shown = given.vector_layer
    if shown is None or given.narrowed or shown.isModified() or shown.subsetString() or shown.isSpatial():
        return given
    if any(shown.fields().fieldOrigin(place) != Qgis.FieldOrigin.Provider for place in range(len(shown.fields()))):
        return given
    uri = QgsProviderRegistry.instance().decodeUri(shown.providerType(), shown.source())
    path = Path(uri.get("path") or "")
    if shown.providerType() == "delimitedtext":
        settings = dict(QUrlQuery(QUrl(shown.source())).queryItems())
        if settings.get("type", "csv") != "csv" or settings.get("useHeader", "").lower() == "no":
            return given
        encoding, skipped = settings.get("encoding", ""), int(settings.get("skipLines") or 0)
        decimal = "," if settings.get("decimalPoint") in (",", "%2C") else ""
        file = TableFile(path, header_row=skipped + 1 if skipped else None, decimal=decimal)
    elif shown.providerType() == "ogr" and shown.storageType() in _SHEET_FORMATS:
        if uri.get("vsiPrefix") not in (None, "", "/vsigzip/") or uri.get("openOptions") or uri.get("layerId"):
            return given
        is_text = shown.storageType() == "CSV"
        encoding = shown.dataProvider().encoding() if is_text else ""
        file = TableFile(path, sheet="" if is_text else uri.get("layerName") or "")
    else:
        return given
    if encoding in ("", "UTF-8", "System"):  # what QGIS says when the user has chosen nothing
        encoding = "" if is_installed("chardet") else "utf-8"
    return replace(file, encoding=_PYTHON_CODECS.get(encoding.lower()) or encoding) if path.is_file() else given
