"""Outputs are written beside their place and moved in together, so a failed run destroys nothing."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..errors import InputError
from ..text import tr
from .destinations import Place, check_destinations, locked
from .folders import working_folder
from .sidecars import parts_of, styles_of


class Staging:
    """A context in which to write files. They reach their targets, all or none, if it ends without an error."""

    def __init__(self) -> None:
        self._cleanup = ExitStack()
        self._working: dict[Path, Path] = {}  # by the targets' folder
        self._staged: dict[Path, Path] = {}  # by target

    def __enter__(self) -> "Staging":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        with self._cleanup:
            if failure is None:
                self.commit()

    def path_for(self, target: str | Path) -> Path:
        """Where to write the file that is to become `target`. Refused if no file of that name can be made there."""
        target = Path(os.path.realpath(target))
        if target not in self._staged:
            try:
                self._staged[target] = self._reserve(target)
            except OSError as error:
                message = tr("{path} cannot be written ({cause}); choose another name or folder.")
                raise InputError(message.format(path=target, cause=error.strerror)) from error
        return self._staged[target]

    def commit(self) -> None:
        """Move in, ahead of the context's end, what has been written."""
        written = {target: sorted(path.parent.iterdir()) for target, path in self._staged.items()}
        written = {target: files for target, files in written.items() if files}
        leaving, arriving = [], []
        for target, files in written.items():
            aside = files[0].parent.with_suffix(".earlier")
            aside.mkdir()
            leaving += [(part, aside / part.name) for part in parts_of(target)]
            leaving += [(style, style.with_stem(f"{style.stem}.earlier")) for style in styles_of(target)]
            for file in files:
                _check_room(file)
                arriving.append((file, target.with_name(file.name)))
                with suppress(OSError):  # there is no earlier file, or the drive has no permissions
                    shutil.copymode(target.with_name(file.name), file)
        _move_all([*dict(leaving).items(), *arriving])

    def _reserve(self, target: Path) -> Path:
        if target.parent not in self._working:
            target.parent.mkdir(parents=True, exist_ok=True)
            self._working[target.parent] = self._cleanup.enter_context(working_folder(target.parent))
        path = self._working[target.parent] / str(len(self._staged)) / target.name
        path.parent.mkdir()
        longest = path.with_name(f"{path.name}-journal")
        longest.touch()
        longest.unlink()
        return path


@contextmanager
def staged(outputs: Sequence[Place]) -> Iterator[list[Path]]:
    """Where to write these outputs, once they are checked. They move in if the block ends without an error."""
    with Staging() as staging:
        paths = [staging.path_for(output.path) for output in outputs]
        check_destinations(outputs)
        yield paths


def _check_room(path: Path) -> None:
    """Several of GDAL's writers hide a failure of their last write. If the disk filled then, it is still full."""
    if path.is_file():
        with path.open("ab") as file:
            size = file.tell()
            file.write(bytes(65_536))
            file.flush()
            file.truncate(size)


def _move_all(moves: Sequence[tuple[Path, Path]]) -> None:
    with ExitStack() as undo:
        for source, target in moves:
            try:
                source.replace(target)
            except PermissionError as error:  # opened while we computed
                raise locked(Path(source.name)) from error
            undo.callback(target.replace, source)
        undo.pop_all()
