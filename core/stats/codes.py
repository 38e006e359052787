"""Numbers that stand for groups, and annotations that stand for numbers."""

import re
from collections.abc import Sequence

import numpy as np

from ..readers.samples.codes import code_columns
from ..table import Array, Table

# Narrower than `float`, which takes the sample name 1_2 for twelve and the name Nan for a number.
_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?")


def group_columns(table: Table) -> dict[str, list[str]]:
    """The text columns, and the codes as text."""
    codes = {
        table.column_name(index): [
            f"{code:.0f}".replace("nan", "") for code in table.values[:, index].tolist()
        ]
        for index in code_columns(table)
    }
    return table.annotations | codes


def annotation_numbers(texts: Sequence[str]) -> Array | None:
    """An annotation as numbers, with NaN for a blank. None if it holds a word, or no number.

    >>> annotation_numbers(["1.5", "", "-2"]).tolist(), annotation_numbers(["1", "wt"])
    ([1.5, nan, -2.0], None)
    """
    numbers = {}
    for text in set(texts):
        if text.strip() and not _NUMBER.fullmatch(text.strip()):
            return None
        numbers[text] = float(text.strip() or "nan")
    values = np.array([numbers[text] for text in texts])
    return values if np.isfinite(values).any() and not np.isinf(values).any() else None
