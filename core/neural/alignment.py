"""How far two sets of samples share their leading principal components, after Elsayed et al. 2016."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..checks import check_count
from ..errors import InputError
from ..labels import Labels, numbered
from ..limits import MAX_DIMENSIONS
from ..linalg.angles import principal_angles
from ..linalg.svd import SVD
from ..phrases import counted
from ..results import Layout, Result
from ..table import Array
from .components import triples
from .pairing import order_by_name
from .recording import Recording, RecordingLike, as_recording
from .variance import total_squares


class Side(NamedTuple):
    """One set of samples, with its top k principal components as the columns of `axes`, and their `own` shares."""

    samples: Recording
    axes: Array
    own: Array
    total_ss: float

    def along(self, axes: Array) -> Array:
        """Its share of variance along each column."""
        scores = axes.T @ self.samples.values - axes.T @ self.samples.mean
        return np.einsum("ij,ij->i", scores, scores) / self.total_ss

    def factor(self) -> Array:
        """A component × neuron stand-in F for the centred samples: ‖Fp‖² is the share along a unit p."""
        parts = triples(self.samples.values, self.samples, centre=self.samples.mean)
        return (parts.u * (parts.s / self.total_ss**0.5)).T


@dataclass(frozen=True, eq=False)
class Alignment(Result):
    """Two sets of samples, each about its own means, with the top `k` principal components of each."""

    first: Side
    second: Side
    k: int

    _SHOWN = ("k", "index", "reverse_index")

    @property
    def index(self) -> float:
        """The first's variance along the second's components, over that along its own."""
        return min(1.0, float(self._first_across.sum() / self.first.own.sum()))

    @property
    def reverse_index(self) -> float:
        return min(1.0, float(self.shares[:, 1].sum() / self.shares[:, 3].sum()))

    @cached_property
    def shares(self) -> Array:
        """k × 4: the first's and the second's share of variance on the first's components, then on the second's."""
        first, second = self.first, self.second
        return np.column_stack([first.own, second.along(first.axes), self._first_across, second.own])

    @cached_property
    def _first_across(self) -> Array:
        """Apart from `shares`, so that the index alone costs one pass over the samples and not two."""
        return self.first.along(self.second.axes)

    @cached_property
    def angles(self) -> Array:
        """The principal angles between the two subspaces, in radians and ascending."""
        return principal_angles(self.first.axes, self.second.axes)

    @cached_property
    def pooled(self) -> SVD:
        """The principal components of all the samples together."""
        values = np.hstack([self.first.samples.values, self.second.samples.values])
        both = Recording(values, np.ones((1, values.shape[1]), bool), self.first.samples.precision)
        return triples(values, both, centre=both.mean)

    def _layouts(self) -> dict[str, Layout]:
        columns = [f"{side} on {axes}'s" for axes in ("first", "second") for side in ("first", "second")]
        neurons = self.first.samples.labels
        return {
            "shares": Layout("PC", Labels(columns)),
            "angles": Layout(numbered("angle ", self.k)),
            "first_axes": Layout(neurons, "PC", lambda: self.first.axes),
            "second_axes": Layout(neurons, "PC", lambda: self.second.axes),
        }


def alignment(
    activity: RecordingLike,
    reference: RecordingLike,
    k: int,
    names: tuple[str, str] = ("The activity", "The reference"),
) -> Alignment:
    """`alignment_index` both ways, with the principal angles. `names` are for messages."""
    check_count(k, MAX_DIMENSIONS, "The number of components")
    first, second = map(as_recording, (activity, reference), names)
    if first.channels != second.channels:
        raise InputError(f"{names[0]} has {counted(first.channels, 'neuron')}, against {second.channels:,}.")
    if first.labels.names != second.labels.names:
        second = second.take(
            order_by_name(first.labels, second.labels, first.channels, "The two sets of samples")
        )
    return Alignment(_side(first, k, names[0]), _side(second, k, names[1]), k)


def alignment_index(activity: RecordingLike, reference: RecordingLike, k: int) -> float:
    """The activity's variance along the reference's top k principal components, over that along its own top k.

    Args:
        activity, reference: each N neurons × time, or N × condition × time. Each is centred on its own means,
            and neurons with names are matched by name.
        k: the number of components, which both must have.

    Returns:
        From 0, where the two use orthogonal subspaces, to 1, where they use the same one.

    >>> round(alignment_index([[3, -3], [4, -4]], [[1, -1], [0, 0]], 1), 9)
    0.36
    """
    return alignment(activity, reference, k).index


def _side(samples: Recording, k: int, what: str) -> Side:
    total = total_squares(samples, what)
    parts = triples(samples.values, samples, k, samples.mean)
    if len(parts.s) < k:
        raise InputError(
            f"{what} varies along {counted(len(parts.s), 'direction')} only, so it has no {k:,} principal "
            "components. Compare fewer."
        )
    return Side(samples, parts.u, parts.s**2 / total, total)
