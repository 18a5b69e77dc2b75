"""The polygons for a forecast's map, checked before the slow part."""

from ...core.errors import InputError
from ...core.forecasting.region_map import matching_field, one_per_region
from ...core.geometry.shapes import POLYGON
from ...core.series.panel import Panel
from ...core.tables.table import Table
from ...core.text import tr
from ..run import Run


def read_boundaries(run: Run, panel: Panel) -> tuple[Table, str]:
    """The polygons, and their field of region ids."""
    given = run.optional_layer("BOUNDARIES")
    source = given or run.layer("INPUT")
    if source.dimension != POLYGON:
        message = tr("Layer {layer} has no polygons for the map; set BOUNDARIES, or skip MAP.")
        raise InputError(message.format(layer=source.name))
    table = source.read(geometry=True)
    chosen = run.field("BOUNDARIES_ID_FIELD" if given else "REGION_FIELD", source)
    ids = {*panel.regions, *(parent for parents in panel.labels.values() for parent in parents if parent)}
    field = matching_field(table, chosen, sorted(ids))
    return table if given else one_per_region(table, field), field
