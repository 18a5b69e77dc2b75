"""The terms that each kind of source adds to the default model, and which of the priors each starts from.

The best sign of homes leads: buildings, a settlement raster or addresses; else land use that marks housing; else
nothing. The other sources then repeat much of what it says, so their terms are faded.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import log, sqrt

import numpy as np

from ..factors.living_space import HOMES
from ..tables.table import Array
from . import shapes
from .context import wide_km2
from .formula import Formula, Mixture, Parameter, Term
from .survey import HOUSING, Survey

_LEADS = {"buildings": "homes", "settlement": "homes", "land": "land"}
_NOBODY = 1e-9  # the rate of a class that the user weights 0
# The brightest ground of this extent counts alike: a city's centre is no denser than its inner suburbs.
_BRIGHTEST_KM2 = 30
# People per km²: of a town, and of the country for which the lights' priors hold as they stand.
_TOWN, _USUAL_COUNTRY = 10_000, 200
_LEAST_CONTRAST, _MOST_CONTRAST = 0.4, 1.5
_MANY_STREETS = 0.2  # with less of their length in streets, the roads are taken to be the main ones alone
# Around a cell with less living space than this, in m² per m², the buildings may be missing from the data.
_FEW_BUILDINGS = {"housing": 0.012, "streets": 0.004}
_GRID_OF_STREETS = 5.0  # km per km²
# Effects of overlapping classes multiply, so beyond this many of a kind they share one prior variance.
_MANY_CLASSES, _MANY_RASTERS = 20, 4
_SPARSE = 1 / 3  # of the length of the commonest class of lines
_BARRIERS = ("motorway", "railway", "waterway")
_STEADY_POINTS = 20  # within a cell's surroundings


class Terms:
    """Builds `formula`. `rate_of` has the parameter of each class of buildings and land, by the covariate's place.

    `unclassed_of` has that of the ground which a land source leaves blank, by the place of its first class.
    """

    def __init__(self, survey: Survey, means: Mapping[str, float]) -> None:
        self.survey, self.means, self.covariates = survey, means, survey.covariates
        self.rate_of, self.unclassed_of, self.ground_rate = dict[int, int](), dict[int, int](), 0
        self._parameters, self._mixtures, self._effects = list[Parameter](), list[Mixture](), list[Term]()
        self.land = survey.sources("land")
        self.lead = _LEADS.get(survey.best_source, "none")
        if self.lead == "homes":
            self._add_homes()
        for places in self.land:
            self._add_land(places)
        self._add_lines()
        self._add_points()
        self._add_lights()
        self._add_other_rasters()
        fill = survey.mean.astype(np.float32)
        self.formula = Formula(tuple(self._parameters), tuple(self._mixtures), tuple(self._effects), fill)

    @property
    def of_lights(self) -> list[int]:
        """The parameters of the night lights' effects."""
        return [place for place, parameter in enumerate(self._parameters) if parameter.sd == "lights"]

    def open_rates(self, places: Sequence[int]) -> tuple[list[float], float]:
        """Where no building says more: the prior rates of a land source's classes, and of its blank ground."""
        rates, unclassed = self._land_priors(places, "land")
        return [np.exp(each.prior_mean(self.means)) for each in rates], np.exp(unclassed.prior_mean(self.means))

    def _add_homes(self) -> None:
        """Each source is scaled to an equal share of 1, so that one makes up for what another lacks."""
        survey = self.survey
        buildings = [
            survey.measured(name, "living_space", "floor_area", "volume", "share") for name in survey.building_sources
        ]
        others = [*survey.sources("settlement"), *([survey.addresses] if survey.addresses else [])]
        terms, share = [], 1 / (len(buildings) + len(others))
        for places in buildings:
            terms += self._building_terms(places, share)
        for counts in others:
            rate, scale = self._add(Parameter(sd="known_class")), share / survey.mean[list(counts)].sum()
            terms += [Term(rate, partial(shapes.amount, place, scale), (place,)) for place in counts]
        self.ground_rate = self._add(Parameter(("floor.buildings" if buildings else "floor.settlement",), "floor"))
        terms.append(Term(self.ground_rate, self._open_ground()))
        self._add_mixture(terms, Parameter(("power.homes",), "homes_power"))

    def _building_terms(self, places: tuple[int, ...], share: float) -> list[Term]:
        survey, present = self.survey, self.survey.present(places)
        source = self.covariates[places[0]].source
        # Mappers tag the same house either way. The more homes they have tagged, the more the tag says.
        if survey.is_mostly_typed(source):
            names = {None: "unknown_among_homes", "house": "residential"}
            rates = [self._class_prior(place, "buildings", names) for place in present]
        else:
            rates = [self._among_untyped(place, places) for place in present]
        scale = share / np.dot(np.exp([rate.prior_mean(self.means) for rate in rates]), survey.mean[present])
        self.rate_of |= dict(zip(present, map(self._add, rates), strict=True))
        terms = [Term(self.rate_of[place], partial(shapes.amount, place, scale), (place,)) for place in present]
        if (floors := survey.measured(source, "floor_area", "volume")) and (ground := survey.measured(source, "share")):
            self._add_effect(partial(shapes.log_ratio, floors, ground, 0.01), Parameter(sd="context"), floors)
        for reach in ("near", "wide"):
            if (around := survey.around(places, reach, is_total=True)) is not None:
                crowding = partial(shapes.logarithm, around, 1 / survey.usual(around), 1)
                self._add_effect(crowding, Parameter((f"effect.buildings_{reach}",), "context"), present)
        return terms + self._unmapped_terms(places, scale)

    def _among_untyped(self, place: int, places: tuple[int, ...]) -> Parameter:
        """A class's prior where few homes are tagged. Most of the untagged are then homes too, of any size.

        So the living space of tagged homes is put on their scale, floor area for floor area.
        """
        survey, covariate = self.survey, self.covariates[place]
        prior = self._class_prior(place, "buildings", {"residential": "house"})
        floors = survey.measured(covariate.source, "floor_area", "volume", "share")
        space, area = (
            np.array([survey.amount_of(each, [None]), survey.amount_of(each, [covariate.understood])])
            for each in (places, floors)
        )
        if covariate.understood not in HOMES or covariate.weight is not None or not (space * area).all():
            return prior
        untyped, typed = space / area
        return replace(prior, offset=log(untyped / typed))

    def _unmapped_terms(self, buildings: tuple[int, ...], scale: float) -> list[Term]:
        """Housing land and grids of streets with no building near are where the buildings have not been mapped."""
        survey, around = self.survey, self.survey.around(buildings, "wide", is_total=True)
        housing = [place for places in self.land for place in places if self.covariates[place].understood in HOUSING]
        lines = [place for places in survey.sources("lines") for place in places]
        streets = [survey.around([place], "wide") for place in lines if self.covariates[place].understood == "street"]
        if survey.mean[housing].sum() > survey.mean[list(buildings)].sum():  # housing is mapped, and is the surer sign
            streets = []
        signs = {
            "housing": (housing, 0.1),
            "streets": ([each for each in streets if each is not None], _GRID_OF_STREETS),
        }
        return [
            Term(
                self._add(Parameter((f"unmapped.{name}",), "floor")),
                partial(shapes.unmapped, places, half, scale, around, _FEW_BUILDINGS[name]),
            )
            for name, (places, half) in signs.items()
            if places and around is not None
        ]

    def _open_ground(self) -> Callable[[Array], Array]:
        """Where people live who are in no known home: by the first land source, with a mean of 1."""
        if not self.land:
            return partial(shapes.constant, 1)
        places, (rates, unclassed) = self.land[0], self.open_rates(self.land[0])
        mean = float(shapes.land_mix(places, rates, unclassed, self.survey.mean[:, None])[0])
        return partial(shapes.land_mix, places, [rate / mean for rate in rates], unclassed / mean)

    def _add_land(self, places: tuple[int, ...]) -> None:
        rates, unclassed = self._land_priors(places, "land_with_homes" if self.lead == "homes" else "land")
        self.rate_of |= dict(zip(places, map(self._add, rates), strict=True))
        self.unclassed_of[places[0]] = self._add(unclassed)
        terms = [
            Term(self.rate_of[place], partial(shapes.amount, place, 1), (place,))
            for place in self.survey.present(places)
        ]
        terms.append(Term(self.unclassed_of[places[0]], partial(shapes.unclassed, places)))
        understood = [each for each in self.land if any(self.covariates[place].understood for place in each)]
        if self._is_weighted(places):
            power = Parameter(offset=1)
        elif places in understood:
            fade = ("fade.land_with_lights",) if self.survey.sources("lights") else ()
            power = Parameter(("power.land", *fade), "power", scale=1 / sqrt(len(understood)))
        else:
            power = Parameter(sd="power", offset=1)
        self._add_mixture(terms, power)

    def _land_priors(self, places: Sequence[int], table: str) -> tuple[list[Parameter], Parameter]:
        """Of each class, and of the blank ground. An unknown class starts near the mean of the rest."""
        survey = self.survey
        blank = max(1 - survey.mean[list(places)].sum(), 0) + 1e-3
        if not survey.marks_housing(places):
            unclassed = Parameter((f"{table}.unclassed",), "unknown_class")
        else:  # the more blank ground there is beside the housing, the emptier it is
            thinning = min(log(survey.amount_of(places, HOUSING) / blank) / 2, 0) if table == "land" else 0
            unclassed = Parameter((f"{table}.unclassed_beside_housing",), "unknown_class", thinning)
        known = [place for place in places if self.covariates[place].understood]
        rates = [unclassed, *(Parameter((f"{table}.{self.covariates[place].understood}",)) for place in known)]
        logs = [rate.prior_mean(self.means) for rate in rates]
        usual = log(np.average(np.exp(logs), weights=[blank, *survey.mean[known].clip(0)]))
        return [self._class_prior(place, table, unknown_offset=usual) for place in places], unclassed

    def _add_lines(self) -> None:
        """Zones cannot tell if people live on a road or around it. Of a sparse class they correct only the latter."""
        survey, sources = self.survey, self.survey.sources("lines")
        if not (places := [place for places in sources for place in survey.present(places)]):
            return
        mean, shared = survey.mean[places].sum(), _shared(len(places), _MANY_CLASSES)
        network = "streets" if survey.amount_of(places, ["street"]) > _MANY_STREETS * mean else "main_roads"
        floor = Term(self._add(Parameter((f"floor.{network}",), "floor")), partial(shapes.constant, 1))
        around = {place: self._add(self._class_prior(place, "lines")) for place in places}
        fronted = dict[int, int]()
        for place in places:
            covariate = self.covariates[place]
            is_sparse = survey.mean[place] < _SPARSE * survey.mean[places].max() or covariate.understood in _BARRIERS
            if not is_sparse:
                fronted[place] = around[place]
            elif covariate.understood or covariate.weight is not None:
                fronted[place] = self._add(replace(self._parameters[around[place]], sd=None))
            if covariate.weight is None:  # the ground that a road takes up, and its noise
                name, sd = f"beside.{covariate.understood or 'unknown'}", None if is_sparse else "class_effect"
                beside = partial(shapes.root, place, survey.cell_size / 1000, 1.5)
                self._add_effect(beside, Parameter((name,), sd, sd_scale=shared), [place])
        for reach, rates in (("cell", fronted), ("wide", around)):
            if terms := self._class_terms(rates, reach, 1 / mean):
                self._add_mixture([*terms, floor], self._faded(f"power.{network}_{reach}", "lines", "power"))
        for each in sources:
            if (near := survey.around(each, "near", is_total=True)) is not None:
                share = survey.mean[list(each)].sum() / mean
                prior = self._faded(f"effect.{network}_near", "lines", "power", share)
                self._add_effect(partial(shapes.logarithm, near, 1 / survey.mean[near], 0.2), prior, each)

    def _add_points(self) -> None:
        """Points mark a neighbourhood, so only their surroundings count. The fewer they are, the more is chance."""
        survey, reach_km2 = self.survey, wide_km2(self.survey.cell_size)
        places = [place for places in survey.sources("points") for place in survey.present(places)]
        wide = {place: survey.around([place], "wide") for place in places if place not in survey.addresses}
        if not wide or None in wide.values():
            return
        mean = survey.mean[list(wide)].sum()
        rates = {place: self._add(self._class_prior(place, "points")) for place in wide}
        terms = [
            *self._class_terms(rates, "wide", 1 / mean),
            Term(self._add(Parameter(("floor.points",), "floor")), partial(shapes.constant, 1)),
            Term(self._add(Parameter(("floor.few_points",))), partial(shapes.constant, 1 / (mean * reach_km2))),
        ]
        power = self._faded("power.points", "points", "power")
        self._add_mixture(terms, replace(power, sd_scale=power.sd_scale * _steadiness(mean * reach_km2)))
        for place, column in wide.items():
            if self.covariates[place].weight is None and column is not None:
                usual = survey.usual(column)
                sd_scale = _shared(len(wide), _MANY_CLASSES) * _steadiness(usual * reach_km2)
                effect = partial(shapes.root, column, 1 / usual, 3)
                self._add_effect(effect, Parameter(sd="class_effect", sd_scale=sd_scale), [place])

    def _add_lights(self) -> None:
        """Only the order of the values counts, so radiance, digital numbers and pictures all serve."""
        survey, sources = self.survey, self.survey.sources("lights")
        # Towns are about as dense everywhere, so they stand out less the more crowded the country is.
        contrast = log(_TOWN / survey.people_per_km2) / log(_TOWN / _USUAL_COUNTRY)
        contrast = min(max(contrast, _LEAST_CONTRAST), _MOST_CONTRAST)
        for (place,) in sources:
            brightest, wide = _BRIGHTEST_KM2 / survey.km2, survey.around([place], "wide")
            for name, column, floor in (("cell", place, brightest), ("wide", wide, brightest), ("lit", place, 0.3)):
                if column is not None and survey.varies(column):
                    low, span, above = shapes.exceedance(*survey.known(column))
                    prior = self._faded(f"effect.lights_{name}", "lights", "lights", 1 / len(sources))
                    prior = replace(prior, scale=prior.scale * contrast)
                    self._add_effect(partial(shapes.curve, column, low, span, -np.log(above + floor)), prior, [place])

    def _add_other_rasters(self) -> None:
        """Nothing is known of these. People may gather at the high or the low end, or follow the values."""
        survey = self.survey
        places = [place for places in survey.sources("raster", "other") for place in places if survey.varies(place)]
        shared = _shared(len(places), _MANY_RASTERS)
        for place in places:
            values, ground = survey.known(place)
            low, span, above = shapes.exceedance(values, ground)
            for beyond in (above, 1 - above):
                end = partial(shapes.curve, place, low, span, -np.log(beyond + 0.05))
                self._add_effect(end, Parameter(sd="raster", sd_scale=shared), [place])
            if low >= 0:
                followed = partial(shapes.logarithm, place, 1 / survey.mean[place], 0.03)
                self._add_effect(followed, Parameter(sd="raster", sd_scale=shared), [place])

    def _class_terms(self, rates: Mapping[int, int], reach: str, scale: float) -> list[Term]:
        columns = {place: place if reach == "cell" else self.survey.around([place], "wide") for place in rates}
        return [
            Term(rates[place], partial(shapes.amount, column, scale), (place,))
            for place, column in columns.items()
            if column is not None
        ]

    def _class_prior(
        self, place: int, table: str, names: Mapping[str | None, str] | None = None, unknown_offset: float = 0
    ) -> Parameter:
        """`names` has the priors to take in place of some classes' own, with None for an unknown class."""
        understood, weight = self.covariates[place].understood, self.covariates[place].weight
        if weight is not None:
            return Parameter(offset=log(max(weight, _NOBODY)))
        name = f"{table}.{(names or {}).get(understood, understood or 'unknown')}"
        return Parameter((name,), "known_class") if understood else Parameter((name,), "unknown_class", unknown_offset)

    def _faded(self, name: str, source: str, sd: str, share: float = 1) -> Parameter:
        fade = () if self.lead == "none" else (f"fade.{source}_with_{self.lead}",)
        return Parameter((name, *fade), sd, scale=share, sd_scale=sqrt(share) * (0.6 if fade else 1))

    def _is_weighted(self, places: Sequence[int]) -> bool:
        return any(self.covariates[place].weight is not None for place in places)

    def _add(self, parameter: Parameter) -> int:
        self._parameters.append(parameter)
        return len(self._parameters) - 1

    def _add_mixture(self, terms: Sequence[Term], power: Parameter) -> None:
        self._mixtures.append(Mixture(tuple(terms), self._add(power)))

    def _add_effect(self, compute: Callable[[Array], Array], prior: Parameter, covariates: Sequence[int]) -> None:
        self._effects.append(Term(self._add(prior), compute, tuple(covariates)))


def _shared(count: int, many: int) -> float:
    return min(sqrt(many / max(count, 1)), 1)


def _steadiness(points: float) -> float:
    return points / (points + _STEADY_POINTS)
