"""Counts, transfers, exposure and buildings, beside what a user would do instead. Everyone reads and writes files.

No peer knows where in a cell its people live, or gives bounds.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import generated
import geopandas
import numpy as np
import processing
import shapely
from checkout import process_environment, qgis_process
from harness import Job
from osgeo import gdal
from qgis.PyQt.QtCore import QMetaType
from scipy.ndimage import zoom
from speed_factors import exact_extract, interpolate, run
from tobler.area_weighted import area_interpolate

import popdecomp

USUAL_CELLS = 40_000
BREAKS = (0.5, 2)
PEER_POINTS = 1000

summarise = partial(run, "popdecomp:summarise")
in_memory = partial(run, OUTPUT="TEMPORARY_OUTPUT")


def within(cells: geopandas.GeoDataFrame, points: str) -> None:
    """The people near each of the first points. The cells come read, so that reading them is not scaled up."""
    circles = geopandas.read_file(points, rows=PEER_POINTS).buffer(500, 32).to_frame("geometry")
    area_interpolate(cells, circles, ["population"], allocate_total=False)


def by_buildings(zones: str, buildings: str, areas: str) -> None:
    homes = area_interpolate(geopandas.read_file(zones), geopandas.read_file(buildings), ["population"])
    area_interpolate(homes, geopandas.read_file(areas), ["population"], allocate_total=False).to_file("peer.gpkg")


def overlay(shapes: object, cells: str, group_by: str) -> None:
    """Each cell's people, split by area among the shapes."""
    pieces = in_memory("native:intersection", INPUT=shapes, OVERLAY=cells, OVERLAY_FIELDS=["density"])
    columns = [
        {"expression": group_by, "name": "key", "type": QMetaType.Type.QString},
        {"expression": "density * area($geometry) / 1e6", "name": "people", "type": QMetaType.Type.Double},
    ]
    pieces = in_memory("native:refactorfields", INPUT=pieces, FIELDS_MAPPING=columns)
    run("qgis:statisticsbycategories", INPUT=pieces, VALUES_FIELD_NAME="people", CATEGORIES_FIELD_NAME=["key"])


def exposure(areas: str, cells: str, flood: str) -> None:
    edges = ("", *BREAKS, "")
    table = [value for number in range(len(BREAKS) + 1) for value in (*edges[number : number + 2], number)]
    classes = run("native:reclassifybytable", INPUT_RASTER=flood, TABLE=table, DATA_TYPE=1, OUTPUT="classes.tif")
    Path("patches.gpkg").unlink(missing_ok=True)
    patches = run("gdal:polygonize", INPUT=classes, OUTPUT=str(Path("patches.gpkg").absolute()))
    handy = in_memory("native:subdivide", INPUT=in_memory("native:fixgeometries", INPUT=patches))
    handy = in_memory("native:multiparttosingleparts", INPUT=in_memory("native:fixgeometries", INPUT=handy))
    overlay(in_memory("native:intersection", INPUT=handy, OVERLAY=areas), cells, "concat(ward, '/', DN)")


def city(cells: int, environment: dict[str, str]) -> Iterator[Job]:
    rng, side, inputs = np.random.default_rng(5), 100 * round(cells**0.5), generated.country(cells)
    grid, raster = f"people{cells}.gpkg", f"people{cells}.tif"
    mapping = partial(run, "popdecomp:mappopulation", **inputs)
    mapping(OUTPUT=grid, OUTPUT_RASTER=raster)
    count, size = cells // 40, f"{cells:,} cells, {cells // 40:,} areas"
    areas = generated.layer(f"areas{cells}", generated.zones(rng, count, side), ward=np.arange(count))

    tobler = "tobler", partial(interpolate, grid, areas, "population")
    yield Job("summarise, a layer", size, partial(summarise, INPUT=grid, AREAS=areas), *tobler)
    yield Job("count, from Python", size, lambda: popdecomp.open_map(grid).count(areas).to_file("result.gpkg"), *tobler)
    ours = partial(summarise, INPUT_RASTER=raster, AREAS=areas)
    yield Job("summarise, a raster", size, ours, "exactextract", partial(exact_extract, areas, raster, "sum"))
    files = {"INPUT_RASTER": raster, "OUTPUT": "result.gpkg"}
    ours = partial(qgis_process, environment, "popdecomp:summarise", **files, AREAS=areas)
    peer = partial(qgis_process, environment, "native:zonalstatisticsfb", **files, INPUT=areas, STATISTICS=[1])
    yield Job("summarise, qgis_process", f"{size} (QGIS counts whole pixels)", ours, "QGIS", peer, shows_memory=True)

    points = cells // 4
    schools = generated.layer(f"schools{cells}", shapely.points(generated.places(rng, points, side)))
    ours, size = partial(summarise, INPUT=grid, AREAS=schools, DISTANCE=500), f"{cells:,} cells, {points:,} points"
    peer = partial(within, geopandas.read_file(grid), schools)
    yield Job("summarise, within 500 m", size, ours, "tobler", peer, points / PEER_POINTS)
    if cells == USUAL_CELLS:
        yield Job("summarise, within 500 m", size, ours, "making the map", mapping)

    given = {name: inputs[name] for name in ("ZONES", "POPULATION_FIELD", "BUILDINGS")}
    ours = partial(processing.run, "popdecomp:newboundaries", given | {"AREAS": areas, "people_by_area": "result.gpkg"})
    size = f"{cells // 500:,} zones to {count:,} areas, by {cells // 2:,} buildings"
    for name, peer in (
        ("tobler, by buildings", partial(by_buildings, inputs["ZONES"], inputs["BUILDINGS"], areas)),
        ("tobler, by area alone", partial(interpolate, inputs["ZONES"], areas, "population")),
    ):
        yield Job("Move counts to new boundaries", size, ours, name, peer)

    # QGIS's overlays take a strip that is as large as the usual city.
    strips = cells // USUAL_CELLS
    (left, bottom), (right, top) = generated.CORNER, generated.CORNER + np.array([side / strips, side])
    some_cells, some_areas, some_buildings = (
        generated.converted(path, f"strip_{Path(path).name}", spatFilter=(left, bottom, right, top))
        for path in (grid, areas, inputs["BUILDINGS"])
    )
    depth = zoom(rng.normal(size=(side // 500,) * 2).astype(np.float32), 25, order=2)
    flood = generated.raster(f"flood{cells}", depth, side)
    hazard = {"HAZARD": flood, "BREAKS": "; ".join(map(str, BREAKS)), "EXPOSURE": "exposure.gpkg"}
    size = f"{cells:,} cells, {count:,} areas, {depth.size / 1e6:.0f} million pixels"
    ours = partial(summarise, INPUT=grid, AREAS=areas, **hazard)
    gdal.Translate(some_flood := f"strip_flood{cells}.tif", flood, projWin=(left, top, right, bottom))
    peer = partial(exposure, some_areas, some_cells, some_flood)
    yield Job("summarise, HAZARD", size, ours, "QGIS overlays", peer, strips)

    people = popdecomp.map_population(
        inputs["ZONES"], "population", [popdecomp.Buildings(inputs["BUILDINGS"])], cell_size=100
    )
    yield Job(
        "People by building, of a finished map",
        f"{cells:,} cells, {cells // 2:,} buildings",
        lambda: people.by_building().to_file("result.gpkg"),
        "QGIS overlays",
        partial(overlay, some_buildings, some_cells, "fid"),
        strips,
    )


def jobs(data: Path | None) -> Iterator[Job]:
    import exactextract  # noqa: F401  # loaded before the clock starts

    environment = process_environment(Path("profile").absolute())
    for cells in (USUAL_CELLS, 10 * USUAL_CELLS):
        yield from city(cells, environment)

    rng, side = np.random.default_rng(0), 32_400
    tracts = generated.layer("tracts", generated.zones(rng, 2000, side))
    big = generated.raster("big", rng.random((10_000, 10_000), np.float32), side)
    ours, peer = partial(summarise, INPUT_RASTER=big, AREAS=tracts), partial(exact_extract, tracts, big, "sum")
    yield Job("summarise, another maker's raster", "100 million pixels, 2,000 areas", ours, "exactextract", peer)
