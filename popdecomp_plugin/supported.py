"""Whether this QGIS can run us. Written for Python 3.9, since it must load where the rest does not."""

import re
import sys
from typing import Any

from osgeo import gdal
from qgis.core import Qgis, QgsMessageLog

OLDEST = {"QGIS": "3.40", "Python": "3.10", "GDAL": "3.8"}


def versions_here() -> dict[str, str]:
    return {"QGIS": Qgis.QGIS_VERSION, "Python": sys.version.split()[0], "GDAL": gdal.__version__}


def why_unsupported() -> str:
    """Empty if it is supported."""
    for name, version in versions_here().items():
        if _numbers(version) < _numbers(OLDEST[name]):
            # Not translated: our translator needs a newer Python.
            return f"PopDecomp needs {name} {OLDEST[name]} or later, and this QGIS has {version}; install a newer QGIS."
    return ""


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


class UnsupportedPlugin:
    """Says why, and adds nothing to QGIS."""

    def __init__(self, iface: Any, reason: str) -> None:
        self.iface, self.reason = iface, reason

    def initGui(self) -> None:
        QgsMessageLog.logMessage(self.reason, "PopDecomp", Qgis.MessageLevel.Critical)
        self.iface.messageBar().pushCritical("PopDecomp", self.reason)

    def initProcessing(self) -> None:
        if self.iface is None:
            sys.stderr.write(self.reason + "\n")

    def unload(self) -> None:
        pass
