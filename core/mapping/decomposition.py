"""The result of one model: its people, its errors, and what the log says of them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..monitor import SILENT, Monitor
from ..report.page import format_value
from ..scores import Scores, relative_error, zeros_note
from ..tables.table import Array
from ..text import tr
from .learning import Learned, Part
from .placement import Band, Placement
from .zones import Zones


@dataclass(frozen=True)
class Decomposition:
    """One model's map, waiting to be read band by band."""

    model: str
    zones: Zones
    learned: Learned
    placement: Placement
    keep_totals: bool
    whole_people: bool

    @property
    def unrescaled(self) -> Array:
        """The model's own sum for each zone. It learned from these zones, so errors of the sums are in-sample."""
        return self.placement.weight

    @property
    def merged_scores(self) -> tuple[Scores, Scores]:
        """Of the merged-zone test: the model's, and those of spreading by area."""
        census = self.zones.population
        return Scores.of(self.learned.merged, census), Scores.of(self.learned.by_area, census)

    @property
    def settings(self) -> str:
        """What the model chose, for each class of zones."""

        def of_part(part: Part) -> str:
            chosen = ", ".join(f"{name}={format_value(value) or None}" for name, value in part.fitted.settings.items())
            return chosen if part.label is None else f"{part.label}: {chosen}"

        return "; ".join(map(of_part, self.learned.parts))

    def zone_errors(self) -> dict[str, Array]:
        truth, columns = self.zones.population, dict[str, Array]()
        for name, estimate in (("sum", self.unrescaled), ("merged", self.learned.merged)):
            columns |= {name: estimate, f"{name}_err": estimate - truth, f"{name}_re": relative_error(estimate, truth)}
        return columns | {"by_area": self.learned.by_area}

    def bands(self, monitor: Monitor = SILENT) -> Iterator[Band]:
        """The population, then each group."""
        totals, census = np.array(list(self.zones.totals.values())), self.zones.population
        if not self.keep_totals:
            scaled = (census > 0) & (self.unrescaled > 0)
            totals[:, scaled] *= self.unrescaled[scaled] / census[scaled]
        return self.placement.bands(totals, self.whole_people, True, self.learned.bounds, monitor)

    def log(self, monitor: Monitor) -> None:
        monitor.info(tr("Model {model}: {settings}").format(model=self.model, settings=self.settings or "-"))
        self.placement.log(monitor)
        monitor.info(self.verdict())
        sums = Scores.of(self.unrescaled, self.zones.population)
        message = tr("Unrescaled zone sums, in-sample: R² {r2:.3f}, MAPE {mape:.1f}%.")
        monitor.info(message.format(r2=sums.r2, mape=sums.mape) + zeros_note(sums.zeros))

    def verdict(self) -> str:
        ours, by_area = self.merged_scores
        if np.isnan(ours.misplaced):
            return tr("There are no neighbouring zones with people to test the map on, so its error is unknown.")
        message = tr(
            "With {count} zones merged in pairs and split again, {ours:.1f}% of people were misplaced, "
            "against {by_area:.1f}% by area. Single cells are less sure than zones."
        )
        return message.format(count=ours.count, ours=ours.misplaced, by_area=by_area.misplaced)
