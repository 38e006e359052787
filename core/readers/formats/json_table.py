"""JSON that is one flat table."""

import json
from typing import Any

import numpy as np

from ...errors import InputError
from ...limits import check_cells
from .items import Frame, Sheet, Stored
from .spreadsheets import value_sheet
from .text import to_utf8

_NO_TABLE = (
    "This JSON file is not one flat table. Save it as a list of rows, a list of records or "
    "an object of columns, or as CSV."
)


def open_json(data: bytes) -> list[Stored]:
    """A list of rows or of records, a record on each line, an object of columns, or pandas' "split"."""
    import pandas as pd

    content = _parsed(to_utf8(data))
    is_split = isinstance(content, dict) and {"columns", "data"} <= content.keys() <= {
        "columns",
        "data",
        "index",
    }
    if not is_split:
        _check_size(list(content.values()) if isinstance(content, dict) else content)
    try:
        frame = pd.DataFrame(**content) if is_split else pd.DataFrame(content)
    except (TypeError, ValueError) as error:
        raise InputError(_NO_TABLE) from error
    if any(isinstance(cell, list | dict) for cell in frame.select_dtypes(object).to_numpy().flat):
        raise InputError(_NO_TABLE)
    if isinstance(content, list) and isinstance(content[0], list):
        if len(set(map(len, content))) > 1:
            raise InputError("The rows of this JSON file differ in length.")
        cells = np.array([["" if cell is None else cell for cell in row] for row in content], object)
        return [Sheet("table", (), lambda: value_sheet(cells))]
    if list(frame.index) == [str(row) for row in range(len(frame))]:  # JSON's keys are always text.
        frame = frame.reset_index(drop=True)
    return [Frame("table", frame.shape, lambda: frame)]


def _parsed(text: bytes) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            return [json.loads(line) for line in text.splitlines() if line.strip()]
        raise InputError(
            f"This file starts like JSON, but line {error.lineno:,} is not valid JSON. It may be cut short. "
            "If it is a printed matrix, paste its text."
        ) from error


def _check_size(lines: list[Any]) -> None:
    """Records that share no keys would fill a square with gaps."""
    keys = {key for line in lines if isinstance(line, dict) for key in line}
    longest = max((len(line) for line in lines if isinstance(line, list)), default=0)
    check_cells((len(lines), max(len(keys), longest)), "The table")
