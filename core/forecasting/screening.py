"""Tells a table's errors from its real steps, so that neither is taken for growth.

Both show as a jump: a change between two counts that lies far outside the series' own changes around it. After an
error the series comes back, and after a step it goes on at the new level.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..errors import InputError
from ..monitor import Monitor
from ..series.panel import Panel
from ..tables.table import Array
from ..text import listing, tr
from .gaps import at_years, fill_gaps, median_of_known

_NEIGHBOURS = (-3, -2, -1, 1, 2, 3)
_LEAST_JUMP, _NOISES = 0.05, 12  # a jump is over 5% a year, and so many times the median surprise around it
_ASSUMED_NOISE = 0.015  # a year, in a series too short to show its own
_EVIDENT = np.log(4)  # a jump in any series of over `_MANY` people
_MANY = 30  # fewer people can all leave, or come back, in a year
_GROSS = np.log(1.5)  # no real population changes so much, only to change back
_LONGEST_SLIP = 3  # counts in a row
_CLEAR_CAUSE = 6  # times a predictor's median surprise
_FAR_YEARS = 25


@dataclass(frozen=True)
class Jumps:
    """Each count beside the one before it. All are (regions, counts), packed to the left, with NaN or false after."""

    places: Array  # along the years
    people: Array
    surprise: Array  # the log change, less what the neighbouring changes suggest
    gain: Array  # the same in people
    gain_noise: Array
    is_jump: Array

    @staticmethod
    def of(totals: Array) -> "Jumps":
        places = np.argsort(np.isnan(totals), axis=1, kind="stable")
        people, years = np.take_along_axis(totals, places, 1), np.diff(places, prepend=0).clip(1)
        larger = np.fmax(people, _shifted(people, -1))
        surprise, noise = _surprises(np.log1p(people), years, _ASSUMED_NOISE)
        gain, gain_noise = _surprises(people, years, _ASSUMED_NOISE * np.fmin(people, _shifted(people, -1)))
        limit = np.maximum(_LEAST_JUMP * years, _NOISES * noise)
        limit = np.where(larger > _MANY, np.minimum(limit, _EVIDENT), limit) + 4 / np.sqrt(larger + 1)
        # A straight line to zero leaps in logarithms, and steady doubling in people: a jump does in both.
        is_jump = (np.abs(surprise) > limit) & (gain * np.sign(surprise) > 3 * gain_noise)
        return Jumps(places, people, surprise, gain, gain_noise, is_jump)

    def by_year(self, packed: Array) -> Array:
        result = np.empty_like(packed)
        np.put_along_axis(result, self.places, packed, 1)
        return result


def _surprises(values: Array, years: Array, assumed_noise: Array | float) -> tuple[Array, Array]:
    """How far each change is from the median one around it, and how far such changes usually are."""
    rates = np.diff(values, prepend=np.nan) / years
    around = np.stack([_shifted(rates, lag) for lag in _NEIGHBOURS])
    is_long = np.isfinite(around).sum(0) >= 3
    usual = np.where(is_long, median_of_known(around)[0], 0)
    nearby, overall = median_of_known(np.abs(around - usual))[0], median_of_known(np.abs(rates - usual).T).T
    return (rates - usual) * years, np.where(is_long, np.fmax(nearby, overall), assumed_noise) * years


def _shifted(values: Array, lag: int) -> Array:
    """The value so many places later."""
    return at_years(values, np.broadcast_to(np.arange(values.shape[1]) + lag, values.shape))


def without_errors(panel: Panel, is_parent: Array, monitor: Monitor) -> Panel:
    """Mistyped years, zeros that stand for no count, and slipped digits become missing, and the log names them.

    A parent may have an official total for a year far ahead.
    """
    stray = _stray_years(panel.totals, is_parent)
    _name(panel, stray, tr("These years lie far from the others, and are set aside as mistyped: {cells}."), monitor)
    panel = replace(panel, variables={name: np.where(stray, np.nan, each) for name, each in panel.variables.items()})
    panel = _without(panel, stray)
    for find in (_false_zeros, _peaks, _slips):
        wrong = find(Jumps.of(panel.totals))
        message = tr("These populations cannot be right beside the years around them, and are set aside: {cells}.")
        _name(panel, wrong, message, monitor)
        panel = _without(panel, wrong)
    _check_units(panel)
    return panel


def _check_units(panel: Panel) -> None:
    changes = np.diff(np.log10(np.where(panel.totals > 0, panel.totals, np.nan)))
    if len(years := panel.years[1:][np.abs(np.abs(median_of_known(changes)[0]) - 3) < 0.1]):
        message = tr("The populations change a thousandfold in {year}; give all years in one unit.")
        raise InputError(message.format(year=years[0]))


def spliced(panel: Panel, predictors: Sequence[str], monitor: Monitor) -> tuple[Panel, Array]:
    """The past as the models should see it: without passing blips, and scaled to today's level across each step.

    Also gives those factors, (regions, years). A step from or to zero starts the series afresh, so they are NaN
    before it. A jump stays where one of the `predictors` jumps with it.
    """
    explained = np.zeros(panel.totals.shape, bool)
    for name in predictors:
        surprise, noise = _surprises(panel.variables[name], np.ones(1), np.inf)
        explained |= np.abs(surprise) > _CLEAR_CAUSE * noise + 1e-9
    jumps = Jumps.of(panel.totals)
    blips = _there_and_back(jumps, 0) & ~explained
    _name(panel, blips, tr("These populations are passing blips, and do not shape the forecast: {cells}."), monitor)
    panel = _without(panel, blips)
    jumps = Jumps.of(panel.totals)
    people, is_step, before = jumps.people, jumps.is_jump & (jumps.people > 0), _shifted(jumps.people, -1)
    # Two jumps running at a series' end are a turn in its growth, and two counts alone cannot show a step.
    counts, place = np.isfinite(people).sum(1, keepdims=True), np.arange(people.shape[1])
    is_turn = ((place >= counts - 2) & is_step).sum(1, keepdims=True) == 2
    is_step &= ~(is_turn & (place >= counts - _LONGEST_SLIP)) & (counts > 2)
    restarts = (before == 0) & (people > _MANY) & (jumps.is_jump | (place < 2))
    restarts |= (people == 0) & (before > _MANY) & jumps.is_jump
    steps = jumps.by_year(is_step | restarts) & ~explained
    message = tr("These populations step to a new level, which is kept but not taken for growth: {cells}.")
    _name(panel, steps, message, monitor)
    shifts = np.where(steps, jumps.by_year(np.where(restarts, np.nan, jumps.surprise)), 0)
    later = np.pad(shifts[:, :0:-1].cumsum(1)[:, ::-1], ((0, 0), (0, 1)))
    factors = np.exp(later)
    return replace(panel, population=(panel.population.T * factors.T).T), factors


def _stray_years(totals: Array, is_parent: Array) -> Array:
    """A count or two beyond a long break at a series' end, where something else also speaks against their year."""
    seen, stray = np.isfinite(totals), np.zeros(totals.shape, bool)
    is_rare = (seen.sum(0) <= max(1, len(seen) / 10)) & (len(seen) > 1)
    table_years, filled = (
        np.flatnonzero(seen[~is_parent].any(0) if (~is_parent).any() else seen.any(0)),
        fill_gaps(totals),
    )
    has_breaks = (np.diff(seen.astype(int), prepend=0) == 1).sum(1) > 1
    for row in np.flatnonzero(has_breaks & (seen.sum(1) > 2)):
        years = np.flatnonzero(seen[row])
        gaps = np.diff(years)
        step = np.sort(gaps)[(len(gaps) - 1) // 2]
        for cut in np.flatnonzero(gaps > 2 * step + 1) + 1:
            is_late = cut > len(years) / 2
            outer, inner = (years[cut:], years[:cut]) if is_late else (years[:cut], years[cut:])
            if len(outer) > 2 or len(outer) >= len(inner):
                continue
            # Its own year is then missing, and the count fits there.
            holes = np.setdiff1d(np.arange(inner[0], inner[-1], step), inner)
            fits = step == 1 and np.isclose(totals[row, outer, None], filled[row, holes], rtol=0.01).any()
            is_alone = is_rare[outer].all() and outer[-1 if is_late else 0] == table_years[-1 if is_late else 0]
            is_far = is_late and gaps[cut - 1] > max(_FAR_YEARS, 4 * step)
            stray[row, outer] |= fits or ((is_alone or is_far) and not is_parent[row])
    return stray


def _false_zeros(jumps: Jumps) -> Array:
    """Zeros between real counts, and a sudden one or two at the end.

    More of them mean that the region is gone, unless every region has them.
    """
    people, place = jumps.people, np.arange(jumps.people.shape[1])
    counts = np.where(people > 0, people, np.nan)
    earlier, later = fill_gaps(counts[:, ::-1], from_next=True)[:, ::-1], fill_gaps(counts, from_next=True)
    first, last = np.isfinite(counts).argmax(1)[:, None], np.where(people > 0, place, -1).max(1, keepdims=True)
    is_sudden = at_years(jumps.is_jump, last + 1) == 1
    is_short = np.isfinite(people).sum(1, keepdims=True) - last <= _LONGEST_SLIP
    is_uncounted = (np.nansum(jumps.by_year(people), 0) == 0)[jumps.places] & (len(people) > 1)
    is_false = np.where(place > last, is_sudden & (is_short | is_uncounted), place > first)
    return jumps.by_year((people == 0) & is_false & (np.minimum(earlier, later) > _MANY))


def _peaks(jumps: Jumps) -> Array:
    """Counts far above or below the levels on both sides. Unlike a jump, that shows beside other errors too."""
    logs = np.log1p(jumps.people)
    before, after = (
        median_of_known(np.stack([_shifted(logs, side * lag) for lag in (1, 2, 3)]))[0] for side in (-1, 1)
    )
    is_far = (logs - np.maximum(before, after) > _EVIDENT) | (np.minimum(before, after) - logs > _EVIDENT)
    return jumps.by_year(is_far & (np.minimum(before, after) > np.log(_MANY)))


def _slips(jumps: Jumps) -> Array:
    """Gross jumps that come back; and at either end, where none can, a lost or added digit or two digits swapped."""
    people, place = jumps.people, np.arange(jumps.people.shape[1])
    counts, wrong = np.isfinite(people).sum(1), np.zeros(people.shape, bool)
    ends = jumps.places[np.arange(len(counts)), np.maximum(counts - 1, 0)]
    final, jumping = at_years(people, counts[:, None] - 1).ravel(), jumps.by_year(jumps.is_jump).sum(0)
    for row, at in zip(*np.nonzero(jumps.is_jump & (people > 0) & (_shifted(people, -1) > 0)), strict=True):
        digits, after = jumps.surprise[row, at] / np.log(10), counts[row] - at
        is_tenfold = round(digits) != 0 and abs(digits - round(digits)) < 0.07
        expected, tolerance = people[row, at] - jumps.gain[row, at], 3 * jumps.gain_noise[row, at]
        if after < min(at, _LONGEST_SLIP):
            has_merged = np.isclose(final[ends == jumps.places[row, at - 1]].sum(), jumps.gain[row, at], rtol=0.2)
            is_absurd = abs(digits) > 1.3 and expected > 1000  # such as a 1 or 9999999 for no count
            # A small step, or one of several in a year, looks like swapped digits too often by chance.
            is_odd = after == 1 and abs(digits) > 0.08 and jumping[jumps.places[row, at]] == 1
            is_swapped = is_odd and any(abs(each - expected) <= tolerance for each in _swaps(people[row, at]))
            wrong[row] |= (place >= at) & ((is_tenfold or is_swapped or is_absurd) and not has_merged)
        elif at < min(after, _LONGEST_SLIP):
            wrong[row] |= (place < at) & is_tenfold
    returning = _there_and_back(jumps, _GROSS)
    return returning | (jumps.by_year(wrong & np.isfinite(people)) & ~returning.any(1, keepdims=True))


def _swaps(count: float) -> list[int]:
    text = str(round(count))
    return [int(text[:at] + text[at + 1] + text[at] + text[at + 2 :]) for at in range(min(len(text) - 1, 2))]


def _there_and_back(jumps: Jumps, least: float) -> Array:
    """The counts (regions, years) between a jump of over `least` and one that undoes it."""
    sizes = np.where(jumps.is_jump & (np.abs(jumps.surprise) > least), jumps.surprise, np.nan)
    found = np.zeros(sizes.shape, bool)
    for length in range(1, _LONGEST_SLIP + 1):
        back = _shifted(sizes, length)
        starts = np.abs(sizes + back) < 0.3 * np.minimum(np.abs(sizes), np.abs(back))
        for lag in range(length):
            found |= _shifted(starts, -lag) == 1
        sizes = np.where(starts | (_shifted(starts, -length) == 1), np.nan, sizes)
    return jumps.by_year(found)


def _without(panel: Panel, cells: Array) -> Panel:
    population = panel.population.copy()
    population[cells] = np.nan
    return replace(panel, population=population)


def _name(panel: Panel, cells: Array, message: str, monitor: Monitor) -> None:
    if cells.any():
        totals, places = panel.totals, zip(*np.nonzero(cells), strict=True)
        names = (f"{panel.regions[row]} {panel.years[year]} ({totals[row, year]:,.12g})" for row, year in places)
        monitor.warn(message.format(cells=listing(names, 20)))
