"""Install libraries into the profile, adding only what QGIS lacks."""

import json
import re
import sys
import time
from collections.abc import Sequence
from functools import partial
from importlib.metadata import distributions
from pathlib import Path
from tempfile import gettempdir

from qgis.core import QgsTask
from qgis.PyQt.QtCore import pyqtSignal

from ...core.errors import Cancelled, InputError
from ...core.files.folders import working_folder
from ...core.libraries import LIBRARIES, is_too_old
from ...core.monitor import Monitor
from ...core.text import tr
from . import REPLACING, activate_installed_libraries, libraries_folder
from .pip import pip_install

# Linux distributions give some packages versions that pip would refuse as constraints.
_PIN = re.compile(r"[\w-]+==\d+(\.\d+)*((a|b|rc)\d+)?(\.post\d+)?(\.dev\d+)?(\+[a-z0-9.]+)?")


def packages_for(names: Sequence[str], platform: str) -> list[str]:
    """xgboost without GPU code, which its build for macOS never has."""
    smaller = {} if platform == "darwin" else {"xgboost": "xgboost-cpu"}
    return [smaller.get(name, LIBRARIES[name].package) for name in names]


def pins_of_installed() -> list[str]:
    """`name==version` of each library that Python would import now."""
    versions: dict[str, str] = {}
    for distribution in distributions():
        # An uninstall can leave a folder with no metadata, which some Pythons answer with an error.
        if any(map(distribution.read_text, ("METADATA", "PKG-INFO", ""))) and "Name" in distribution.metadata:
            metadata = distribution.metadata
            versions.setdefault(_normalised(metadata["Name"]), metadata["Version"])
    return list(filter(_PIN.fullmatch, (f"{name}=={version}" for name, version in versions.items())))


def install(names: Sequence[str], folder: Path, monitor: Monitor) -> None:
    """All or nothing: the new folder gets its number only when it is whole.

    `pip install --target` ignores what is installed, and would bring a second numpy and releases that need it.
    So a dry run first chooses releases that fit what is here, and only the missing ones are then installed.
    """
    folder.mkdir(parents=True, exist_ok=True)
    packages = dict(zip(names, packages_for(names, sys.platform), strict=True))
    wanted = [
        f"{package}>={least}" if (least := LIBRARIES[name].least) else package for name, package in packages.items()
    ]
    too_old = {package for name, package in packages.items() if is_too_old(name)}
    # Windows stops at paths of 260 letters, which torch would pass inside a profile. Elsewhere /tmp can be too small.
    unpack_in = Path(gettempdir()) if sys.platform == "win32" else folder
    with working_folder(folder) as scratch, working_folder(unpack_in, private=True) as temporary:
        pip = partial(pip_install, scratch=scratch, temporary=temporary, monitor=monitor)
        pins = [pin for pin in pins_of_installed() if pin.partition("==")[0] not in too_old]
        (scratch / "pins.txt").write_text("\n".join(pins), encoding="utf-8")
        pip(["--dry-run", "--report", "plan.json", "--constraint", "pins.txt", *wanted])
        plan = json.loads((scratch / "plan.json").read_text(encoding="utf-8"))["install"]
        if not plan:
            raise InputError(tr("pip finds these libraries installed, but their files are gone; reinstall QGIS."))
        releases: dict[str, list[str]] = {}
        for metadata in (item["metadata"] for item in plan):
            target = f"new/{REPLACING}" if _normalised(metadata["name"]) in too_old else "new"
            releases.setdefault(target, []).append("{name}=={version}".format_map(metadata))
        for target, chosen in releases.items():
            pip(["--no-deps", "--target", target, *chosen])
        monitor.check()
        (scratch / "new").rename(folder / str(int(time.time() * 1000)))


def _normalised(package: str) -> str:
    return re.sub(r"[-_.]+", "-", package).lower()


class InstallTask(QgsTask):
    """`problem` says why it failed, and is empty if it was cancelled."""

    logged = pyqtSignal(str)

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(tr("Install PopDecomp's libraries"), QgsTask.Flag.CanCancel)
        self.names, self.folder, self.problem = names, libraries_folder(), ""

    def run(self) -> bool:
        try:
            install(self.names, self.folder, Monitor(is_cancelled=self.isCanceled, info=self.logged.emit))
        except Cancelled:
            return False
        except InputError as error:
            self.problem = str(error)
        except OSError as error:
            self.problem = tr("{folder} could not be written: {cause}").format(folder=self.folder, cause=error.strerror)
        return not self.problem

    def finished(self, succeeded: bool) -> None:
        activate_installed_libraries()
