"""A synthetic city whose true population is known block by block, for the demo."""

import numpy as np
import shapely

from .cohorts.ages import aged, grouped, standard_survival
from .cohorts.constants import Constants
from .geometry.projection import as_wkt
from .tables.table import Array, Table, objects

_CRS, _CENTRE = "EPSG:32630", np.array([420_000.0, 5_000_000.0])  # at sea, so that nobody takes it for a real place
_RADIUS, _ZONES, _CLINICS, _YEARS = 3600, 90, 8, np.arange(2005, 2025)
# Land use: buildings per hectare, their side in metres, floors, people per 100 m² of floor, shops per hectare.
_USES = {
    "apartments": (4, 22, 5, 1.6, 0.5),
    "houses": (9, 10, 1.5, 2.0, 0.06),
    "commercial": (3, 28, 4, 0.2, 2.5),
    "industrial": (1.2, 45, 1, 0, 0.1),
    "park": (0.1, 8, 1, 0, 0.02),
    "farmland": (0.08, 14, 1, 1.0, 0),
}


def synthetic_city(seed: int = 0) -> dict[str, Table]:
    """Layers by the parameter that each feeds; TRUTH has the blocks' people, and HISTORY and AGES the past."""
    rng = np.random.default_rng(seed)
    along = np.linspace(-1.3, 1.3, 80)
    river = shapely.linestrings(
        _RADIUS * np.column_stack([along, 0.16 * np.sin(4 * along) + 0.25 * along - 0.1])
    ).buffer(80)
    plots, sites = _plots(rng)
    blocks, remoteness = shapely.difference(plots, river), np.hypot(*sites.T) / _RADIUS
    use = _uses(rng, sites, remoteness)
    per_hectare, side, floors, crowding, shops = np.array([_USES[name] for name in use]).T

    homes, block = _scatter(rng, shapely.buffer(blocks, -(6 + side / 2)), per_hectare * shapely.area(blocks) / 1e4)
    half = side[block, None] * rng.uniform(0.35, 0.65, (len(block), 2))
    buildings, storeys = shapely.box(*(homes - half).T, *(homes + half).T), 1 + rng.poisson(floors[block] - 1)
    floor_area = np.bincount(block, shapely.area(buildings) * storeys, len(blocks))
    people = rng.poisson(floor_area / 100 * crowding * rng.lognormal(0, 0.25, len(blocks)))
    places, _ = _scatter(rng, blocks, shops * shapely.area(blocks) / 1e4)
    kinds = rng.choice(["shop", "restaurant", "office", "school"], len(places), p=[0.45, 0.3, 0.2, 0.05])

    seats = sites[rng.choice(len(sites), _ZONES, replace=False)]
    zone = np.linalg.norm(sites[:, None] - seats, axis=2).argmin(axis=1)
    zones = objects([shapely.union_all(plots[zone == number]) for number in range(_ZONES)])
    ids, totals = objects([f"Z{number + 1:02}" for number in range(_ZONES)]), np.bincount(zone, people).astype(int)
    streets = shapely.get_parts(shapely.difference(shapely.union_all(shapely.boundary(plots)), river))
    main = shapely.covers(shapely.union_all(shapely.boundary(zones)).buffer(1), streets)
    seat_remoteness = np.hypot(*seats.T) / _RADIUS
    past = _past(rng, totals, seat_remoteness)
    clinics = sites[rng.choice(np.flatnonzero(people > 0), _CLINICS, replace=False)]
    return {
        "ZONES": _layer(zones, zone_id=ids, population=totals),
        "POINTS": _layer(shapely.points(places), category=kinds.astype(object)),
        "LINES": _layer(streets, category=np.where(main, "main", "local").astype(object)),
        "LANDUSE": _layer(np.append(blocks, river & shapely.union_all(plots)), category=objects([*use, "water"])),
        "BUILDINGS": _layer(buildings, floors=storeys),
        "TRUTH": _layer(plots, zone_id=ids[zone], population=people),
        "HISTORY": _long_table(past, region=ids, year=_YEARS),
        "AGES": _censuses(ids, synthetic_ages(past, 1 - seat_remoteness.clip(0, 1), rng)),
        "CLINICS": _layer(
            shapely.points(clinics), name=objects([f"Clinic {number + 1}" for number in range(_CLINICS)])
        ),
    }


def _plots(rng: np.random.Generator) -> tuple[Array, Array]:
    """Polygons that tile the city, smaller toward its centre, and a point in each."""
    lattice = np.indices((45, 45)).reshape(2, -1).T / 22 - 1 + rng.normal(0, 0.008, (45 * 45, 2))
    sites = lattice * (0.75 + 0.45 * np.hypot(*lattice.T))[:, None] * _RADIUS
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(sites)))
    sites = shapely.get_coordinates(shapely.centroid(cells))
    within = np.hypot(*sites.T) < _RADIUS * (0.9 + 0.1 * np.sin(3 * np.arctan2(*sites.T)))
    return cells[within], sites[within]


def _uses(rng: np.random.Generator, sites: Array, remoteness: Array) -> list[str]:
    """In patches: each block follows the nearest of some scattered sites, whose use goes by their remoteness."""
    leaders = rng.choice(len(sites), 330, replace=False)
    far = remoteness[leaders, None]
    odds = np.hstack(
        [5 * (1 - far) ** 2, 1 + 3 * far * (1 - far), 4 * (1 - far) ** 6 + 0.1, 0.5 * far, 0.5 + 0 * far, 5 * far**5]
    )
    chosen = (rng.exponential(size=odds.shape) / odds).argmin(axis=1)
    return [list(_USES)[use] for use in chosen[np.linalg.norm(sites[:, None] - sites[leaders], axis=2).argmin(axis=1)]]


def _scatter(rng: np.random.Generator, shapes: Array, expected: Array) -> tuple[Array, Array]:
    """About `expected` points in each shape, and each point's shape."""
    boxes = np.nan_to_num(shapely.bounds(shapes))
    sides = boxes[:, 2:] - boxes[:, :2]
    owner = np.repeat(np.arange(len(shapes)), rng.poisson(expected * sides.prod(axis=1) / (shapely.area(shapes) + 1)))
    xy = boxes[owner, :2] + sides[owner] * rng.random((len(owner), 2))
    inside = shapely.contains_xy(shapes[owner], *xy.T)
    return xy[inside], owner[inside]


def _past(rng: np.random.Generator, totals: Array, remoteness: Array) -> Array:
    """The edge grows and the centre shrinks a little, up to today's totals."""
    drift = 0.03 * remoteness - 0.006 + rng.normal(0, 0.004, len(totals))
    growth = drift[:, None] + rng.normal(0, 0.004, (len(totals), len(_YEARS))) + rng.normal(0, 0.002, len(_YEARS))
    level = np.cumsum(growth, axis=1)
    return np.asarray(np.round(totals[:, None] * np.exp(level - level[:, -1:])).astype(int))


def synthetic_ages(totals: Array, youth: Array, rng: np.random.Generator) -> Array:
    """Whole people (regions, years, sexes, ages to 90+) that add up to `totals` (regions, years).

    Each year they age, die, give birth and move by chance. Regions draw young adults by their `youth`, from 0 to 1,
    and all begin with a baby boom in its fifties.
    """
    age, survival, leaving = np.arange(91), standard_survival(2, 91), Constants().mobility_by_age(91)
    young, boom = np.exp(-(((age - 22) / 5) ** 2)), np.exp(-(((age - 52) / 10) ** 2))
    usual = survival.cumprod(1) * (1 + 0.5 * boom) * (0.8 + 2 * youth[:, None, None] ** 2 * young)

    def drawn(counts: Array, odds: Array) -> Array:
        shares = odds.reshape(len(odds), -1) / odds.sum((1, 2))[:, None]
        return np.asarray(rng.multinomial(counts, shares)).reshape(odds.shape)

    years = [drawn(totals[:, 0], usual)]
    for total in totals.T[1:]:
        people = aged(years[-1])
        people[..., 0] = rng.poisson(0.04 * people[:, :1, 22:42].sum(-1), people.shape[:2])
        people = rng.binomial(people, survival * (1 - leaving))
        for row in np.flatnonzero(people.sum((1, 2)) > total):
            people[row] = rng.multivariate_hypergeometric(people[row].ravel(), total[row]).reshape(2, -1)
        years.append(people + drawn(total - people.sum((1, 2)), usual * leaving))
    return np.stack(years, 1)


def _censuses(ids: Array, people: Array) -> Table:
    """Every fifth year up to the last, in five-year groups."""
    starts, years = np.arange(0, 86, 5), np.arange(len(_YEARS))[::-5][::-1]
    ages, sexes = objects([*(f"{start}-{start + 4}" for start in starts[:-1]), "85+"]), objects(["female", "male"])
    return _long_table(grouped(people[:, years], starts), region=ids, year=_YEARS[years], sex=sexes, age=ages)


def _long_table(people: Array, **axes: Array) -> Table:
    places = np.indices(people.shape).reshape(people.ndim, -1)
    labels = {name: values[place] for (name, values), place in zip(axes.items(), places, strict=True)}
    return Table(labels | {"population": people.ravel()})


def _layer(shapes: Array, **columns: Array) -> Table:
    table = Table(columns, shapely.to_wkb(shapely.transform(shapes, lambda xy: xy + _CENTRE)), as_wkt(_CRS))
    return table.rows(~shapely.is_empty(shapes))
