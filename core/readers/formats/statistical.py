"""The data files of SPSS, Stata and SAS, through ReadStat."""

import io
from collections.abc import Callable
from typing import Any

from ...errors import InputError
from ...limits import MAX_CELLS, check_cells
from .items import Frame, Standing, Stored
from .value_labels import ValueLabels, labelled_frame


def open_spss(data: bytes) -> list[Stored]:
    from pyreadstat import read_sav

    declared = _declared(read_sav, data, user_missing=True)
    return _items(_rows(read_sav, data, declared), declared)


def open_stata(data: bytes) -> list[Stored]:
    """pandas reads the rows, much faster and in their own types, but does not tell which labels each column has."""
    from pandas import read_stata
    from pyreadstat import read_dta

    # The value labels come last, and the readers do not miss them.
    if data.startswith(b"<") and b"</stata_dta>" not in data[-100:]:
        raise InputError("This Stata file is cut short.")
    declared = _declared(read_dta, data)
    return _items(read_stata(io.BytesIO(data), convert_categoricals=False), declared)


def open_sas(data: bytes) -> list[Stored]:
    from pyreadstat import read_sas7bdat, read_xport

    is_transport = data.startswith(b"HEADER RECORD")
    if is_transport and len(data) % 80:  # It is made of records of 80 bytes, and does not declare its rows.
        raise InputError("This SAS transport file is cut short.")
    reader: Any = read_xport if is_transport else read_sas7bdat
    declared = _declared(reader, data)
    return _items(_rows(reader, data, declared), declared)


def _declared(reader: Callable[..., Any], data: bytes, **options: bool) -> Any:
    """The file's metadata, if the size that it declares is within the limit."""
    _, declared = reader(io.BytesIO(data), metadataonly=True, **options)
    check_cells((declared.number_rows or 0, declared.number_columns), "The table")
    return declared


def _rows(reader: Callable[..., Any], data: bytes, declared: Any) -> Any:
    """A DataFrame, with gaps for the codes that are declared as missing. Not every file declares its rows."""
    limit = 0 if declared.number_rows else MAX_CELLS // declared.number_columns + 1
    frame, _ = reader(io.BytesIO(data), row_limit=limit)
    check_cells(frame.shape, "The table")
    return frame


def _items(frame: Any, declared: Any) -> list[Stored]:
    """The table, and if it has value labels also its bare codes."""
    if len(frame) < (declared.number_rows or 0):
        raise InputError(
            f"The file is cut short: it declares {declared.number_rows:,} rows, and has {len(frame):,}."
        )
    labels = {at: own for at, name in enumerate(declared.column_names) if (own := _labels(declared, name))}
    codes = [Frame("codes", frame.shape, frame.copy, standing=Standing.AUXILIARY)] if labels else []
    return [labelled_frame("table", frame, labels), *codes]


def _labels(declared: Any, name: str) -> ValueLabels:
    """A column's value labels, less those of its missing codes."""
    missing = declared.missing_ranges.get(name, [])
    return {
        code: label
        for code, label in declared.variable_value_labels.get(name, {}).items()
        if not any(span["lo"] <= code <= span["hi"] for span in missing)
    }
