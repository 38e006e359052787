"""How activity's variance divides between a decoder's potent and null spaces."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..checks import check_count
from ..labels import Labels
from ..limits import MAX_DIMENSIONS
from ..linalg.subspaces import Subspace, Subspaces, subspaces
from ..phrases import percent
from ..results import Frozen, Layout, Result
from ..table import Array, MatrixLike, as_table
from .components import check_size, check_varies, triples
from .pairing import pair_decoder
from .recording import Recording, RecordingLike, as_recording, squares

_BLOCK_CELLS = 2**17
# Below this share, total less potent has lost too many digits to stand for the null part.
_SMALL_NULL = 1e-4
# While the uncentred sum of squares is within this factor of the null part, subtraction keeps 12 digits.
_MILD_OFFSET = 1e3


@dataclass(frozen=True, eq=False)
class Courses(Frozen):
    """Activity along the principal components of one space, leaving out those with no variance.

    `axes` is neuron × k, `values` is k × condition × time (NaN where there is no sample), and `shares`
    are of the whole variance.
    """

    names: list[str]
    axes: Array
    values: Array
    shares: Array

    _SHOWN = ("names", "shares")


@dataclass(frozen=True, eq=False)
class VarianceOverTime(Frozen):
    """At each time, summed over each space's dimensions; NaN at a time with no sample.

    With several conditions it is the variance across them (divided by their number). With one, it is
    the squared distance from the centre. `label` says which.
    """

    potent: Array
    null: Array
    label: str


@dataclass(frozen=True, eq=False)
class PotentNull(Result):
    """Sums of squares about `centre` in the two spaces. Whatever needs a decomposition is lazy."""

    activity: Recording
    centre: Array
    spaces: Subspaces
    potent_ss: float
    null_ss: float

    _SHOWN = ("rank", "potent_share", "null_share", "chance")

    @property
    def potent(self) -> Subspace:
        return self.spaces.row

    @property
    def null(self) -> Subspace:
        return self.spaces.null

    @property
    def rank(self) -> int:
        return self.spaces.rank

    @property
    def centred(self) -> Array:
        return self.activity.values - self.centre

    @property
    def total_ss(self) -> float:
        return self.potent_ss + self.null_ss

    @property
    def potent_share(self) -> float:
        return self.potent_ss / self.total_ss

    @property
    def null_share(self) -> float:
        return self.null_ss / self.total_ss

    @property
    def chance(self) -> float:
        """The mean potent share of a uniformly random subspace, r/N."""
        return self.rank / self.activity.channels

    @property
    def null_chance(self) -> float:
        return self.null.dim / self.activity.channels

    @property
    def chance_sd(self) -> float:
        """The exact standard deviation of that share."""
        n, r = self.activity.channels, self.rank
        unevenness = max(0.0, 1 / self.participation_ratio - 1 / n)
        return (2 * r * (n - r) / (n * max(n - 1, 1) * (n + 2)) * unevenness) ** 0.5

    @cached_property
    def ceiling(self) -> float:
        """The most that any r dimensions hold: the share of the top r principal components."""
        if self.rank == 0:
            return 0.0
        top = triples(self.activity.values, self.activity, self.rank, self.centre).s
        return min(1.0, float(top @ top) / self.total_ss)

    @property
    def participation_ratio(self) -> float:
        return 1 / float(self.spectrum @ self.spectrum)

    @property
    def potent_per_dimension(self) -> float:
        """The variance of an average potent dimension, in the activity's units squared; 0 if it has none."""
        return self._per_dimension(self.potent_ss, self.rank)

    @property
    def null_per_dimension(self) -> float:
        return self._per_dimension(self.null_ss, self.null.dim)

    @property
    def chance_per_dimension(self) -> float:
        return self._per_dimension(self.total_ss, self.activity.channels)

    @property
    def ceiling_per_dimension(self) -> float:
        return self._per_dimension(self.ceiling * self.total_ss, self.rank)

    @cached_property
    def factor(self) -> Array:
        """A component × neuron stand-in F for the centred samples: ‖Fp‖² is the share along a unit p."""
        parts = triples(self.activity.values, self.activity, centre=self.centre)
        return (parts.u * (parts.s / self.total_ss**0.5)).T

    @cached_property
    def spectrum(self) -> Array:
        """Each principal component's share of the variance."""
        return np.einsum("ij,ij->i", self.factor, self.factor)

    def sentence(self, *, putative: bool = False, quantity: str = "variance") -> str:
        """The result in words, beside chance and the ceiling."""
        if self.rank == 0:
            return f"The decoder is zero, so no dimension is potent and all the {quantity} is output-null."
        if self.null.dim == 0:
            return f"The decoder reads every dimension, so there is no null space and all the {quantity} is potent."
        name = "putative potent" if putative else "potent"
        return (
            f"The {name} space ({self.rank:,} of {self.activity.channels:,} dimensions) holds "
            f"{percent(self.potent_share, 2)} of the {quantity}, {self.potent_share / self.chance:.2f} times "
            f"chance ({percent(self.chance, 2)}), against a ceiling of {percent(self.ceiling, 2)}; "
            f"the null space holds {percent(self.null_share, 2)}, "
            f"where chance is {percent(self.null_chance, 2)}."
        )

    def potent_courses(self, most: int = 3) -> Courses:
        return self._courses(
            "Potent", self._potent_part(self.activity.values, self.centre), most, self.potent.basis()
        )

    def null_courses(self, most: int = 3) -> Courses:
        return self._courses("Null", self._null_part(self.activity.values, self.centre), most)

    @cached_property
    def over_time(self) -> VarianceOverTime:
        activity, centre, label = self.activity, self.centre, "Squared distance from the centre"
        if np.count_nonzero(activity.present.any(axis=1)) > 1:
            activity, centre = activity.less_cross_condition_mean(), np.zeros_like(centre)
            label = "Variance across conditions"
        counts = activity.present.sum(axis=0)

        def by_time(part: Array) -> Array:
            sums = np.bincount(activity.time_index, np.einsum("ij,ij->j", part, part), activity.duration)
            return sums / np.where(counts, counts, np.nan)

        potent = by_time(self._potent_part(activity.values, centre))
        return VarianceOverTime(potent, by_time(self._null_part(activity.values, centre)), label)

    def _potent_part(self, values: Array, centre: Array) -> Array:
        rows = self.potent.basis().T
        return np.hstack([rows @ block for block in _centred(values, centre)])

    def _null_part(self, values: Array, centre: Array) -> Array:
        if self.null.dim == 0:
            return values[:0]
        basis, part = self.potent.basis(), values - centre
        for block in _blocks(part):
            block -= basis @ (basis.T @ block)
        return part

    def _courses(self, name: str, part: Array, most: int, basis: Array | None = None) -> Courses:
        check_count(most, MAX_DIMENSIONS, "The number of dimensions")
        axes = np.zeros((len(part), 0))
        if len(part):
            if basis is None:
                found = triples(part, self.activity, min(most, self.null.dim))
            else:
                found = triples(part, self.activity, most, carry=lambda errors: errors @ np.abs(basis))
            # The other space leaves its rounding behind in this one.
            axes = found.u[:, found.s**2 > 1e-24 * self.total_ss]
        scores = axes.T @ part
        return Courses(
            [f"{name} {index + 1}" for index in range(len(scores))],
            axes.reshape(self.activity.channels, len(scores)) if basis is None else basis @ axes,
            self.activity.with_values(scores).padded(),
            np.einsum("ij,ij->i", scores, scores) / self.total_ss,
        )

    def _per_dimension(self, ss: float, dimensions: int) -> float:
        return ss / dimensions / max(self.activity.samples - 1, 1) if dimensions else 0.0

    def _layouts(self) -> dict[str, Layout]:
        neurons = self.activity.labels if self.activity.labels.names else self.spaces.table.by_column
        spaces = Labels(["potent", "null"])
        shares = [[self.potent_share, self.chance], [self.null_share, self.null_chance]]
        return {
            "shares": Layout(spaces, Labels(["share", "chance"]), lambda: shares),
            "potent": Layout(neurons, "potent basis ", self.potent.basis),
            "null": Layout(neurons, "null basis ", self.null.basis),
            "spectrum": Layout("PC"),
            "over_time": Layout(
                Labels(), spaces, lambda: np.column_stack([self.over_time.potent, self.over_time.null])
            ),
        }


def potent_null(activity: RecordingLike, decoder: MatrixLike, *, centre: bool = True) -> PotentNull:
    """Divide the variance of neural activity between a decoder's row space and its null space.

    Args:
        activity: N neurons × time, or N × condition × time.
        decoder: outputs × N. Its columns go by name if the neurons have names too, and else by position.
        centre: False keeps each neuron's mean.

    Returns:
        The decoder's `rank` r, `potent_share` and `null_share`, `chance` (r/N), the `ceiling`, and the
        `Subspace`s `potent` and `null`.

    >>> result = potent_null([[3, -3], [4, -4]], [[1, 0]])
    >>> round(result.potent_share, 9), result.chance
    (0.36, 0.5)
    """
    recording = as_recording(activity)
    spaces = decoder_spaces(decoder, recording)
    return split(recording, spaces, None if centre else np.zeros_like(recording.mean))


def decoder_spaces(decoder: MatrixLike, activity: Recording) -> Subspaces:
    return subspaces(pair_decoder(as_table(decoder, "The decoder"), activity).decoder)


def split(
    recording: Recording, spaces: Subspaces, centre: Array | None = None, what: str = "The activity"
) -> PotentNull:
    """The sums of squares about `centre`, a column that is each neuron's mean unless given."""
    centre = recording.mean if centre is None else centre
    values, basis = recording.values, spaces.row.basis()
    check_size(recording, what)
    total = recording.size**2 - recording.samples * float(np.vdot(centre, 2 * recording.mean - centre))
    # Narrow blocks are level with one threaded product on idle cores, and much faster on busy ones.
    rows, shift = np.ascontiguousarray(basis.T), basis.T @ centre
    potent = sum(squares(rows @ block - shift) for block in _blocks(values))
    if (total - potent) * _MILD_OFFSET < recording.size**2:
        potent, total = np.sum(
            [(squares(rows @ x), squares(x)) for x in _centred(values, centre)], axis=0
        ).tolist()
    null = total - potent
    if null <= _SMALL_NULL * total:
        null = sum(squares(x - basis @ (rows @ x)) for x in _centred(values, centre))
    check_varies((potent + null) ** 0.5, recording, what)
    return PotentNull(recording, centre, spaces, potent, null if spaces.null.dim else 0.0)


def total_squares(recording: Recording, what: str) -> float:
    """The sum of squares about each channel's mean, refusing data that does not vary."""
    check_size(recording, what)
    total = recording.size**2 - recording.samples * squares(recording.mean)
    if total * _MILD_OFFSET < recording.size**2:
        total = sum(map(squares, _centred(recording.values, recording.mean)))
    check_varies(total**0.5, recording, what)
    return total


def _blocks(values: Array) -> list[Array]:
    width = max(64, _BLOCK_CELLS // len(values))
    return [values[:, start : start + width] for start in range(0, values.shape[1], width)]


def _centred(values: Array, centre: Array) -> Iterator[Array]:
    return (block - centre for block in _blocks(values))
