"""What is generally true of people and places, as the scripts in tools/ have fitted it."""

import json
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).resolve().parent.parent / "resources" / "priors"
VERSION = 1


@cache
def load_priors(name: str) -> dict[str, Any]:
    """The file `name`.json. It is shared, so do not change what is returned."""
    priors = json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))
    if priors["version"] != VERSION:
        raise ValueError(f"{name}.json is of version {priors['version']}, and this release reads version {VERSION}")
    return dict(priors)
