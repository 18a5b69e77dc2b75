"""The age bands that a forecast reports, as masks over the table's groups."""

from math import inf

import numpy as np

from ..errors import InputError
from ..series.ages import AgeBand, parse_bands
from ..tables.table import Array
from ..text import tr
from .catalogue import TOTAL

MOST_BANDS = 30
_USUAL_EDGES = (15, 65)


def bands_of(text: str | None, starts: Array) -> dict[str, Array]:
    """By name, the total first. Unset: children, working age and the old, as near as the table's groups allow."""
    typed = parse_bands(text or "")
    if len(typed) > MOST_BANDS:
        message = tr("AGE_BANDS has {count} bands, past the limit of {most}; the main output has every age.")
        raise InputError(message.format(count=len(typed), most=MOST_BANDS))
    if not typed:
        edges = sorted({0, *(int(starts[np.abs(starts - edge).argmin()]) for edge in _USUAL_EDGES)})
        typed = {str(band): band for band in map(AgeBand, edges, [*edges[1:], inf])}
    return {TOTAL: np.ones(len(starts), bool)} | {name: band.groups(starts.tolist()) for name, band in typed.items()}


def in_band(people: Array, band: Array) -> Array:
    """(..., sexes, groups) to (...)."""
    return np.asarray(np.tensordot(people, np.tile(band, (people.shape[-2], 1)).astype(float)))
