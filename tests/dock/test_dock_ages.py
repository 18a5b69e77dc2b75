import numpy as np
import pandas as pd
import pytest
from age_support import in_fives, table_of, towns
from dock_support import add, bar_lengths, drawn, frame, hover, open_view, pick, row_names, run_in, tab_titles
from support import write_csv

PEOPLE = towns((2000, 30_000, 9000), 11)


def test_the_pyramid_follows_the_slider_and_the_region(forecasts):
    run_in(forecasts, "forecastages", INPUT=add(write_csv(table_of(PEOPLE))), HORIZON=4)
    assert tab_titles(forecasts) == ["Pyramid", "Age bands", "Backtest"]
    view = open_view(forecasts, "Pyramid")
    assert forecasts.regions.value == "r1" and view.year.text() == "2024"
    view.slider.setValue(2)
    pick(forecasts.regions, "r2")
    women, men = bar_lengths(view.chart)
    assert view.year.text() == "2012" and "2012" in view.chart.heading.toPlainText()
    assert women[4] == PEOPLE[2, 2, 0, 20:25].sum() and -men[0] == PEOPLE[2, 2, 1, :5].sum()
    assert drawn(view.chart.plot, "female counted")[0][1] == PEOPLE[2, -1, 0, :5].sum()
    assert f"Women 2012: {women[4]:,.0f}" in hover(view.chart, 10, 22)


def test_bands_scenarios_and_the_backtest_are_shown(forecasts):
    scenarios = pd.DataFrame({"scenario": ["high"], "region": "r1", "year": 2021, "people": 5000})
    table, more = add(write_csv(in_fives(PEOPLE))), add(write_csv(scenarios))
    layers = run_in(forecasts, "forecastages", INPUT=table, SCENARIOS=more, HORIZON=3)
    pyramid = open_view(forecasts, "Pyramid")
    baseline = np.abs(bar_lengths(pyramid.chart)).sum()
    pick(forecasts.scenarios, "high")
    assert np.abs(bar_lengths(pyramid.chart)).sum() > baseline + 5000

    chart, bands = open_view(forecasts, "Age bands").chart, frame(layers["BANDS"])
    pick(forecasts.bands, "65+")
    bands = bands.query("region == 'r1' and band == '65+' and year >= 2020")
    for scenario, label in (("baseline", "Forecast"), ("high", "Scenario high")):
        expected = bands.value[bands.scenario == scenario]
        assert np.allclose(drawn(chart.plot, label)[1], expected)

    chart, scores = open_view(forecasts, "Backtest").chart, frame(layers["SCORES"]).set_index(["variable", "model"])
    assert row_names(chart)[0] == "Whole pyramid"
    assert [bars[0] for bars in bar_lengths(chart)] == pytest.approx(scores.at_horizon["pyramid"].tolist())
