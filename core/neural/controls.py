"""What the potent share and the tuning ratio would be by chance.

A given decoder is compared with random subspaces. A fitted decoder leans towards the activity's large
components whatever it is fitted to, so it is compared with decoders refitted to surrogate outputs.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

import numpy as np

from ..checks import check_choice, check_count, seeded_generator
from ..errors import InputError
from ..labels import Labels
from ..linalg.cost import svd_seconds
from ..linalg.svd import svd
from ..phrases import percent
from ..progress import stage
from ..results import Layout, Result
from ..table import Array, Progress
from .alignment import Alignment
from .decoder import FittedDecoder
from .surrogates import describe_surrogates, surrogate_outputs
from .tuning import Tuning
from .variance import PotentNull

SubspaceKind: TypeAlias = Literal["uniform", "covariance_aligned"]

SUBSPACE_DRAWS, SURROGATE_DRAWS, MAX_DRAWS = 10_000, 999, 100_000
_LEAST_DRAWS = 99
_BATCH_CELLS = 2**18
# Work is counted in the multiplications of a matrix product; this much takes about half a minute.
_MAX_WORK, _MAX_SECONDS = 4e11, 30
_WORK_PER_NUMBER = 500
_TIE = 1e-9


@dataclass(frozen=True, eq=False)
class Control(Result):
    """An observed statistic among the `values` that chance gives it.

    There are fewer values than `requested` where that many would take minutes.
    """

    statistic: Literal["potent share", "tuning ratio", "alignment index"]
    against: str
    observed: float
    values: Array
    requested: int

    _SHOWN = ("statistic", "observed", "p", "draws")

    @property
    def draws(self) -> int:
        return len(self.values)

    @property
    def p(self) -> float:
        """One-sided: (1 + draws at least as large as the observed value) / (1 + draws)."""
        return (1 + int(np.sum(self.values >= self.observed * (1 - _TIE)))) / (1 + self.draws)

    @property
    def p_less(self) -> float:
        return (1 + int(np.sum(self.values <= self.observed * (1 + _TIE)))) / (1 + self.draws)

    @property
    def tested(self) -> tuple[str, float]:
        """The side on which the effect would lie, and its p. Separate subspaces give a low alignment index."""
        return ("lower", self.p_less) if self.statistic == "alignment index" else ("higher", self.p)

    @property
    def quantiles(self) -> Array:
        """The 2.5%, 50% and 97.5% points of the draws."""
        return np.quantile(self.values, [0.025, 0.5, 0.975])

    def histogram(self, bins: int = 40) -> tuple[Array, Array]:
        """Counts, and bin edges that take in the observed value. A ratio's are even on a log scale."""
        low, high = min(self.values.min(), self.observed), max(self.values.max(), self.observed)
        spacing = np.geomspace if self.statistic == "tuning ratio" else np.linspace
        edges = spacing(low, max(high, low + 1e-6 * max(low, 1)), bins + 1)
        return np.histogram(self.values, edges)[0].astype(float), edges

    def sentence(self) -> str:
        def show(value: float) -> str:
            return percent(value, 2) if self.statistic == "potent share" else f"{value:.3g}"

        low, _, high = self.quantiles
        side, p = self.tested
        verdict = f"is {side} than" if p < 0.05 else f"is not reliably {side} than"
        cut = f", cut from {self.requested:,} to save time" if self.draws < self.requested else ""
        return (
            f"The {self.statistic}, {show(self.observed)}, {verdict} that of {self.against}, 95% of which "
            f"give {show(low)} to {show(high)} (one-sided p = {p:.2g}; {self.draws:,} draws{cut})."
        )

    def _layouts(self) -> dict[str, Layout]:
        return {"values": Layout(Labels())}


def random_subspace_control(
    result: PotentNull,
    kind: SubspaceKind = "uniform",
    *,
    draws: int = SUBSPACE_DRAWS,
    seed: int = 0,
    progress: Progress = None,
) -> Control:
    """The potent share of random subspaces of the decoder's rank, for a decoder that was not fitted.

    Args:
        result: from `potent_null`.
        kind: "covariance_aligned" draws directions in proportion to the activity's variance (Elsayed et al.
            2016).
        draws, seed: how many, and their seed.
        progress: called with the fraction done.

    Returns:
        The `observed` statistic, the `values` of the draws, and the one-sided `p`.

    >>> activity = np.random.default_rng(0).normal(size=(5, 100)) * [[9], [1], [1], [1], [1]]
    >>> random_subspace_control(potent_null(activity, [[1, 0, 0, 0, 0]]), draws=99).p
    0.01
    """
    check_choice(kind, get_args(SubspaceKind), "kind")
    _check_two_spaces(result)
    spectrum = result.spectrum
    # In the covariance's eigenbasis a draw needs the eigenvalues alone, and never the samples.
    spread = np.ones(result.activity.channels) if kind == "uniform" else np.sqrt(spectrum)

    def shares(count: int, rng: np.random.Generator) -> Array:
        bases = _orthonormal(rng.standard_normal((count, result.rank, len(spread))) * spread)
        return (bases[..., : len(spectrum)] ** 2 @ spectrum).sum(axis=1)

    values = _draw(shares, result.rank * len(spread), 20 * result.rank, draws, seed, progress)
    against = f"{'uniformly random' if kind == 'uniform' else 'covariance-aligned random'} subspaces"
    return Control("potent share", against, result.potent_share, values, draws)


def rotation_control(
    tuning: Tuning, *, draws: int = SUBSPACE_DRAWS, seed: int = 0, progress: Progress = None
) -> Control:
    """The tuning ratio of uniformly random subspaces, each with its own γ, for a decoder not fitted.

    Args:
        tuning: from `tuning_ratio`.
        draws, seed: how many, and their seed.
        progress: called with the fraction done.

    Returns:
        The `observed` statistic, the `values` of the draws, and the one-sided `p`.

    >>> before, during = np.random.default_rng(0).normal(size=(2, 5, 100))
    >>> before[0] /= 10
    >>> rotation_control(tuning_ratio(before, during, [[1, 0, 0, 0, 0]]), draws=99).p
    0.01
    """
    rank, neurons = tuning.movement.rank, tuning.movement.activity.channels
    _, ratios, depth = _statistic(tuning, None)

    def rotated(count: int, rng: np.random.Generator) -> Array:
        return ratios(_orthonormal(rng.standard_normal((count, rank, neurons))))

    values = _draw(rotated, rank * neurons, 20 * rank + depth, draws, seed, progress)
    return Control("tuning ratio", "randomly rotated subspaces", tuning.ratio, values, draws)


def alignment_control(
    result: Alignment, *, draws: int = SUBSPACE_DRAWS, seed: int = 0, progress: Progress = None
) -> Control:
    """The alignment index of random subspaces that follow the covariance of both sets of samples together."""
    axes, spread = result.pooled.u, result.pooled.s / result.pooled.s[0]
    factor, best = result.first.factor() @ axes, result.first.own.sum()

    def indices(count: int, rng: np.random.Generator) -> Array:
        bases = _orthonormal(rng.standard_normal((count, result.k, len(spread))) * spread)
        return ((bases.reshape(-1, len(spread)) @ factor.T) ** 2).reshape(count, -1).sum(axis=1) / best

    values = _draw(indices, result.k * len(spread), 20 * result.k + len(factor), draws, seed, progress)
    return Control("alignment index", "covariance-aligned random subspaces", result.index, values, draws)


def surrogate_control(
    fit: FittedDecoder,
    result: PotentNull | Tuning,
    *,
    draws: int = SURROGATE_DRAWS,
    seed: int = 0,
    progress: Progress = None,
) -> Control:
    """The potent share or tuning ratio of decoders refitted, at the same penalty, to surrogate outputs.

    Args:
        fit: from `fit_decoder`.
        result: from `potent_null` or `tuning_ratio`, with `fit.weights` as the decoder.
        draws, seed: how many, and their seed.
        progress: called with the fraction done.

    Returns:
        The `observed` statistic, the `values` of the draws, and the one-sided `p`.

    >>> activity = np.random.default_rng(0).normal(size=(5, 100)) * [[9], [1], [1], [1], [1]]
    >>> fit = fit_decoder(activity, activity[0])
    >>> surrogate_control(fit, potent_null(activity, fit.weights), draws=99).p
    0.01
    """
    own = result.movement if isinstance(result, Tuning) else result
    parts, targets = fit.ridge.parts, fit.targets
    if not np.array_equal(own.spaces.table.values, fit.weights):
        raise InputError("The result comes from a decoder other than the fitted one.")
    _check_two_spaces(own)
    observed, statistic, depth = _statistic(result, parts.u)

    def refitted(count: int, rng: np.random.Generator) -> Array:
        outputs = surrogate_outputs(targets, count, rng).reshape(-1, targets.samples)
        projected = (outputs @ parts.v).reshape(count, targets.channels, -1)
        if own.rank == targets.channels:
            return statistic(_orthonormal(projected * fit.ridge.gains(fit.penalty)))
        fits = (fit.ridge.coefficients(one, fit.penalty, fit.rank) for one in projected)
        return statistic(np.array([svd(one, own.rank).v.T for one in fits]))

    cells = targets.channels * max(targets.samples, depth)
    values = _draw(refitted, cells, len(parts.s) + depth + 50 * targets.channels, draws, seed, progress)
    against = f"decoders refitted to {describe_surrogates(targets)}"
    return Control("potent share" if own is result else "tuning ratio", against, observed, values, draws)


def control_seconds(result: PotentNull, fit: FittedDecoder | None, draws: int) -> float:
    """A rough and cautious estimate of the time that any one control of this result takes."""
    shape = (result.activity.channels, result.activity.samples)
    cells = result.rank * shape[0] + (fit.targets.values.size if fit else 0)
    work = draws * cells * (2 * min(shape) + 50 * result.rank + _WORK_PER_NUMBER)
    return svd_seconds(shape) + _MAX_SECONDS * min(1, work / _MAX_WORK)


def _statistic(
    result: PotentNull | Tuning, axes: Array | None
) -> tuple[float, Callable[[Array], Array], int]:
    """The observed value, its function of a stack of bases written on `axes`, and that function's cost."""
    epochs = [result.preparation, result.movement] if isinstance(result, Tuning) else [result]
    factors = [epoch.factor if axes is None else epoch.factor @ axes for epoch in epochs]

    def statistic(bases: Array) -> Array:
        rows = bases.reshape(-1, bases.shape[2])
        shares = [((rows @ factor.T) ** 2).reshape(len(bases), -1).sum(axis=1) for factor in factors]
        if len(shares) == 1:
            return shares[0]
        before, during = np.clip(shares, 1e-16, 1 - 1e-16)
        return (1 - before) / before * during / (1 - during)

    observed = result.ratio if isinstance(result, Tuning) else result.potent_share
    return observed, statistic, sum(map(len, factors))


def _orthonormal(rows: Array) -> Array:
    """Orthonormal rows with the same span, for each matrix of a stack."""
    return np.linalg.qr(rows.mT).Q.mT


def _draw(
    batch: Callable[[int, np.random.Generator], Array],
    cells: int,
    work_per_cell: int,
    draws: int,
    seed: int,
    progress: Progress,
) -> Array:
    """Up to `draws` values in batches of bounded memory, where one draw holds `cells` numbers."""
    check_count(draws, MAX_DRAWS, "The number of draws")
    rng = seeded_generator(seed)
    affordable = int(_MAX_WORK / (cells * (work_per_cell + _WORK_PER_NUMBER)))
    if affordable < min(draws, _LEAST_DRAWS):
        raise InputError(
            f"Even {_LEAST_DRAWS} draws of this control would take minutes. Reduce the neurons or the "
            "outputs to principal components, or average the trials."
        )
    draws, size = min(draws, affordable), max(8, _BATCH_CELLS // cells)
    values = np.empty(draws)
    for start in range(0, draws, size):
        stop = min(draws, start + size)
        with stage(start / draws, stop / draws):
            values[start:stop] = batch(stop - start, rng)
        if progress:
            progress(stop / draws)
    return values


def _check_two_spaces(result: PotentNull) -> None:
    if result.rank == 0 or result.null.dim == 0:
        raise InputError(
            f"Every decoder of rank {result.rank} has a potent share of {percent(result.chance)} here, "
            "so there is nothing to test."
        )
