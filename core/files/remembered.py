"""What was found by reading a whole file, kept while the file stays the same. A batch asks again for each district."""

import threading
import time
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar

from .sidecars import parts_of

Answer = TypeVar("Answer")

_MOST_ANSWERS = 32
_SETTLED_SECONDS = 3  # some file systems date a change only to two seconds, so a newer file could change unseen
_answers: dict[Hashable, Any] = {}
_lock = threading.Lock()


def remembered(path: Path, question: Hashable, find: Callable[[], Answer]) -> Answer:
    """`question` holds all but the file that the answer depends on. Callers must not change the answer."""
    stamp = _stamp(path)
    if stamp is None:
        return find()
    with _lock:
        answer = _answers.pop((stamp, question), None)
    answer = find() if answer is None else answer
    with _lock:
        _answers[stamp, question] = answer
        if len(_answers) > _MOST_ANSWERS:
            del _answers[next(iter(_answers))]
    return answer


def _stamp(path: Path) -> Hashable | None:
    """None if a change might not show."""
    try:
        # Merely reading a GeoPackage touches its -shm, and makes an empty -wal.
        parts = {part: part.stat() for part in parts_of(path.resolve()) if not part.name.endswith("-shm")}
    except OSError:
        return None
    stamp = tuple((part, stat.st_ctime, stat.st_size, stat.st_mtime) for part, stat in parts.items() if stat.st_size)
    is_settled = all(time.time() - changed > _SETTLED_SECONDS for *_, changed in stamp)
    return stamp if path.is_file() and is_settled else None
