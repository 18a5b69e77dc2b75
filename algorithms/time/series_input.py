"""The table of series that the forecasting algorithms take."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from qgis.core import QgsProcessingParameterDefinition as Parameter

from ...core.series.choices import Choices
from ...core.text import tr
from ..parameters import TABLE, field, layer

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


def chosen_fields(run: "Run") -> Choices:
    region, year, population = (run.text(name) or "" for name, _, _ in field_roles())
    return Choices(region, year, population)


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
    from ..sheets import read_source

    source, choices = read_source(run.layer(parameter), chosen_fields(run), run.monitor)
    return read_panel(source, choices, variables, labels, monitor=run.monitor, **options)
