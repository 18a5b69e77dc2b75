"""The page for forecasts and dynamic regressions."""

from collections.abc import Mapping
from typing import Any

from qgis.core import Qgis
from qgis.PyQt.QtCore import QSignalBlocker, Qt
from qgis.PyQt.QtWidgets import QComboBox, QCompleter

from ....core.cohorts.catalogue import score_name
from ....core.libraries import is_installed
from ....core.text import tr
from ..new_run.form import Recipe
from ..page import Page
from ..reading.rows import Rows
from ..view import Focus
from ..widgets.controls import Checklist, Choice
from .age_backtest import AgeBacktestView
from .age_bands import BandsView
from .backtest import BacktestView
from .equation import EquationView
from .forecast import ForecastView
from .importance import ImportanceView
from .map_link import MapLink, region_names
from .pyramid import PyramidView
from .residuals import ResidualsView
from .winners import WinnersView

_SERIES = "INPUT REGION_FIELD YEAR_FIELD POPULATION_FIELD"
_REGRESSION = "OUTPUT SUMMARY CANDIDATES COEFFICIENTS TEST_FORECASTS RESIDUALS RESIDUAL_ACF RESIDUAL_HISTOGRAM"


def _outputs(values: Mapping[str, Any], *tables: str) -> list[str]:
    layer = values.get("BOUNDARIES", values.get("INPUT"))
    mapped = layer is not None and layer.geometryType() == Qgis.GeometryType.Polygon
    ranked = "VARIABLES" in values and is_installed("xgboost")
    return ["MAP"] * mapped + list(tables) + ["IMPORTANCE"] * ranked


def _largest(forecast: Rows) -> str:
    """Each region's first row is its population in its first year."""
    return max(forecast.regions, key=lambda region: forecast["value"][forecast.regions[region][0]], default="")


def _names(forecast: Rows | None) -> dict[str, str]:
    if forecast is None or "name" not in forecast.columns:
        return {}
    names = {region: forecast["name"][rows[0]] for region, rows in forecast.regions.items()}
    return {region: name for region, name in names.items() if name and name != region}


class ForecastPage(Page):
    title = tr("Forecasts")
    invitation = tr(
        "Choose a table of populations by year, and press Run. Forecasts from the Processing Toolbox appear here too."
    )
    recipes = (
        Recipe(
            "forecast",
            f"{_SERIES} VARIABLES MODEL HORIZON PARENT_FIELD BOUNDARIES CONTROLS CHANGES SCENARIOS REPORT",
            lambda values: _outputs(values, "OUTPUT", "SCORES"),
        ),
        Recipe(
            "forecastages",
            f"{_SERIES} AGE_BANDS MODEL HORIZON PARENT_FIELD BOUNDARIES CONTROLS CHANGES SCENARIOS REPORT",
            lambda values: _outputs(values, "OUTPUT", "BANDS", "SCORES"),
        ),
        Recipe(
            "compareforecasts",
            f"{_SERIES} VARIABLES MODELS HORIZON PARENT_FIELD BOUNDARIES CONTROLS CHANGES SCENARIOS REPORT",
            lambda values: _outputs(values, "FORECASTS", "OUTPUT"),
        ),
        Recipe(
            "dynamicregression",
            f"{_SERIES} PREDICTORS INTERACTION TEST_YEARS HORIZON REPORT",
            lambda _: _REGRESSION.split(),
        ),
    )
    view_types = (
        ForecastView,
        BacktestView,
        ImportanceView,
        EquationView,
        WinnersView,
        ResidualsView,
        PyramidView,
        BandsView,
        AgeBacktestView,
    )

    def __init__(self, canvas: Any) -> None:
        super().__init__(canvas)
        self.regions = self.fields.add(tr("Region"), Choice(), tr("Type to search, or select a region on the map."))
        self.variables = self.fields.add(tr("Variable"), Choice())
        self.models = self.fields.add(tr("Model"), Choice())
        self.overlaid = self.fields.add(tr("Overlay"), Checklist(tr("No other model")))
        self.bands = self.fields.add(tr("Ages"), Choice())
        self.scenarios = self.fields.add(tr("Scenario"), Choice())
        self.pickers = {
            "band": self.bands,
            "scenario": self.scenarios,
            "region": self.regions,
            "variable": self.variables,
            "model": self.models,
            "overlaid": self.overlaid,
        }
        self.link = MapLink(canvas, [], None)

        self.regions.setEditable(True)
        self.regions.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.regions.completer().setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
        self.regions.completer().setFilterMode(Qt.MatchFlag.MatchContains)
        self.regions.currentIndexChanged.connect(self._show_region)
        self.regions.activated.connect(lambda: self.link.select(self.regions.value))
        for choice in (self.variables, self.models, self.bands, self.scenarios):
            choice.currentIndexChanged.connect(self.redraw)
        self.overlaid.checkedItemsChanged.connect(self.redraw)
        canvas.selectionChanged.connect(self._follow_map)

    def fill_pickers(self) -> None:
        regions = list(dict.fromkeys(name for rows in self.tables.values() for name in rows.regions))
        known, own_map = self.regions.value in regions, self.layer("forecast_map")
        forecast = next((self.tables[kind] for kind in ("forecast", "bands", "ages") if kind in self.tables), None)
        names = _names(forecast) or region_names(own_map)
        self.regions.offer({region: f"{names[region]} ({region})" if region in names else region for region in regions})
        if not known and forecast:
            with QSignalBlocker(self.regions):
                self.regions.choose(_largest(forecast))
        self.link = MapLink(self.canvas, regions, own_map)
        self.variables.offer([])
        self.models.offer([])
        self.overlaid.offer([])
        self._offer_for_region()

    def focus(self) -> Focus:
        name, overlaid = self.regions.itemText(self.regions.currentIndex()), tuple(self.overlaid.checkedItems())
        chosen = self.variables.value, self.models.value, overlaid, self.bands.value, self.scenarios.value
        return Focus(self.tables, self.regions.value, name, *chosen)

    def _offer_for_region(self) -> None:
        """A short series may have got a simpler model, and each regression has its own predictors."""
        focus = self.focus()
        rows = focus.in_region("forecast") or self.tables.get("scores") or focus.in_region("importance")
        models = rows.distinct("model") if rows else []
        checked = self.overlaid.checkedItems() if self.overlaid.count() > 1 else models
        self.variables.offer(rows.distinct("variable") if rows else [])
        self.models.offer(models)
        self.overlaid.offer(models, checked)
        bands, ages = focus.in_region("bands"), focus.in_region("ages")
        self.bands.offer({band: score_name(band) for band in bands.distinct("band")} if bands else {})
        self.scenarios.offer(ages.distinct("scenario") if ages and "scenario" in ages.columns else [])

    def _show_region(self) -> None:
        self._offer_for_region()
        self.redraw()

    def _follow_map(self, layer: Any) -> None:
        if self.tables and (region := self.link.selected_region(layer)):
            self.regions.choose(region)
