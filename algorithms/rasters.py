"""A raster layer as a description of its file, with what the user set in QGIS."""

from dataclasses import replace
from math import inf, isnan
from typing import Any

from qgis.core import QgsPalettedRasterRenderer

from ..core.errors import InputError
from ..core.files.raster import RasterFile
from ..core.geometry.world import check_crs
from ..core.text import tr
from .layers import Layer, crs_text
from .run import Run


def optional_raster(run: Run, name: str) -> RasterFile | None:
    if not run.is_set(name):
        return None
    layer = run.get("RasterLayer", name)
    if layer is None:
        raise InputError(run.algorithm.invalidRasterError(run.parameters, name))
    return raster_file(layer)


def raster_file(layer: Any) -> RasterFile:
    if layer.providerType() != "gdal":
        raise InputError(tr("Raster {layer} is not a file; export it to a GeoTIFF.").format(layer=layer.name()))
    file, provider = (
        RasterFile.open(layer.source(), layer.name(), crs_text(layer.crs(), layer.name())),
        layer.dataProvider(),
    )
    check_crs(file.extent, file.crs, file.name)
    ranges = {
        band: [
            (-inf if isnan(span.min()) else span.min(), inf if isnan(span.max()) else span.max())
            for span in provider.userNoDataValues(band)
        ]
        for band in range(1, len(file.band_names) + 1)
    }
    names = dict(file.class_names)
    if isinstance(layer.renderer(), QgsPalettedRasterRenderer):  # the legend, as the user may have typed it
        names |= {
            each.value: each.label for each in layer.renderer().classes() if each.label and not each.label.isdecimal()
        }
    return replace(file, nodata_ranges=ranges, own_nodata=provider.useSourceNoDataValue(1), class_names=names)


def read_map(run: Run) -> Layer | RasterFile:
    if run.is_set("INPUT") == run.is_set("INPUT_RASTER"):
        raise InputError(tr("Set one of INPUT and INPUT_RASTER, and leave the other empty."))
    return optional_raster(run, "INPUT_RASTER") or run.layer("INPUT")
