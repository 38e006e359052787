"""NumPy's npy and npz files, and SciPy's sparse matrices in npz."""

import io
import zipfile
from collections.abc import Callable
from functools import partial
from typing import IO

import numpy as np

from .items import Stored, Unsupported
from .matrices import Labelled, stored_matrix
from .stored import check_unpacked, stored_array


def open_numpy(data: bytes) -> list[Stored]:
    if not data.startswith(b"PK"):
        return [_npy("array", lambda: io.BytesIO(data))]
    archive = zipfile.ZipFile(io.BytesIO(data))
    members = [member for member in archive.namelist() if member.endswith(".npy")]
    arrays = {member[:-4]: _npy(member[:-4], partial(archive.open, member)) for member in members}
    if not {"format", "shape", "data"} <= arrays.keys():
        return list(arrays.values())
    check_unpacked(sum(member.file_size for member in archive.infolist()))

    def load() -> Labelled:
        from scipy.sparse import load_npz

        return Labelled(load_npz(io.BytesIO(data)))

    return stored_matrix("matrix", tuple(arrays["shape"].load()), np.dtype(float), load)


def _npy(name: str, opener: Callable[[], IO[bytes]]) -> Stored:
    formats = np.lib.format
    with opener() as stream:
        first = formats.read_magic(stream) == (1, 0)
        shape, _, dtype = (formats.read_array_header_1_0 if first else formats.read_array_header_2_0)(stream)
    if dtype.hasobject:
        return Unsupported(
            name,
            f"“{name}” holds pickled Python objects, which can run code when opened. "
            "Save it as an array of numbers or of str.",
            shape,
        )
    return stored_array(name, shape, dtype, lambda: formats.read_array(opener(), allow_pickle=False))
