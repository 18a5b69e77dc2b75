"""The report of `forecastages`: the bands over time, each region's pyramid, and the backtests."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ..cohorts.ages import ratio
from ..cohorts.catalogue import MODELS, PYRAMID, TOTAL, model_name, score_name
from ..cohorts.results import AgeOutcome
from ..forecasting.fields import BASELINE
from ..forecasting.plans import Plans
from ..monitor import Monitor
from ..text import Fixed, listing, tr
from .ages_pyramid import pyramid, pyramids
from .forecast import headline
from .forecast_chart import OTHER_COLOURS, PURPLE, draw_scenarios, draw_series
from .page import Page
from .plans import add_plans
from .sureness import span

_MOST_CHARTED = 4  # regions
_MOST_BANDS = 8  # on their charts
_MOST_PYRAMIDS = 1000
_MOST_ROWS = 5000


def ages_report(
    outcome: AgeOutcome, plans: Plans, warnings: Sequence[str], title: str | None, monitor: Monitor
) -> Page:
    """The caller adds the settings."""
    result = outcome.baseline
    places = [place for place in result.by_size() if np.isfinite(result.population.forecast[place, -1])]
    page = Page(title or tr("Population by age and sex to {year}").format(year=result.years[-1]))
    page.key_figures(_key_figures(outcome, places[0]))
    regions = [place for place in places if place < outcome.region_count]
    page.paragraph(f"{headline(result, regions)} {outcome.summary()}", lead=True)
    others = {name: each.bands.population.values for name, each in outcome.scenarios.items() if name != BASELINE}
    add_plans(page, plans, result, others, places[0])
    page.warnings(warnings)
    page.heading(tr("Age bands over time"))
    for place in monitor.steps(places[:_MOST_CHARTED]):
        page.heading(result.name(place), 3)
        _band_charts(page, outcome, place)
    _band_table(page, outcome, places)
    _pyramids(page, outcome, places)
    page.appendix(tr("How the forecast was made"))
    page.paragraph(f"{model_name(outcome.model)}: {MODELS[outcome.model]}.")
    _backtests(page, outcome)
    return page


def _key_figures(outcome: AgeOutcome, largest: int) -> Iterator[tuple[str, str]]:
    """Regions are not added up here: an office's table often lists totals among them."""
    result = outcome.baseline
    start, end = result.years[[result.jump_off, -1]]
    for band, paths in list(result.series.items())[:_MOST_BANDS]:
        now, then = paths.values[largest, [result.jump_off, -1]]
        words = tr("people in {region} in {end}") if band == TOTAL else tr("aged {band}")
        change = tr(", {change:+.0%} on {start}").format(change=then / now - 1, start=start) if now > 0 else ""
        yield f"{then:,.0f}", words.format(region=result.name(largest), end=end, band=band) + change


def _band_charts(page: Page, outcome: AgeOutcome, place: int) -> None:
    result, bands = outcome.baseline, list(outcome.baseline.series)[:_MOST_BANDS]
    columns = min(len(bands), 4)
    rows = -(-len(bands) // columns)

    def draw(figure: Any) -> None:
        for position, band in enumerate(bands, 1):
            axes = figure.add_subplot(rows, columns, position)
            draw_series(axes, result.years, result.series[band], place)
            others = {name: each.bands.series[band] for name, each in outcome.scenarios.items() if name != BASELINE}
            draw_scenarios(axes, replace(result, scenarios=others), place)
            axes.set_title(score_name(band))
            axes.locator_params(axis="x", nbins=4)
        figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=7)

    page.figure(draw, tr("People by age in {region}.").format(region=result.name(place)), (9.6, 0.5 + 2.1 * rows))


def _band_table(page: Page, outcome: AgeOutcome, places: Sequence[int]) -> None:
    result, others = outcome.baseline, [name for name in outcome.scenarios if name != BASELINE]
    shown, rows = places[: _MOST_ROWS // len(result.series)], []
    for place in shown:
        for band, paths in result.series.items():
            now, then = paths.values[place, [result.jump_off, -1]]
            sure = span(paths.bounds["lower_80"][place, -1], paths.bounds["upper_80"][place, -1], tr("fixed"))
            people = [outcome.scenarios[name].bands.series[band].values[place, -1] for name in others]
            change = Fixed(100 * float(ratio(then - now, now, np.nan)), 1)
            figures = [Fixed(now, 0), Fixed(then, 0), change, sure, *(Fixed(each, 0) for each in people)]
            rows.append([result.name(place) if band == TOTAL else "", score_name(band), *figures])
    header = [tr("Region"), tr("Ages"), str(result.years[result.jump_off]), str(result.years[-1]), tr("Change, %")]
    page.heading(tr("Regions, largest first"))
    page.table([*header, tr("80% range"), *others], rows)
    if len(shown) < len(places):
        page.paragraph(tr("These are the largest {count:,}; the forecast table has them all.").format(count=len(shown)))


def _pyramids(page: Page, outcome: AgeOutcome, places: Sequence[int]) -> None:
    result, shown = outcome.baseline, places[:_MOST_PYRAMIDS]
    moments = [result.jump_off, -1]
    groups = outcome.scenarios[BASELINE].groups.map(lambda values: values[:, moments])
    people, years = np.fmax(groups.values, groups.fitted), result.years[moments].tolist()
    page.heading(tr("Pyramids"))
    key = tr(
        "The bars are the people of {end} in five-year groups, and the line is {start}. The top bar is open-ended."
    )
    page.paragraph(key.format(start=years[0], end=years[1]))
    drawings = (
        pyramid(result.name(place), people[place, 0], people[place, 1], outcome.starts, outcome.sexes)
        for place in shown
    )
    page.markup(pyramids(drawings))
    if len(shown) < len(places):
        page.paragraph(tr("These are the largest {count:,}; the forecast table has them all.").format(count=len(shown)))


def _backtests(page: Page, outcome: AgeOutcome) -> None:
    if (ahead := outcome.tested_ahead) is None:
        return
    page.heading(tr("How well it forecast the past"), 3)
    method = tr(
        "Each model saw only the counts up to {years}, and was scored on what followed. The pyramid's error adds up "
        "the errors of all five-year groups and sexes, as a share of the region's people. A band's error is a share "
        "of the band. Both are averaged over the regions."
    )
    page.paragraph(method.format(years=listing(outcome.origins)))
    page.figure(partial(_draw_errors, outcome), tr("The pyramid's error, by years ahead."), (9, 3))
    rows = (
        [
            score_name(name),
            *(Fixed(scores[name].by_horizon.get(ahead, np.nan), 1) for scores in outcome.scores.values()),
        ]
        for name in outcome.scores[outcome.model]
    )
    page.table([tr("Error {ahead} years ahead, %").format(ahead=ahead), *map(model_name, outcome.scores)], rows)


def _draw_errors(outcome: AgeOutcome, figure: Any) -> None:
    axes = figure.add_subplot()
    for (model, scores), colour in zip(outcome.scores.items(), (PURPLE, OTHER_COLOURS[-1]), strict=False):
        errors = scores[PYRAMID].by_horizon
        axes.plot(list(errors), list(errors.values()), "o-", color=colour, markersize=4, label=model_name(model))
    axes.set(xlabel=tr("Years ahead"), ylabel=tr("Error, %"), xlim=(0, None), ylim=(0, None))
    axes.locator_params(axis="x", integer=True)
    axes.legend()
