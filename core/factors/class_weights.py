"""The user's own relative densities of classes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..errors import InputError
from ..monitor import Monitor
from ..tables.covariates import UNDERSTOOD, Covariate
from ..text import listing, tr


def with_weights(
    covariates: Sequence[Covariate], weights: Mapping[str, float], monitor: Monitor
) -> tuple[Covariate, ...]:
    """A class is named as its layer has it, or as we understand it, in any letter case; a layer of one, by name."""
    if not weights:
        return tuple(covariates)
    typed = {name.casefold(): name for name in weights}
    weighted, used = [], set()
    for each in covariates:
        names = [each.label, each.alias, each.understood] if each.label else [each.source, each.understood]
        matches = [name if name in weights else typed.get(name.casefold()) for name in names if name]
        match = next(filter(None, matches), None) if each.role in UNDERSTOOD else None
        weighted.append(each if match is None else replace(each, weight=weights[match]))
        used.add(match)
    unused = [name for name in weights if name not in used]
    if len(unused) == len(weights):
        classes = dict.fromkeys(each.label for each in covariates if each.label)
        message = tr("No class in CLASS_WEIGHTS is one of the sources', which are: {classes}; check the class fields.")
        raise InputError(message.format(classes=listing(classes, 20) or "-"))
    applied = listing((f"{name} {weight:g}" for name, weight in weights.items() if name in used), 20)
    monitor.info(tr("Your weights are used: {weights}.").format(weights=applied))
    if unused:
        monitor.warn(tr("No source has these classes of CLASS_WEIGHTS: {classes}.").format(classes=listing(unused)))
    return tuple(weighted)
