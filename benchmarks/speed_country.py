"""Whole countries, each run in a `qgis_process` of its own, so that its time and memory include QGIS's."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import generated
import numpy as np
import pandas as pd
from checkout import ROOT, process_environment, qgis_process
from harness import Job
from local_cluster import local_cluster
from osgeo import gdal
from releases import EARLIER, earlier_release
from speed_factors import run as in_this_process

from popdecomp.core.files.vector import VectorFile
from popdecomp.core.tables.table import stack

MeasuredJob = partial(Job, shows_memory=True)


def check_total(raster: str, people: float) -> None:
    pixels = gdal.Open(raster).ReadAsArray()
    if not np.isclose(pixels[pixels > 0].sum(dtype=float), people, rtol=1e-6):
        raise RuntimeError(f"{raster} does not hold {people} people")


def jobs(data: Path | None) -> Iterator[Job]:
    run = partial(qgis_process, process_environment(Path("profile").absolute()))
    before = partial(qgis_process, process_environment(Path("before").absolute(), earlier_release()))
    for cells in (1_000_000, 10_000_000):
        inputs = generated.country(cells)
        zones = stack(list(VectorFile(inputs["ZONES"]).batches(["zone_id", "population"], False))).columns
        size = f"{cells // 10**6} million cells, {cells // 500:,} zones, {cells // 2:,} buildings"
        ours = partial(run, "popdecomp:mappopulation", **inputs, OUTPUT_RASTER="people.tif")
        theirs = partial(before, "popdecomp:mappopulation", **inputs, OUTPUT_RASTER="before.tif")
        yield MeasuredJob("mappopulation, a country", size, ours, EARLIER, theirs)
        check_total("people.tif", zones["population"].sum())

    size, raster = "10 million cells, 20,000 zones", {"INPUT_RASTER": "people.tif"}
    rng, side = np.random.default_rng(5), 100 * round(cells**0.5)
    for name, areas, start in (
        ("its own zones", inputs["ZONES"], run),
        ("its own zones, processing.run", inputs["ZONES"], in_this_process),
        ("20,000 other areas", generated.layer("wards", generated.zones(rng, 20_000, side)), run),
        ("20 other areas", generated.layer("provinces", generated.zones(rng, 20, side)), run),
    ):
        ours = partial(start, "popdecomp:summarise", **raster, AREAS=areas, OUTPUT="sums.gpkg")
        peer = partial(start, "native:zonalstatisticsfb", **raster, INPUT=areas, STATISTICS=[1], OUTPUT="peer.gpkg")
        whole_pixels = f"{size} (QGIS counts whole pixels)"
        yield Job(f"summarise, a country by {name}", whole_pixels, ours, "QGIS", peer, shows_memory=start is run)
    pd.DataFrame({"region": zones["zone_id"], "year": 2040, "population": 2 * zones["population"]}).to_csv(
        "future.csv", index=False
    )
    future = {
        "ZONES": inputs["ZONES"],
        "ZONE_ID_FIELD": "zone_id",
        "FORECAST": "future.csv",
        "OUTPUT_RASTER": "future.tif",
    }
    ours = partial(run, "popdecomp:projectgrid", **raster, **future)
    theirs = partial(
        before, "popdecomp:projectgrid", **future | {"INPUT_RASTER": "before.tif", "OUTPUT_RASTER": "b.tif"}
    )
    yield MeasuredJob("projectgrid, a country", size, ours, EARLIER, theirs)
    check_total("future.tif", 2 * zones["population"].sum())

    with local_cluster(Path.cwd(), [ROOT, ROOT]) as (address, _):
        ours = partial(run, "popdecomp:mappopulation", **inputs, SCHEDULER=address, OUTPUT_RASTER="cluster.tif")
        yield MeasuredJob("mappopulation, on Dask", size + "; 2 workers on this machine", ours)
    if not np.allclose(*(gdal.Open(path).ReadAsArray() for path in ("people.tif", "cluster.tif")), rtol=1e-5):
        raise RuntimeError("The cluster's map differs from that of the threads")
