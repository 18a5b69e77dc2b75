"""The terms of the rate model, and what is believed of each before any zone is seen."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ..monitor import SILENT, Monitor
from ..tables.table import Array
from .columns import Column
from .scaling import Scaling, blocks

# The share of people that each kind of column is first taken to house, relative to BARE_GROUND.
HOUSED = {
    ("land", "cell"): 2.0,
    ("unclassed", "cell"): 2.0,
    ("footprint", "cell"): 3.0,
    ("floor_area", "cell"): 6.0,
    ("lines", "cell"): 0.25,
    ("lines", "wide"): 0.04,
    ("points", "cell"): 0.03,
    ("points", "wide"): 0.04,
    ("raster", "cell"): 0.1,
    ("other", "cell"): 0.3,
    ("other", "wide"): 0.1,
}
BARE_GROUND = 0.05
# With no land use and no buildings, bare ground takes their place.
ONLY_GROUND = 2.0
# Zone sums cannot tell whether people live at a point or around it. Scattered points, whose surroundings keep less
# than this share of their mean square, carry people around them, unless they are as many as addresses would be.
# So does a sparse class of roads, such as a ring road, unless it is most of the roads.
LEAST_COHERENCE = 0.25
MOST_PEOPLE_AT_AN_ADDRESS = 30
# Prior standard deviations, in logarithms: of a rate, and of a modifier's effect as its amount goes from 0 to 1.
RATE_DOUBT = 2.5
ROOT_DOUBT = {
    ("land", "cell"): 0.4,
    ("unclassed", "cell"): 0.4,
    ("footprint", "cell"): 1.0,
    ("floor_area", "cell"): 1.0,
    ("lines", "cell"): 0.3,
    ("lines", "wide"): 0.15,
    ("points", "wide"): 0.25,
    ("raster", "cell"): 0.4,
    ("raster", "wide"): 0.2,
    ("other", "cell"): 0.4,
    ("other", "wide"): 0.2,
}
LINEAR_DOUBT = {"land": 1.2, "unclassed": 1.2, "footprint": 0.6, "floor_area": 0.6}
TOTAL_DOUBT = {"cell": 0.5}
STEP_DOUBT = {"cell": 0.25, "wide": 0.18}
# A curve is a sum of ramps between these roots of the amount. Every modifier is level beyond HIGHEST_ROOT.
KNOTS = (0, 1 / 3, 2 / 3, 1, 4 / 3, 5 / 3)
HIGHEST_ROOT = 3.0
# Effects of overlapping classes multiply, so beyond this many of a kind they share the same doubt.
CROWD = 20


@dataclass(frozen=True)
class Terms:
    """Carriers hold people in proportion to their amount; modifiers multiply the result.

    `carriers` and `modifiers` index the scaling's columns. A modifier is `clip(√amount, start, stop) ** power`.
    The parameters are the log rates of bare ground and of the carriers, then a constant, then the modifiers' effects;
    `prior` and `doubt` are their means and standard deviations.
    """

    scaling: Scaling
    carriers: Array
    modifiers: Array
    start: Array
    stop: Array
    squared: Array
    prior: Array
    doubt: Array

    @property
    def rate_count(self) -> int:
        return 1 + len(self.carriers)

    def design(self, values: Array, monitor: Monitor = SILENT) -> tuple[Array, Array]:
        """Carriers, with a mean of 1 over the training ground, and modifiers, near 0. Each starts with a constant."""
        mean = self.scaling.mean
        carriers = np.ones((len(values), self.rate_count), np.float32)
        modifiers = np.ones((len(values), 1 + len(self.modifiers)), np.float32)
        centre = self._modifiers(mean[None])
        for block in blocks(len(values), monitor):
            amounts = self.scaling.amounts(values[block])
            carriers[block, 1:] = amounts[:, self.carriers] / mean[self.carriers]
            modifiers[block, 1:] = self._modifiers(amounts) - centre
        return carriers, modifiers

    def _modifiers(self, amounts: Array) -> Array:
        roots = np.clip(np.sqrt(amounts)[:, self.modifiers], self.start, self.stop)
        roots[:, self.squared] **= 2
        return roots


def choose_terms(scaling: Scaling) -> Terms:
    columns = scaling.columns
    carriers = np.array([index for index in range(len(columns)) if _carries(scaling, index)], int)
    # Within a kind, every unit of every class is first taken to house alike. Other fields share no unit.
    groups = [(_family(columns[index]), columns[index].reach) for index in carriers]
    sizes = [
        1.0 if kind in ("raster", "other") else float(scaling.unscaled_mean[index])
        for index, (kind, _) in zip(carriers, groups, strict=True)
    ]
    totals = {group: sum(s for g, s in zip(groups, sizes, strict=True) if g == group) for group in set(groups)}
    shares = [_housed(columns[i]) * s / totals[g] for i, g, s in zip(carriers, groups, sizes, strict=True)]
    covered = any(kind in ("land", "footprint", "floor_area") for kind, _ in groups)
    rates = np.array([BARE_GROUND if covered else ONLY_GROUND, *shares])

    crowd = Counter(
        (column.kind, column.reach) for column in columns if column.kind in ("points", "lines", "raster", "other")
    )
    rows = [
        (index, start, stop, squared, doubt / max(crowd[column.kind, column.reach] / CROWD, 1) ** 0.5)
        for index, column in enumerate(columns)
        for start, stop, squared, doubt in _shapes(column)
        if doubt
    ]
    modifiers, start, stop, squared, doubt = np.array(rows, np.float32).reshape(-1, 5).T
    return Terms(
        scaling,
        carriers,
        modifiers.astype(int),
        start,
        stop,
        squared.astype(bool),
        prior=np.r_[np.log(rates / rates.sum()), np.zeros(1 + len(rows))],
        doubt=np.r_[np.full(len(rates), RATE_DOUBT), 10, doubt],
    )


def are_addresses(scaling: Scaling, index: int) -> bool:
    per_km2 = scaling.unscaled_mean[index]
    return scaling.columns[index].kind == "points" and scaling.people_per_km2 <= MOST_PEOPLE_AT_AN_ADDRESS * per_km2


def _carries(scaling: Scaling, index: int) -> bool:
    column = scaling.columns[index]
    if column.kind not in ("points", "lines", "other") or not _housed(column):
        return bool(_housed(column))
    twins = [replace(column, reach="cell"), replace(column, reach="wide")]
    if not all(twin in scaling.columns for twin in twins):
        return True
    own, around = map(scaling.columns.index, twins)
    mean = scaling.unscaled_mean
    coherent = mean[around] * scaling.scaler.unit[around] >= LEAST_COHERENCE * mean[own] * scaling.scaler.unit[own]
    roads = [each.kind == "lines" and each.is_factor for each in scaling.columns]
    most_roads = column.kind == "lines" and 2 * mean[own] > mean[roads].sum()
    return index == (own if coherent or most_roads or are_addresses(scaling, own) else around)


def _family(column: Column) -> str:
    return "land" if column.kind == "unclassed" else column.kind


def _housed(column: Column) -> float:
    return 0 if column.is_total and column.kind != "unclassed" else HOUSED.get((column.kind, column.reach), 0)


def _shapes(column: Column) -> list[tuple[float, float, bool, float]]:
    """Start, stop, whether squared, and doubt, for each modifier that a column gives."""
    summed = column.is_total and column.kind != "unclassed"
    root = TOTAL_DOUBT.get(column.reach, 0) if summed else ROOT_DOUBT.get((column.kind, column.reach), 0)
    shapes = [(0.0, HIGHEST_ROOT, False, root)]
    if not summed:
        shapes.append((0.0, HIGHEST_ROOT, True, LINEAR_DOUBT.get(column.kind, 0)))
    if summed or (column.kind in ("raster", "other") and column.reach == "cell"):
        steps = pairwise(KNOTS)
        shapes += [(start, stop, False, STEP_DOUBT.get(column.reach, 0) / (stop - start)) for start, stop in steps]
    return shapes
