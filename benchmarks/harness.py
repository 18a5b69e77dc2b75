"""A job that we and a peer both do, for timing side by side."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Job:
    """Inputs are made before the job is yielded, so only the work is timed.

    The runner has started QGIS with the plugin and made a scratch folder the working directory. `peer_scale` is
    for a peer that is too slow to do the whole job: its time on a part is multiplied by this, and the table says so.
    `shows_memory` is for a job in a process of its own: elsewhere, memory that earlier jobs freed hides what it takes.
    """

    name: str
    size: str
    ours: Callable[[], object]
    peer_name: str = ""
    peer: Callable[[], object] | None = None
    peer_scale: float = 1
    shows_memory: bool = False
