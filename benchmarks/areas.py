"""The real areas of a data folder, as inputs of `mappopulation`. docs/speed.md describes the folder."""

from pathlib import Path

_LAYERS = {
    "pois": ("POINTS", "category"),
    "roads": ("LINES", "class"),
    "landuse": ("LANDUSE", "class"),
    "buildings": ("BUILDINGS", ""),
}


def inputs_of(area: Path, cell_size: float = 100) -> dict[str, object]:
    inputs = {"ZONES": str(area / "zones.gpkg"), "POPULATION_FIELD": "population", "CELL_SIZE": cell_size}
    for name, (parameter, field) in _LAYERS.items():
        if (area / f"{name}.gpkg").exists():
            inputs |= {parameter: str(area / f"{name}.gpkg"), f"{parameter}_FIELD": field}
    return inputs | {"RASTERS": [str(path) for path in sorted(area.glob("*.tif"))]}
