"""Reading a raster in blocks, with every kind of nodata as NaN."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from osgeo import gdal

from ..tables.table import Array
from .gdal_errors import gdal_errors

# Float32's extremes mean nodata, even where the file declares a rounded value that matches no pixel.
_LARGEST_VALUE = 1e38


@dataclass(frozen=True)
class RasterFile:
    """One band of a file. It holds no handle, so it can go to another thread or machine."""

    path: str
    name: str
    crs: str
    geotransform: tuple[float, ...]
    shape: tuple[int, int]
    band_names: tuple[str, ...]
    band: int = 1
    nodata_ranges: tuple[tuple[float, float], ...] = ()  # set in QGIS, on scaled values
    own_nodata: bool = True  # QGIS lets users switch the file's nodata value off

    @staticmethod
    def open(path: str, name: str = "", crs: str = "") -> "RasterFile":
        """`crs` overrides the file's own."""
        with gdal_errors(path):
            dataset = gdal.Open(path)
            names = tuple(dataset.GetRasterBand(band + 1).GetDescription() for band in range(dataset.RasterCount))
            shape = (dataset.RasterYSize, dataset.RasterXSize)
            return RasterFile(
                path, name or path, crs or dataset.GetProjection(), dataset.GetGeoTransform(), shape, names
            )

    def with_band(self, band: int) -> "RasterFile":
        return replace(self, band=band)

    def to_pixels(self, xy: Array) -> Array:
        """Coordinates as fractional (column, row)."""
        left, xx, xy_, top, yx, yy = self.geotransform
        x, y, determinant = xy[:, 0] - left, xy[:, 1] - top, xx * yy - xy_ * yx
        if xy_ == yx == 0:  # exact on pixel edges
            return np.column_stack([x / xx, y / yy])
        return np.column_stack([(x * yy - y * xy_) / determinant, (y * xx - x * yx) / determinant])

    def from_pixels(self, pixels: Array) -> Array:
        matrix = np.reshape(self.geotransform, (2, 3))
        return np.asarray(pixels @ matrix[:, 1:].T + matrix[:, 0])

    @contextmanager
    def reader(self) -> Iterator["BandReader"]:
        with gdal_errors(self.path):
            dataset = gdal.Open(self.path)
            yield BandReader(dataset.GetRasterBand(self.band), self.nodata_ranges, self.own_nodata)


@dataclass(frozen=True)
class BandReader:
    band: Any
    nodata_ranges: tuple[tuple[float, float], ...]
    own_nodata: bool

    def read(self, row: int, col: int, height: int, width: int) -> Array:
        """Floats, after scale and offset."""
        stored = self.band.ReadAsArray(col, row, width, height)
        values, flags, nodata = stored.astype(float), self.band.GetMaskFlags(), self.band.GetNoDataValue()
        missing = ~(np.abs(values) < _LARGEST_VALUE) if stored.dtype.kind == "f" else np.zeros(values.shape, bool)
        if self.own_nodata and nodata is not None and abs(nodata) < _LARGEST_VALUE:
            missing |= values == (stored.dtype.type(nodata) if stored.dtype.kind == "f" else nodata)
        if flags not in (gdal.GMF_ALL_VALID, gdal.GMF_NODATA):
            missing |= self.band.GetMaskBand().ReadAsArray(col, row, width, height) == 0
        scale, offset = self.band.GetScale() or 1, self.band.GetOffset() or 0
        if (scale, offset) != (1, 0):
            values = values * scale + offset
        for low, high in self.nodata_ranges:
            slack = 1e-7 * max(abs(end) for end in (low, high, 0) if np.isfinite(end))  # float32 against typed decimals
            missing |= (values >= low - slack) & (values <= high + slack)
        values[missing] = np.nan
        return np.asarray(values)
