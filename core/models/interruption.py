"""Cancel for a long call that cannot look for it."""

from collections.abc import Callable
from typing import TypeVar

from ..monitor import Monitor
from ..threads import thread_map

T = TypeVar("T")


def interruptibly(work: Callable[[], T], monitor: Monitor) -> T:
    """If cancelled, the work is left to finish on its thread, so it must change nothing."""
    (result,) = thread_map(lambda task: task(), [work], monitor.quiet())
    return result
