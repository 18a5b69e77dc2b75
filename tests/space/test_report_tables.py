import math

from popdecomp.core.report.maps import length_in_words
from popdecomp.core.report.page import Page
from popdecomp.core.report.sureness import span
from popdecomp.core.text import Fixed, format_value


def test_scores_line_up_and_rounding_error_is_zero():
    assert [format_value(Fixed(value, 1)) for value in (1234.56, 30, -1e-12, math.nan)] == [
        "1,234.6",
        "30.0",
        "0.0",
        "",
    ]


def test_lengths_are_round():
    assert list(map(length_in_words, (92.66, 999.9999, 1500, 2e6))) == ["92.7 m", "1 km", "1.5 km", "2,000 km"]


def test_a_heading_stands_over_its_numbers(tmp_path):
    page = Page("title")
    page.table(["Model", "RMSE"], iter([("ols", 1.5)]))
    page.save(tmp_path / "page.html")
    html = (tmp_path / "page.html").read_text()
    assert '<th>Model</th><th class="number">RMSE</th>' in html and '<td class="number">1.5</td>' in html


def test_a_range_has_only_the_digits_that_its_width_supports():
    assert span(5_333_263, 5_989_169) == "5,330,000 to 5,990,000"
    assert [span(9.2, 47.4), span(460.0, 460.2), span(math.nan, math.nan)] == ["9 to 47", "exact", ""]
