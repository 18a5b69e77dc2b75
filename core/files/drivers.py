"""The vector formats that we write: those that keep every field. The provider lists them, so this imports nothing."""

# GDAL's driver, by the file's ending. The first is the default.
DRIVERS = {
    ".gpkg": "GPKG",
    ".shp": "ESRI Shapefile",
    ".csv": "CSV",
    ".dbf": "ESRI Shapefile",
    ".fgb": "FlatGeobuf",
    ".gdb": "OpenFileGDB",
    ".geojson": "GeoJSON",
    ".geojsonl": "GeoJSONSeq",
    ".geojsons": "GeoJSONSeq",
    ".gml": "GML",
    ".json": "GeoJSON",
    ".kml": "KML",
    ".mif": "MapInfo File",
    ".ods": "ODS",
    ".parquet": "Parquet",
    ".sqlite": "SQLite",
    ".tab": "MapInfo File",
    ".tsv": "CSV",
    ".xlsx": "XLSX",
}
GEOTIFF_ENDINGS = (".tif", ".tiff")
