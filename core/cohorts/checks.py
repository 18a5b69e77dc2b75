"""What a table by age must have, and how large it may be."""

from dataclasses import replace

import numpy as np

from ..errors import InputError
from ..forecasting.gaps import fill_gaps
from ..forecasting.pipeline import ForecastJob
from ..monitor import Monitor
from ..series.panel import Panel
from ..tables.table import Array, objects
from ..text import listing, tr

MOST_ROWS = 30_000_000  # scenarios × regions × years, past and future × sexes × age groups
MOST_SINGLE_AGES = 100_000_000  # the same for one scenario, by the single years of age that the models work in
_YOUNGEST_OPEN = 50
_FEWEST_GROUPS = 3
_MOSTLY_COUNTED = 2 / 3  # of a year's groups


def check_ages(starts: Array) -> None:
    if len(starts) < _FEWEST_GROUPS or starts[-1] < _YOUNGEST_OPEN:
        message = tr(
            "The age groups start at {ages}, too few to follow cohorts; give at least {groups} groups, "
            "with the last from {age} or older."
        )
        raise InputError(message.format(ages=listing(starts), groups=_FEWEST_GROUPS, age=_YOUNGEST_OPEN))


def check_size(job: ForecastJob, scenarios: int) -> None:
    panel = job.past.modelled
    rows = len(job.past.hierarchy.ids) * len(job.years) * panel.population[0, 0].size
    single_ages = rows // len(panel.groups["age"]) * (panel.groups["age"][-1] + 1)
    for count, most in ((scenarios * rows, MOST_ROWS), (single_ages, MOST_SINGLE_AGES)):
        if count > most:
            message = tr(
                "The regions, years, sexes, ages and scenarios make {count:,} values, past the limit of {most:,}; "
                "filter the table to fewer regions or years, or forecast fewer years or scenarios."
            )
            raise InputError(message.format(count=count, most=most))


def with_every_group(panel: Panel, monitor: Monitor) -> Panel:
    """A group that is missing from a count, as suppressed ones are, takes its nearest years' or else its neighbours'.

    A year that lacks many groups is no count. A parent's rows stay as they are, since its later ones are controls.
    """
    known = np.isfinite(panel.population).reshape(*panel.population.shape[:2], -1).mean(-1)
    parents = {parent for labels in panel.labels.values() for parent in labels}
    is_partial = (known > 0) & (known < 1) & ~np.array([[region in parents] for region in panel.regions])
    if not is_partial.any():
        return panel
    rows, people = is_partial.any(1), panel.population.copy()
    filled = fill_gaps(people[rows])
    filled = fill_gaps(filled.reshape(-1, filled.shape[-1])).reshape(filled.shape)
    filled[known[rows] < _MOSTLY_COUNTED] = np.nan
    people[rows] = filled
    message = tr("Some age groups have no figure, and are estimated from the nearest years or ages, in: {regions}.")
    monitor.warn(message.format(regions=listing(objects(panel.regions)[rows])))
    return replace(panel, population=people)
