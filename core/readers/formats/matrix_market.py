"""Matrix Market files.

SciPy reads as much of a line as looks like a number, and mirrors entries blindly. So the lines are checked
first, SciPy reads them as a general real matrix, and the symmetry is applied here.
"""

import io
import re
from typing import Any

import numpy as np

from ...errors import InputError
from ...phrases import shorten
from .items import Stored
from .matrices import Labelled, stored_matrix
from .stored import stored_array

_HEADER = re.compile(rb"(?:[ \t\r]*+(?:%.*+)?\n)*+.*\n")
_INDEX = r"\+?\d+"
_NUMBER = r"[-+]?((\d+\.?\d*|\.\d+)([de][-+]?\d+)?|nan|inf|infinity)"
_FORTRAN_EXPONENTS = bytes.maketrans(b"dD", b"ee")


def open_mtx(data: bytes) -> list[Stored]:
    from scipy.io import mminfo

    data += b"\n"
    header = _HEADER.match(data)
    if header is None or b"\0" in data:
        raise InputError("This Matrix Market file is damaged or cut short.")
    rows, columns, entries, storage, field, symmetry = mminfo(io.BytesIO(header[0]))
    sign = {"general": 0, "skew-symmetric": -1}.get(symmetry, 1)
    if sign and rows != columns:
        raise InputError(f"The file declares a {symmetry} matrix, but {rows} × {columns} is not square.")

    def load() -> Any:
        count = _count_entries(data, header[0].count(b"\n"), storage, field)
        body = data[header.end() :].translate(_FORTRAN_EXPONENTS, delete=b"+")
        if storage == "coordinate":
            _check_count(count, entries)
            kind = "pattern" if field == "pattern" else "real"
            listed = _read(f"coordinate {kind} general\n{rows} {columns} {count}", body)
            return _mirrored(listed.toarray(), listed.coords, sign) if sign else listed
        if sign and count < rows * columns:
            # The lower triangle, column by column. A skew-symmetric one leaves out the diagonal.
            across, down = np.triu_indices(rows, int(sign < 0))
            _check_count(count, len(down))
            matrix = np.zeros((rows, columns))
            if count:
                matrix[down, across] = _read(f"array real general\n{count} 1", body)[:, 0]
            return _mirrored(matrix, (down, across), sign)
        _check_count(count, rows * columns)
        matrix = _read(f"array real general\n{rows} {columns}", body)
        return _mirrored(matrix, np.indices(matrix.shape).reshape(2, -1), sign) if sign else matrix

    dtype = np.dtype(complex if field == "complex" else float)
    if sign or storage != "coordinate":
        return [stored_array("matrix", (rows, columns), dtype, load)]
    # Cell Ranger signs its files so, and writes a column for each cell.
    is_10x = b"%metadata_json:" in header[0]
    return stored_matrix(
        "matrix",
        (rows, columns),
        dtype,
        lambda: Labelled(load()),
        samples_in="columns" if is_10x else None,
        usual_features="rows",
    )


def _count_entries(data: bytes, skipped: int, storage: str, field: str) -> int:
    """The number of entries below the header's lines, refusing a line that is not exactly one entry."""
    import pyarrow as pa
    import pyarrow.compute as pc

    parts, meaning = [_NUMBER], "one number"
    if storage == "coordinate" and field == "pattern":
        parts, meaning = [_INDEX, _INDEX], "a row and a column"
    elif storage == "coordinate":
        parts, meaning = [_INDEX, _INDEX, _NUMBER], "a row, a column and one number"
    entry = r"[ \t]+".join(parts)
    lines = pc.split_pattern(pa.array([data]), "\n").values[skipped:]
    others = np.flatnonzero(pc.invert(pc.match_substring_regex(lines, rf"(?i)^[ \t]*{entry}[ \t\r]*$")))
    wrong = pc.index(pc.match_substring_regex(lines.take(others), r"[^ \t\r]"), True).as_py()
    if wrong >= 0:
        line = lines[others[wrong]].as_py().decode(errors="replace").strip()
        number = skipped + others[wrong] + 1
        raise InputError(f"Line {number:,} should hold {meaning}, but it is “{shorten(line)}”.")
    return len(lines) - len(others)


def _check_count(count: int, declared: int) -> None:
    if count != declared:
        cause = "cut short" if count < declared else "damaged"
        raise InputError(
            f"The file is {cause}: its header calls for {declared:,} entries, and it has {count:,}."
        )


def _read(header: str, body: bytes) -> Any:
    from scipy.io import mmread

    return mmread(io.BytesIO(f"%%MatrixMarket matrix {header}\n".encode() + body), spmatrix=False)


def _mirrored(matrix: Any, positions: Any, sign: int) -> Any:
    """Copy the entries at `positions` across the diagonal. Where both sides are listed, they must agree."""
    rows, columns = positions
    listed = np.zeros(matrix.shape, bool)
    listed[rows, columns] = True
    images = sign * matrix[rows, columns] + 0.0  # The sum turns −0 into 0.
    agree = np.isclose(matrix[columns, rows], images, rtol=0, atol=0, equal_nan=True)
    if (clashes := listed[columns, rows] & ~agree).any():
        row, column = rows[clashes][0] + 1, columns[clashes][0] + 1
        raise InputError(
            f"The file declares a {'skew-' if sign < 0 else ''}symmetric matrix, but its entry at row {row}, "
            f"column {column} breaks that symmetry. Change the header to “general”."
        )
    matrix[columns, rows] = images
    return matrix
