"""A random forest, grown tree by tree: a smaller forest is the first trees of a larger one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.tree import DecisionTreeRegressor

from ..tables.table import Array
from ..text import tr
from .family import Family, Setting, column, combinations
from .sample import Sample

TREE_COUNTS = (25, 50, 75, 100)
MOST_ZONES_A_TREE = 2000
# Zones times factors, past which a split never tries every factor.
_MOST_FOR_ALL_FACTORS = 10_000


@dataclass(frozen=True)
class ForestTrees:
    trees: Sequence[Any]

    def __call__(self, x: Array) -> Array:
        x = np.ascontiguousarray(x, np.float32)
        return np.asarray(sum(tree.predict(x)[:, 0] for tree in self.trees)) / len(self.trees)

    def gains(self) -> Array:
        """How much the splits on each factor lowered the squared error."""
        return np.sum([tree.compute_feature_importances(normalize=False) for tree in self.trees], axis=0)


class Forest(Family):
    is_slow = True

    def grid(self, sample: Sample, zones: int) -> list[Setting]:
        try_all = sample.x.shape[1] > 1 and sample.x[:MOST_ZONES_A_TREE].size <= _MOST_FOR_ALL_FACTORS
        features = ("sqrt", 1.0) if try_all else ("sqrt",)
        return combinations(max_depth=(3, 6, None), max_features=features, n_estimators=TREE_COUNTS)

    def predict_grid(self, sample: Sample, grid: Sequence[Setting], x: Array) -> Array:
        x, rows = np.ascontiguousarray(x, np.float32), []
        for _, group in groupby(grid, lambda setting: (setting["max_depth"], setting["max_features"])):
            settings = list(group)
            counts = column(settings, "n_estimators")
            votes = [tree.predict(x)[:, 0] for tree in self._grow(sample, settings[counts.argmax()])]
            rows.append(np.cumsum(votes, axis=0)[counts - 1] / counts[:, None])
        return np.vstack(rows)

    def fit(self, sample: Sample, setting: Setting) -> ForestTrees:
        return ForestTrees(list(self._grow(sample, setting)))

    def notes(self, sample: Sample, chosen: Setting) -> list[str]:
        note = tr("Each tree of the random forest drew {most} of the {count} zones.")
        return [note.format(most=MOST_ZONES_A_TREE, count=len(sample.y))] if len(sample.y) > MOST_ZONES_A_TREE else []

    def _grow(self, sample: Sample, setting: Setting) -> Iterator[Any]:
        """The very trees of RandomForestRegressor, whose checks and copies cost more than a small tree does."""
        x, zones = np.asfortranarray(sample.x, np.float32), len(sample.y)
        rng = np.random.RandomState(self.seed)
        grower = DecisionTreeRegressor(
            max_depth=setting["max_depth"], max_features=setting["max_features"], random_state=rng
        )
        with config_context(skip_parameter_validation=True, assume_finite=True):
            for seed in rng.randint(np.iinfo(np.int32).max, size=int(setting["n_estimators"])).tolist():
                self.monitor.check()
                rng.seed(seed)
                draws = np.bincount(rng.randint(0, zones, min(zones, MOST_ZONES_A_TREE)), minlength=zones)
                rng.seed(seed)
                yield grower.fit(x, sample.y, sample_weight=draws.astype(float), check_input=False).tree_
