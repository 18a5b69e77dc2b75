"""Finding one zone on several rows that each repeat its count, in a layer whose id field is not named."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd
import shapely

from ..errors import InputError
from ..tables.labels import label_codes
from ..tables.table import Array, Table
from ..text import listing, tr

# A layer is refused for equal counts alone only if chance would give them in fewer layers than this.
_BY_CHANCE = 1e-3


def check_zones_apart(table: Table, shapes: Array, counts: Mapping[str, Array]) -> None:
    """Refuse rows that look like parts or copies of one zone. `counts` are the fields of people, by name."""
    frame = pd.DataFrame(dict(counts))
    peopled = (frame > 0).any(axis=1).to_numpy() & shapely.is_geometry(shapes)
    if not frame[peopled].duplicated().any():
        return
    rows = np.flatnonzero(peopled)
    same_count = frame[peopled].groupby(list(frame), dropna=False).ngroup().to_numpy()
    people, shapes = frame[peopled].max(axis=1).to_numpy(), shapes[rows]
    fields = {name: values[rows] for name, values in table.columns.items() if name not in counts}
    labels = {name: label_codes(values) for name, values in fields.items() if _could_be_id(values)}
    has_own_names = any(
        len(names) == len(rows) and fields[name].dtype.kind == "O" for name, (_, names) in labels.items()
    )

    for field, (codes, names) in labels.items():
        if repeated := _repeated_labels(codes, names, same_count, people, shapes, has_own_names):
            message = tr(
                "Zone {zones} is on several rows of {layer} that repeat its count, so its people would be counted "
                "twice; dissolve the layer by {field}, or set ZONE_ID_FIELD if each row has its own count."
            )
            raise InputError(message.format(zones=listing(repeated), layer=table.name, field=field))
    alike = next(_copies(shapes, same_count), None)
    if alike is None and not has_own_names:
        alike = next(_islands(shapes, same_count, people), None)
    if alike is not None:
        message = tr(
            "Rows {rows} of {layer} look like one zone that repeats its count of {count:g}, so its people would be "
            "counted twice; dissolve them, or set ZONE_ID_FIELD if each row has its own count."
        )
        raise InputError(message.format(rows=listing(rows[alike] + 1), layer=table.name, count=people[alike[0]]))


def _could_be_id(values: Array) -> bool:
    return values.dtype.kind in "Oiu" or (values.dtype.kind == "f" and not (np.nan_to_num(values) % 1).any())


def _repeated_labels(
    codes: Array, names: list[str | None], same_count: Array, people: Array, shapes: Array, has_own_names: bool
) -> list[str | None]:
    """The labels that are on several rows, if the field behaves as the zones' id: one count to each label."""
    named = np.array([name is not None for name in names])[codes]
    counts_of_label = pd.Series(same_count[named]).groupby(codes[named]).agg(["size", "nunique"])
    repeated = counts_of_label.index[counts_of_label["size"] > 1]
    if named.mean() < 0.5 or repeated.empty or counts_of_label["nunique"].max() > 1:
        return []
    numbers = pd.to_numeric(pd.Series(names, dtype=object), errors="coerce").to_numpy(float)[codes]
    if pd.DataFrame({"number": numbers, "people": people}).corr("spearman").iloc[0, 1] > 0.9:
        return []  # a copy of the count, or worked out from it
    # Neighbours with one label and one count may be a class of zones, unless most labels are on one row.
    is_id = not has_own_names and len(counts_of_label) > max(named.sum() / 2, 2) and len(set(same_count)) > 2
    if is_id or not any(_any_adjoin(shapes[codes == code]) for code in repeated):
        return [names[code] for code in repeated]
    return []


def _copies(shapes: Array, same_count: Array) -> Iterator[Array]:
    """Rows with the same count on the same ground."""
    described = pd.DataFrame(np.column_stack([same_count, shapely.bounds(shapes).round(2)]))
    for rows in described[described.duplicated(keep=False)].groupby(list(described)).groups.values():
        if shapely.equals(shapes[rows[0]], shapes[rows[1]]):
            yield np.asarray(rows)


def _islands(shapes: Array, same_count: Array, people: Array) -> Iterator[Array]:
    """Consecutive rows with one count, as splitting a zone into single parts leaves them: apart, and unlike in size."""
    distinct = np.unique(people)
    rounded_to = max(np.gcd.reduce(distinct.astype(np.int64)), 1) if len(distinct) > 1 else 1
    runs = np.split(np.arange(len(shapes)), np.flatnonzero(np.diff(same_count)) + 1)
    first_rows = np.array([rows[0] for rows in runs])
    for rows in (rows for rows in runs if len(rows) > 1):
        elsewhere = np.sum(same_count[first_rows] == same_count[rows[0]]) - 1
        chance = max(rounded_to / people[rows[0]], elsewhere / len(runs))
        if len(runs) * min(chance, 1) ** (len(rows) - 1) < _BY_CHANCE:
            area = shapely.area(shapes[rows])
            if area.max() > 2 * area.min() and not _any_adjoin(shapes[rows]):
                yield rows


def _any_adjoin(shapes: Array) -> bool:
    """Whether two of them share a stretch of border, which the parts of one zone do not."""
    first, second = shapely.STRtree(shapes).query(shapes)
    return bool(shapely.relate_pattern(shapes[first], shapes[second], "F***1****").any())
