"""Columns of whole numbers that stand for groups or IDs. The name proposes one, and the numbers must agree."""

import numpy as np

from ...table import Array, Table
from ..tables.headings import is_group, is_identifier, is_number_word

_MOST_CODES = 100


def is_whole(column: Array) -> bool:
    return np.array_equal(column, np.floor(column), equal_nan=True)


def code_columns(table: Table) -> list[int]:
    """Those with a name like `group` or `batch`, and a few whole values that repeat."""
    return [
        index
        for index, label in enumerate(table.column_labels or ())
        if is_group(label)
        and is_whole(column := table.values[:, index])
        and len(np.unique(column)) <= min(_MOST_CODES, len(column) - 1)
    ]


def identifier_columns(table: Table) -> list[int]:
    """Whole numbers under a name like `patient id`. Under one like `number` they must also rise."""
    return [
        index
        for index, label in enumerate(table.column_labels or ())
        if is_identifier(label)
        and is_whole(column := table.values[:, index])
        and (not is_number_word(label) or np.all(column[1:] >= column[:-1]))
    ]
