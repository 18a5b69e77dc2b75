"""What a job's sources hold over its training ground, which decides the priors that apply."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from ..factors.living_space import HOMES
from ..tables.covariates import Covariate, by_source
from ..tables.table import Array
from .columns import Column, Reach, columns, kind_of
from .crowding import overall_density
from .scaling import SLIVER, varies
from .training import Training

# The classes of land that are mainly homes.
HOUSING = ("residential_low", "residential", "residential_high", "mixed", "built_up")
_SOME_HOUSING = 5e-4  # of the ground
_MANY_HOMES = 0.3  # of the buildings
# Points of an unknown class are addresses if there is one for this many people or fewer, and they stand this close.
_MOST_PEOPLE_AT_AN_ADDRESS = 30
_LEAST_ADDRESSES_PER_KM2 = 100


class Survey:
    """Columns are named by their place in the cells' values. `ground` is each training cell's share of the area."""

    def __init__(self, training: Training) -> None:
        self.covariates, self.values = training.cells.covariates, training.cells.values
        self.cell_size, self.km2 = training.cells.size, training.area.sum()
        self._counts_per_km2, self.people_per_km2 = training.mean_density, overall_density(training)
        self.ground = np.bincount(training.cell, training.area, len(self.values)) / self.km2
        self._place = {column: place for place, column in enumerate(columns(self.covariates)[: self.values.shape[1]])}
        self._sources = by_source(self.covariates)
        self._has_ground, self._varies = self.ground > 0, dict[int, bool]()
        known = map(self.known, range(self.values.shape[1]))
        self.mean = np.array([np.einsum("c,c", *each) / max(each[1].sum(), 1e-300) for each in known])

    def known(self, place: int) -> tuple[Array, Array]:
        """A column's values where it has any, and their ground."""
        values = self.values[:, place]
        known = np.isfinite(values) & self._has_ground
        return (values.astype(float), self.ground) if known.all() else (values[known].astype(float), self.ground[known])

    def varies(self, place: int) -> bool:
        if place not in self._varies:
            self._varies[place] = varies(self.known(place)[0], SLIVER)
        return self._varies[place]

    def usual(self, place: int) -> float:
        """The mean weighted by the value itself: unlike a quantile, it suits a column that is nearly all zeros."""
        values, ground = self.known(place)
        return float(ground @ values**2 / max(ground @ np.abs(values), 1e-300)) or 1.0

    def around(self, places: Sequence[int], reach: Reach, is_total: bool = False) -> int | None:
        """The context column of these covariates, if the cells have it."""
        return self._place.get(Column(kind_of(self.covariates[places[0]]), tuple(places), reach, is_total))

    def sources(self, *roles: str) -> list[tuple[int, ...]]:
        """Those with any of the roles, that have something on this ground."""
        sources = [places for places in self._sources if self.covariates[places[0]].role in roles]
        return [places for places in sources if any(map(self.varies, places))]

    def present(self, places: Sequence[int]) -> list[int]:
        return [place for place in places if self.mean[place] > SLIVER]

    def amount_of(self, places: Sequence[int], understood: Collection[str | None]) -> float:
        return float(sum(self.mean[place] for place in places if self.covariates[place].understood in understood))

    def measured(self, source: str, *measures: str) -> tuple[int, ...]:
        """The classes of a buildings source, by the first of the measures that it has."""
        first: dict[str, tuple[int, ...]] = {
            self.covariates[places[0]].measure: places
            for places in self.sources("buildings")
            if self.covariates[places[0]].source == source
        }
        return next((first[measure] for measure in measures if measure in first), ())

    def marks_housing(self, places: Sequence[int]) -> bool:
        return self.amount_of(places, HOUSING) > _SOME_HOUSING

    def is_mostly_typed(self, source: str) -> bool:
        """Whether so much of a source's footprint is typed as homes that the untyped are likely something else."""
        places = self.measured(source, "share", "floor_area", "volume", "living_space")
        return bool(self.amount_of(places, HOMES) > _MANY_HOMES * self.mean[list(places)].sum())

    @cached_property
    def types_homes(self) -> bool:
        return any(map(self.is_mostly_typed, self.building_sources))

    @cached_property
    def best_source(self) -> str:
        """Addresses count as a settlement raster, and land that marks no housing is among the mere markers."""
        found = {
            "buildings": self.building_sources,
            "settlement": self.sources("settlement") or self.addresses,
            "land": any(map(self.marks_housing, self.sources("land"))),
            "markers": self.sources("land", "lines", "points", "lights", "raster", "other"),
        }
        return next((name for name, is_there in found.items() if is_there), "none")

    @cached_property
    def building_sources(self) -> list[str]:
        return list(dict.fromkeys(self.covariates[places[0]].source for places in self.sources("buildings")))

    @cached_property
    def addresses(self) -> list[int]:
        points = [place for places in self.sources("points") for place in self.present(places)]
        return [place for place in points if self._is_address(place, self.covariates[place])]

    def _is_address(self, place: int, covariate: Covariate) -> bool:
        if self._counts_per_km2 > _MOST_PEOPLE_AT_AN_ADDRESS * self.mean[place] or covariate.weight is not None:
            return False
        if covariate.understood:
            return covariate.understood == "address"
        return self.usual(self.around([place], "wide") or place) >= _LEAST_ADDRESSES_PER_KM2
