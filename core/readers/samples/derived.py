"""Columns that are worked out from others: sums, means and errors. They measure nothing new."""

import numpy as np

from ...decisions import Kind
from ...table import Array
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
    values = np.nan_to_num(some_rows(table.values)[:200])
    if not 0 < np.abs(values).max() < 1e150:
        return None
    # Among measurements a lone total is one more, and the Subspaces page is there to find it.
    for column in (width - 1, 0):
        if not numbering(table.column_name(column)) and sums_up(
            values[:, column], np.delete(values, column, 1)
        ):
            rest = [other for other in range(width) if other != column]
            if orientation(draft, rest) in (Verdict.COLUMNS, Verdict.OPEN):
                return set_aside(draft, [column], Kind.SUMMARY_COLUMN)
    found: list[int] = []
    for column in range(2, width if width <= _MOST_COLUMNS else 0):
        before = [other for other in range(column) if other not in found][-_MOST_REPLICATES:]
        if any(sums_up(values[:, column], values[:, before[start:]]) for start in range(len(before) - 2)):
            found.append(column)
    return set_aside(draft, found, Kind.SUMMARY_COLUMN) if len(found) > 1 else None


def sums_up(stated: Array, others: Array) -> bool:
    """Whether `stated` is the sum, mean, maximum or standard deviation of each row of `others`, but for rounding."""
    # Rounding may explain a little, but far less than any one column differs by.
    nearest = np.abs(others - stated[:, None]).mean(axis=0).min()
    allowed = np.minimum(
        0.005 * np.maximum(np.abs(stated), np.abs(stated).mean()), 0.05 * nearest + 1e-5 * np.abs(stated)
    )
    statistics = (others.sum(axis=1), others.mean(axis=1), others.max(axis=1), others.std(axis=1, ddof=1))
    return bool(nearest and np.ptp(stated)) and any(
        np.all(np.abs(stated - one) <= allowed) for one in statistics
    )


def uncertainties(draft: Draft) -> Finding:
    """Every second column, where each is named like an error, as in `Cu, Cu error, Zn, Zn error`."""
    names = (draft.table.column_labels or [])[:_MOST_COLUMNS]
    named = [column for column, name in enumerate(names) if column and is_uncertainty(name)]
    if len(named) < 2 or np.any(np.diff(named) != 2):
        return None
    return set_aside(draft, named, Kind.UNCERTAINTIES)
