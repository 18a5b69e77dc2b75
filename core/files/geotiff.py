"""Writing a tiled, compressed GeoTIFF, a few rows at a time.

It has no overviews: other tools read those in place of the cells, and would sum averages or average sums.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal

from ..gdal_errors import closed_once, gdal_errors
from ..geometry.lattice import Lattice, Window
from ..geometry.projection import reference
from ..monitor import SILENT, Monitor
from ..tables.table import Array

NODATA = -9999
BLOCK = 256
# LZW, because DEFLATE aborts the process in some builds of GDAL.
_OPTIONS = ["TILED=YES", "COMPRESS=LZW", "BIGTIFF=IF_SAFER", "SPARSE_OK=TRUE", "INTERLEAVE=BAND"]


@dataclass(frozen=True)
class GeoTiffWriter:
    dataset: Any
    extent: Window

    def write(self, rows: Array, cols: Array, bands: Sequence[Array]) -> None:
        """Write cells, by lattice row and column. No later call may reach into the rows of these."""
        line, column = self.extent.row + self.extent.height - 1 - rows, cols - self.extent.col
        for strip in np.unique(column // (8 * BLOCK)):  # so that the sea between islands is never an array
            chosen = np.flatnonzero(column // (8 * BLOCK) == strip)
            top, left = int(line[chosen].min()), int(column[chosen].min())
            places = (line[chosen] - top, column[chosen] - left)
            pixels = np.full((places[0].max() + 1, places[1].max() + 1), NODATA, np.float32)
            for number, values in enumerate(bands, 1):
                pixels[places] = np.nan_to_num(values[chosen], nan=NODATA)
                self.dataset.GetRasterBand(number).WriteArray(pixels, left, top)
        self.dataset.FlushCache()


@contextmanager
def geotiff_writer(
    path: Path, lattice: Lattice, extent: Window, band_names: Sequence[str], monitor: Monitor = SILENT
) -> Iterator[GeoTiffWriter]:
    driver, size = gdal.GetDriverByName("GTiff"), (extent.width, extent.height, len(band_names))
    with (
        gdal_errors(path.name, writing=True),
        closed_once(driver.Create(str(path), *size, gdal.GDT_Float32, _OPTIONS)) as dataset,
    ):
        left, _, _, top = lattice.bounds(extent)
        dataset.SetGeoTransform((left, lattice.size, 0, top, 0, -lattice.cell_height))
        dataset.SetSpatialRef(reference(lattice.crs))
        for number, name in enumerate(band_names, 1):
            dataset.GetRasterBand(number).SetDescription(name)
            dataset.GetRasterBand(number).SetNoDataValue(NODATA)
        yield GeoTiffWriter(dataset, extent)
        monitor.check()
