import ast
import re
import subprocess
import sys

import pytest
from checkout import ROOT
from qgis.core import QgsApplication

from popdecomp.core import VERSION

ALGORITHMS = QgsApplication.processingRegistry().providerById("popdecomp").algorithms()


def imported_roots(path):
    """Top-level packages, and our own top folders, that a file imports anywhere in its body."""
    depth, roots = len(path.relative_to(ROOT).parts), set()
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            roots |= {alias.name.split(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module and node.level in (0, depth):
            roots.add(node.module.split(".")[0])
    return roots


def test_core_knows_nothing_of_qgis():
    banned = {"qgis", "processing", "PyQt5", "PyQt6", "pyqtgraph", "algorithms", "popdecomp_plugin"}
    for path in (ROOT / "core").rglob("*.py"):
        assert not banned & imported_roots(path), path
        may_use_gdal = path.parent.name == "files" or path.stem in ("projection", "wkb", "gdal_errors")
        assert may_use_gdal or "osgeo" not in imported_roots(path), path


def imported_from_core(path):
    """The packages and modules directly under core/ that a file imports."""
    parts, found = path.relative_to(ROOT / "core").with_suffix("").parts, set()
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level == len(parts):
            found |= {node.module.split(".")[0]} if node.module else {alias.name for alias in node.names}
    return found - {"VERSION"}


def test_no_package_imports_one_above_it_in_the_manuals_table():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    table = page.partition("| In `core/` |")[2].partition("\n\n")[0]
    downward = re.findall(r"^\| `(\w+)(?:/|\.py)` \|", table, re.MULTILINE)
    assert {path.parent.name for path in (ROOT / "core").glob("*/__init__.py")} <= set(downward)
    for path in (ROOT / "core").rglob("*.py"):
        own = path.relative_to(ROOT / "core").with_suffix("").parts[0]
        above = downward[: downward.index(own)] if own in downward else set(downward) - {"tables"}
        assert not imported_from_core(path) & set(above), path


def test_algorithms_know_nothing_of_the_dock():
    for path in (ROOT / "algorithms").rglob("*.py"):
        assert not {"popdecomp_plugin", "pyqtgraph", "PyQt5", "PyQt6"} & imported_roots(path), path


def test_loading_the_plugin_imports_no_numerical_library(tmp_path):
    script = f"""
import os, sys
sys.path.insert(0, {str(ROOT / "tools")!r})
import checkout, processing
before = set(sys.modules)
checkout.start_qgis({str(tmp_path)!r})
print(*{{name.split(".")[0] for name in set(sys.modules) - before}}, flush=True)
os._exit(0)
"""
    loaded = set(subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split())
    assert "popdecomp" in loaded
    assert not loaded & {"pandas", "scipy", "sklearn", "xgboost", "torch", "statsmodels", "matplotlib", "pyqtgraph"}


def test_the_two_version_numbers_agree():
    assert f"\nversion={VERSION}\n" in (ROOT / "metadata.txt").read_text()


@pytest.mark.parametrize("algorithm", ALGORITHMS, ids=lambda algorithm: algorithm.name())
def test_every_algorithm_and_parameter_has_help(algorithm):
    assert algorithm.shortHelpString() and algorithm.tags() and not algorithm.icon().isNull()
    assert [parameter.name() for parameter in algorithm.parameterDefinitions() if not parameter.help()] == []
