"""The polygons for a forecast's map, checked before the slow part."""

from ...core.errors import InputError
from ...core.forecasting.region_map import matching_field, own_boundaries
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
    origin = panel.origin
    if not given and origin:
        return own_boundaries(table, panel.regions, origin), "region"
    chosen = run.field("BOUNDARIES_ID_FIELD", source)
    ids = {*panel.regions, *(parent for parents in panel.labels.values() for parent in parents if parent)}
    likely = [*(origin.region_fields if origin else ()), "region"]
    field = matching_field(table, [chosen] if chosen else list(table.columns), sorted(ids), likely)
    run.monitor.info(tr("The boundaries' ids are in {field} (BOUNDARIES_ID_FIELD).").format(field=field))
    return table, field
