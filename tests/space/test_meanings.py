"""A saved grid knows what its factors mean, whatever their fields are called."""

from support import run, write_layer
from town import SHOPS, grid_file


def test_a_temporary_layer_holds_the_record():
    result = run("extractfactors", INPUT=grid_file(), POINTS=write_layer("s", SHOPS), OUTPUT="TEMPORARY_OUTPUT")
    assert "points" in result["OUTPUT"].fields()["poi"].comment() and "omment" not in result.log
