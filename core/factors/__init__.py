"""Factors: what points, lines, polygons and rasters say about each cell."""
