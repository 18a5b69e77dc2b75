"""One of the project's layers as a source: its tick, its use, its fields and how its classes are understood."""

from typing import Any

from qgis.core import QgsIconUtils, QgsProject, QgsRasterLayer
from qgis.PyQt.QtCore import QSignalBlocker, Qt, pyqtSignal
from qgis.PyQt.QtWidgets import QCheckBox, QSizePolicy, QToolButton, QWidget

from ....algorithms.layers import Layer
from ....algorithms.rasters import raster_file
from ....core.errors import InputError
from ....core.factors.catalogue import CLASS_TITLES, NO_FIELD
from ....core.factors.proposals import Proposal, propose, propose_raster_role
from ....core.factors.raster_sources import ClassSource
from ....core.files.raster import RasterFile
from ....core.geometry.lattice import Bounds
from ....core.monitor import Monitor
from ....core.tables.covariates import Role
from ....core.text import tr
from ...runs.latest import Latest
from ..widgets.controls import Choice, Fields, Note, stack, tooltip
from ..widgets.table import TableView
from .uses import USES, use_of_role, uses_for


class SourceRow(QWidget):
    """The list sets `taken`, the uses that a proposal leaves to other rows, and `around`, the zones' bounds and CRS."""

    changed = pyqtSignal()

    def __init__(self, layer: Any) -> None:
        super().__init__()
        self.layer_id, self.proposal = layer.id(), Proposal("raster")
        self.taken: set[str] = set()
        self.around: tuple[Bounds, str] | None = None
        self._is_proposed = False
        self.tick = QCheckBox(icon=QgsIconUtils.iconForLayer(layer))
        self.tick.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)  # a long name must not widen us
        self.fields, self.note, self.classes, self.inspector = Fields(), Note(), TableView(), Latest(self)
        self.use = self.fields.add(tr("Use as"), Choice({name: USES[name].title for name in uses_for(layer)}))
        self.class_field = self.fields.add(tr("Class field"), Choice(), tr("Says what each feature is."))
        self.height_field = self.fields.add(tr("Floors or height"), Choice())
        self.show_classes = QToolButton(checkable=True, autoRaise=True, arrowType=Qt.ArrowType.RightArrow)
        self.show_classes.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._details = QWidget(visible=False)
        stack(self._details, self.fields, self.note, self.show_classes, self.classes).setContentsMargins(22, 0, 0, 4)
        stack(self, self.tick, self._details).setSpacing(2)
        self.show_name()

        self.tick.toggled.connect(self._toggle)
        self.use.activated.connect(self._inspect_for_use)
        self.class_field.activated.connect(self._inspect_class_field)
        self.height_field.activated.connect(self.changed)
        self.show_classes.toggled.connect(self._fold_classes)
        self.inspector.answered.connect(self._show)
        self.inspector.failed.connect(self._fail)

    @property
    def layer(self) -> Any:
        return QgsProject.instance().mapLayer(self.layer_id)

    @property
    def is_used(self) -> bool:
        return bool(self.tick.isChecked()) and self.layer is not None

    @property
    def role(self) -> Role | None:
        use = USES[self.use.value]
        return self.proposal.role if use.many else use.role

    def show_name(self) -> None:
        self.tick.setText(self.layer.name().replace("&", "&&"))
        self.tick.setToolTip(tooltip(self.layer.name()))

    def field_values(self) -> dict[str, str]:
        """The parameters of its fields. Unset ones are found by the algorithm, as they were here."""
        use = USES[self.use.value]
        values = {use.class_parameter: self.class_field.value, use.height_parameter: self.height_field.value}
        return {parameter: field for parameter, field in values.items() if parameter and field}

    def _toggle(self, ticked: bool) -> None:
        self._details.setVisible(ticked)
        if ticked and self.use.findData("OSM") >= 0 and not self._is_proposed:
            self._is_proposed = True
            self.use.choose("OSM")
        if ticked:
            self._inspect(self._is_proposed and USES[self.use.value].role, None)
        else:
            self.inspector.abandon()
        self.changed.emit()

    def _inspect_for_use(self) -> None:
        self._is_proposed = True
        for picker in (self.class_field, self.height_field):
            picker.offer([])
        self._inspect(USES[self.use.value].role, None)
        self.changed.emit()

    def _inspect_class_field(self) -> None:
        self._inspect(USES[self.use.value].role, self.class_field.value or None)

    def _inspect(self, role: Any, class_field: str | None) -> None:
        for part in (self.show_classes, self.classes):
            part.hide()
        if class_field is None:
            self._show_fields(False)
        if self._is_proposed and self.use.value in ("EXCLUDE", "OSM"):
            self.inspector.abandon()
            self.note.say()
            return
        self.note.say(tr("Reading…"))
        try:
            source = raster_file(self.layer) if isinstance(self.layer, QgsRasterLayer) else self.layer
        except InputError as error:
            self._fail(str(error))
        else:
            self.inspector.ask(
                _propose, source, role or None, class_field or self.class_field.value or None, self.around
            )

    def _fail(self, message: str) -> None:
        self.note.say(message)
        self.changed.emit()

    def _show(self, proposal: Proposal) -> None:
        if self.layer is None:
            return
        self.proposal = proposal
        if not self._is_proposed:
            self._is_proposed = True
            self.use.choose(use_of_role(proposal.role, [use for use in uses_for(self.layer) if use not in self.taken]))
        if not isinstance(self.layer, QgsRasterLayer):
            for picker, found in ((self.class_field, proposal.class_field), (self.height_field, proposal.height_field)):
                if not picker.count():
                    self._offer(picker, found, proposal.tags is not None)
        self._show_fields(True)
        self.note.say()
        self._list_classes(proposal)
        self.changed.emit()

    def _offer(self, picker: Choice, found: str | None, has_tags: bool) -> None:
        """Empty stands for what the algorithm does when it is told nothing."""
        options = {"": tr("OpenStreetMap's tags")} if has_tags else {}
        picker.offer(options | {NO_FIELD: tr("None")} | {name: name for name in self.layer.fields().names()})
        with QSignalBlocker(picker):
            picker.choose(found or ("" if has_tags else NO_FIELD))

    def _show_fields(self, known: bool) -> None:
        use = USES[self.use.value]
        self.fields.show_row(self.use, self._is_proposed or not self.inspector.busy)
        self.fields.show_row(self.class_field, known and bool(use.class_parameter))
        self.fields.show_row(self.height_field, known and bool(use.height_parameter))

    def _list_classes(self, proposal: Proposal) -> None:
        if not proposal.classes or self.class_field.value == NO_FIELD:
            return
        labels, meanings, _ = zip(*proposal.classes, strict=True)
        understood = sum(map(bool, meanings))
        self.show_classes.setText(
            tr("{known} of {count} classes understood").format(known=understood, count=len(labels))
        )
        self.show_classes.show()
        titles = [CLASS_TITLES[each] if each else tr("learnt from the zones") for each in meanings]
        self.classes.fill({tr("Class"): labels, tr("Taken as"): titles})
        self._fold_classes(self.show_classes.isChecked())

    def _fold_classes(self, shown: bool) -> None:
        self.show_classes.setArrowType(Qt.ArrowType.DownArrow if shown else Qt.ArrowType.RightArrow)
        self.classes.setVisible(shown)


def _propose(
    monitor: Monitor,
    source: Layer | RasterFile,
    role: Role | None,
    class_field: str | None,
    around: tuple[Bounds, str] | None,
) -> Proposal:
    """A raster's classes are those `around` the zones, since it may cover the world."""
    if not isinstance(source, RasterFile):
        return propose(source, role, None if class_field == NO_FIELD else class_field)
    role = role or propose_raster_role(source)
    if role != "land" or around is None:
        return Proposal(role)
    covariates = ClassSource(source).surveyed(*around, monitor).covariates
    return Proposal(role, classes=tuple((each.alias, each.understood, 0) for each in covariates))
