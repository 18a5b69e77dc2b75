"""Where the fit starts, and how far it may go: each value with its standard deviation.

These are model-labelled judgements of what is usual. A value that no area bears on stays as it is here.
"""

from math import log

Starts = dict[str, tuple[float, float]]


def _plain(group: str, sd: float, **values: float) -> Starts:
    return {f"{group}.{name}": (value, sd) for name, value in values.items()}


def _logs(group: str, sd: float, **values: float) -> Starts:
    return _plain(group, sd, **{name: log(value) for name, value in values.items()})


# fmt: off
MEANS: Starts = {
    # People on a hectare of each class. An unknown class is relative to the mean of the others.
    **_logs(
        "land", 0.6, residential_low=0.5, residential=1, residential_high=2, mixed=1, built_up=0.7, commercial=0.2,
        industrial=0.04, public=0.15, transport=0.03, park=0.02, farmland=0.04, grassland=0.025, forest=0.012,
        wetland=0.008, bare=0.012, water=0.002, unknown=0.7, unclassed=0.5, unclassed_beside_housing=0.06,
    ),
    # People in a building that stands on each class.
    **_logs(
        "land_with_homes", 0.4, residential_low=0.9, residential=1, residential_high=1.2, mixed=0.8, built_up=1,
        commercial=0.3, industrial=0.1, public=0.3, transport=0.2, park=0.3, farmland=0.6, grassland=0.6, forest=0.5,
        wetland=0.4, bare=0.5, water=0.3, unknown=0.8, unclassed=1, unclassed_beside_housing=0.6,
    ),
    # People in a square metre of living space.
    **_logs(
        "buildings", 0.5, house=1, apartments=1.5, residential=1, mixed=0.8, group_quarters=1.5, commercial=0.1,
        industrial=0.03, public=0.08, farm=0.05, outbuilding=0.03, unknown=0.7, unknown_among_homes=0.3,
    ),
    **_logs(
        "lines", 0.5, street=1, main_road=0.6, motorway=0.05, service=0.4, track=0.05, path=0.3, railway=0.05,
        waterway=0.02, unknown=0.6,
    ),
    **_logs(
        "points", 0.4, address=1, place=3, shop=1, food=0.7, school=1, health=1, worship=1, transit=1, leisure=0.5,
        lodging=0.3, office=0.3, utility=0.5, unknown=0.7,
    ),
    # What ground with none of a source gets, relative to the source's mean.
    **_logs("floor", 1, buildings=0.01, settlement=0.02, streets=0.15, main_roads=1.5, points=0.7, few_points=1.5),
    # The living space that is taken to be unmapped: on housing land, and for each km/km² of streets.
    **_logs("unmapped", 0.7, housing=0.08, streets=0.005),
    **_plain("power", 0.1, homes=1, land=1),
    **_plain("power", 0.2, streets_cell=0.25, streets_wide=0.25),
    **_plain("power", 0.2, main_roads_cell=0.15, main_roads_wide=0.3, points=0.35),
    **_plain("effect", 0.2, streets_near=0.3, main_roads_near=0, buildings_near=0, buildings_wide=0),
    **_plain("effect", 0.2, lights_cell=0.5, lights_wide=0.2, lights_lit=0),
    **_plain(
        "beside", 0.25, street=0, main_road=0, motorway=-0.5, service=0, track=0, path=0, railway=-0.4, waterway=-0.1,
        unknown=0,
    ),
    **_plain(
        "fade", 0.15, lines_with_homes=0.15, lines_with_land=0.4, points_with_homes=0.3, points_with_land=0.5,
        lights_with_homes=0.15, lights_with_land=0.6, land_with_lights=0.7,
    ),
}
# fmt: on

# These are positive, and move by factors.
LIVING_SPACE = {
    "shed_m2": 30,
    "hall_m2": 1000,
    "floors_power": 0.7,
    "household_m2": 110,
    "flats_from_floors": 3,
    "low_flats": 0.3,
}
SDS = {
    "known_class": 0.7,
    "unknown_class": 1.2,
    "floor": 1.5,
    "homes_power": 0.035,
    "power": 0.15,
    "context": 0.12,
    "class_effect": 0.3,
    "lights": 0.15,
    "lights_overstated": 0.12,
    "raster": 0.2,
    "zone_noise": 0.22,
    "own_error": 0.3,
}
RESIDUALS = {"short": 0.1, "long": 1.0, "nugget": 0.25}

# Of the error model. Levels and factors are logarithms.
ERRORS: Starts = {
    **_logs("level", 0.4, homes=0.1, buildings=0.25, settlement=0.15, land=0.25, markers=0.5, none=0.8),
    **_logs("within", 0.7, buildings=0.3, land=1),
    "split": (0.7, 0.3),
    "crowding": (0.0, 0.2),
    "own_split": (0.7, 0.2),
    "differences": (0.0, 0.3),
    "slope": (0.2, 0.15),
    "within_slope": (-0.5, 0.4),
    "thinness": (0.4, 0.2),
    "empty": (0.0, 0.3),
    "absolute": (0.0, 0.15),
}
