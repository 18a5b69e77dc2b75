"""Linear regression on windows."""

from collections.abc import Callable

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from .windows import flat

# As much as one more sample: no effect on a large panel, and a sound answer with more inputs than windows.
_RIDGE = 1.0


def learn(windows: Array, changes: Array, seed: int, monitor: Monitor) -> Callable[[Array], Array]:
    inputs = flat(windows)
    weights = np.linalg.solve(inputs.T @ inputs + _RIDGE * np.eye(inputs.shape[1]), inputs.T @ changes)
    return lambda windows: flat(windows) @ weights
