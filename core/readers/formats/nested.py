"""MATLAB's structs and cells → flat names, as MATLAB spells them: `S.meta.cube`, `D(1).data`, `C{2}`."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from .groups import stacked_frames
from .items import Frame, Sheet, Stored, Text, Unsupported
from .matrices import Labelled, stored_matrix
from .spreadsheets import value_sheet
from .stored import stored_array


def unnest(variables: Mapping[str, Any]) -> list[Stored]:
    """Variables → items.

    A value is an array, a sparse matrix, a Categorical or a DataFrame; for a cell, an object array of
    values; for a struct, a list with a dict of values for each element; for any other object, None.
    """
    return [leaf for name, value in variables.items() for leaf in _leaves(name, value)]


def char_rows(units: Any) -> Any:
    """A char array, as code units of UTF-8, UTF-16 or UTF-32 → strings, which run along its second axis."""
    codec = {1: "utf-8", 2: "utf-16-le", 4: "utf-32-le"}[units.itemsize]
    rows = np.moveaxis(units.astype(f"<u{units.itemsize}"), 1, -1)
    if not rows.size:
        return np.zeros(rows.shape[:-1], str)
    texts = [row.tobytes().decode(codec, "replace") for row in rows.reshape(-1, rows.shape[-1])]
    return np.array(texts).reshape(rows.shape[:-1])


def _leaves(name: str, value: Any) -> Iterator[Stored]:
    import pandas as pd
    from scipy.sparse import issparse

    if isinstance(value, pd.Categorical):
        value = np.asarray(value).astype(str)
    if isinstance(value, pd.DataFrame):
        yield Frame(name, value.shape, lambda: value)
    elif issparse(value):
        sparse: Any = value
        yield from stored_matrix(name, sparse.shape, sparse.dtype, lambda: Labelled(sparse))
    elif isinstance(value, list):
        for index, record in enumerate(value, 1):
            prefix = f"{name}({index})" if len(value) > 1 else name
            for field, member in record.items():
                yield from _leaves(f"{prefix}.{field}", member)
    elif not isinstance(value, np.ndarray):
        yield Unsupported(name, f"“{name}” is an object that cannot be read. Save its numbers as an array.")
    elif value.dtype.kind == "O" and value.size:
        yield from _cell(name, value)
    else:
        array = np.array(value.tolist(), str) if value.dtype.kind == "T" else value
        yield stored_array(name, array.shape, array.dtype, lambda: array)


def _cell(name: str, cell: Any) -> Iterator[Stored]:
    """A cell of strings is one list of labels, and a 2-d cell of numbers and strings is a sheet."""
    singles = [_single(member) for member in cell.flat]
    if all(isinstance(single, str) for single in singles):
        yield Text(name, cell.shape, lambda: np.array(singles, object).reshape(cell.shape))
    elif None not in singles and cell.ndim == 2 and min(cell.shape) > 1:
        yield Sheet(name, (), lambda: value_sheet(np.array(singles, object).reshape(cell.shape)))
    else:
        members = enumerate(cell.ravel("F"), 1)
        parts = [leaf for index, one in members for leaf in _leaves(f"{name}{{{index}}}", one)]
        for part in parts:
            part.cell_shape = part.cell_shape or cell.shape
        yield from parts
        if len(parts) == cell.size:
            yield from stacked_frames(f"{name}{{:}}", parts)


def _single(member: Any) -> str | float | None:
    if type(member) is not np.ndarray or member.size > 1 or member.dtype.kind not in "biufUT":
        return None
    if member.size == 0 or (member.dtype.kind == "f" and np.isnan(member.item())):
        return ""
    return member.item() if member.dtype.kind in "UT" else float(member.item())
