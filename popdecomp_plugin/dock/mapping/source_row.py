"""One of the project's layers as a source: its tick, its use, its fields and how its classes are understood."""

from dataclasses import replace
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
from ..widgets.controls import Choice, Fields, Note, side_by_side, stack, tooltip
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
        self.use = Choice({name: USES[name].title for name in uses_for(layer)})
        self.use.setAccessibleName(tr("Use as"))
        self.unfold = QToolButton(checkable=True, autoRaise=True)
        self.unfold.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        for part in (self.tick, self.use):  # each gets half, and a long name must not widen the dock
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.unfold.setMinimumWidth(1)
        self.fields, self.note, self.classes, self.inspector = Fields(), Note(), TableView(), Latest(self)
        self.class_field = self.fields.add(tr("Class field"), Choice(), tr("Says what each feature is."))
        self.height_field = self.fields.add(tr("Floors or height"), Choice())
        first_line, self._details = side_by_side(self.tick, self.use), QWidget()
        first_line.layout().setStretch(1, 1)
        stack(self._details, self.note, self.unfold, self.fields, self.classes).setContentsMargins(16, 0, 0, 2)
        stack(self, first_line, self._details).setSpacing(0)
        self._lay_out()
        self.show_name()

        self.tick.toggled.connect(self._toggle)
        self.use.activated.connect(self._change_use)
        self.class_field.activated.connect(self._inspect)
        self.height_field.activated.connect(self._report_change)
        self.unfold.toggled.connect(self._lay_out)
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
        if ticked and not self._is_proposed and self.use.findData("OSM") >= 0:
            self._is_proposed = True
            self.use.choose("OSM")
        self._inspect()

    def _change_use(self) -> None:
        self._is_proposed = True
        for picker in (self.class_field, self.height_field):
            picker.offer([])
        self._inspect()

    def _inspect(self) -> None:
        self.inspector.abandon()
        self.proposal = replace(self.proposal, classes=())
        self.note.say()
        if self.is_used and not (self._is_proposed and self.use.value in ("EXCLUDE", "OSM")):
            role = USES[self.use.value].role if self._is_proposed else None
            try:
                source = raster_file(self.layer) if isinstance(self.layer, QgsRasterLayer) else self.layer
                self.inspector.ask(_propose, source, role, self.class_field.value or None, self.around)
                self.note.say(tr("Reading…"))
            except InputError as error:
                self.note.say(str(error))
        self._report_change()

    def _fail(self, message: str) -> None:
        self.note.say(message)
        self._report_change()

    def _show(self, proposal: Proposal) -> None:
        if self.layer is None:
            return
        self.proposal = replace(proposal, classes=()) if self.class_field.value == NO_FIELD else proposal
        if not self._is_proposed:
            self._is_proposed = True
            self.use.choose(use_of_role(proposal.role, [use for use in uses_for(self.layer) if use not in self.taken]))
        if not isinstance(self.layer, QgsRasterLayer):
            for picker, found in ((self.class_field, proposal.class_field), (self.height_field, proposal.height_field)):
                if not picker.count():
                    self._offer(picker, found, proposal.tags is not None)
        titles = [CLASS_TITLES[each] if each else tr("learnt from the zones") for _, each, _ in proposal.classes]
        self.classes.fill({tr("Class"): [label for label, _, _ in proposal.classes], tr("Taken as"): titles})
        self.note.say()
        self._report_change()

    def _report_change(self) -> None:
        self._lay_out()
        self.changed.emit()

    def _offer(self, picker: Choice, found: str | None, has_tags: bool) -> None:
        """Empty stands for what the algorithm does when it is told nothing."""
        options = {"": tr("OpenStreetMap's tags")} if has_tags else {}
        picker.offer(options | {NO_FIELD: tr("None")} | {name: name for name in self.layer.fields().names()})
        with QSignalBlocker(picker):
            picker.choose(found or ("" if has_tags else NO_FIELD))

    def _lay_out(self) -> None:
        use, classes, unfolded = USES[self.use.value], self.proposal.classes, self.unfold.isChecked()
        has_fields = bool(use.class_parameter and self.class_field.count())
        self.use.setVisible(self.tick.isChecked() and (self._is_proposed or not self.inspector.busy))
        self.unfold.setVisible(has_fields or bool(classes))
        self.unfold.setArrowType(Qt.ArrowType.DownArrow if unfolded else Qt.ArrowType.RightArrow)
        self.unfold.setText(self._summary().replace("&", "&&"))
        self.fields.setVisible(unfolded and has_fields)
        self.fields.show_row(self.height_field, bool(use.height_parameter))
        self.classes.setVisible(unfolded and bool(classes))
        self._details.setVisible(self.tick.isChecked() and not (self.unfold.isHidden() and self.note.isHidden()))

    def _summary(self) -> str:
        meanings = [meaning for _, meaning, _ in self.proposal.classes]
        understood = tr("{known} of {count} classes understood").format(
            known=sum(map(bool, meanings)), count=len(meanings)
        )
        classes = understood if meanings else tr("No classes")
        if not USES[self.use.value].height_parameter:
            return classes
        text = tr("{classes}, no heights") if self.height_field.value == NO_FIELD else tr("{classes}, with heights")
        return text.format(classes=classes)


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
