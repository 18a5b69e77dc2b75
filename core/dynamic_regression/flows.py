"""Which predictors are flows, such as net migration: they add to each year's growth, where others set the level."""

import re

import numpy as np

from ..forecasting.gaps import mean_of_known
from ..tables.table import Array

_FLOW = re.compile(
    r"migra(?!nt.?(stock|pop))|birth|death|natural.?(inc|change|growth|dec)|arrival|departure|moves|(in|out).?flow"
    r"|complet|permit|approval|new.?(dwell|hom|hous)|saldo|solde|wanderung",
    re.IGNORECASE,
)
# To overrule a name, a reading must leave little of the turns' variance, clearly less than the named reading does,
# and have this much evidence, as a likelihood ratio.
_LITTLE, _CLEARLY_LESS, _CLEAR_EVIDENCE = 0.35, 0.75, 12


def flow_lag(name: str, values: Array, population: Array) -> int | None:
    """The years by which a flow comes before the count that it changes: 1 for counts on 1 January, else 0.

    None if the field is no flow. Its name decides, unless the turns in all regions' growth clearly say otherwise.
    """
    turns, moves = np.diff(population, 2), np.diff(values)
    known = np.isfinite(turns + moves[:, 1:] + moves[:, :-1])

    def standardised(changes: Array) -> Array:
        centred = np.where(known, changes, np.nan)
        centred = centred - mean_of_known(centred, 1)[:, None]
        return np.asarray(centred / np.sqrt(mean_of_known(centred**2, 1)[:, None] + 1e-300))

    readings = {None: np.diff(moves), 0: moves[:, 1:], 1: moves[:, :-1]}
    unexplained = {
        lag: max(1 - float(mean_of_known(standardised(turns) * standardised(changes))) ** 2, 1e-9)
        for lag, changes in readings.items()
    }
    named, best = 0 if _FLOW.search(name) else None, min(unexplained, key=unexplained.__getitem__)
    ratio = unexplained[best] / unexplained[named]
    is_clear = unexplained[best] < _LITTLE and ratio < _CLEARLY_LESS and -known.sum() * np.log(ratio) > _CLEAR_EVIDENCE
    return best if is_clear else named
