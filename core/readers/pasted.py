"""Typed or pasted text → Table."""

import re
from fractions import Fraction

import numpy as np

from ..errors import InputError
from ..limits import MAX_EXACT_CELLS
from ..table import Table
from .expressions import Number, evaluate


def parse_matrix(text: str) -> Table:
    """Rows on lines or between semicolons, entries between spaces or commas."""
    lines = re.split(r"[;\n]|\],?\s*\[", text.replace("−", "-"))
    return parse_cells([row for line in lines if (row := re.findall(r"[^\s,\[\]]+", line))])


def parse_cells(rows: list[list[str]]) -> Table:
    """A grid of entries, each one number or expression."""
    if not rows or not rows[0]:
        raise InputError("The matrix is empty.")
    if len({len(row) for row in rows}) > 1:
        raise InputError("The rows differ in length.")
    entries = [[cell.replace(" ", "") for cell in row] for row in rows]
    numbers = [[_number(cell, i, j) for j, cell in enumerate(row)] for i, row in enumerate(entries)]
    values = np.array(numbers, dtype=float)
    if values.size > MAX_EXACT_CELLS:
        return Table(values)
    rational = all(isinstance(number, Fraction) for row in numbers for number in row)
    exact = [[Fraction(number) for number in row] for row in numbers] if rational else None
    return Table(values, exact=exact, entries=entries)


def _number(cell: str, row: int, column: int) -> Number:
    try:
        return evaluate(cell)
    except InputError as error:
        raise InputError(f"The entry “{cell}” in row {row + 1}, column {column + 1} {error}.") from None
