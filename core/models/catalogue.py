"""The values of MODEL. Menus, help and tests read this table, so it imports nothing numerical."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from ..libraries import require
from ..monitor import SILENT, Monitor
from ..regressors.catalogue import REGRESSORS
from ..text import tr

if TYPE_CHECKING:
    from .training import Fitted, Training


@dataclass(frozen=True)
class Model:
    """`module` has `fit(training, seed, monitor, *arguments)`. With `uses_context`, its cells carry context columns."""

    label: str
    module: str
    needs: tuple[str, ...] = ()
    uses_context: bool = False
    arguments: tuple[str, ...] = ()

    def require_libraries(self) -> None:
        for library in self.needs:
            require(library)

    def fit(self, training: "Training", seed: int = 0, monitor: Monitor = SILENT) -> "Fitted":
        self.require_libraries()
        return import_module(f".{self.module}", __package__).fit(training, seed, monitor, *self.arguments)


MODELS = {
    "auto": Model(tr("What is generally true, corrected by the zones"), "auto", uses_context=True),
    **{key: Model(row.label, "zone_means", row.needs, arguments=(key,)) for key, row in REGRESSORS.items()},
    "areal": Model(tr("Spreading by area"), "areal"),
    "boosted": Model(tr("Boosted trees, trained through zone sums"), "boosted", ("xgboost",), uses_context=True),
    "neural": Model(tr("A neural network, trained through zone sums"), "neural", uses_context=True),
    "proportional": Model(tr("In proportion to settlement, floor area or your weights"), "proportional"),
}
