"""Reading a raster in blocks, with every kind of nodata as NaN."""

from dataclasses import dataclass, replace

import numpy as np
from osgeo import gdal

from ..geometry.lattice import Window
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
    has_alpha: bool = False  # a last band, not among `band_names`, that is 0 where there is no data

    @staticmethod
    def open(path: str, name: str = "", crs: str = "") -> "RasterFile":
        """`crs` overrides the file's own."""
        with gdal_errors(path):
            dataset = gdal.Open(path)
            bands = [dataset.GetRasterBand(band + 1) for band in range(dataset.RasterCount)]
            alpha = len(bands) > 1 and bands[-1].GetColorInterpretation() == gdal.GCI_AlphaBand
            names = tuple(band.GetDescription() for band in bands[: len(bands) - alpha])
            shape, crs = (dataset.RasterYSize, dataset.RasterXSize), crs or dataset.GetProjection()
            return RasterFile(path, name or path, crs, dataset.GetGeoTransform(), shape, names, has_alpha=alpha)

    @property
    def pixel_area(self) -> float:
        """In the CRS's own units."""
        _, xx, xy, _, yx, yy = self.geotransform
        return abs(xx * yy - xy * yx)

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

    def read(self, block: Window) -> Array:
        """A block of the raster's own rows and columns as floats, after scale and offset."""
        place = (block.col, block.row, block.width, block.height)
        with gdal_errors(self.path):
            dataset = gdal.Open(self.path)
            band = dataset.GetRasterBand(self.band)
            stored, nodata = band.ReadAsArray(*place), band.GetNoDataValue()
            scale, offset, is_float = band.GetScale() or 1, band.GetOffset() or 0, stored.dtype.kind == "f"
            missing = np.abs(stored) >= _LARGEST_VALUE if is_float else np.zeros(stored.shape, bool)
            if band.GetMaskFlags() not in (gdal.GMF_ALL_VALID, gdal.GMF_NODATA):
                missing |= band.GetMaskBand().ReadAsArray(*place) == 0
            if self.has_alpha:  # GDAL's mask heeds it only in rasters of 2 or 4 unsigned bands
                missing |= dataset.GetRasterBand(dataset.RasterCount).ReadAsArray(*place) == 0
        if self.own_nodata and nodata is not None and abs(nodata) < _LARGEST_VALUE:
            missing |= stored == (stored.dtype.type(nodata) if is_float else nodata)
        values = stored if is_float else stored.astype(float)
        if (scale, offset) != (1, 0):
            values = values.astype(float) * scale + offset
        for low, high in self.nodata_ranges:
            slack = 1e-7 * max(abs(end) for end in (low, high, 0) if np.isfinite(end))  # float32 against typed decimals
            missing |= (values >= low - slack) & (values <= high + slack)
        values[missing] = np.nan
        return np.asarray(values)
