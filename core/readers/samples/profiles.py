"""What a table's numbers are like, judged on a sample that is cheap at any size."""

import numpy as np

from ...table import Array

_MOST_ROWS = 1_000
_MOST_CELLS = 100_000
_LEAST_ROWS = 20
# The rank correlation above which two columns rise and fall together
CONCORDANT = 0.6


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


def level_range(values: Array) -> float:
    """By how many powers of ten the largest rows exceed the smallest, a tenth at each end apart. 0 with a negative."""
    means = np.nan_to_num(some_rows(values)).clip(max=1e150).mean(axis=1)
    if (some_rows(values) < 0).any() or not means.any():
        return 0
    return float(np.ptp(np.log10(np.quantile(means[means > 0], [0.1, 0.9]))))


def concordant_columns(values: Array) -> list[int]:
    """The widest stretch of columns of like size that rise and fall together, as samples do. It may be empty."""
    if len(values) < _LEAST_ROWS or not 2 < values.shape[1] <= len(values):
        return []
    ranks, sizes = _unit_ranks(values), log_sizes(values)
    is_joined = ((ranks[:, 1:] * ranks[:, :-1]).sum(axis=0) > CONCORDANT) & (np.abs(np.diff(sizes)) < 0.7)
    runs = np.split(np.arange(len(sizes)), np.flatnonzero(~is_joined) + 1)
    seed = max(runs, key=lambda run: (len(run), sizes[run].mean())).tolist()
    if len(seed) < 3:
        return []
    # One failed sample does not end the stretch.
    alike = np.flatnonzero(
        (agreements(values, seed) > CONCORDANT) & (np.abs(sizes - np.median(sizes[seed])) < 0.7)
    )
    alike = np.union1d(alike, seed)
    stretch = next(run for run in np.split(alike, np.flatnonzero(np.diff(alike) > 2) + 1) if seed[0] in run)
    return list(range(stretch[0], stretch[-1] + 1))


def share_samples(values: Array, first: list[int], second: list[int]) -> bool:
    """Whether two sets of columns depart from their rows' levels in step, as two measures of the same samples do."""
    sizes = np.log1p(np.abs(np.nan_to_num(some_rows(values))))
    a, b = (sizes[:, part] - sizes[:, part].mean(axis=1, keepdims=True) for part in (first, second))
    a, b = a - a.mean(axis=0), b - b.mean(axis=0)
    return len(sizes) >= 10 and bool((a * b).sum() > 0.6 * np.linalg.norm(a) * np.linalg.norm(b))


def agreements(values: Array, columns: list[int]) -> Array:
    """The rank correlation of each column with the typical one of these `columns`."""
    ranks = _unit_ranks(values)
    typical = np.median(ranks[:, columns], axis=1)
    typical -= typical.mean()
    return typical @ ranks / (np.linalg.norm(typical) or np.inf)


def _unit_ranks(values: Array) -> Array:
    ranks = np.transpose([_ranks(column) for column in some_rows(values).T])
    lengths = np.linalg.norm(ranks, axis=0)
    return ranks / np.where(lengths > 0, lengths, np.inf)


def _ranks(values: Array) -> Array:
    """About 0, with ties at their mean rank and gaps in the middle."""
    is_known = ~np.isnan(values)
    _, codes, counts = np.unique(values[is_known], return_inverse=True, return_counts=True)
    ranks = np.zeros(values.shape)
    ranks[is_known] = (np.cumsum(counts) - counts / 2)[codes] - len(codes) / 2
    return ranks
