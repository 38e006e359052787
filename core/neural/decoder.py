"""Fitting a decoder to a measured output, with cross-validation."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from ..checks import check_choice, check_count, check_number
from ..errors import InputError
from ..labels import Labels
from ..limits import MAX_DIMENSIONS
from ..linalg.subspaces import subspaces
from ..linalg.svd import svd
from ..phrases import counted
from ..progress import stage
from ..results import Layout, Result
from ..table import Array, Indices, Progress
from .components import centred_values, check_affordable, triples
from .recording import Recording, RecordingLike, as_recording, check_paired, squares
from .ridge import Ridge
from .variance import PotentNull, split

FoldKind: TypeAlias = Literal["condition", "block"]

PENALTIES = (0.0, 1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0)
_LEAST_SAMPLES = 4
_MOST_FOLDS = 1_000


@dataclass(frozen=True, eq=False)
class PenaltyCurve(Result):
    penalties: Array
    potent_share: Array
    r2_cv: Array

    _SHOWN = ("penalties", "potent_share", "r2_cv")

    def _layouts(self) -> dict[str, Layout]:
        return dict.fromkeys(("potent_share", "r2_cv"), Layout(Labels(keys=self.penalties)))


@dataclass(frozen=True, eq=False)
class RankCurve(Result):
    """The mean of the folds' R² at each rank, and its standard error."""

    ranks: Indices
    r2: Array
    errors: Array

    _SHOWN = ("suggested", "r2")

    @property
    def threshold(self) -> float:
        return float(self.r2.max() - self.errors[self.r2.argmax()])

    @property
    def suggested(self) -> int:
        """The smallest rank within one standard error of the best (Semedo et al. 2019)."""
        return int(self.ranks[np.argmax(self.r2 >= self.threshold)])

    def _layouts(self) -> dict[str, Layout]:
        return dict.fromkeys(("r2", "errors"), Layout(Labels(keys=self.ranks)))


class _Fold(NamedTuple):
    """A fit to the training samples, and the held-out ones on its axes. `outputs` are those before its mean goes."""

    ridge: Ridge
    projected: Array
    scores: Array
    wanted: Array
    outputs: Array

    def error(self, penalty: float, rank: int | None) -> float:
        return squares(self.wanted - self.ridge.coefficients(self.projected, penalty, rank) @ self.scores)

    def r2_by_rank(self, penalty: float, most: int) -> Array:
        """About the held-out samples' own mean. Each rank adds one principal component of the fit."""
        coefficients = self.ridge.coefficients(self.projected, penalty, None)
        axes = svd(coefficients * self.ridge.parts.s).u[:, :most]
        wanted, fitted = axes.T @ self.wanted, axes.T @ coefficients @ self.scores
        gains = np.zeros(most)
        gains[: len(wanted)] = (wanted**2 - (wanted - fitted) ** 2).sum(axis=1)
        spread = squares(self.wanted - self.wanted.mean(axis=1, keepdims=True))
        return 1 - (squares(self.wanted) - gains.cumsum()) / (spread or np.nan)


@dataclass(frozen=True, eq=False)
class FittedDecoder(Result):
    """output(t + lag) ≈ weights @ activity(t) + bias.

    Attributes:
        penalty: α, as given or as cross-validation chose it.
        r2_by_penalty: the cross-validated R² at each α tried.
        validation: the folds, in words.
        targets: the centred outputs that were fitted, as scores on `output_axes`.
        rank: the limit of a reduced-rank fit.
        refits: fits each fold again.
    """

    penalty: float
    r2_by_penalty: dict[float, float]
    validation: str
    lag: int
    rank: int | None
    ridge: Ridge
    targets: Recording
    output_axes: Array
    output_mean: Array
    by_neuron: Labels
    by_output: Labels
    refits: Callable[[], Iterator[_Fold]]

    _SHOWN = ("weights", "penalty", "lag", "r2_cv")

    @cached_property
    def weights(self) -> Array:
        return self.weights_at(self.penalty)

    @property
    def bias(self) -> Array:
        return (self.output_mean - self.weights @ self.ridge.mean).ravel()

    @property
    def ridge_lambda(self) -> float:
        return self.penalty * self.ridge.unit

    @property
    def r2_cv(self) -> float:
        return self.r2_by_penalty[self.penalty]

    @property
    def r2_train(self) -> float:
        parts, targets = self.ridge.parts, self.targets
        errors = targets.values - (self._coefficients(self.penalty) * parts.s) @ parts.v.T
        return 1 - squares(errors) / targets.size**2

    def weights_at(self, penalty: float) -> Array:
        return self.output_axes @ (self._coefficients(penalty) @ self.ridge.parts.u.T)

    def penalty_curve(self, result: PotentNull) -> PenaltyCurve:
        """R², and the potent share of the activity in `result`, at each α tried."""
        penalties = list(self.r2_by_penalty)
        shares = [
            split(result.activity, subspaces(self.weights_at(penalty)), result.centre).potent_share
            for penalty in penalties
        ]
        return PenaltyCurve(np.array(penalties), np.array(shares), np.array([*self.r2_by_penalty.values()]))

    @cached_property
    def rank_curve(self) -> RankCurve:
        """Cross-validated R² at this penalty, for each rank that the outputs allow."""
        most = min(self.targets.channels, len(self.ridge.parts.s))
        r2 = np.array([fold.r2_by_rank(self.penalty, most) for fold in self.refits()])
        r2 = r2[np.isfinite(r2[:, 0])]
        if len(r2) < 2:
            raise InputError("The output varies within fewer than 2 folds, so the ranks cannot be compared.")
        return RankCurve(np.arange(1, most + 1), r2.mean(axis=0), r2.std(axis=0, ddof=1) / len(r2) ** 0.5)

    @cached_property
    def _projected(self) -> Array:
        return self.targets.values @ self.ridge.parts.v

    def _coefficients(self, penalty: float) -> Array:
        return self.ridge.coefficients(self._projected, penalty, self.rank)

    def _layouts(self) -> dict[str, Layout]:
        r2 = self.r2_by_penalty
        return {
            "weights": Layout(self.by_output, self.by_neuron),
            "bias": Layout(self.by_output),
            "r2_by_penalty": Layout(Labels(keys=list(r2)), values=lambda: list(r2.values())),
        }


def fit_decoder(
    activity: RecordingLike,
    output: RecordingLike,
    *,
    lag: int = 0,
    penalty: float | None = None,
    rank: int | None = None,
    output_components: int | None = None,
    fold_by: FoldKind | None = None,
    folds: int = 10,
    is_centred_by_time: bool = False,
    progress: Progress = None,
) -> FittedDecoder:
    """Ridge regression of an output on neural activity, with cross-validation.

    Args:
        activity: N neurons × time, or N × condition × time.
        output: M channels, with the same conditions and times.
        lag: samples by which activity leads the output, within each condition.
        penalty: α, with λ = α‖X‖²_F/N. 0 is minimum-norm least squares, and None cross-validates it.
        rank: the most dimensions that the decoder may read.
        output_components: fit, and score R² on, at most this many principal components of the output.
        fold_by: hold out whole conditions (the default from 3 conditions up) or contiguous blocks.
        folds: the most folds.
        is_centred_by_time: both have lost their cross-condition mean, so each fold must take its own.
        progress: called with the fraction done.

    Returns:
        `weights` (M×N), `bias` (M), the `penalty` used, and the cross-validated `r2_cv`.

    >>> activity = np.random.default_rng(0).normal(size=(2, 50))
    >>> fit = fit_decoder(activity, [2, -1] @ activity + 5)
    >>> fit.weights.round(9).tolist(), fit.bias.round(9).tolist(), round(fit.r2_cv, 9)
    ([[2.0, -1.0]], [5.0], 1.0)
    """
    neurons, outputs = as_recording(activity), as_recording(output, "The output")
    check_paired(neurons, outputs)
    check_count(folds, _MOST_FOLDS, "The number of folds", 2)
    for name, count in (("The rank", rank), ("The number of output components", output_components)):
        check_count(1 if count is None else count, MAX_DIMENSIONS, name)
    if penalty is not None:
        check_number(penalty, "The penalty", 0)
    samples, outputs = _lagged(neurons, outputs, lag)
    centred_values(neurons, "The activity")
    centred = centred_values(outputs, "The output")
    axes = _output_axes(outputs, centred, output_components)
    targets = Recording(axes.T @ centred, outputs.present)
    held_out, validation = _folds(targets, fold_by, folds)
    check_affordable((neurons.channels, len(samples)), repeats=len(held_out) + 1)
    penalties = sorted({*PENALTIES, float(penalty or 0)})
    errors, total = np.zeros(len(penalties)), 0.0
    refits = partial(_refits, neurons, samples, targets, held_out, is_centred_by_time)
    folded = refits()
    for done in range(1, len(held_out) + 1):
        with stage((done - 1) / len(held_out), done / len(held_out)):
            fold = next(folded)
        errors += [fold.error(penalty, rank) for penalty in penalties]
        total += squares(fold.outputs)
        if progress:
            progress(done / len(held_out))
    ridge = Ridge.of(neurons, samples)
    if not len(ridge.parts.s) or not total:
        raise InputError("The activity or the output does not vary over the samples that are fitted.")
    r2 = dict(zip(penalties, (1 - errors / total).tolist(), strict=True))
    chosen = penalties[errors.argmin()] if penalty is None else float(penalty)
    return FittedDecoder(
        chosen,
        r2,
        validation,
        lag,
        rank,
        ridge,
        targets,
        axes,
        outputs.mean,
        neurons.labels,
        outputs.labels,
        refits,
    )


def _output_axes(outputs: Recording, centred: Array, components: int | None) -> Array:
    """Orthonormal axes of the outputs. Those that depend on others must not add their rounding to the rank."""
    if components is not None:
        return triples(centred, outputs, components).u
    # Each is judged at its own size, so that volts beside millimetres do not pass for rounding.
    sizes = np.linalg.norm(outputs.values, axis=1, keepdims=True)
    sizes[sizes == 0] = 1
    alike = triples(centred / sizes, outputs.with_values(outputs.values / sizes))
    return np.linalg.qr(sizes * alike.u).Q


def _lagged(activity: Recording, output: Recording, lag: int) -> tuple[Indices, Recording]:
    """The activity's samples that have an output `lag` later, and those outputs."""
    check_count(lag, activity.duration - 1, "The lag", 1 - activity.duration)
    present = np.pad(activity.present, ((0, 0), (abs(lag), abs(lag))))
    later, earlier = (present[:, abs(lag) + shift :][:, : activity.duration] for shift in (lag, -lag))
    samples = np.flatnonzero(later[activity.present])
    if len(samples) < _LEAST_SAMPLES:
        raise InputError(
            f"At a lag of {lag} there are {counted(len(samples), 'sample')} to fit; "
            f"a fit needs at least {_LEAST_SAMPLES}."
        )
    return samples, output.keep(earlier)


def _folds(targets: Recording, fold_by: FoldKind | None, most: int) -> tuple[list[Indices], str]:
    check_choice(fold_by, (None, "condition", "block"), "fold_by")
    conditions = np.unique(targets.condition_index)
    if fold_by == "block" or (fold_by is None and len(conditions) < 3):
        blocks = np.array_split(np.arange(targets.samples), min(most, targets.samples))
        return blocks, f"{len(blocks)} contiguous blocks"
    if len(conditions) < 2:
        raise InputError("Folds of whole conditions need at least 2 conditions; use contiguous blocks.")
    groups = np.array_split(conditions, min(most, len(conditions)))
    tests = [np.flatnonzero(np.isin(targets.condition_index, group)) for group in groups]
    return tests, f"{len(groups)} folds of whole conditions"


def _refits(
    activity: Recording, samples: Indices, targets: Recording, tests: list[Indices], is_centred_by_time: bool
) -> Iterator[_Fold]:
    return (_fold(activity, samples, targets, test, is_centred_by_time) for test in tests)


def _fold(
    activity: Recording, samples: Indices, targets: Recording, test: Indices, is_centred_by_time: bool
) -> _Fold:
    """Centring and λ come from the training samples alone."""
    train = np.delete(np.arange(len(samples)), test)
    held_out, outputs, baseline = activity.values[:, samples[test]], targets.values, None
    if is_centred_by_time:
        # About the mean of all conditions, a held-out one is minus the sum of the others, which a fit can learn.
        baseline = activity.cross_condition_mean(samples[train])
        held_out -= baseline[:, activity.time_index[samples[test]]]
        outputs = outputs - targets.cross_condition_mean(train)[:, targets.time_index]
    ridge = Ridge.of(activity, samples[train], baseline)
    training = outputs[:, train]
    mean = training.mean(axis=1, keepdims=True)
    projected = (training - mean) @ ridge.parts.v
    scores = ridge.parts.u.T @ (held_out - ridge.mean)
    return _Fold(ridge, projected, scores, outputs[:, test] - mean, outputs[:, test])
