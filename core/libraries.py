"""The libraries that stock QGIS may lack, imported only when a run needs them."""

from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from .errors import InputError
from .text import tr


@dataclass(frozen=True)
class Library:
    """`package` is the name that pip knows. The installer ticks the `usual` ones."""

    package: str
    purpose: str
    usual: bool = True


# By import name. QGIS has these on Windows and macOS, but not from every Linux distribution.
BASIC = {
    "numpy": Library("numpy", tr("Every algorithm")),
    "scipy": Library("scipy", tr("Most algorithms")),
    "shapely": Library("shapely", tr("Every map")),
    "charset_normalizer": Library("charset-normalizer", tr("Reading series from text files")),
}
OPTIONAL = {
    "xgboost": Library("xgboost", tr("The default models, for maps and forecasts")),
    "sklearn": Library("scikit-learn", tr("The models rf and svr")),
    "matplotlib": Library("matplotlib", tr("Reports")),
    "pyqtgraph": Library("pyqtgraph", tr("The panel's charts")),
    "distributed": Library("distributed", tr("Running on a Dask cluster"), usual=False),
    "torch": Library("torch", tr("The models neural and lstm; a large download, of several GB on Linux"), usual=False),
}
LIBRARIES = BASIC | OPTIONAL


def is_installed(name: str) -> bool:
    return find_spec(name) is not None


def require(name: str) -> ModuleType:
    """Import one of LIBRARIES, or refuse the run with how to get it."""
    try:
        return import_module(name)
    except (ImportError, OSError, ValueError) as error:  # when a DLL fails, torch raises OSError and xgboost ValueError
        raise InputError(how_to_get(name, error)) from error


def how_to_get(name: str, error: Exception) -> str:
    message = tr(
        "This needs the Python library {package}, which did not load ({error}); "
        "get it with Plugins > PopDecomp > Install Libraries, or with: python -m pip install {package}"
    )
    return message.format(package=LIBRARIES[name].package, error=error)
