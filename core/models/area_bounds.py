"""80% bounds for the people in any areas, from a map's errors as `errors.py` describes them."""

import numpy as np

from ..tables.table import Array
from . import gamma
from .errors import Errors, Evidence
from .parts import Parts
from .training import Training

# The part of the variance of uncertain totals that all zones share, as forecasts and estimates err together.
_SHARED_BY_ZONES = 0.25
_THINNEST = 0.02  # of the zone's mean density
_EMPTY_KM2 = 0.25  # an area well under this may lie wholly in a park, a works or a wood


def area_bounds(errors: Errors, parts: Parts, people: Array, sd: Array) -> tuple[Array, Array, Array]:
    """Each area's lower and upper bound, and its expected absolute error.

    `people` are the zones' totals, with 0 for unknown, and `sd` their relative standard deviations. A map that
    has no `errors` is taken to have come from weak sources.
    """
    errors = errors or Evidence(parts.cell_size).errors()
    total, unsure = people[parts.zone], sd[parts.zone]
    by_part, is_whole = total * parts.share, parts.share >= 1
    placing = errors["within_cells"] * parts.within_cells + np.dot(errors["by_block"], parts.between)
    # Where the map is thin for its zone, its relative errors are larger.
    density = parts.share * parts.zone_km2 / np.maximum(parts.km2, 1e-300)
    variance = of_placing = parts.by_area(
        total**2 * placing * density.clip(_THINNEST, 1 / _THINNEST) ** -errors["thinness"]
    )
    if unsure.any():
        off = by_part * unsure
        variance = (
            variance + (1 - _SHARED_BY_ZONES) * parts.by_area(off**2) + _SHARED_BY_ZONES * parts.by_area(off) ** 2
        )
    estimate, spread = parts.by_area(by_part), np.sqrt(variance)
    ratio = np.divide(spread, estimate, out=np.zeros(parts.areas), where=estimate > 0)
    below, above, absolute = (spread * reach for reach in gamma.reaches(ratio))
    if empty := errors.get("empty"):
        below *= 1 + empty * of_placing / np.maximum(variance, 1e-300) / (1 + parts.by_area(parts.km2) / _EMPTY_KM2)
    # An area holds all the people of its whole zones, and no more than those of all its zones.
    least = parts.by_area(total * (is_whole & (unsure == 0)))
    most = np.where(parts.by_area(unsure) > 0, np.inf, parts.by_area(total))
    lower, upper = np.maximum(estimate - below, least), np.minimum(estimate + above, most)
    return np.minimum(lower, estimate), np.maximum(upper, estimate), errors["absolute"] * absolute


def expected_misplaced(errors: Errors, training: Training, weight: Array) -> float:
    """The percent of people in the wrong cell, for the map that has this `weight` by piece."""
    size, share = training.cells.size, training.shares(weight)
    cells = np.maximum(training.area / (size**2 / 1e6), 1)  # in a sample, a piece stands for several
    zone_km2, piece = training.zone_sums(training.area)[training.zone], np.arange(len(share))
    parts = Parts.of_cells(piece, training.zone, share / cells, training.area / cells, zone_km2, len(piece), size)
    absolute = area_bounds(errors, parts, training.population, np.zeros(len(training.population)))[2]
    return float(min(50 * absolute @ cells / training.population.sum(), 100)) if training.population.any() else 0.0
