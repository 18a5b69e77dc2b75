"""The methods, on arrays and data frames. Nothing here imports QGIS or Qt."""

VERSION = "0.3.0"
