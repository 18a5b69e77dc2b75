"""People by age as the bars of a pyramid, for the report and the panel."""

from dataclasses import dataclass

import numpy as np

from ..tables.table import Array
from .ages import grouped

BAR_YEARS = 5


@dataclass(frozen=True)
class Pyramid:
    """A bar's area is its people: its length is per `BAR_YEARS` years of age, however wide its group."""

    edges: Array  # the ages between the bars; the open group is drawn to the last
    people: Array  # (..., bars)

    @staticmethod
    def of(people: Array, starts: Array) -> "Pyramid":
        """`people` is (..., groups). Narrower groups are joined into bars of five years."""
        firsts = np.flatnonzero((starts % BAR_YEARS == 0) | (np.diff(starts, append=starts[-1]) >= BAR_YEARS))
        edges = np.append(starts[firsts], max(starts[firsts[-1]] + BAR_YEARS, 90))
        return Pyramid(edges, grouped(people, firsts))

    @property
    def lengths(self) -> Array:
        return np.asarray(self.people * BAR_YEARS / np.diff(self.edges))
