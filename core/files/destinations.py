"""Refusing, before the computing, an output that could not be written or would destroy something."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from osgeo import gdal

from ..errors import InputError
from ..gdal_errors import gdal_errors
from ..text import listing, tr
from .drivers import DRIVERS, GEOTIFF_ENDINGS
from .sidecars import is_part, is_same_file, parts_of
from .writing import check_new_layer, layer_name_for

_DATABASES = (".gpkg", ".sqlite", ".gdb")
_WITH_SHEETS = (".xlsx", ".ods", ".kml", ".gml")


@dataclass(frozen=True)
class Place:
    """A file, or one `layer` in it. `role` names it in messages: a parameter, say."""

    role: str
    path: Path
    layer: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "path", Path(os.path.realpath(self.path)))

    def overlaps(self, other: "Place") -> bool:
        if self.layer and other.layer and self.layer.casefold() != other.layer.casefold():
            return False
        ours, theirs = self.path, other.path
        within = ours in theirs.parents or theirs in ours.parents  # a geodatabase is a folder
        return within or is_same_file(ours, theirs) or is_part(ours, theirs) or is_part(theirs, ours)


def check_destinations(outputs: Sequence[Place], inputs: Sequence[Place] = (), beside: Sequence[Place] = ()) -> None:
    """`beside` are other outputs of the same run, which need no check themselves."""
    for number, output in enumerate(outputs):
        for source in filter(output.overlaps, inputs):
            message = tr("{output} would replace {path}, which this run reads as {input}; choose another file.")
            raise InputError(message.format(output=output.role, path=source.path.name, input=source.role))
        for other in filter(output.overlaps, [*beside, *outputs[:number]]):
            message = tr("Two outputs, {first} and {second}, would both write to {path}; give each its own file.")
            raise InputError(message.format(first=other.role, second=output.role, path=output.path.name))
    for output in outputs:
        check_unlocked(output.path, replace=not output.layer)
        if not output.layer:
            _check_nothing_else_goes(output)
        elif output.path.suffix.lower() == ".gpkg":
            check_new_layer(output.path, output.layer)


def check_table_format(output: Place) -> None:
    offered = [ending for ending, driver in DRIVERS.items() if gdal.GetDriverByName(driver)]
    if output.path.suffix.lower() not in offered:
        message = tr("{output} cannot be written as {name}; end its name in one of {endings}.")
        raise InputError(message.format(output=output.role, name=output.path.name, endings=listing(offered, 30)))


def check_raster_format(output: Place) -> None:
    if output.path.suffix.lower() not in GEOTIFF_ENDINGS:
        raise InputError(tr("{parameter} is written as a GeoTIFF; end its name in .tif.").format(parameter=output.role))


def check_unlocked(path: Path, replace: bool = True) -> None:
    if path.is_dir() and path.suffix.lower() != ".gdb":
        raise InputError(tr("The output {path} is a folder; give a file name.").format(path=path))
    for part in parts_of(path):
        if not os.access(part, os.W_OK):
            raise InputError(tr("{path} is read-only; choose another file, or allow writing to it.").format(path=part))
        try:
            if replace:
                part.replace(part)  # changes nothing, but Windows refuses it while the file is open
        except OSError as error:
            raise locked(part) from error


def locked(path: Path) -> InputError:
    message = tr(
        "{path} is in use and cannot be replaced; remove its layer from QGIS, close any other program that has it "
        "open, or choose another file."
    )
    return InputError(message.format(path=path))


def _check_nothing_else_goes(output: Place) -> None:
    path, ending = output.path, output.path.suffix.lower()
    if ending == ".dbf" and any(part.suffix.lower() == ".shp" for part in parts_of(path)):
        message = tr("{output} would replace {path}, which is part of a Shapefile; choose another file.")
        raise InputError(message.format(output=output.role, path=path.name))
    if ending not in (*_DATABASES, *_WITH_SHEETS) or not path.exists():
        return
    layers = _layers_in(path)
    others = [name for name in layers if name.casefold() not in (path.stem.casefold(), layer_name_for(path).casefold())]
    if others and (ending in _DATABASES or len(layers) > 1):
        message = tr(
            "{output} would replace {path}, and {layers} in it would be lost; choose another file, or Save to "
            "GeoPackage to add a layer."
        )
        raise InputError(message.format(output=output.role, path=path.name, layers=listing(others)))


def _layers_in(path: Path) -> list[str]:
    """With a GeoPackage's rasters and saved projects. A file that GDAL cannot open has none."""
    try:
        with gdal_errors(path), gdal.quiet_errors(), gdal.OpenEx(str(path), gdal.OF_VERBOSE_ERROR) as dataset:
            names = [dataset.GetLayer(number).GetName() for number in range(dataset.GetLayerCount())]
            if dataset.GetDriver().ShortName == "GPKG":
                query = (
                    "SELECT table_name FROM gpkg_contents UNION "
                    "SELECT name FROM sqlite_master WHERE name = 'qgis_projects'"
                )
                with dataset.ExecuteSQL(query) as rows:
                    names += [row.GetField(0) for row in rows]
    except InputError:
        return []
    return [name for name in dict.fromkeys(names) if name != "layer_styles"]
