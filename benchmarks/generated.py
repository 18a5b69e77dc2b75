"""Synthetic layers of any size, written as files in the working directory."""

from pathlib import Path

import numpy as np
import shapely
from osgeo import gdal, gdal_array

from popdecomp.core.files.writing import write_table
from popdecomp.core.geometry.projection import as_wkt, reference, reproject
from popdecomp.core.tables.table import Table

CRS = "EPSG:32649"
CORNER = np.array([350_000.0, 2_400_000.0])


def layer(name: str, shapes: np.ndarray, **columns: np.ndarray) -> str:
    path, columns = (
        Path(f"{name}.gpkg").absolute(),
        {key: v.astype(object) if v.dtype.kind == "U" else v for key, v in columns.items()},
    )
    path.unlink(missing_ok=True)
    write_table(path, Table(columns, shapely.to_wkb(shapes), as_wkt(CRS)))
    return str(path)


def converted(path: str, name: str, **options: object) -> str:
    gdal.VectorTranslate(name, path, **options)
    return str(Path(name).absolute())


def raster(name: str, pixels: np.ndarray, side: float, in_degrees: bool = False) -> str:
    """Over the square of `side` metres from CORNER."""
    corners = CORNER + side * np.array([(0, 0), (0, 1), (1, 0), (1, 1)])
    corners = reproject(corners, CRS, "EPSG:4326") if in_degrees else corners
    (left, bottom), (right, top) = corners.min(axis=0), corners.max(axis=0)
    path, kind = str(Path(f"{name}.tif").absolute()), gdal_array.NumericTypeCodeToGDALTypeCode(pixels.dtype)
    with gdal.GetDriverByName("GTiff").Create(path, *pixels.shape[::-1], 1, kind, ["TILED=YES"]) as file:
        file.SetGeoTransform((left, (right - left) / pixels.shape[1], 0, top, 0, (bottom - top) / pixels.shape[0]))
        file.SetSpatialRef(reference("EPSG:4326" if in_degrees else CRS))
        file.GetRasterBand(1).WriteArray(pixels)
    return path


def square(side: float) -> np.ndarray:
    return np.array([shapely.box(*CORNER, *(CORNER + side))])


def places(rng: np.random.Generator, count: int, side: float) -> np.ndarray:
    """Half of them in towns of very unequal size, about one to 50 km², and half spread out."""
    towns = np.random.default_rng(1).random((max(int(side**2 / 5e7), 3), 3))
    size = 1 / (towns[:, 2] + 0.01)
    town = rng.choice(len(towns), count, p=size / size.sum())
    xy = towns[town, :2] * side + rng.normal(size=(count, 2)) * 350 * np.sqrt(size[town, None])
    return CORNER + np.where(rng.random((count, 1)) < 0.5, xy % side, rng.random((count, 2)) * side)


def zones(rng: np.random.Generator, count: int, side: float) -> np.ndarray:
    """Polygons that tile the square, with wavy borders of a vertex every 100 m."""
    (whole,) = square(side)
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(places(rng, count, side)), extend_to=whole))
    cells = shapely.segmentize(shapely.intersection(cells, whole), 100)
    return shapely.transform(cells, lambda xy: xy + 8 * np.sin(xy[:, ::-1] / 90))


def buildings(rng: np.random.Generator, count: int, side: float) -> np.ndarray:
    """L-shaped and turned, on lots of 20 m, so that close neighbours' bounds overlap and a few buildings do."""
    lots = (places(rng, int(count * 1.4), side) // 20).astype(np.int64)
    lots = lots[np.sort(np.unique(lots[:, 0] << 32 | lots[:, 1], return_index=True)[1])[:count]] * 20.0
    lots = lots[np.argsort(lots[:, 1] // 5000 * 1e7 + lots[:, 0] // 5000, kind="stable")]  # as surveyed: sheet by sheet
    outline = np.array([-1 - 1j, 1 - 1j, 1, 0, 1j, -1 + 1j])
    turned = outline * (rng.uniform(4, 8, len(lots)) * np.exp(1j * rng.uniform(0, 6.3, len(lots))))[:, None]
    return shapely.polygons(lots[:, None] + np.stack([turned.real, turned.imag], axis=-1))


def roads(rng: np.random.Generator, count: int, side: float, vertices: int = 5) -> np.ndarray:
    return shapely.linestrings(
        places(rng, count, side)[:, None] + rng.normal(0, 50, (count, vertices, 2)).cumsum(axis=1)
    )


def blobs(rng: np.random.Generator, count: int, side: float, radius: float, vertices: int = 32) -> np.ndarray:
    angle = np.linspace(0, 2 * np.pi, vertices, endpoint=False)
    reach = radius * rng.uniform(0.4, 1.4, (count, 1)) * (1 + 0.2 * np.sin(angle * rng.integers(2, 9, (count, 1))))
    return shapely.polygons(
        places(rng, count, side)[:, None] + reach[..., None] * np.column_stack([np.cos(angle), np.sin(angle)])
    )


def country(cells: int) -> dict[str, object]:
    """Inputs of `mappopulation` for about this many cells of 100 m, with a zone to 500 and a building to 2."""
    rng, side = np.random.default_rng(0), 100 * round(cells**0.5)
    houses, districts = buildings(rng, cells // 2, side), zones(rng, cells // 500, side)
    floors = rng.integers(1, 6, len(houses))
    zone, house = shapely.STRtree(shapely.centroid(houses)).query(districts, predicate="contains")
    people = rng.poisson(np.bincount(zone, floors[house] * 1.5, len(districts)))
    ids = np.array([f"Z{number}" for number in range(len(districts))])
    return {
        "ZONES": layer(f"zones{cells}", districts, zone_id=ids, population=people),
        "POPULATION_FIELD": "population",
        "ZONE_ID_FIELD": "zone_id",
        "CELL_SIZE": 100,
        "CRS": CRS,
        "BUILDINGS": layer(f"buildings{cells}", houses, floors=floors),
        "HEIGHT_FIELD": "floors",
        "POINTS": layer(
            f"pois{cells}",
            shapely.points(places(rng, cells // 25, side)),
            kind=rng.choice(list("abcdefgh"), cells // 25),
        ),
        "POINTS_FIELD": "kind",
        "LINES": layer(f"roads{cells}", roads(rng, cells // 25, side), kind=rng.choice(list("abc"), cells // 25)),
        "LINES_FIELD": "kind",
        "RASTERS": [raster(f"lights{cells}", rng.random((side // 500,) * 2, np.float32), side, in_degrees=True)],
        "CLASS_RASTER": raster(f"cover{cells}", rng.integers(1, 7, (side // 100,) * 2, np.uint8), side),
    }
