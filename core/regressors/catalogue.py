"""The twelve regressors by name. Menus and help read this table, so it imports nothing numerical."""

from dataclasses import dataclass

from ..text import tr


@dataclass(frozen=True)
class Regressor:
    """`family` is the module and class that fit it, and `needs` names the optional libraries that a fit imports."""

    label: str
    family: str
    needs: tuple[str, ...] = ()


REGRESSORS = {
    "ols": Regressor(tr("Ordinary least squares"), "least_squares.Ordinary"),
    "bsr": Regressor(tr("Best subset regression"), "best_subset.BestSubset"),
    "ransac": Regressor(tr("Random sample consensus"), "ransac.Ransac"),
    "lars": Regressor(tr("Least angle regression"), "least_angle.LeastAngle"),
    "pcr": Regressor(tr("Principal component regression"), "least_squares.PrincipalComponents"),
    "pls": Regressor(tr("Partial least squares"), "least_squares.PartialLeastSquares"),
    "lasso": Regressor(tr("Lasso"), "least_angle.Lasso"),
    "ridge": Regressor(tr("Ridge regression"), "least_squares.Ridge"),
    "elastic_net": Regressor(tr("Elastic net"), "least_angle.ElasticNet"),
    "svr": Regressor(tr("Support vector regression"), "support_vectors.SupportVectors", ("sklearn",)),
    "knn": Regressor(tr("K nearest neighbours"), "neighbours.NearestNeighbours"),
    "rf": Regressor(tr("Random forest"), "forest.Forest", ("sklearn",)),
}
