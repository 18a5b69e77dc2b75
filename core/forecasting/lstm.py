"""An LSTM on windows, with PReLU in place of tanh on the cell's output (the Taiwan paper's equations 6 to 11)."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..libraries import require
from ..tables.table import Array
from .forecaster import Predictions, Request
from .history import History
from .windows import recursive

_HIDDEN, _UPDATES, _BATCH, _RATE, _DECAY = 16, 150, 256, 0.02, 0.1


class Network:
    """Plain tensors, because torch's own LSTM has tanh built in and its layers draw on the global random state."""

    def __init__(self, inputs: int, outputs: int, rng: np.random.Generator) -> None:
        self._torch = torch = require("torch")

        def weights(*shape: int) -> Any:
            return torch.tensor(rng.uniform(-1, 1, shape) / _HIDDEN**0.5, dtype=torch.float32, requires_grad=True)

        # The columns hold the forget, input and output gates, then the candidate.
        self.w, self.u, self.b = weights(inputs, 4 * _HIDDEN), weights(_HIDDEN, 4 * _HIDDEN), weights(4 * _HIDDEN)
        self.slope = torch.full((1,), 0.25, requires_grad=True)
        self.head, self.head_bias = weights(_HIDDEN, outputs), weights(outputs)
        self.parameters = [self.w, self.u, self.b, self.slope, self.head, self.head_bias]

    def __call__(self, windows: Any) -> Any:
        hidden = cell = self._torch.zeros(len(windows), _HIDDEN)
        for year in (windows @ self.w + self.b).unbind(1):
            gates, candidate = (year + hidden @ self.u).split(3 * _HIDDEN, 1)
            forget, admit, emit = gates.sigmoid().chunk(3, 1)
            cell = forget * cell + admit * candidate.tanh()
            hidden = emit * self._torch.nn.functional.prelu(cell, self.slope)
        return hidden @ self.head + self.head_bias


def lstm(history: History, request: Request) -> Predictions:
    return recursive(_learn, history, request)


def _learn(windows: Array, changes: Array, request: Request) -> Callable[[Array], Array]:
    torch, rng = require("torch"), np.random.default_rng(request.seed)
    network = Network(windows.shape[2], changes.shape[1], rng)
    inputs, targets = (torch.tensor(values, dtype=torch.float32) for values in (windows, changes))
    optimiser = torch.optim.AdamW(network.parameters, weight_decay=_DECAY)
    for update in range(_UPDATES):
        request.monitor.check()
        optimiser.param_groups[0]["lr"] = _RATE * (1 - update / _UPDATES)
        batch = torch.as_tensor(rng.choice(len(inputs), min(_BATCH, len(inputs)), replace=False))
        optimiser.zero_grad()
        torch.nn.functional.smooth_l1_loss(network(inputs[batch]), targets[batch], beta=0.2).backward()
        optimiser.step()

    def predict(windows: Array) -> Array:
        with torch.no_grad():
            return np.asarray(network(torch.tensor(windows, dtype=torch.float32)).numpy(), float)

    return predict
