"""Grids and factors, beside QGIS's own algorithms, exactextract and tobler. Everyone reads and writes files."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import generated
import numpy as np
import processing
import shapely
from harness import Job
from qgis.core import QgsFeatureRequest, QgsVectorLayer

SIDE = 32_400  # 46,656 cells of 150 m, as in the Guangzhou study
PEER_STEP = 7


def run(algorithm: str, **inputs: object) -> str:
    return processing.run(algorithm, {"OUTPUT": "result.gpkg"} | inputs)["OUTPUT"]


def native(units: str, **sources: object) -> None:
    """One pass a source, so with no split by class: less work than ours."""
    passes = {
        "POINTS": lambda layer: run("native:countpointsinpolygon", POLYGONS=units, POINTS=layer),
        "LINES": lambda layer: run("native:sumlinelengths", POLYGONS=units, LINES=layer),
        "LANDUSE": lambda layer: run("native:calculatevectoroverlaps", INPUT=units, LAYERS=[layer]),
        "RASTERS": lambda layers: run("native:zonalstatisticsfb", INPUT=units, INPUT_RASTER=layers[0], STATISTICS=[2]),
        "CLASS_RASTER": lambda layer: run("native:zonalhistogram", INPUT_VECTOR=units, INPUT_RASTER=layer),
    }
    passes["BUILDINGS"] = passes["LANDUSE"]
    for name in passes.keys() & sources.keys():
        passes[name](sources[name])


def exact_extract(units: str, raster: str, operation: str) -> None:
    import geopandas
    from exactextract import exact_extract

    cells = geopandas.read_file(units)
    cells["value"] = exact_extract(raster, cells, [operation], output="pandas")[operation]
    cells.to_file("peer.gpkg")


def interpolate(cells: str, areas: str, field: str) -> None:
    import geopandas
    from tobler.area_weighted import area_interpolate

    area_interpolate(geopandas.read_file(cells), geopandas.read_file(areas), [field], allocate_total=False).to_file(
        "peer.gpkg"
    )


def jobs(data: Path | None) -> Iterator[Job]:
    import exactextract  # noqa: F401  # loaded before the clock starts
    import tobler.area_weighted  # noqa: F401

    rng, layer = np.random.default_rng(0), generated.layer
    city = layer("city", generated.square(SIDE))
    grid = run("popdecomp:buildgrid", ZONES=city, CELL_SIZE=150, CRS=generated.CRS, OUTPUT="grid.gpkg")
    tracts = layer("tracts", generated.zones(rng, 2000, SIDE), population=rng.integers(0, 9000, 2000))
    corner = layer("corner", generated.square(SIDE / 8))
    small = run("popdecomp:buildgrid", ZONES=corner, CELL_SIZE=150, OUTPUT="small.gpkg")
    sources = {
        "POINTS": layer(
            "pois", shapely.points(generated.places(rng, 400_000, SIDE)), kind=rng.integers(0, 13, 400_000).astype(str)
        ),
        "POINTS_FIELD": "kind",
        "LINES": layer("roads", generated.roads(rng, 100_000, SIDE)),
        "BUILDINGS": layer("buildings", generated.buildings(rng, 290_000, SIDE)),
        "RASTERS": [generated.raster("lights", rng.random((1080, 1080), np.float32), SIDE)],
        "CLASS_RASTER": generated.raster("cover", rng.integers(1, 8, (1080, 1080), np.uint8), SIDE),
    }

    def against_qgis(name: str, size: str, units: str = grid, **given: object) -> Job:
        ours: Callable[[], object] = partial(run, "popdecomp:extractfactors", INPUT=units, **given)
        return Job(f"extractfactors, {name}", size, ours, "QGIS", partial(native, units, **given))

    def against_part(name: str, size: str, lines: str) -> Job:
        """QGIS asks for each cell's lines in turn, so its time goes with the number of cells."""
        peer = partial(native, some_cells, LINES=lines)
        return replace(against_qgis(name, size, LINES=lines), peer=peer, peer_scale=PEER_STEP)

    some_cells = generated.converted(grid, "some_cells.gpkg", where=f"fid % {PEER_STEP} = 0")
    fishnet = {"TYPE": 2, "EXTENT": city, "HSPACING": 50, "VSPACING": 50, "CRS": generated.CRS}
    ours = partial(run, "popdecomp:buildgrid", ZONES=city, CELL_SIZE=50)
    yield Job("buildgrid", "420,000 cells", ours, "QGIS", partial(run, "native:creategrid", **fishnet))
    peer = partial(run, "native:creategrid", **fishnet, OUTPUT="TEMPORARY_OUTPUT")
    yield Job(
        "buildgrid, to a temporary layer", "420,000 cells", partial(ours, OUTPUT="TEMPORARY_OUTPUT"), "QGIS", peer
    )
    yield against_qgis(
        "the paper's size", "46,656 cells; 400,000 points, 100,000 roads, 290,000 buildings, 2 rasters", **sources
    )
    yield against_qgis("a district of it", "784 cells; the same layers", small, **sources)
    yield against_qgis("any polygons", "2,000 tracts; the same layers", tracts, **sources)
    shapefile = generated.converted(
        sources["LINES"], "roads.shp", dstSRS="EPSG:4326", layerCreationOptions=["SPATIAL_INDEX=YES"]
    )
    yield against_part("a Shapefile in degrees", "100,000 roads", shapefile)
    memory = QgsVectorLayer(sources["POINTS"]).materialize(QgsFeatureRequest())
    memory.dataProvider().createSpatialIndex()
    yield against_qgis("a memory layer", "400,000 points", POINTS=memory, POINTS_FIELD="kind")
    yield against_part(
        "long rivers", "10 lines of 10,000 vertices", layer("rivers", generated.roads(rng, 10, SIDE, 10_000))
    )
    islands = shapely.union_all(generated.blobs(rng, 150, SIDE, 400, 400))
    yield against_qgis(
        "a huge multi-part polygon", "784 cells; 50,000 vertices", small, LANDUSE=layer("islands", np.array([islands]))
    )
    land = layer("land", generated.blobs(rng, 20_000, SIDE, 150), kind=rng.integers(0, 100, 20_000).astype(str))
    yield against_qgis("100 classes", "20,000 polygons", LANDUSE=land, LANDUSE_FIELD="kind")
    yield against_qgis("dense overlaps", "20,000 polygons of one class", LANDUSE=land)

    big = generated.raster("big", rng.random((10_000, 10_000), np.float32), SIDE)
    ours = partial(run, "popdecomp:extractfactors", INPUT=grid, RASTERS=[big])
    yield Job(
        "extractfactors, a big raster",
        "100 million pixels",
        ours,
        "exactextract",
        partial(exact_extract, grid, big, "mean"),
    )
    yield against_qgis("a big raster", "100 million pixels (QGIS counts whole pixels)", RASTERS=[big])
    areal = partial(run, "popdecomp:decompose", INPUT=grid, ZONES=tracts, POPULATION_FIELD="population", MODEL="areal")
    wide = run("popdecomp:buildgrid", ZONES=tracts, CELL_SIZE=150, OUTPUT="wide.gpkg")
    yield Job(
        "decompose, areal",
        "2,000 zones, 47,000 cells",
        partial(areal, INPUT=wide),
        "tobler",
        partial(interpolate, tracts, wide, "population"),
    )
