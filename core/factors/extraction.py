"""All of a job's sources together: surveyed once, then measured a tile at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ..geometry.lattice import Bounds, Window
from ..geometry.unit_layer import unit_layer
from ..geometry.units import Units
from ..monitor import SILENT, Monitor
from ..tables.covariates import Covariate
from ..tables.names import distinct_names
from ..tables.table import Array, Table
from ..text import tr
from ..threads import thread_map
from .class_weights import with_weights
from .osm_source import OsmSource
from .raster_sources import RasterSource, reach_of
from .saved_grids import covariates_of, with_record
from .source import ClassedPolygons, Measured, Source
from .vector_source import VectorSource

_TILES_WORTH_A_COPY = 12


@dataclass(frozen=True)
class Tally:
    """For the log, by source: the units with a value, and the unusable features. Tallies of tiles add up."""

    units: int
    known: tuple[int, ...]
    broken: tuple[frozenset[int], ...]

    @staticmethod
    def of(measured: Sequence[Measured], counted: Array) -> "Tally":
        """`counted` picks the units that are the tile's own."""
        known = (np.isfinite(each.values[0, counted]).sum() if len(each.values) else len(counted) for each in measured)
        return Tally(len(counted), tuple(map(int, known)), tuple(each.broken for each in measured))

    def __add__(self, other: "Tally") -> "Tally":
        known = map(int.__add__, self.known, other.known)
        return Tally(self.units + other.units, tuple(known), tuple(map(frozenset.union, self.broken, other.broken)))


@dataclass(frozen=True)
class Measurement:
    """Of one tile. `values` is (covariates, units). The polygons are kept so that people can be placed in them."""

    values: Array
    tally: Tally
    buildings: ClassedPolygons
    land: ClassedPolygons


@dataclass(frozen=True)
class Factors:
    """The `covariates` are those of each source in turn."""

    sources: tuple[Source, ...]
    covariates: tuple[Covariate, ...]

    @staticmethod
    def survey(
        sources: Sequence[Source | OsmSource], bounds: Bounds, crs: str, scratch: Path | None, monitor: Monitor
    ) -> "Factors":
        """`scratch` is a folder that whoever measures can reach, if there is one."""

        def survey_one(source: Source) -> tuple[Source, list[tuple[str, str]]]:
            lines: list[tuple[str, str]] = []  # QGIS's log is not safe across threads
            log = replace(monitor.quiet(), info=lambda text: lines.append(("info", text)))
            log = replace(log, warn=lambda text: lines.append(("warn", text)))
            return source.surveyed(bounds, crs, log), lines

        layers: list[Source] = []
        for given in sources:
            layers += (
                given.layers(bounds, crs, scratch, monitor.part(0, 0.8)) if isinstance(given, OsmSource) else [given]
            )
        surveyed = []
        for source, lines in thread_map(survey_one, layers, monitor.part(0.8, 1)):
            surveyed.append(source)
            for level, text in lines:
                getattr(monitor, level)(text)
        return Factors(tuple(surveyed), ()).beside(())

    def beside(self, others: Sequence[Covariate], prefix: str = "") -> "Factors":
        """With covariates whose fields and sources differ from each other's, and from those of the `others`."""
        own = [(place, each) for place, source in enumerate(self.sources) for each in source.covariates]
        fields = distinct_names([prefix + each.field for _, each in own], [each.field for each in others])
        keys = list(dict.fromkeys((place, each.source) for place, each in own))
        names = distinct_names([name or "source" for _, name in keys], [each.source for each in others], 255)
        source_of = dict(zip(keys, names, strict=True))
        covariates = (
            replace(each, field=field, source=source_of[place, each.source])
            for (place, each), field in zip(own, fields, strict=True)
        )
        return replace(self, covariates=tuple(covariates))

    def weighted(self, class_weights: Mapping[str, float], monitor: Monitor) -> "Factors":
        return replace(self, covariates=with_weights(self.covariates, class_weights, monitor))

    def for_tiles(self, tiles: int, bounds: Bounds, crs: str, scratch: Path, monitor: Monitor) -> "Factors":
        """With copies, in `scratch`, of the files that many tiles would otherwise each have to scan."""
        sources = list(self.sources)
        for place, source in enumerate(sources if tiles >= _TILES_WORTH_A_COPY else []):
            if isinstance(source, VectorSource):
                features = source.features.indexed(source.attributes, scratch / f"source{place}.gpkg", monitor)
                sources[place] = replace(source, features=features)
            elif isinstance(source, RasterSource):
                reach = reach_of(source.raster, bounds, crs).grown(2).within(Window(0, 0, *source.raster.shape))
                raster = source.raster.tiled(reach, tiles**0.5, scratch / f"source{place}.tif", monitor)
                sources[place] = replace(source, raster=raster)
        return replace(self, sources=tuple(sources))

    def measure(self, units: Units, counted: Array, in_parallel: bool) -> Measurement:
        each = thread_map if in_parallel else map
        measured = list(each(lambda source: source.measure(units), self.sources[::-1]))[::-1]  # the slowest first
        values = np.concatenate([np.empty((0, len(units))), *(result.values for result in measured)])
        polygons: dict[str, list[ClassedPolygons]] = {"buildings": [], "land": []}
        first = 0
        for result in measured:
            if len(result.polygons.shapes):
                among_all = replace(result.polygons, covariate=result.polygons.covariate + first)
                polygons[self.covariates[first].role].append(among_all)
            first += len(result.values)
        buildings, land = ClassedPolygons.joined(polygons["buildings"]), ClassedPolygons.joined(polygons["land"])
        return Measurement(values, Tally.of(measured, counted), buildings, land)

    def log(self, tally: Tally, monitor: Monitor) -> None:
        for source, known, broken in zip(self.sources, tally.known, tally.broken, strict=True):
            if known < tally.units:
                message = tr("{layer} covers {share:.1%} of the cells; its factor is missing in the rest.")
                say = monitor.warn if known < 0.99 * tally.units else monitor.info  # as along a ragged border
                say(message.format(layer=source.name, share=min(known / tally.units, 0.999)))
            if broken:
                message = tr("{layer}: {count} features have coordinates that are not finite, and are left out.")
                monitor.warn(message.format(layer=source.name, count=len(broken)))


def extract_factors(
    table: Table, sources: Sequence[Source | OsmSource], scratch: Path, prefix: str = "", monitor: Monitor = SILENT
) -> Table:
    """The polygons of `table` with a column for each factor. Those with no area get NaN."""
    layer = unit_layer(table, monitor)
    tiles = layer.tile_rows()
    factors = Factors.survey(sources, layer.bounds, layer.crs, scratch, monitor.part(0, 0.1))
    table = with_record(table)
    factors = factors.beside(covariates_of(table, table.columns), prefix)
    factors = factors.for_tiles(len(tiles), layer.bounds, layer.crs, scratch, monitor)

    def measure(features: Array) -> tuple[Array, Tally]:
        measured = factors.measure(layer.units(features), np.arange(len(features)), len(tiles) == 1)
        return measured.values, measured.tally

    values, tallies = np.full((len(factors.covariates), len(layer)), np.nan), []
    for features, (part, tally) in zip(tiles, thread_map(measure, tiles, monitor.part(0.1, 1)), strict=True):
        values[:, features] = part
        tallies.append(tally)
    factors.log(sum(tallies[1:], tallies[0]), monitor)
    return table.with_covariates(factors.covariates, values)
