"""`make test-stock`: a QGIS with none of our libraries, before and after a real install. The tests run in order."""

from pathlib import Path

import numpy as np
import package
import pytest
from checkout import ROOT, qgis_process
from installs import check_the_way_from_zip_to_count, in_desktop, profile_with_plugin, wait_until
from qgis.core import QgsApplication
from support import read, refusal, run, scratch, write_layer
from town import PEOPLE, SHOPS, chain_inputs, read_raster, town, write_raster, zone_sums, zones_file

from popdecomp.core.forecasting.catalogue import MODELS as FORECASTERS
from popdecomp.core.libraries import OPTIONAL, is_installed
from popdecomp.core.models.catalogue import MODELS
from popdecomp.popdecomp_plugin.installer import libraries_folder
from popdecomp.popdecomp_plugin.installer.dialog import open_installer


def plain(models):
    return [key for key, model in models.items() if not model.needs]


def series():
    path = Path(scratch("series.csv"))
    random = np.random.default_rng(0)
    rows = [
        f"z{zone:02},{year},{PEOPLE[zone] + 3 * (year - 1990) + random.normal():.0f},{random.normal(50, 5):.1f}"
        for zone in range(3)
        for year in range(1990, 2021)
    ]
    path.write_text("\n".join(["region,year,population,jobs", *rows]))
    return str(path)


def forecast_years(path):
    return sorted(set(read(path).query("kind == 'forecast'").year))


def test_this_qgis_has_none_of_the_libraries():
    assert not [name for name in (*OPTIONAL, "pyarrow", "statsmodels") if is_installed(name)]


def test_the_desktop_loads_the_plugin_and_every_menu_entry_works(tmp_path):
    script = """
from qgis.PyQt.QtWidgets import QApplication
from qgis.utils import iface
errors = []
sys.excepthook = lambda *error: errors.append(error)
(menu,) = (action.menu() for action in iface.pluginMenu().actions() if "PopDecomp" in action.text())
for action in menu.actions():
    action.trigger()
    QApplication.processEvents()
print(errors, sum(type(window).__name__ == "InstallerDialog" for window in QApplication.topLevelWidgets()))
"""
    assert in_desktop(tmp_path, profile_with_plugin(tmp_path), script).splitlines()[-1] == "[] 1"


def test_from_the_zip_to_a_drawn_count_takes_only_clicks(tmp_path):
    check_the_way_from_zip_to_count(package.build(tmp_path, package.read_metadata(ROOT, {})), tmp_path)


@pytest.mark.parametrize("model", plain(MODELS))
def test_maps_by_the_models_that_need_none(model):
    lights = write_raster("lights", np.random.default_rng(0).random((30, 30)))
    results = run("mappopulation", **town(MODEL=model, RASTERS=[lights], OUTPUT_RASTER=scratch("people.tif")))
    np.testing.assert_allclose(zone_sums(read(results["OUTPUT"])), PEOPLE)
    assert np.nansum(read_raster(results["OUTPUT_RASTER"])) == pytest.approx(sum(PEOPLE))


@pytest.mark.parametrize("model", plain(FORECASTERS))
def test_forecasts_by_the_models_that_need_none(model):
    assert forecast_years(run("forecast", INPUT=series(), MODEL=model, HORIZON=2)["OUTPUT"]) == [2021, 2022]


def test_the_other_spatial_algorithms():
    inputs = chain_inputs()
    assert set(read(run("comparemodels", **inputs)["OUTPUT"]).model) == set(plain(MODELS)) - {"proportional"}
    chain = {"ZONES": zones_file(), "POPULATION_FIELD": "people", "POINTS": write_layer("shops", SHOPS)}
    outputs = {"population": scratch("people.gpkg"), "factor_scores": scratch("scores.gpkg")}
    cells = run("paperchain", **chain, CELL_SIZE=100, MODEL="ols", **outputs)["population"]
    np.testing.assert_allclose(read(run("summarise", INPUT=cells, AREAS=zones_file())["OUTPUT"]).estimate, PEOPLE)
    assert read(run("geodetector", INPUT=cells, TARGET_FIELD="population", FACTORS=["poi"])["OUTPUT"]).q[0] > 0.1
    assert read(run("democity", ZONES=scratch("zones.gpkg"))["ZONES"]).population.sum() > 0


def test_the_other_algorithms_on_series():
    assert len(read(run("readseries", FILE=series(), ENCODING="utf-8")["OUTPUT"])) == 93
    assert set(read(run("compareforecasts", INPUT=series())["OUTPUT"]).model) == set(plain(FORECASTERS))
    forecast = run("forecast", INPUT=series(), MODEL="trend", HORIZON=2)["OUTPUT"]
    today = {"INPUT": run("mappopulation", **town())["OUTPUT"], "ZONES": zones_file(), "ZONE_ID_FIELD": "zone_id"}
    assert read(run("projectgrid", **today, FORECAST=forecast)["OUTPUT"]).pop_2022.sum() > sum(PEOPLE[:3])


def test_the_rest_is_refused_with_how_to_get_it():
    messages = {
        "xgboost": refusal("mappopulation", **town(MODEL="boosted")) + refusal("forecast", INPUT=series()),
        "chardet": refusal("readseries", FILE=series()),
        "statsmodels": refusal("dynamicregression", INPUT=series(), PREDICTORS=["jobs"], SUMMARY=scratch("a.csv")),
        "scikit-learn": refusal("mappopulation", **town(MODEL="rf")),
        "torch": refusal("forecast", INPUT=series(), MODEL="lstm"),
        "matplotlib": refusal("mappopulation", **town(REPORT=scratch("report.html"))),
        "distributed": refusal("mappopulation", **town(SCHEDULER="inproc://none")),
    }
    assert [name for name, text in messages.items() if name not in text or "Install Libraries" not in text] == []


def test_one_click_installs_the_usual_libraries_and_no_others():
    dialog = open_installer(None)
    assert dialog.ticked() == [name for name, library in OPTIONAL.items() if library.usual]
    dialog.install_button.click()
    wait_until(lambda: dialog.task is None, 1800)
    assert list(dialog.rows) == ["distributed", "torch"], dialog.log.toPlainText()
    names = {path.name.partition("-")[0].lower() for path in libraries_folder().glob("*/*.dist-info")}
    assert "xgboost_cpu" in names and not names & {"numpy", "scipy", "pandas", "shapely", "nvidia_nccl_cu12"}


@pytest.mark.parametrize("model", ["auto", "boosted", "rf", "svr"])
def test_then_their_maps_work_with_no_restart(model):
    results = run("mappopulation", **town(MODEL=model, REPORT=scratch("report.html")))
    np.testing.assert_allclose(zone_sums(read(results["OUTPUT"])), PEOPLE)
    assert "image/svg" in Path(results["REPORT"]).read_text(encoding="utf-8")


def test_and_so_do_the_series():
    assert len(read(run("readseries", FILE=series())["OUTPUT"])) == 93
    forecast = run("dynamicregression", INPUT=series(), PREDICTORS=["jobs"], HORIZON=2, SUMMARY=scratch("a.csv"))[
        "OUTPUT"
    ]
    assert forecast_years(forecast) == [2021, 2022]


def test_and_in_the_next_qgis_on_that_profile(tmp_path):
    environment = profile_with_plugin(tmp_path)
    (tmp_path / "profiles" / "default" / "popdecomp").symlink_to(
        Path(QgsApplication.qgisSettingsDirPath(), "popdecomp")
    )
    results = qgis_process(environment, "popdecomp:forecast", INPUT=series(), HORIZON=2, OUTPUT="forecast.gpkg")
    assert forecast_years(results["OUTPUT"]) == [2021, 2022]
    script = "import pyqtgraph\nchart = pyqtgraph.PlotWidget()\nprint(chart.plot([3, 4]).yData)"
    assert in_desktop(tmp_path, environment, script).splitlines()[-1] == "[3 4]"
