"""What the formats share: an array judged before it is read, the limit on unpacking, and damage."""

import io
import math
import warnings
import zipfile
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from ...errors import InputError
from ...limits import MAX_FILE_BYTES, check_cells
from .items import Frame, Numeric, Stored, Text, Unsupported

# A compressed file may unpack to more than a file's limit: XML and MATLAB's cells are wordy.
MAX_UNPACKED_BYTES = 2 * MAX_FILE_BYTES


def stored_array(name: str, shape: tuple[int, ...], dtype: np.dtype[Any], load: Callable[[], Any]) -> Stored:
    """Judge an array by its declared shape and type, before any of it is read."""
    shape = tuple(int(size) for size in shape)
    try:
        check_cells(shape, f"“{name}”")
        check_unpacked(math.prod(shape) * dtype.itemsize)
    except InputError as error:
        return Unsupported(name, str(error), shape)
    if 0 in shape:
        return Unsupported(name, f"“{name}” is empty.", shape)
    if dtype.kind == "c":
        return Unsupported(name, f"“{name}” has complex entries; only real numbers are supported.", shape)
    if dtype.names:
        return _record_table(name, math.prod(shape), dtype, load)
    if dtype.kind in "biuf":
        return Numeric(name, shape, load)
    if dtype.kind in "SUMm":
        return Text(name, shape, lambda: _to_native_byte_order(load()))
    return Unsupported(name, f"“{name}” holds neither numbers nor text.", shape)


def column_names(name: str, count: int, taken: Container[str]) -> list[str]:
    """The names of the columns that one field or variable of a table fills: `x`, or `x_1`, `x_2`, …"""
    if count == 1:
        return [name]
    numbered = (f"{name}_{index}" for index in range(1, count + 1))
    return [f"{column}_1" if column in taken else column for column in numbered]


def _record_table(name: str, height: int, dtype: np.dtype[Any], load: Callable[[], Any]) -> Stored:
    def frame() -> Any:
        import pandas as pd

        blocks = [
            pd.DataFrame(
                _to_native_byte_order(block), columns=column_names(field, block.shape[1], dtype.fields or ())
            )
            for field, block in record_fields(load().reshape(-1))
        ]
        return pd.concat(blocks, axis=1)

    shape = height, sum(block.shape[1] for _, block in record_fields(np.empty(0, dtype)))
    try:
        check_cells(shape, f"“{name}”")
    except InputError as error:
        return Unsupported(name, str(error), shape)
    return Frame(name, shape, frame)


def record_fields(records: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each field's name, with dots where records nest, and its values with a row for each record."""
    for name in records.dtype.names:
        field = records[name]
        if field.dtype.names:
            yield from record_fields(field, f"{prefix}{name}.")
        else:
            yield prefix + name, field.reshape(len(field), math.prod(field.shape[1:]))


def _to_native_byte_order(array: Any) -> Any:
    """The array as pandas needs it. It fails now if damage has left invalid characters in it."""
    array = array.astype(array.dtype.newbyteorder("="), copy=False)
    if array.dtype.kind == "U":
        array.tobytes().decode("utf-32")
    return array


def check_unpacked(size: int, limit: int = MAX_UNPACKED_BYTES) -> None:
    if size > limit:
        raise InputError(f"The file unpacks to more than the limit of {limit // 2**20:,} MB.")


def zip_members(data: bytes) -> list[str]:
    """The names in a zip file, and none in any other."""
    if not data.startswith(b"PK\x03\x04"):
        return []
    with unpacking("zip-based file (xlsx, ods or npz)"):
        return zipfile.ZipFile(io.BytesIO(data)).namelist()


@contextmanager
def unpacking(what: str) -> Iterator[None]:
    """Other people's parsers raise anything at all on a damaged file, Rust's panics included."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (InputError, KeyboardInterrupt, SystemExit, ImportError):
        raise
    except BaseException as error:
        raise InputError(f"This {what} cannot be read. It may be damaged or cut short.") from error
