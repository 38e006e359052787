"""The data files of SPSS, Stata and SAS, through ReadStat."""

import io
from collections.abc import Callable
from typing import Any

from ...errors import InputError
from ...limits import MAX_CELLS, check_cells
from .items import Frame, Standing, Stored
from .value_labels import labelled_frame


def open_spss(data: bytes) -> list[Stored]:
    from pyreadstat import read_sav

    return _open(read_sav, data, user_missing=True)


def open_stata(data: bytes) -> list[Stored]:
    from pyreadstat import read_dta

    # The value labels come last, and the reader does not miss them.
    if data.startswith(b"<") and b"</stata_dta>" not in data[-100:]:
        raise InputError("This Stata file is cut short.")
    return _open(read_dta, data)


def open_sas(data: bytes) -> list[Stored]:
    from pyreadstat import read_sas7bdat, read_xport

    if not data.startswith(b"HEADER RECORD"):
        return _open(read_sas7bdat, data)
    if len(data) % 80:  # It is made of records of 80 bytes, and does not declare its rows.
        raise InputError("This SAS transport file is cut short.")
    return _open(read_xport, data)


def _open(reader: Callable[..., Any], data: bytes, **options: bool) -> list[Stored]:
    """The table, and if it has value labels also its bare codes. Codes declared as missing are gaps.

    `options` are those that make the reader tell which codes these are.
    """
    _, declared = reader(io.BytesIO(data), metadataonly=True, **options)
    check_cells((declared.number_rows or 0, declared.number_columns), "The table")
    # Not every file declares its rows.
    limit = 0 if declared.number_rows else MAX_CELLS // declared.number_columns + 1
    frame, meta = reader(io.BytesIO(data), row_limit=limit)
    check_cells(frame.shape, "The table")
    if len(frame) < (declared.number_rows or 0):
        raise InputError(
            f"The file is cut short: it declares {declared.number_rows:,} rows, and has {len(frame):,}."
        )
    # Stata's default type is a float of 4 bytes, which sets the precision.
    singles = {name: "float32" for name, kind in meta.readstat_variable_types.items() if kind == "float"}
    frame = frame.astype({name: dtype for name, dtype in singles.items() if frame[name].dtype.kind == "f"})
    labels = {
        at: {
            code: label
            for code, label in own.items()
            if not _is_missing(code, declared.missing_ranges.get(name, []))
        }
        for at, name in enumerate(frame)
        if (own := meta.variable_value_labels.get(name))
    }
    codes = [Frame("codes", frame.shape, frame.copy, standing=Standing.AUXILIARY)] if labels else []
    return [labelled_frame("table", frame, labels), *codes]


def _is_missing(code: Any, ranges: list[dict[str, Any]]) -> bool:
    return any(one["lo"] <= code <= one["hi"] for one in ranges)
