"""The error that a job's map is expected to have, judged beside the default model's map of the same zones."""

from dataclasses import dataclass
from functools import cached_property

from ..models.area_bounds import expected_misplaced
from ..models.errors import Errors, Evidence
from ..models.validation import MergedZoneTest
from ..tables.table import Array
from .sampling import TrainingSet
from .training import FittedModel


@dataclass(frozen=True)
class Reference:
    """The default model's weights for each piece of the `sample`, and what its errors are judged by."""

    fit: FittedModel
    sample: TrainingSet
    weights: Array
    evidence: Evidence

    @staticmethod
    def of(fit: FittedModel, sample: TrainingSet) -> "Reference":
        weights, test = fit.sample_weights(sample), MergedZoneTest(fit.merged[sample.zones], fit.by_area[sample.zones])
        return Reference(fit, sample, weights, Evidence.of_default(sample.training, test))

    def errors_of(self, fit: FittedModel) -> Errors:
        """For the map's record, with the percents of people expected in the wrong cell by it and by area."""
        training, zones = self.sample.training, self.sample.zones
        weights, evidence = self.weights, self.evidence
        if fit is not self.fit:
            weights = fit.sample_weights(self.sample)
            evidence = evidence.of_another(training, self.weights, weights, fit.merged[zones])
        errors = evidence.errors()
        return {
            **errors,
            "expected_misplaced": expected_misplaced(errors, training, weights),
            "expected_by_area": self._expected_by_area,
        }

    @cached_property
    def _expected_by_area(self) -> float:
        training = self.sample.training
        evidence = self.evidence.of_another(training, self.weights, training.area, self.fit.by_area[self.sample.zones])
        return expected_misplaced(evidence.errors(), training, training.area)
