"""Threads that are used again and never end.

Each has its own coordinate transformations, which are slow to make and cannot be freed.
"""

import os
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, TypeVar

Result = TypeVar("Result")

_idle: list[SimpleQueue[Callable[[], None]]] = []  # each waiting thread's inbox
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


class Pool:
    """Runs work in the order given, on at most so many threads."""

    def __init__(self, threads: int) -> None:
        self._free, self._lock = threads, threading.Lock()
        self._waiting: deque[tuple[Future[Any], Callable[[], Any]]] = deque()

    def submit(self, work: Callable[[], Result]) -> "Future[Result]":
        future: Future[Result] = Future()
        with self._lock:
            self._waiting.append((future, work))
            if self._free:
                _start(self._work_through)
                self._free -= 1
        return future

    def abandon(self) -> None:
        """Drop the work that has not begun."""
        with self._lock:
            self._waiting.clear()

    def _work_through(self) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    self._free += 1
                    return
                future, work = self._waiting.popleft()
            try:
                future.set_result(work())
            except BaseException as error:
                future.set_exception(error)


def _start(task: Callable[[], None]) -> None:
    try:
        inbox = _idle.pop()
    except IndexError:
        inbox = SimpleQueue()
        threading.Thread(target=_serve, args=(inbox,), name="popdecomp", daemon=True).start()
    inbox.put(task)


def _serve(inbox: SimpleQueue[Callable[[], None]]) -> None:
    while True:
        inbox.get()()
        _idle.append(inbox)
