"""Work on all cores. Threads only: inside QGIS, a process pool opens more copies of QGIS."""

import os
from collections import deque
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from functools import partial
from itertools import islice
from typing import Generic, TypeVar

from .lasting_threads import Pool
from .monitor import SILENT, Monitor

Item = TypeVar("Item")
Result = TypeVar("Result")

# Capped because each thread holds a tile in memory, and the interpreter lock limits the gain.
THREADS = min(os.cpu_count() or 1, 8)
_allowed = ContextVar("allowed", default=THREADS)


@contextmanager
def at_most_threads(count: int) -> Iterator[None]:
    """The user's limit, for all that this thread starts within the block. Zero or less is none."""
    token = _allowed.set(min(count, THREADS) if count > 0 else THREADS)
    try:
        yield
    finally:
        _allowed.reset(token)


def thread_map(
    function: Callable[[Item], Result], items: Collection[Item], monitor: Monitor = SILENT, threads: int = THREADS
) -> Iterator[Result]:
    """Results in order, computed only a little ahead of their use. Cancelling does not wait for running items."""
    threads = min(threads, _allowed.get())
    pool, waiting = Pool(threads), iter(items)
    running: deque[Future[Result]] = deque()
    try:
        for done in range(len(items)):
            for item in islice(waiting, 4 * threads - len(running)):
                running.append(pool.submit(partial(copy_context().run, function, item)))
            monitor.progress(done / len(items))
            while not wait([running[0]], timeout=0.1).done:
                monitor.check()
            yield running.popleft().result()
    finally:
        pool.abandon()


class WorkAhead(Generic[Result]):
    """Work that the cores do while the caller goes on. `use` gets the results in order, on the caller's thread."""

    def __init__(self, use: Callable[[Result], None]) -> None:
        self._use, self._threads = use, _allowed.get()
        self._pool, self._running = Pool(self._threads), deque[Future[Result]]()

    def add(self, work: Callable[[], Result]) -> None:
        self._running.append(self._pool.submit(work))
        self.catch_up(8 * self._threads)

    def catch_up(self, still_running: int = 0) -> None:
        while len(self._running) > still_running:
            self._use(self._running.popleft().result())

    def close(self) -> None:
        self._pool.abandon()


def interruptibly(work: Callable[[], Result], monitor: Monitor) -> Result:
    """Cancel for a long call that cannot look for it. The work then runs on unseen, so it must change nothing."""
    (result,) = thread_map(lambda task: task(), [work], monitor.quiet())
    return result
