"""The Processing provider."""

from qgis.core import QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from ..algorithms.base import RESOURCES, Algorithm
from ..algorithms.space.geodetector import Geodetector
from ..algorithms.time.compare_forecasts import CompareForecasts
from ..algorithms.time.dynamic_regression import DynamicRegression
from ..algorithms.time.forecast import Forecast
from ..algorithms.time.read_series import ReadSeries
from ..core import VERSION

ALGORITHMS: list[type[Algorithm]] = [
    Geodetector,
    ReadSeries,
    Forecast,
    CompareForecasts,
    DynamicRegression,
]


class Provider(QgsProcessingProvider):
    def id(self) -> str:
        return "popdecomp"

    def name(self) -> str:
        return "PopDecomp"

    def versionInfo(self) -> str:
        return VERSION

    def svgIconPath(self) -> str:
        return str(RESOURCES / "icons" / "popdecomp.svg")

    def icon(self) -> QIcon:
        return QIcon(self.svgIconPath())

    def loadAlgorithms(self) -> None:
        for algorithm in ALGORITHMS:
            self.addAlgorithm(algorithm())
