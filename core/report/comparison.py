"""The report of a comparison of models."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..mapping.comparison import Comparison
from ..monitor import SILENT, Monitor
from ..text import tr
from .assessment import add_assessment, add_ranking
from .mapping import Subject, add_districts, add_guides, add_methods, add_people_map
from .maps import add_legend, draw_pixels, frame
from .page import Page


def comparison_report(
    comparison: Comparison, first: Subject, title: str | None, settings: Mapping[str, str], monitor: Monitor = SILENT
) -> Page:
    """`first` is the map of the model that is ranked first."""
    best, zones = comparison.assessments[0], first.people.zones
    page = Page(title or tr("Models compared: {layer}").format(layer=zones.layer))
    place = (
        tr("is first of {count} models, but not clearly") if comparison.rival else tr("is the best of {count} models")
    )
    page.key_figures(
        [
            (best.model, place.format(count=len(comparison.assessments))),
            (f"{best.expected_misplaced:.0f}%", tr("expected in the wrong cell")),
            (f"{np.nansum(first.totals):,.0f}", tr("people on the map")),
        ]
    )
    page.paragraph(comparison.verdict(), lead=True)
    add_ranking(page, comparison)
    page.heading(tr("The map by {model}").format(model=best.model))
    add_people_map(page, first)
    if len(comparison.assessments) > 1:
        _add_every_map(page, comparison)
    for section in monitor.part(0.4, 0.7).steps([add_districts, add_guides]):
        section(page, first)
    page.warnings(first.basis.warnings)
    add_methods(page, first)
    add_assessment(page, comparison, first.factor_titles, monitor.part(0.7, 1))
    page.settings(settings)
    return page


def _add_every_map(page: Page, comparison: Comparison) -> None:
    assessments, first = comparison.assessments, comparison.assessments[0].overview
    shades, (height, width) = first.legend.shades(), first.density.shape
    across = min(len(assessments), 4)
    rows, step = -(-len(assessments) // across), -(-max(height, width) // (1400 // across))

    def draw(figure: Any) -> None:
        above, below = figure.subfigures(2, 1, height_ratios=(rows * row_height, 0.8))
        panels = above.subplots(rows, across, squeeze=False).ravel()
        for axes, assessment in zip(panels, assessments, strict=False):
            draw_pixels(axes, assessment.overview.density[::step, ::step], first.bounds, shades, 1400 // across)
            axes.set_title(assessment.model)
        for axes in panels:
            frame(axes, first.bounds)
        add_legend(below, shades, loc="center", ncols=3)

    page.heading(tr("Each model's map"))
    row_height = 8.4 / across * float(np.clip(height / width, 0.35, 0.95)) + 0.3
    page.figure(draw, tr("In the order of the ranking, with the same colours."), (9, rows * row_height + 0.8))
