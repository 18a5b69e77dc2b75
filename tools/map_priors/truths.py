"""Real areas whose people are known for units finer than their zones, measured once into arrays."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
import shapely

from popdecomp.core.api import sources as given
from popdecomp.core.api.map_inputs import read_zones
from popdecomp.core.factors.extraction import Factors
from popdecomp.core.files.layers import as_layer
from popdecomp.core.geometry.cell_units import CellUnits
from popdecomp.core.geometry.lattice import Lattice
from popdecomp.core.geometry.overlay import intersections
from popdecomp.core.geometry.shapes import POLYGON, single_parts
from popdecomp.core.mapping.grid import cells_of
from popdecomp.core.mapping.options import MapOptions
from popdecomp.core.models.context import add_context
from popdecomp.core.models.pairs import Pairing
from popdecomp.core.models.placement import Placement, class_key
from popdecomp.core.models.training import Cells, Training
from popdecomp.core.monitor import SILENT
from popdecomp.core.tables.covariates import Covariate
from popdecomp.core.tables.table import Array

_LAYERS = {"pois": given.Points, "roads": given.Roads, "landuse": given.LandUse, "buildings": given.Buildings}
_RASTERS = {"night_lights": given.Lights, "building_count": given.Settlement}


def sources_in(folder: Path) -> list[given.GivenSource]:
    layers = [kind(path) for name, kind in _LAYERS.items() if (path := folder / f"{name}.gpkg").exists()]
    rasters = [_RASTERS.get(path.stem, given.Raster)(path) for path in sorted(folder.glob("*.tif"))]
    return layers + rasters + [given.ClassRaster(path) for path in sorted(folder.glob("classes/*.tif"))]


def read_truth(folder: Path) -> tuple[Array, Array]:
    """The units' shapes and their people."""
    table = as_layer(folder / "truth.gpkg", "truth").read(geometry=True)
    return shapely.make_valid(shapely.from_wkb(np.asarray(table.wkb))), np.asarray(table.columns["population"], float)


def districts(centres: Array, count: int) -> Array:
    """A label for each place: compact groups of about equal number, by cutting the longer side."""
    labels = np.zeros(len(centres), int)
    if count > 1:
        order, first = np.argsort(centres[:, np.ptp(centres, axis=0).argmax()], kind="stable"), count // 2
        low, high = np.split(order, [round(len(centres) * first / count)])
        labels[low], labels[high] = districts(centres[low], first), first + districts(centres[high], count - first)
    return labels


@dataclass(frozen=True)
class Area:
    """`pieces` has a row for each truth unit's ground in a cell: unit, zone, cell and km2.

    `cover` is (covariates, pieces): the share that each class of land covers, or its buildings' living space.
    The last of the `truth` is nobody, for any ground in no unit.
    """

    name: str
    training: Training
    rows: Array
    cols: Array
    zone_centres: Array
    pieces: pd.DataFrame
    cover: dict[Covariate, Array]
    truth: Array

    @staticmethod
    def measure(folder: Path, cell_size: float) -> "Area":
        table = as_layer(folder / "zones.gpkg", "zones").read(geometry=True)
        zones, lattice = read_zones(table, table.crs, "population", MapOptions()), Lattice(table.crs, cell_size)
        window = lattice.window(zones.bounds)
        units = CellUnits(lattice, *cells_of(lattice, zones, window))
        factors = Factors.survey(
            given.open_sources(sources_in(folder)), lattice.bounds(window), table.crs, None, SILENT
        )
        measured = factors.measure(units, np.arange(len(units)), False)
        ((zone, cell, m2),) = units.areas(*single_parts(zones.shapes, POLYGON), [None])
        pairs = shapely.STRtree(zones.shapes).query(zones.shapes, "dwithin", cell_size / 2).T
        cells = _with_context(factors.covariates, measured.values, units.rows, units.cols, units.centres(), cell_size)
        training = Training(cells, cell, zone, m2 / 1e6, zones.population, pairs[pairs[:, 0] < pairs[:, 1]])

        shapes, people = read_truth(folder)
        parts, unit_of = single_parts(shapes, POLYGON)
        ((unit, in_cell, unit_m2),) = units.areas(parts, unit_of, [None])
        zone_of = shapely.STRtree(zones.shapes).nearest(shapely.point_on_surface(shapes))
        pieces = pd.DataFrame({"unit": unit, "zone": zone_of[unit], "cell": in_cell, "km2": unit_m2 / 1e6})
        keys, cover = pd.Index(unit * len(units) + in_cell), {}
        for polygons in (measured.buildings, measured.land):
            for place in np.unique(polygons.covariate):
                own = polygons.only(polygons.covariate == place)
                inside, source, part = intersections(own.shapes, parts)
                ((group, at, amount),) = units.areas(inside, unit_of[part], [own.living_space[source]])
                by_piece = pd.Series(amount, group * len(units) + at).reindex(keys, fill_value=0)
                cover[factors.covariates[place]] = by_piece.to_numpy() / np.maximum(unit_m2, 1e-6)
        if unit_m2.sum() < 0.9 * m2.sum():  # the units are buildings
            blank = pd.Series(m2 / 1e6, [zone, cell]).sub(
                pieces.groupby(["zone", "cell"]).km2.sum().rename_axis([None, None]), fill_value=0
            )
            blank = blank[blank > 0].rename_axis(["zone", "cell"]).reset_index(name="km2").assign(unit=len(people))
            pieces = pd.concat([pieces, blank], ignore_index=True)
            for covariate, by_piece in cover.items():
                of_cell = measured.values[factors.covariates.index(covariate), blank.cell] * (covariate.role == "land")
                cover[covariate] = np.append(by_piece, of_cell)
        centres = shapely.get_coordinates(shapely.centroid(zones.shapes))[np.argsort(zones.row)]
        return Area(
            folder.name, training, units.rows, units.cols, centres[zones.row], pieces, cover, np.append(people, 0)
        )

    @property
    def roles(self) -> set[str]:
        return {covariate.role for covariate in self.training.cells.covariates}

    @property
    def is_by_building(self) -> bool:
        return bool((self.pieces.unit == len(self.truth) - 1).any())

    def with_roles(self, roles: Collection[str]) -> "Area":
        cells = self.training.cells
        kept = [place for place, covariate in enumerate(cells.covariates) if covariate.role in roles]
        return self._with_values([cells.covariates[place] for place in kept], cells.values[:, kept].T)

    def with_buildings_missing(self) -> "Area":
        """As if a third of the blocks of 2 km had not been mapped yet."""
        cells = self.training.cells
        block = np.unique(cells.xy // 2000, axis=0, return_inverse=True)[1].ravel()
        mapped = (np.random.default_rng(0).random(block.max() + 1) > 1 / 3)[block]
        is_building = np.array([covariate.role == "buildings" for covariate in cells.covariates])
        values = cells.values[:, : len(is_building)].T * (mapped | ~is_building[:, None])
        cover = {key: each * (mapped[self.pieces.cell] | (key.role != "buildings")) for key, each in self.cover.items()}
        return replace(self._with_values(cells.covariates, values), cover=cover)

    def in_districts(self, count: int | None) -> "Area":
        if count is None:
            return self
        district = districts(self.zone_centres, count)
        pieces = self.pieces.assign(zone=district[self.pieces.zone])
        return replace(self, training=Pairing(self.training, district).merged(), pieces=pieces)

    def thinned(self, most: int = 20_000) -> "Area":
        """A systematic sample of each unit's pieces, in which the bright and the built are likelier."""
        if len(self.pieces) < 3 * most:
            return self
        cells, (unit, cell, km2) = self.training.cells, self.pieces[["unit", "cell", "km2"]].T.to_numpy()
        unit, cell, size = unit.astype(int), cell.astype(int), np.full(len(unit), 0.3)
        for place, covariate in enumerate(cells.covariates):
            if covariate.role in ("settlement", "lights"):
                values = np.nan_to_num(cells.values[cell, place])
                size += values / values.mean() * (3 if covariate.role == "settlement" else 0.5)
        order = np.lexsort((size, unit))
        chance = np.minimum(size * km2 / np.bincount(unit, size * km2)[unit] * most / len(self.truth), 1)[order]
        drawn = np.diff(np.round(np.cumsum(chance)), prepend=0) > 0
        used, cell = np.unique(cell[order][drawn], return_inverse=True)
        pieces = self.pieces.iloc[order[drawn]].assign(cell=cell, km2=(km2[order] / chance)[drawn])
        training = replace(
            self.training, cells=cells.rows(used), cell=cell, zone=pieces.zone.to_numpy(), area=pieces.km2.to_numpy()
        )
        return replace(self, training=training, rows=self.rows[used], cols=self.cols[used], pieces=pieces)

    def within_cells(self, placement: Placement) -> Array:
        """Each piece's km², weighted by how much of its cell's homes or habitable land it has."""
        weight, land, covered = np.zeros((3, len(self.pieces)))
        for covariate, cover in self.cover.items():
            if (key := class_key(covariate)) in placement.buildings:
                weight += placement.buildings[key] * cover
            elif key in placement.land:
                land, covered = land + placement.land[key] * cover, covered + cover
        weight += land / np.maximum(covered, 1) + placement.other * np.maximum(1 - covered, 0)
        cell, km2 = self.pieces.cell.to_numpy(), self.pieces.km2.to_numpy()
        return km2 * weight * np.bincount(cell, km2)[cell] / np.maximum(np.bincount(cell, km2 * weight)[cell], 1e-300)

    def placed(self, weights: Array) -> Array:
        """The zones' people, shared among the pieces."""
        zone = self.pieces.zone.to_numpy()
        return weights * (self.training.population / np.maximum(np.bincount(zone, weights), 1e-300))[zone]

    def by_unit(self, people: Array) -> Array:
        return np.bincount(self.pieces.unit.to_numpy(), people, len(self.truth))

    def misplaced(self, people: Array) -> float:
        return float(50 * np.abs(self.by_unit(people) - self.truth).sum() / self.truth.sum())

    def _with_values(self, covariates: Collection[Covariate], values: Array) -> "Area":
        cells = self.training.cells
        cells = _with_context(tuple(covariates), values, self.rows, self.cols, cells.xy, cells.size)
        return replace(self, training=replace(self.training, cells=cells))


def _with_context(
    covariates: tuple[Covariate, ...], values: Array, rows: Array, cols: Array, xy: Array, size: float
) -> Cells:
    rows, cols = rows - rows.min(), cols - cols.min()
    cube = np.full((len(values), rows.max() + 1, cols.max() + 1), np.nan, np.float32)
    cube[:, rows, cols] = values
    return Cells(covariates, add_context(cube, covariates, size, rows, cols), xy, size)


def with_fewer_sources(area: Area) -> Iterator[tuple[str, Area]]:
    """The area as users with less data would have it: without its best source, and with each strong one alone."""
    roles, subsets = area.roles, []
    for best in ("buildings", "settlement", "land", "lights", "points"):
        if best in roles:
            roles = roles - {best}
            subsets += [{best}, roles]
    for subset in dict.fromkeys(tuple(sorted(each)) for each in subsets):
        if set(subset) - {"raster"} and set(subset) != area.roles:
            yield "+".join(subset), area.with_roles(subset)
    if {"buildings", "lines"} <= area.roles:
        yield "buildings missing", area.with_buildings_missing()
