"""xlsx, xls and ods → a Grid for each sheet."""

import io
import zipfile
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ...decisions import Decision, Kind, decide, refusal
from ...errors import InputError
from ...limits import check_cells
from ...table import Indices
from ..tables.grid import EMPTY, NUMBER, Grid, address, as_text, letters
from ..tables.merged import fill_merged
from ..tables.numerals import Mark, ambiguous_comma, guess_mark, read_numbers, settled
from .items import GridReader, Sheet, Stored
from .ods import ods_markup
from .sheet_markup import Markup, check_extents
from .stored import check_unpacked
from .xls import xls_markup
from .xlsx import xlsx_markup


def open_workbook(data: bytes) -> list[Stored]:
    # Not fastexcel: it gives a column one type, which rounds the numbers under a header to 9 decimals.
    from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

    markups = _markups(data)
    check_extents(markups)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise InputError("The workbook has a password. Save a copy without one.") from None

    def load(name: str, markup: Markup) -> GridReader:
        # The parser would read an xlsx sheet again for its merged ranges, and has none for ods.
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.end is None:
            raise refusal(f"The sheet “{name}” is empty.", _unsaved_formulas(markup))
        check_cells([index + 1 for index in sheet.end], f"The sheet “{name}”")
        return _marked_sheet(np.array(sheet.to_python(skip_empty_area=False), object), markup)

    in_order = dict(enumerate(markups))
    return [
        Sheet(
            sheet.name,
            (),
            partial(load, sheet.name, in_order.get(index, Markup())),
            hidden=sheet.visible != SheetVisibleEnum.Visible,
        )
        for index, sheet in enumerate(workbook.sheets_metadata)
    ]


def _markups(data: bytes) -> list[Markup]:
    if not data.startswith(b"PK"):
        return xls_markup(data)
    archive = zipfile.ZipFile(io.BytesIO(data))
    check_unpacked(sum(member.file_size for member in archive.infolist()))
    if "content.xml" in archive.namelist():
        return ods_markup(archive.read("content.xml"))
    return xlsx_markup(archive)


def _marked_sheet(cells: NDArray[Any], markup: Markup) -> GridReader:
    """The cells with their merged ranges filled and their errors blank."""
    for block in markup.errors + markup.unsaved:
        cells[block] = ""
    decisions = _unsaved_formulas(markup)
    merged = fill_merged(cells, markup.merged, decisions)
    if rows := _runs(markup.hidden_rows, cells.shape[0], lambda row: str(row + 1)):
        decisions.append(decide(Kind.HIDDEN_ROWS, rows))
    if columns := _runs(markup.hidden_columns, cells.shape[1], letters):
        decisions.append(decide(Kind.HIDDEN_COLUMNS, columns))
    values = value_sheet(cells)

    def grid(separator: str | None, decimal: str | None) -> Grid:
        plain = values(separator, decimal)
        return replace(plain, decisions=plain.decisions + decisions, merged=merged)

    return grid


def _unsaved_formulas(markup: Markup) -> list[Decision]:
    return [decide(Kind.UNSAVED_FORMULAS, markup.unsaved)] if markup.unsaved else []


def _runs(spans: list[range], size: int, name: Callable[[int], str]) -> list[str]:
    """Rows or columns below `size`, with neighbours joined: `3`, `5–9`."""
    covered = np.zeros(size, bool)
    for span in spans:
        covered[span.start : span.stop] = True
    edges = np.flatnonzero(np.diff(covered, prepend=False, append=False)).reshape(-1, 2).tolist()
    return [name(start) if stop - start == 1 else f"{name(start)}–{name(stop - 1)}" for start, stop in edges]


def value_sheet(cells: NDArray[Any]) -> GridReader:
    """Typed cells as a sheet. The decimal mark bears only on numbers that are stored as text."""
    types = np.frompyfunc(type, 1, 1)(cells)
    stored = np.equal(types, np.array(float))
    stored[~stored] = np.equal(types[~stored], np.array(int))
    written = ~stored
    written[written] = cells[written] != ""
    texts = pa.array([as_text(value) for value in cells[written]], pa.string())
    values = np.where(stored, cells, np.nan).astype(np.float64)

    def lookup(rows: Indices, columns: Indices) -> list[str]:
        return [as_text(value) for value in cells[rows, columns]]

    @lru_cache(maxsize=1)
    def grid(_separator: str | None, decimal: str | None) -> Grid:
        mark = Mark(decimal) if decimal else guess_mark(texts, None) or Mark(".")
        numbers, kinds = values.copy(), np.where(stored, np.uint8(NUMBER), np.uint8(EMPTY))
        forms: dict[Kind, Decision] = {}
        numbers[written], kinds[written] = read_numbers(texts, mark.sign, forms)
        doubt = None
        if mark.doubt:
            row, column = np.argwhere(written)[texts.index(mark.doubt).as_py()]
            doubt = ambiguous_comma(f"{address(row, column)} (“{mark.doubt}”)")
        decisions = [*mark.decisions, *forms.values()]
        return settled(Grid(numbers, kinds, lookup, decimal=mark.sign, decisions=decisions, doubt=doubt))

    return grid
