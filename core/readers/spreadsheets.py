"""xlsx, xls and ods → a Grid for each sheet."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ..errors import InputError
from ..limits import MAX_CELLS, check_cells
from .grid import NUMBER, Grid, Indices, address, as_text, column_index
from .numerals import Mark, doubt_about, guess_mark, matches, read_numbers
from .stored import Contents, Stored, check_unpacked

_REFERENCE = r"""\sr\s*=\s*["']"""
# Without a column past RZ or a row past 99,999, a sheet is within the limit on cells.
_FAR_CELL = _REFERENCE + r"(?i:[A-Z]{3}|[S-Z][A-Z]|[A-Z]*\d{6})"
_FILLED_CELL = re.compile((_REFERENCE + r"([A-Za-z]{1,9})(\d{1,12})[^<>]*(?<!/)>").encode())
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)")
_ODS_REPEATS = re.compile(rb"-repeated\D+(\d+)")
_A_SHEET = "A sheet of this workbook"


def open_workbook(data: bytes) -> Contents:
    # Not fastexcel: it gives a column one type, which rounds the numbers under a header to 9 decimals.
    from python_calamine import CalamineWorkbook, PasswordError

    if data.startswith(b"PK"):
        _check_extents(zipfile.ZipFile(io.BytesIO(data)))
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise InputError("The workbook has a password. Save a copy without one.") from None

    def load(name: str) -> Callable[[str | None, str | None], Grid]:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.end is None:
            raise InputError(f"The sheet “{name}” is empty.")
        check_cells([index + 1 for index in sheet.end], f"The sheet “{name}”")
        return value_sheet(np.array(sheet.to_python(skip_empty_area=False), object))

    return {name: Stored("sheet", (), partial(load, name)) for name in workbook.sheet_names}


def _check_extents(archive: zipfile.ZipFile) -> None:
    """The parser allocates a sheet's whole rectangle, and aborts the process if it cannot."""
    check_unpacked(sum(member.file_size for member in archive.infolist()))
    for member in archive.namelist():
        if member == "content.xml":
            _check_ods(archive.read(member))
        elif any(_has_far_cell(part) for part in _parts(archive, member)):
            _check_xlsx(_parts(archive, member))


def _has_far_cell(part: bytes) -> bool:
    return bool(matches(pa.array([part], pa.binary()), _FAR_CELL)[0])


def _check_xlsx(parts: Iterator[bytes]) -> None:
    height = width = 0
    for part in parts:
        if cells := _FILLED_CELL.findall(part):
            columns, rows = map(set, zip(*cells, strict=True))
            height = max(height, *map(int, rows))
            width = max(width, *(column_index(name.decode()) + 1 for name in columns))
            check_cells((height, width), _A_SHEET)


def _check_ods(content: bytes) -> None:
    """One tag can stand for a million rows. Those that repeat empty cells cost nothing."""
    row = column = width = 0
    for match in _ODS_TAG.finditer(content):
        tag, attributes = match.groups()
        repeats = _ODS_REPEATS.search(attributes)
        times = int(repeats[1]) if repeats else 1
        if tag == b"table":
            row = width = 0
        elif tag == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in attributes:
                width = max(width, column)
                if row * width > MAX_CELLS:
                    check_cells((row, width), _A_SHEET)


def _parts(archive: zipfile.ZipFile, member: str) -> Iterator[bytes]:
    """A member in pieces that overlap, so that no tag is only ever seen in halves."""
    with archive.open(member) as stream:
        tail = b""
        while part := stream.read(2**20):
            yield tail + part
            tail = part[-500:]


def value_sheet(cells: NDArray[Any]) -> Callable[[str | None, str | None], Grid]:
    """Typed cells as a sheet. The decimal mark bears only on numbers that are stored as text."""
    types = np.frompyfunc(type, 1, 1)(cells)
    stored = np.equal(types, np.array(float))
    stored[~stored] = np.equal(types[~stored], np.array(int))
    texts = pa.array([as_text(value) for value in cells[~stored]], pa.string())
    values = np.where(stored, cells, np.nan).astype(np.float64)

    def lookup(rows: Indices, columns: Indices) -> list[str]:
        return [as_text(value) for value in cells[rows, columns]]

    @lru_cache(maxsize=1)
    def grid(_separator: str | None, decimal: str | None) -> Grid:
        mark = Mark(decimal) if decimal else guess_mark(texts, None) or Mark(".")
        numbers, kinds = values.copy(), np.full(cells.shape, NUMBER, np.uint8)
        forms: dict[str, str] = {}
        numbers[~stored], kinds[~stored] = read_numbers(texts, mark.sign, forms)
        doubt = None
        if mark.doubt:
            row, column = np.argwhere(~stored)[texts.index(mark.doubt).as_py()]
            doubt = doubt_about(f"{address(row, column)} (“{mark.doubt}”)")
        notes = [*mark.notes, *forms.values()]
        return Grid(numbers, kinds, lookup, decimal=mark.sign, notes=notes, doubt=doubt)

    return grid
