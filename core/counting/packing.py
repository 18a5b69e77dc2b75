"""Named arrays as a small zip archive, quick to write and to read.

An array has a member for its values' first bytes, one for their second bytes, and so on, since like bytes deflate well
together and the noisy ones need not be tried. Whole numbers are stored as steps from the one before, in zigzag form.
"""

import zipfile
import zlib
from collections.abc import Mapping
from io import BytesIO

import numpy as np

from ..tables.table import Array


def pack(arrays: Mapping[str, Array]) -> bytes:
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, values in arrays.items():
            if values.dtype.kind != "f":
                steps: Array = np.diff(values.astype(np.int64), prepend=0)
                zigzag = (steps << 1) ^ (steps >> 63)
                values = zigzag.astype(np.min_scalar_type(zigzag.max(initial=0)))
            planes = np.ascontiguousarray(values).view(np.uint8).reshape(-1, values.itemsize).T
            for number, plane in enumerate(map(np.ndarray.tobytes, planes)):
                # Undated, so that equal maps are equal files.
                member = zipfile.ZipInfo(f"{name}.{values.dtype.str[1:]}.{number}")
                archive.writestr(member, plane, zipfile.ZIP_DEFLATED if _deflates(plane) else zipfile.ZIP_STORED, 1)
    return packed.getvalue()


def unpack(packed: bytes | zipfile.ZipFile, folder: str = "") -> dict[str, Array]:
    """The arrays whose names start with `folder`, by the rest of their names."""
    arrays, archive = {}, zipfile.ZipFile(BytesIO(packed)) if isinstance(packed, bytes) else packed
    for member in (name for name in archive.namelist() if name.startswith(folder) and name.endswith(".0")):
        name, code, _ = member.split(".")
        kind = np.dtype(f"<{code}")
        planes = [np.frombuffer(archive.read(f"{name}.{code}.{n}"), np.uint8) for n in range(kind.itemsize)]
        values = np.stack(planes, axis=1).view(kind).ravel()
        if kind.kind != "f":
            steps = (values >> 1) ^ -(values & 1)
            values = steps.view(f"i{kind.itemsize}").astype(np.int64)
            np.cumsum(values, out=values)
        arrays[name.removeprefix(folder)] = values
    return arrays


def _deflates(content: bytes) -> bool:
    sample = content[len(content) // 2 :][:4096]
    return len(zlib.compress(sample, 1)) < 0.7 * len(sample)
