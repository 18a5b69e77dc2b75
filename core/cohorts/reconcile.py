"""From the regions' cohorts to what users see: on the calendar, under the controls, with parents, bands and bounds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..forecasting.controls import Controls, meet
from ..forecasting.gaps import fill_gaps
from ..forecasting.pipeline import ForecastJob
from ..forecasting.results import Forecast, Trajectories
from ..monitor import Monitor
from ..series.panel import Panel
from ..tables.labels import match_ids
from ..tables.table import Array, objects
from .backtest import AgeFold
from .bands import in_band
from .bounds import band_widths, bounds_around, group_widths
from .catalogue import TOTAL
from .constants import Constants, Doubts
from .controlled import Narrowing
from .doubt import Doubt
from .models import with_sex_axis
from .results import AgeProjection


@dataclass(frozen=True)
class Reconciler:
    """Arrays on the calendar are (ids, years, sexes, groups) over `job.years`, with NaN where there is no value."""

    job: ForecastJob
    given: Panel  # as it was read
    model: str
    bands: Mapping[str, Array]
    folds: Sequence[AgeFold]
    constants: Constants
    doubts: Doubts
    monitor: Monitor

    def baseline(self, future: Array) -> AgeProjection:
        """`future` has the regions that are not gone, each from its own last year."""
        job, regions = self.job, len(self._last)
        own = np.full((regions, len(job.years), *future.shape[2:]), np.nan)
        own[~job.past.is_gone] = _shifted(future, -self._last[~job.past.is_gone] - 1, len(job.years))
        forecast = self._with_parents(self._meeting_controls(own))
        last = np.append(self._last, np.full(len(forecast) - regions, self._counted - 1))
        doubt = self._doubt(_shifted(forecast, last + 1, job.steps), self._counted)
        backtests = [self._tested(fold) for fold in self.folds]

        def on_calendar(widths: Array) -> Array:
            # A parent may have a forecast before the table ends; it is then as unsure as in its first year after.
            ahead = (np.arange(len(job.years)) - last[:, None] - 1).clip(0, job.steps - 1)
            return np.asarray(widths[:, np.arange(len(last))[:, None], ahead])

        def spread(people: Array, widths: Array) -> Array:
            return np.nan_to_num((people + 1) * widths[0])[:, self._counted :]

        narrowing = Narrowing(self._controls, job.years[self._counted :], job.past.today)
        bands = {}
        for name, band in self.monitor.steps(self.bands.items()):
            people, widths = in_band(forecast, band), on_calendar(band_widths(doubt, backtests, band))
            if name == TOTAL:
                total_spread = spread(people, widths)
            widths[:, :, self._counted :] *= narrowing.of_band(band, spread(people, widths), total_spread)
            bands[name] = self._paths(in_band(self._observed, band), False, people, widths)
        widths = on_calendar(group_widths(doubt, backtests))
        widths[:, :, self._counted :] *= narrowing.of_groups(spread(forecast, widths))
        groups = self._paths(self._observed, self._is_estimated, forecast, widths)
        ids, years = job.past.hierarchy.ids, job.years[job.years <= job.end_year]
        names = job.past.observed.region_names
        return AgeProjection(groups, Forecast(ids, years, bands, TOTAL, [self.model] * len(ids), names))

    def with_more(self, baseline: AgeProjection, newcomers: Array) -> AgeProjection:
        """`newcomers` are by the years after the table's last. No more can leave a group than there are in it."""
        regions = baseline.groups.forecast[: len(self._last)]
        more = np.zeros(regions.shape)
        more[~self.job.past.is_gone, self._counted :] = newcomers
        more = self.job.past.today.with_sums(np.maximum(more, -np.nan_to_num(regions)))
        bands = {name: _moved(paths, in_band(more, self.bands[name])) for name, paths in baseline.bands.series.items()}
        return AgeProjection(_moved(baseline.groups, more), replace(baseline.bands, series=bands))

    @property
    def _counted(self) -> int:
        return len(self.job.past.observed.years)

    @cached_property
    def _last(self) -> Array:
        """Each region's last count, as a place along the years."""
        return np.asarray(self._counted - 1 - np.isfinite(self.job.past.modelled.totals[:, ::-1]).argmax(1))

    @cached_property
    def _controls(self) -> Controls:
        shape = with_sex_axis(self.given.population).shape[2:]
        return replace(self.job.controls, groups=self.job.controls.groups.reshape(-1, *shape))

    @cached_property
    def _observed(self) -> Array:
        past = self.job.past
        people = with_sex_axis(np.concatenate([past.observed.population, past.observed_parents()]))
        return _shifted(people, np.zeros(len(people), int), len(self.job.years))

    @cached_property
    def _is_estimated(self) -> Array:
        """The groups that the table left blank in a year that it counted."""
        counted, result = self.job.past.observed, np.zeros(self._observed.shape, bool)
        given = with_sex_axis(self.given.of_years(counted.years[0], counted.years[-1]).population)
        is_blank = np.isnan(given) & np.isfinite(given).any((2, 3), keepdims=True)
        rows = match_ids(objects(counted.regions), self.given.regions)
        result[np.flatnonzero(rows >= 0), : self._counted] = is_blank[rows[rows >= 0]]
        return result

    @cached_property
    def _totals(self) -> Array:
        """(ids, counted years), without steps, and NaN in the years without a count."""
        totals = self.job.past.modelled.totals
        sums = np.where(np.isfinite(totals).any(0), self.job.past.today.sum(fill_gaps(totals)), np.nan)
        return np.concatenate([totals, sums])

    def _doubt(self, future: Array, known_years: int) -> Doubt:
        totals, starts = self._totals[: len(future), :known_years], np.array(self.given.groups["age"])
        return Doubt.of(future, totals, starts, self.constants, self.doubts)

    def _meeting_controls(self, forecast: Array) -> Array:
        if len(self._controls):
            future = forecast[:, self._counted :]
            people = np.nan_to_num(future)
            spread = self._doubt(people, self._counted).of_groups().expected_error(self.doubts)[:, -1]
            spread *= people[:, -1] + 1
            met = meet(people, spread, self.job.years[self._counted :], self._controls, self.job.past.today)
            np.copyto(future, met, where=np.isfinite(future))
        return forecast

    def _with_parents(self, regions: Array) -> Array:
        """Where some of a parent's regions end early, the others' counts make up its first years."""
        today, is_forecast = self.job.past.today, np.isfinite(regions)
        sums = today.sum(np.where(is_forecast, regions, self._observed[: len(regions)]))
        return np.concatenate([regions, np.where(today.sum(is_forecast) > 0, sums, np.nan)])

    def _tested(self, fold: AgeFold) -> tuple[Doubt, Array]:
        """With the parents. A region that is new or has a gap adds no error to its parent's."""
        hierarchy, predicted = self.job.past.hierarchy, fold.predicted[self.model]
        missed, sums = fold.actual - predicted, hierarchy.sum(np.nan_to_num(predicted))
        actual = np.where(hierarchy.sum(np.isfinite(missed)) > 0, sums + hierarchy.sum(np.nan_to_num(missed)), np.nan)
        doubt = self._doubt(np.concatenate([predicted, sums]), fold.origin + 1)
        return doubt, np.concatenate([fold.actual, actual.clip(0)])

    def _paths(self, observed: Array, is_estimated: Array | bool, forecast: Array, widths: Array) -> Trajectories:
        """Up to the last year that was asked for."""
        own, estimated = np.where(is_estimated, np.nan, observed), np.where(is_estimated, observed, np.nan)
        forecast = np.where(np.isnan(observed), forecast, np.nan)
        paths = Trajectories(own, estimated, forecast, bounds_around(forecast, widths))
        return paths.map(lambda values: values[:, : self._counted + self.job.horizon])


def _shifted(values: Array, starts: Array, length: int) -> Array:
    """So many years of each region's `values` from its own place in `starts`, with NaN outside them."""
    places = starts[:, None] + np.arange(length)
    taken = values[np.arange(len(values))[:, None], places.clip(0, values.shape[1] - 1)]
    taken[(places < 0) | (places >= values.shape[1])] = np.nan
    return np.asarray(taken)


def _moved(paths: Trajectories, more: Array) -> Trajectories:
    bounds = {side: np.maximum(limit + more, 0) for side, limit in paths.bounds.items()}
    return replace(paths, forecast=np.maximum(paths.forecast + more, 0), bounds=bounds)
