import re
from functools import partial
from typing import TYPE_CHECKING

from qgis.core import QgsProcessingOutputNumber

from ...core.errors import InputError
from ...core.text import tr
from .. import parameters as p
from .. import styles
from ..base import Algorithm, Definitions
from . import parameters as shared

if TYPE_CHECKING:
    from ...core.api.counting import CountedAreas
    from ..run import Run

MOST_DISTANCE = 1_000_000
_TOTALS = {
    "TOTAL": tr("Sum of the estimates"),
    "TOTAL_LOWER_80": tr("Lower 80% bound of the sum"),
    "TOTAL_UPPER_80": tr("Upper 80% bound of the sum"),
    "TOTAL_ONCE": tr("People in the areas, each counted once"),
    "TOTAL_ONCE_LOWER_80": tr("Lower 80% bound of the people counted once"),
    "TOTAL_ONCE_UPPER_80": tr("Upper 80% bound of the people counted once"),
    "EXPECTED_MISPLACED": tr("People expected in the wrong area, %"),
}
_SCORES = {"MISPLACED": tr("People misplaced, %"), "R2": "R²", "RMSE": "RMSE", "MABE": "MABE", "MAPE": "MAPE, %"}


class Summarise(Algorithm):
    key = "summarise"
    title = tr("Summarise population")
    group_key = "space"
    keywords = tr("zonal statistics, sum, people within, catchment, buffer, exposure, flood, new boundaries, validate")
    manual = tr(
        "Counts the people of a population map in any areas, such as flood zones, new wards or buildings, or within a "
        "distance of schools or roads.\n\n"
        "A map made by PopDecomp knows where in each cell its people live, so its counts are exact and have 80% "
        "bounds. In any other grid a cell is split by area. Areas that overlap each count the people that they share; "
        "the log and the totals also count each person once. An area whose people are unknown gets NULL.\n\n"
        "With a hazard raster it gives the people by area and class, such as flood depth. With a field of true "
        "counts, it scores the map."
    )
    basic = ("INPUT", "INPUT_RASTER", "AREAS", "DISTANCE", "HAZARD", "BREAKS", "FIELDS")

    def parameters(self) -> Definitions:
        yield from shared.map_to_read()
        areas = tr("Polygons, in any CRS. With a distance, points or lines too.")
        yield p.layer("AREAS", tr("Areas"), areas, p.ANY_GEOMETRY, required=True)
        around = tr(
            "Count the people within this distance of each feature, whatever its CRS. 0 takes polygons as they are."
        )
        yield p.metres("DISTANCE", tr("Distance in metres"), around, most=MOST_DISTANCE)
        fields = tr(
            "Counts to add up. Unset: population, or a future map's last year; for a raster, its other bands too. "
            "For a raster, give band names or numbers."
        )
        yield p.field("FIELDS", tr("Fields to add up"), fields, "INPUT", many=True)
        yield p.raster(
            "HAZARD", tr("Hazard raster"), tr("Such as flood depth. Its first band gives the exposure table.")
        )
        breaks = tr("The edges of the hazard's classes, such as 0.5; 2. Unset: each of its values is a class.")
        yield p.text("BREAKS", tr("Class edges"), breaks)
        land = tr(
            "For other makers' grids: the polygons within which a cell's people live, so that coasts lose nobody."
        )
        truth = tr("Adds error, and rel_error in percent, and gives the scores.")
        yield from p.advanced(
            p.layer("LAND", tr("Land"), land, p.POLYGONS), p.field("TRUTH_FIELD", tr("True count"), truth, "AREAS")
        )
        yield p.report_title()
        yield p.field("NAME_FIELD", tr("Name field"), tr("Names the areas in the report. Unset: it is found."), "AREAS")
        help = tr("The areas with estimate, lower_80 and upper_80 for the first field, and est_<field> for the others.")
        yield p.sink("OUTPUT", tr("People by area"), help, p.POLYGONS, required=True)
        yield p.report(tr("One page to hand on: the total with its range, a map, and the people by area and class."))
        exposure = tr(
            "A row for each area and class of the hazard: the area's fields, class (0 is below the first edge), "
            "label, and the people."
        )
        yield p.sink("EXPOSURE", tr("Exposure"), exposure, usual=True)
        totals = tr("A row for each field: its people in all the areas, each counted once, with bounds, and its sum.")
        yield p.sink("TOTALS", tr("Totals"), totals)
        yield from (QgsProcessingOutputNumber(name, label) for name, label in (_TOTALS | _SCORES).items())

    def compute(self, run: "Run") -> None:
        from ...core.api.counting import CountedAreas, open_map
        from ...core.report.districts import Names
        from ...core.report.exposure import Counted, exposure_report
        from ..rasters import optional_raster, read_map

        warnings, notes = list[str](), list[str]()
        monitor, outputs, source = run.monitor.noting(warnings, notes), run.outputs, read_map(run)
        hazard, wants_report = optional_raster(run, "HAZARD"), outputs.wants("REPORT")
        # The dialog asks for a temporary exposure table unless told otherwise, so that setting a hazard is enough.
        is_kept = outputs.wants("EXPOSURE") and not outputs.destination("EXPOSURE").startswith("memory:")
        if not (outputs.wants("EXPOSURE") or wants_report) if hazard else is_kept:
            raise InputError(tr("HAZARD and EXPOSURE go together; set both or neither."))
        breaks = _read_breaks(run.text("BREAKS") or "")
        people = open_map(source, run.names("FIELDS"), land=run.optional_layer("LAND"), monitor=monitor).opened()
        areas = run.layer("AREAS")
        truth, name_field, distance = (
            run.field("TRUTH_FIELD", areas),
            run.field("NAME_FIELD", areas),
            run.number("DISTANCE"),
        )
        counting, classing, reporting = monitor.part(0.1, 0.9).shared(
            1, 2 * bool(hazard), (2 + 2 * bool(hazard)) * wants_report
        )
        counted = CountedAreas.of(people, areas, distance, counting)
        exposed = counted.by_class(hazard, breaks, classing) if hazard else None
        if wants_report:
            names = Names.of(counted.layer, name_field)
            subject = Counted(people, counted.areas, names, counted.counts, distance, exposed, warnings, notes)
            exposure_report(subject, run.text("TITLE"), run.settings(), reporting).save(outputs.file("REPORT"))
        if exposed:
            outputs.table("EXPOSURE", counted.exposure_table(exposed))
        outputs.name_after(areas.name)
        _write_areas(run, counted, truth)
        outputs.table("TOTALS", counted.counts.totals_table())
        for name, figure in (("TOTAL", counted.counts.total()), ("TOTAL_ONCE", counted.counts.total_once())):
            outputs.value(name, figure.estimate)
            outputs.value(f"{name}_LOWER_80", figure.lower_80)
            outputs.value(f"{name}_UPPER_80", figure.upper_80)
        outputs.value("EXPECTED_MISPLACED", counted.counts.expected_misplaced)


def _read_breaks(text: str) -> list[float]:
    """Between semicolons a comma is a decimal mark, and otherwise it separates."""
    if re.fullmatch(r"-?\d+,\d+", text):
        raise InputError(
            tr("BREAKS of {text} could be one edge or two; use a decimal point, and ; between edges.").format(text=text)
        )
    words = text.replace(",", ".").split(";") if ";" in text else text.replace(",", " ").split()
    try:
        return [float(word) for word in words if word.strip()]
    except ValueError:
        raise InputError(tr("BREAKS must be rising numbers, such as 0.5; 2.")) from None


def _write_areas(run: "Run", counted: "CountedAreas", truth_field: str | None) -> None:
    from ...core.mapping.overview import legend_of
    from ...core.mapping.zones import read_counts, zone_names
    from ...core.scores import Scores, relative_error, zeros_note

    estimate, columns = counted.counts.estimate, counted.counts.columns()
    style = partial(styles.counted_areas, legend=legend_of(estimate))
    if truth_field:
        truth = read_counts(counted.layer, truth_field, zone_names(counted.layer, None))
        columns |= {"error": estimate - truth, "rel_error": relative_error(estimate, truth)}
        scores, style = Scores.of(estimate, truth), partial(styles.errors, field="rel_error")
        for name in _SCORES:
            run.outputs.value(name, getattr(scores, name.lower()))
        message = tr("{misplaced:.1f}% of people are misplaced.")
        run.monitor.info(message.format(misplaced=scores.misplaced) + zeros_note(scores.zeros))
    run.outputs.table("OUTPUT", counted.layer.with_columns(columns), style)
