"""Short ways to declare parameters. Each takes a name, a label and help, and is optional unless it says otherwise."""

from collections.abc import Iterable
from typing import Any

from qgis.core import (
    Qgis,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterEnum,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterField,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterNumber,
    QgsProcessingParameterRasterDestination,
    QgsProcessingParameterRasterLayer,
    QgsProcessingParameterString,
)
from qgis.core import QgsProcessingParameterDefinition as Parameter

from ..core.text import tr

TABLE = Qgis.ProcessingSourceType.Vector
ANY_GEOMETRY = Qgis.ProcessingSourceType.VectorAnyGeometry
POINTS = Qgis.ProcessingSourceType.VectorPoint
LINES = Qgis.ProcessingSourceType.VectorLine
POLYGONS = Qgis.ProcessingSourceType.VectorPolygon


def described(parameter: Parameter, help: str) -> Parameter:
    parameter.setHelp(help)
    return parameter


def advanced(*parameters: Parameter) -> list[Parameter]:
    for parameter in parameters:
        parameter.setFlags(parameter.flags() | Qgis.ProcessingParameterFlag.Advanced)
    return list(parameters)


def layer(name: str, label: str, help: str, kind: Any, *, required: bool = False) -> Parameter:
    return described(QgsProcessingParameterFeatureSource(name, label, [kind], optional=not required), help)


def field(
    name: str,
    label: str,
    help: str,
    parent: str,
    *,
    required: bool = False,
    many: bool = False,
    default: str | None = None,
) -> Parameter:
    """A picker of fields of any type, since a CSV's are all text."""
    picker = QgsProcessingParameterField(
        name, label, default, parentLayerParameterName=parent, allowMultiple=many, optional=not required
    )
    return described(picker, help)


def choice(name: str, label: str, help: str, options: Iterable[str], default: str | None = None) -> Parameter:
    """One of the words, which are saved in models and so are never translated. With no default, any number of them."""
    many = default is None
    enum = QgsProcessingParameterEnum(name, label, list(options), many, default, many, usesStaticStrings=True)
    return described(enum, help)


def number(
    name: str,
    label: str,
    help: str,
    default: float | None = None,
    *,
    whole: bool = False,
    least: float = -1e300,
    most: float = 1e300,
) -> Parameter:
    kind = Qgis.ProcessingNumberParameterType.Integer if whole else Qgis.ProcessingNumberParameterType.Double
    limit = 2**31 - 1 if whole else 1e300
    spinner = QgsProcessingParameterNumber(
        name, label, kind, default, default is None, max(least, -limit), min(most, limit)
    )
    return described(spinner, help)


def metres(name: str, label: str, help: str, most: float = 1e300) -> Parameter:
    length = number(name, label, help, least=0, most=most)
    length.setMetadata({"widget_wrapper": {"decimals": 2}})
    return length


def flag(name: str, label: str, help: str, default: bool = False) -> Parameter:
    return described(QgsProcessingParameterBoolean(name, label, default), help)


def text(name: str, label: str, help: str, default: str | None = None) -> Parameter:
    return described(QgsProcessingParameterString(name, label, default, optional=True), help)


def seed() -> Parameter:
    return number("SEED", tr("Seed"), tr("The same inputs and seed give the same numbers."), 0, whole=True, least=0)


def raster(name: str, label: str, help: str) -> Parameter:
    return described(QgsProcessingParameterRasterLayer(name, label, optional=True), help)


def sink(
    name: str, label: str, help: str, kind: Any = TABLE, *, required: bool = False, usual: bool = False
) -> Parameter:
    """An output layer. An optional one is skipped unless it is `usual` or the user asks for it."""
    output = QgsProcessingParameterFeatureSink(
        name, label, kind, optional=not required, createByDefault=required or usual
    )
    return described(output, help)


def raster_output(name: str, label: str, help: str) -> Parameter:
    return described(QgsProcessingParameterRasterDestination(name, label, optional=True, createByDefault=False), help)


def report(help: str) -> Parameter:
    output = QgsProcessingParameterFileDestination(
        "REPORT", tr("Report"), tr("HTML files (*.html)"), optional=True, createByDefault=False
    )
    return described(output, help)


def report_title() -> Parameter:
    return text("TITLE", tr("Title of the report"), tr("Unset: a plain one that says what the report holds."))
