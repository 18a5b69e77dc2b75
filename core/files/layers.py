"""A vector layer, whether it comes as a path, a data frame or from QGIS."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import pandas as pd
import shapely
from osgeo import gdal, ogr

from ..errors import InputError
from ..gdal_errors import gdal_errors
from ..geometry.wkb import parse_wkb
from ..libraries import is_installed
from ..tables.names import find_field
from ..tables.table import Array, Table, stack
from ..text import listing, tr
from .comments import with_stored_comments
from .map_records import stored_records
from .raster import RasterFile
from .vector import VectorFile

# A path, with `|layername=...` as in QGIS where the file has several layers; a (Geo)DataFrame; a Table; or a Layer.
LayerLike = Any
RasterLike = str | os.PathLike[str] | RasterFile

_DIMENSIONS = {ogr.wkbPoint: 0, ogr.wkbLineString: 1, ogr.wkbPolygon: 2}
_DIMENSIONS |= {ogr.GT_GetCollection(kind): dimension for kind, dimension in _DIMENSIONS.items()}
TILED_FORMATS = ("GPKG", "ESRI Shapefile", "FlatGeobuf")
_LISTS = (ogr.OFTIntegerList, ogr.OFTInteger64List, ogr.OFTRealList, ogr.OFTStringList)


class Layer(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def field_names(self) -> list[str]: ...

    @property
    def dimension(self) -> int | None:
        """0 for points, 1 for lines and 2 for polygons; None if the layer does not say."""

    @property
    def crs(self) -> str:
        """WKT; refused if the layer has none."""

    def find_field(self, wanted: str) -> str:
        """The field as the layer spells it; refused if it has none such."""

    def plain_file(self, fields: Sequence[str]) -> VectorFile | None:
        """The file, if these fields can be read from it a tile at a time."""

    def read(self, fields: Sequence[str] | None = None, geometry: bool = False) -> Table:
        """The given fields (default: all)."""

    def records(self) -> Iterable[bytes]:
        """The stored records that may be this layer's, if it is a map of ours."""


def no_crs(layer: str) -> InputError:
    return InputError(tr("Layer {layer} has no CRS; assign one in its properties.").format(layer=layer))


@dataclass(frozen=True)
class _Described:
    name: str
    field_names: list[str]
    dimension: int | None
    declared_crs: str

    @property
    def crs(self) -> str:
        if not self.declared_crs:
            raise no_crs(self.name)
        return self.declared_crs

    def find_field(self, wanted: str) -> str:
        return find_field(wanted, self.field_names, self.name)


@dataclass(frozen=True)
class FileLayer(_Described):
    file: VectorFile
    format: str
    aliases: dict[str, str]
    comments: dict[str, str]

    @staticmethod
    def open(source: str) -> "FileLayer":
        path, _, wanted = source.partition("|layername=")
        path = str(Path(path).absolute()) if Path(path).exists() else path
        with gdal_errors(path):
            dataset = gdal.OpenEx(path, gdal.OF_VECTOR | gdal.OF_VERBOSE_ERROR)
            names = [dataset.GetLayer(number).GetName() for number in range(dataset.GetLayerCount())]
            names = [name for name in names if name != "layer_styles"]
            if wanted not in names and (wanted or len(names) != 1):
                message = tr("{path} holds the layers {layers}; choose one by adding |layername=NAME to the path.")
                raise InputError(message.format(path=Path(path).name, layers=listing(names, 30)))
            layer = dataset.GetLayer(wanted or names[0])
            crs = layer.GetSpatialRef()
            is_defined = crs is not None and not crs.GetName().lower().startswith("undefined")
            fields = [field for field in layer.schema if field.GetType() not in _LISTS]
            return FileLayer(
                wanted or Path(path).stem,
                [field.GetName() for field in fields],
                _DIMENSIONS.get(ogr.GT_GetLinear(ogr.GT_Flatten(layer.GetGeomType()))),
                crs.ExportToWkt(["FORMAT=WKT2_2019"]) if is_defined else "",
                VectorFile(path, layer.GetName()),
                dataset.GetDriver().GetDescription(),
                {field.GetName(): field.GetAlternativeName() for field in fields if field.GetAlternativeName()},
                {field.GetName(): field.GetComment() for field in fields if field.GetComment()},
            )

    def records(self) -> Iterable[bytes]:
        return stored_records(self.file.path, str(self.file.layer))

    def plain_file(self, fields: Sequence[str]) -> VectorFile | None:
        return self.file if self.format in TILED_FORMATS else None

    def read(self, fields: Sequence[str] | None = None, geometry: bool = False) -> Table:
        crs, fields = self.crs if geometry else "", self.field_names if fields is None else list(dict.fromkeys(fields))
        table = replace(stack(list(self.file.batches(fields, geometry))), crs=crs, name=self.name)
        return with_stored_comments(replace(table, aliases=self.aliases, comments=self.comments), self.file.path)


@dataclass(frozen=True)
class TableLayer(_Described):
    table: Table

    @staticmethod
    def of(table: Table) -> "TableLayer":
        shapes = parse_wkb(table.wkb) if table.wkb is not None else np.empty(0, object)
        dimensions = set(shapely.get_dimensions(shapes).tolist()) - {-1}
        dimension = dimensions.pop() if len(dimensions) == 1 else None
        return TableLayer(table.name, list(table.columns), dimension, table.crs, table)

    def records(self) -> Iterable[bytes]:
        return [self.table.record] if self.table.record else []

    def plain_file(self, fields: Sequence[str]) -> None:
        return None

    def read(self, fields: Sequence[str] | None = None, geometry: bool = False) -> Table:
        table = self.table if fields is None else self.table.without(set(self.field_names) - set(fields))
        return replace(table, crs=self.crs) if geometry else replace(table, wkb=None, crs="")


def as_layer(given: LayerLike, name: str = "") -> Layer:
    """`name` is what messages call a data frame."""
    if isinstance(given, str | os.PathLike):
        return FileLayer.open(os.fspath(given))
    if isinstance(given, Table):
        return TableLayer.of(replace(given, name=given.name or name))
    if not hasattr(given, "iloc"):
        return given
    if not hasattr(given, "total_bounds"):
        return TableLayer.of(replace(Table.of_frame(given), name=name))
    frame = given if hasattr(given, "columns") else given.to_frame("geometry")
    wkb, crs = frame.geometry.to_wkb().to_numpy(object, na_value=None), frame.crs.to_wkt() if frame.crs else ""
    return TableLayer.of(replace(Table.of_frame(frame.select_dtypes(exclude="geometry"), wkb, crs), name=name))


def to_frame(table: Table) -> pd.DataFrame:
    """Shapes go in the column `geometry`. With them, and with geopandas installed, this is a GeoDataFrame."""
    frame = pd.DataFrame({name: _series(values) for name, values in table.columns.items()})
    if table.wkb is None:
        return frame
    frame["geometry"] = parse_wkb(table.wkb)
    return import_module("geopandas").GeoDataFrame(frame, crs=table.crs) if is_installed("geopandas") else frame


def _series(values: Array) -> pd.Series:
    plain = pd.Series(np.ma.getdata(values))
    return plain.convert_dtypes().mask(np.ma.getmaskarray(values)) if np.ma.is_masked(values) else plain


def check_dimension(layer: Layer, parameter: str, dimension: int) -> None:
    """The dialog offers only fitting layers, but a script can give any, and would get a factor of zeros."""
    if layer.dimension is not None and layer.dimension != dimension:
        kinds = (tr("points"), tr("lines"), tr("polygons"))
        message = tr("{parameter} takes {wanted}, but {layer} holds {found}; choose another layer.")
        raise InputError(
            message.format(parameter=parameter, wanted=kinds[dimension], layer=layer.name, found=kinds[layer.dimension])
        )


def as_raster(given: RasterLike) -> RasterFile:
    if isinstance(given, RasterFile):
        return given
    path = Path(given)
    raster = RasterFile.open(str(path.absolute()) if path.exists() else os.fspath(given), path.stem)
    if not raster.crs:
        raise no_crs(raster.name)
    return raster
