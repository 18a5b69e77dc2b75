"""Build the zip that QGIS installs and plugins.qgis.org takes. Needs nothing but Python.

The addresses in metadata.txt are placeholders. The options replace them, or else the git remote does.
"""

import argparse
import re
import shutil
import subprocess
from configparser import ConfigParser
from io import StringIO
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from checkout import ROOT

ADDRESSES = ("repository", "tracker", "homepage", "email")
CONTENTS = (
    "__init__.py",
    "metadata.txt",
    "LICENSE",
    "README.md",
    "popdecomp_plugin/**/*.py",
    "algorithms/**/*.py",
    "core/**/*.py",
    "core/**/*.json",
    "core/**/*.csv",
    "resources/**/*",
    "i18n/*.qm",
    "i18n/*.ts",
)


def plugin_files(root: Path = ROOT) -> list[Path]:
    files = {file for pattern in CONTENTS for file in root.glob(pattern)}
    return sorted(file for file in files if file.is_file() and not file.name.startswith("."))


def web_address(remote: str) -> str:
    """The page of a git remote, without its login. Empty for a remote that is a folder."""
    if scp_like := re.fullmatch(r"([^/:]{2,}):(?!//)/?(.+)", remote):
        remote = f"ssh://{scp_like[1]}/{scp_like[2]}"
    url = urlsplit(remote)
    if not url.hostname:
        return ""
    site = f"{url.scheme}://{url.netloc.rpartition('@')[2]}" if "http" in url.scheme else f"https://{url.hostname}"
    return site + url.path.rstrip("/").removesuffix(".git")


def git_remote(root: Path) -> str:
    if not ((root / ".git").exists() and shutil.which("git")):
        return ""
    return subprocess.run(["git", "remote", "get-url", "origin"], cwd=root, capture_output=True, text=True).stdout


def read_metadata(root: Path, given: dict[str, str]) -> ConfigParser:
    metadata = ConfigParser(interpolation=None)
    metadata.optionxform = str
    metadata.read(root / "metadata.txt", encoding="utf-8")
    addresses = {key: value for key, value in given.items() if value}
    if repository := addresses.get("repository") or web_address(git_remote(root).strip()):
        addresses = {"repository": repository, "homepage": repository, "tracker": f"{repository}/issues"} | addresses
    # QGIS reads the file with interpolation on.
    metadata["general"].update({key: value.replace("%", "%%") for key, value in addresses.items()})
    return metadata


def build(folder: Path, metadata: ConfigParser, root: Path = ROOT) -> Path:
    """The same files give the same bytes: entries are sorted and carry no date."""
    folder.mkdir(parents=True, exist_ok=True)
    path, text = folder / f"popdecomp-{metadata['general']['version']}.zip", StringIO()
    metadata.write(text, space_around_delimiters=False)
    with ZipFile(path, "w") as archive:
        for file in plugin_files(root):
            name = file.relative_to(root).as_posix()
            entry = ZipInfo(f"popdecomp/{name}")
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, text.getvalue() if name == "metadata.txt" else file.read_bytes(), ZIP_DEFLATED)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    for key in ADDRESSES:
        parser.add_argument(f"--{key}", default="")
    options = vars(parser.parse_args())
    folder = options.pop("folder")
    metadata = read_metadata(ROOT, options)
    print(build(folder, metadata))
    for key in ADDRESSES:
        address = metadata["general"][key]
        print(f"  {key}={address}", f"(a placeholder; set {key.upper()} to publish)" * ("example.org" in address))


if __name__ == "__main__":
    main()
