"""The report of a map: first what anybody needs to know of it, then its methods."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import shapely

from ..counting.counter import OpenMap
from ..factors.place_names import place_names
from ..geometry.degrees import ground_scale
from ..legend import Shade
from ..mapping.basis import Basis
from ..mapping.comparison import Assessment, Comparison
from ..mapping.export import GridMap
from ..mapping.guidance import Guide, guides, names_of
from ..mapping.layouts import LatticeLayout
from ..mapping.overview import Overview
from ..mapping.pipeline import Decomposition
from ..models.catalogue import MODELS
from ..monitor import SILENT, Monitor
from ..palette import ACCENT, MUTED, UNKNOWN
from ..tables.counts import Count
from ..tables.table import Array
from ..text import Fixed, listing, tr
from .assessment import add_assessment
from .districts import MOST_OTHER_COUNTS, MOST_ROWS, Districts, largest_first, listed_and_rest
from .maps import MOST_OUTLINES, Label, add_map, draw_areas, draw_pixels, length_in_words, shortened
from .page import Page
from .sureness import add_sureness

_MOST_GUIDES = 10
_MOST_DISTRICTS = 250
_LONGEST_BARS = 0.1, 100  # times as many people


@dataclass(frozen=True)
class Subject:
    """The map that a report is about. A future map has no `decomposition`."""

    people: GridMap
    overview: Overview
    districts: Districts
    basis: Basis
    decomposition: Decomposition | None

    @property
    def totals(self) -> Array:
        """By zone."""
        return self.people.totals[self.people.shown]

    @property
    def km2(self) -> Array:
        """Each zone's area on the ground. A grid in degrees is true to scale only along one parallel."""
        zones, layout = self.people.zones, self.people.layout
        if not isinstance(layout, LatticeLayout) or not layout.lattice.in_degrees:
            return zones.area
        middles = shapely.get_y(shapely.centroid(zones.shapes))
        rows = (middles - layout.lattice.origin[1]) / layout.lattice.cell_height - 0.5
        return np.asarray(zones.area * ground_scale(layout.lattice, rows))

    @property
    def factor_titles(self) -> dict[str, str]:
        """By field."""
        covariates = self.basis.sample.training.cells.covariates if self.basis.sample else ()
        return {each.field: f"{shortened(names_of(each)[0], 35)} ({each.field})" for each in covariates if each.source}

    @property
    def cell_size(self) -> str:
        return length_in_words(1000 * (self.overview.legend.cell_km2 or 0) ** 0.5)


def map_report(
    subject: Subject, counter: OpenMap | None, title: str | None, settings: Mapping[str, str], monitor: Monitor = SILENT
) -> Page:
    """`counter` is the same map, open for counting."""
    year, result = subject.people.shown.year, subject.decomposition
    plain = tr("Where people will live in {year}: {layer}") if year else tr("Where people live: {layer}")
    page = Page(title or plain.format(year=year, layer=subject.people.zones.layer))
    add_opening(page, subject)
    if counter:
        add_sureness(page, counter, subject.overview, monitor.part(0.3, 0.4))
    for section in monitor.part(0.4, 0.6).steps([add_districts, add_guides]):
        section(page, subject)
    page.warnings(subject.basis.warnings)
    add_methods(page, subject)
    if result:
        add_assessment(
            page, Comparison([Assessment(result, subject.overview)], {}), subject.factor_titles, monitor.part(0.6, 1)
        )
    page.settings(settings)
    return page


def add_opening(page: Page, subject: Subject) -> None:
    zones, unknown = subject.people.zones, np.isnan(subject.totals) & ~subject.people.zones.is_site
    year = subject.people.shown.year
    counted = int((~zones.is_site & ~unknown).sum())
    figures = [
        (
            f"{np.nansum(subject.totals):,.0f}",
            tr("people in {year}").format(year=year) if year else tr("people on the map"),
        ),
        (f"{counted:,}", tr("zones, in cells of {size}").format(size=subject.cell_size)),
    ]
    if result := subject.decomposition:
        figures.append((f"{result.expected_misplaced[0]:.0f}%", tr("expected in the wrong cell")))
    page.key_figures(figures)
    if result:
        page.paragraph(result.verdict(), lead=True)
    if result and (estimated := np.isnan(zones.population) & ~np.isnan(subject.totals)).any():
        message = tr("Estimated from the other zones, as they have no count: {zones}. They hold about {people:,.0f}.")
        names = listing(subject.districts.zone_names[estimated])
        page.paragraph(message.format(zones=names, people=subject.totals[estimated].sum()))
    if unknown.any():
        message = tr("Left out, as they have no count: {zones}. They are grey on the map, and in no total.")
        page.paragraph(message.format(zones=listing(subject.districts.zone_names[unknown])))
    add_people_map(page, subject)


def add_people_map(page: Page, subject: Subject) -> None:
    zones, overview, shades = subject.people.zones, subject.overview, subject.overview.legend.shades()
    unknown, outlines = np.isnan(subject.totals), subject.districts.outlines()

    def draw(axes: Any) -> None:
        draw_pixels(axes, overview.density, overview.bounds, shades)
        draw_areas(axes, zones.shapes[unknown], UNKNOWN, linewidth=0)
        if len(zones) <= MOST_OUTLINES:
            draw_areas(axes, zones.shapes, edgecolor="#00000066", linewidth=0.7 if len(zones) <= MOST_ROWS else 0.25)
        draw_areas(axes, outlines, edgecolor="#1d2430", linewidth=0.8)

    no_count = [Shade(0, 0, UNKNOWN, tr("no count"))] * bool(unknown.any())
    caption = tr("People per km², in cells of {size}. North is up.").format(size=subject.cell_size)
    add_map(page, zones.bounds, draw, no_count + shades, caption, _labels(subject))


def _labels(subject: Subject) -> list[Label]:
    districts, zones, labels = subject.districts, subject.people.zones, []
    if districts.names.spoken or (districts.names.field and len(districts) <= MOST_ROWS):
        largest = largest_first(districts.sums(subject.totals))[:MOST_ROWS]
        labels = [Label(districts.names.texts[each], *districts.middle(each)) for each in largest]
    names, points = place_names(subject.basis.sources, zones.crs)
    inside = np.unique(shapely.STRtree(points).query(zones.shapes, "contains")[1])
    towns = [Label(names[each], points[each].x, points[each].y, strong=False) for each in inside]
    seats = {town.text: town._replace(strong=True) for town in reversed(towns)}
    labels = [seats.get(label.text, label) for label in labels]  # a town says more than the middle of its district
    return labels + towns if districts.names.spoken else towns + labels


def add_districts(page: Page, subject: Subject) -> None:
    districts, totals = subject.districts, subject.people.totals
    if len(districts) == 1 and len(totals) == 1:
        return
    others = _other_counts(subject.people)
    people = districts.sums(subject.totals)
    known_km2 = districts.sums(np.where(np.isnan(subject.totals), np.nan, subject.km2))
    decimals = 2 if np.nanmedian(known_km2) < 1 else 1
    further = [districts.sums(totals[count]) for count in others]

    def row(name: str, chosen: Array) -> list[object]:
        if np.isnan(people[chosen]).all():
            return [name, tr("no count"), *[None] * (3 + len(further))]
        total, km2 = np.nansum(people[chosen]), np.nansum(known_km2[chosen])
        share, density = 100 * total / (np.nansum(people) or np.nan), total / (km2 or np.nan)
        rest = (Fixed(np.nansum(each[chosen]) if (each[chosen] >= 0).any() else np.nan, 0) for each in further)
        return [name, Fixed(total, 0), Fixed(share, 1), Fixed(km2, decimals), Fixed(density, 0), *rest]

    order = largest_first(people)
    listed, rest = listed_and_rest(order, _MOST_DISTRICTS if districts.grouped else MOST_ROWS)
    rows = [row(districts.names.texts[each], np.array([each])) for each in listed]
    if len(rest):
        rows.append(row(tr("The other {count:,}").format(count=len(rest)), rest))
    page.heading(tr("People by district") if districts.grouped else tr("People by zone"))
    year = subject.people.shown.year
    main = tr("People in {year}").format(year=year) if year else tr("People")
    header = [tr("District") if districts.grouped else tr("Zone"), main, tr("Share, %"), tr("Area, km²")]
    page.table(
        [*header, tr("People per km²"), *(count.group or str(count.year) for count in others)],
        rows,
        row(tr("All"), order),
    )


def _other_counts(people: GridMap) -> list[Count]:
    """The groups of the year that is shown or, if it has none, some of the years before it."""
    others = [count for count in people.totals if count != people.shown]
    groups = [count for count in others if count.time == people.shown.time]
    years = [count for count in others if count.group is None]
    return groups[:MOST_OTHER_COUNTS] or years[:: len(years) // MOST_OTHER_COUNTS + 1]


def add_guides(page: Page, subject: Subject) -> None:
    if subject.decomposition is None or subject.basis.sample is None:
        return
    found = guides(subject.decomposition.fit, subject.basis.sample)[:_MOST_GUIDES]
    page.heading(tr("What guided the map"))
    if not found:
        page.paragraph(tr("Little or nothing: each zone's people are spread almost evenly over it."))
        return
    sentences = {
        tr("More people where there are: {things}."): [each.thing for each in found if each.ratio > 1],
        tr("Fewer where there are: {things}."): [each.thing for each in found if each.ratio < 1],
    }
    named = {text: "; ".join(list(dict.fromkeys(things))[:4]) for text, things in sentences.items()}
    page.bullets([text.format(things=things) for text, things in named.items() if things])
    caption = tr(
        "The people that the map puts where each of these is, against an even spread within each zone. One can stand "
        "out because it lies beside another, as garages do beside homes."
    )
    page.figure(
        partial(_draw_guides, sorted(found, key=lambda each: -each.ratio)), caption, (9, 0.3 + 0.27 * len(found))
    )


def _draw_guides(found: Sequence[Guide], figure: Any) -> None:
    axes, ratios = figure.subplots(), np.array([each.ratio for each in found])
    lengths = np.log(ratios.clip(*_LONGEST_BARS))
    bars = axes.barh(range(len(found)), lengths, color=np.where(ratios > 1, ACCENT, MUTED))
    axes.bar_label(bars, list(map(_more_or_fewer, ratios)), padding=4)
    axes.axvline(0, color="#333", linewidth=0.8)
    room = 0.22 * np.ptp([0, *lengths])
    axes.set(xticks=[], xlim=(min(0, *lengths) - room, max(0, *lengths) + room), ylim=(len(found) - 0.5, -0.5))
    axes.set_yticks(
        range(len(found)), [shortened(each.thing, 45) + f" ({each.remark})" * bool(each.remark) for each in found]
    )
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _more_or_fewer(ratio: float) -> str:
    if ratio >= 2:
        return tr("{times:.1f} times as many").format(times=ratio)
    return (tr("{share:.0%} more") if ratio > 1 else tr("{share:.0%} fewer")).format(share=abs(ratio - 1))


def add_methods(page: Page, subject: Subject) -> None:
    page.appendix(tr("How the map was made"))
    if result := subject.decomposition:
        message = tr(
            "Each zone's people are shared among its cells in proportion to a weight. The weights come from the model "
            "{model} ({label})."
        )
        page.paragraph(message.format(model=result.model, label=MODELS[result.model].label))
    else:
        page.paragraph(tr("Each zone's forecast is spread as its people are today, apart from any planned homes."))
    page.bullets(subject.basis.notes)
