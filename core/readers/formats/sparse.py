"""Sparse matrices: their check, and the most variable features of one that is too large to make dense."""

from typing import Any

import numpy as np

from ...errors import InputError
from ...table import Array, Indices, Side

# The squared coefficient of variation from which one side's entry counts are plainly uneven.
_UNEVEN = 0.25


def check_indices(matrix: Any, name: str) -> None:
    """A wrong index would write outside the array."""
    if hasattr(matrix, "check_format"):
        matrix.check_format(full_check=True)
        # SciPy skips this check if no entry is declared.
        if (matrix.indptr[1:] < matrix.indptr[:-1]).any():
            raise InputError(f"“{name}” is damaged.")


def feature_side(matrix: Any, usual: Side) -> Side:
    """The side whose lines differ far more in how many entries they have, or else the `usual` one.

    A few genes are found in every cell and most in hardly any, while cells are much alike in that.
    """
    rows, columns = (_unevenness(matrix.count_nonzero(axis=axis)) for axis in (1, 0))
    if max(rows, columns) < max(_UNEVEN, 2 * min(rows, columns)):
        return usual
    return "rows" if rows > columns else "columns"


def _unevenness(counts: Any) -> float:
    """The squared coefficient of variation, less what chance alone would give."""
    mean = counts.mean()
    return float((counts.var() - mean) / mean**2) if mean else 0.0


def most_variable(matrix: Any, count: int) -> Indices:
    """The ascending positions of the `count` columns that vary most, less any that are all zeros.

    Args:
        matrix: CSR with no repeated entry, samples in rows. Counts are ranked as log(1 + count at the median
            total), since their raw variance only tells how abundant a feature is and how deep a sample.
    """
    values = np.nan_to_num(matrix.data.astype(np.float64), copy=False, posinf=0, neginf=0)
    if values.size and values.min() >= 0 and (values == np.rint(values)).all():
        totals = type(matrix)((values, matrix.indices, matrix.indptr), matrix.shape).sum(axis=1)
        values *= np.repeat(max(np.median(totals), 1) / np.maximum(totals, 1), np.diff(matrix.indptr))
        np.log1p(values, out=values)
    spread = _squared_deviations(values, matrix.indices, matrix.shape)
    filled = np.flatnonzero(matrix.count_nonzero(axis=0))
    return np.sort(filled[np.argsort(-spread[filled], kind="stable")[:count]])


def _squared_deviations(values: Array, columns: Indices, shape: tuple[int, int]) -> Any:
    """Each column's sum of squares about its mean, with the zeros that are not stored."""
    height, width = shape
    means = np.bincount(columns, values, width) / height
    zeros = height - np.bincount(columns, minlength=width)
    return np.bincount(columns, (values - means[columns]) ** 2, width) + zeros * means**2
