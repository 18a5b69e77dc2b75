"""The page for comparisons of mapping models, and for the geographical detector."""

from typing import Any

from qgis.core import QgsCoordinateReferenceSystem, QgsGeometry
from qgis.PyQt.QtCore import QSignalBlocker
from qgis.PyQt.QtWidgets import QPushButton

from ....core.text import tr
from ...runs.dialogs import open_dialog
from ..new_run.form import Recipe
from ..page import Page
from ..view import Focus, View
from ..widgets.controls import Choice
from .classes import ClassesView
from .coefficients import CoefficientsView
from .factors import FactorsView
from .interactions import InteractionsView
from .model_map import prepare, show_model, shown_model
from .ranking import RankingView
from .zones import ZonesView


class ComparisonPage(Page):
    title = tr("Model comparison")
    invitation = tr(
        "Choose a grid with factors, such as the output of Map population, and its census zones, and press Run. "
        "Results from the Processing Toolbox appear here too."
    )
    recipes = (
        Recipe(
            "comparemodels",
            "INPUT FACTORS ZONES POPULATION_FIELD ZONE_ID_FIELD EXCLUDE MODELS REPORT",
            lambda _: ["GRID", "PREDICTIONS", "OUTPUT", "COEFFICIENTS"],
        ),
        Recipe("geodetector", "INPUT TARGET_FIELD FACTORS STRATA", lambda _: ["OUTPUT", "INTERACTIONS"]),
    )
    view_types = (RankingView, ZonesView, ClassesView, CoefficientsView, FactorsView, InteractionsView)

    def __init__(self, canvas: Any) -> None:
        super().__init__(canvas)
        self.models = self.fields.add(tr("Model"), Choice(), tr("Choosing a model shows its map."))
        self.pickers = {"model": self.models}
        use = tr("Map the population with it, with bounds and a report.")
        self.use_button = self.fields.add("", QPushButton(tr("Use This Model…")), use)
        self.models.currentIndexChanged.connect(self.redraw)
        self.models.activated.connect(self._show_map)
        self.runner.loaded.connect(lambda layers: prepare(layers.get("PREDICTIONS")))
        self.use_button.clicked.connect(self._use_model)

    def fill_pickers(self) -> None:
        tables = (self.tables[kind] for kind in ("ranking", "predictions", "coefficients") if kind in self.tables)
        models = dict.fromkeys(model for rows in tables for model in rows.distinct("model"))
        self.models.offer([])  # or the last result's choice would stay
        self.models.offer(list(models))
        with QSignalBlocker(self.models):
            self.models.choose(shown_model(self.layer("grid"), self.layer("predictions"), models))

    def focus(self) -> Focus:
        return Focus(self.tables, model=self.models.value)

    def connect_view(self, view: View) -> None:
        super().connect_view(view)
        if isinstance(view, RankingView | ClassesView):
            view.model_clicked.connect(self._choose_model)
        elif isinstance(view, ZonesView):
            view.zone_clicked.connect(self._flash)

    def _choose_model(self, model: str) -> None:
        self.models.choose(model)
        self._show_map()

    def _show_map(self) -> None:
        self.status.say(show_model(self.layer("grid"), self.layer("predictions"), self.models.value))

    def _use_model(self) -> None:
        """The form may be empty, as in a reopened project, and then the result's own grid has the factors."""
        inputs = {"INPUT": self.layer("grid")} | self.runner.forms["comparemodels"].values()
        open_dialog("decompose", inputs | {"MODEL": self.models.value, "REPORT": "TEMPORARY_OUTPUT"})

    def _flash(self, zone: QgsGeometry) -> None:
        self.canvas.flashGeometries([zone], QgsCoordinateReferenceSystem.fromWkt(self.tables["predictions"].table.crs))
