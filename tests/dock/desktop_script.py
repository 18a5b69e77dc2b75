"""Run by the QGIS desktop: use the menu, unload during a run, reload, and note what was seen."""

import gc
import json
import os
import sys
import traceback
from pathlib import Path

from qgis import utils
from qgis.core import QgsApplication, QgsProject
from qgis.gui import QgsProcessingAlgorithmDialogBase
from qgis.PyQt.QtCore import QTimer
from qgis.PyQt.QtWidgets import QDockWidget

seen, iface, project = {"errors": []}, utils.iface, QgsProject.instance()
sys.excepthook = lambda *error: seen["errors"].append("".join(traceback.format_exception(*error)))


def traces():
    return {
        "menus": [action.text() for action in iface.pluginMenu().actions()].count("PopDecomp"),
        "buttons": [action.text() for action in iface.pluginToolBar().actions()].count("PopDecomp Panel"),
        "docks": len(iface.mainWindow().findChildren(QDockWidget, "PopDecompPanel")),
        "provider": QgsApplication.processingRegistry().providerById("popdecomp") is not None,
    }


def algorithm_dialog():
    dialogs = iface.mainWindow().findChildren(QgsProcessingAlgorithmDialogBase)
    return next((dialog for dialog in dialogs if dialog.isVisible()), None)


def press_run():
    gc.collect()
    algorithm_dialog().runButton().click()


def use_the_plugin():
    seen["at_start"] = traces()
    seen["imported"] = [name for name in sys.modules if name == "pyqtgraph" or ".dock" in name]
    from dock_support import add_series, fill, run_in, run_in_toolbox, settle, tab_titles, wait_until
    from map_page_support import make_map

    desktop = utils.plugins["popdecomp"].desktop
    seen["menu"] = [action.text() for action in desktop.menu.actions() if action.text()]
    desktop.demo_action.trigger()
    wait_until(lambda: desktop.dock is not None)
    cells = make_map(desktop.dock.pages[0])
    seen["map_is_active"] = iface.activeLayer() == cells
    zones, history = (project.mapLayersByName(name)[0] for name in ("Demo zones", "Demo population series"))
    seen["people"] = [sum(feature["population"] for feature in layer.getFeatures()) for layer in (cells, zones)]
    seen["factors"] = [name for name in cells.fields().names() if name in ("poi_shop", "line_main", "volume")]

    desktop.dock.tabs.setCurrentIndex(1)
    page = desktop.dock.pages[1]
    run_in(page, "forecast", INPUT=history, MODEL="trend", BOUNDARIES=zones)
    forecast = page.layer("forecast")
    iface.activeLayer().selectByExpression("region = 'Z07'")
    seen["selected"] = page.regions.value
    inputs = {"INPUT": cells, "ZONES": zones, "ZONE_ID_FIELD": "zone_id", "FORECAST": forecast, "YEARS": "2030,2034"}
    run_in_toolbox(page, "projectgrid", **inputs, OUTPUT_RASTER=str(Path("future.tif").absolute()))
    seen["step_in_years"] = iface.mapCanvas().temporalController().frameDuration().years()
    seen["frames"] = iface.mapCanvas().temporalController().totalFrameCount()
    page.runner.dialog_button.click()
    press_run()
    wait_until(lambda: page.results.count() == 2)
    settle(page)
    seen["from_the_dialog"] = sorted(page.results.result.layer_ids)
    fill(page, "dynamicregression", INPUT=add_series([f"r{number}" for number in range(60)]))
    page.runner.run_button.click()
    wait_until(lambda: page.runner.progress.value() > 0)
    layers = len(project.mapLayers())
    utils.unloadPlugin("popdecomp")
    seen["unloaded"] = traces()
    tasks = QgsApplication.taskManager().countActiveTasks()
    seen["left_behind"] = [bool(algorithm_dialog()), tasks, len(project.mapLayers()) - layers]
    project.removeMapLayer(cells)
    zones.selectAll()

    utils.loadPlugin("popdecomp")
    utils.startPlugin("popdecomp")
    desktop = utils.plugins["popdecomp"].desktop
    desktop.panel_action.trigger()
    desktop.dock.tabs.setCurrentIndex(1)
    settle(desktop.dock.pages[1])
    seen["reloaded"], seen["tabs"] = traces(), tab_titles(desktop.dock.pages[1])
    seen["checked"] = [desktop.panel_action.isChecked()]
    desktop.panel_action.trigger()
    seen["checked"] += [desktop.panel_action.isChecked(), desktop.dock.isVisible()]

    for plugin in ("processing", "popdecomp"):  # the order in which QGIS quits on the day of the install
        utils.unloadPlugin(plugin)


def main():
    try:
        use_the_plugin()
    except Exception:
        seen["errors"].append(traceback.format_exc())
    Path("seen.json").write_text(json.dumps(seen))
    os._exit(0)


sys.path[:0] = [str(Path(os.environ["POPDECOMP_ROOT"], folder)) for folder in ("tests", "tools")]
QTimer.singleShot(0, main)
