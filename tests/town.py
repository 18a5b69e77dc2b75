"""A small synthetic town of 36 square zones whose people follow its shops."""

import numpy as np
import shapely
from osgeo import gdal, gdal_array
from support import read, run, scratch, srs, write_layer

X, Y = 500_000, 6_670_000  # 60° north, where Web Mercator doubles lengths
ZONES = [shapely.box(X + i, Y + j, X + i + 500, Y + j + 500) for i in range(0, 3000, 500) for j in range(0, 3000, 500)]
IDS = [f"z{number:02}" for number in range(36)]
SHOPS = shapely.points(np.clip(np.random.default_rng(1).normal(1300, 600, (1200, 2)), 1, 2999) + np.array([X, Y]))
PEOPLE = [float(150 + 8 * shapely.contains(zone, SHOPS).sum()) for zone in ZONES]


def box(left, bottom, right, top):
    return shapely.box(X + left, Y + bottom, X + right, Y + top)


def at(shapes):
    """Shapes drawn around (0, 0), moved to the town."""
    return shapely.transform(shapes, lambda xy: xy + np.array([X, Y]))


def zones_file(zones=ZONES, people=PEOPLE, ids=IDS, **fields):
    return write_layer("zones", zones, zone_id=ids, people=people, **fields)


def town(zones=ZONES, people=PEOPLE, ids=IDS, **changes):
    """Inputs of `mappopulation`. The model is a quick one unless the test names another."""
    inputs = {"ZONES": zones_file(zones, people, ids), "POPULATION_FIELD": "people", "ZONE_ID_FIELD": "zone_id"}
    return inputs | {"POINTS": write_layer("shops", SHOPS), "CELL_SIZE": 100, "MODEL": "ols"} | changes


def mapped(**changes):
    return read(run("mappopulation", **town(**changes))["OUTPUT"])


def grid_file(zones=None, size=100):
    return run("buildgrid", ZONES=zones or zones_file(), CELL_SIZE=size)["OUTPUT"]


def factors(**sources):
    return read(run("extractfactors", INPUT=grid_file(), **sources)["OUTPUT"])


def chain_inputs(**changes):
    """Inputs of `decompose` and its kin."""
    grid = run("extractfactors", INPUT=grid_file(), POINTS=write_layer("shops", SHOPS))["OUTPUT"]
    return {"INPUT": grid, "ZONES": zones_file(), "POPULATION_FIELD": "people", "ZONE_ID_FIELD": "zone_id"} | changes


def inside(grid, shape):
    return grid[shapely.contains(shape, shapely.centroid(grid.geometry.to_numpy()))]


def zone_sums(grid, field="population", zones=ZONES):
    return np.array([inside(grid, zone)[field].sum() for zone in zones])


def reprojected(path, epsg, *options):
    target = scratch("moved.gpkg")
    gdal.VectorTranslate(target, path, options=["-t_srs", f"EPSG:{epsg}", *options])
    return target


def write_raster(name, pixels, size=100, left=X, top=Y + 3000, nodata=None, epsg=32635, change=None):
    """`change` gets the band before the file closes."""
    path, kind = scratch(f"{name}.tif"), gdal_array.NumericTypeCodeToGDALTypeCode(pixels.dtype)
    with gdal.GetDriverByName("GTiff").Create(path, pixels.shape[1], pixels.shape[0], 1, kind) as raster:
        raster.SetGeoTransform((left, size, 0, top, 0, -size))
        if epsg:
            raster.SetSpatialRef(srs(epsg))
        band = raster.GetRasterBand(1)
        band.WriteArray(pixels)
        if nodata is not None:
            band.SetNoDataValue(nodata)
        if change:
            change(band)
    return path


def read_raster(path):
    """(bands, rows, columns), with NaN for nodata."""
    with gdal.Open(path) as raster:
        pixels = raster.ReadAsArray().astype(float).reshape(raster.RasterCount, raster.RasterYSize, -1)
        return np.where(pixels == raster.GetRasterBand(1).GetNoDataValue(), np.nan, pixels)
