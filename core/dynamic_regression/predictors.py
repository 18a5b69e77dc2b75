"""The predictors' future: the user's scenario as far as it goes, then their own ARIMA forecasts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arima.fitting import orders_for
from ..arima.forecast import forecast_many
from ..arima.intervals import LEVELS, NORMAL_WIDTHS, half_widths
from ..monitor import Monitor
from ..tables.table import Array
from .design import Design
from .frameworks import Terms
from .model import Regression
from .selection import effects


@dataclass(frozen=True)
class Trend:
    """A predictor's own forecast from its `past` values, as changes from the last, and its one-step errors."""

    past: Array
    rise: Array
    errors: Array


@dataclass(frozen=True)
class PredictorForecast:
    """`values` (steps ahead, fields) and `widths` (LEVELS, steps ahead, fields), which are 0 within the scenario.

    `correlation` (fields, fields) is that of the forecasts' errors.
    """

    values: Array
    widths: Array
    correlation: Array


def fields_of(terms: Terms) -> list[int]:
    return sorted({number for term in terms for number in term})


def forecast_trends(pasts: Sequence[tuple[Array, int]], monitor: Monitor) -> list[Trend]:
    """For each series and number of steps ahead."""
    batches, trends = defaultdict(list), {}
    for number, (past, steps) in enumerate(pasts):
        batches[len(past), steps].append(number)
    for (_, steps), numbers in batches.items():
        levels = np.array([pasts[number][0] for number in numbers])
        futures, fits = forecast_many(levels, steps, monitor.quiet())
        for number, past, future, fitted in zip(numbers, levels, futures, fits, strict=True):
            trends[number] = Trend(past, future - past[-1], (past - fitted)[1:])
    return [trends[number] for number in range(len(pasts))]


def training_past(design: Design, number: int) -> Array:
    """A predictor as it was known when the test began: a gap at the end must not take a later value."""
    past = design.predictors[: design.training, number].copy()
    last = np.flatnonzero(design.given[: design.training, number])[-1:]
    if len(last):
        past[last[0] :] = past[last[0]]
    return past


def forecast_predictors(design: Design, trends: dict[int, Trend]) -> PredictorForecast:
    """`trends` are by field, for those that the model uses."""
    steps, count = design.scenario.shape
    values, widths, correlation = design.scenario.copy(), np.zeros((len(LEVELS), steps, count)), np.eye(count)
    for number, trend in trends.items():
        stated = int(np.isfinite(values[:, number]).sum())
        if stated == steps:
            continue
        start = values[stated - 1, number] - trend.rise[stated - 1] if stated else trend.past[-1]
        values[stated:, number] = np.maximum(start + trend.rise[stated:], design.floors[number])
        changes, left = np.diff(trend.past)[:, None], steps - stated
        orders = orders_for(len(changes), 1)
        widths[:, stated:, number] = half_widths(changes, np.zeros((left, 0)), orders, trend.rise[:left])
    if trends:
        errors = np.array([trend.errors for trend in trends.values()])
        unit = errors / np.maximum(np.linalg.norm(errors, axis=1, keepdims=True), np.finfo(float).tiny)
        correlation[np.ix_(list(trends), list(trends))] = unit @ unit.T
    return PredictorForecast(values, widths, correlation)


def carried_variance(model: Regression, future: PredictorForecast, design: Design) -> Array:
    """The variance, by step ahead, that the predictors' forecasts pass on to the population's."""
    deviations = future.widths[-1] / NORMAL_WIDTHS[-1]
    for number in set(design.flows) & set(fields_of(model.terms)):
        deviations[:, number] = design.step * _summed(deviations[:, number], design.predictors[:, number])
    passed = effects(model, future.values) * deviations
    variance = (passed @ future.correlation * passed).sum(1)
    for term, slope in zip(model.terms, model.slopes, strict=True):
        if len(term) > 1 and design.lag(term) is None:  # the product of the two errors
            variance += (slope * deviations[:, term].prod(1)) ** 2 * (1 + future.correlation[term] ** 2)
    return np.asarray(np.maximum(variance, 0))


def _summed(deviations: Array, past: Array) -> Array:
    """The standard deviation of a flow's running sum. Its errors persist as much as its past values did."""
    centred, steps = past - past.mean(), np.arange(len(deviations))
    persistence = np.clip(centred[1:] @ centred[:-1] / (centred @ centred or 1), 0, 1)
    correlation = np.maximum(persistence ** np.abs(steps[:, None] - steps), 1 / len(past))
    return np.asarray(np.sqrt((np.outer(deviations, deviations) * correlation).cumsum(0).cumsum(1).diagonal()))
