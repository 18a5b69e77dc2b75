from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from qgis.core import QgsProcessingOutputNumber

from ...core.errors import InputError
from ...core.text import listing, tr
from .. import parameters as p
from .. import styles
from ..base import Algorithm, Definitions
from . import parameters as shared

if TYPE_CHECKING:
    from ...core.files.raster import RasterFile
    from ...core.mapping.summary import Areas, Summary
    from ...core.monitor import Monitor
    from ..run import Run

MOST_DISTANCE = 1_000_000
_SCORES = {"MISPLACED": tr("People misplaced, %"), "R2": "R²", "RMSE": "RMSE", "MABE": "MABE", "MAPE": "MAPE, %"}


class Summarise(Algorithm):
    key = "summarise"
    title = tr("Summarise population")
    group_key = "space"
    keywords = tr("zonal statistics, sum, people within, catchment, buffer, exposure, validate")
    manual = tr(
        "Counts the people of a population map in any areas, such as flood zones, or within a distance of schools or "
        "roads.\n\n"
        "A cell that an area's border crosses is split by area. Areas that overlap each count the people that they "
        "share; with a distance, the log and TOTAL_ONCE count them once. An area over no known cell gets NULL. With a "
        "field of true counts, it also scores the map."
    )

    def parameters(self) -> Definitions:
        yield from shared.map_to_read()
        areas = tr("Polygons, in any CRS. With a distance, points or lines too.")
        yield p.layer("AREAS", tr("Areas"), areas, p.ANY_GEOMETRY, required=True)
        around = tr(
            "Count the people within this distance of each feature, whatever its CRS. 0 takes polygons as they are."
        )
        yield p.metres("DISTANCE", tr("Distance in metres"), around, most=MOST_DISTANCE)
        fields = tr(
            "Counts to add up. Unset: population; for a raster, every band. For a raster, give band names or numbers."
        )
        yield p.field("FIELDS", tr("Fields to add up"), fields, "INPUT", many=True)
        yield p.field(
            "TRUTH_FIELD", tr("True count"), tr("Adds error, and rel_error in percent, and gives the scores."), "AREAS"
        )
        help = tr("The areas with estimate for the first field and est_<field> for the others.")
        yield p.sink("OUTPUT", tr("People by area"), help, p.POLYGONS, required=True)
        yield QgsProcessingOutputNumber("TOTAL", tr("Sum of the estimates"))
        yield QgsProcessingOutputNumber("TOTAL_ONCE", tr("People within the distance, each counted once"))
        yield from (QgsProcessingOutputNumber(name, label) for name, label in _SCORES.items())

    def compute(self, run: "Run") -> None:
        import numpy as np
        import shapely

        from ...core.geometry.buffers import buffers
        from ...core.geometry.shapes import POLYGON
        from ...core.geometry.unit_layer import read_shapes
        from ...core.mapping.overview import legend_breaks
        from ...core.mapping.summary import Areas
        from ...core.mapping.zones import read_counts, zone_names
        from ...core.scores import Scores, relative_error, zeros_note
        from ...core.tables.names import distinct_names

        layer, distance, monitor = run.layer("AREAS"), run.number("DISTANCE"), run.monitor
        if not distance and layer.dimension not in (POLYGON, None):
            raise InputError(
                tr("Layer {layer} has no polygons; set DISTANCE to count the people around its features.").format(
                    layer=layer.name
                )
            )
        (names, add_up), table = _read_map(run), layer.read(geometry=True)
        areas, field = Areas(read_shapes(table, monitor), table.crs, table.name), run.field("TRUTH_FIELD", layer)
        truth = read_counts(table, field, zone_names(table, None)) if field else None
        if distance is not None:
            areas = replace(areas, shapes=buffers(areas.shapes, areas.crs, distance, areas.name, monitor.part(0, 0.2)))
            table = replace(table, wkb=shapely.to_wkb(areas.shapes))

        summary = add_up(areas, monitor.part(0.2, 0.7))
        estimate, total = summary.sums[0], np.nansum(summary.sums[0])
        run.outputs.value("TOTAL", total)
        if distance is None:
            monitor.info(tr("The estimates add up to {total:,.0f} people.").format(total=total))
        else:
            once = add_up(areas.united(summary.mapped > 0, monitor), monitor.part(0.7, 0.9)).sums[0, 0]
            run.outputs.value("TOTAL_ONCE", once)
            message = tr("Counting each once, {total:,.0f} people live within {metres:g} m of {layer}.")
            monitor.info(message.format(total=once, metres=distance, layer=layer.name))
        summary.log(monitor)

        columns = dict(
            zip(distinct_names(["estimate", *(f"est_{name}" for name in names[1:])]), summary.sums, strict=True)
        )
        style = partial(styles.counted_areas, breaks=legend_breaks(estimate))
        if truth is not None:
            columns |= {"error": estimate - truth, "rel_error": relative_error(estimate, truth)}
            scores, style = Scores.of(estimate, truth), partial(styles.errors, field="rel_error")
            for name in _SCORES:
                run.outputs.value(name, getattr(scores, name.lower()))
            monitor.info(
                tr("{misplaced:.1f}% of people are misplaced.").format(misplaced=scores.misplaced)
                + zeros_note(scores.zeros)
            )
        run.outputs.table("OUTPUT", table.with_columns(columns), style)


def _read_map(run: "Run") -> tuple[list[str], Callable[["Areas", "Monitor"], "Summary"]]:
    """The names of the fields or bands to add up, and a function that adds them up."""
    from ...core.files.raster import RasterFile
    from ...core.geometry.given_cells import people_in_cells
    from ...core.geometry.unit_layer import unit_layer
    from ...core.mapping.summary import sum_cells, sum_pixels
    from ...core.tables.factor_fields import numbers_in
    from ..rasters import read_map

    source = read_map(run)
    if isinstance(source, RasterFile):
        bands = _bands(source, run.names("FIELDS"))
        return list(bands.values()), partial(sum_pixels, source, list(bands))
    names = run.fields("FIELDS", source) or [source.find_field("population")]
    cells = source.read(names, geometry=True)
    layer = unit_layer(cells, run.monitor)
    values = [people_in_cells(layer, numbers_in(cells, name), name, cells.name, run.monitor) for name in names]
    return names, partial(sum_cells, layer, values, cells.name)


def _bands(raster: "RasterFile", wanted: list[str]) -> dict[int, str]:
    """Band numbers and their names."""
    names = {number: name or f"band_{number}" for number, name in enumerate(raster.band_names, 1)}
    numbers = {str(number): number for number in names} | {name.casefold(): number for number, name in names.items()}
    if unknown := [word for word in wanted if word.casefold() not in numbers]:
        message = tr("Raster {layer} has no band {band}; choose among: {bands}.")
        raise InputError(message.format(layer=raster.name, band=listing(unknown), bands=listing(names.values(), 60)))
    return {number: names[number] for number in [numbers[word.casefold()] for word in wanted] or names}
