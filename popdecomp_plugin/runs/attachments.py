"""Results kept inside the project's file, so that they are there when it is reopened or sent to a colleague."""

import shutil
from pathlib import Path

from qgis.core import QgsProject

_MARK = "popdecomp_"


def attach(file: Path) -> str:
    """Move a file into the project, and return its new path."""
    return str(shutil.move(file, QgsProject.instance().createAttachedFile(_MARK + file.name)))


def drop_unused() -> None:
    """Keep the files of removed layers out of the saved project."""
    project = QgsProject.instance()
    sources = [layer.source() for layer in project.mapLayers().values()]
    for path in project.attachedFiles():
        name = Path(path).name
        if f"_{_MARK}" in name and not any(name in source for source in sources):
            project.removeAttachedFile(path)
