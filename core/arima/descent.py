"""BFGS on thousands of small problems in step. scipy's minimisers take one problem at a time."""

from collections.abc import Callable

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array

_MOST_ROUNDS = 150
_LONGEST_STEP = 0.4

Objective = Callable[[Array, Array], tuple[Array, Array]]


def minimise(
    objective: Objective, start: Array, curvature: float, tolerance: float, monitor: Monitor
) -> tuple[Array, Array]:
    """The minima near `start` (parameters, problems), and their values.

    `objective(points, problems)` gives the values and gradients of the problems with those numbers. `curvature` is a
    first guess at the second derivatives. A problem ends when a step gains, and the next one promises, less than
    `tolerance`. Each round evaluates once: a step that fails is shortened for the next round.
    """
    size, count = start.shape
    points, live = start.copy(), np.arange(count)
    values, slope = objective(points, live)
    inverse = np.repeat(np.eye(size)[..., None] / curvature, count, 2)
    reach = np.ones(count)
    for _ in range(_MOST_ROUNDS):
        monitor.check()
        step = -_times(inverse, slope)
        step *= reach / np.maximum(np.abs(step).max(0) / _LONGEST_STEP, 1)
        promised = -(step * slope).sum(0)
        new_values, new_slope = objective(points[:, live] + step, live)
        gain = values[live] - new_values
        better = gain > 1e-4 * promised

        change = new_slope - slope
        bend = (step * change).sum(0)
        convex = bend > 1e-6 * promised
        scaled = np.where(better & convex, step, 0) / np.where(convex, bend, 1)
        turned = _times(inverse, change)
        half = scaled * ((bend + (change * turned).sum(0)) / 2) - turned
        inverse += half[:, None] * scaled + scaled[:, None] * half
        inverse *= np.where(better & ~convex, 3, 1)

        points[:, live[better]] += step[:, better]
        values[live[better]] = new_values[better]
        slope = np.where(better, new_slope, slope)
        parabola = promised / np.maximum(2 * (promised - gain), 1e-300)
        reach = np.where(better, 1, reach * np.clip(parabola, 0.1, 0.5))
        ahead = (slope * _times(inverse, slope)).sum(0)
        going = np.where(better, np.maximum(gain, ahead) > tolerance, promised > tolerance / 100)
        if not going.any():
            break
        live, slope, inverse, reach = live[going], slope[:, going], inverse[..., going], reach[going]
    return points, values


def _times(matrices: Array, vectors: Array) -> Array:
    return np.asarray(np.einsum("ijb,jb->ib", matrices, vectors))
