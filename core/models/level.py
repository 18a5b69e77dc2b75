"""A smooth correction for what the factors miss, so that density leans toward a crowded neighbour."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter, map_coordinates

from ..tables.table import Array
from .training import Training

# The Gaussian's standard deviation, as a share of the width of the median zone.
SPREAD = 0.3
PASSES = 2
# Added to people and to the model alike, as a share of the mean, so that empty ground is left uncorrected.
FLOOR = 0.02
MOST_PIXELS_ACROSS = 1500


@dataclass(frozen=True)
class Level:
    """Logarithms of the correction, on pixels `step` metres apart from `origin`. Beyond them there is none."""

    logs: Array
    origin: Array
    step: float

    def at(self, xy: Array) -> Array:
        return np.exp(map_coordinates(self.logs, ((xy - self.origin) / self.step).T, order=1, mode="grid-constant"))


def fit_level(training: Training, density: Array) -> Level:
    """The ratio of smoothed people to smoothed `density`, as in Tobler's pycnophylactic interpolation."""
    xy = training.cells.xy[training.cell]
    # No less than the largest piece: where pieces are a sample, the gaps between them must be bridged.
    spread = 1000 * max(SPREAD * np.sqrt(np.median(training.zone_sums(training.area))), np.sqrt(training.area.max()))
    size = training.cells.size
    # A whole number of cells to a pixel, or some pixels would hold more cells than others.
    cells_across = max(1, int(spread / size / 3), int(np.ptp(xy, axis=0).max() / size / MOST_PIXELS_ACROSS) + 1)
    step = size * cells_across
    origin = xy.min(axis=0) + (step - size) / 2
    pixel = np.rint((xy - origin) / step).astype(int).clip(0)
    shape = tuple(pixel.max(axis=0) + 1)
    flat = np.ravel_multi_index(tuple(pixel.T), shape)

    def smoothed(by_piece: Array) -> Array:
        return gaussian_filter(
            np.bincount(flat, by_piece, np.prod(shape)).reshape(shape), spread / step, mode="constant"
        )

    modelled = density[training.cell] * training.area
    below, weights = smoothed(modelled), modelled
    floor = FLOOR * below.ravel()[flat].mean()
    for _ in range(PASSES):
        people = weights * (training.population / training.zone_sums(weights))[training.zone]
        level = Level(np.log((smoothed(people) + floor) / (below + floor)), origin, step)
        weights = modelled * level.at(xy)
    return level
