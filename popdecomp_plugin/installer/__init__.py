"""Libraries that the user has installed into the QGIS profile. Every start of QGIS imports this, so it stays light."""

import importlib
import sys
import sysconfig
from pathlib import Path

from qgis.core import QgsApplication


def libraries_folder() -> Path:
    """Outside the plugin's folder, which an update replaces; and one for each Python, since wheels fit only theirs."""
    python = f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}"
    return Path(QgsApplication.qgisSettingsDirPath()) / "popdecomp" / python


def activate_installed_libraries() -> None:
    """Each finished install is a numbered folder. They go last on the path, so QGIS's own libraries always win."""
    folders = [str(folder) for folder in sorted(libraries_folder().glob("[0-9]*")) if str(folder) not in sys.path]
    if folders:
        sys.path.extend(folders)
        importlib.invalidate_caches()
