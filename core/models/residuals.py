"""A smooth correction for what the sources miss, by area-to-point kriging of the zones' errors.

Density leans toward a crowded neighbour. And a zone with far fewer people than its sources suggest loses them where
the sources put most, so one bright works does not draw a whole district.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy import fft, sparse
from scipy.ndimage import map_coordinates

from ..monitor import Monitor
from ..tables.table import Array
from .posterior import FLOOR
from .training import Training

PASSES = 2
SOLVER_STEPS = 12
MOST_PIXELS_ACROSS = 300


@dataclass(frozen=True)
class ResidualSurface:
    """Logarithms of the correction, on pixels `step` metres apart from `origin`. Beyond them there is none."""

    logs: Array
    origin: Array
    step: float

    def at(self, xy: Array) -> Array:
        return np.exp(map_coordinates(self.logs, ((xy - self.origin) / self.step).T, order=1, mode="grid-constant"))


def fit_residuals(training: Training, density: Array, priors: Mapping[str, float], monitor: Monitor) -> ResidualSurface:
    """`density` is by cell, and adds up to the zones' people. The covariance has a short and a long Gaussian range."""
    xy, size = training.cells.xy[training.cell], training.cells.size
    zone_width = 1000 * np.sqrt(np.median(training.zone_sums(training.area)))
    # No less than the largest piece: where pieces are a sample, the gaps between them must be bridged.
    short, long = (max(priors[name] * zone_width, 1000 * np.sqrt(training.area.max())) for name in ("short", "long"))
    # A whole number of cells to a pixel, or some pixels would hold more cells than others.
    step = size * max(int(short / size / 1.5), int(np.ptp(xy, axis=0).max() / size / MOST_PIXELS_ACROSS) + 1)
    origin = xy.min(axis=0) - (step + size) / 2  # with a pixel to spare all round
    pixel = np.rint((xy - origin) / step).astype(int)
    shape = tuple(fft.next_fast_len(int(count) + 2, real=True) for count in pixel.max(axis=0))
    flat = np.ravel_multi_index(tuple(pixel.T), shape)
    spectrum = _spectrum(shape, short / step) + _spectrum(shape, long / step)

    def covariance(by_pixel: Array) -> Array:
        return fft.idctn(fft.dctn(by_pixel.reshape(shape)) * spectrum).ravel()

    floor, logs = FLOOR * training.population.mean(), np.zeros(np.prod(shape))
    for _ in monitor.steps(range(PASSES)):
        people = density[training.cell] * training.area * np.exp(logs[flat])
        sums = training.zone_sums(people) + floor
        shares = sparse.csr_array((people / sums[training.zone], (training.zone, flat)), (len(sums), len(logs)))
        # Conjugate gradients, for a fixed number of steps so that rounding cannot change how many are taken.
        left = np.log((training.population + floor) / sums) + shares @ logs
        direction, logs = left, np.zeros(len(logs))
        for _ in range(SOLVER_STEPS):
            if left @ left < 1e-12:
                break
            surface = covariance(shares.T @ direction)
            response = shares @ surface + priors["nugget"] * direction
            length, before = left @ left / (direction @ response), left @ left
            logs, left = logs + length * surface, left - length * response
            direction = left + direction * (left @ left) / before
    return ResidualSurface(logs.reshape(shape), origin, step)


def _spectrum(shape: tuple[int, ...], pixels: float) -> Array:
    """Of a Gaussian covariance with this range and a variance of 1, under the cosine transform."""
    along = [np.exp(-((np.pi * pixels * np.arange(count) / count) ** 2) / 2) for count in shape]
    return np.outer(*(each / (each.mean() - each[0] / (2 * len(each)) + 1e-12).clip(1 / len(each)) for each in along))
