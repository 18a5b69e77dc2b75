"""What all our algorithms share."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from qgis.core import (
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeedback,
    QgsProcessingOutputDefinition,
    QgsProcessingParameterDefinition,
    QgsProcessingUtils,
)
from qgis.PyQt.QtGui import QIcon

from ..core.errors import Cancelled, InputError
from ..core.failures import system_failure
from ..core.libraries import LIBRARIES, how_to_get
from ..core.text import tr
from .labels import in_users_words
from .parameters import advanced
from .worker_thread import on_a_pooled_thread

if TYPE_CHECKING:
    from .run import Run

Definitions = Iterable[QgsProcessingParameterDefinition | QgsProcessingOutputDefinition]

RESOURCES = Path(__file__).resolve().parent.parent / "resources"
GROUPS = {"space": tr("Map population"), "time": tr("Forecast population")}


class Algorithm(QgsProcessingAlgorithm):
    """Subclasses import numerical code inside `compute`, so that listing them costs QGIS's start nothing."""

    key: ClassVar[str]
    title: ClassVar[str]
    group_key: ClassVar[str]
    keywords: ClassVar[str]  # comma-separated, for the toolbox's search
    manual: ClassVar[str]  # plain text; a blank line starts a paragraph, and the first is the summary
    basic: ClassVar[Sequence[str]] = ()  # if set, the inputs that the dialog opens with; the rest are under Advanced

    def parameters(self) -> Definitions:
        raise NotImplementedError

    def compute(self, run: "Run") -> None:
        raise NotImplementedError

    def name(self) -> str:
        return self.key

    def displayName(self) -> str:
        return self.title

    def groupId(self) -> str:
        return self.group_key

    def group(self) -> str:
        return GROUPS[self.group_key]

    def tags(self) -> list[str]:
        return [word.strip() for word in self.keywords.split(",")]

    def shortDescription(self) -> str:
        return self.manual.split("\n\n")[0]

    def shortHelpString(self) -> str:
        return escape(self.manual, quote=False).replace("\n\n", "\n")

    def svgIconPath(self) -> str:
        return str(RESOURCES / "icons" / f"{self.group_key}.svg")

    def icon(self) -> QIcon:
        return QIcon(self.svgIconPath())

    def createInstance(self) -> "Algorithm":
        return type(self)()

    def initAlgorithm(self, configuration: dict[str, Any] | None = None) -> None:
        place = {name: place for place, name in enumerate(self.basic)}
        for definition in sorted(self.parameters(), key=lambda each: place.get(each.name(), len(place))):
            if isinstance(definition, QgsProcessingOutputDefinition):
                self.addOutput(definition)
                continue
            if place and definition.name() not in place and not definition.isDestination():
                advanced(definition)
            self.addParameter(definition)

    @on_a_pooled_thread()
    def processAlgorithm(
        self, parameters: dict[str, Any], context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> dict[str, Any]:
        # Raised outside the handlers: QGIS would show a chained exception as a traceback.
        try:
            from ..core.files.folders import working_folder
            from ..core.files.staging import Staging
            from ..core.threads import at_most_threads
            from .datum_shifts import shifts_of
            from .run import Run

            # Not QGIS's own folder in there, which is new in each process: we could not find a killed run's.
            temporary = Path(QgsProcessingUtils.tempFolder(context)).parent
            with (
                Staging() as staging,
                working_folder(temporary, private=True) as scratch,
                at_most_threads(context.maximumThreads()),
            ):
                run = Run(self, parameters, context, feedback or QgsProcessingFeedback(), staging, scratch)
                shifts_of(context.transformContext()).apply(self.compute, run)
                run.monitor.progress(0.99)
                run.outputs.commit()
            run.monitor.show_progress(1)
            return run.outputs.finish()
        except InputError as error:
            message = str(error)
        except ModuleNotFoundError as error:  # some Linux distributions' QGIS lacks scipy or shapely
            library = (error.name or "").partition(".")[0]
            if library not in LIBRARIES:
                raise
            message = how_to_get(library, error)
        except Cancelled:
            message = tr("Cancelled; nothing was written.")
        except OSError as error:
            message = str(system_failure(error))
        raise QgsProcessingException(in_users_words(self)(message))
