"""Each way to install gives something that works away from the checkout."""

import shutil
import sys
from configparser import ConfigParser
from zipfile import ZipFile

import numpy as np
import package
import pytest
from checkout import ROOT, qgis_process
from installs import check_the_way_from_zip_to_count, in_desktop, new_profile, output_of
from support import read, scratch
from town import PEOPLE, town, zone_sums

from popdecomp.core import VERSION


@pytest.fixture(scope="module")
def plugin_zip(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    output_of([sys.executable, ROOT / "tools" / "package.py", folder, "--repository", "https://example.com/a%20b"])
    return folder / f"popdecomp-{VERSION}.zip"


def check_main_job(environment):
    inputs = town(MODEL="auto", OUTPUT=scratch("people.gpkg"), REPORT=scratch("report.html"))
    results = qgis_process(environment, "popdecomp:mappopulation", **inputs)
    np.testing.assert_allclose(zone_sums(read(results["OUTPUT"])), PEOPLE)


def test_the_zip_meets_the_rules_of_the_plugin_repository(plugin_zip):
    with ZipFile(plugin_zip) as archive:
        names, metadata = archive.namelist(), ConfigParser()
        metadata.read_string(archive.read("popdecomp/metadata.txt").decode())
    general = metadata["general"]
    assert plugin_zip.stat().st_size < 25e6
    assert {f"popdecomp/{name}" for name in ("__init__.py", "LICENSE", general["icon"])} <= set(names)
    assert all(name.startswith("popdecomp/") for name in names)
    assert not [name for name in names for part in ("..", "/.", ".pyc", "__pycache__", "/tests/") if part in name]
    assert all(general[key] for key in ("name", "description", "qgisMinimumVersion", "author", "email", "about"))
    assert general["tracker"] == "https://example.com/a%20b/issues"


def test_install_from_zip_in_the_desktop_runs_the_main_job(plugin_zip, tmp_path):
    profile, environment = new_profile(tmp_path)
    script = f"""
import pyplugin_installer
from qgis.core import QgsApplication, QgsSettings
pyplugin_installer.instance().installFromZipFile({str(plugin_zip)!r})
from popdecomp.popdecomp_plugin.installer import libraries_folder
print(sys.modules["popdecomp"].__file__)
print(QgsApplication.processingRegistry().algorithmById("popdecomp:paperchain").canExecute())
print(libraries_folder().parents[1])
QgsSettings().sync()
"""
    expected = [str(profile / "python" / "plugins" / "popdecomp" / "__init__.py"), "(True, '')", str(profile)]
    assert in_desktop(tmp_path, environment, script).splitlines()[-3:] == expected
    check_main_job(environment)


def test_from_the_zip_to_a_drawn_count_takes_only_clicks(plugin_zip, tmp_path):
    check_the_way_from_zip_to_count(plugin_zip, tmp_path)


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="not a git checkout")
def test_a_clone_in_the_plugins_folder_runs_the_main_job(tmp_path):
    profile, environment = new_profile(tmp_path)
    output_of(["git", "clone", "--depth=1", ROOT.as_uri(), profile / "python" / "plugins" / "popdecomp"])
    output_of(["qgis_process", "plugins", "enable", "popdecomp"], environment)
    check_main_job(environment)


def test_a_wheel_gives_the_core_without_qgis(tmp_path):
    source, target = tmp_path / "any name", tmp_path / "installed"
    for file in [*package.plugin_files(), ROOT / "pyproject.toml"]:
        (source / file.relative_to(ROOT)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, source / file.relative_to(ROOT))
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    output_of([sys.executable, "-m", "pip", "wheel", *offline, source])
    with ZipFile(tmp_path / f"popdecomp-{VERSION}-py3-none-any.whl") as wheel:
        wheel.extractall(target)
    script = f"""
import importlib, pkgutil, sys
sys.path.insert(0, {str(target)!r})
sys.modules.update(qgis=None, PyQt5=None, PyQt6=None)
from popdecomp import core
for module in pkgutil.walk_packages(core.__path__, "popdecomp.core."):
    importlib.import_module(module.name)
from popdecomp.core.synthetic import synthetic_city
print(core.__file__, len(synthetic_city(0)["ZONES"]) > 0)
"""
    assert output_of([sys.executable, "-I", "-c", script]) == f"{target / 'popdecomp/core/__init__.py'} True\n"
    files = [file for file in [*ROOT.glob("core/**/*.*"), *ROOT.glob("resources/**/*.*")] if file.suffix != ".pyc"]
    wanted = {file.relative_to(ROOT) for file in files}
    assert all((target / "popdecomp" / file).is_file() for file in wanted)


@pytest.mark.parametrize(
    ("remote", "page"),
    [
        ("git@example.org:team/popdecomp.git", "https://example.org/team/popdecomp"),
        ("ssh://git@example.org:2222/team/popdecomp.git", "https://example.org/team/popdecomp"),
        ("https://me:token@example.org:8443/team/popdecomp.git/", "https://example.org:8443/team/popdecomp"),
        ("/srv/popdecomp.git", ""),
        ("file:///srv/popdecomp.git", ""),
        ("C:/repositories/popdecomp", ""),
    ],
)
def test_the_remote_becomes_a_page_without_its_login(remote, page):
    assert package.web_address(remote) == page


def test_addresses_come_from_options_then_the_remote_then_placeholders(tmp_path):
    shutil.copy(ROOT / "metadata.txt", tmp_path)
    assert all("example.org" in package.read_metadata(tmp_path, {})["general"][key] for key in package.ADDRESSES)
    output_of(["git", "init"])
    output_of(["git", "remote", "add", "origin", "git@example.net:team/popdecomp.git"])
    general = package.read_metadata(tmp_path, {"tracker": "https://example.com/bugs", "homepage": ""})["general"]
    assert (general["homepage"], general["tracker"]) == (
        "https://example.net/team/popdecomp",
        "https://example.com/bugs",
    )
