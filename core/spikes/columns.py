"""An item's columns just as they are written. The table reader would trim a list of spikes that outruns the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..readers.choices import Choices
from ..readers.formats.items import Frame, Numeric, Sheet, Stored
from ..readers.tables.frames import column_text
from ..readers.tables.grid import EMPTY, NUMBER, WORD, Grid, as_text
from ..table import Array, as_array

MOST_NEURONS = 20_000
_MOST_LEADING_ROWS = 50


@dataclass(frozen=True, eq=False)
class Columns:
    """Attributes:
    names: "" for a column with none.
    numbers: gives a column by its position, with NaN for a word or a gap.
    words: gives a column as text, if it holds a word.
    """

    names: list[str]
    numbers: Callable[[int], Array]
    words: Callable[[int], list[str] | None] = lambda column: None

    @classmethod
    def of_matrix(cls, matrix: Any) -> "Columns":
        return cls([""] * matrix.shape[1], lambda column: as_array(matrix[:, column]))

    @classmethod
    def of_lists(cls, lists: Sequence[Stored]) -> "Columns":
        """Variables of one length."""

        def numbers(column: int) -> Array:
            one = lists[column]
            return one.array().ravel() if isinstance(one, Numeric) else np.full(max(one.shape), np.nan)

        def words(column: int) -> list[str] | None:
            return None if isinstance(lists[column], Numeric) else lists[column].labels()

        return cls([one.name.rpartition(".")[2] for one in lists], numbers, words)


def columns_of(stored: Stored, choices: Choices) -> Columns | None:
    """Raises `Question` where the decimal mark is open."""
    if isinstance(stored, Sheet):
        return _of_grid(stored.grid(choices))
    if isinstance(stored, Frame):
        return _of_frame(stored.load())
    is_matrix = type(stored) is Numeric and len(stored.shape) == 2 and 1 < min(stored.shape) <= MOST_NEURONS
    if not is_matrix:
        return None
    # The lists run along the longer side.
    return Columns.of_matrix(stored.numbers() if stored.shape[0] >= stored.shape[1] else stored.numbers().T)


def is_counter(values: Array) -> bool:
    """Whether the numbers count from 0 or 1."""
    return len(values) > 1 and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def _of_frame(frame: Any) -> Columns:
    def is_numeric(column: int) -> bool:
        return frame.dtypes.iloc[column].kind in "iuf"

    def numbers(column: int) -> Array:
        if is_numeric(column):
            return frame.iloc[:, column].to_numpy(np.float64, na_value=np.nan)
        return np.full(len(frame), np.nan)

    names = [as_text(name) for name in frame.columns]
    return Columns(names, numbers, lambda column: None if is_numeric(column) else column_text(frame, column))


def _of_grid(grid: Grid) -> Columns | None:
    height, width = grid.kinds.shape
    has_numbers = (grid.kinds[:_MOST_LEADING_ROWS] == NUMBER).any(axis=1)
    if height < 3 or width > MOST_NEURONS or not has_numbers.any():
        return None
    if grid.doubt:
        raise grid.doubt
    top = int(has_numbers.argmax())
    if top == 0 and _is_numbered_header(grid.numbers[:3, grid.kinds[0] != EMPTY]):
        top = 1
    rows = np.arange(top, height)

    def words(column: int) -> list[str] | None:
        return grid.text(rows, column) if (grid.kinds[top:, column] == WORD).any() else None

    names = grid.text(top - 1, np.arange(width)) if top else [""] * width
    return Columns(names, lambda column: grid.numbers[top:, column], words)


def _is_numbered_header(top: Array) -> bool:
    """Whether the first of a few rows numbers the columns: whole numbers above decimals, or 1, 2, 3, …"""
    with np.errstate(invalid="ignore"):
        is_whole = (top % 1 == 0) | np.isnan(top)
    is_above_decimals = is_whole[0].all() and (~is_whole[1:]).any(axis=0).mean() > 0.5
    return bool(is_above_decimals and len(set(top[0])) == len(top[0])) or (
        len(top[0]) > 2 and is_counter(top[0])
    )
