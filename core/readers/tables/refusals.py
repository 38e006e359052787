"""What stops a planned table from being read, because its numbers would land in the wrong place."""

import re
from typing import TYPE_CHECKING

import numpy as np

from ...errors import InputError, Question
from .grid import EMPTY, WORD, letters
from .headers import is_ordered
from .headings import is_heading
from .percentages import check_percentages
from .row_profile import no_numbers

if TYPE_CHECKING:
    from .tabulate import Plan


def check(plan: "Plan") -> None:
    """Raise the `InputError` or `Question` that the plan calls for, if any."""
    if doubt := plan.grid.doubt or plan.layout.doubt:
        raise doubt
    _check_lengths(plan)
    _check_commas(plan)
    _check_neighbours(plan)
    _check_texts(plan)
    check_percentages(plan.grid, plan.rows, plan.numeric)


def _check_lengths(plan: "Plan") -> None:
    """A line with too few or too many cells puts numbers under the wrong names."""
    if plan.grid.lengths is None:
        return
    lengths = plan.grid.lengths[plan.rows]
    tally = np.bincount(lengths)
    usual = int(lengths[(tally[lengths] == tally.max()).argmax()])
    header = plan.layout.header
    spaced = plan.grid.separator == " "
    if header is not None and not spaced and tally[plan.grid.lengths[header] :][:1].any():
        usual = int(plan.grid.lengths[header])
    needed = usual if spaced else min(usual, plan.numeric.max(initial=0) + 1)
    short = (lengths < min(needed, plan.layout.columns[-1] + 1)) & (spaced or plan.given.strays != "missing")
    long = (plan.grid.kinds[plan.rows, usual : plan.layout.columns[-1] + 1] != EMPTY).any(axis=1)
    if (short | long).any():
        at = (short | long).argmax()
        advice = "Check the separator, or choose a cell range without it."
        if long[at] and plan.grid.separator == ",":
            advice = f"A comma inside a number or a name needs quotes around the cell. {advice}"
        if short[at] and not spaced:
            advice = "The file may be cut short. To accept the absent cells, read stray words as gaps."
        raise InputError(
            f"The rows differ in length: row {plan.rows[at] + 1} has {lengths[at]:,} "
            f"{'cell' if lengths[at] == 1 else 'cells'} "
            f"where {usual:,} are expected. {advice}"
        )


def _check_commas(plan: "Plan") -> None:
    """Decimal commas without quotes cut each number in two, which leaves more cells than names."""
    grid, header = plan.grid, plan.layout.header
    above = plan.rows[0] - 1 if header is None else header
    if grid.separator != "," or grid.lengths is None or plan.given.header_row is not None or above < 0:
        return
    names, rows = grid.lengths[above], plan.rows[:100]
    if names < 2 or (grid.kinds[above, 1:names] != WORD).any() or not plan.filled[names:].any():
        return
    first = grid.text(above, 0)[0]
    # R leaves out the name over its row names, which are words or rising numbers.
    is_from_r = not is_heading(first) and (plan.words[0] or is_ordered(grid.numbers[rows, 0]))
    cells = grid.numbers[rows]
    if (header is None or not is_from_r) and np.array_equal(cells, np.round(cells), equal_nan=True):
        raise Question(
            "commas",
            f"Row {above + 1} has {names:,} names, but the rows under it have up to {grid.lengths[rows].max():,} "
            "cells. If commas are also decimal marks, save the file with semicolons or decimal points.",
            {
                "no decimal commas: use the names": {"header_row": int(above) + 1},
                "use no names": {"header_row": 0},
            },
            "If not, choose the header row, or 0 for none.",
        )


def _check_neighbours(plan: "Plan") -> None:
    """A second table to the right has samples of its own, which must not join those on the left."""
    if plan.label is None or plan.given.cells:
        return
    labels = plan.column_text(plan.label)
    last = np.flatnonzero(plan.numbers).max(initial=-1)
    for column in plan.textual:
        apart = plan.label < column <= last and not plan.filled[column - 1]
        is_second = apart and plan.names[column] == plan.names[plan.label] != ""
        if is_second and plan.column_text(column) != labels:
            left, right = f"A:{letters(column - 2)}", f"{letters(column)}:{letters(len(plan.names) - 1)}"
            raise Question(
                "table",
                f"A second table starts in column {letters(column)}, with other row labels. Which is meant?",
                {"the left one": {"cells": left}, "the right one": {"cells": right}},
                f"Choose the cell range {left} or {right}.",
            )


def _check_texts(plan: "Plan") -> None:
    """Numbers must not slip into the labels."""
    other_mark = re.compile(rf"[-+]?\d+[{',' if plan.grid.decimal == '.' else '.'}]\d+")
    for column, texts in plan.texts.items():
        wanted = plan.given.strays == "text" or (column == plan.label and plan.given.label_column)
        wanted = wanted or plan.is_given[column]
        odd = [row for row, text in enumerate(texts[:100]) if other_mark.fullmatch(text)]
        if 2 * len(odd) > len(texts[:100]) and plan.inside[column] and not wanted:
            raise InputError(
                f"Cell {plan.grid.describe(plan.rows[odd[0]], column)} does not use the decimal mark "
                f"“{plan.grid.decimal}”. Use one mark throughout, or read stray words as text."
            )
    if not plan.numeric.size:
        mixed = [column for column in plan.texts if plan.numbers[column] and plan.words[column]]
        example = f", because of cells like {plan.first_word(mixed[0])}" if mixed else ""
        raise no_numbers(
            plan.grid, f"No column is left that holds mostly numbers{example}. Check the choices."
        )
