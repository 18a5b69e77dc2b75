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
    from ..run import Run

_SCORES = {"MISPLACED": tr("People misplaced, %"), "R2": "R²", "RMSE": "RMSE", "MABE": "MABE", "MAPE": "MAPE, %"}


class Summarise(Algorithm):
    key = "summarise"
    title = tr("Summarise population")
    group_key = "space"
    keywords = tr("zonal statistics, sum, people within, catchment, buffer, exposure, validate")
    manual = tr(
        "Counts the people of a population map in any areas: buffers, flood zones, school districts.\n\n"
        "A cell that an area's border crosses is split by area. Areas that overlap each count the people that they "
        "share, so dissolve them first for a grand total. An area over no known cell gets NULL. With a field of true "
        "counts, it also scores the map."
    )

    def parameters(self) -> Definitions:
        yield from shared.map_to_read()
        yield p.layer("AREAS", tr("Areas"), tr("Polygons, in any CRS."), p.POLYGONS, required=True)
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
        yield from (QgsProcessingOutputNumber(name, label) for name, label in _SCORES.items())

    def compute(self, run: "Run") -> None:
        import numpy as np

        from ...core.files.raster import RasterFile
        from ...core.mapping.overview import legend_breaks
        from ...core.mapping.scores import Scores, relative_error
        from ...core.mapping.summary import sum_cells, sum_pixels
        from ...core.tables.factor_fields import numbers_in
        from ...core.tables.names import distinct_names
        from ..rasters import read_map

        source, layer, monitor = read_map(run), run.layer("AREAS"), run.monitor.part(0.05, 0.9)
        areas, truth_field = layer.read(geometry=True), run.field("TRUTH_FIELD", layer)
        if isinstance(source, RasterFile):
            bands = _bands(source, run.names("FIELDS"))
            names, sums = list(bands.values()), sum_pixels(source, list(bands), areas, monitor)
        else:
            names = run.fields("FIELDS", source) or [source.find_field("population")]
            sums = sum_cells(source.read(names, geometry=True), names, areas, monitor)
        columns = dict(zip(distinct_names(["estimate", *(f"est_{name}" for name in names[1:])]), sums, strict=True))
        estimate, style = sums[0], partial(styles.people, field="estimate", breaks=legend_breaks(sums[0]))
        run.outputs.value("TOTAL", np.nansum(estimate))
        monitor.info(tr("The areas hold {total:,.0f} in all.").format(total=np.nansum(estimate)))
        if np.isnan(estimate).any():
            monitor.warn(
                tr("{count} areas lie over no known cell, and get NULL.").format(count=np.isnan(estimate).sum())
            )
        if truth_field:
            truth = numbers_in(areas, truth_field)
            columns |= {"error": estimate - truth, "rel_error": relative_error(estimate, truth)}
            scores, style = Scores.of(estimate, truth), partial(styles.errors, field="rel_error")
            for name in _SCORES:
                run.outputs.value(name, getattr(scores, name.lower()))
            message = tr("{misplaced:.1f}% of people are misplaced. MAPE and rel_error leave out {zeros} empty areas.")
            monitor.info(message.format(misplaced=scores.misplaced, zeros=scores.zeros))
        run.outputs.table("OUTPUT", areas.with_columns(columns), style)


def _bands(raster: "RasterFile", wanted: list[str]) -> dict[int, str]:
    """Band numbers and their names."""
    names = {number: name or f"band_{number}" for number, name in enumerate(raster.band_names, 1)}
    numbers = {str(number): number for number in names} | {name.casefold(): number for number, name in names.items()}
    if unknown := [word for word in wanted if word.casefold() not in numbers]:
        message = tr("Raster {layer} has no band {band}; choose among: {bands}.")
        raise InputError(message.format(layer=raster.name, band=listing(unknown), bands=listing(names.values(), 60)))
    return {number: names[number] for number in [numbers[word.casefold()] for word in wanted] or names}
