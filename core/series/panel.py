"""Every region's yearly series, as one array."""

from dataclasses import dataclass, field

from ..tables.table import Array


@dataclass(frozen=True)
class Origin:
    """Where a panel came from. The arrays have an item for each year that a row of the table gives a region."""

    region_fields: list[str]
    regions: Array  # places among the panel's
    years: Array
    rows: Array  # counted from the table's first


@dataclass(frozen=True)
class Panel:
    """`values` is float, (regions, years, names), with NaN for missing.

    Gaps are left for the forecasters to fill, so that their backtests see no future.
    """

    regions: list[str]  # sorted, as typed
    years: Array  # every calendar year from the first to the last
    names: list[str]  # the input's field names: the population, then the variables
    values: Array
    labels: dict[str, list[str | None]] = field(default_factory=dict)  # by field, one per region
    # Each name of the table's fields, a yearly column's too: its place in `names`, or None if it was not asked for.
    places: dict[str, int | None] = field(default_factory=dict)
    origin: Origin | None = None
