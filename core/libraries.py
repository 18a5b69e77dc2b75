"""The libraries that stock QGIS may lack, imported only when a run needs them."""

import os
import re
import sys
from dataclasses import dataclass
from importlib import import_module, metadata
from importlib.util import find_spec
from types import ModuleType

from .errors import InputError
from .text import tr


@dataclass(frozen=True)
class Library:
    """`package` is the name that pip knows, and `least` its oldest release that works. The `usual` start ticked."""

    package: str
    purpose: str
    usual: bool = True
    least: str = ""

    def accepts(self, version: str) -> bool:
        return release(version) >= release(self.least)


# By import name. QGIS has these on Windows and macOS, but not from every Linux distribution.
BASIC = {
    "numpy": Library("numpy", tr("Every algorithm")),
    "pandas": Library("pandas", tr("Every algorithm")),
    "scipy": Library("scipy", tr("Most algorithms")),
    "shapely": Library("shapely", tr("Every map"), least="2"),
}
OPTIONAL = {
    "xgboost": Library("xgboost", tr("The default forecast, and the models boosted and xgboost"), least="2.1"),
    "chardet": Library("chardet", tr("Reading series from text files"), least="7.8"),
    "python_calamine": Library("python-calamine", tr("Reading series from workbooks"), least="0.12"),
    "statsmodels": Library("statsmodels", tr("Dynamic regression's tests of residuals")),
    "sklearn": Library("scikit-learn", tr("The models rf and svr")),
    "matplotlib": Library("matplotlib", tr("Reports")),
    "pyqtgraph": Library("pyqtgraph", tr("The panel's charts")),
    "distributed": Library("distributed", tr("Running on a Dask cluster"), usual=False),
    "torch": Library("torch", tr("The model lstm; a large download, of several GB on Linux"), usual=False),
}
LIBRARIES = BASIC | OPTIONAL
FLATPAK_INSTALL = "flatpak run --devel --command=pip3 org.qgis.qgis install --user {packages}"


def release(version: str) -> tuple[int, ...]:
    """`2.1.4rc1` as (2, 1, 4, 1), for comparing."""
    return tuple(map(int, re.findall(r"\d+", version)))


def in_flatpak() -> bool:
    return "FLATPAK_ID" in os.environ


def is_installed(name: str) -> bool:
    return find_spec(name) is not None


def is_too_old(name: str) -> bool:
    """Whether one of LIBRARIES is here in a release that does not work. This does not import it."""
    library = LIBRARIES[name]
    for package in (library.package, f"{library.package}-cpu"):
        if library.least and (found := next(iter(metadata.distributions(name=package)), None)):
            return not library.accepts(found.version)
    return False


def require(name: str) -> ModuleType:
    """Import one of LIBRARIES, or a module within it such as `statsmodels.api`; else refuse with how to get it."""
    root = name.partition(".")[0]
    library = LIBRARIES[root]
    try:
        module = import_module(name)
    except (ImportError, OSError, ValueError) as error:  # when a DLL fails, torch raises OSError and xgboost ValueError
        raise InputError(how_to_get(root, error)) from error
    if library.least:
        version = getattr(sys.modules[root], "__version__", None) or metadata.version(library.package)
        if not library.accepts(version):
            too_old = tr("{found} is older than {least}").format(found=version, least=library.least)
            raise InputError(how_to_get(root, too_old))
    return module


def how_to_get(name: str, error: object) -> str:
    if "libomp" in str(error):
        message = tr(
            "The Python library {package} is installed, but on macOS it needs OpenMP; "
            "install Homebrew, run `brew install libomp` and restart QGIS."
        )
    elif in_flatpak():
        message = tr(
            "This needs the Python library {package}, which did not load ({error}); in a terminal, run: {command}"
        )
    else:
        message = tr(
            "This needs the Python library {package}, which did not load ({error}); "
            "get it with Plugins > PopDecomp > Install Libraries, or with: python -m pip install --upgrade {package}"
        )
    package = LIBRARIES[name].package
    return message.format(package=package, error=error, command=FLATPAK_INSTALL.format(packages=package))
