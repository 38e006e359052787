"""Rows of typed entries → Table, exact where the matrix is small and rational."""

import math
import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import numpy as np

from ..errors import InputError
from ..limits import MAX_EXACT_CELLS, check_cells
from ..phrases import shorten
from ..table import Table
from .expressions import DECIMAL, Number, evaluate

GAPS = {"na", "nan", "n/a", "#n/a", "none", "missing"}

_SIGNED_DECIMAL = re.compile(rf"[-+]?{DECIMAL}")
_SIGNS = {"−": "-", "–": "-", "π": "pi", "⁄": "/", "//": "/", "\xa0": " ", "\u2009": " ", "\u202f": " "}
_FRACTIONS = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4"}


def plain_signs(text: str) -> str:
    for sign, plain in _SIGNS.items():
        text = text.replace(sign, plain)
    return text


def parse_cells(rows: list[list[str]]) -> Table:
    """A grid of entries, each one number or expression. NA and NaN are gaps."""
    if not rows or not rows[0]:
        raise InputError("The matrix is empty.")
    check_cells((len(rows), len(rows[0])))
    for index, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"The rows differ in length: row 1 has {len(rows[0]):,} and row {index} has {len(row):,}."
            )
    large = len(rows) * len(rows[0]) > MAX_EXACT_CELLS
    if large:
        with suppress(ValueError):
            values = np.array(rows, np.float64)
            if not np.isinf(values).any():
                return Table(values)
    read: dict[str, tuple[str, Number]] = {}
    for i, row in enumerate(rows):
        for j, cell in enumerate(row):
            if cell not in read:
                read[cell] = _entry(cell, f"in row {i + 1}, column {j + 1}")
    table = Table(np.array([[read[cell][1] for cell in row] for row in rows], np.float64))
    if large:
        return table
    rational = all(isinstance(number, Fraction) for _, number in read.values())
    exact = [[Fraction(read[cell][1]) for cell in row] for row in rows] if rational else None
    return replace(table, exact=exact, entries=[[read[cell][0] for cell in row] for row in rows])


def _entry(cell: str, where: str) -> tuple[str, Number]:
    """An entry's spelling without spaces, and its value."""
    text = " ".join(plain_signs("" if cell is None else str(cell)).split())
    if not text:
        raise InputError(f"The entry {where} is empty.")
    if text.lower() in GAPS:
        return "NA", math.nan
    if text.lstrip("-") in _FRACTIONS:
        text = text[:-1] + _FRACTIONS[text[-1]]
    text = re.sub(r"√(\d+\.?\d*|pi)", r"sqrt(\1)", text).replace("√", "sqrt")
    text = re.sub(r"(?<=[\w)]) (?=[A-Za-z(])(?<!sqrt )|[×·⋅]", "*", text)
    try:
        return text.replace(" ", ""), evaluate(text)
    except InputError as error:
        raise InputError(f"The entry “{shorten(str(cell))}” {where} {error}.") from None


def scaled(rows: list[list[str]], factor: str) -> Table:
    """The matrix times a factor. Decimals under a power of ten stay decimals, to keep their digits."""
    factor, value = _entry(factor, "that multiplies the matrix")
    power = round(math.log10(value)) if value > 0 else 0

    def times(cell: str) -> str:
        if value == Fraction(10) ** power and _SIGNED_DECIMAL.fullmatch(cell) and "e" not in cell.lower():
            return f"{cell}e{power}"
        if cell.lower() in GAPS:
            return cell
        product = f"({factor})*({cell})"
        with suppress(InputError):
            if isinstance(number := evaluate(product), Fraction):
                return str(number)
        return product

    parse_cells(rows)  # An error then quotes the entry as it was written.
    table = parse_cells([[times(cell) for cell in row] for row in rows])
    return replace(table, notes=[f"Every entry is multiplied by the common factor {factor}."])
