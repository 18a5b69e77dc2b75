"""The report of a decomposition, or of a comparison of models."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from ..mapping.comparison import REFIT_FOLDS, Assessment, Comparison
from ..mapping.comparison_tables import (
    ERROR_CLASS_FIELDS,
    coefficients,
    density_class_names,
    error_class_names,
    ranking,
)
from ..mapping.overview import legend_breaks
from ..models.zone_means import INTERCEPT
from ..monitor import SILENT, Monitor
from ..palette import ACCENT, ERRORS, MUTED, PEOPLE
from ..scores import METRICS, relative_error, zeros_note
from ..tables.table import Array, Table
from ..text import Fixed, tr
from .maps import add_people_legend, add_scale_bar, draw_errors, draw_people
from .page import Page

_METRIC_NAMES = ("R²", "RMSE", "MABE", "MAPE %")
_DECIMALS = {"r2": 3, "rmse": 1, "mabe": 1, "mape": 1, "seconds": 2}
_MOST_BARS = 20


def mapping_report(comparison: Comparison, settings: Mapping[str, str], monitor: Monitor = SILENT) -> Page:
    best, table = comparison.assessments[0], ranking(comparison)
    zones = best.decomposition.zones
    page = Page(tr("Where people live: {layer}").format(layer=zones.layer))
    summary = tr("{people:,.0f} people in {zones:,} zones, mapped with the model {model}.")
    summary = summary.format(people=np.nansum(zones.population), zones=len(zones), model=best.model)
    if len(comparison.assessments) > 1:
        summary += " " + tr("It did best of {count} models.").format(count=len(comparison.assessments))
    page.paragraph(f"{summary} {best.decomposition.verdict()}", lead=True)
    for section in monitor.steps([_maps, _ranking, _zone_errors, _classes, _factors]):
        section(page, comparison, table)
    page.settings(settings)
    return page


def _maps(page: Page, comparison: Comparison, _: Table) -> None:
    best, assessments = comparison.assessments[0], comparison.assessments
    breaks, (height, width) = legend_breaks(best.overview.density), best.overview.density.shape
    shape = float(np.clip(height / width, 0.35, 1.1))

    def draw_best(figure: Any) -> None:
        axes = figure.subplots()
        add_people_legend(figure, draw_people(axes, best.overview, breaks, best.decomposition.zones), axes)
        add_scale_bar(axes)

    def draw_all(figure: Any) -> None:
        panels = figure.subplots(rows, 4, squeeze=False).ravel()
        for axes in panels:
            axes.set_axis_off()
        for axes, assessment in zip(panels, assessments, strict=False):
            image = draw_people(axes, assessment.overview, breaks)
            axes.set_title(assessment.model)
        add_people_legend(figure, image, panels)

    page.figure(draw_best, tr("Density by {model}. North is up.").format(model=best.model), (9, 7.4 * shape + 0.4))
    if len(assessments) > 1:
        rows = -(-len(assessments) // 4)
        page.figure(
            draw_all, tr("Each model's map, from the best to the worst."), (9, rows * (1.9 * shape + 0.3) + 0.3)
        )


def _ranking(page: Page, comparison: Comparison, table: Table) -> None:
    count, columns = len(comparison.assessments), table.columns
    page.heading(tr("How far to trust it"))
    page.paragraph(
        tr(
            "Neighbouring zones are merged in pairs, the model is trained again on the pairs, and their people are "
            "split back into the real zones. Misplaced is the share of people who land in the wrong zone: lower is "
            "better."
        )
    )
    bars = dict(zip(columns["model"][:count].tolist(), columns["misplaced"][:count].tolist(), strict=True))
    bars.setdefault("areal", columns["by_area"][0])
    if not np.isnan(list(bars.values())).all():
        draw = partial(_draw_bars, bars=bars, label=tr("People misplaced, %"), muted=["areal"])
        page.figure(draw, tr("The merged-zone test. areal spreads by area alone."), (9, 0.7 + 0.25 * len(bars)))
    scores = {
        "": tr(
            "Zone density in people per km², cross-validated: ten folds for the paper's twelve models, whose settings "
            "were chosen on the same folds, and {folds} for the others."
        ).format(folds=REFIT_FOLDS),
        "fit_": tr("Zone density, in-sample. These flatter a flexible model."),
        "sum_": tr("People in each zone before rescaling, in-sample.") + zeros_note(columns["zero_zones"][0]),
    }
    for prefix, text in scores.items():
        if f"{prefix}r2" in columns:
            page.paragraph(text)
            page.table(
                [tr("Model"), *_METRIC_NAMES], _rows(table, ["model", *(prefix + name for name in METRICS)])[:count]
            )
    extra = {"seconds": tr("Seconds")} if np.isfinite(columns["seconds"]).any() else {}
    extra |= {"failure": tr("Why it failed")} if comparison.failures else {}
    page.table([tr("Model"), tr("Chosen settings"), *extra.values()], _rows(table, ["model", "settings", *extra]))


def _zone_errors(page: Page, comparison: Comparison, _: Table) -> None:
    result = comparison.assessments[0].decomposition
    census = result.zones.population
    estimates = {
        tr("Merged-zone test"): result.fit.merged,
        tr("Sums before rescaling (in-sample)"): result.unrescaled,
    }

    def draw_scatter(figure: Any) -> None:
        for axes, (title, estimate) in zip(figure.subplots(1, 2), estimates.items(), strict=True):
            axes.axline((0, 0), slope=1, color=MUTED, linewidth=0.8)
            axes.scatter(census, estimate, 12, ACCENT, alpha=0.6, linewidths=0, rasterized=len(census) > 2000)
            axes.set(title=title, xlabel=tr("Census"), ylabel=tr("Predicted"), xlim=0, ylim=0)
            axes.locator_params(nbins=5, integer=True)
            for axis in (axes.xaxis, axes.yaxis):
                axis.set_major_formatter("{x:,.0f}")

    def draw_maps(figure: Any) -> None:
        for axes, (title, estimate) in zip(figure.subplots(1, 2), estimates.items(), strict=True):
            draw_errors(figure, axes, result.zones, relative_error(estimate, census))
            axes.set_title(title)

    page.heading(tr("Errors by zone: {model}").format(model=result.model))
    page.figure(draw_scatter, tr("Each dot is a zone. On the line, prediction and census agree."))
    page.figure(draw_maps, tr("Red is too many people and blue too few. Grey zones are empty, unknown or untested."))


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

    page.heading(tr("Classes of error and of density"))
    page.figure(draw, tr("The classes of the Guangzhou study."), (9, 1.2 + 0.25 * count))


def _legible_on(colour: str) -> str:
    return "white" if np.dot(list(bytes.fromhex(colour[1:])), (0.3, 0.59, 0.11)) < 128 else "black"


def _factors(page: Page, comparison: Comparison, _: Table) -> None:
    explained = [each for each in comparison.assessments if len(coefficients([each]))]
    if not explained:
        return
    page.heading(tr("What guides the map"))
    _chart_factors(page, explained[0])
    columns = coefficients(explained).columns
    linear = np.isfinite(columns["coefficient"])
    if linear.any():
        names = [
            model if label is None else f"{model} ({label})"
            for model, label in zip(columns["model"], columns["zone_class"], strict=True)
        ]
        slopes = {
            (names[row], columns["factor"][row]): float(columns["coefficient"][row]) for row in np.flatnonzero(linear)
        }
        models, factors = (list(dict.fromkeys(keys)) for keys in zip(*slopes, strict=True))
        page.paragraph(tr("Coefficients of the linear models: people per km², for factors scaled from 0 to 1."))
        page.table(
            [tr("Factor"), *models],
            [[factor, *(slopes.get((model, factor)) for model in models)] for factor in factors],
        )


def _chart_factors(page: Page, assessment: Assessment) -> None:
    table = coefficients([assessment])
    for label in dict.fromkeys(table.columns["zone_class"].tolist()):
        columns = table.rows(
            np.asarray((table.columns["zone_class"] == label) & (table.columns["factor"] != INTERCEPT))
        ).columns
        linear = np.isfinite(columns["coefficient"]).any()
        values: Array = columns["coefficient"] if linear else 100 * columns["importance"]
        top = np.argsort(-np.abs(values), kind="stable")[:_MOST_BARS]
        bars = dict(zip(columns["factor"][top].tolist(), values[top].tolist(), strict=True))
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
