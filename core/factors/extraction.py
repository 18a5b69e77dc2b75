"""All of a job's sources together: surveyed once, then measured a tile at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ..files.vector import VectorFile
from ..geometry.lattice import Bounds
from ..geometry.unit_layer import unit_layer
from ..geometry.units import Units
from ..monitor import SILENT, Monitor
from ..tables.covariates import Covariate, from_prefix
from ..tables.names import distinct_names
from ..tables.table import Array, Table
from ..text import tr
from ..threads import thread_map
from .source import Measured, Source
from .vector_source import VectorSource

_TILES_WORTH_AN_INDEX = 12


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
class Factors:
    sources: tuple[Source, ...]
    names: tuple[str, ...]
    aliases: dict[str, str]

    @property
    def covariates(self) -> tuple[Covariate, ...]:
        return tuple(from_prefix(name, self.aliases.get(name, "")) for name in self.names)

    @staticmethod
    def survey(sources: Sequence[Source], bounds: Bounds, crs: str, monitor: Monitor, prefix: str = "") -> "Factors":
        def survey_one(source: Source) -> tuple[Source, list[tuple[str, str]]]:
            lines: list[tuple[str, str]] = []  # QGIS's log is not safe across threads
            log = replace(monitor.quiet(), info=lambda text: lines.append(("info", text)))
            log = replace(log, warn=lambda text: lines.append(("warn", text)))
            return source.surveyed(bounds, crs, log), lines

        surveyed = []
        for source, lines in thread_map(survey_one, sources, monitor):
            surveyed.append(source)
            for level, text in lines:
                getattr(monitor, level)(text)
        fields = [field for source in surveyed for field in source.fields]
        names = distinct_names([prefix + name for name, _ in fields])
        aliases = {name: alias for name, (_, alias) in zip(names, fields, strict=True) if alias}
        return Factors(tuple(surveyed), tuple(names), aliases)

    def indexed(self, tiles: int, scratch: Path, monitor: Monitor) -> "Factors":
        """With indexed copies, in `scratch`, of the files that many tiles would otherwise each scan."""
        sources = list(self.sources)
        for place, source in enumerate(sources if tiles >= _TILES_WORTH_AN_INDEX else []):
            if isinstance(source, VectorSource) and isinstance(source.features.store, VectorFile):
                file = source.features.store.indexed(source.attributes, scratch / f"source{place}.gpkg", monitor)
                sources[place] = replace(source, features=replace(source.features, store=file))
        return replace(self, sources=tuple(sources))

    def measure(self, units: Units, counted: Array, in_parallel: bool) -> tuple[Array, Tally]:
        """(factors, units) values."""
        each = thread_map if in_parallel else map
        measured = list(each(lambda source: source.measure(units), self.sources[::-1]))[::-1]  # the slowest first
        values = np.concatenate([np.empty((0, len(units))), *(result.values for result in measured)])
        return values, Tally.of(measured, counted)

    def log(self, tally: Tally, monitor: Monitor) -> None:
        for source, known, broken in zip(self.sources, tally.known, tally.broken, strict=True):
            if known < tally.units:
                message = tr("{layer} covers {share:.1%} of the cells; its factor is missing in the rest.")
                monitor.warn(message.format(layer=source.name, share=min(known / tally.units, 0.999)))
            if broken:
                message = tr("{layer}: {count} features have coordinates that are not finite, and are left out.")
                monitor.warn(message.format(layer=source.name, count=len(broken)))


def extract_factors(
    table: Table, sources: Sequence[Source], scratch: Path, prefix: str = "", monitor: Monitor = SILENT
) -> Table:
    """The polygons of `table` with a column for each factor. Those with no area get NaN."""
    layer = unit_layer(table, monitor)
    tiles = layer.tile_rows()
    factors = Factors.survey(sources, layer.bounds, layer.crs, monitor.part(0, 0.1), prefix)
    factors = factors.indexed(len(tiles), scratch, monitor)

    def measure(features: Array) -> tuple[Array, Tally]:
        return factors.measure(layer.units(features), np.arange(len(features)), len(tiles) == 1)

    values, tallies = np.full((len(factors.names), len(layer)), np.nan), []
    for features, (part, tally) in zip(tiles, thread_map(measure, tiles, monitor.part(0.1, 1)), strict=True):
        values[:, features] = part
        tallies.append(tally)
    factors.log(sum(tallies[1:], tallies[0]), monitor)
    return table.with_covariates(factors.covariates, values)
