"""Neighbouring zones merged in pairs, whose true split is the only finer truth that a user has."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..tables.table import Array
from .training import Training


@dataclass(frozen=True)
class Pairing:
    """Zone z of `training` becomes zone `pair[z]`, with a neighbour or alone."""

    training: Training
    pair: Array

    @property
    def partnered(self) -> Array:
        return np.bincount(self.pair)[self.pair] > 1

    def merged(self) -> Training:
        neighbours = np.unique(np.sort(self.pair[self.training.neighbours], axis=1), axis=0)
        return replace(
            self.training,
            zone=self.pair[self.training.zone],
            population=np.bincount(self.pair, self.training.population),
            neighbours=neighbours[neighbours[:, 0] != neighbours[:, 1]],
        )

    def split(self, weights_by_piece: Array) -> Array:
        """Each zone's part of its pair's people, by weight, or by area if the pair has no weight; NaN if alone."""
        training, pair = self.training, self.pair
        weight = training.zone_sums(weights_by_piece)
        weight = np.where(np.bincount(pair, weight)[pair] > 0, weight, training.zone_sums(training.area))
        people = weight * (np.bincount(pair, training.population) / np.bincount(pair, weight))[pair]
        return np.where(self.partnered, people, np.nan)


def pairings(training: Training) -> Iterator[Pairing]:
    """The most compact pairs first; each later pairing uses only pairs that no earlier one did.

    Ties go by position, so the order of the zones does not matter.
    """
    area = training.zone_sums(training.area)
    x, y = (training.zone_sums(training.area * along[training.cell]) / area for along in training.cells.xy.T)
    rank = np.argsort(np.lexsort((training.population, area.round(9), x.round(3), y.round(3))))
    first, second = training.neighbours.T
    stretch = np.hypot(x[first] - x[second], y[first] - y[second]) / np.sqrt(area[first] + area[second])
    low, high = np.sort(rank[training.neighbours], axis=1).T
    waiting = training.neighbours[np.lexsort((high, low, stretch.round(3)))].tolist()
    while True:
        leader, taken, unused = rank.copy(), set(), []
        for one, other in waiting:
            if one in taken or other in taken:
                unused.append((one, other))
            else:
                taken |= {one, other}
                leader[one] = leader[other] = min(rank[one], rank[other])
        yield Pairing(training, np.unique(leader, return_inverse=True)[1])
        waiting = unused
