"""The Processing provider."""

from qgis.core import QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from ..algorithms.base import RESOURCES, Algorithm
from ..algorithms.space.build_grid import BuildGrid
from ..algorithms.space.compare_models import CompareModels
from ..algorithms.space.decompose import Decompose
from ..algorithms.space.demo_city import DemoCity
from ..algorithms.space.extract_factors import ExtractFactors
from ..algorithms.space.geodetector import Geodetector
from ..algorithms.space.map_population import MapPopulation
from ..algorithms.space.project_grid import ProjectGrid
from ..algorithms.space.select_factors import SelectFactors
from ..algorithms.space.summarise import Summarise
from ..algorithms.time.compare_forecasts import CompareForecasts
from ..algorithms.time.dynamic_regression import DynamicRegression
from ..algorithms.time.forecast import Forecast
from ..algorithms.time.read_series import ReadSeries
from ..core import VERSION

ALGORITHMS: list[type[Algorithm]] = [
    MapPopulation,
    BuildGrid,
    ExtractFactors,
    Geodetector,
    SelectFactors,
    Decompose,
    CompareModels,
    Summarise,
    DemoCity,
    ReadSeries,
    Forecast,
    CompareForecasts,
    DynamicRegression,
    ProjectGrid,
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
