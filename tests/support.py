"""Run algorithms as users do, and make and read their files. Tests work in a scratch folder of their own."""

import itertools
from pathlib import Path

import numpy as np
import pandas as pd
import processing
import pytest
import shapely
from osgeo import gdal, ogr, osr
from qgis.core import QgsProcessingException, QgsProcessingFeedback

gdal.UseExceptions()
_serial = itertools.count()


class Result(dict):
    """An algorithm's results, with its `log` and the `progress` values that it showed."""


def scratch(name):
    folder = Path(f"file{next(_serial)}").absolute()
    folder.mkdir()
    return str(folder / name)


def run(algorithm, feedback=None, context=None, **inputs):
    """OUTPUT goes to a new GeoPackage unless it is given."""
    inputs.setdefault("OUTPUT", scratch("output.gpkg"))
    feedback, progress = feedback or QgsProcessingFeedback(), []
    feedback.progressChanged.connect(progress.append)
    name = algorithm if ":" in algorithm else f"popdecomp:{algorithm}"
    result = Result(processing.run(name, inputs, feedback=feedback, context=context))
    result.log, result.progress = feedback.textLog(), progress
    return result


def refusal(algorithm, **inputs):
    """The message with which the inputs are turned down."""
    inputs.setdefault("OUTPUT", scratch("output.gpkg"))
    with pytest.raises(QgsProcessingException) as caught:
        run(algorithm, **inputs)
    assert "Traceback" not in str(caught.value)
    assert not Path(inputs["OUTPUT"] or "absent").exists()
    return str(caught.value)


def read(path):
    """A file's fields, and its shapely geometries in `geometry` if it has any."""
    dataset, rows = ogr.Open(str(path)), []
    layer = dataset.GetLayer()
    names = [field.GetName() for field in layer.schema]
    for feature in layer:
        shape = feature.GetGeometryRef()
        rows.append(
            {name: feature.GetField(place) for place, name in enumerate(names)}  # by name, each is searched for
            | ({"geometry": shapely.from_wkb(bytes(shape.GetLinearGeometry().ExportToWkb()))} if shape else {})
        )
    return pd.DataFrame(rows) if rows else pd.DataFrame(columns=names)


def srs(epsg):
    reference = osr.SpatialReference()
    reference.ImportFromEPSG(epsg)
    reference.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return reference


def write_layer(name, shapes, epsg=32635, **fields):
    """Write shapely geometries, WKT or None. The format goes by the name's ending; with none, a GeoPackage."""
    path = scratch(name if "." in name else f"{name}.gpkg")
    geometries = [None if shape is None else _geometry(shape) for shape in shapes]
    kind = max((geometry.GetGeometryType() for geometry in geometries if geometry), default=ogr.wkbPolygon)
    driver = {".gpkg": "GPKG", ".shp": "ESRI Shapefile", ".geojson": "GeoJSON", ".fgb": "FlatGeobuf"}[Path(path).suffix]
    with ogr.GetDriverByName(driver).CreateDataSource(path) as dataset:
        options = {"GPKG": ["FID=feature_id"] * ("fid" in fields), "ESRI Shapefile": ["ENCODING=UTF-8"]}.get(driver, [])
        layer = dataset.CreateLayer(Path(path).stem, srs(epsg) if epsg else None, kind, options)
        columns = {key: np.asarray(values, dtype=object).tolist() for key, values in fields.items()}
        for key, values in columns.items():
            first = next((value for value in values if value is not None), 0.0)
            kinds = {str: ogr.OFTString, int: ogr.OFTInteger64}
            layer.CreateField(ogr.FieldDefn(key, kinds.get(type(first), ogr.OFTReal)))
        layer.StartTransaction()
        for row, geometry in enumerate(geometries):
            feature = ogr.Feature(layer.GetLayerDefn())
            feature.SetGeometry(geometry and ogr.ForceTo(geometry, kind))
            for key, values in columns.items():
                feature.SetField(key, values[row])
            layer.CreateFeature(feature)
        layer.CommitTransaction()
    return path


def write_csv(frame, name="table.csv"):
    path = scratch(name)
    frame.to_csv(path, index=False)
    return path


def _geometry(shape):
    if isinstance(shape, str):
        return ogr.CreateGeometryFromWkt(shape)
    return ogr.CreateGeometryFromWkb(shapely.to_wkb(shape, flavor="iso"))
