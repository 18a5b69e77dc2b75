"""The example models. As our provider's, they come and go with the plugin and touch no folder of the user's."""

from typing import Any, ClassVar

from qgis.core import Qgis, QgsProcessingModelAlgorithm

from ...algorithms.base import RESOURCES
from ...core.errors import InputError
from ...core.text import tr


class ExampleModel(QgsProcessingModelAlgorithm):
    """resources/models/<key>.model3, under an id that no language changes. Its steps must be in the registry."""

    key: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]

    def __init__(self) -> None:
        super().__init__()
        self.fromFile(str(RESOURCES / "models" / f"{self.key}.model3"))
        self._name_layers_as_steps_do()
        self._take_texts_from_steps()

    def _name_layers_as_steps_do(self) -> None:
        """QGIS names a layer after its output's name. The parameter is named after the description, which stays."""
        for step_id, step in self.childAlgorithms().items():
            outputs = step.modelOutputs().values()
            for output in outputs:
                output.setName(step.algorithm().parameterDefinition(output.childOutputName()).description())
            self.childAlgorithm(step_id).setModelOutputs({output.name(): output for output in outputs})
        self.updateDestinationParameters()

    def _take_texts_from_steps(self) -> None:
        """The file is in English, and the steps' own labels are in the user's language."""
        for step_id, step in self.childAlgorithms().items():
            algorithm = step.algorithm()
            self.childAlgorithm(step_id).setDescription(algorithm.displayName())
            ours = {
                name: self.parameterDefinition(source.parameterName())
                for name, (source,) in step.parameterSources().items()
                if source.source() == Qgis.ProcessingModelChildParameterSource.ModelParameter
            }
            for output in step.modelOutputs().values():
                ours[output.childOutputName()] = self.modelParameterFromChildIdAndOutputName(step_id, output.name())
            for name, parameter in ours.items():
                parameter.setDescription(algorithm.parameterDefinition(name).description())
                parameter.setHelp(algorithm.parameterDefinition(name).help())

    def editable_copy(self) -> QgsProcessingModelAlgorithm:
        """With no file of its own, so that Save asks where to, and never writes into the plugin."""
        copy = QgsProcessingModelAlgorithm()
        copy.loadVariant(self.toVariant())
        copy.setName(self.title)
        return copy

    def checkParameterValues(self, parameters: dict[str, Any], context: Any) -> tuple[bool, str]:
        """Each step guards only its own files, and only when its turn comes."""
        try:
            from ...algorithms.places import check_model

            check_model(self, parameters, context)
        except InputError as error:
            return False, str(error)
        except ModuleNotFoundError:
            pass  # the first step says how to get the library
        return super().checkParameterValues(parameters, context)

    def createInstance(self) -> "ExampleModel":
        return type(self)()

    def name(self) -> str:
        return self.key

    def displayName(self) -> str:
        return self.title

    def groupId(self) -> str:
        return "examples"

    def group(self) -> str:
        return tr("Example models")

    def tags(self) -> list[str]:
        return [word.strip() for word in tr("example, model, modeler, chain").split(",")]

    def shortDescription(self) -> str:
        return self.summary

    def shortHelpString(self) -> str:
        how = tr("To see or change its steps, right-click it in the toolbox and choose Edit a Copy of the Model.")
        return f"{self.summary}\n{how}"


class PaperChain(ExampleModel):
    key = "paperchain"
    title = tr("Grid, factors, selection, decomposition")
    summary = tr(
        "Maps population in the Guangzhou study's four steps: it builds a grid, measures the factors, keeps those that "
        "pass the factor detector, and spreads the zones' people by them."
    )


class ForecastToMap(ExampleModel):
    key = "forecasttomap"
    title = tr("Forecast to map")
    summary = tr("Forecasts each zone's population, and spreads it over today's map of the zone.")


class NewBoundaries(ExampleModel):
    key = "newboundaries"
    title = tr("Move counts to new boundaries")
    summary = tr(
        "Maps the old zones' people and groups, and counts them in the new areas, with bounds. Nobody is lost where "
        "the areas cover the zones. Buildings help most."
    )


class OlderNearClinics(ExampleModel):
    key = "oldernearclinics"
    title = tr("People of 65 and over near clinics")
    summary = tr(
        "Counts the people of 65 and over within 500 m of each clinic in 2035, with bounds. It forecasts the zones by "
        "age, spreads them over today's map, and sums that around the areas, which are the clinics."
    )


EXAMPLES = (PaperChain, ForecastToMap, NewBoundaries, OlderNearClinics)
