"""Who does the tiles: this machine's threads, unless a cluster stands in."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from ..monitor import Monitor
from ..threads import thread_map

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")


class Workers:
    def map(
        self, function: Callable[[Shared, Item], Result], shared: Shared, items: Sequence[Item], monitor: Monitor
    ) -> Iterator[Result]:
        """`function(shared, item)` for each item, in order."""
        return thread_map(partial(function, shared), items, monitor)
