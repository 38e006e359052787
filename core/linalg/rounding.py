"""The one rank rule: which singular values are more than rounding can explain."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from ..errors import InputError
from ..table import EPS, Array, Mask
from .conventions import frobenius
from .lengths import TOO_LARGE, matrix_lengths
from .shifted import Shifted
from .svd import Decomposition, decompose

_BAND_CELLS = 2**20
_SPARE_TRIPLES = 8


@dataclass(frozen=True, eq=False)
class Rounding:
    """How far rounding may have moved each column (axis 0) or each row (axis 1) of a matrix.

    Attributes:
        measure: finds the errors along an axis. That is a pass over the matrix, which most never need.
        axes: those along which the errors are known.
        precision: that of all the entries, where they share one; it bounds the errors without that pass.
        removed: the Frobenius norm of what centring took away.
    """

    measure: Callable[[int], Array]
    axes: tuple[int, ...] = (0,)
    precision: float | None = None
    removed: float = 0.0

    @classmethod
    def of(cls, source: Shifted, precisions: Array, removed: float = 0.0) -> "Rounding":
        """For a matrix before any centring, with `precisions` as in `Table.entry_precisions`."""
        axes = tuple(axis for axis in (0, 1) if precisions.shape[axis] == 1)
        shared = precisions.item() if precisions.size == 1 else None
        return cls(lambda axis: precisions.ravel() * matrix_lengths(source, axis), axes, shared, removed)

    @cached_property
    def errors(self) -> dict[int, Array]:
        """epsⱼ‖aⱼ‖ for each column, and the same for each row, by axis."""
        return {axis: self.measure(axis) for axis in self.axes}

    def along(self, vectors: Callable[[int], Array]) -> Array:
        """The most that uᵀAv may have moved, where `vectors` gives v for axis 0 and u for axis 1."""
        return np.min([errors @ np.abs(vectors(axis)) for axis, errors in self.errors.items()], axis=0)

    def bound(self, size: float) -> float:
        """The most that any σ may have moved, where `size` is the Frobenius norm after centring."""
        if self.precision is None:
            return min(map(frobenius, self.errors.values()))
        return self.precision * math.hypot(size, self.removed)


def inherited_precisions(errors: Array, lengths: Array) -> Array:
    """The precisions of computed columns of these lengths, which carry errors of these lengths."""
    return np.maximum(errors / np.where(lengths > 0, lengths, np.inf), EPS)


@dataclass(frozen=True, eq=False)
class Cut:
    """The rank rule's verdict on descending singular values.

    Attributes:
        kept: those that count. A large one may be a coarse column's rounding while a later one is real.
        tolerance: one threshold below all that count, and above the others wherever that can be.
        is_final: whether no later singular value can count.
    """

    kept: Mask
    tolerance: float
    is_final: bool


def rank_rule(
    s: Array,
    shape: tuple[int, int],
    size: float,
    rounding: Rounding,
    vectors: Callable[[int, int, int], Array],
) -> Cut:
    """σₖ counts if it is above max(m, n)·eps·σ₁ + Σⱼ epsⱼ‖aⱼ‖|vⱼₖ|.

    `size` is the decomposed matrix's Frobenius norm. `vectors(start, stop, axis)` gives those v (axis 0) or
    u (axis 1) as columns. The same sum over rows and u is a bound too; the smaller counts where both are known.
    """
    floor = max(shape) * EPS * float(s[0])
    ceiling = floor + rounding.bound(size)
    if not math.isfinite(ceiling):
        raise InputError(TOO_LARGE)
    # Every threshold lies between these two, so only the values between them need their vectors.
    sure, possible = int(np.count_nonzero(s > ceiling)), int(np.count_nonzero(s > floor))
    thresholds, band = np.full(len(s), ceiling), max(1, _BAND_CELLS // max(shape))
    for start in range(sure, possible, band):
        stop = min(start + band, possible)
        thresholds[start:stop] = floor + rounding.along(partial(vectors, start, stop))
    kept = s > thresholds
    last = np.flatnonzero(kept).max(initial=-1)
    tolerance = max([thresholds[last], *s[last + 1 : last + 2]]) if kept.any() else ceiling
    is_final = possible < len(s) or (
        not kept[-1] and all(s[-1] <= floor + errors.min() for errors in rounding.errors.values())
    )
    return Cut(kept, float(tolerance), bool(is_final))


@dataclass(frozen=True, eq=False)
class Significant(Decomposition):
    """Leading triples that count, with the cut's tolerance and whether all that follows is rounding."""

    tolerance: float
    is_complete: bool


def significant(matrix: Shifted, k: int, most: int, rounding: Rounding) -> Significant:
    """Up to `k` triples that pass the rank rule, of a matrix whose rank is at most `most`."""

    def attempt(count: int) -> tuple[Decomposition, Cut]:
        found = decompose(matrix, count)
        sides = found.v, found.u
        return found, rank_rule(
            found.s, matrix.shape, found.size, rounding, lambda i, j, axis: sides[axis][:, i:j]
        )

    found, cut = attempt(k)
    if k < most and not cut.kept.all() and not cut.is_final:
        # Rounding took some of the k places, and real components may lie beneath it.
        found, cut = attempt(min(most, 2 * k + _SPARE_TRIPLES))
    places = np.flatnonzero(cut.kept)
    is_complete = len(places) <= k and (len(found.s) == most or cut.is_final)
    places = places[:k]
    # A slice spares a copy in the usual case.
    chosen = slice(len(places)) if cut.kept[: len(places)].all() else places
    u, s, v = found.u[:, chosen], found.s[chosen], found.v[:, chosen]
    return Significant(u, s, v, found.size, found.route, cut.tolerance, bool(is_complete))
