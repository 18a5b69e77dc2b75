"""A test of q for places on a map, where neighbours are alike and so are no independent witnesses.

The target's map is turned and shifted under the factors. That keeps its patches, and breaks any tie to a factor.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.spatial import cKDTree

from ..monitor import Monitor
from ..tables.table import Array
from .shuffle import observed_q
from .strata import Factor, adjusted_q, standardised

_PIXELS = 256  # a side of the target's picture
_VALUES_AT_ONCE = 3_000_000


def moved_p(factors: Sequence[Factor], target: Array, xy: Array, moves: int, seed: int, monitor: Monitor) -> Array:
    """For each factor, the share of the target's positions, its own among them, whose best strata do as well."""
    places = (xy - xy.min(axis=0)) / (np.ptp(xy, axis=0).max() or 1)
    sides = np.maximum(places.max(axis=0), 1 / _PIXELS)
    centres = (np.indices((_PIXELS, _PIXELS)).reshape(2, -1).T + 0.5) / _PIXELS * sides
    tree = cKDTree(places)
    mirrored = 2 * places[tree.query(centres)[1]] - centres  # or patches at the outline would fill all beyond it
    picture = standardised(target)[tree.query(mirrored)[1]].reshape(_PIXELS, _PIXELS)
    observed = [observed_q(factor.codes[factor.rows], standardised(target[factor.rows])) for factor in factors]
    as_good, rng = np.zeros(len(factors)), np.random.default_rng(seed)
    for some, part in monitor.parts(range(0, moves, at_once := max(_VALUES_AT_ONCE // len(target), 1))):
        targets = _moved(picture, places, sides, min(at_once, moves - some), rng)
        squares = targets**2
        for index, factor in enumerate(part.steps(factors)):
            as_good[index] += np.count_nonzero(_best_q(factor, targets, squares) >= observed[index] - 1e-10)
    return (as_good + 1) / (moves + 1)


def _moved(picture: Array, places: Array, sides: Array, count: int, rng: np.random.Generator) -> Array:
    """(places, count): the picture's values after each random move. Beyond its edges it is mirrored."""
    turned = (places @ [1, 1j])[:, None] * np.exp(2j * np.pi * rng.random(count))
    x, y = (
        (abs((along / side + 2 * rng.random(count)) % 2 - 1) * _PIXELS).astype(int).clip(max=_PIXELS - 1)
        for along, side in zip((turned.real, turned.imag), sides, strict=True)
    )
    return np.asarray(picture[x, y])


def _best_q(factor: Factor, targets: Array, squares: Array) -> Array:
    """For each column of `targets`, the adjusted q of the best of the strata that were tried."""
    edges, count = np.unique(np.concatenate(factor.tried)), len(factor.rows)
    if len(edges) < 3:
        return np.zeros(targets.shape[1])
    slices = sparse.csr_array((np.ones(count), factor.rows, edges), (len(edges) - 1, len(targets)))
    sums = (slices @ targets).cumsum(axis=0)
    spread = (factor.codes >= 0) @ squares - sums[-1] ** 2 / count
    running = np.zeros((count + 1, targets.shape[1]))  # only read at the edges
    running[edges[1:]] = (sums - edges[1:, None] * sums[-1] / count) / np.sqrt(np.where(spread > 1e-12, spread, np.inf))
    return np.asarray(adjusted_q(running.T, factor.tried).max(axis=-1))
