import csv
import io

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from popdecomp.core.tables.labels import from_spreadsheet_text
from popdecomp.core.tables.table import Table, objects
from popdecomp.popdecomp_plugin.dock.reading.rows import Rows
from popdecomp.popdecomp_plugin.dock.widgets.table import as_text


@given(st.lists(st.tuples(st.text('=+@a "\t\n北'), st.floats(allow_nan=False, allow_infinity=False)), min_size=1))
def test_copied_tables_keep_every_letter_and_digit_and_hold_no_formula(rows):
    names, numbers = zip(*rows, strict=True)
    _, *pasted = csv.reader(io.StringIO(as_text({"name": names, "number": np.array(numbers)})), "excel-tab")
    assert [(from_spreadsheet_text(name), float(number)) for name, number in pasted] == rows
    assert not any(name[:1] in "=+@" and "a" in name for name, _ in pasted)


@given(st.lists(st.sampled_from(["b", "a", "10", "9", None])))
def test_the_index_of_regions_agrees_with_a_search(regions):
    rows = Rows.of(Table({"region": objects(regions), "value": np.arange(len(regions), dtype=float)}))
    assert list(rows.regions) == rows.distinct("region")
    for region in rows.regions:
        assert rows.of_region(region)["value"].tolist() == [row for row, name in enumerate(regions) if name == region]
