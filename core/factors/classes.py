"""The classes of a source, and the covariates that they become."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..limits import MOST_CLASSES
from ..monitor import Monitor
from ..tables.covariates import Covariate
from ..tables.labels import label_codes
from ..tables.names import slug
from ..tables.table import Array
from ..text import listing, tr
from .catalogue import CLASS_TITLES

LEFT_OUT = -1


@dataclass(frozen=True)
class Classes:
    """`labels` get a field each, None standing for no class. With `pooled`, all others share one more."""

    labels: tuple[str | None, ...]
    pooled: bool = False
    understood: Mapping[str, str] = field(default_factory=dict)  # by label
    names: Mapping[str, str] = field(default_factory=dict)  # of labels that are codes
    left_out: frozenset[str] = frozenset()

    @staticmethod
    def most_common(counts: Mapping[str | None, int], source: str, monitor: Monitor) -> "Classes":
        labels = sorted(counts, key=lambda label: (label is None, len(label or "") * (label or "").isdigit(), label))
        if len(labels) <= MOST_CLASSES:
            return Classes(tuple(labels))
        kept = set(sorted(labels, key=lambda label: -counts[label])[:MOST_CLASSES])
        message = tr("{layer} has {count} classes: the {most} commonest get a field each, and the rest share one.")
        monitor.warn(message.format(layer=source, count=len(labels), most=MOST_CLASSES))
        return Classes(tuple(label for label in labels if label in kept), pooled=True)

    def __len__(self) -> int:
        return len(self.labels) + self.pooled

    def covariates(self, total: Covariate) -> list[Covariate]:
        """One for each class of `total`. Fields may clash here; they are made distinct with those of all sources."""
        covariates = [
            replace(total, field=f"{total.field}_none", alias=tr("No class"))
            if label is None
            else replace(
                total,
                field=f"{total.field}_{_field_word(label)}",
                alias=self.names.get(label, label),
                label=label,
                understood=self.understood.get(label, total.understood),
            )
            for label in self.labels
        ]
        if self.pooled:
            covariates.append(replace(total, field=f"{total.field}_other", alias=tr("Rare classes")))
        return covariates

    def codes(self, values: Array) -> Array:
        """Each value's place among the classes, or `LEFT_OUT`."""
        codes, labels = label_codes(values)
        return np.array([self._code_of.get(label, len(self) - 1) for label in labels], np.intp)[codes]

    def log(self, source: str, legend: str, monitor: Monitor) -> None:
        """Say in a line or two how the classes were understood."""
        members: dict[str | None, list[str]] = {}
        for label in filter(None, self.labels):
            members.setdefault(self.understood.get(label), []).append(label)
        unknown = members.pop(None, [])
        meanings = "; ".join(
            CLASS_TITLES[meaning] if labels == [meaning] else f"{CLASS_TITLES[meaning]} ({listing(labels, 4)})"
            for meaning, labels in members.items()
            if meaning
        )
        if legend:
            message = tr("{layer} has the codes of {legend}, understood as: {meanings}.")
            monitor.info(message.format(layer=source, legend=legend, meanings=meanings))
        elif meanings:
            monitor.info(tr("{layer} is understood as: {meanings}.").format(layer=source, meanings=meanings))
        if unknown:
            message = tr("{layer}: these classes are not known, so the zones or CLASS_WEIGHTS must tell: {classes}.")
            monitor.info(message.format(layer=source, classes=listing(unknown)))

    @cached_property
    def _code_of(self) -> dict[str | None, int]:
        codes: dict[str | None, int] = dict.fromkeys(self.left_out, LEFT_OUT)
        return codes | {label: code for code, label in enumerate(self.labels)}


def _field_word(label: str) -> str:
    return ("minus" if label[0] == "-" and label[1:2].isdigit() else "") + slug(label) or "symbol"
