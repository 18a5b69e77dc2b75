"""The real dialog and the real pip, on wheels that the tests make."""

import os
import shutil
import sys
from importlib import import_module
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from installs import in_desktop, in_new_qgis, profile_with_plugin, wait_until, write_wheel
from qgis.core import QgsApplication, QgsNetworkAccessManager
from qgis.PyQt import sip
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtNetwork import QNetworkProxy
from town import town

from popdecomp.core import libraries
from popdecomp.core.errors import InputError
from popdecomp.core.libraries import LIBRARIES, Library, require
from popdecomp.popdecomp_plugin.installer import installation, libraries_folder, pip
from popdecomp.popdecomp_plugin.installer.dialog import open_installer


@pytest.fixture
def wheels(tmp_path, monkeypatch):
    """The only place where pip looks. The libraries that we lack are `pd_usual` and `pd_large`."""
    folder = tmp_path / "wheels"
    folder.mkdir()
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", folder.as_uri())
    monkeypatch.setattr(sys, "path", list(sys.path))
    for name in [name for name in LIBRARIES if not libraries.is_installed(name)]:
        monkeypatch.delitem(LIBRARIES, name)
    for name, usual in (("pd_usual", True), ("pd_large", False)):
        monkeypatch.setitem(LIBRARIES, name, Library(name, "Tests", usual))
        monkeypatch.setitem(libraries.OPTIONAL, name, LIBRARIES[name])
    yield folder
    for name in ("pd_usual", "pd_large", "pd_helper", "pd_old"):
        sys.modules.pop(name, None)
    shutil.rmtree(libraries_folder(), ignore_errors=True)


@pytest.fixture
def dialog(wheels):
    dialog = open_installer(None)
    yield dialog
    sip.delete(dialog)


def click_install(dialog):
    dialog.install_button.click()
    assert not dialog.install_button.isEnabled() and dialog.cancel_button.isVisible()
    wait_until(lambda: dialog.task is None)
    return dialog.outcome.text()


def installed():
    return sorted(path.stem for path in libraries_folder().glob("*/*.dist-info"))


def test_a_click_installs_what_is_ticked_and_fits_our_numpy(wheels, dialog):
    write_wheel(wheels, "numpy", "99.0")
    write_wheel(wheels, "pd_usual", "2.0", ["numpy>=99"])
    write_wheel(wheels, "pd_usual", "1.0", ["numpy", "scipy", "pd_helper"])
    write_wheel(wheels, "pd_helper", "1.0")
    write_wheel(wheels, "pd_large", "1.0", ["pd_helper"])
    assert dialog.ticked() == ["pd_usual"] and open_installer(None) is dialog
    with pytest.raises(InputError, match="Install Libraries"):
        require("pd_usual")

    assert "ready" in click_install(dialog), dialog.log.toPlainText()
    assert installed() == ["pd_helper-1.0", "pd_usual-1.0"]
    assert require("pd_usual").__version__ == "1.0"
    assert list(dialog.rows) == ["pd_large"] and not dialog.install_button.isEnabled()

    dialog.rows["pd_large"].setCheckState(0, Qt.CheckState.Checked)
    assert "ready" in click_install(dialog)
    assert installed() == ["pd_helper-1.0", "pd_large-1.0", "pd_usual-1.0"]
    assert import_module("pd_large") and not dialog.rows


def test_a_library_that_is_too_old_is_replaced(wheels, tmp_path, monkeypatch):
    write_wheel(wheels, "pd_old", "1.0")
    with ZipFile(next(wheels.glob("pd_old*"))) as wheel:
        wheel.extractall(tmp_path / "system")
    monkeypatch.syspath_prepend(tmp_path / "system")
    write_wheel(wheels, "pd_old", "2.1")
    for table in (LIBRARIES, libraries.OPTIONAL):
        monkeypatch.setitem(table, "pd_old", Library("pd-old", "Tests", least="2.1"))
    with pytest.raises(InputError, match="older than"):
        require("pd_old")
    dialog = open_installer(None)
    dialog.rows["pd_usual"].setCheckState(0, Qt.CheckState.Unchecked)
    assert dialog.rows["pd_old"].text(1) == "Too old" and "ready" in click_install(dialog), dialog.log.toPlainText()
    assert require("pd_old").__version__ == "2.1" and "pd_old" not in dialog.rows
    sip.delete(dialog)


def test_flatpak_is_given_its_own_remedy(monkeypatch):
    monkeypatch.setenv("FLATPAK_ID", "org.qgis.qgis")
    assert "flatpak run" in pip.explain_failure("No module named pip")
    assert libraries.how_to_get("scipy", "missing").endswith("org.qgis.qgis install --user scipy")


def test_the_next_start_finds_them_behind_qgiss_own(tmp_path):
    folder = Path(
        in_new_qgis(
            tmp_path, "from popdecomp.popdecomp_plugin import installer as i\nprint(i.libraries_folder())"
        ).strip()
    )
    assert folder.is_relative_to(tmp_path)
    for name in ("1/pd_usual", "1/scipy", "unfinished-1/pd_large"):
        (folder / name).mkdir(parents=True)
        (folder / name / "__init__.py").write_text("__version__ = 'profile'")
    script = """
import importlib.util, pd_usual, scipy
print(pd_usual.__version__, scipy.__version__, importlib.util.find_spec("pd_large"))
"""
    assert in_new_qgis(tmp_path, script).split() == ["profile", import_module("scipy").__version__, "None"]


def test_the_desktop_keeps_the_dialog_alive_and_opens_it_once(tmp_path):
    script = """
import gc
from qgis.PyQt.QtWidgets import QDialog
from qgis.utils import iface
from popdecomp.popdecomp_plugin.installer.dialog import open_installer
for _ in range(2):
    open_installer(iface.mainWindow())
    gc.collect()
print(*(type(dialog).__name__ for dialog in iface.mainWindow().findChildren(QDialog) if dialog.isVisible()))
"""
    assert in_desktop(tmp_path, profile_with_plugin(tmp_path), script).splitlines()[-1] == "InstallerDialog"


def test_a_library_that_needs_another_numpy_is_refused(wheels, dialog):
    write_wheel(wheels, "numpy", "99.0")
    write_wheel(wheels, "pd_usual", "2.0", ["numpy>=99"])
    assert "No release fits" in click_install(dialog)
    assert f"numpy=={np.__version__}" in dialog.log.toPlainText()
    assert not list(libraries_folder().iterdir()) and dialog.install_button.isEnabled()


def test_cancel_leaves_nothing(wheels, dialog):
    write_wheel(wheels, "pd_usual", "1.0")
    dialog.install_button.click()
    wait_until(dialog.log.toPlainText)
    dialog.cancel_button.click()
    wait_until(lambda: dialog.task is None)
    assert "Cancelled" in dialog.outcome.text() and not list(libraries_folder().iterdir())


def test_an_install_outlives_its_dialog(wheels):
    write_wheel(wheels, "pd_usual", "1.0")
    dialog = open_installer(None)
    dialog.install_button.click()
    sip.delete(dialog)
    wait_until(lambda: not QgsApplication.taskManager().countActiveTasks())
    assert require("pd_usual")


def test_a_profile_that_cannot_be_written_is_named(dialog):
    libraries_folder().parent.mkdir(exist_ok=True)
    libraries_folder().write_text("a file in the folder's place")
    try:
        assert f"{libraries_folder()} could not be written" in click_install(dialog)
    finally:
        libraries_folder().unlink()


def test_xgboost_is_the_small_build_where_there_is_one():
    chosen = [installation.packages_for(["xgboost", "sklearn"], platform) for platform in ("linux", "win32", "darwin")]
    assert chosen == [["xgboost-cpu", "scikit-learn"]] * 2 + [["xgboost", "scikit-learn"]]


def test_an_odd_version_from_a_linux_distribution_is_not_pinned(tmp_path, monkeypatch):
    for name, version in (("distro_info", "1.1build1"), ("Plain.Name", "2.0rc1")):
        (tmp_path / f"{name}.egg-info").write_text(f"Name: {name}\nVersion: {version}\n")
    (tmp_path / "empty-1.0.dist-info").mkdir()
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    pins = installation.pins_of_installed()
    assert "plain-name==2.0rc1" in pins and not any("distro-info" in pin for pin in pins)


@pytest.mark.parametrize(
    ("qgis", "prefix", "python"),
    [
        ("bin/qgis-ltr-bin.exe", "apps/Python312", "apps/Python312/python.exe"),
        ("Contents/MacOS/QGIS", "Contents/Frameworks", "Contents/MacOS/python"),
        ("Contents/MacOS/QGIS", "Contents/Resources", "Contents/MacOS/bin/python3"),
    ],
)
def test_qgis_itself_is_never_taken_for_python(tmp_path, qgis, prefix, python):
    def make(name):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
        return tmp_path / name

    with pytest.raises(InputError, match="not found"):
        pip.find_python(make(qgis), tmp_path / prefix)
    assert make(python) == pip.find_python(tmp_path / qgis, tmp_path / prefix)


def test_pip_gets_the_proxy_of_qgiss_options():
    manager = QgsNetworkAccessManager.instance()
    before = QNetworkProxy(manager.fallbackProxy())
    manager.setFallbackProxyAndExcludes(
        QNetworkProxy(QNetworkProxy.ProxyType.HttpProxy, "proxy.example.org", 8080, "me", "a@b"), [], []
    )
    try:
        assert pip.pip_environment().value("PIP_PROXY") == "http://me:a%40b@proxy.example.org:8080"
    finally:
        manager.setFallbackProxyAndExcludes(before, [], [])


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("raise OSError('DLL load failed')", "DLL load failed.*Install Libraries"),
        ("raise ValueError('libomp is missing')", "is installed.*brew install libomp"),
        ("__version__ = '2.0.3'", "2.0.3 is older than 2.1"),
    ],
)
def test_a_library_that_is_there_but_does_not_work_is_refused_with_the_remedy(tmp_path, monkeypatch, code, advice):
    (tmp_path / "pd_broken.py").write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(LIBRARIES, "pd_broken", Library("pd-broken", "Tests", least="2.1"))
    with pytest.raises(InputError, match=f"pd-broken.*{advice}"):
        require("pd_broken")


@pytest.mark.parametrize("library", ["scipy", "shapely"])
def test_a_qgis_without_a_basic_library_says_how_to_get_it(tmp_path, library):
    script = f"""
import sys, processing
sys.modules[{library!r}] = None
try:
    processing.run("popdecomp:mappopulation", {town(MODEL="auto", OUTPUT="TEMPORARY_OUTPUT")!r})
except Exception as error:
    print(error)
"""
    assert in_new_qgis(tmp_path, script).startswith(f"This needs the Python library {library}")
