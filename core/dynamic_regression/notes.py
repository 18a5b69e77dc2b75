"""What users should know about a region's result, and the log of that."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from ..monitor import Monitor
from ..text import listing, tr
from .outlook import fields_of
from .results import Results, Study
from .selection import refit_objection
from .settings import Settings

_MOST_LOGGED = 30


def remarks(study: Study, fields: Sequence[str], settings: Settings) -> Iterator[str]:
    if settings.order not in (None, study.final.order):
        yield tr("The series is too short for ORDER, so a lower order is chosen by AIC.")
    if objection := refit_objection(study.final, study.history, settings.signs, fields):
        yield tr("Refitted on all years, {objection}: that effect is not stable.").format(objection=objection)
    used = fields_of(study.final.terms)
    planned = np.flatnonzero(np.isfinite(study.history.scenario[0])).tolist()
    if ignored := [fields[number] for number in planned if number not in used]:
        message = tr("The scenario for {fields} has no effect on the chosen model; turn SEARCH off to fix the terms.")
        yield message.format(fields=listing(ignored))
    if open_ended := [fields[number] for number in used if np.isnan(study.history.scenario[-1, number])]:
        message = tr("Where no scenario gives them, these are forecast, and their error is in the intervals: {fields}.")
        yield message.format(fields=listing(open_ended))


def log_notes(results: Results, monitor: Monitor) -> None:
    regions_by_note = defaultdict(list)
    for study in results.studies:
        for note in study.history.notes:
            regions_by_note[note].append(study.region)
    commonest = sorted(regions_by_note.items(), key=lambda item: -len(item[1]))
    for note, regions in commonest[:_MOST_LOGGED]:
        monitor.info(f"{listing(regions, 5)}: {note}")
    if len(commonest) > _MOST_LOGGED:
        monitor.info(tr("{count} more notes are in SUMMARY.").format(count=len(commonest) - _MOST_LOGGED))
    if results.failures:
        message = tr("These regions have no population in any year, and get no forecast: {regions}.")
        monitor.warn(message.format(regions=listing(results.failures)))
