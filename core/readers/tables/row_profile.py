"""What each row of a sheet holds, counted once for all the guesses about its layout."""

import re
from functools import cached_property

import numpy as np

from ...decisions import Kind, refusal
from ...errors import InputError, Question
from ...table import Indices, Mask
from .grid import EMPTY, NUMBER, WORD, Grid
from .headers import numbering

_COMMENT = re.compile(r"#|%|//|```")
_SETTING = re.compile(r"[^=]{1,60}=")
_MOST_SETTINGS = 400
_MOST_IN_BYTE = 255


def count(mask: Mask, axis: int) -> Indices:
    """`mask.sum(axis)`, many times faster on a long table, because the counts stay bytes while they fit."""
    ones, (height, width) = mask.view(np.uint8), mask.shape
    if axis == 1:
        return np.einsum("ij->i", ones, dtype=np.uint8 if width <= _MOST_IN_BYTE else np.int32).astype(
            np.intp
        )
    layer = height // _MOST_IN_BYTE
    layers, rest = np.split(ones, [layer * _MOST_IN_BYTE])
    sums = layers.reshape(_MOST_IN_BYTE, layer, width).sum(axis=0, dtype=np.uint8)
    return np.concatenate([sums, rest]).sum(axis=0, dtype=np.int32).astype(np.intp)


def no_numbers(grid: Grid, message: str) -> InputError:
    """The refusal of a sheet without numbers, which uncalculated formulas may explain."""
    return refusal(message, (one for one in grid.decisions if one.kind is Kind.UNSAVED_FORMULAS))


def _upper_median(counts: Indices) -> int:
    """A median that is one of the counts."""
    return int(np.partition(counts, len(counts) // 2)[len(counts) // 2])


class RowProfile:
    """Row indices count from the top of the region. `doubt` is set by a guess that finds two readings."""

    def __init__(self, grid: Grid, rows: slice, columns: slice) -> None:
        self.grid, self.top = grid, rows.start
        self.doubt: Question | None = None
        self.columns = np.arange(columns.start, columns.stop)
        self.kinds = kinds = grid.kinds[rows, columns]
        number, word = kinds == NUMBER, kinds == WORD
        self.filled = count(kinds != EMPTY, 1)
        has_number = count(number, 1) > 0
        if not has_number.any():
            raise no_numbers(
                grid, "No numbers were found. Check the separator, the header row and the cell range."
            )
        self.comment = self._comments(has_number)
        has_number &= ~self.comment
        self.width = _upper_median(self.filled[has_number]) if has_number.any() else 1
        # Between spaces every word of a title is a cell, so only rows of the usual width count there.
        typical = self.filled == self.width if grid.separator == " " else 2 * self.filled > self.width
        # Few rows are unusual, so it is quicker to take them off than to mask the rest.
        unusual = np.flatnonzero(~(typical & has_number))
        numbers, words = (count(mask, 0) - count(mask[unusual], 0) for mask in (number, word))
        self.numeric = (numbers > 0) & (numbers >= words)
        number &= self.numeric
        word &= self.numeric
        self.numbers, self.words = count(number, 1), count(word, 1)
        self.wordy = (self.words > 0) & (self.words >= self.numbers)
        self.data = (self.numbers > 0) & ~self.comment

    def first_text(self, rows: Indices) -> list[str]:
        return self.grid.text(self.top + rows, self.columns[(self.kinds[rows] != EMPTY).argmax(1)])

    def _comments(self, has_number: Mask) -> Mask:
        """Lines that start with # or %, or like `gain = 2`, unless that is the label of an ordinary row."""
        worded = self.kinds[:, 0] == WORD
        labelled = 2 * np.sum(worded & has_number) > np.sum(has_number)
        usual = _upper_median(self.filled[has_number])
        suspects = np.flatnonzero(worded & (~has_number | (self.filled != usual) | (not labelled)))
        comment = np.zeros(len(worded), bool)
        comment[suspects] = [
            bool(_COMMENT.match(text)) and not (labelled and has_number[row] and text[1:].strip())
            for row, text in zip(suspects, self.first_text(suspects), strict=True)
        ]
        lead = suspects[suspects < _MOST_SETTINGS]
        comment[lead] |= np.array([self._is_setting(row) for row in lead.tolist()], bool)
        return comment

    def _is_setting(self, row: int) -> bool:
        words = self.grid.text(self.top + row, self.columns[: 5 if self.grid.separator == " " else 1])
        return bool(_SETTING.match(" ".join(words)))

    @cached_property
    def corner(self) -> int:
        """The first column that holds anything."""
        return int((self.kinds[:1_000] != EMPTY).any(axis=0).argmax())

    @cached_property
    def numberings(self) -> set[str | None]:
        """How the labels of the first full rows of numbers are numbered."""
        rows = np.flatnonzero(self.data & ~self.wordy & (2 * self.filled > self.width))
        return set(map(numbering, self.first_text(rows[:100]))) - {None}
