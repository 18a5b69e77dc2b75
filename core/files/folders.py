"""Working folders that go when the run ends or, if it is killed, when the next run works in the same place."""

import platform
import secrets
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

_PREFIX = ".popdecomp-"
_IDLE_SECONDS = 24 * 3600  # after which another machine's folder counts as abandoned


@contextmanager
def working_folder(parent: Path, private: bool = False) -> Iterator[Path]:
    """Unless it is `private`, its files get the parent's permissions, which `mkdtemp` denies them on Windows."""
    for earlier in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError):  # it is someone else's, or has just gone
            if _is_abandoned(earlier):
                shutil.rmtree(earlier)
    folder = parent / f"{_PREFIX}{secrets.token_hex(4)}"
    folder.mkdir(0o700 if private else 0o777)
    try:
        with ExitStack() as held:
            with suppress(sqlite3.Error):  # some network drives have no locks
                held.enter_context(_locked(folder))
                (folder / ".machine").write_text(platform.node(), encoding="utf-8")
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system and between threads, and ends with its process."""
    with closing(sqlite3.connect(folder / ".lock", timeout=0, isolation_level=None)) as lock:
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN EXCLUSIVE")
        yield


def _is_abandoned(folder: Path) -> bool:
    machine = folder / ".machine"
    if not machine.is_file() or machine.read_text(encoding="utf-8", errors="replace") != platform.node():
        return time.time() - max(path.stat().st_mtime for path in (folder, *folder.rglob("*"))) > _IDLE_SECONDS
    try:
        with _locked(folder):
            return True
    except sqlite3.Error:
        return False
