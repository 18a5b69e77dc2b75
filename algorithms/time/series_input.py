"""The table of series that the forecasting algorithms take."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from qgis.core import QgsProcessingParameterDefinition as Parameter

from ...core.errors import InputError
from ...core.series.choices import Choices
from ...core.text import tr
from ..parameters import TABLE, field, layer, text

if TYPE_CHECKING:
    from ...core.series.panel import Panel
    from ..run import Run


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


def filter_parameter() -> Parameter:
    help = tr(
        "Such as: sex=Female; age=0-4; age=5-9. Several values of one field are added up. "
        "Unset: the total of each field that splits a region's people."
    )
    return text("FILTER", tr("Rows to keep"), help)


def sum_parameter() -> Parameter:
    help = tr("Fields whose groups have no total and do not overlap, such as: tenure; marital status.")
    return text("SUM_FIELDS", tr("Fields to add up"), help)


def chosen_options(run: "Run") -> dict[str, Any]:
    """The fields of `Choices` that the algorithm's parameters settle."""
    keep: dict[str, list[str]] = {}
    for name, equals, value in (condition.partition("=") for condition in _items(run, "FILTER")):
        if not equals:
            raise InputError(tr("FILTER has a part without an equals sign; write it like: sex=Female; age=Total."))
        keep.setdefault(name.strip(), []).append(value.strip())
    roles = ("region", "year", "population", "name", "age", "sex")
    fields = {role: run.text(f"{role.upper()}_FIELD") or "" for role in roles}
    return {**fields, "keep": keep, "add_up": _items(run, "SUM_FIELDS")}


def chosen_fields(run: "Run") -> Choices:
    return Choices(**chosen_options(run))


def _items(run: "Run", name: str) -> list[str]:
    return [item.strip() for item in (run.text(name) or "").split(";") if item.strip()]


def read_series(
    run: "Run",
    variables: Sequence[str] = (),
    labels: Sequence[str] = (),
    *,
    parameter: str = "INPUT",
    **options: bool,
) -> "Panel":
    """`variables` and `labels` are field names as the user gave them, and `options` those of `read_panel`."""
    from ...core.series.reading import read_panel
    from ..sheets import table_of

    return read_panel(
        table_of(run.layer(parameter)), chosen_fields(run), variables, labels, monitor=run.monitor, **options
    )
