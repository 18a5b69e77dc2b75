"""Rasters with undeclared nodata, colours, many bands and standard legends."""

import numpy as np
import pandas as pd
import pytest
from osgeo import gdal
from qgis.core import QgsRasterLayer, QgsRasterRange
from support import read, refusal, run, scratch, srs, write_layer
from town import X, Y, box, factors, grid_file, write_raster

from popdecomp.core.api.sources import ClassRaster, open_sources
from popdecomp.core.factors import extraction
from popdecomp.core.files.raster import RasterFile
from popdecomp.core.monitor import SILENT

WHOLE = box(0, 0, 3000, 3000)


def stack(name, bands, descriptions=(), nodata=None, kind=gdal.GDT_Byte):
    path = scratch(f"{name}.tif")
    with gdal.GetDriverByName("GTiff").Create(path, 30, 30, len(bands), kind) as raster:
        raster.SetGeoTransform((X, 100, 0, Y + 3000, 0, -100))
        raster.SetSpatialRef(srs(32635))
        raster.WriteArray(np.array([np.broadcast_to(band, (30, 30)) for band in bands]))
        for number, description in enumerate(descriptions, 1):
            raster.GetRasterBand(number).SetDescription(description)
        if nodata is not None:
            raster.GetRasterBand(1).SetNoDataValue(nodata)
    return path


def whole(**sources):
    result = run("extractfactors", INPUT=write_layer("whole", [WHOLE]), **sources)
    return read(result["OUTPUT"]).iloc[0], result.log


@pytest.mark.parametrize(
    ("kind", "code"),
    [
        (np.float32, -9999),
        (np.float32, -200),
        (np.float32, -999.9),
        (np.float32, 2147483647),
        (np.int32, 2147483647),
        (np.int16, -32768),
        (np.uint16, 65535),
        (np.uint8, 255),
    ],
)
def test_an_undeclared_code_is_no_value_and_is_logged(kind, code):
    pixels = np.full((30, 30), 7, kind)
    pixels[:3] = code
    path = write_raster("r", pixels)
    cell, log = whole(RASTERS=[path], CLASS_RASTER=path, LIGHTS=path, SETTLEMENT=path)
    assert np.allclose(cell[["mean_r", "lights", "class_7", "settlement"]].astype(float), [7, 7, 1, 630])
    assert "count as nodata" in log
    assert np.isclose(run("summarise", INPUT_RASTER=path, AREAS=write_layer("a", [WHOLE]))["TOTAL"], 7 * 810)


@pytest.mark.parametrize(
    "row",
    [
        np.linspace(-430, 150, 30).round(-2).astype(np.int16),  # the Dead Sea's shores pass -200 m
        np.array([-4, -1, 0, 3, 20] * 6, np.int16),
        np.array([0, 255] * 15, np.uint8),
        np.array([3, 190, 255] * 10, np.uint8),
        np.array([5, 400, 999] * 10, np.float32),
    ],
)
def test_real_values_that_look_like_codes_stay(row):
    cell, log = whole(RASTERS=[write_raster("r", np.tile(row, (30, 1)))])
    assert np.isclose(cell.mean_r, row.mean()) and "nodata" not in log


def test_negative_pixels_are_nobody_in_sums_and_future_maps():
    pixels = np.full((30, 30), 2.0)
    pixels[0, :10] = -3
    path, zones = write_raster("people", pixels), write_layer("zones", [WHOLE], zone_id=["a"])
    result = run("summarise", INPUT_RASTER=path, AREAS=zones)
    assert np.isclose(result["TOTAL"], 1780) and "-3" in result.log
    forecast = scratch("forecast.csv")
    with open(forecast, "w") as file:
        file.write("region,year,population\na,2020,1780\na,2030,2670\n")
    inputs = {"ZONES": zones, "ZONE_ID_FIELD": "zone_id", "FORECAST": forecast, "YEARS": "2030"}
    future = read(run("projectgrid", INPUT_RASTER=path, **inputs)["OUTPUT"]).pop_2030.fillna(0)
    assert np.allclose(future[future != 0], 3) and np.isclose(future.sum(), 2670)


@pytest.mark.parametrize("nodata", [None, 0])
def test_each_colour_of_a_picture_is_a_class(nodata):
    east = np.arange(30) >= 10
    cell, _ = whole(CLASS_RASTER=stack("cover", [255, 255 * east, 0], nodata=nodata))
    assert cell.filter(like="class_").astype(float).round(3).to_dict() == {"class_ff0000": 0.333, "class_ffff00": 0.667}


def test_a_photograph_is_no_raster_of_classes():
    photo = stack("photo", np.random.default_rng(0).integers(0, 255, (3, 30, 30)))
    assert "colours" in refusal("extractfactors", INPUT=grid_file(), CLASS_RASTER=photo)


def test_every_band_is_a_factor_with_its_own_nodata():
    layer = QgsRasterLayer(stack("s", [1, 2, np.arange(30) // 15 + 3], ["", "Slope"], kind=gdal.GDT_Int16), "s")
    layer.dataProvider().setUserNoDataValue(3, [QgsRasterRange(4, 4)])
    cell, _ = whole(RASTERS=[layer])
    assert cell.filter(like="mean").astype(float).round(6).to_dict() == {"mean_s": 1, "mean_s_slope": 2, "mean_s_3": 3}


def test_open_options_in_a_rasters_source_are_followed():
    path = write_raster("r", np.tile([0.0, 8], (30, 15)))
    with gdal.Open(path, gdal.GA_Update) as raster:
        raster.BuildOverviews("AVERAGE", [2])
    assert np.allclose(factors(RASTERS=[QgsRasterLayer(f"{path}|option:OVERVIEW_LEVEL=0", "r")]).mean_r, 4)


def test_settlement_is_none_in_its_nodata_and_unknown_beyond_it():
    pixels = np.full((15, 5), -99.0)
    pixels[0, 0] = 8
    grid = factors(SETTLEMENT=write_raster("old", pixels, 200, nodata=-99))
    assert grid.settlement.round(6).value_counts().to_dict() == {0: 296, 200: 4}


@pytest.mark.parametrize(
    ("name", "values", "meanings"),
    [
        ("cover", [10, 50, 80], ["forest", "built_up", "water"]),
        ("cover", [112, 211, 512], ["residential", "farmland", "water"]),
        ("cover", [11, 22, 41], ["water", "residential_low", "forest"]),
        ("cover", [12, 13, 17], ["farmland", "built_up", "water"]),
        ("globeland30", [10, 50, 80], ["farmland", "wetland", "built_up"]),
        ("cover", [1, 2, 3], [None] * 3),
        ("cover", [10, 20, 30], [None] * 3),
    ],
)
def test_standard_legends_are_known_and_own_codes_are_not_guessed_at(name, values, meanings):
    (source,) = open_sources([ClassRaster(write_raster(name, np.tile(np.array(values, np.int16), (30, 10))))])
    assert [each.understood for each in source.surveyed(WHOLE.bounds, "EPSG:32635", SILENT).covariates] == meanings


def test_a_rasters_own_names_of_classes_are_understood():
    pixels = np.tile(np.array([1, 2], np.uint8), (30, 15))
    path = write_raster("r", pixels, change=lambda band: band.SetCategoryNames(["", "Wald", "Wohnbaufläche"]))
    assert "forest (1); homes (2)" in whole(CLASS_RASTER=path)[1]


@pytest.mark.parametrize("parameter", ["RASTERS", "CLASS_RASTER", "SETTLEMENT"])
def test_a_wide_raster_in_strips_is_read_from_a_tiled_copy_with_the_same_values(parameter, monkeypatch):
    path = scratch("wide.tif")
    with gdal.GetDriverByName("GTiff").Create(path, 9000, 150, 1, gdal.GDT_Byte, ["COMPRESS=LZW"]) as raster:
        raster.SetGeoTransform((X - 120_010, 30, 0, Y + 3500, 0, -30))
        raster.SetSpatialRef(srs(32635))
        raster.WriteArray(np.random.default_rng(0).integers(0, 5, (150, 9000), np.uint8))
        raster.GetRasterBand(1).SetNoDataValue(4)
        raster.GetRasterBand(1).SetScale(2)
    direct, read_from, read_bands = factors(**{parameter: path}), set(), RasterFile.read_bands

    def noting(raster, *arguments):
        read_from.add(raster.shape)
        return read_bands(raster, *arguments)

    monkeypatch.setattr(extraction, "_TILES_WORTH_A_COPY", 1)
    monkeypatch.setattr(RasterFile, "read_bands", noting)
    pd.testing.assert_frame_equal(factors(**{parameter: path}), direct)
    assert min(read_from)[1] < 110
