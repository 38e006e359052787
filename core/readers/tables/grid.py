"""A sheet of cells, each known to be empty, a number, a missing value or a word."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...decisions import Decision
from ...errors import InputError, Question
from ...phrases import shorten
from ...table import Array, Indices, Mask

Kinds: TypeAlias = NDArray[np.uint8]

EMPTY, NUMBER, MISSING, WORD = range(4)


class Block(NamedTuple):
    """A rectangle of cells, counted from 0. It indexes an array."""

    rows: slice
    columns: slice

    @classmethod
    def at(cls, row: int, column: int, height: int = 1, width: int = 1) -> "Block":
        return cls(slice(row, row + height), slice(column, column + width))

    def __str__(self) -> str:
        first = address(self.rows.start, self.columns.start)
        last = address(self.rows.stop - 1, self.columns.stop - 1)
        return first if first == last else f"{first}:{last}"


@dataclass(frozen=True, eq=False)
class Grid:
    """The cells of a text file or a spreadsheet, from A1 on.

    Attributes:
        numbers: NaN where the cell is no number.
        lookup: the text at pairs of row and column indices.
        lengths: for a text file, how many cells each line has.
        percent: the numbers that are written with a % sign, if there are any.
        below_limit: the missing cells that say they are below a limit, if there are any.
        merged: by row, the columns that are merged into one cell. Only the first of them has its value.
    """

    numbers: Array
    kinds: Kinds
    lookup: Callable[[Indices, Indices], list[str]]
    lengths: Indices | None = None
    separator: str | None = None
    decimal: str = "."
    decisions: list[Decision] = field(default_factory=list)
    # Set where the decimal mark is open. No table can be read until it is chosen.
    doubt: Question | None = None
    percent: Mask | None = None
    below_limit: Mask | None = None
    merged: dict[int, list[range]] = field(default_factory=dict)

    def text(self, rows: ArrayLike, columns: ArrayLike) -> list[str]:
        """The cells along a row or down a column, as they are written."""
        pairs = np.broadcast_arrays(np.asarray(rows, np.intp), np.asarray(columns, np.intp))
        return self.lookup(pairs[0].ravel(), pairs[1].ravel())

    def block(self, rows: ArrayLike, columns: ArrayLike) -> list[list[str]]:
        """The cells in these rows and columns, row by row."""
        down, width = np.asarray(rows, np.intp), np.size(columns)
        texts = self.text(down[:, None], columns)
        return [texts[row * width : (row + 1) * width] for row in range(len(down))]

    def describe(self, row: int, column: int) -> str:
        return f"{address(row, column)} (“{shorten(self.text(row, column)[0])}”)"


def tidy(text: str) -> str:
    """Labels that look the same compare equal: one form of accent and of space, no control codes."""
    if text.isascii() and text.isprintable():
        return text.strip()
    if len(text) <= 1000:  # Ordering a run of accents takes quadratic time.
        text = unicodedata.normalize("NFC", text)
    return re.sub(r"[\s\x00-\x1f]+", " ", text).strip()


def as_text(value: Any) -> str:
    """A stored value as a label: 3.0 is "3", and a date has no time of midnight."""
    if isinstance(value, bytes):
        return tidy(value.decode(errors="replace"))
    if isinstance(value, str):
        return tidy(value)
    return str(value).removesuffix(".0").removesuffix(" 00:00:00")


def letters(column: int) -> str:
    """0 → A, 26 → AA."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def column_index(name: str) -> int:
    """A → 0, AA → 26."""
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(name.upper()[::-1])) - 1


def address(row: int, column: int) -> str:
    return f"{letters(column)}{row + 1}"


def parse_range(cells: str, shape: tuple[int, ...]) -> tuple[slice, slice]:
    """`B4:W13`, `B:W` or `4:13` as rows and columns, cut to the sheet."""
    corner = r"([A-Z]{0,6})([1-9][0-9]{0,8})?"
    match = re.fullmatch(f"{corner}:{corner}", re.sub(r"[\s$]", "", cells.upper()))
    if not match:
        raise InputError(f"“{shorten(cells)}” is not a cell range. Write it like B4:W13.")
    left, top, right, bottom = match.groups()
    rows = slice(int(top or 1) - 1, min(int(bottom or shape[0]), shape[0]))
    columns = slice(column_index(left or "A"), min(column_index(right) + 1 if right else shape[1], shape[1]))
    if rows.start >= rows.stop or columns.start >= columns.stop:
        raise InputError(
            f"The range {cells} holds no cells. The sheet runs from A1 to "
            f"{address(shape[0] - 1, shape[1] - 1)}; give the top left corner first."
        )
    return rows, columns
