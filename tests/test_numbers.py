import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from popdecomp.core.errors import InputError
from popdecomp.core.tables.numbers import is_numeric, read_numbers
from popdecomp.core.tables.table import objects


def numbers(*texts, counts=False):
    return read_numbers(objects(texts), lambda row: f"zone {row}", counts=counts).tolist()


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["12", " 3.5 ", "-1e3", "+4", ".5"], [12, 3.5, -1000, 4, 0.5]),
        (["1.234.567", "29.539", "12"], [1234567, 29539, 12]),
        (["1,234,567", "1,234.5"], [1234567, 1234.5]),
        (["1 234 567", "1\u00a0234,5", "1\u202f000", "1'234", "1’234"], [1234567, 1234.5, 1000, 1234, 1234]),
        (["12,34,567"], [1234567]),
        (["12,5", "1,234"], [12.5, 1.234]),
        (["0,125", "1,234"], [0.125, 1.234]),
        (["12.500", "987"], [12500, 987]),
        (["1,234", "987"], [1234, 987]),
        (["82.408", "90.925"], [82.408, 90.925]),
        (["1234 p", "1234bep", "1234 (e)", "1234*", "1234 [1]", "1234¹", "1234 2)", "1234 E"], [1234] * 8),
        (["１２３", "−5", "△7"], [123, -5, -7]),
        (["12%", "7,5 %"], [12, 7.5]),
        ([1.125, 2, "3"], [1.125, 2, 3]),
    ],
)
def test_numbers_as_people_type_them(texts, expected):
    assert numbers(*texts) == expected


@pytest.mark.parametrize(
    "mark", [None, "", " ", ":", ": c", "..", "…", "-", "–", "x", "NA", "n/a", "NaN", "(X)", "#N/A"]
)
def test_missing_marks_are_never_zero(mark):
    assert np.isnan(numbers("5", mark)[1])


@pytest.mark.parametrize(
    "text",
    ["many", "census", "12k", "1.2m", "3 bn", "5 km", "1_000", "inf", "1e999", "1-2", "12 34", "1,2,3", "<5", "5%"],
)
def test_what_is_no_number_is_refused_by_row(text):
    with pytest.raises(InputError, match="zone 1 is not a number"):
        numbers("5", text)
    assert not is_numeric(objects(["5", text]))


def test_infinity_is_refused_in_a_field_of_numbers():
    with pytest.raises(InputError, match="row 1"):
        read_numbers(np.array([1, np.inf]), lambda row: f"row {row}")


def test_two_decimal_marks_in_a_column_are_refused():
    with pytest.raises(InputError, match=r'"2,5" in zone 2'):
        numbers("1.5", "3.5", "2,5")


def test_three_digits_after_every_separator():
    assert numbers("1,234", "5,678", counts=True) == [1234, 5678]
    for texts, counts in ((("1.234", "5.678"), True), (("1,234", "5,678"), False), (("1.234", "987"), False)):
        with pytest.raises(InputError, match="thousands or decimals"):
            numbers(*texts, counts=counts)
        assert is_numeric(objects(texts))


@given(
    st.lists(st.integers(0, 10**9)), st.sampled_from([",", ".", " ", "\u00a0", "'"]), st.sampled_from(["", " p", "*"])
)
def test_whole_numbers_survive_any_grouping(counts, separator, flag):
    counts = [*counts, 1_000_000]
    assert numbers(*(f"{count:,}".replace(",", separator) + flag for count in counts)) == counts


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False)))
def test_what_a_program_writes_is_read_exactly(values):
    assert numbers("0.5", *map(repr, values)) == [0.5, *values]
