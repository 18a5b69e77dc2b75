"""The toolbox's own Edit Model serves only the user's models, so the examples get an entry of their own."""

from collections.abc import Callable

from processing.gui.ContextAction import ContextAction
from processing.gui.ProviderActions import ProviderContextMenuActions
from qgis.core import QgsApplication

from ...core.text import tr
from .models import ExampleModel


class EditExampleAction(ContextAction):
    def __init__(self) -> None:
        super().__init__()
        self.name = tr("Edit a Copy of the Model…")

    def isEnabled(self) -> bool:
        return isinstance(self.itemData, ExampleModel)

    def execute(self) -> None:
        from processing.modeler.ModelerDialog import ModelerDialog

        designer = ModelerDialog.create(self.itemData.editable_copy())
        saved = getattr(designer, "modelUpdated", None) or designer.update_model  # renamed in QGIS 4.4
        saved.connect(QgsApplication.processingRegistry().providerById("model").refreshAlgorithms)
        designer.show()
        designer.activate()


def join_toolbox_menu() -> Callable[[], None]:
    """Returns how to leave it. That imports nothing, since on quitting QGIS may unload Processing before us."""
    actions = [EditExampleAction()]
    ProviderContextMenuActions.registerProviderContextMenuActions(actions)
    return lambda: ProviderContextMenuActions.deregisterProviderContextMenuActions(actions)
