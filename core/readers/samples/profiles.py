"""What a table's numbers are like, judged on a sample that is cheap at any size."""

import numpy as np

from ...table import Array

_MOST_ROWS = 1_000
_MOST_CELLS = 100_000


def some_rows(values: Array) -> Array:
    """Evenly spaced rows, with gaps and infinities as NaN."""
    most = min(_MOST_ROWS, max(20, _MOST_CELLS // values.shape[1]))
    rows = values[:: -(-len(values) // most)]
    return np.where(np.isfinite(rows), rows, np.nan)


def log_sizes(values: Array) -> Array:
    """Of each column, the mean log₁₀ of the sizes of its entries other than 0."""
    sizes = np.abs(some_rows(values))
    return np.log10(np.where(sizes > 0, sizes, 1)).sum(axis=0) / np.maximum((sizes > 0).sum(axis=0), 1)


def whole_columns(values: Array) -> np.ndarray:
    rows = some_rows(values)
    return np.count_nonzero(np.floor(rows) < rows, axis=0) == 0


def level_counts(values: Array) -> np.ndarray:
    """How many different numbers each column holds."""
    ordered = np.sort(some_rows(values), axis=0)
    return (ordered[1:] > ordered[:-1]).sum(axis=0) + ~np.isnan(ordered[0])


def level_shares(values: Array) -> tuple[float, float]:
    """The shares of the variation in the entries' ranks that lie between the rows, and between the columns."""
    rows = some_rows(values)
    ranks = _ranks(rows[:, :: -(-rows.size // _MOST_CELLS)])
    total = ranks.var() or np.inf
    return float(ranks.mean(axis=1).var() / total), float(ranks.mean(axis=0).var() / total)


def agreements(values: Array, columns: list[int]) -> Array:
    """The rank correlation of each column with the typical one of these `columns`."""
    ranks = np.transpose([_ranks(column) for column in some_rows(values).T])
    typical = np.median(ranks[:, columns], axis=1)
    typical -= typical.mean()
    lengths = np.linalg.norm(ranks, axis=0) * np.linalg.norm(typical)
    return typical @ ranks / np.where(lengths > 0, lengths, np.inf)


def _ranks(values: Array) -> Array:
    """About 0, with ties at their mean rank and gaps in the middle."""
    is_known = ~np.isnan(values)
    _, codes, counts = np.unique(values[is_known], return_inverse=True, return_counts=True)
    ranks = np.zeros(values.shape)
    ranks[is_known] = (np.cumsum(counts) - counts / 2)[codes] - len(codes) / 2
    return ranks
