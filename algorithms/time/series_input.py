"""The table of series that the forecasting algorithms take."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from qgis.core import QgsProcessingParameterDefinition as Parameter

from ...core.text import tr
from ..parameters import TABLE, field, layer

if TYPE_CHECKING:
    from ...core.series.panel import Panel
    from ..run import Run


def series_parameters() -> list[Parameter]:
    help = tr("A row for each region and year, or a row for each region and a field for each year.")
    return [layer("INPUT", tr("Population series"), help, TABLE, required=True), *series_fields("INPUT")]


def series_fields(parent: str) -> list[Parameter]:
    """The pickers that `read_series` reads, for the layer parameter `parent`."""
    return [
        field("REGION_FIELD", tr("Region field"), tr("Each region's code or name. Unset: inferred."), parent),
        field("YEAR_FIELD", tr("Year field"), tr("Years or dates. Unset: inferred."), parent),
        field("POPULATION_FIELD", tr("Population field"), tr("The number of people. Unset: inferred."), parent),
    ]


def read_series(
    run: "Run",
    variables: Sequence[str] = (),
    labels: Sequence[str] = (),
    *,
    parameter: str = "INPUT",
    keep_future_rows: bool = False,
) -> "Panel":
    """`variables` and `labels` are field names as the user gave them."""
    from ...core.series.reading import Choices, read_panel

    source = run.layer(parameter)
    choices = Choices(*(run.field(name, source) for name in ("REGION_FIELD", "YEAR_FIELD", "POPULATION_FIELD")))
    variables, labels = ([source.find_field(name) for name in names] for names in (variables, labels))
    return read_panel(source.read(), choices, variables, labels, keep_future_rows=keep_future_rows, monitor=run.monitor)
