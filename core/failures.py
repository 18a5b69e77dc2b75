"""What to say when a file cannot be read or written: the cause, and the disk only where that is the cause."""

import errno
from pathlib import Path

from .errors import InputError
from .text import tr


def failure(path: object, cause: object, no_room: bool = False) -> InputError:
    if no_room:
        message = tr("{path} could not be written ({cause}); check the free disk space.")
    else:
        message = tr("{path} could not be read or written: {cause}")
    return InputError(message.format(path=path, cause=str(cause).strip()[-300:]))


def system_failure(error: OSError) -> InputError:
    # numpy reports a short write with no number.
    no_room = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or "requested and" in str(error)
    return failure(Path(str(error.filename)).name if error.filename else tr("A file"), error.strerror or error, no_room)
