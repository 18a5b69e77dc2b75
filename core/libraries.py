"""The libraries that stock QGIS may lack, imported only when a run needs them."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from .errors import InputError
from .text import tr

# Import name: the name that pip knows.
OPTIONAL = {
    "xgboost": "xgboost",
    "sklearn": "scikit-learn",
    "matplotlib": "matplotlib",
    "pyqtgraph": "pyqtgraph",
    "torch": "torch",
    "distributed": "distributed",
}


def is_installed(name: str) -> bool:
    return find_spec(name) is not None


def require(name: str) -> ModuleType:
    """Import one of OPTIONAL, or refuse the run with how to get it."""
    try:
        return import_module(name)
    except (ImportError, OSError) as error:  # torch raises OSError when a DLL fails to load
        message = tr(
            "This needs the Python library {package}, which did not load ({error}); "
            "get it with Plugins > PopDecomp > Install Libraries, or with: python -m pip install {package}"
        )
        raise InputError(message.format(package=OPTIONAL[name], error=error)) from error
