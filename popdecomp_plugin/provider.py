"""The Processing provider."""

from collections.abc import Callable
from contextlib import suppress

from qgis.core import QgsApplication, QgsProcessingProvider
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
from ..algorithms.time.forecast_ages import ForecastAges
from ..algorithms.time.read_series import ReadSeries
from ..core import VERSION
from ..core.files.drivers import DRIVERS, GEOTIFF_ENDINGS
from .examples.models import EXAMPLES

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
    ForecastAges,
    CompareForecasts,
    DynamicRegression,
    ProjectGrid,
]


class Provider(QgsProcessingProvider):
    def __init__(self) -> None:
        super().__init__()
        self._leave_toolbox_menu: Callable[[], None] = lambda: None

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

    def supportedOutputVectorLayerExtensions(self) -> list[str]:
        return [each for each in super().supportedOutputVectorLayerExtensions() if f".{each}" in DRIVERS]

    def supportedOutputTableExtensions(self) -> list[str]:
        return self.supportedOutputVectorLayerExtensions()

    def supportedOutputRasterLayerExtensions(self) -> list[str]:
        return [ending.removeprefix(".") for ending in GEOTIFF_ENDINGS]

    def loadAlgorithms(self) -> None:
        for algorithm in ALGORITHMS:
            self.addAlgorithm(algorithm())
        self._add_examples()

    def load(self) -> bool:
        QgsApplication.processingRegistry().providerAdded.connect(self._on_provider_added)
        if QgsApplication.platform() != "qgis_process":
            with suppress(ImportError):  # QGIS 4.4 deprecates Processing's menu classes; the algorithms need none
                from .examples.edit_action import join_toolbox_menu

                self._leave_toolbox_menu = join_toolbox_menu()
        return bool(super().load())

    def unload(self) -> None:
        self._leave_toolbox_menu()

    def _on_provider_added(self, provider_id: str) -> None:
        if provider_id == self.id():
            QgsApplication.processingRegistry().providerAdded.disconnect(self._on_provider_added)
            self._add_examples()
            self.algorithmsLoaded.emit()

    def _add_examples(self) -> None:
        """A model looks its steps up in the registry, which lists a provider only after its first load."""
        if QgsApplication.processingRegistry().providerById(self.id()) is self:
            for example in EXAMPLES:
                self.addAlgorithm(example())
