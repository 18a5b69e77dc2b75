"""Write docs/algorithms.md from the algorithms' own help: python tools/reference.py"""

import os
import tempfile
from typing import Any

from checkout import ROOT, start_qgis

PAGE = ROOT / "docs" / "algorithms.md"
INTRODUCTION = """# Algorithms

`make docs` writes this page from the help that QGIS shows. Only parameters in **bold** are required. In scripts an
algorithm is `popdecomp:<id>`, and a choice is passed by its word.
"""
KINDS = {
    "source": "vector layer",
    "sink": "output layer",
    "multilayer": "raster layers",
    "raster": "raster layer",
    "rasterDestination": "output raster",
    "fileDestination": "output file",
    "folderDestination": "output folder",
    "boolean": "yes or no",
    "string": "text",
    "matrix": "table",
    "crs": "CRS",
}


def escaped(text: str) -> str:
    return text.replace("|", r"\|").replace("<", r"\<").replace("*", r"\*")


def row(parameter: Any) -> str:
    from qgis.core import Qgis

    default, kind = parameter.defaultValue(), KINDS.get(parameter.type(), parameter.type())
    many = getattr(parameter, "allowMultiple", bool)()
    if kind == "enum":
        kind = ("any of " if many else "") + ", ".join(f"`{option}`" for option in parameter.options())
    elif kind == "field" and many:
        kind = "fields"
    has_default = default not in (None, "", [])
    required = not parameter.flags() & Qgis.ProcessingParameterFlag.Optional and not has_default
    name = f"**`{parameter.name()}`**" if required else f"`{parameter.name()}`"
    meaning = escaped(f"{parameter.description()}. {parameter.help()}")
    return f"| {name} | {kind} | {f'`{default}`' if has_default else ''} | {meaning} |"


def section(algorithm: Any) -> str:
    parameters = algorithm.parameterDefinitions()
    lines = [f"## {algorithm.name()}", "", f"*{algorithm.displayName()}.* {escaped(algorithm.manual)}", ""]
    lines += ["| Parameter | Kind | Default | Meaning |", "|---|---|---|---|", *map(row, parameters)]
    numbers = [output for output in algorithm.outputDefinitions() if not algorithm.parameterDefinition(output.name())]
    lines += [f"| `{output.name()}` | result | | {escaped(output.description())} |" for output in numbers]
    return "\n".join(lines) + "\n"


def reference() -> str:
    from popdecomp.popdecomp_plugin.provider import ALGORITHMS

    algorithms = [algorithm().create() for algorithm in ALGORITHMS]
    contents = "".join(f"- [{each.name()}](#{each.name()}): {each.displayName()}\n" for each in algorithms)
    return "\n".join([INTRODUCTION, contents, *map(section, algorithms)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as profile:
        start_qgis(profile)
        PAGE.write_text(reference(), encoding="utf-8")
    os._exit(0)  # QGIS can crash while Python tears it down
