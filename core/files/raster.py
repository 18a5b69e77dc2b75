"""Reading a raster in blocks, with every kind of nodata as NaN."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal

from ..errors import InputError
from ..gdal_errors import gdal_errors
from ..geometry.lattice import Window
from ..monitor import Monitor
from ..tables.table import Array
from ..text import listing, tr
from .nodata import SURE_CODES, is_code, undeclared_codes

# Fill values such as 1e20 and -3.4e38 mean nodata, even where the file declares a rounded one that matches no pixel.
_LARGEST_VALUE = 1e18
_SAMPLE_SIDE, _SAMPLES_A_SIDE = 512, 4
_LEAST_STRIP, _TIMES_WORTH_A_COPY = 4096, 5
_COPY = ["TILED=YES", "COMPRESS=LZW", "BIGTIFF=IF_SAFER"]
_RED_GREEN_BLUE = [gdal.GCI_RedBand, gdal.GCI_GreenBand, gdal.GCI_BlueBand]


@dataclass(frozen=True)
class RasterFile:
    """One band of a file. It holds no handle, so it can go to another thread or machine.

    The mappings are by band number.
    """

    path: str
    name: str
    crs: str
    geotransform: tuple[float, ...]
    shape: tuple[int, int]
    band_names: tuple[str, ...]
    band: int = 1
    open_options: tuple[str, ...] = ()
    has_alpha: bool = False  # a last band, not among `band_names`, that is 0 where there is no data
    is_picture: bool = False  # its first bands are red, green and blue
    class_names: Mapping[float, str] = field(default_factory=dict)  # of the first band's values
    nodata_ranges: Mapping[int, Sequence[tuple[float, float]]] = field(default_factory=dict)  # set in QGIS, scaled
    own_nodata: bool = True  # QGIS lets users switch the file's nodata value off
    codes: Mapping[int, Sequence[float]] = field(default_factory=dict)  # undeclared nodata, which `screened` finds
    holds_counts: bool = False  # so that a negative pixel is no value

    @staticmethod
    def open(source: str, name: str = "", crs: str = "") -> "RasterFile":
        """`source` may end in `|option:KEY=VALUE`, as in QGIS. `crs` overrides the file's own."""
        path, *options = source.split("|option:")
        path = str(Path(path).absolute()) if Path(path).exists() else path
        with gdal_errors(path):
            dataset = gdal.OpenEx(path, gdal.OF_RASTER | gdal.OF_VERBOSE_ERROR, open_options=options)
            bands = [dataset.GetRasterBand(band + 1) for band in range(dataset.RasterCount)]
            if not bands:
                message = tr("{path} holds several rasters; choose one of: {names}.")
                raise InputError(message.format(path=path, names=listing(uri for uri, _ in dataset.GetSubDatasets())))
            colours = [band.GetColorInterpretation() for band in bands]
            alpha = len(bands) > 1 and colours[-1] == gdal.GCI_AlphaBand
            names = tuple(band.GetDescription() for band in bands[: len(bands) - alpha])
            return RasterFile(
                path,
                name or path,
                crs or dataset.GetProjection(),
                dataset.GetGeoTransform(),
                (dataset.RasterYSize, dataset.RasterXSize),
                names,
                open_options=tuple(options),
                has_alpha=alpha,
                is_picture=colours[:3] == _RED_GREEN_BLUE or (len(names) == 3 and bands[0].DataType == gdal.GDT_Byte),
                class_names=_class_names(bands[0]),
            )

    @property
    def pixel_area(self) -> float:
        """In the CRS's own units."""
        _, xx, xy, _, yx, yy = self.geotransform
        return abs(xx * yy - xy * yx)

    @property
    def extent(self) -> Array:
        """Left, bottom, right and top."""
        height, width = self.shape
        corners = self.from_pixels(np.array([(0, 0), (width, 0), (0, height), (width, height)]))
        return np.append(corners.min(axis=0), corners.max(axis=0))

    def to_pixels(self, xy: Array) -> Array:
        """Coordinates as fractional (column, row)."""
        left, xx, xy_, top, yx, yy = self.geotransform
        x, y, determinant = xy[:, 0] - left, xy[:, 1] - top, xx * yy - xy_ * yx
        if xy_ == yx == 0:  # exact on pixel edges
            return np.array([x / xx, y / yy]).T
        return np.column_stack([(x * yy - y * xy_) / determinant, (y * xx - x * yx) / determinant])

    def from_pixels(self, pixels: Array) -> Array:
        matrix = np.reshape(self.geotransform, (2, 3))
        return np.asarray(pixels @ matrix[:, 1:].T + matrix[:, 0])

    def screened(
        self, monitor: Monitor, counts: bool = False, bands: Sequence[int] = (), within: Window | None = None
    ) -> "RasterFile":
        """With the nodata codes that it does not declare, which the log names. `counts` cannot be negative.

        It looks at up to four million pixels of each of the `bands` (default: all), spread over `within`.
        """
        blocks, codes = _samples(within or Window(0, 0, *self.shape)), dict(self.codes)
        left_out: set[float] = set()
        with gdal_errors(self.path):
            dataset = self._open()
        for number in monitor.quiet().steps(bands or range(1, len(self.band_names) + 1)):
            with gdal_errors(self.path):
                band = dataset.GetRasterBand(number)
                nodata, scale, offset = band.GetNoDataValue(), band.GetScale() or 1, band.GetOffset() or 0
                pixels = [self._stored(dataset, number, block) for block in blocks]
            sample = np.concatenate([stored[~missing] for stored, missing in pixels])
            codes[number] = [code for code in undeclared_codes(sample, nodata is not None) if code != nodata]
            unusable = is_code(sample, codes[number])
            if counts:
                unusable |= sample < -offset / scale
            left_out.update(np.unique(sample[unusable])[:100].tolist())
        if left_out:
            message = tr("{layer}: pixels of {values} cannot be real values, and count as nodata.")
            monitor.info(message.format(layer=self.name, values=listing((f"{x:.10g}" for x in sorted(left_out)), 3)))
        return replace(self, codes=codes, holds_counts=counts)

    def tiled(self, reach: Window, tiles_across: float, copy: Path, monitor: Monitor) -> "RasterFile":
        """This file; or if it is compressed in strips, which every tile would unpack whole, a copy of its `reach`."""
        with gdal_errors(self.path, writing=True):
            dataset = self._open()
            is_compressed = dataset.GetMetadataItem("COMPRESSION", "IMAGE_STRUCTURE")
            is_striped = dataset.GetRasterBand(1).GetBlockSize()[0] == self.shape[1] > _LEAST_STRIP
            times_unpacked = tiles_across * self.shape[1] / reach.width
            if not (is_compressed and is_striped and times_unpacked >= _TIMES_WORTH_A_COPY):
                return self
            place = (reach.col, reach.row, reach.width, reach.height)
            try:
                with gdal.Translate(
                    str(copy),
                    dataset,
                    srcWin=place,
                    creationOptions=_COPY,
                    callback=lambda *_: not monitor.is_cancelled(),
                ) as copied:
                    geotransform = copied.GetGeoTransform()
            finally:
                monitor.check()  # a cancel is not a failure of GDAL's
        return replace(self, path=str(copy), open_options=(), geotransform=geotransform, shape=reach.shape)

    def read(self, block: Window) -> Array:
        """A block of the raster's own rows and columns as floats, after scale and offset."""
        return next(self.read_bands(block, [self.band]))

    def read_bands(self, block: Window, bands: Sequence[int]) -> Iterator[Array]:
        """As `read`, for each band in turn. Bands that are stored together are then unpacked once."""
        with gdal_errors(self.path):
            dataset = self._open()
        for number in bands:
            with gdal_errors(self.path):
                band = dataset.GetRasterBand(number)
                stored, missing = self._stored(dataset, number, block)
                scale, offset = band.GetScale() or 1, band.GetOffset() or 0
            missing |= is_code(stored, self.codes.get(number, SURE_CODES if self.own_nodata else ()))
            values = stored if stored.dtype.kind == "f" else stored.astype(float)
            if (scale, offset) != (1, 0):
                values = values.astype(float) * scale + offset
            for low, high in self.nodata_ranges.get(number, ()):
                slack = 1e-7 * max(abs(end) for end in (low, high, 0) if np.isfinite(end))  # float32 against decimals
                missing |= (values >= low - slack) & (values <= high + slack)
            if self.holds_counts:
                missing |= values < 0
            values[missing] = np.nan
            yield np.asarray(values)

    def read_colours(self, block: Window) -> Array:
        """A picture's pixels as the numbers 0xRRGGBB. A pixel is nodata only if all three of its bands are."""
        with gdal_errors(self.path):
            dataset = self._open()
            (red, green, blue), missing = zip(*(self._stored(dataset, band, block) for band in (1, 2, 3)), strict=True)
        return np.where(np.all(missing, axis=0), np.nan, red * 65536.0 + green * 256.0 + blue)

    def _open(self) -> Any:
        return gdal.OpenEx(self.path, gdal.OF_RASTER | gdal.OF_VERBOSE_ERROR, open_options=list(self.open_options))

    def _stored(self, dataset: Any, number: int, block: Window) -> tuple[Array, Array]:
        """A band's pixels as they are stored, and those that the file marks as missing."""
        place, band = (block.col, block.row, block.width, block.height), dataset.GetRasterBand(number)
        stored, nodata = band.ReadAsArray(*place), band.GetNoDataValue()
        is_float = stored.dtype.kind == "f"
        missing = ~(np.abs(stored) < _LARGEST_VALUE) if is_float else np.zeros(stored.shape, bool)
        if band.GetMaskFlags() not in (gdal.GMF_ALL_VALID, gdal.GMF_NODATA):
            missing |= band.GetMaskBand().ReadAsArray(*place) == 0
        if self.has_alpha:  # GDAL's mask heeds it only in rasters of 2 or 4 unsigned bands
            missing |= dataset.GetRasterBand(dataset.RasterCount).ReadAsArray(*place) == 0
        if self.own_nodata and nodata is not None and abs(nodata) < _LARGEST_VALUE:
            missing |= stored == (stored.dtype.type(nodata) if is_float else nodata)
        return stored, missing


def _samples(window: Window) -> list[Window]:
    """Blocks spread evenly over the window, from edge to edge; all of a small one."""

    def stretches(start: int, length: int) -> list[tuple[int, int]]:
        if length <= _SAMPLE_SIDE * _SAMPLES_A_SIDE:
            return [(start, length)]
        return [(start + int(step), _SAMPLE_SIDE) for step in np.linspace(0, length - _SAMPLE_SIDE, _SAMPLES_A_SIDE)]

    places = product(stretches(window.row, window.height), stretches(window.col, window.width))
    return [Window(row, col, height, width) for (row, height), (col, width) in places]


def _class_names(band: Any) -> dict[float, str]:
    """From the band's categories, or its attribute table."""
    table = band.GetDefaultRAT()
    names, values = (table.GetColOfUsage(use) if table else -1 for use in (gdal.GFU_Name, gdal.GFU_MinMax))
    if min(names, values) < 0:
        return {value: name for value, name in enumerate(band.GetCategoryNames() or ()) if name}
    rows = range(table.GetRowCount())
    return {table.GetValueAsDouble(row, values): name for row in rows if (name := table.GetValueAsString(row, names))}
