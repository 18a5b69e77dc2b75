"""A city through each way in: `processing.run`, `qgis_process`, and a batch of districts."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import generated
import numpy as np
import pandas as pd
import processing
import shapely
from areas import inputs_of
from checkout import process_environment, qgis_process
from harness import Job
from qgis.core import QgsProcessingFeatureSourceDefinition

from popdecomp.core.files.vector import VectorFile
from popdecomp.core.tables.table import stack


def run(algorithm: str, **inputs: object) -> str:
    return processing.run(f"popdecomp:{algorithm}", {"OUTPUT": "result.gpkg"} | inputs).get("OUTPUT", "")


def batch(inputs: dict[str, object], districts: int) -> None:
    """As the batch dialog does it: a run for each row, here on a district's own zones."""
    for district in range(districts):
        zones = QgsProcessingFeatureSourceDefinition(inputs["ZONES"], filterExpression=f"district = {district}")
        run("mappopulation", **inputs | {"ZONES": zones, "OUTPUT": f"district{district}.gpkg"})


def jobs(data: Path | None) -> Iterator[Job]:
    in_process = partial(qgis_process, process_environment(Path("profile").absolute()), "popdecomp:mappopulation")
    sizes = pd.read_csv(data / "areas" / "peers.csv").groupby("area").cell_size.first() if data else {}
    for area, cell_size in sizes.items():
        yield Job(
            "mappopulation, qgis_process",
            f"{area}, {cell_size} m",
            partial(in_process, **inputs_of(data / "areas" / area, cell_size), OUTPUT="result.gpkg"),
            shows_memory=True,
        )

    city, size = generated.country(40_000), "40,000 cells, 80 zones, 20,000 buildings"
    zones = {name: city[name] for name in ("ZONES", "POPULATION_FIELD")}
    yield Job("mappopulation, qgis_process", size, partial(in_process, **city, OUTPUT="result.gpkg"), shows_memory=True)
    yield Job("mappopulation, processing.run", size, partial(run, "mappopulation", **city))
    grid = run("extractfactors", **city, INPUT=run("buildgrid", **city, OUTPUT="grid.gpkg"), OUTPUT="factors.gpkg")
    yield Job("selectfactors", size, partial(run, "selectfactors", INPUT=grid, **zones))
    yield Job("comparemodels, all models", size, partial(run, "comparemodels", INPUT=grid, **zones))

    country = generated.country(500_000)
    table = stack(list(VectorFile(country["ZONES"]).batches(["zone_id", "population"], True)))
    shapes = shapely.from_wkb(table.wkb)
    x, y = shapely.get_coordinates(shapely.centroid(shapes)).T
    column = x.argsort().argsort() // 100
    district = np.lexsort((y, column)).argsort() // 20
    country["ZONES"] = generated.layer("districts", shapes, **table.columns, district=district)
    size = "50 districts of 20 zones; 500,000 cells in all"
    yield Job("mappopulation, a batch", size, partial(batch, country, 50))
    by_district = {"DISTRICT_FIELD": "district", "OUTPUT_FOLDER": "districts", "OUTPUT": None}
    yield Job("mappopulation, DISTRICT_FIELD", size, partial(run, "mappopulation", **country, **by_district))
