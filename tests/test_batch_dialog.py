"""QGIS's own batch dialog, over two neighbouring districts with a bad one between them in the list."""

from pathlib import Path

import numpy as np
import pytest
import shapely
from dock_support import run_batch
from qgis.core import QgsCoordinateReferenceSystem
from support import read, write_layer
from town import IDS, PEOPLE, SHOPS, ZONES, reprojected, zones_file

WEST, EAST = slice(0, 18), slice(18, 36)
CELL_SIZE = 140  # the districts' border then runs through a column of cells


@pytest.mark.parametrize("algorithm", ["mappopulation", "paperchain"])
def test_a_bad_district_stops_no_other_and_neighbours_line_up(algorithm):
    districts = {
        "west": zones_file(ZONES[WEST], PEOPLE[WEST], IDS[WEST]),
        "bad": zones_file(ZONES[WEST], [-5.0, *PEOPLE[1:18]], IDS[WEST]),
        "east": reprojected(zones_file(ZONES[EAST], PEOPLE[EAST], IDS[EAST]), 4326),
    }
    shared = {"POPULATION_FIELD": "people", "POINTS": write_layer("shops", SHOPS), "MODEL": "ols"}
    shared |= {"CELL_SIZE": CELL_SIZE, "CRS": QgsCoordinateReferenceSystem("EPSG:32635")}
    output = "OUTPUT" if algorithm == "mappopulation" else "population"
    rows = [
        {"ZONES": zones, **shared, output: str(Path(f"{name}.gpkg").absolute())} for name, zones in districts.items()
    ]
    log = run_batch(f"popdecomp:{algorithm}", rows)

    assert log.count("Execution failed") == 1 and "Traceback" not in log
    assert "is -5; correct it" in log
    assert sorted(path.name for path in Path().iterdir() if path.is_file()) == ["east.gpkg", "west.gpkg"]
    west, east = read("west.gpkg"), read("east.gpkg")
    assert west.population.sum() == pytest.approx(sum(PEOPLE[WEST]))
    assert east.population.sum() == pytest.approx(sum(PEOPLE[EAST]))
    for cells in (west, east):
        assert not np.any(shapely.bounds(cells.geometry.to_numpy()) % CELL_SIZE)
    border = west.merge(east, on="cell_id")
    assert len(border) >= 3000 / CELL_SIZE
    assert shapely.equals(border.geometry_x.to_numpy(), border.geometry_y.to_numpy()).all()
