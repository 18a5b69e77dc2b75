"""The manual's reference, links and examples, held to the product."""

import re
import subprocess

import numpy as np
import pytest
from checkout import ROOT
from reference import PAGE, reference
from town import read_raster

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def example(page, language):
    (code,) = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)
    return code


def test_the_reference_is_what_the_help_says():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run make docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_tutorials_commands_run(process_env):
    subprocess.run(["bash", "-ec", example("tutorial.md", "sh")], env=process_env, check=True)
    first, last = np.nansum(read_raster("future.tif"), axis=(1, 2))
    assert 100_000 < first < last < 200_000
