"""Load this checkout as the package `popdecomp`, whatever its folder is called, and run it in QGIS."""

import atexit
import json
import os
import subprocess
import sys
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent


def load_package() -> None:
    if "popdecomp" not in sys.modules:
        spec = spec_from_file_location("popdecomp", ROOT / "__init__.py", submodule_search_locations=[str(ROOT)])
        sys.modules["popdecomp"] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules["popdecomp"])


@cache
def start_qgis(profile: str) -> tuple[Any, Any]:
    """Start QGIS in this process, with Processing and the plugin. Returns the application and the plugin."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.update(QGIS_CUSTOM_CONFIG_PATH=profile, PROJ_NETWORK="OFF")
    from qgis.core import QgsApplication, QgsCoordinateTransform

    application = QgsApplication([], True, profile)
    application.initQgis()
    atexit.register(QgsCoordinateTransform.invalidateCache)  # or it outlives PROJ, and the exit crashes
    from processing.core.Processing import Processing

    Processing.initialize()
    load_package()
    plugin = sys.modules["popdecomp"].classFactory(None)
    plugin.initProcessing()
    return application, plugin


def process_environment(scratch: Path, root: Path = ROOT) -> dict[str, str]:
    """An environment for `qgis_process`: a new profile under `scratch`, with the plugin at `root` enabled."""
    plugins = scratch / "plugins"
    plugins.mkdir(parents=True)
    (plugins / "popdecomp").symlink_to(root)
    environment = os.environ | {
        "QT_QPA_PLATFORM": "offscreen",
        "PROJ_NETWORK": "OFF",
        "QGIS_CUSTOM_CONFIG_PATH": str(scratch / "profile"),
        "QGIS_PLUGINPATH": str(plugins),
    }
    subprocess.run(["qgis_process", "plugins", "enable", "popdecomp"], env=environment, capture_output=True, check=True)
    return environment


def qgis_process(environment: dict[str, str], algorithm: str, **inputs: Any) -> dict[str, Any]:
    """Run an algorithm in its own process and return its results."""
    job = json.dumps({"inputs": inputs}, default=str)
    done = subprocess.run(
        ["qgis_process", "run", algorithm, "-"], input=job, env=environment, capture_output=True, text=True
    )
    if done.returncode:
        raise RuntimeError(done.stderr)
    return json.loads(done.stdout)["results"]
