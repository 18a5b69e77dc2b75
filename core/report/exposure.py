"""The report of a count: the people in some areas, and in each class of a hazard."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from ..counting.areas import Areas
from ..counting.counter import ESTIMATE, Counts, OpenMap
from ..counting.exposure import Exposure, exposure
from ..legend import ENDLESS, Shade
from ..monitor import SILENT, Monitor
from ..tables.counts import BOUND_FIELDS
from ..tables.table import Array
from ..text import Fixed, listing, tr
from ..threads import interruptibly
from .districts import MOST_OTHER_COUNTS, Names, largest_first, listed_and_rest
from .exposure_maps import Scene
from .maps import length_in_words
from .page import Page
from .sureness import span

_SURE = 0.01  # percent of people misplaced, as where the areas are the census zones
_MOSTLY = 0.95  # of an area's ground; the log has those that miss less


@dataclass(frozen=True)
class Counted:
    """What was counted, and the log of the counting."""

    people: OpenMap
    areas: Areas
    names: Names
    counts: Counts
    distance: float | None
    hazard: Exposure | None
    warnings: Sequence[str]
    notes: Sequence[str]


def exposure_report(
    counted: Counted, title: str | None, settings: Mapping[str, str], monitor: Monitor = SILENT
) -> Page:
    hazard, layer = counted.hazard, counted.areas.name
    plain = tr("People within {distance} of {layer}") if counted.distance else tr("People in {layer}")
    plain = plain.format(layer=layer, distance=length_in_words(counted.distance or 0))
    page = Page(
        title or (tr("{people}, by {hazard}").format(people=plain, hazard=hazard.raster.name) if hazard else plain)
    )
    together = _all_together(counted, hazard, monitor.part(0, 0.5)) if hazard else {}
    _add_opening(page, counted, _highest_classes(hazard, together) if hazard else [])
    scene = Scene.of(counted.people, counted.areas, counted.counts.estimate, counted.names)
    if hazard:
        _add_classes(page, hazard.raster.name, together, counted.counts)
    if hazard and scene:
        scene.add_hazard(page, hazard.raster, hazard.breaks, _shades(together), monitor.quiet())
    if scene:
        scene.add_people(page, monitor.part(0.5 if hazard else 0, 0.9))
    _add_areas(page, counted)
    page.warnings(counted.warnings)
    page.appendix(tr("How the people were counted"))
    if counted.people.is_exact:
        message = tr(
            "The map “{layer}” spreads each zone's people over the places where they are likely to live, and each "
            "area gets those inside it. The ranges allow for errors in that spreading and in any forecast, but not for "
            "errors in the census."
        )
        page.paragraph(message.format(layer=counted.people.name))
    page.bullets(counted.notes)
    page.settings(settings)
    return page


def _highest_classes(hazard: Exposure, together: Mapping[str, Array]) -> list[tuple[str, str]]:
    """Their people, as key figures. Without breaks, no class is known to matter more than another."""
    rows = list(zip(together[ESTIMATE], together["label"], strict=True))[1 : len(hazard.breaks) + 1]
    words = tr("people where {hazard} is {label}")
    return [(f"{people:,.0f}", words.format(hazard=hazard.raster.name, label=label)) for people, label in rows[:-3:-1]]


def _add_opening(page: Page, counted: Counted, classes: list[tuple[str, str]]) -> None:
    counts, once = counted.counts, counted.counts.total_once()
    unknown, is_unsure = np.isnan(counts.estimate), once.upper_80 - once.lower_80 >= 1
    figures = [(f"{np.nan_to_num(once.estimate):,.0f}", tr("people, each counted once"))]
    further: list[tuple[str, str]] = [(span(once.lower_80, once.upper_80), tr("is the 80% range"))] * bool(is_unsure)
    further += [(f"{(~unknown).sum():,}", tr("areas counted"))] * (counts.areas > 1)
    page.key_figures(figures + (classes or further))
    if not counted.people.is_exact:
        sure = tr("The map does not say how sure it is, so these counts have no range.")
    elif is_unsure or counted.hazard or counts.expected_misplaced >= _SURE:
        sure = tr("Four times in five, the true number is within an 80% range.")
        if is_unsure and classes:
            sure += " " + tr("That of the total is {range}.").format(range=span(once.lower_80, once.upper_80))
    else:
        sure = tr("Their total is as sure as the census.")
    message = tr("Counted from the field {field} of the map “{layer}”.")
    page.paragraph(f"{message.format(field=counts.fields[0], layer=counted.people.name)} {sure}", lead=True)
    if counts.total().estimate - once.estimate >= 0.5:
        message = tr("The areas overlap, so their own counts add up to more: {total:,.0f}.")
        page.paragraph(message.format(total=counts.total().estimate))
    if (partly := ~unknown & (counts.sums.mapped[: counts.areas] < _MOSTLY)).any():
        message = tr("Partly off the map, where nobody is counted: {areas}.")
        page.paragraph(message.format(areas=listing(counted.names.texts[partly], 5)))
    if unknown.any():
        message = tr("Left out, as the map does not know their people: {areas}.")
        page.paragraph(message.format(areas=listing(counted.names.texts[unknown])))


def _all_together(counted: Counted, hazard: Exposure, monitor: Monitor) -> Mapping[str, Array]:
    """The exposure of the areas as one, since bounds do not add up and nobody is to count twice."""
    people, areas = counted.people, counted.areas
    if areas.count == 1:
        return hazard.columns
    grid = people.parts[0]
    polygons = areas.reaching(grid.bounds, grid.crs).polygons
    one = Areas(np.array([interruptibly(lambda: shapely.union_all(polygons), monitor)]), grid.crs, areas.name)
    return exposure(people, one, people.count_each(one, monitor.quiet()), hazard.raster, hazard.breaks, monitor)[1]


def _add_classes(page: Page, raster: str, columns: Mapping[str, Array], counts: Counts) -> None:
    share = 100 * columns[ESTIMATE] / (np.nansum(columns[ESTIMATE]) or np.nan)
    header, rows = _people(columns, counts)
    rows = [[label, *row, Fixed(part, 1)] for label, row, part in zip(columns["label"], rows, share, strict=True)]
    page.heading(tr("People by class of {layer}").format(layer=raster))
    page.table([tr("Class"), *header, tr("Share, %")], rows)


def _add_areas(page: Page, counted: Counted) -> None:
    counts, hazard, order = counted.counts, counted.hazard, largest_first(counted.counts.estimate)
    if counts.areas == 1 and (len(counts.fields) == 1 or hazard):
        return
    listed, rest = listed_and_rest(order)
    is_unsure = counts.expected_misplaced >= _SURE
    header, rows = _people({name: values[listed] for name, values in counts.columns().items()}, counts, is_unsure)
    rows = [[name, *row] for name, row in zip(counted.names.texts[listed], rows, strict=True)]
    once = {name: counts.total_once(field) for field, name in counts.names.items()}
    together = {name: np.array([figure.estimate]) for name, figure in once.items()}
    together |= {name: np.array([getattr(once[ESTIMATE], name)]) for name in BOUND_FIELDS if name in counts.columns()}
    if len(rest):
        others = [tr("The other {count:,}").format(count=len(rest)), Fixed(np.nansum(counts.estimate[rest]), 0)]
        rows.append(others + [None] * (len(header) - 1))
    page.heading(tr("People by area"))
    page.table([tr("Area"), *header], rows, [tr("All, each counted once"), *_people(together, counts, is_unsure)[1][0]])
    if hazard and len(labels := list(dict.fromkeys(hazard.columns["label"]))) <= 2 * MOST_OTHER_COUNTS:
        keys = zip(hazard.area.tolist(), hazard.columns["label"], strict=True)
        people = dict(zip(keys, hazard.columns[ESTIMATE], strict=True))
        listed = listed[~np.isnan(counts.estimate[listed])]
        page.heading(tr("People by area and class of {layer}").format(layer=hazard.raster.name))
        rows = [[Fixed(people.get((area, label), 0), 0) for label in labels] for area in listed]
        page.table(
            [tr("Area"), *labels], [[name, *row] for name, row in zip(counted.names.texts[listed], rows, strict=True)]
        )


def _people(columns: Mapping[str, Array], counts: Counts, ranges: bool = True) -> tuple[list[str], list[list[object]]]:
    """Headings and rows for the estimate, any range if `ranges` are wanted, and a few of the other fields."""
    shown: dict[str, list[object]] = {tr("People"): [Fixed(value, 0) for value in columns[ESTIMATE]]}
    if BOUND_FIELDS[0] in columns and ranges:
        bounds = zip(*(columns[name] for name in BOUND_FIELDS), strict=True)
        shown[tr("80% range")] = [span(low, high) for low, high in bounds]
    others = [(field, name) for field, name in counts.names.items() if name != ESTIMATE][:MOST_OTHER_COUNTS]
    cells = [*shown.values(), *([Fixed(value, 0) for value in columns[name]] for _, name in others)]
    return [*shown, *(field for field, _ in others)], [list(row) for row in zip(*cells, strict=True)]


def _shades(columns: Mapping[str, Array]) -> list[Shade]:
    from matplotlib import colormaps, colors

    number = np.ma.filled(columns["class"].astype(float), np.nan)
    classes, labels = number[~np.isnan(number)], columns["label"][~np.isnan(number)]
    ramp = map(colors.to_hex, colormaps["Blues"](np.linspace(0.12, 0.95, len(classes))))
    return [Shade(low, ENDLESS, colour, label) for low, colour, label in zip(classes, ramp, labels, strict=True)]
