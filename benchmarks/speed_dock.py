"""How long the plugin adds to QGIS's start, and how long the dock takes to redraw with 3,000 regions."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
import shapely
from harness import Job

REGIONS = 3000
TOOLS = Path(__file__).resolve().parent.parent / "tools"

# Only a new process has not imported the plugin yet.
_START = """
import os, sys, time
sys.path.insert(0, sys.argv[1])
os.environ.update(QT_QPA_PLATFORM="offscreen", QGIS_CUSTOM_CONFIG_PATH=sys.argv[2])
from checkout import load_package
from qgis.core import QgsApplication
application = QgsApplication([], True, sys.argv[2])
application.initQgis()
from processing.core.Processing import Processing
import processing.ProcessingPlugin
Processing.initialize()
print(flush=True)
input()
load_package()
sys.modules["popdecomp"].classFactory(None).initProcessing()
import popdecomp.popdecomp_plugin.desktop.menu
print(flush=True)
os._exit(0)
"""


def jobs(data: Path | None) -> Iterator[Job]:
    from qgis.core import QgsProject
    from qgis.gui import QgsLayerTreeMapCanvasBridge, QgsMapCanvas
    from qgis.PyQt import sip

    from popdecomp.popdecomp_plugin.dock.panel import Panel
    from popdecomp.popdecomp_plugin.runs.results import RunMarker

    project, canvas = QgsProject.instance(), QgsMapCanvas()
    canvas.setRenderFlag(False)
    bridge, marker, panel = QgsLayerTreeMapCanvasBridge(project.layerTreeRoot(), canvas), RunMarker(), Panel(canvas)
    panel.resize(480, 900)
    panel.show()
    try:
        yield from _map_jobs(panel.pages[0], canvas)
        panel.tabs.setCurrentIndex(1)
        yield from _forecast_jobs(panel.pages[1])
        panel.tabs.setCurrentIndex(2)
        yield from _comparison_jobs(panel.pages[2])
    finally:
        panel.stop()
        project.clear()
        for each in (panel, marker, bridge, canvas):
            sip.delete(each)


def start_up_seconds() -> float:
    """The plugin's imports and its provider, in a process where QGIS and Processing have already started."""
    command, pipe = [sys.executable, "-c", _START, str(TOOLS)], subprocess.PIPE
    with (
        TemporaryDirectory() as profile,
        subprocess.Popen([*command, profile], stdin=pipe, stdout=pipe, text=True) as child,
    ):
        child.stdout.readline()
        start = time.perf_counter()
        print(file=child.stdin, flush=True)
        child.stdout.readline()
        seconds = time.perf_counter() - start
    if child.returncode:
        raise RuntimeError("The plugin did not load.")
    return seconds


def _map_jobs(page: Any, canvas: Any) -> Iterator[Job]:
    import generated
    import processing
    from qgis.core import QgsGeometry, QgsProject
    from qgis.PyQt.QtCore import QCoreApplication

    def settle() -> None:
        QCoreApplication.processEvents()
        while page.busy:
            time.sleep(0.002)
            QCoreApplication.processEvents()

    rng, side, buildings = np.random.default_rng(0), 20_000, 200_000
    zones = generated.layer("wards", generated.zones(rng, 200, side), population=rng.uniform(2e3, 2e4, 200))
    inputs = {"ZONES": zones, "BUILDINGS": generated.layer("houses", generated.buildings(rng, buildings, side))}
    processing.runAndLoadResults("popdecomp:mappopulation", inputs | {"CELL_SIZE": 100, "OUTPUT": "city.gpkg"})
    settle()
    cells = QgsProject.instance().mapLayer(page.maps.value)
    canvas.setDestinationCrs(cells.crs())
    shape = QgsGeometry.fromPointXY(cells.extent().center()).buffer(side / 4, 5)

    def count() -> None:
        page.count.tool.drawn.emit(shape)
        settle()

    size = f"{cells.featureCount():,} cells, {buildings:,} buildings, a fifth of the city"
    yield Job("Panel: count a drawn shape, with bounds", size, count)


def _forecast_jobs(page: Any) -> Iterator[Job]:
    rng, years = np.random.default_rng(0), np.arange(1985, 2025)
    people = rng.lognormal(10, 1, (REGIONS, 1)) * np.exp(rng.normal(0.005, 0.01, (REGIONS, len(years))).cumsum(1))
    columns = {"region": np.repeat(_ids(), len(years)), "year": np.tile(years, REGIONS), "population": people.ravel()}
    pd.DataFrame(columns).round().to_csv("series.csv", index=False)
    inputs = {"INPUT": "series.csv", "MODELS": ["linear", "trend"], "BOUNDARIES": _squares("regions", id=_ids())}
    _load(page, "compareforecasts", inputs, "OUTPUT", "FORECASTS", "MAP")
    size, polygons = f"{REGIONS:,} regions, {len(page.tables['forecast']):,} rows", page.layer("forecast_map")
    places, features = cycle(range(0, REGIONS, 7)), cycle(polygons.allFeatureIds())
    yield Job(
        "Panel: pick a region and select it on the map", size, _painted(page, lambda: _pick(page.regions, next(places)))
    )
    yield Job(
        "Panel: chart the region selected on the map",
        size,
        _painted(page, lambda: polygons.selectByIds([next(features)])),
    )


def _comparison_jobs(page: Any) -> Iterator[Job]:
    homes = np.random.default_rng(0).gamma(2, 10, REGIONS)
    zones = _squares("zones", homes=homes, people=homes * np.random.default_rng(1).lognormal(1, 0.2, REGIONS))
    inputs = {"INPUT": zones, "FACTORS": "homes", "ZONES": zones, "POPULATION_FIELD": "people"}
    _load(page, "comparemodels", inputs | {"MODELS": ["ols", "areal"]}, "OUTPUT", "PREDICTIONS")
    page.tabs.setCurrentIndex(1)
    places = cycle([1, 0])
    yield Job(
        "Panel: another model against the census",
        f"{REGIONS:,} zones",
        _painted(page, lambda: _pick(page.models, next(places))),
    )


def _ids() -> np.ndarray:
    return np.array([f"R{number}" for number in range(REGIONS)], object)


def _squares(name: str, **fields: Any) -> str:
    from popdecomp.core.files.writing import write_table
    from popdecomp.core.geometry.projection import as_wkt
    from popdecomp.core.tables.table import Table

    y, x = 100 * np.array(np.divmod(np.arange(REGIONS), 60))
    shapes = shapely.to_wkb(shapely.box(5e5 + x, y, 5e5 + x + 100, y + 100))
    write_table(Path(f"{name}.gpkg"), Table(fields, shapes, as_wkt("EPSG:32635")))
    return f"{name}.gpkg"


def _load(page: Any, algorithm: str, inputs: dict[str, Any], *outputs: str) -> None:
    import processing
    from qgis.PyQt.QtCore import QCoreApplication

    files = {name: str(Path(f"{algorithm}_{name}.gpkg").absolute()) for name in outputs}
    processing.runAndLoadResults(f"popdecomp:{algorithm}", inputs | files)
    while not page.tables or page.results.reader.busy:
        QCoreApplication.processEvents()
        time.sleep(0.01)
    QCoreApplication.processEvents()


def _pick(choice: Any, place: int) -> None:
    choice.setCurrentIndex(place)
    choice.activated.emit(place)


def _painted(page: Any, change: Callable[[], None]) -> Callable[[], object]:
    def redraw() -> object:
        change()
        return page.grab()

    return redraw


if __name__ == "__main__":
    print(f"Loading the plugin adds {min(start_up_seconds() for _ in range(5)):.3f} s to QGIS's start.")
