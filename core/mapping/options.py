"""What can be asked of a map, beyond its zones, sources and model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..files.layers import LayerLike
from ..monitor import SILENT, Monitor


@dataclass(frozen=True)
class MapOptions:
    """The keywords of `map_population` and `decompose`.

    Attributes:
        zone_id: The zones' id field. It names zones in messages, and matches them to a forecast's regions.
        population_table: The counts, if they are in a file or table of their own. The fields that join it to the zones
            and its field of people are found, or set by `zone_id`, `table_id` and `table_population`.
        groups: Fields of counts by age, sex and the like, each spread as the population is.
        class_weights: Your own relative densities, as `{"homes": 3, "park": 0}` or a table of `class` and `weight`.
        exclude: Polygons where nobody lives.
        known, known_field: Points or polygons whose residents are known, such as a prison, and their field of people.
            They are part of their zone's total.
        partition: A field of the zones, such as urban or rural. Each class gets a model of its own.
        keep_totals: Rescale each zone's cells to its count. If false, cells hold the model's own numbers.
        estimate_unknown: Estimate the zones that have no count from those that have one, with bounds.
        whole_people: Round each cell, keeping every zone's totals.
        select_factors: Keep only the factors that pass the factor detector.
        training_grid, training_zones: Another place or year to learn from, with the same cell size and factors.
        training_population: The population field of `training_zones`, if it has another name.
        seed: The same inputs and seed give the same numbers.
        formats: What the map will be read as. A map too large for that is refused before the computing, so a
            country needs `["raster"]`.
        scheduler: The address of a Dask cluster to run on.
        tile_size: Cells a side. Smaller tiles take less memory, and give the same result.
        scratch: A folder for working files, which must outlast the map. By default the map keeps one of its own.
        monitor: Callbacks for progress, the log and cancelling.
    """

    zone_id: str | None = None
    population_table: LayerLike | None = None
    table_id: str | None = None
    table_population: str | None = None
    groups: Sequence[str] = ()
    class_weights: Mapping[str, float] | LayerLike | None = None
    exclude: LayerLike | None = None
    known: LayerLike | None = None
    known_field: str = "population"
    partition: str | None = None
    keep_totals: bool = True
    estimate_unknown: bool = False
    whole_people: bool = False
    select_factors: bool = False
    training_grid: LayerLike | None = None
    training_zones: LayerLike | None = None
    training_population: str | None = None
    seed: int = 0
    formats: Sequence[Literal["layer", "raster", "buildings"]] = ("layer",)
    scheduler: str | None = None
    tile_size: int | None = None
    scratch: Path | None = None
    monitor: Monitor = SILENT
