"""Fields' comments in a file of their own, beside the formats that cannot hold them."""

import json
from dataclasses import replace
from math import isclose
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..tables.numbers import is_numeric, read_numbers
from ..tables.table import Array, Table
from ..text import tr

ENDING = ".fields.json"


def write_comments(path: Path, table: Table) -> None:
    """`table` is as it was written to `path`, with the names that the format left it."""
    if table.comments:
        fields = [
            {"name": name, "comment": comment, "checksum": _checksum(table.columns[name])}
            for name, comment in table.comments.items()
        ]
        Path(f"{path}{ENDING}").write_text(json.dumps({"version": 1, "fields": fields}, indent=1), encoding="utf-8")


def with_stored_comments(table: Table, path: str | None) -> Table:
    """A field is known by its values, so that it can be renamed, and else by its name, so that it can be edited."""
    sidecar = Path(f"{path}{ENDING}")
    if not path or not sidecar.is_file():
        return table
    try:
        stored = json.loads(sidecar.read_text(encoding="utf-8"))["fields"]
        waiting = {field["name"].casefold(): (str(field["comment"]), float(field["checksum"])) for field in stored}
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(tr("{path} is damaged; restore it or delete it.").format(path=sidecar.name)) from error
    checksums, comments = {name: _checksum(values) for name, values in table.columns.items()}, {}
    for by_name, by_values in ((True, True), (False, True), (True, False)):
        for name in (name for name in table.columns if name not in comments):
            for old in [name.casefold()] if by_name else list(waiting):
                if old in waiting and (not by_values or isclose(checksums[name], waiting[old][1], rel_tol=1e-9)):
                    comments[name] = waiting.pop(old)[0]
                    break
    return replace(table, comments={**comments, **table.comments})


def _checksum(values: Array) -> float:
    """The same for rows in any order, and nearly so once a format has rounded them."""
    try:
        numbers = read_numbers(values, str) if is_numeric(values) else np.empty(0)
    except InputError:
        return 0
    return float(np.nansum(np.log1p(np.abs(numbers))))
