"""The page for comparisons of mapping models, and for the geographical detector."""

from typing import Any

from qgis.core import QgsCoordinateReferenceSystem, QgsGeometry

from ....core.text import tr
from ..new_run.form import Recipe
from ..page import Page
from ..view import Focus, View
from ..widgets.controls import Choice
from .classes import ClassesView
from .coefficients import CoefficientsView
from .factors import FactorsView
from .interactions import InteractionsView
from .model_map import hide, show_model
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
            "INPUT FACTORS ZONES POPULATION_FIELD ZONE_ID_FIELD MODELS",
            lambda _: ["GRID", "PREDICTIONS", "OUTPUT", "COEFFICIENTS"],
        ),
        Recipe("geodetector", "INPUT TARGET_FIELD FACTORS STRATA", lambda _: ["OUTPUT", "INTERACTIONS"]),
    )
    view_types = (RankingView, ZonesView, ClassesView, CoefficientsView, FactorsView, InteractionsView)

    def __init__(self, canvas: Any) -> None:
        super().__init__(canvas)
        self.models = self.fields.add(tr("Model"), Choice(), tr("Choosing a model shows its map."))
        self.pickers = {"model": self.models}
        self.models.currentIndexChanged.connect(self.redraw)
        self.models.activated.connect(self._show_map)
        self.runner.loaded.connect(lambda layers: hide(layers.get("PREDICTIONS")))

    def fill_pickers(self) -> None:
        tables = (self.tables[kind] for kind in ("ranking", "predictions", "coefficients") if kind in self.tables)
        self.models.offer([])  # a result opens on its best model, whose map is the one that loaded
        self.models.offer(dict.fromkeys(model for rows in tables for model in rows.distinct("model")).keys())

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
        if self.result is not None:
            self.status.say(show_model(self.result, self.models.value))

    def _flash(self, zone: QgsGeometry) -> None:
        self.canvas.flashGeometries([zone], QgsCoordinateReferenceSystem.fromWkt(self.tables["predictions"].table.crs))
