"""The kinds of vector source. The algorithms' parameters come from this table, so it imports nothing numerical."""

from dataclasses import dataclass

from ..tables.covariates import Measure, Role
from ..text import tr

NO_FIELD = "-"  # as a field parameter's value, where leaving it unset would have one found


@dataclass(frozen=True)
class VectorKind:
    """`parameter` takes the layer, and `amount` a field that weights its features."""

    parameter: str
    role: Role
    measure: Measure
    dimension: int
    prefix: str
    label: str
    help: str
    amount: str = ""
    amount_label: str = ""
    amount_help: str = ""


BUILDINGS = VectorKind(
    "BUILDINGS",
    "buildings",
    "share",
    2,
    "built",
    tr("Buildings"),
    tr(
        "Footprints. Gives the share of the cell built on, as built_<class>, and the room for residents that the "
        "buildings' sizes suggest, as living_<class>."
    ),
    "HEIGHT_FIELD",
    tr("Floors or height of each building"),
    tr(
        "Adds volume_<class>, the built share weighted by this field. Text such as 12 m or 2;3 is fine. An empty "
        "value counts as the median of its class."
    ),
)
LANDUSE = VectorKind(
    "LANDUSE", "land", "share", 2, "land", tr("Land use"), tr("Gives the share of the cell covered, as land_<class>.")
)
LINES = VectorKind(
    "LINES", "lines", "length", 1, "line", tr("Roads or other lines"), tr("Gives km per km², as line_<class>.")
)
POINTS = VectorKind(
    "POINTS",
    "points",
    "count",
    0,
    "poi",
    tr("Points of interest"),
    tr("Shops, schools, addresses and the like. Gives points per km², as poi_<class>."),
    "POINTS_WEIGHT_FIELD",
    tr("Weight of each point"),
    tr("A number such as dwellings, summed in place of the count. An empty value adds nothing."),
)
VECTOR_KINDS = {kind.role: kind for kind in (POINTS, LINES, LANDUSE, BUILDINGS)}

# The understood classes of every role, as users read them.
CLASS_TITLES = {
    "house": tr("houses"),
    "apartments": tr("flats"),
    "residential": tr("homes"),
    "residential_low": tr("homes at low density"),
    "residential_high": tr("homes at high density"),
    "mixed": tr("homes mixed with other uses"),
    "group_quarters": tr("dormitories and care homes"),
    "built_up": tr("built-up land"),
    "commercial": tr("shops and offices"),
    "industrial": tr("industry"),
    "public": tr("public services"),
    "farm": tr("farm buildings"),
    "outbuilding": tr("sheds and garages"),
    "transport": tr("transport"),
    "park": tr("parks"),
    "farmland": tr("farmland"),
    "grassland": tr("grass and scrub"),
    "forest": tr("forest"),
    "wetland": tr("wetland"),
    "bare": tr("bare or vacant land"),
    "water": tr("water"),
    "motorway": tr("motorways"),
    "main_road": tr("main roads"),
    "street": tr("streets"),
    "service": tr("service roads"),
    "track": tr("tracks"),
    "path": tr("paths"),
    "railway": tr("railways"),
    "waterway": tr("waterways"),
    "address": tr("addresses"),
    "place": tr("villages and towns"),
    "shop": tr("shops"),
    "food": tr("food and drink"),
    "school": tr("schools"),
    "health": tr("health care"),
    "worship": tr("places of worship"),
    "transit": tr("stops and stations"),
    "leisure": tr("leisure"),
    "lodging": tr("hotels"),
    "office": tr("offices"),
    "utility": tr("utilities and street furniture"),
}
