"""How many components to keep, by parallel analysis."""

from dataclasses import dataclass

import numpy as np

from ..checks import check_count, check_share, seeded_generator
from ..linalg.cost import svd_seconds
from ..linalg.shifted import Shifted
from ..linalg.svd import decompose
from ..progress import stage
from ..results import Layout, Result
from ..table import Array, Progress
from .pca import PCA

DRAWS = 100
MAX_DRAWS = 10_000
_SHUFFLE_SECONDS_PER_CELL = 1.5e-8
# Shuffling leaves some spectra as they are, and rounding must not pass for a difference.
_MARGIN = 1e-9


@dataclass(frozen=True, eq=False)
class ParallelAnalysis(Result):
    """What shuffled data gives, beside `PCA.explained`.

    Attributes:
        k: how many leading components beat their thresholds; it can be 0.
        is_lower_bound: every computed component did, and the data has more.
        thresholds: for each component, the share of variance that `level` of the shuffles stay under.
        eigenvalues: the thresholds as eigenvalues.
    """

    k: int
    is_lower_bound: bool
    thresholds: Array
    eigenvalues: Array
    draws: int
    level: float
    seed: int

    _SHOWN = ("k", "is_lower_bound", "thresholds", "draws")

    def _layouts(self) -> dict[str, Layout]:
        return dict.fromkeys(("thresholds", "eigenvalues"), Layout("PC"))


def parallel_seconds(result: PCA, draws: int = DRAWS) -> float:
    """A cautious estimate of the time that `parallel_analysis` takes.

    Args:
        result, draws: as there.

    Returns:
        Seconds on two cores.

    >>> parallel_seconds(pca([[2, 1], [4, 5], [6, 3], [8, 7]])) < 1
    True
    """
    n, p = result.prepared.matrix.shape
    draws = check_count(draws, MAX_DRAWS, "draws")
    return draws * (svd_seconds((n, p), result.k) + _SHUFFLE_SECONDS_PER_CELL * n * p)


def parallel_analysis(
    result: PCA,
    draws: int = DRAWS,
    *,
    level: float = 0.95,
    seed: int = 0,
    progress: Progress = None,
) -> ParallelAnalysis:
    """How many components beat those of the data with every variable shuffled separately.

    Shuffling keeps each variable's values and destroys the correlations.

    Args:
        result: from `pca`.
        draws, seed: how many shuffles, and their seed.
        level: the share of the shuffles that a component must beat.
        progress: called with the fraction done.

    Returns:
        The number `k` to keep, and the `thresholds` on `explained`, one for each component.

    >>> noise = np.random.default_rng(0).normal(size=(100, 6))
    >>> parallel_analysis(pca(noise[:, 1:] + 2 * noise[:, :1], scale=True)).k
    1
    """
    draws, level = check_count(draws, MAX_DRAWS, "draws"), check_share(level, "level")
    rng = seeded_generator(seed)
    shuffled = np.array(result.prepared.matrix.part(), order="F")
    shares = np.empty((draws, result.k))
    for draw in range(draws):
        rng.permuted(shuffled, axis=0, out=shuffled)
        with stage(draw / draws, (draw + 1) / draws):
            shares[draw] = (decompose(Shifted(shuffled), result.k).s / result.size) ** 2
        if progress:
            progress((draw + 1) / draws)
    thresholds = np.quantile(shares, level, axis=0)
    k = int(np.cumprod(result.explained > thresholds * (1 + _MARGIN)).sum())
    with np.errstate(over="ignore"):
        eigenvalues = (np.sqrt(thresholds / (len(shuffled) - 1)) * result.size) ** 2
    is_lower_bound = k == result.k and not result.is_complete
    return ParallelAnalysis(k, is_lower_bound, thresholds, eigenvalues, draws, level, seed)
