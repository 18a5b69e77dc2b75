"""Named arrays as a small zip archive, quick to write and to read.

Each array is a member called `name.type`, with its values' first bytes, then their second bytes, and so on, since
like bytes deflate well together. Whole numbers are stored as steps from the one before, in zigzag form.
"""

import zipfile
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
            member = zipfile.ZipInfo(f"{name}.{values.dtype.str[1:]}")  # undated, so that equal maps are equal files
            archive.writestr(member, planes.tobytes(), zipfile.ZIP_DEFLATED, 1)
    return packed.getvalue()


def unpack(packed: bytes) -> dict[str, Array]:
    arrays = {}
    with zipfile.ZipFile(BytesIO(packed)) as archive:
        for member in archive.namelist():
            name, _, code = member.rpartition(".")
            kind = np.dtype(f"<{code}")
            planes = np.frombuffer(archive.read(member), np.uint8).reshape(kind.itemsize, -1)
            values = np.stack(list(planes), axis=1).view(kind).ravel()
            if kind.kind != "f":
                zigzag = values.astype(np.int64)
                values = np.cumsum((zigzag >> 1) ^ -(zigzag & 1))
            arrays[name] = values
    return arrays
