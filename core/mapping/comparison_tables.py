"""A comparison of models as the tables that users get."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from ..models.zone_means import ZoneMeansModel
from ..scores import METRICS, Scores, error_class_shares, relative_error
from ..tables.table import Array, Table, objects, stack
from ..text import tr
from .comparison import Assessment, Comparison
from .fields import COEFFICIENTS, DENSITIES, ERROR_CLASS_FIELDS, RANKING, RANKING_TEXTS


def error_class_names() -> list[str]:
    return [tr("under -30%"), tr("within ±30%"), tr("over +30%")]


def density_class_names(edges: Sequence[float]) -> list[str]:
    between = [tr("{low:,.0f} to {high:,.0f}").format(low=low, high=high) for low, high in pairwise(edges)]
    return [tr("under {high:,.0f}").format(high=edges[0]), *between, tr("over {low:,.0f}").format(low=edges[-1])]


def ranking(comparison: Comparison) -> Table:
    """A row for each model, the failed ones last."""
    rows = [_row(assessment) for assessment in comparison.assessments]
    rows += [{"model": model, "failure": reason} for model, reason in comparison.failures.items()]
    classes = density_class_names(comparison.assessments[0].overview.density_classes)
    aliases = dict(zip(ERROR_CLASS_FIELDS, error_class_names(), strict=True))
    aliases |= {f"cells_{number}": name for number, name in enumerate(classes, 1)}
    return replace(_table(rows, dict.fromkeys(rows[0], float) | RANKING | RANKING_TEXTS), aliases=aliases)


def predictions(comparison: Comparison, zones_layer: Table, learned_from: Array | None) -> Table:
    """A row for each zone and model. `learned_from` are the zones that the densities are of; None if elsewhere."""
    tables = []
    for assessment in comparison.assessments:
        zones, densities = assessment.decomposition.zones, np.full((3, len(assessment.decomposition.zones)), np.nan)
        if learned_from is not None:
            densities[:, learned_from] = [assessment.density, assessment.held_out, assessment.fitted]
        columns = {"zone": zones.names, "model": objects([assessment.model] * len(zones)), "census": zones.population}
        columns |= assessment.decomposition.zone_errors()
        columns |= dict(zip((*DENSITIES, "fit_density"), densities, strict=True))
        tables.append(
            Table(columns, np.asarray(zones_layer.wkb)[zones.row], zones_layer.crs).rows(np.argsort(zones.row))
        )
    return stack(tables)


def coefficients(assessments: Sequence[Assessment]) -> Table:
    """Linear models' coefficients on factors scaled to [0, 1], and other models' shares of gain."""
    rows: list[dict[str, Any]] = []
    for assessment in assessments:
        for stratum in assessment.decomposition.fit.strata:
            slopes = stratum.fitted.coefficients if isinstance(stratum.fitted, ZoneMeansModel) else {}
            gains, ours = stratum.fitted.importance, dict[str, Any](model=assessment.model, zone_class=stratum.label)
            rows += [
                ours | {"factor": factor, "coefficient": slopes.get(factor), "importance": gains.get(factor)}
                for factor in list(slopes or gains)
            ]
    return _table(rows, COEFFICIENTS)


def _row(assessment: Assessment) -> dict[str, Any]:
    result, row = assessment.decomposition, dict[str, Any](model=assessment.model)
    row["expected_misplaced"] = assessment.expected_misplaced
    row["misplaced"], row["by_area"] = (scores.misplaced for scores in result.merged_scores)
    census = result.zones.population
    pairs = {"": (assessment.held_out, assessment.density), "fit_": (assessment.fitted, assessment.density)}
    for prefix, (estimate, truth) in (pairs | {"sum_": (result.unrescaled, census)}).items():
        if estimate is not None and truth is not None:
            scores = Scores.of(estimate, truth)
            row |= {prefix + metric: getattr(scores, metric) for metric in METRICS}
    row["zero_zones"] = int((census == 0).sum())
    row |= dict(zip(ERROR_CLASS_FIELDS, error_class_shares(relative_error(result.unrescaled, census)), strict=True))
    row |= {f"cells_{number}": share for number, share in enumerate(assessment.overview.class_shares, 1)}
    return row | {"seconds": assessment.seconds, "settings": result.settings}


def _table(rows: Sequence[Mapping[str, Any]], types: Mapping[str, type]) -> Table:
    columns = {name: objects([row.get(name) for row in rows]) for name in types}
    return Table({name: values if types[name] is str else values.astype(float) for name, values in columns.items()})
