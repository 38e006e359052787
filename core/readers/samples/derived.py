"""Columns that are worked out from others: sums, means and errors. They measure nothing new."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...decisions import Kind
from ...table import Array, Mask
from ..tables.headers import numbering
from ..tables.headings import is_uncertainty
from ..tables.tabulate import Draft
from .findings import Finding, set_aside
from .orientation import Verdict, orientation
from .profiles import some_rows

_MOST_COLUMNS = 300
_MOST_REPLICATES = 12


def summary_columns(draft: Draft) -> Finding:
    """A first or last column that sums up all the samples, or several that each sum up the few before them."""
    table, width = draft.table, draft.table.shape[1]
    if not table.column_labels or width < 4 or table.shape[0] < 4:
        return None
    values = np.nan_to_num(some_rows(table.values)[:200]).T.copy()
    if not 0 < np.abs(values).max() < 1e150:
        return None
    # Among measurements a lone total is one more, and the Subspaces page is there to find it.
    for column in (width - 1, 0):
        if not numbering(table.column_name(column)) and sums_up(values[column], np.delete(values, column, 0)):
            rest = [other for other in range(width) if other != column]
            if orientation(draft, rest) in (Verdict.COLUMNS, Verdict.OPEN):
                return set_aside(draft, [column], Kind.SUMMARY_COLUMN)
    found: list[int] = []
    for column in range(_first_summary(values), width) if width <= _MOST_COLUMNS else ():
        before = [other for other in range(column) if other not in found][-_MOST_REPLICATES:]
        if any(sums_up(values[column], values[before[start:]]) for start in range(len(before) - 2)):
            found.append(column)
    return set_aside(draft, found, Kind.SUMMARY_COLUMN) if len(found) > 1 else None


def _first_summary(columns: Array) -> int:
    """The first column that sums up the few before it, or the number of columns if none does."""
    is_summary = np.arange(len(columns) + 1) == len(columns)
    for size in range(3, min(_MOST_REPLICATES + 1, len(columns))):
        before = np.moveaxis(sliding_window_view(columns[:-1], size, axis=0), -1, 0)
        is_summary[size:-1] |= sums_up(columns[size:], before)
    return int(is_summary.argmax())


def sums_up(stated: Array, others: Array) -> Mask:
    """Whether `stated` is the sum, mean, maximum or standard deviation of the `others`, but for rounding.

    `stated` is a column's entries, or several columns, one in each row. `others` stacks arrays of that shape.
    """
    # Rounding may explain a little, but far less than any one column differs by.
    nearest, sizes = np.abs(others - stated).mean(axis=-1).min(axis=0), np.abs(stated)
    allowed = np.minimum(
        0.005 * np.maximum(sizes, sizes.mean(axis=-1, keepdims=True)),
        0.05 * nearest[..., None] + 1e-5 * sizes,
    )
    statistics = (others.sum(axis=0), others.mean(axis=0), others.max(axis=0), others.std(axis=0, ddof=1))
    fits = np.any([np.all(np.abs(stated - one) <= allowed, axis=-1) for one in statistics], axis=0)
    return fits & (nearest > 0) & (np.ptp(stated, axis=-1) > 0)


def uncertainties(draft: Draft) -> Finding:
    """Every second column, where each is named like an error, as in `Cu, Cu error, Zn, Zn error`."""
    names = (draft.table.column_labels or [])[:_MOST_COLUMNS]
    named = [column for column, name in enumerate(names) if column and is_uncertainty(name)]
    if len(named) < 2 or np.any(np.diff(named) != 2):
        return None
    return set_aside(draft, named, Kind.UNCERTAINTIES)
