"""Estimates for the zones that have no count, and how far off they may be."""

from collections.abc import Mapping

import numpy as np

from ..forecasting.fields import Z_80
from ..monitor import Monitor
from ..tables.counts import POPULATION, Count
from ..tables.table import Array
from ..text import tr
from .sampling import TrainingSet
from .training import held_out_people

# A zone's error is taken to grow as (its people / the mean zone's + _FLOOR) ** _POWER.
_POWER, _FLOOR = 0.75, 0.05
# On that scale: the standard deviation that is assumed until the zones say otherwise, and how many it is worth.
_USUAL_SD, _USUAL_ZONES = 0.8, 3


def estimate_unknown(
    totals: Mapping[Count, Array], modelled: Array, model: str, sample: TrainingSet, seed: int, monitor: Monitor
) -> tuple[dict[Count, Array], dict[Count, Array]]:
    """The totals with the `modelled` people where there were none, and their relative standard deviations.

    The spread is that of the model's errors on known zones which it did not learn from. A group keeps its share of
    the known zones' people.
    """
    census, unknown = sample.training.population, np.isnan(totals[POPULATION])
    mean, held_out = census.mean() or 1, held_out_people(model, sample, seed, monitor)

    def error_scale(people: Array) -> Array:
        return mean * (people / mean + _FLOOR) ** _POWER

    # The emptiest zones are easy to get right, and would narrow the bounds of the rest.
    errors = (np.abs(held_out - census) / error_scale(held_out))[held_out > _FLOOR * mean]
    measured = len(errors) * np.quantile(errors, 0.8) / Z_80 if len(errors) else 0
    spread = (measured + _USUAL_ZONES * _USUAL_SD) / (len(errors) + _USUAL_ZONES) * error_scale(modelled)
    sd = np.divide(spread, modelled, out=np.zeros(len(unknown)), where=unknown & (modelled > 0))
    estimated = {}
    for count, total in totals.items():
        both = ~np.isnan(total) & ~unknown
        share = total[both].sum() / (totals[POPULATION][both].sum() or 1)
        estimated[count] = np.where(unknown & np.isnan(total), share * modelled, total)
    message = tr("The {count} zones with no count are estimated from the others, at {people:,.0f} people in all.")
    monitor.info(message.format(count=unknown.sum(), people=modelled[unknown].sum()))
    return estimated, {count: sd * np.isnan(total) for count, total in totals.items()}
