"""What official totals by age and sex leave of the bounds."""

from dataclasses import dataclass

import numpy as np

from ..forecasting.controls import Controls, width_left
from ..forecasting.hierarchy import Hierarchy
from ..tables.table import Array
from .ages import ratio

_MOST_EXPLAINED = 0.8  # of a band's variance, by a control on the total alone


@dataclass(frozen=True)
class Narrowing:
    """Gives factors on the half-widths. Each `spread` is a half-width in people, (ids, years, ...)."""

    controls: Controls
    years: Array  # those after the last count
    hierarchy: Hierarchy

    def of_band(self, band: Array, spread: Array, total_spread: Array) -> Array:
        """A band is known where controls make it up. A known total tells of it as far as they share an error."""
        own, total = self._left(band, spread), self._left(np.ones_like(band), total_spread)
        explained = np.minimum(ratio(spread, total_spread, 0) ** 2, _MOST_EXPLAINED)
        return np.asarray(np.minimum(own, np.sqrt(1 - explained * (1 - total**2))))

    def of_groups(self, spread: Array) -> Array:
        """Groups that are controlled in the same places and years share a factor."""
        controls = self.controls.where(self.controls.groups.sum((1, 2)) == 1)
        _, firsts, event = _events(controls)
        is_fixed = np.zeros((np.prod(spread.shape[2:]), len(firsts)), bool)
        is_fixed[np.nonzero(controls.groups.reshape(len(controls), len(is_fixed)))[1], event] = True
        left, spread = np.ones(spread.shape), spread.reshape(*spread.shape[:2], -1)
        for events in np.unique(is_fixed[is_fixed.any(1)], axis=0):
            groups = (is_fixed == events).all(1)
            factor = width_left(spread[..., groups].sum(-1), self.years, controls.where(firsts[events]), self.hierarchy)
            left.reshape(spread.shape)[..., groups] = factor[..., None]
        return left

    def _left(self, band: Array, spread: Array) -> Array:
        controls = self.controls.where(np.asarray(~self.controls.groups[..., ~band].any((1, 2))))
        count, firsts, event = _events(controls)
        covered = np.zeros((count, *controls.groups.shape[1:]), bool)
        np.logical_or.at(covered, event, controls.groups)
        fixing = controls.where(firsts[covered[..., band].all((1, 2))])
        return width_left(spread, self.years, fixing, self.hierarchy)


def _events(controls: Controls) -> tuple[int, Array, Array]:
    """How many pairs of a place and a year there are, the first control of each, and each control's pair."""
    _, firsts, event = np.unique(controls.places * 10_000 + controls.years, return_index=True, return_inverse=True)
    return len(firsts), firsts, event
