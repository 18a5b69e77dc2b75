"""Outputs are written beside their place and moved in together, so a failed run destroys nothing."""

import shutil
import tempfile
from pathlib import Path
from types import TracebackType

from ..errors import InputError
from ..text import tr

# Left beside a new file, these would show the earlier one's rows, statistics or index.
_STALE_ENDINGS = ("-wal", "-shm", "-journal", ".aux.xml", ".ovr", ".msk", ".fields.json")
_STALE_SHAPEFILE_PARTS = (".qix", ".sbn", ".sbx", ".prj", ".qpj", ".cpg")


class Staging:
    """A context in which to write files. They reach their targets only if it ends without an error."""

    def __init__(self) -> None:
        self._folders: dict[Path, Path] = {}

    def path_for(self, target: str | Path) -> Path:
        """Where to write the file that is to become `target`."""
        target = Path(target).absolute().resolve()
        if target in self._folders:
            raise InputError(tr("Two outputs are both set to {path}; give each its own file.").format(path=target))
        if target.is_dir():
            raise InputError(tr("The output {path} is a folder; give a file name.").format(path=target))
        target.parent.mkdir(parents=True, exist_ok=True)
        self._folders[target] = Path(tempfile.mkdtemp(prefix=".popdecomp-", dir=target.parent))
        return self._folders[target] / target.name

    def __enter__(self) -> "Staging":
        return self

    def __exit__(self, kind: type[BaseException] | None, _: object, __: TracebackType | None) -> None:
        try:
            if kind is None:
                for folder in self._folders.values():
                    for path in folder.iterdir():
                        _check_room(path)
                for target, folder in self._folders.items():
                    _move_in(folder, target)
        finally:
            for folder in self._folders.values():
                shutil.rmtree(folder, ignore_errors=True)


def _check_room(path: Path) -> None:
    """Several of GDAL's writers hide a failure of their last write. If the disk filled then, it is still full."""
    if path.is_file():
        with path.open("ab") as file:
            size = file.tell()
            file.write(bytes(65_536))
            file.flush()
            file.truncate(size)


def _move_in(folder: Path, target: Path) -> None:
    written = sorted(folder.iterdir())
    for path in written:
        path.replace(target.with_name(path.name))
    stale = [target.with_name(target.name + ending) for ending in _STALE_ENDINGS]
    if target.suffix.lower() == ".shp":
        stale += [target.with_suffix(part) for part in _STALE_SHAPEFILE_PARTS]
    for path in stale:
        if folder / path.name not in written:
            path.unlink(missing_ok=True)
