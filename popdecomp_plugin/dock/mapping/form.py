"""The form of a new map: the zones and their counts, then the layers that guide it."""

from collections.abc import Sequence
from typing import Any

from qgis.core import Qgis, QgsProject
from qgis.gui import QgsFileWidget
from qgis.PyQt.QtWidgets import QCheckBox

from ....core.series.words import MEASURE, PEOPLE, POPULATION, plain
from ....core.text import tr
from ..new_run.form import Form, Recipe
from ..widgets.controls import Note, heading
from .project_maps import is_kept_shapes, is_map
from .source_list import SourceList

_OF_THE_ZONES = ("POPULATION_FIELD", "GROUP_FIELDS")


class MapForm(Form):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        self.sources, self.advice = SourceList(), Note()
        self.osm = QgsFileWidget()
        self.osm.setFilter(tr("OpenStreetMap downloads") + " (*.pbf *.osm)")
        self.add_across(heading(tr("Tick what shows where people live")))
        self.add_across(self.sources)
        self.add(tr("OpenStreetMap file"), self.osm, self.algorithm.parameterDefinition("OSM").help())
        self.add_across(self.advice)
        self.add_inputs("GROUP_FIELDS CELL_SIZE REPORT")
        self.by_building = QCheckBox(tr("Also give the people of each building"))
        self.add_across(self.by_building)
        self.inputs["CELL_SIZE"].setClearValue(self.inputs["CELL_SIZE"].minimum(), tr("Automatic"))
        for name in ("ZONES", "POPULATION_TABLE"):
            self.inputs[name].layerChanged.connect(self._follow_counts)
        self.sources.changed.connect(self._advise)
        self.osm.fileChanged.connect(self._advise)
        QgsProject.instance().cleared.connect(self._forget_place)

    @property
    def subject(self) -> str:
        return str(self.inputs["ZONES"].currentLayer().name())

    @property
    def busy(self) -> bool:
        return self.sources.busy

    def refresh(self) -> None:
        """Follow the project's layers, and propose zones if there are none."""
        picker, layers = self.inputs["ZONES"], QgsProject.instance().layerTreeRoot().layerOrder()
        ours = [layer for layer in layers if is_map(layer) or is_kept_shapes(layer)]
        if picker.currentLayer() is None:
            polygons = [each for each in layers if each.type() == Qgis.LayerType.Vector and each not in ours]
            polygons = [each for each in polygons if each.geometryType() == Qgis.GeometryType.Polygon]
            if likely := [each for each in polygons if _population_field(each) and each.storageType() != "OSM"]:
                picker.setLayer(likely[0])
        self.sources.refresh(picker.currentLayer())

    def choose(self, zones: Any, sources: Sequence[Any]) -> None:
        self.inputs["ZONES"].setLayer(zones)
        self.inputs["POPULATION_TABLE"].setCurrentIndex(0)
        self._forget_place()
        self.refresh()
        for row in self.sources.rows.values():
            row.tick.setChecked(row.layer in sources)

    def values(self) -> dict[str, Any]:
        osm = {"OSM": self.osm.filePath()} if self.osm.filePath() else {}
        values = super().values() | self.sources.values() | osm
        if self.by_building.isChecked() and not self.by_building.isHidden():
            values["BY_BUILDING"] = "TEMPORARY_OUTPUT"
        unused = _OF_THE_ZONES if "POPULATION_TABLE" in values else ()
        return {name: value for name, value in values.items() if name not in unused}

    def problem(self) -> str | None:
        if "ZONES" in (values := self.values()) and not values.keys() & {"POPULATION_FIELD", "POPULATION_TABLE"}:
            return tr("Choose the zones' population field, or a table of populations.")
        return super().problem() or self.sources.problem()

    def _forget_place(self) -> None:
        self.osm.setFilePath("")
        self.inputs["CELL_SIZE"].clear()

    def _follow_counts(self) -> None:
        """A table's own headings are found when it is read, since QGIS may take its title for them."""
        zones, has_table = (
            self.inputs["ZONES"].currentLayer(),
            self.inputs["POPULATION_TABLE"].currentLayer() is not None,
        )
        self.inputs["POPULATION_FIELD"].setField("" if zones is None else _population_field(zones))
        for name in _OF_THE_ZONES:
            self.show_row(self.inputs[name], not has_table)
        self.sources.refresh(zones)

    def _advise(self) -> None:
        has_osm = bool(self.osm.filePath()) or any(row.use.value == "OSM" for row in self.sources.used)
        self.advice.say("" if has_osm else self.sources.advice())
        self.by_building.setVisible(has_osm or any(row.role == "buildings" for row in self.sources.used))


def _population_field(layer: Any) -> str:
    """The one whose name says population and least else; of several years, the last. Empty if there is none."""
    names = [name for name in layer.fields().names() if not MEASURE.within(name)]
    likely = [name for name in names if POPULATION.within(name) or PEOPLE.are(name)]
    likely.sort(key=plain, reverse=True)
    return str(min(likely, key=lambda name: len(POPULATION.without(name).strip(" 0123456789")), default=""))
