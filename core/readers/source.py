"""A file → its arrays and tables."""

import io
import os
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np

from ..errors import InputError
from ..table import Array, Table, as_array, as_table

FileLike = str | os.PathLike[str] | IO[bytes]


@dataclass(frozen=True)
class Item:
    name: str
    shape: tuple[int, ...]
    kind: str


def _load(source: FileLike) -> dict[str, Any]:
    import pandas as pd

    if isinstance(source, str | os.PathLike):
        data = Path(source).read_bytes()
    else:
        source.seek(0)
        data = source.read()
    try:
        if data.startswith((b"PK", b"\x93NUMPY")):
            loaded = np.load(io.BytesIO(data))
            return {"array": loaded} if isinstance(loaded, np.ndarray) else dict(loaded)
        frame = pd.read_csv(io.BytesIO(data), float_precision="round_trip")
    except ValueError as error:
        raise InputError("The file cannot be read.") from error
    numeric = frame.select_dtypes("number")
    text = {str(name): [str(x) for x in frame[name]] for name in frame if name not in numeric}
    return {"table": Table(numeric.to_numpy(float), None, list(numeric.columns), text)}


def _pick(source: FileLike, item: str | None) -> Any:
    found = _load(source)
    if item is not None and item not in found:
        raise InputError(f"The file has no “{item}”.")
    return found[item] if item else max(found.values(), key=lambda x: np.prod(x.shape))


def list_items(source: FileLike) -> list[Item]:
    return [Item(name, x.shape, "numeric") for name, x in _load(source).items()]


def read_table(source: FileLike, item: str | None = None) -> Table:
    found = _pick(source, item)
    return as_table(found.reshape(len(found), -1) if len(found.shape) > 2 else found)


def read_array(source: FileLike, item: str | None = None) -> Array:
    return as_array(_pick(source, item))
