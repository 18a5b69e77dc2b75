"""The nation that a plan names, where the table has only its regions."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..monitor import Monitor
from ..series import words
from ..series.panel import Panel
from ..tables.labels import match_ids
from ..tables.table import objects
from ..text import tr
from .gaps import mean_of_known
from .plans import Plans

# How far an official total may be from the regions' own trend, and still be theirs.
_GAP, _GAP_A_YEAR = 0.03, 0.005
_TREND_YEARS = 10


def under_the_whole(panel: Panel, plans: Plans, monitor: Monitor) -> Panel:
    """With a parent over all regions, if they have none and the plans name one place that can only be their sum."""
    tables = [table for table in (plans.controls, plans.scenarios) if table is not None]
    if panel.labels or not tables:
        return panel
    named = objects(list(dict.fromkeys(name for table in tables for name in table.region)))
    known = {*panel.region_names.values(), *(() if plans.changes is None else plans.changes.new)}
    unknown = [name for name in named[match_ids(named, panel.regions) < 0] if name not in known]
    if len(unknown) != 1 or not (words.TOTAL.are(unknown[0]) or _is_their_sum(unknown[0], plans.controls, panel)):
        return panel
    message = tr("{region} is not in the table, and is taken for all its {count:,} regions together.")
    monitor.warn(message.format(region=unknown[0], count=len(panel.regions)))
    return replace(panel, labels={"parent": unknown * len(panel.regions)})


def _is_their_sum(name: str, controls: pd.DataFrame | None, panel: Panel) -> bool:
    """Judged in its year that is nearest to the last in which the most regions have a count."""
    rows = pd.DataFrame() if controls is None else controls[controls.region == name].dropna(subset="population")
    if rows.empty:
        return False
    counted = np.isfinite(panel.totals).sum(0)
    last = int(np.flatnonzero(counted >= 0.9 * counted.max())[-1])
    recent = panel.totals[:, max(last - _TREND_YEARS, 0) : last + 1]
    yearly_change = np.nansum(mean_of_known(np.diff(recent), 1))
    ahead = min(rows.year - panel.years[last], key=abs)
    expected = np.nansum(recent[:, -1]) + ahead * yearly_change
    people = rows.population[rows.year == panel.years[last] + ahead]
    # Its rows are a total, the groups of one, or both.
    gap = min(abs(people.max() - expected), abs(people.sum() - expected))
    beyond_the_largest = expected - np.nanmax(recent[:, -1])
    return bool(gap < min((_GAP + _GAP_A_YEAR * abs(ahead)) * expected, beyond_the_largest / 2))
