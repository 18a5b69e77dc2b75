"""The tests and scores of one model or several, for readers who want the statistics."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from ..legend import error_shades
from ..mapping.comparison import Assessment, Comparison
from ..mapping.comparison_tables import (
    ERROR_CLASS_FIELDS,
    coefficients,
    density_class_names,
    error_class_names,
    ranking,
)
from ..mapping.training import REFIT_FOLDS
from ..models.catalogue import MODELS
from ..models.zone_means import INTERCEPT
from ..monitor import Monitor
from ..palette import ACCENT, ERRORS, MUTED, PEOPLE
from ..scores import METRICS, relative_error, zeros_note
from ..tables.table import Array, Table
from ..text import Fixed, tr
from .maps import add_legend, fill_areas, frame
from .page import Page

_METRIC_NAMES = ("R²", "RMSE", "MABE", "MAPE %")
_DECIMALS = {"r2": 3, "rmse": 1, "mabe": 1, "mape": 1, "seconds": 2}
_MOST_BARS = 15


def add_assessment(page: Page, comparison: Comparison, factor_titles: Mapping[str, str], monitor: Monitor) -> None:
    table = ranking(comparison)
    _zone_errors(page, comparison)
    monitor.progress(0.3)
    _scores(page, comparison, table)
    _classes(page, comparison, table)
    monitor.progress(0.7)
    _factors(page, comparison, factor_titles)


def add_ranking(page: Page, comparison: Comparison) -> None:
    bars = {each.model: each.expected_misplaced for each in comparison.assessments}
    bars.setdefault("areal", comparison.assessments[0].decomposition.expected_misplaced[1])
    page.heading(tr("The ranking"))
    basis = tr("A model's expected error rests on how far its map is from that of auto, and on the merged-zone test.")
    page.paragraph(f"{basis} {_merged_zone_test()}")
    titles = {model: f"{MODELS[model].label} ({model})" for model in bars}
    named, label = {titles[model]: error for model, error in bars.items()}, tr("People expected in the wrong cell, %")
    draw = partial(_draw_bars, bars=named, label=label, muted=[titles["areal"]])
    page.figure(draw, tr("Lower is better."), (9, 0.7 + 0.25 * len(bars)))


def _merged_zone_test() -> str:
    return tr(
        "In the merged-zone test, neighbouring zones are merged in pairs. The model learns from the pairs alone, and "
        "splits their people back into the real zones, whose counts it has not seen."
    )


def _scores(page: Page, comparison: Comparison, table: Table) -> None:
    count, columns = len(comparison.assessments), table.columns
    page.heading(tr("Scores of the fit"))
    page.paragraph(
        tr(
            "These are the measures of a study of twelve regression methods in Guangzhou, so that results can be set "
            "beside it. R² is 1 for a perfect fit. RMSE and MABE are typical errors, and MAPE is the mean error in "
            "percent. They are about whole zones, and do not say how well people are placed within them."
        )
    )
    scores = {
        "": tr(
            "Zone density in people per km², with each zone held out: ten folds for the twelve regression methods, "
            "whose settings were chosen on the same folds, and {folds} for the others."
        ).format(folds=REFIT_FOLDS),
        "fit_": tr("Zone density, in-sample: of the zones that the model learned from, which flatters it."),
        "sum_": tr("The model's own sum for each zone, before it is scaled to the count: in-sample, which flatters it.")
        + zeros_note(columns["zero_zones"][0]),
    }
    for prefix, text in scores.items():
        if f"{prefix}r2" in columns:
            rows = _rows(table, ["model", *(prefix + name for name in METRICS)])[:count]
            page.table([tr("Model"), *_METRIC_NAMES], rows, caption=text)
    extra = {"seconds": tr("Seconds")} if np.isfinite(columns["seconds"]).any() else {}
    extra |= {"failure": tr("Why it failed")} if comparison.failures else {}
    if extra or any(columns["settings"]):
        page.table([tr("Model"), tr("Chosen settings"), *extra.values()], _rows(table, ["model", "settings", *extra]))


def _zone_errors(page: Page, comparison: Comparison) -> None:
    result = comparison.assessments[0].decomposition
    (ours, by_area), zones, estimate = result.merged_scores, result.zones, result.fit.merged
    if np.isnan(ours.misplaced):
        return

    def draw(figure: Any) -> None:
        dots, areas = figure.subplots(1, 2)
        dots.axline((0, 0), slope=1, color=MUTED, linewidth=0.8)
        dots.scatter(zones.population, estimate, 12, ACCENT, alpha=0.6, linewidths=0, rasterized=len(zones) > 1000)
        dots.set(xlabel=tr("Counted"), ylabel=tr("In the test"), xlim=0, ylim=0)
        dots.locator_params(nbins=4, integer=True)
        for axis in (dots.xaxis, dots.yaxis):
            axis.set_major_formatter("{x:,.0f}")
        fill_areas(areas, zones.shapes, relative_error(estimate, zones.population), error_shades())
        frame(areas, zones.bounds)
        add_legend(areas, error_shades()[::-1], loc="center left", bbox_to_anchor=(1, 0.5))

    message = tr(
        "Of the people of {count:,} zones, {ours:.1f}% landed in the wrong one, against {by_area:.1f}% by area."
    )
    page.heading(tr("A test of {model} on the zones").format(model=result.model))
    page.paragraph(
        f"{_merged_zone_test()} {message.format(count=ours.count, ours=ours.misplaced, by_area=by_area.misplaced)}"
    )
    caption = tr("Each dot is a zone. Red zones got too many people and blue too few; grey ones are empty or untested.")
    page.figure(draw, caption, (9, 3.6))


def _classes(page: Page, comparison: Comparison, table: Table) -> None:
    count = len(comparison.assessments)
    names = density_class_names(comparison.assessments[0].overview.density_classes)
    shades = [PEOPLE[round(place)] for place in np.linspace(1, len(PEOPLE) - 2, len(names))]
    charts = {
        tr("Zones by relative error of their sums, %"): (
            ERROR_CLASS_FIELDS,
            error_class_names(),
            [ERRORS[1], "#d9d9d9", ERRORS[-2]],
        ),
        tr("Cells by people per km², %"): ([f"cells_{number + 1}" for number in range(len(names))], names, shades),
    }

    def draw(figure: Any) -> None:
        for axes, (title, (fields, labels, colours)) in zip(
            figure.subplots(1, 2, sharey=True), charts.items(), strict=True
        ):
            left = np.zeros(count)
            for field, label, colour in zip(fields, labels, colours, strict=True):
                shares = np.nan_to_num(table.columns[field][:count])
                bars = axes.barh(table.columns["model"][:count].tolist(), shares, left=left, color=colour, label=label)
                texts = [f"{share:.0f}" * bool(share >= 6) for share in shares]
                axes.bar_label(bars, texts, label_type="center", color=_legible_on(colour))
                left = left + shares
            axes.set(xlim=(0, 100), ylim=(count - 0.5, -0.5), xlabel=title)
            axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, columnspacing=1, handlelength=1)

    page.figure(draw, tr("The same study's classes of error, in-sample, and of density."), (9, 1.2 + 0.25 * count))


def _legible_on(colour: str) -> str:
    return "white" if np.dot(list(bytes.fromhex(colour[1:])), (0.3, 0.59, 0.11)) < 128 else "black"


def _factors(page: Page, comparison: Comparison, titles: Mapping[str, str]) -> None:
    explained = [each for each in comparison.assessments if len(coefficients([each]))]
    if not explained:
        return
    page.heading(tr("The factors"))
    _chart_factors(page, explained[0], titles)
    columns = coefficients(explained).columns
    linear = np.isfinite(columns["coefficient"])
    if linear.any():
        names = [
            model if label is None else f"{model} ({label})"
            for model, label in zip(columns["model"], columns["zone_class"], strict=True)
        ]
        slopes = {
            (names[row], columns["factor"][row]): Fixed(columns["coefficient"][row], 0)
            for row in np.flatnonzero(linear)
        }
        models, factors = (list(dict.fromkeys(keys)) for keys in zip(*slopes, strict=True))
        page.table(
            [tr("Factor"), *models],
            [[factor, *(slopes.get((model, factor)) for model in models)] for factor in factors],
            caption=tr("Coefficients of the linear models: people per km², for factors scaled from 0 to 1."),
        )


def _chart_factors(page: Page, assessment: Assessment, titles: Mapping[str, str]) -> None:
    table = coefficients([assessment])
    for label in dict.fromkeys(table.columns["zone_class"].tolist()):
        columns = table.rows(
            np.asarray((table.columns["zone_class"] == label) & (table.columns["factor"] != INTERCEPT))
        ).columns
        linear = np.isfinite(columns["coefficient"]).any()
        values: Array = columns["coefficient"] if linear else 100 * columns["importance"]
        top = np.argsort(-np.abs(values), kind="stable")[:_MOST_BARS]
        bars = {titles.get(columns["factor"][row], columns["factor"][row]): float(values[row]) for row in top}
        draw = partial(_draw_bars, bars=bars, label=tr("Coefficient") if linear else tr("Share of the model's gain, %"))
        name = assessment.model if label is None else f"{assessment.model} ({label})"
        page.figure(draw, tr("The factors that count most in {model}.").format(model=name), (9, 0.7 + 0.22 * len(bars)))


def _draw_bars(figure: Any, bars: Mapping[str, float], label: str, muted: Sequence[str] = ()) -> None:
    axes = figure.subplots()
    drawn = axes.barh(list(bars), list(bars.values()), color=[MUTED if name in muted else ACCENT for name in bars])
    axes.bar_label(drawn, fmt="{:,.1f}", padding=3)
    axes.set(xlabel=label, ylim=(len(bars) - 0.5, -0.5), xmargin=0.15)


def _rows(table: Table, fields: Sequence[str]) -> list[tuple[object, ...]]:
    def shown(field: str) -> list[object]:
        values, decimals = table.columns[field].tolist(), _DECIMALS.get(field.rpartition("_")[2])
        return list(values) if decimals is None else [Fixed(value, decimals) for value in values]

    return list(zip(*map(shown, fields), strict=True))
