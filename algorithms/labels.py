"""Messages name parameters as scripts do. The desktop's dialogs and the panel show only their labels."""

import re
from collections.abc import Callable

from qgis.core import QgsApplication, QgsProcessingAlgorithm

_ALSO_A_WORD = "CRS"


def in_users_words(algorithm: QgsProcessingAlgorithm) -> Callable[[str], str]:
    """What rewrites a message for the place where it is read."""
    if QgsApplication.platform() != "desktop":
        return str
    labels = {each.name(): each.description() for each in algorithm.parameterDefinitions()}
    names = re.compile(rf"(?<![\w.])({'|'.join(labels.keys() - {_ALSO_A_WORD})})(?!\w|\.\w)", re.ASCII)
    return lambda text: names.sub(lambda name: f"“{labels[name[0]]}”", text)
