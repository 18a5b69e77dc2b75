"""Exact areas and lengths, on regular grids by arithmetic and on other polygons through GEOS."""
