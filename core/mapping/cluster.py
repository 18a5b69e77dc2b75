"""The tiles on a Dask cluster, whose workers read their own from shared files."""

import sys
import time
import warnings
import zlib
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from .. import VERSION
from ..errors import InputError
from ..geometry.datum_shifts import current_shifts
from ..libraries import require
from ..monitor import Monitor
from ..text import tr
from ..threads import interruptibly
from .tiling import Item, Result, Shared, Workers

CONNECT_SECONDS = 10
# Time for a cluster to restart its last worker before the run gives up.
ABANDONED_SECONDS = 120


def code_version() -> str:
    """The version and a checksum of the core, since two checkouts of one version can compute different maps."""
    core = Path(__file__).resolve().parent.parent
    files = sorted(core.rglob("*.py"), key=lambda path: path.parts)
    return f"{VERSION} ({zlib.crc32(''.join(path.read_text(encoding='utf-8') for path in files).encode()):08x})"


class Cluster(Workers):
    are_local = False

    def __init__(self, client: Any) -> None:
        self._client = client

    def map(
        self, function: Callable[[Shared, Item], Result], shared: Shared, items: Sequence[Item], monitor: Monitor
    ) -> Iterator[Result]:
        client, waiting, version = self._client, iter(items), code_version()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            # A task and not scattered data, so that the scheduler can make it again if its worker dies.
            held = client.submit(_Parcel(shared, version).unpack, pure=False)
        ahead = 2 * sum(client.nthreads().values()) + 2
        running: deque[Any] = deque()
        for done in range(len(items)):
            running.extend(
                client.submit(current_shifts().apply, function, held, item, pure=False)
                for item in islice(waiting, ahead - len(running))
            )
            monitor.progress(done / len(items))
            yield self._result(running.popleft(), monitor)

    def _result(self, future: Any, monitor: Monitor) -> Any:
        last_seen = time.monotonic()
        try:
            while True:
                if future.done():
                    return future.result()
                monitor.check()
                time.sleep(0.05)
                if time.monotonic() - last_seen > 5 and self._client.nthreads():
                    last_seen = time.monotonic()
                elif time.monotonic() - last_seen > ABANDONED_SECONDS:
                    raise TimeoutError(tr("no worker is left"))
        except InputError as error:
            message = tr("On a worker: {error} Every worker must reach each layer's file at the same path as QGIS.")
            raise InputError(message.format(error=error)) from error
        except Exception as error:
            message = tr("The cluster failed ({error}); see the logs of its scheduler and workers.")
            raise InputError(message.format(error=repr(error)[:300])) from error


class _Parcel:
    """Keeps Dask from looking inside what is shared, and checks workers that joined after the start."""

    def __init__(self, content: object, version: str) -> None:
        self._content, self._version = content, version

    def unpack(self) -> object:
        if code_version() != self._version:
            raise RuntimeError(f"PopDecomp {code_version()} != {self._version}")
        return self._content


@contextmanager
def connected(address: str | None, monitor: Monitor) -> Iterator[Workers]:
    """The cluster at `address`; with none, threads, and no port is opened."""
    if not address:
        yield Workers()
        return
    client = interruptibly(lambda: _connect(address), monitor)
    try:
        _check_workers(client, address)
        monitor.info(tr("Running on {count} workers.").format(count=len(client.nthreads())))
        yield Cluster(client)
    finally:
        client.close()


def _connect(address: str) -> Any:
    distributed = require("distributed")
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        message = tr("No Dask scheduler answers at {address}; start one there, or leave SCHEDULER empty.")
        raise InputError(message.format(address=address)) from error


def _check_pythons(client: Any) -> None:
    """First, since a function sent to another Python fails there in ways that name no cause."""
    versions, ours = client.get_versions(check=False), "{}.{}".format(*sys.version_info)
    for machine, has in ({client.scheduler.address: versions["scheduler"]} | versions["workers"]).items():
        theirs = ".".join(has["host"]["python"].split(".")[:2])
        if theirs != ours:
            message = tr("{machine} runs Python {theirs}, but this is {ours}; Dask needs the same on every machine.")
            raise InputError(message.format(machine=machine, theirs=theirs, ours=ours))


def _check_workers(client: Any, address: str) -> None:
    module = __name__

    def version_there() -> str:  # a local function travels whole, so it runs where PopDecomp is missing
        from importlib import import_module

        try:
            return str(import_module(module).code_version())
        except ImportError as error:
            return f"- ({error})"

    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except TimeoutError as error:
        raise InputError(
            tr("The scheduler at {address} has no workers; start some.").format(address=address)
        ) from error
    _check_pythons(client)
    # The scheduler needs it too, since it opens the tasks that it hands out.
    versions = client.run(version_there, on_error="return") | {address: client.run_on_scheduler(version_there)}
    for machine, version in versions.items():
        if version != code_version():
            message = tr("{machine} has PopDecomp {theirs}, but this is {ours}; install the same on the whole cluster.")
            raise InputError(message.format(machine=machine, theirs=version, ours=code_version()))
