"""The kinds of vector source. The algorithms' parameters come from this table, so it imports nothing numerical."""

from dataclasses import dataclass

from ..text import tr


@dataclass(frozen=True)
class VectorKind:
    """`amount` is the parameter of a field that weights features.

    With `amount_prefix`, the weighted factors come beside the plain ones; without, in their place.
    """

    dimension: int
    prefix: str
    label: str
    help: str
    amount: str = ""
    amount_label: str = ""
    amount_help: str = ""
    amount_prefix: str = ""


VECTOR_KINDS = {
    "POINTS": VectorKind(
        0,
        "poi",
        tr("Points of interest"),
        tr("Shops, schools, addresses and the like. Gives points per km², as poi_<class>."),
        "POINTS_WEIGHT_FIELD",
        tr("Weight of each point"),
        tr("A number such as dwellings, summed in place of the count. An empty value adds nothing."),
    ),
    "LINES": VectorKind(1, "line", tr("Roads or other lines"), tr("Gives km per km², as line_<class>.")),
    "LANDUSE": VectorKind(2, "land", tr("Land use"), tr("Gives the share of the cell covered, as land_<class>.")),
    "BUILDINGS": VectorKind(
        2,
        "built",
        tr("Buildings"),
        tr("Footprints. Gives the share of the cell built on, as built_<class>."),
        "HEIGHT_FIELD",
        tr("Floors or height of each building"),
        tr("Adds volume_<class>, the built share weighted by this field. An empty value counts as the median."),
        "volume",
    ),
}
