"""A real Dask scheduler and workers on loopback, for tests and benchmarks. The workers cannot import QGIS."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from checkout import ROOT


@contextmanager
def local_cluster(scratch: Path, packages: Sequence[Path]) -> Iterator[tuple[str, list[subprocess.Popen]]]:
    """The address, and a worker for each folder of `packages`, which it imports as `popdecomp`."""
    from distributed import Client

    def start(program: str, package: Path, *arguments: object) -> subprocess.Popen:
        python_path = Path(tempfile.mkdtemp(dir=scratch))
        (python_path / "popdecomp").symlink_to(package)
        common = [
            "--host",
            "127.0.0.1",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
            "--scheduler-file",
            file,
        ]
        command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *map(str, [*common, *arguments])]
        environment = os.environ | {"PYTHONPATH": str(python_path), "OMP_NUM_THREADS": "1"}
        process = running.enter_context(
            subprocess.Popen(command, cwd=scratch, env=environment, stderr=subprocess.DEVNULL)
        )
        running.callback(process.kill)
        return process

    file = scratch / "scheduler.json"
    with ExitStack() as running:
        scheduler = start("scheduler", ROOT, "--port", 0)
        workers = [start("worker", package, "--nthreads", 1, "--no-nanny") for package in packages]
        while scheduler.poll() is None and not (file.exists() and file.read_text().endswith("}")):
            time.sleep(0.1)
        address = json.loads(file.read_text())["address"]
        with Client(address, set_as_default=False) as client:
            if workers:
                client.wait_for_workers(len(workers), timeout=120)
        yield address, workers
