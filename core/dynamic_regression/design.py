"""One region's series, made regular and gap-free, and the user's scenario for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..forecasting.catalogue import HORIZON, LONGEST_HORIZON
from ..forecasting.gaps import fill_gaps
from ..forecasting.history import is_signed
from ..series.panel import Panel
from ..tables.table import Array
from ..text import listing, tr
from .settings import Settings, Term

_MOST_FILLED = 0.2  # filled years are smoother than real ones, which would narrow the intervals
_ENOUGH_YEARS = 10
_FEWEST_TRAINING = 7


@dataclass(frozen=True)
class Design:
    """`years` are `step` apart, and the first `training` of them come before the test.

    `predictors` (years, fields) is NaN throughout for a field with too few values; `given` marks its cells that were
    not filled. `scenario` (steps ahead, fields) is NaN from where the user's values end. `horizon` is in years.
    `floors` is the least that each field can be, and `shocks` the relative variance of each step ahead.
    """

    years: Array
    step: int
    population: Array
    surveyed: Array  # whether a year's population was given, not filled
    predictors: Array
    given: Array
    scenario: Array
    training: int
    horizon: int
    floors: Array
    shocks: Array
    flows: Mapping[int, int]
    notes: list[str]

    def changes(self, terms: Sequence[Term]) -> Array:
        """First differences (years - 1, terms + 1) of the terms, then of the population."""
        return np.column_stack([self.term_changes(self.predictors, terms), np.diff(self.population)])

    def term_changes(self, predictors: Array, terms: Sequence[Term]) -> Array:
        """From `predictors` (steps, fields). A flow, or a product with one, is itself the change of its running sum."""
        changes = np.empty((len(predictors) - 1, len(terms)))
        for column, term in enumerate(terms):
            values, lag = predictors[:, term].prod(1), self.lag(term)
            changes[:, column] = np.diff(values) if lag is None else self.step * values[1 - lag : len(values) - lag]
        return changes

    def lag(self, term: Term) -> int | None:
        """None unless the term holds a flow."""
        return next((self.flows[number] for number in term if number in self.flows), None)

    @property
    def planned(self) -> list[int]:
        """The fields that have a scenario."""
        return list(np.flatnonzero(np.isfinite(self.scenario[0])).tolist())


def make_design(panel: Panel, row: int, settings: Settings, cycle: Array) -> Design:
    """Of a region with a population in some year. `cycle` is the table's `shock_variances`."""
    calendar, fields, seen = panel.years, list(panel.variables), np.isfinite(panel.population[row])
    columns = np.array([values[row] for values in panel.variables.values()]).reshape(len(fields), len(calendar))
    floors = np.where(list(map(is_signed, fields, columns)), -np.inf, 0)
    years, step, notes = _regular_years(calendar[seen])
    surveyed = np.isin(years, calendar[seen])
    if not surveyed.all():
        notes.append(tr("The population is interpolated for {years}.").format(years=listing(years[~surveyed])))
    past = calendar <= years[-1]
    planned = ~past & np.isfinite(columns).any(0)
    horizon = settings.horizon or HORIZON
    if settings.horizon is None and planned.any():
        horizon = min(max(horizon, int(calendar[planned][-1] - years[-1])), LONGEST_HORIZON)
    ahead = years[-1] + step * np.arange(1, -(-horizon // step) + 1)

    given = np.isfinite(columns[:, years - calendar[0]].T)
    predictors, scenario = np.full((len(years), len(fields)), np.nan), np.full((len(ahead), len(fields)), np.nan)
    for number, column in enumerate(columns):
        known = np.isfinite(column)
        if (known & past & (calendar >= years[0])).sum() < max(len(years) / 2, 2):
            continue
        predictors[:, number] = np.maximum(_filled(column[past])[years - calendar[0]], floors[number])
        if not given[:, number].all():
            message = tr("{field} is filled in for {years}.")
            notes.append(message.format(field=fields[number], years=listing(years[~given[:, number]])))
        stated = np.append(years[-1], calendar[known & ~past]), np.append(predictors[-1, number], column[known & ~past])
        covered = ahead < stated[0][-1] + step
        if covered.any():
            scenario[covered, number] = _line_through(*stated, ahead[covered])

    training = _training_length(surveyed, step, settings.test_years, notes)
    shocks = cycle[ahead % len(cycle)] if step == 1 else np.ones(len(ahead))
    population = fill_gaps(panel.population[[row]])[0, years - calendar[0]]
    return Design(
        years,
        step,
        population,
        surveyed,
        predictors,
        given,
        scenario,
        training,
        horizon,
        floors,
        shocks,
        settings.flows,
        notes,
    )


def _regular_years(seen: Array) -> tuple[Array, int, list[str]]:
    """Every year, as far back as few are missing; failing that, years as far apart as the counts are."""
    present = np.arange(len(seen), 0, -1)
    start = int(np.argmax(present >= (1 - _MOST_FILLED) * (seen[-1] - seen + 1)))
    step = round((seen[-1] - seen[0]) / max(len(seen) - 1, 1))
    if start and present[start] >= _ENOUGH_YEARS:
        note = tr("Years before {year} are left out, since many of them are missing.").format(year=seen[start])
        return np.arange(seen[start], seen[-1] + 1), 1, [note]
    if step <= 1:
        return np.arange(seen[0], seen[-1] + 1), 1, []
    note = tr("The counts are about {step} years apart, so the model takes steps of that length.").format(step=step)
    return np.arange(seen[-1], seen[0] - 1, -step)[::-1], step, [note]


def _filled(values: Array) -> Array:
    """A gap takes the next value. After the last one, the series goes on at its mean rate."""
    places, ends = np.arange(len(values)), np.flatnonzero(np.isfinite(values))[[0, -1]]
    (filled,) = fill_gaps(values[None], from_next=True)
    return np.where(places > ends[-1], _line_through(ends, values[ends], places), filled)


def _line_through(known_years: Array, values: Array, years: Array) -> Array:
    """Linear interpolation, with the last stretch carried on."""
    rate = (values[-1] - values[-2]) / (known_years[-1] - known_years[-2])
    return np.asarray(np.interp(years, known_years, values) + rate * np.maximum(years - known_years[-1], 0))


def _training_length(surveyed: Array, step: int, test_years: int | None, notes: list[str]) -> int:
    length = len(surveyed)
    usual = min(-(-HORIZON // step), -(-length // 4), max(length - _FEWEST_TRAINING, 0))
    held_out = usual if test_years is None else -(-test_years // step)
    if held_out > max(length - _FEWEST_TRAINING, 0):
        held_out = usual
        message = tr("The series is too short to hold out {asked} years, so {used} are held out.")
        notes.append(message.format(asked=test_years, used=held_out * step))
    # Training ends on a real count: a filled one would carry news from the test years.
    ends = np.flatnonzero(surveyed[: length - held_out]) + 1
    return int(ends[-1]) if len(ends) and ends[-1] >= _FEWEST_TRAINING else length
