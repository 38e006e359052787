"""Rows that are unusual within the components (Hotelling's T²) or far from them (residual distance)."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from ..checks import check_count, check_share
from ..labels import Labels
from ..linalg.lengths import add_lengths, lengths
from ..results import Layout, Result
from ..table import Array, Indices
from .pca import PCA
from .prepared import Prepared


@dataclass(frozen=True, eq=False)
class Outliers(Result):
    """Both measures for each active row under a `k`-component model. A limit is None where none exists.

    `flagged` holds the positions in `scores` of the rows past either limit, worst first;
    `flagged_rows` holds their positions in the table, as `exclude_rows` takes them.
    """

    k: int
    level: float
    t2: Array
    residuals: Array
    t2_limit: float | None
    residual_limit: float | None
    flagged: Indices
    flagged_rows: Indices
    flagged_names: list[str]
    prepared: Prepared

    _SHOWN = ("k", "level", "flagged_names")

    @property
    def expected(self) -> float:
        """About how many rows of a clean normal sample would be flagged."""
        limits = (self.t2_limit is not None) + (self.residual_limit is not None)
        return len(self.t2) * (1 - self.level**limits)

    def _layouts(self) -> dict[str, Layout]:
        rows = self.prepared.by_row
        return {
            **dict.fromkeys(("t2", "residuals"), Layout(rows)),
            "flagged": Layout(
                rows.take(self.flagged),
                Labels(["t2", "residuals"]),
                lambda: np.column_stack([self.t2, self.residuals])[self.flagged],
            ),
        }


def outliers(result: PCA, k: int | None = None, *, level: float = 0.975) -> Outliers:
    """Rows that are unusual within the first components (Hotelling's T²) or far from them.

    Args:
        result: from `pca`, with n rows.
        k: the components in the model; by default all of the result's.
        level: the share of clean normal rows that stay under each limit.

    Returns:
        `t2` and `residuals` (n), their limits, and the rows `flagged` as past either, worst first.

    >>> X = np.random.default_rng(0).normal(size=(50, 3)) * [5, 3, 0.1]
    >>> X[7, 2] = 2
    >>> outliers(pca(X), 2).flagged_names[0]
    'row 8'
    """
    k = result.k if k is None else check_count(k, result.k)
    level = check_share(level, "level")
    standard = result.scores[:, :k] / result.deviations[:k]
    t2, residuals = np.einsum("ij,ij->i", standard, standard), _residuals(result, k)
    t2_limit, residual_limit = _t2_limit(result, k, level), _residual_limit(result, residuals, level)
    excess = np.zeros(len(t2))
    for measure, limit in ((t2**0.5, t2_limit and t2_limit**0.5), (residuals, residual_limit)):
        if limit:
            excess = np.maximum(excess, measure / limit)
    flagged = np.flatnonzero(excess > 1)
    flagged = flagged[np.argsort(-excess[flagged], kind="stable")]
    rows = result.rows[flagged]
    names = [result.prepared.table.row_name(index) for index in rows.tolist()]
    return Outliers(k, level, t2, residuals, t2_limit, residual_limit, flagged, rows, names, result.prepared)


def _residuals(result: PCA, k: int) -> Array:
    """Found directly: a difference of squared distances would lose the small ones."""
    if result.is_complete:
        return lengths(result.scores[:, k:], axis=1)
    residuals = np.zeros(len(result.rows))
    for rows, columns, block in result.prepared.matrix.blocks():
        add_lengths(residuals[rows], block - result.scores[rows, :k] @ result.directions[columns, :k].T, 1)
    return residuals


def _t2_limit(result: PCA, k: int, level: float) -> float | None:
    """The T² of a row that took part in the fit follows a scaled beta distribution, not an F."""
    from scipy.special import betaincinv  # Slow to import.

    n = len(result.rows)
    freedom = n - result.options.centre
    if k >= freedom:
        return None
    return float((n - 1) * freedom / n * betaincinv(k / 2, (freedom - k) / 2, level))


def _residual_limit(result: PCA, residuals: Array, level: float) -> float | None:
    """Distances to the power 2/3 are nearly normal; outliers cannot raise a median and a MAD."""
    if not residuals.any():
        return None
    powers, normal = residuals ** (2 / 3), NormalDist()
    middle = float(np.median(powers))
    spread = float(np.median(np.abs(powers - middle))) / normal.inv_cdf(0.75)
    # The tolerance keeps rounding from flagging rows whose residuals are all equal or nearly all zero.
    return max(0.0, middle + normal.inv_cdf(level) * spread) ** 1.5 + 10 * result.tolerance
