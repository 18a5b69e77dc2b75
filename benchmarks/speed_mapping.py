"""A city through each way in, and a batch of districts, beside the earlier release."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import generated
import numpy as np
import pandas as pd
import shapely
from areas import inputs_of
from checkout import ROOT, process_environment, qgis_process
from harness import Job
from releases import EARLIER, earlier_release, open_qgis

import popdecomp
from popdecomp.core.files.vector import VectorFile
from popdecomp.core.tables.table import stack

Run = Callable[..., object]


def jobs(data: Path | None) -> Iterator[Job]:
    roots = {"now": ROOT, "before": earlier_release()}
    fresh = [partial(qgis_process, process_environment(Path(name).absolute(), root)) for name, root in roots.items()]
    sizes = pd.read_csv(data / "areas" / "peers.csv").groupby("area").cell_size.first() if data else {}
    places = {f"{area}, {size} m": inputs_of(data / "areas" / area, size) for area, size in sizes.items()}
    city, size = generated.country(40_000), "40,000 cells, 80 zones, 20,000 buildings"
    for place, inputs in (places | {size: city}).items():
        ours, theirs = (partial(run, "popdecomp:mappopulation", **inputs, OUTPUT="map.gpkg") for run in fresh)
        yield Job("mappopulation, qgis_process", place, ours, EARLIER, theirs, shows_memory=True)
    yield Job("map_population, Python", size, partial(from_python, city))

    with open_qgis(roots["now"]) as now, open_qgis(roots["before"]) as before:

        def beside(name: str, size: str, work: Callable[[Run], object]) -> Job:
            return Job(name, size, partial(work, now), EARLIER, partial(work, before))

        grids = {now: "factors_now.gpkg", before: "factors_before.gpkg"}
        for run, grid in grids.items():
            run("buildgrid", **city, OUTPUT="grid.gpkg")
            run("extractfactors", **city, INPUT="grid.gpkg", OUTPUT=grid)
        yield beside("mappopulation, processing.run", size, lambda run: run("mappopulation", **city, OUTPUT="map.gpkg"))
        zones = {name: city[name] for name in ("ZONES", "POPULATION_FIELD")} | {"OUTPUT": "result.gpkg"}
        for name in ("selectfactors", "comparemodels"):
            yield beside(name, size, lambda run, name=name: run(name, INPUT=grids[run], **zones))

        country, size = in_districts(generated.country(500_000)), "50 districts of 20 zones; 500,000 cells in all"
        yield beside("mappopulation, a batch", size, partial(batch, country, 50))
        by_district = country | {"DISTRICT_FIELD": "district", "OUTPUT_FOLDER": "districts"}
        yield beside("mappopulation, DISTRICT_FIELD", size, lambda run: run("mappopulation", **by_district))


def from_python(city: dict[str, object]) -> None:
    sources = [
        popdecomp.Buildings(city["BUILDINGS"], height="floors"),
        popdecomp.Points(city["POINTS"], "kind"),
        popdecomp.Roads(city["LINES"], "kind"),
        popdecomp.Raster(*city["RASTERS"]),
        popdecomp.ClassRaster(city["CLASS_RASTER"]),
    ]
    popdecomp.map_population(city["ZONES"], "population", sources, cell_size=100).to_file("map.gpkg")


def in_districts(country: dict[str, object]) -> dict[str, object]:
    table = stack(list(VectorFile(country["ZONES"]).batches(["zone_id", "population"], True)))
    shapes = shapely.from_wkb(table.wkb)
    x, y = shapely.get_coordinates(shapely.centroid(shapes)).T
    district = np.lexsort((y, x.argsort().argsort() // 100)).argsort() // 20
    return country | {"ZONES": generated.layer("districts", shapes, **table.columns, district=district)}


def batch(inputs: dict[str, object], districts: int, run: Run) -> None:
    """As the batch dialog does it: a run for each row, here on a district's own zones."""
    for district in range(districts):
        own = {"ZONES": f"{inputs['ZONES']}|subset=district = {district}", "OUTPUT": f"district{district}.gpkg"}
        run("mappopulation", **inputs | own)
