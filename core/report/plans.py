"""What a forecast's report says of the official totals and scenarios that steered it."""

from collections.abc import Mapping

from ..forecasting.plans import Plans
from ..forecasting.results import Forecast
from ..tables.table import Array
from ..text import listing, tr
from .page import Page


def add_plans(page: Page, plans: Plans, baseline: Forecast, scenarios: Mapping[str, Array], place: int) -> None:
    """`scenarios` has the population (regions, years) of each but the baseline, and `place` is the region to quote."""
    if plans.controls is not None:
        rows = plans.controls.dropna(subset="population")
        rows = rows[rows.year > baseline.years[baseline.jump_off]]
        message = tr(
            "The forecast follows the official totals of {regions} for {years}. It takes them as known, so the ranges "
            "close there, and leave out any error in those totals."
        )
        regions, years = listing(dict.fromkeys(rows.region), 5), listing(sorted(set(map(int, rows.year))), 6)
        page.paragraph(message.format(regions=regions, years=years))
    message = tr("In the scenario “{name}”, {region} has {people:,.0f} people in {year} ({more:+,.0f}).")
    where, plain = {"region": baseline.name(place), "year": baseline.years[-1]}, baseline.population.values[place, -1]
    ends = {name: people[place, -1] for name, people in scenarios.items()}
    page.bullets(
        [message.format(name=name, people=end, more=end - plain, **where) for name, end in ends.items() if end != plain]
    )
