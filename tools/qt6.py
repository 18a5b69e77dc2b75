"""Find the names in the plugin that QGIS on Qt 6 lacks: python tools/qt6.py FOLDER_WITH_PYQT6

It reads the code, and so sees neither changed signatures nor an enum that is used as a number.
"""

import ast
import enum
import subprocess
import sys
from collections.abc import Iterator
from functools import reduce
from importlib import import_module
from pathlib import Path

from package import plugin_files

MODULES = ("QtCore", "QtGui", "QtWidgets", "QtNetwork", "QtSvg", "QtXml", "QtPrintSupport")
UNCHECKED = ("qgis.utils", "qgis.PyQt")  # `iface` and `sip`
# qgis.PyQt offers these in both modules, on both Qts.
MOVED_TO_QTGUI = ("QAction", "QActionGroup", "QShortcut")
# One process cannot load both Qts.
LIST_NAMES = """
import importlib, sys
def walk(path, thing, depth):
    print(path)
    if depth == 0 or (isinstance(thing, type) and depth < 3):
        for name in {*dir(thing), *getattr(thing, "__members__", ())}:
            if not name.startswith("_"):
                walk(f"{path}.{name}", getattr(thing, name, None), depth + 1)
for module in sys.argv[2:]:
    walk(module, importlib.import_module(f"{sys.argv[1]}.{module}"), 0)
"""


def names_in(binding: str, folder: Path | None = None) -> set[str]:
    """Dotted names, down to `QtCore.Qt.AlignmentFlag.AlignLeft`."""
    command = [sys.executable, "-c", LIST_NAMES, binding, *MODULES]
    return set(subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=True).stdout.split())


def qgis_names(tree: ast.AST) -> Iterator[tuple[int, str, list[str]]]:
    """The line, module and dotted name of each use of something imported from qgis."""
    imported = {
        alias.asname or alias.name: (node.module, alias.name)
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("qgis.") and node.module not in UNCHECKED
        for alias in node.names
    }
    for node in ast.walk(tree):
        attributes = []
        while isinstance(node, ast.Attribute):
            attributes, node = [node.attr, *attributes], node.value
        if isinstance(node, ast.Name) and node.id in imported:
            module, name = imported[node.id]
            yield node.lineno, module, [name, *attributes]


def unscoped_or_unknown(tree: ast.AST) -> Iterator[tuple[int, str]]:
    """Qt 6 builds have enum members only inside their enum. This check needs no Qt 6."""
    for line, module, path in qgis_names(tree):
        try:
            owner = reduce(getattr, path[:-1], import_module(module))
            value = getattr(owner, path[-1])
        except AttributeError:
            yield line, f"{'.'.join(path)} is not in this QGIS"
            continue
        is_member = isinstance(value, enum.Enum) or type(type(value)).__name__ == "enumtype"
        if is_member and type(value) is not owner:
            yield line, f"{'.'.join(path)} needs its enum's name, {type(value).__name__}"


def gone_from_qt6(tree: ast.AST, qt5: set[str], qt6: set[str]) -> Iterator[tuple[int, str]]:
    for line, module, path in qgis_names(tree):
        short = "QtGui" if path[0] in MOVED_TO_QTGUI else module.removeprefix("qgis.PyQt.")
        if short in MODULES and ".".join([short, *path[:3]]) not in qt6:
            yield line, f"{'.'.join(path)} is not in PyQt6's {short}"
    # Objects' classes are not known here, so a method is gone if its class stays and no class has it.
    gone = {name.rpartition(".")[2] for name in qt5 if name.rpartition(".")[0] in qt6}
    gone -= {name.rpartition(".")[2] for name in qt6}
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr in gone:
            yield node.lineno, f"no class of PyQt6 has {node.func.attr}()"


def qt_sources() -> dict[Path, ast.AST]:
    texts = {file: file.read_text(encoding="utf-8") for file in plugin_files() if file.suffix == ".py"}
    return {file: ast.parse(text) for file, text in texts.items() if "from qgis." in text}


def main(folder: Path) -> None:
    qt5, qt6, sources = names_in("PyQt5"), names_in("PyQt6", folder), qt_sources()
    problems = {
        f"{file}:{line}: {problem}"
        for file, tree in sources.items()
        for line, problem in (*unscoped_or_unknown(tree), *gone_from_qt6(tree, qt5, qt6))
    }
    print(*sorted(problems), f"{len(problems)} problems in {len(sources)} files", sep="\n")
    sys.exit(bool(problems))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
