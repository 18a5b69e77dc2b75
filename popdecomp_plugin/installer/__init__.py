"""Libraries that the user has installed into the QGIS profile. Every start of QGIS imports this, so it stays light."""

import importlib
import sys
import sysconfig
from pathlib import Path

from qgis.core import QgsApplication

from ...core.libraries import OPTIONAL

REPLACING = "replacing"


def libraries_folder() -> Path:
    """Outside the plugin's folder, which an update replaces; and one for each Python, since wheels fit only theirs."""
    python = f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}"
    return Path(QgsApplication.qgisSettingsDirPath()) / "popdecomp" / python


def activate_installed_libraries() -> None:
    """Each finished install is a numbered folder. They go last on the path, so QGIS's own libraries win.

    Only what was installed because QGIS's own is too old, in the folder `replacing`, goes first.
    """
    folders = [folder for folder in sorted(libraries_folder().glob("[0-9]*")) if str(folder) not in sys.path]
    for folder in folders:
        sys.path.append(str(folder))
        if replaced := {path.stem for path in (folder / REPLACING).glob("*")} & OPTIONAL.keys():
            sys.path.insert(0, str(folder / REPLACING))
            # Whatever has imported the old one keeps it.
            for name in [name for name in sys.modules if name.partition(".")[0] in replaced]:
                del sys.modules[name]
    if folders:
        importlib.invalidate_caches()
