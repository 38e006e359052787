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

    return _open(read_sav, data)


def open_stata(data: bytes) -> list[Stored]:
    from pyreadstat import read_dta

    return _open(read_dta, data)


def open_sas(data: bytes) -> list[Stored]:
    from pyreadstat import read_sas7bdat, read_xport

    return _open(read_xport if data.startswith(b"HEADER RECORD") else read_sas7bdat, data)


def _open(reader: Callable[..., Any], data: bytes) -> list[Stored]:
    """The table, and if it has value labels also its bare codes. Codes declared as missing are gaps."""
    _, declared = reader(io.BytesIO(data), metadataonly=True)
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
    labels = {at: own for at, name in enumerate(frame) if (own := meta.variable_value_labels.get(name))}
    codes = [Frame("codes", frame.shape, frame.copy, standing=Standing.AUXILIARY)] if labels else []
    return [labelled_frame("table", frame, labels), *codes]
