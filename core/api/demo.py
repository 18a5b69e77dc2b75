"""Files to try things on."""

import os
from pathlib import Path

from ..files.destinations import Place
from ..files.staging import staged
from ..files.writing import write_table
from ..synthetic import synthetic_city


def write_demo_city(folder: str | os.PathLike[str], seed: int = 0) -> list[Path]:
    """Write a synthetic city's layers as GeoPackages and its series as CSV files, and return their paths."""
    tables = {
        Path(folder) / f"{name.lower()}.{'csv' if table.wkb is None else 'gpkg'}": table
        for name, table in synthetic_city(seed).items()
    }
    with staged([Place(path.stem, path) for path in tables]) as files:
        for file, table in zip(files, tables.values(), strict=True):
            write_table(file, table)
    return list(tables)
