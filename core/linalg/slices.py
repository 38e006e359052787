"""A matrix seen in at most three dimensions on each side, without distortion."""

from dataclasses import dataclass, replace

import numpy as np

from ..errors import InputError
from ..results import Frozen
from ..table import Array
from .conventions import frobenius
from .subspaces import Subspaces

DRAWABLE = 3
# A part of a vector that is this much shorter than the whole is rounding.
_NEGLIGIBLE = 1e-10


@dataclass(frozen=True)
class Directions:
    """Indices, from 0, of singular pairs vᵢ → uᵢ, of null vectors v and of left null vectors u."""

    pairs: tuple[int, ...]
    null: tuple[int, ...]
    left_null: tuple[int, ...]

    @property
    def is_drawable(self) -> bool:
        return all(1 <= len(self.pairs + lost) <= DRAWABLE for lost in (self.null, self.left_null))


@dataclass(frozen=True, eq=False)
class Side(Frozen):
    """The input or output space in drawn coordinates.

    `paired` spans the drawn part of the row or column space, and `lost` that of the null or left null space.
    In a slice, the columns of `frame` are the drawn axes, and `axes` says which singular vector each one is, if it
    is one. Both are None for the standard axes.
    """

    paired: Array
    lost: Array
    axes: tuple[int | None, ...] | None = None
    frame: Array | None = None

    @property
    def dim(self) -> int:
        return len(self.paired)

    @property
    def size(self) -> int:
        """The dimension of the whole space."""
        return self.dim if self.frame is None else len(self.frame)

    def embed(self, point: Array) -> Array:
        """All the entries of a drawn point."""
        return point if self.frame is None else self.frame @ point

    def coordinates(self, vector: Array) -> Array:
        """Where a vector that lies in the slice is drawn."""
        return vector if self.frame is None else vector @ self.frame

    @property
    def onto_paired(self) -> Array:
        return self.paired @ self.paired.T

    @property
    def onto_lost(self) -> Array:
        return self.lost @ self.lost.T


@dataclass(frozen=True, eq=False)
class Slice(Frozen):
    """A restricted to a few perpendicular directions. It maps `inputs` into `outputs`, so nothing is projected."""

    inputs: Side
    outputs: Side
    s: Array
    directions: Directions

    @property
    def is_whole(self) -> bool:
        return self.inputs.axes is None and self.outputs.axes is None

    @property
    def matrix(self) -> Array:
        return self.outputs.paired * self.s @ self.inputs.paired.T

    @property
    def pseudoinverse(self) -> Array:
        return self.inputs.paired / self.s @ self.outputs.paired.T

    def reaches(self, b: Array) -> bool:
        """Whether Ax = b has a solution, for b in drawn coordinates."""
        return frobenius(self.outputs.onto_lost @ b) <= _NEGLIGIBLE * frobenius(b)

    def transposed(self) -> "Slice":
        chosen = self.directions
        return Slice(
            self.outputs, self.inputs, self.s, Directions(chosen.pairs, chosen.left_null, chosen.null)
        )


def default_directions(spaces: Subspaces) -> Directions:
    """Everything where it fits; otherwise the leading pairs, with room kept for a null direction."""
    rank, (rows, columns) = spaces.rank, spaces.table.shape
    keeps_room = max(rows, columns) > rank and min(rows, columns) > DRAWABLE
    pairs = min(rank, DRAWABLE - keeps_room)
    stop = rank + DRAWABLE - pairs
    return Directions(
        tuple(range(pairs)), tuple(range(rank, min(stop, columns))), tuple(range(rank, min(stop, rows)))
    )


def slice_along(spaces: Subspaces, directions: Directions | None = None) -> Slice:
    chosen = directions or default_directions(spaces)
    if not all(0 <= index < spaces.rank for index in chosen.pairs):
        raise InputError(f"This matrix has {spaces.rank} singular pairs.")
    inputs = _side(spaces, chosen.pairs, chosen.null, is_input=True)
    outputs = _side(spaces, chosen.pairs, chosen.left_null, is_input=False)
    return Slice(inputs, outputs, spaces.s[list(chosen.pairs)], chosen)


def with_room(spaces: Subspaces, directions: Directions, is_left: bool) -> Directions:
    """`directions`, with at least one in each subspace of one side: A's outputs if `is_left`, else its inputs."""
    rank, (rows, columns) = spaces.rank, spaces.table.shape
    pairs, null, left_null = directions.pairs or (0,)[:rank], directions.null, directions.left_null
    if is_left and rank < rows:
        pairs, left_null = pairs[: DRAWABLE - 1], left_null or (rank,)
    elif not is_left and rank < columns:
        pairs, null = pairs[: DRAWABLE - 1], null or (rank,)
    room = DRAWABLE - len(pairs)
    return Directions(pairs, null[:room], left_null[:room])


def slice_through(
    spaces: Subspaces, directions: Directions, vector: Array, is_output: bool, is_transposed: bool = False
) -> Slice:
    """A slice of A, or of Aᵀ, that holds a vector x with its two parts and Ax, or b with its two parts and A⁺b.

    It is the slice along `directions` if that does. Otherwise the last direction in each subspace is swung
    round to the part of the vector that the others miss.
    """
    whole = frobenius(vector)

    def along(chosen: Directions) -> tuple[Slice, Side, Side]:
        view = slice_along(spaces, chosen)
        view = view.transposed() if is_transposed else view
        return (view, view.outputs, view.inputs) if is_output else (view, view.inputs, view.outputs)

    def swung(side: Side, part: Array, start: int, stop: int) -> Side:
        if side.frame is None or start == stop or _holds(side, part, whole):
            return side
        # Twice, because what is left may be far shorter than the part.
        for others in [side.frame[:, start : stop - 1]] * 2:
            part = part - others @ (part @ others)
        return _with_axis(side, stop - 1, part if part @ side.frame[:, stop - 1] >= 0 else -part)

    view, own, other = along(directions)
    if _holds(own, vector, whole):
        return view
    is_left = is_output != is_transposed
    view, own, other = along(with_room(spaces, directions, is_left))
    sides, count, s = spaces.transposed() if is_left else spaces, len(view.s), view.s.copy()
    turned = swung(own, sides.row.project(vector), 0, count)
    if turned is not own:
        rank, axis = spaces.rank, turned.embed(turned.paired[:, -1:])
        image = np.zeros((sides.left.size, 1))
        gains = (spaces.s[:rank, None] / spaces.s[0]) ** (-1 if is_output else 1)
        image[:rank] = gains * sides.right.coordinates(axis)[:rank]
        s[-1] = spaces.s[0] * frobenius(image) ** (-1 if is_output else 1)
        other = _with_axis(other, count - 1, sides.left.combine(image)[:, 0])
    own = swung(turned, sides.null.project(vector), count, own.dim)
    return Slice(*((other, own) if is_output else (own, other)), s, view.directions)


def _holds(side: Side, vector: Array, scale: float) -> bool:
    return frobenius(vector - side.embed(side.coordinates(vector))) <= _NEGLIGIBLE * scale


def _with_axis(side: Side, index: int, direction: Array) -> Side:
    frame, axes = np.array(side.frame), side.axes or ()
    frame[:, index] = direction / frobenius(direction)
    return replace(side, axes=(*axes[:index], None, *axes[index + 1 :]), frame=frame)


def _side(spaces: Subspaces, pairs: tuple[int, ...], lost: tuple[int, ...], is_input: bool) -> Side:
    paired_space, lost_space = (spaces.row, spaces.null) if is_input else (spaces.column, spaces.left_null)
    axes = pairs + lost
    if not 1 <= len(axes) <= DRAWABLE:
        side = "input" if is_input else "output"
        raise InputError(f"The {side} slice has {len(axes)} directions; it needs 1 to {DRAWABLE}.")
    if not all(lost_space.start <= index < lost_space.stop for index in lost):
        raise InputError(f"Null directions run from {lost_space.start + 1} to {lost_space.stop}.")
    if len(axes) == paired_space.ambient:
        return Side(paired_space.basis()[:, list(pairs)], lost_space.basis())
    units = np.eye(len(axes))
    vectors = [paired_space.basis(1, skip=index) for index in pairs]
    vectors += [lost_space.basis(1, skip=index - lost_space.start) for index in lost]
    return Side(units[:, : len(pairs)], units[:, len(pairs) :], axes, np.hstack(vectors))
