"""This checkout and an earlier release, each in a QGIS of its own, to time one beside the other.

As a script, it is that QGIS: it runs each line of its input as an algorithm with its parameters.
"""

import json
import os
import subprocess
import sys
import tarfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

EARLIER, _EARLIER_COMMIT = "Release 0.2", "7b28a16"


def earlier_release() -> Path:
    """Unpacked from this clone's history into the working directory."""
    folder = Path("earlier", "popdecomp").absolute()
    archive = subprocess.check_output(["git", "archive", _EARLIER_COMMIT], cwd=Path(__file__).parent.parent)
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


@contextmanager
def open_qgis(root: Path) -> Iterator[Callable[..., None]]:
    """A function like `processing.run`, in a QGIS that stays open with the plugin at `root`."""
    command = [sys.executable, __file__, str(root)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as qgis:

        def run(algorithm: str, **inputs: object) -> None:
            print(json.dumps([f"popdecomp:{algorithm}", inputs]), file=qgis.stdin, flush=True)
            if "done\n" not in qgis.stdout:
                raise RuntimeError(f"{algorithm} failed in {root}")

        yield run


if __name__ == "__main__":
    sys.path.insert(0, str(Path(sys.argv[1], "tools")))
    from checkout import start_qgis

    start_qgis(str(Path(f"qgis{os.getpid()}").absolute()))
    import processing

    for line in sys.stdin:
        processing.run(*json.loads(line))
        print("done", flush=True)
    os._exit(0)  # QGIS can crash while Python tears it down
