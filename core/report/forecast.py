"""The report of `forecast` and `compareforecasts`. It charts a few regions and summarises the rest."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import cycle
from typing import Any

import numpy as np

from ..forecasting.fields import BOUNDS
from ..forecasting.gaps import mean_of_known
from ..forecasting.importance import Importance
from ..forecasting.plans import Plans
from ..forecasting.results import Forecast, Outcome
from ..monitor import Monitor
from ..text import Fixed, listing, tr
from .forecast_chart import BAND, OTHER_COLOURS, PURPLE, draw_path, draw_scenarios, draw_series
from .maps import shortened
from .page import Page
from .plans import add_plans

_MOST_CHARTS = 12
_MOST_VARIABLES = 12
_MOST_ROWS = 5000
_LONGEST_NAME = 32


def forecast_report(
    outcomes: Sequence[Outcome],
    importance: Importance,
    plans: Plans,
    warnings: Sequence[str],
    title: str | None,
    monitor: Monitor,
) -> Page:
    """`outcomes` are best first. The caller adds the settings."""
    best, result = outcomes[0], outcomes[0].forecast
    page = Page(title or tr("Population forecast to {year}").format(year=result.years[-1]))
    page.key_figures(_key_figures(best))
    page.paragraph(f"{headline(result, _own(best))} {best.summary()}", lead=True)
    add_plans(page, plans, result, {name: each.values for name, each in result.scenarios.items()}, _current(best)[0])
    page.heading(tr("Population"))
    for caption, regions in _chosen_regions(best):
        monitor.check()
        _chart_grid(page, outcomes, regions, result.population_field, caption)
    if best.region_count > _MOST_CHARTS:
        caption = tr("Every region's forecast change, against its size in {year}.")
        page.figure(partial(_draw_changes, best), caption.format(year=result.years[result.jump_off]), (9, 3.4))
    _region_table(page, best)
    page.warnings(warnings)
    for variable in monitor.steps(importance.variables[:_MOST_VARIABLES]):
        page.heading(variable)
        caption = tr("{variable} in the largest regions.").format(variable=variable)
        _chart_grid(page, outcomes, _own(best)[:6], variable, caption)
    page.appendix(tr("How the forecast was made"))
    _errors(page, outcomes)
    if importance.variables:
        _importance(page, importance, result.region_names)
    return page


def _own(outcome: Outcome) -> list[int]:
    """The regions that are not parents, largest first."""
    return [region for region in _current(outcome) if region < outcome.region_count]


def _current(outcome: Outcome) -> list[int]:
    """Largest first, without the regions that were merged into others."""
    has_future = np.isfinite(outcome.forecast.population.forecast[:, -1])
    return [region for region in outcome.forecast.by_size() if has_future[region]]


def _key_figures(outcome: Outcome) -> list[tuple[str, str]]:
    """Of the largest parent, or else the largest region."""
    result, largest, score = outcome.forecast, _current(outcome)[0], outcome.score
    start, end = result.years[[result.jump_off, -1]]
    where = tr("people in {region} in {year}").format(region=result.name(largest), year=end)
    figures = [(f"{result.population.forecast[largest, -1]:,.0f}", where)]
    if np.isfinite(change := result.change_pct[largest]):
        figures.append((f"{change:+.1f}%", tr("since {year}").format(year=start)))
    if (ahead := score.nearest(outcome.horizon)) and score.metric == "mape":
        words = tr("a region's mean error in backtests, {ahead} years ahead").format(ahead=ahead)
        figures.append((f"{score.by_horizon[ahead]:.1f}%", words))
    return figures


def headline(result: Forecast, regions: Sequence[int]) -> str:
    """Regions are not added up here: an office's table often lists totals among them."""
    count, change = len(regions), result.change_pct[list(regions)]
    now, then = result.population.values[regions[0], [result.jump_off, -1]]
    message = (
        tr("The population goes from {now:,.0f} in {start} to {then:,.0f} in {end}.")
        if count == 1
        else tr("Of {count:,} regions, {up:,} grow and {down:,} shrink from {start} to {end}.")
    )
    up, down, (start, end) = (change > 1e-6).sum(), (change < -1e-6).sum(), result.years[[result.jump_off, -1]]
    return message.format(count=count, up=up, down=down, now=now, then=then, start=start, end=end)


def _chosen_regions(outcome: Outcome) -> list[tuple[str, list[int]]]:
    regions, result = _own(outcome), outcome.forecast
    parents = [region for region in _current(outcome) if region >= outcome.region_count]
    groups = [(tr("The largest parents, as the sums of their regions."), parents[:6])] if parents else []
    if len(regions) <= _MOST_CHARTS:
        return [(tr("Each region's population."), regions), *groups]
    change = np.nan_to_num(result.change_pct)
    ranked = sorted(regions[6:], key=lambda region: -change[region])
    return [
        (tr("The six largest regions."), regions[:6]),
        (
            tr("Of the others, the three that change most upward, and the three most downward."),
            ranked[:3] + ranked[-3:],
        ),
        *groups,
    ]


def _chart_grid(page: Page, outcomes: Sequence[Outcome], regions: Sequence[int], variable: str, caption: str) -> None:
    columns = min(len(regions), 3)
    rows, result = -(-len(regions) // columns), outcomes[0].forecast

    def draw(figure: Any) -> None:
        legend: dict[str, Any] = {}
        for place, region in enumerate(regions, 1):
            axes = figure.add_subplot(rows, columns, place)
            draw_series(axes, result.years, result.series[variable], region)
            for rival, colour in zip(outcomes[1:], cycle(OTHER_COLOURS)):
                draw_path(axes, result.years, rival.forecast.series[variable], region, colour, rival.model)
            if variable == result.population_field:
                draw_scenarios(axes, result, region)
            axes.set_title(shortened(result.name(region), _LONGEST_NAME))
            handles, labels = axes.get_legend_handles_labels()
            legend |= dict(zip(labels, handles, strict=True))
        labels = [f"{text} ({outcomes[0].model})" if text == tr("Forecast") else text for text in legend]
        figure.legend(list(legend.values()), labels, loc="outside lower center", ncols=6)

    page.figure(draw, caption, (9.6, 0.6 + rows * (2.3 if columns == 3 else 3.2)))


def _draw_changes(outcome: Outcome, figure: Any) -> None:
    result, count = outcome.forecast, outcome.region_count
    axes, many = figure.add_subplot(), count > 300
    size, change = result.population.values[:count, result.jump_off], result.change_pct[:count]
    axes.axhline(0, color="#888888", linewidth=0.7)
    axes.scatter(size, change, s=6 if many else 20, color=PURPLE, alpha=0.35 if many else 0.8, lw=0, rasterized=many)
    axes.set(xscale="log", xlabel=tr("Population"), ylabel=tr("Change to {year}, %").format(year=result.years[-1]))
    axes.xaxis.set_major_formatter("{x:,.12g}")
    axes.xaxis.set_minor_formatter("")


def _region_table(page: Page, outcome: Outcome) -> None:
    result = outcome.forecast
    start, change = result.jump_off, [Fixed(value, 1) for value in result.change_pct]
    people = result.population.values[:, [start, -1]].tolist()
    bounds = np.column_stack([result.population.bounds[name][:, -1] for name in BOUNDS]).tolist()
    header = [str(result.years[start]), str(result.years[-1]), tr("Change, %")]
    header += [tr("80% from"), tr("80% to"), tr("95% from"), tr("95% to")]
    page.heading(tr("Regions, largest first"))
    current = _current(outcome)
    shown, ids = current[:_MOST_ROWS], [tr("Id")] if result.region_names else []
    labels = {row: [result.name(row), result.regions[row]] if ids else [result.name(row)] for row in shown}
    simpler = Counter(model for model in result.models if model != outcome.model)
    models = {row: [result.models[row]] if simpler else [] for row in shown}
    rows = ([*labels[row], *people[row], change[row], *bounds[row], *models[row]] for row in shown)
    page.table([tr("Region"), *ids, *header, *([tr("Model")] if simpler else [])], rows)
    if len(shown) < len(current):
        page.paragraph(tr("These are the largest {count:,}; the forecast table has them all.").format(count=len(shown)))
    if simpler:
        counts = listing(f"{model} ({count})" for model, count in simpler.items())
        page.paragraph(tr("Regions too short for the model got a simpler one: {models}.").format(models=counts))
    if result.scenarios:
        ends = {name: each.population.values[:, -1] for name, each in result.by_scenario().items()}
        table = np.column_stack(list(ends.values()))
        page.heading(tr("Scenarios in {year}").format(year=result.years[-1]))
        rows = ([*labels[row], *(Fixed(end, 0) for end in table[row])] for row in shown if np.ptp(table[row]) > 0)
        page.table([tr("Region"), *ids, *ends], rows)


def _draw_errors(outcomes: Sequence[Outcome], figure: Any) -> None:
    axes, best = figure.add_subplot(), outcomes[0]
    for outcome, colour in zip(outcomes, cycle([PURPLE, *OTHER_COLOURS])):
        axes.plot(*zip(*outcome.score.by_horizon.items(), strict=True), ".-", color=colour, label=outcome.model)
    if (reach := max(best.score.by_horizon)) < best.horizon:
        axes.axvspan(reach, best.horizon, color=BAND, alpha=0.12, linewidth=0, label=tr("Beyond the backtests"))
    unit = tr("Mean error, %") if best.score.metric == "mape" else tr("Mean error, people")
    axes.set(xlabel=tr("Years ahead"), ylabel=unit, xlim=(0, None), ylim=(0, None))
    axes.locator_params(axis="x", integer=True)
    axes.legend()


def _errors(page: Page, outcomes: Sequence[Outcome]) -> None:
    best = outcomes[0]
    metrics = [f"{score.variable} ({score.metric.upper()})" for score in best.scores[best.window].values()]
    page.heading(tr("Errors"))
    page.paragraph(
        tr(
            "A backtest fits the model up to an earlier year and scores it on what followed. The in-sample error is "
            "that of the fit to years that the model has seen, so it flatters. MAPE is in per cent; MAE, in the "
            "variable's own unit, stands in where a value is zero."
        )
    )
    if best.score.by_horizon:
        caption = tr("The population's error by the number of years ahead, in backtests from {years}.")
        page.figure(partial(_draw_errors, outcomes), caption.format(years=listing(best.origins)), (9, 3))
    titles = {
        "backtest": tr("Backtest, all years ahead"),
        "one_year": tr("Backtest, one year ahead"),
        "in_sample": tr("In sample, one year ahead"),
    }
    averaged = sum(score.metric == "mape" for score in best.scores[best.window].values()) > 1
    for column, title in titles.items():
        rows = []
        for outcome in outcomes:
            for window, scores in outcome.scores.items():
                errors = [getattr(score, column) for score in scores.values()]
                percentages = [
                    error for error, score in zip(errors, scores.values(), strict=True) if score.metric == "mape"
                ]
                average = [float(mean_of_known(np.array(percentages)))] * averaged
                rows.append([outcome.model, window, window == outcome.window, *errors, *average])
        page.heading(title, 3)
        page.table([tr("Model"), tr("Window"), tr("Used"), *metrics, *[tr("Average MAPE")] * averaged], rows)
    for outcome in outcomes:
        if len(outcome.weights) > 1:
            shares = listing(f"{name} {share:.0%}" for name, share in outcome.weights.items())
            page.paragraph(tr("The blend in {model}: {shares}.").format(model=outcome.model, shares=shares))


def _importance(page: Page, importance: Importance, names: Mapping[str, str]) -> None:
    means = np.nan_to_num(mean_of_known(importance.shares, 1))
    added = tr("With the forecast of {model}")
    panels = [(tr("Observed years"), means[0, 0])]
    panels += [(added.format(model=model), means[place, 1]) for place, model in enumerate(importance.models)]
    columns = 2
    rows, bars = -(-len(panels) // columns), min(len(importance.variables), _MOST_VARIABLES)

    def draw(figure: Any) -> None:
        for place, (title, shares) in enumerate(panels, 1):
            axes, order = figure.add_subplot(rows, columns, place), np.argsort(shares)[-bars:]
            names = [shortened(importance.variables[variable], _LONGEST_NAME) for variable in order]
            axes.bar_label(axes.barh(range(bars), 100 * shares[order], color=PURPLE), fmt="%.0f%%", padding=2)
            axes.set_yticks(range(bars), names)
            axes.set(title=title, xlim=(0, 115), xticks=[])
            axes.spines["bottom"].set_visible(False)

    page.heading(tr("Importance"))
    caption = tr(
        "Each variable's share of XGBoost's gain in a fit to one region's population, averaged over the largest "
        "{count:,} regions. It shows what moves with the population, not what causes it."
    )
    page.figure(draw, caption.format(count=len(importance.regions)), (9.6, rows * (0.6 + 0.3 * bars)))
    table = []
    for place, region in enumerate(importance.regions[:_MOST_CHARTS]):
        rankings = [importance.shares[0, place, 0], *importance.shares[:, place, 1]]
        for (title, _), shares in zip(panels, rankings, strict=True):
            table.append([names.get(region, region), title, _ranking(shares, importance.variables)])
    page.table([tr("Region"), tr("Years"), tr("Ranking")], table)


def _ranking(shares: Any, variables: Sequence[str]) -> str:
    return listing((f"{variables[place]} {shares[place]:.0%}" for place in np.argsort(-shares) if shares[place] > 0), 5)
