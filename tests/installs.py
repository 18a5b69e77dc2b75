"""Fresh QGIS processes and profiles, for tests of what happens at start and on install."""

import os
import shutil
import subprocess
import sys
import time
from zipfile import ZipFile

import pytest
from checkout import ROOT
from qgis.core import Qgis
from qgis.PyQt.QtTest import QTest

# The desktop would otherwise go online for news, versions and fonts.
OFFLINE = r"""
[core]
httpsfeedqgisorg\disabled=true
[qgis]
checkVersion=false
allowVersionCheck=false
[fonts]
downloadMissingFonts=false
[plugin-manager]
automatically-check-for-updates=false
"""


def new_profile(folder, settings=""):
    """Makes the default profile under `folder`, and returns its path and an environment that uses it."""
    profile = folder / "profiles" / "default"
    (profile / "QGIS").mkdir(parents=True)
    for version in (3, 4):
        (profile / "QGIS" / f"QGIS{version}.ini").write_text(OFFLINE + settings)
    environment = os.environ | {"QGIS_CUSTOM_CONFIG_PATH": str(folder), "QT_QPA_PLATFORM": "offscreen"}
    environment.pop("QGIS_PLUGINPATH", None)
    return profile, environment


def profile_with_plugin(folder, settings=""):
    profile, environment = new_profile(folder, f"[PythonPlugins]\npopdecomp=true\n{settings}")
    (profile / "python" / "plugins").mkdir(parents=True)
    (profile / "python" / "plugins" / "popdecomp").symlink_to(ROOT)
    return environment


def output_of(command, environment=None, **options):
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def in_new_qgis(profile, script):
    """What a script prints once QGIS has started and loaded `plugin`."""
    start = f"import os, checkout\napplication, plugin = checkout.start_qgis({str(profile)!r})\n"
    return output_of([sys.executable, "-u", "-c", f"{start}{script}\nos._exit(0)"], cwd=ROOT / "tools")


def in_desktop(folder, environment, script, *options):
    """What a script prints in the real QGIS desktop."""
    file = folder / "script.py"
    # After an uncaught exception QGIS would wait at a message box.
    file.write_text(f"""
import os, sys, traceback
from pyplugin_installer.installer_data import repositories
sys.stdout = open(1, "w", buffering=1, encoding="utf-8")
try:
    assert not repositories.checkingOnStart()
    exec({script!r})
except BaseException:
    traceback.print_exc(file=sys.stdout)
    os._exit(1)
os._exit(0)
""")
    return run_desktop(file, environment, *options)


def run_desktop(file, environment, *options):
    command = ["qgis", "--nologo", "--noversioncheck", *options, "--code", file]
    if Qgis.versionInt() >= 34400:
        return output_of(command, environment | {"DISPLAY": ""})  # it wants one set, though it draws off screen
    if not shutil.which("xvfb-run"):
        pytest.skip("QGIS 3.40's desktop crashes off screen, and there is no xvfb-run")
    return output_of(["xvfb-run", "-a", *command], environment | {"QT_QPA_PLATFORM": "xcb"})


def wait_until(condition, seconds=600):
    deadline = time.monotonic() + seconds
    QTest.qWait(0)
    while not condition():
        assert time.monotonic() < deadline
        QTest.qWait(5)
        time.sleep(0.005)  # Qt waits with Python's lock held, which starves the threads that we wait for


def write_wheel(folder, name, version, needs=()):
    """A wheel with one module, which knows its version."""
    stem = f"{name.replace('-', '_')}-{version}"
    requirements = "".join(f"Requires-Dist: {need}\n" for need in needs)
    files = {
        f"{name}.py": f"__version__ = {version!r}\n",
        f"{stem}.dist-info/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{requirements}",
        f"{stem}.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{stem}.dist-info/RECORD": "",
    }
    with ZipFile(folder / f"{stem}-py3-none-any.whl", "w") as wheel:
        for path, text in files.items():
            wheel.writestr(path, text)


def check_the_way_from_zip_to_count(plugin_zip, folder):
    """In a new profile of the desktop, where none of the optional libraries can be imported."""
    from popdecomp.core.libraries import OPTIONAL

    script = f"""
import pyplugin_installer
from qgis.utils import iface
sys.modules.update(dict.fromkeys({[*OPTIONAL, "pyarrow", "geopandas"]!r}))
sys.excepthook = lambda *error: (traceback.print_exception(*error), os._exit(1))
sys.path += [{str(ROOT / "tests")!r}, {str(ROOT / "tools")!r}]
pyplugin_installer.instance().installFromZipFile({str(plugin_zip)!r})
from map_page_support import click_through_the_demo
print(*click_through_the_demo(iface))
"""
    printed = in_desktop(folder, new_profile(folder)[1], script, "--lang", "en")
    everyone, people, lower, upper = map(int, printed.splitlines()[-1].split())
    assert 0 < lower < people < upper < everyone
