"""The table of series that the forecasting algorithms take."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import Qgis, QgsProviderRegistry
from qgis.core import QgsProcessingParameterDefinition as Parameter
from qgis.PyQt.QtCore import QUrl, QUrlQuery

from ...core.series.choices import Choices
from ...core.text import tr
from ..parameters import TABLE, field, layer

if TYPE_CHECKING:
    from ...core.series.panel import Panel
    from ..layers import Layer
    from ..run import Run

_SHEET_FORMATS = ("CSV", "XLSX", "ODS", "XLS")


def series_parameters() -> list[Parameter]:
    help = tr(
        "A row for each region and year, or a row for each region and a field for each year. "
        "A statistics office's file can be given as it is; readseries has options for those that need them."
    )
    return [layer("INPUT", tr("Population series"), help, TABLE, required=True), *series_fields("INPUT")]


def series_fields(parent: str) -> list[Parameter]:
    """The pickers that `read_series` reads, for the layer parameter `parent`."""
    return [field(name, label, help, parent) for name, label, help in field_roles()]


def field_roles() -> list[tuple[str, str, str]]:
    """The name, label and help of the parameters that say which field is what."""
    region = tr(
        "Each region's code or name. Unset: the field called region, or else the one that tells the rows apart; "
        "with none, the table is one region."
    )
    year = tr("Years or dates. Unset: the field called year, or else the one that holds years, or else the headings.")
    population = tr(
        "The number of people; with a field for each year, any one of those fields. "
        "Unset: the field called population, or else the one whose name means that."
    )
    return [
        ("REGION_FIELD", tr("Region field"), region),
        ("YEAR_FIELD", tr("Year field"), year),
        ("POPULATION_FIELD", tr("Population field"), population),
    ]


def chosen_fields(run: "Run") -> Choices:
    region, year, population = (run.text(name) or "" for name, _, _ in field_roles())
    return Choices(region, year, population)


def read_series(
    run: "Run",
    variables: Sequence[str] = (),
    labels: Sequence[str] = (),
    *,
    parameter: str = "INPUT",
    keep_future_rows: bool = False,
) -> "Panel":
    """`variables` and `labels` are field names as the user gave them."""
    from ...core.series.layout import Source
    from ...core.series.reading import read_panel
    from ...core.series.workbook import open_file

    given, choices = run.layer(parameter), chosen_fields(run)
    if file := _untouched_file(given, choices):
        path, choices = file
        source = open_file(path, choices, run.monitor)
    else:
        source = Source(given.read())
    return read_panel(source, choices, variables, labels, keep_future_rows=keep_future_rows, monitor=run.monitor)


def _untouched_file(given: "Layer", choices: Choices) -> tuple[Path, Choices] | None:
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
