"""The classes of a source, and the fields that they become."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..limits import MOST_CLASSES
from ..monitor import Monitor
from ..tables.labels import label_codes
from ..tables.names import slug
from ..tables.table import Array
from ..text import tr


@dataclass(frozen=True)
class Classes:
    """`labels` get a field each, None standing for no class. With `pooled`, all others share one more."""

    labels: tuple[str | None, ...]
    pooled: bool = False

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

    def fields(self, prefix: str) -> list[tuple[str, str]]:
        """Name and alias. Names may clash here; they are made distinct with those of all sources."""
        names = [
            (f"{prefix}_none", tr("No class")) if label is None else (f"{prefix}_{_field_word(label)}", label)
            for label in self.labels
        ]
        return names + [(f"{prefix}_other", tr("Rare classes"))] * self.pooled

    def codes(self, values: Array) -> Array:
        codes, labels = label_codes(values)
        return np.array([self._code_of.get(label, len(self) - 1) for label in labels], np.intp)[codes]

    @cached_property
    def _code_of(self) -> dict[str | None, int]:
        return {label: code for code, label in enumerate(self.labels)}


def _field_word(label: str) -> str:
    return ("minus" if label[0] == "-" and label[1:2].isdigit() else "") + slug(label) or "symbol"
