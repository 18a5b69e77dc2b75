"""Mergers, splits, transfers and new codes: those that the user declares, and those that the table gives away."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

import numpy as np
import pandas as pd

from ..errors import InputError
from ..monitor import Monitor
from ..series.panel import Panel
from ..tables.labels import match_ids
from ..tables.table import Array
from ..text import listing, tr
from .gaps import at_years, has_values
from .history import is_extensive
from .screening import Jumps

_WHOLE = 0.011  # room for shares that were rounded, such as three of 0.33
_CLEAR_GAIN = 8  # times the median surprise
_FEWEST_COUNTS = 5
_MOST_COMBINED = 12  # regions that end together, among which to look for those that add up


def on_todays_boundaries(panel: Panel, changes: pd.DataFrame, monitor: Monitor) -> Panel:
    """Before each row's `year`, its `share` of `old` is moved to `new`. The changes of one year happen at once."""
    ids = _ids(panel, changes, monitor)
    rows = changes.assign(old=match_ids(changes.old.to_numpy(), ids), new=match_ids(changes.new.to_numpy(), ids))
    rows = rows.assign(share=changes.get("share", 1.0)).fillna({"share": 1.0}).query("old >= 0").drop_duplicates()
    if (wrong := ~rows.share.between(0, 1)).any():
        message = tr("Row {row} of CHANGES has the share {share:g}; give one from 0 to 1, or a percentage such as 40%.")
        raise InputError(message.format(row=rows.index[wrong][0], share=rows.share[wrong].iloc[0]))

    def extended(values: Array) -> Array:
        return np.concatenate([values, np.full((len(ids) - len(values), *values.shape[1:]), np.nan)])

    # A rate or a mean moves as its product with the population.
    people = extended(panel.population)
    rates = [name for name, values in panel.variables.items() if not is_extensive(name, values, panel.totals)]
    sums = {name: extended(each * panel.totals if name in rates else each) for name, each in panel.variables.items()}
    labels = {name: values + [None] * (len(ids) - len(values)) for name, values in panel.labels.items()}
    for year, moves in rows.groupby("year"):
        before = panel.years < year
        moves = _checked_moves(moves, replace(panel, regions=ids, population=people), before)
        for values in (people, *sums.values()):
            values[:, before] = _moved(values[:, before], moves)
        for label in labels.values():
            for move in moves.itertuples():
                label[move.new] = label[move.new] or label[move.old]
    result = replace(panel, regions=ids, population=people, labels=labels)
    totals = np.where(result.totals > 0, result.totals, np.nan)
    result = replace(result, variables={name: each / totals if name in rates else each for name, each in sums.items()})
    return result.of_regions(has_values(result.totals))


def _ids(panel: Panel, changes: pd.DataFrame, monitor: Monitor) -> list[str]:
    """The table's regions, then the codes that came and went between its counts or come after them."""
    ids, unknown = list(panel.regions), []
    for year, moves in changes.groupby("year"):
        is_known = match_ids(moves.old.to_numpy(), ids) >= 0
        unknown += moves.old[~is_known].tolist()
        for new in dict.fromkeys(moves.new[is_known & (match_ids(moves.new.to_numpy(), ids) < 0)]):
            if year <= panel.years[-1] and not ((changes.old == new) & (changes.year > year)).any():
                message = tr(
                    "CHANGES moves people to {region} in {year}, but the table has no such region; check its id."
                )
                raise InputError(message.format(region=new, year=year))
            ids.append(new)
    if unknown:
        message = tr("These old regions of CHANGES are not in the table: {regions}.")
        if len(unknown) == len(changes):
            raise InputError(message.format(regions=listing(dict.fromkeys(unknown))))
        monitor.warn(message.format(regions=listing(dict.fromkeys(unknown))))
    return ids


def _checked_moves(moves: pd.DataFrame, panel: Panel, before: Array) -> pd.DataFrame:
    """One year's rows, with shares that add up to exactly 1 for a region that goes."""
    totals, year = panel.totals, moves.year.iloc[0]
    given = moves.groupby("old").share.transform("sum")
    has_ended = np.isnan(totals[moves.old][:, ~before]).all(1) & (~before).any()
    if (wrong := (given > 1 + _WHOLE) | (has_ended & (given < 1 - _WHOLE))).any():
        message = tr(
            "The shares of {region} in {year} add up to {total:g} in CHANGES; they may not pass 1, "
            "and must reach it for a region that ends."
        )
        raise InputError(
            message.format(region=panel.regions[moves.old[wrong].iloc[0]], year=year, total=given[wrong].iloc[0])
        )
    moves = moves.assign(share=moves.share / given.where(given >= 1 - _WHOLE, 1))
    last = np.count_nonzero(before) - 1
    if 0 <= last < len(before) - 1:
        own, after = totals[:, last], totals[:, last + 1]
        moved = _moved(totals[:, [last]], moves).ravel()
        is_counted = (np.abs(moved - after) > 0.1 * after) & (np.abs(own - after) < 0.2 * np.abs(moved - after))
        if twice := [panel.regions[row] for row in moves.new.unique() if is_counted[row]]:
            message = tr(
                "The population of {regions} does not change in {year} as CHANGES says; correct the year, "
                "or leave out those rows if the table is on the new boundaries already."
            )
            raise InputError(message.format(regions=listing(twice), year=year))
    return moves


def _moved(past: Array, moves: pd.DataFrame) -> Array:
    """A region with no past of its own, or none left, has just what it is given."""
    result, has_past = past.copy(), has_values(past)
    for old, share in moves.groupby("old").share.sum().items():
        result[old] *= 1 - share if share < 1 - 1e-9 else np.nan
    is_empty = ~has_values(result)
    moves = moves[has_past[moves.old]]
    result[moves.new[is_empty[moves.new]]] = 0
    for move in moves.itertuples():
        result[move.new] += move.share * past[move.old]
    return result


@dataclass(frozen=True)
class Succession:
    """At the place `year`, the people of `old` (rows of the panel) turn up in `new`, in these `shares`."""

    year: int
    old: list[int]
    new: list[int]
    shares: Array


def undeclared(panel: Panel, parents: Sequence[str | None], monitor: Monitor) -> Array:
    """The years (regions, years) in which a region evidently did not exist, as its people were counted in another."""
    totals, places = panel.totals, np.arange(len(panel.years))
    # Offices also write 0 for the years in which a region does not exist.
    seen = np.where((totals > 0).any(1, keepdims=True), totals > 0, np.isfinite(totals))
    first, last = seen.argmax(1), np.where(seen, places, -1).max(1)
    absent, rows = np.zeros(totals.shape, bool), []
    for found in _successions(totals, first, last, parents):
        ended, begun = (
            [row for row in found.old if last[row] < found.year],
            [row for row in found.new if first[row] == found.year],
        )
        absent[ended] |= places >= found.year
        absent[begun] |= places < found.year
        if len(found.old) == 1 or len(found.new) == 1:
            rows += [
                f"{panel.regions[old]},{panel.regions[new]},{panel.years[found.year]},{share:.3g}"
                for old in found.old
                for new, share in zip(found.new, found.shares, strict=True)
            ]
    if gone := [panel.regions[row] for row in np.flatnonzero(absent[:, -1])]:
        message = tr("These regions end as others gain their people, so they get no forecast of their own: {regions}.")
        monitor.warn(message.format(regions=listing(gone, 20)))
    if rows:
        message = tr(
            "The table shows boundary changes. To put its past on today's boundaries, give CHANGES these rows:"
        )
        monitor.warn("\n".join([message, "old,new,year,share", *rows]))
    return absent


def _successions(totals: Array, first: Array, last: Array, parents: Sequence[str | None]) -> Iterator[Succession]:
    """Losses and gains of people that match: within each parent first, and then across the table."""
    counted = np.flatnonzero(np.isfinite(totals).any(0))
    if (first == counted[0]).all() and (last == counted[-1]).all():
        return
    jumps, is_short = Jumps.of(totals), np.isfinite(totals).sum(1) < _FEWEST_COUNTS
    gains, noises = jumps.by_year(jumps.gain), jumps.by_year(jumps.gain_noise)
    sizes = at_years(totals, np.column_stack([first, last]))
    for earlier, year in pairwise(counted):
        ends, begins = last == earlier, first == year
        if not (ends.any() or begins.any()):
            continue
        ratios = totals[:, year] / np.where(totals[:, earlier] > 0, totals[:, earlier], np.nan)
        if np.isfinite(ratios).sum() >= _FEWEST_COUNTS:  # the other regions show what a short series cannot
            surprises = ratios - np.nanmedian(ratios)
            gains[is_short, year] = (surprises * totals[:, earlier])[is_short]
            noises[is_short, year] = np.nanmedian(np.abs(surprises)) * totals[is_short, earlier]
        is_clear = np.abs(gains[:, year]) > _CLEAR_GAIN * noises[:, year] + 0.002 * totals[:, year]
        moved = np.select([ends, begins, is_clear], [-sizes[:, 1], sizes[:, 0], gains[:, year]], 0)
        # A region that ends or begins has also grown a little between the two counts.
        doubt = np.where(ends | begins, 0.025 * (year - earlier) * np.abs(moved), 4 * noises[:, year])
        families = defaultdict(list)
        for row in np.flatnonzero(moved).tolist():
            families[parents[row]].append(row)
        for rows in [*families.values(), np.flatnonzero(moved).tolist()]:
            for old, new in _matches(rows, moved, doubt, ends | begins):
                is_split = not ends[old].any()
                whole = totals[old, year].sum() + moved[new].sum() if is_split else moved[new].sum()
                yield Succession(int(year), old, new, moved[new] / whole)
                moved[old + new] = 0


def _matches(
    rows: list[int], moved: Array, doubt: Array, comes_or_goes: Array
) -> Iterator[tuple[list[int], list[int]]]:
    """Losers and gainers that cancel: one against one or a few, and then all that are left. `moved` is read afresh."""

    def sides() -> tuple[list[int], list[int]]:
        return [row for row in rows if moved[row] < 0], [row for row in rows if moved[row] > 0]

    def mismatch(group: Sequence[int]) -> float:
        group = list(group)
        tolerance = min(doubt[group].sum(), np.abs(moved[group]).sum() / 4)
        return float(abs(moved[group].sum()) / tolerance) if comes_or_goes[group].any() else np.inf

    if max(map(len, sides())) <= _MOST_COMBINED:
        for row in sorted(rows, key=lambda row: -abs(moved[row])):
            others = [other for other in rows if moved[other] * moved[row] < 0]
            groups = [[row, *group] for count in {1, 2, 3, len(others)} - {0} for group in combinations(others, count)]
            if groups and mismatch(best := min(groups, key=mismatch)) <= 1:
                yield [each for each in best if moved[each] < 0], [each for each in best if moved[each] > 0]
    # Among many changes at once, some would match by chance, so only their sum is tried.
    losers, gainers = sides()
    if losers and gainers and mismatch(losers + gainers) <= 1:
        yield losers, gainers
