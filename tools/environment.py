"""Build the conda environment, or run a command in it. Needs nothing but Python.

python tools/environment.py create PREFIX FILE
python tools/environment.py run PREFIX COMMAND...
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

TOOLS = Path(__file__).resolve().parent.parent / ".tools"
FETCH_MICROMAMBA = """
import asyncio, sys, rattler
async def fetch():
    records = await rattler.solve(["conda-forge"], ["micromamba"], virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, sys.argv[1], show_progress=False)
asyncio.run(fetch())
"""


def installer() -> str:
    for name in ("micromamba", "mamba", "conda"):
        if found := shutil.which(name):
            return found
    micromamba = TOOLS / "micromamba" / "bin" / "micromamba"
    if not micromamba.exists():
        libraries = TOOLS / "rattler"
        subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--target", libraries, "py-rattler"], check=True)
        environment = os.environ | {"PYTHONPATH": str(libraries)}
        subprocess.run([sys.executable, "-c", FETCH_MICROMAMBA, TOOLS / "micromamba"], env=environment, check=True)
    return str(micromamba)


def create(prefix: Path, file: str) -> None:
    shutil.rmtree(prefix, ignore_errors=True)
    subprocess.run([installer(), "env", "create", "--yes", "--quiet", "--prefix", prefix, "--file", file], check=True)


def run(prefix: Path, *command: str) -> None:
    # Activation turns PROJ's network on; offline, a datum shift that wants a grid then fails.
    script = """
        shopt -s nullglob
        for hook in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do . "$hook"; done
        PYTHONPATH="${PYTHONPATH%:}" PROJ_NETWORK=OFF exec "$@"
    """
    path = f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"CONDA_PREFIX": str(prefix), "PATH": path, "PYTHONPATH": "", "QT_PLUGIN_PATH": ""}
    os.execvpe("bash", ["bash", "-c", script, "bash", *command], environment)


if __name__ == "__main__":
    {"create": create, "run": run}[sys.argv[1]](Path(sys.argv[2]).absolute(), *sys.argv[3:])
