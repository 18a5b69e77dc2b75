"""The twelve regressors by name. Menus and help read this table, so it imports nothing numerical."""

from dataclasses import dataclass

from ..text import tr


@dataclass(frozen=True)
class Regressor:
    """`needs` names the optional libraries that a fit imports."""

    label: str
    needs: tuple[str, ...] = ()


REGRESSORS = {
    "ols": Regressor(tr("Ordinary least squares")),
    "bsr": Regressor(tr("Best subset regression")),
    "ransac": Regressor(tr("Random sample consensus")),
    "lars": Regressor(tr("Least angle regression")),
    "pcr": Regressor(tr("Principal component regression")),
    "pls": Regressor(tr("Partial least squares")),
    "lasso": Regressor(tr("Lasso")),
    "ridge": Regressor(tr("Ridge regression")),
    "elastic_net": Regressor(tr("Elastic net")),
    "svr": Regressor(tr("Support vector regression"), ("sklearn",)),
    "knn": Regressor(tr("K nearest neighbours")),
    "rf": Regressor(tr("Random forest"), ("sklearn",)),
}
