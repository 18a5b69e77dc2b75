"""What the log says of the factor detector's table."""

from collections.abc import Mapping

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from ..text import listing, tr
from .detectors import SIGNIFICANCE


def described(found: Mapping[str, Array], rows: Array) -> str:
    return listing(f"{found['factor'][row]} (q = {found['q'][row]:.3f}, p = {found['p'][row]:.3g})" for row in rows)


def log_findings(found: Mapping[str, Array], monitor: Monitor) -> None:
    names, passed = found["factor"], found["p"] < SIGNIFICANCE
    if passed.any():
        strongest = np.argsort(-found["q"], kind="stable")
        message = tr("Significant at {level}, strongest first: {factors}.")
        monitor.info(message.format(level=SIGNIFICANCE, factors=described(found, strongest[passed[strongest]])))
    else:
        nearest = described(found, np.lexsort((-found["q"], found["p"]))[:3])
        monitor.warn(
            tr("No factor has p under {level}. The nearest: {nearest}.").format(level=SIGNIFICANCE, nearest=nearest)
        )
    if (doubtful := passed != (found["p_shuffled"] < SIGNIFICANCE)).any():
        message = tr(
            "The two tests disagree on {factors}: p is the R package's, which depends on where the target's zero "
            "lies, and p_shuffled does not."
        )
        monitor.info(message.format(factors=listing(names[doubtful])))
    if (flat := found["strata"] < 2).any():
        monitor.info(
            tr("Too few values differ to form strata, so q is 0: {factors}.").format(factors=listing(names[flat]))
        )
    if (crowded := ~flat & (2 * found["strata"] > found["n"])).any():
        message = tr("Most strata hold a single row, so q is high by construction: {factors}.")
        monitor.warn(message.format(factors=listing(names[crowded])))
