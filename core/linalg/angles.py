"""How two subspaces lie to each other: their principal angles and their intersection."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ..errors import InputError
from ..results import Frozen
from ..table import Array, MatrixLike, Table, as_table, transpose
from .budget import TooManyDigits, budget
from .conventions import leading_signs
from .cost import svd_seconds
from .exact import echelon_form
from .frame import householder_qr
from .matrices import product
from .subspaces import SpaceName, Subspace, Subspaces, subspaces
from .vectors import Vector, whole_numbers

Relation = Literal["same", "inside", "contains", "complements", "perpendicular", "oblique"]

_MOST_EXACT_CELLS = 20_000
_MOST_SECONDS = 5


@dataclass(frozen=True, eq=False)
class Comparison(Frozen):
    """Two subspaces of one ℝⁿ.

    Attributes:
        angles: the k principal angles in radians, ascending, with k the smaller dimension.
        vectors: for each space, n×k: its unit vector at each angle.
        shared: the dimension of the intersection, which the first `shared` of `vectors` span.
        right: how many of the angles are right angles.
        intersection: a basis in whole numbers, where `shared` and `right` were found exactly.
    """

    spaces: tuple[Subspace, Subspace]
    angles: Array
    vectors: tuple[Array, Array]
    shared: int
    right: int
    intersection: list[list[int]] | None = None

    _SHOWN = ("relation", "angles")

    @property
    def relation(self) -> Relation:
        """Of the first space to the second. {0} is inside every other space, unless that is all of ℝⁿ."""
        first, second = (space.dim for space in self.spaces)
        if self.shared == first == second:
            return "same"
        if self.right == len(self.angles) and first + second == self.spaces[0].ambient:
            return "complements"
        if self.shared == len(self.angles):
            return "inside" if first < second else "contains"
        return "perpendicular" if self.right == len(self.angles) else "oblique"

    def slice_through(self, pair: int | None) -> tuple[Array, list[Array]]:
        """Up to three orthonormal vectors that hold the angle `pair`, and each space's part in their coordinates.

        With no angle, one space lies inside the other, and the slice shows that.
        """
        if pair is not None:
            parts = [vectors[:, [0, pair] if self.shared else [pair]] for vectors in self.vectors]
            spanning = np.column_stack([parts[0], parts[1][:, -1]])
        else:
            inner, outer = sorted(self.spaces, key=lambda space: space.dim)
            spanning = shared = inner.basis(1 if inner.dim < outer.dim else 2)
            if inner.dim < outer.dim:
                some = outer.basis(inner.dim + 1)
                rest = some - inner.project(some)
                spanning = np.column_stack([shared, rest[:, np.linalg.norm(rest, axis=0).argmax()]])
            parts = [shared if space is inner else spanning for space in self.spaces]
        # QR completes the frame where the vectors are fewer than three.
        frame = np.linalg.qr(np.column_stack([spanning, np.eye(len(spanning), 3)]))[0]
        frame = frame[:, : 2 if pair is not None and not self.shared else 3]
        return frame, [np.linalg.qr(frame.T @ part)[0] for part in parts]


def in_order_of(table: Table, model: Table) -> Table:
    """`table` with its rows, and its columns, in the model's order wherever they have the same names."""
    for own, wanted, take in (
        (table.row_labels, model.row_labels, Table.take),
        (table.column_labels, model.column_labels, Table.take_columns),
    ):
        places = {name: place for place, name in enumerate(own or ())}
        if (
            own
            and wanted
            and own != wanted
            and len(own) == len(wanted) == len(places)
            and places.keys() == {*wanted}
        ):
            table = take(table, np.array([places[name] for name in wanted]))
    return table


def principal_angles(A: Subspace | MatrixLike, B: Subspace | MatrixLike) -> Array:
    """The principal angles between two subspaces of one ℝⁿ.

    Args:
        A, B: each a `Subspace`, or a matrix of n rows that stands for its column space, or one vector.

    Returns:
        Radians, ascending, as many as the smaller space has dimensions.

    >>> np.degrees(principal_angles([[1, 0], [0, 1], [0, 0]], [[1, 0], [0, 1], [0, 1]])).round(9).tolist()
    [0.0, 45.0]
    """
    return _angles(_as_subspace(A), _as_subspace(B))[0]


def compare(first: Subspaces, first_name: SpaceName, second: Subspaces, second_name: SpaceName) -> Comparison:
    """A subspace of one matrix against one of another. Rational matrices are compared exactly."""
    spaces = first.space(first_name), second.space(second_name)
    if svd_seconds((spaces[0].ambient, max(1, min(space.dim for space in spaces)))) > _MOST_SECONDS:
        raise InputError(
            "Both spaces have too many dimensions to compare. Their perpendicular complements meet at the same "
            "nonzero angles, so compare those."
        )
    angles, unit_vectors = _angles(*spaces)
    blur = first.angle_error + second.angle_error
    shared, right = np.count_nonzero(angles <= blur), np.count_nonzero(angles >= np.pi / 2 - blur)
    found = Comparison(spaces, angles, unit_vectors(), int(shared), int(right))
    is_small = spaces[0].ambient * (spaces[0].dim + spaces[1].dim) <= _MOST_EXACT_CELLS
    if first.is_exact and second.is_exact and is_small:
        with suppress(TooManyDigits), budget():
            found = _counted_exactly(
                found, _exact_basis(first, first_name), _exact_basis(second, second_name)
            )
    angles = angles.copy()
    angles[: found.shared], angles[len(angles) - found.right :] = 0, np.pi / 2
    return replace(found, angles=angles)


def _as_subspace(given: Subspace | MatrixLike) -> Subspace:
    if isinstance(given, Subspace):
        return given
    table = as_table(given)
    return subspaces(table.transposed() if np.asarray(given).ndim == 1 else table).column


def _angles(first: Subspace, second: Subspace) -> tuple[Array, Callable[[], tuple[Array, Array]]]:
    """The angles, and a function for each space's unit vectors at them. The larger space's basis is never formed."""
    if first.ambient != second.ambient:
        raise InputError(
            f"The first space holds vectors of {first.ambient:,} entries and the second of {second.ambient:,}. "
            "Only spaces of vectors of one length can be compared."
        )
    if first.dim < second.dim:
        angles, swapped = _angles(second, first)
        return angles, lambda: swapped()[::-1]
    if not second.dim:
        return np.zeros(0), lambda: (np.zeros((first.ambient, 0)),) * 2
    basis, span = second.basis(), slice(first.start, first.stop)
    coordinates = first.frame.coordinates(basis)
    left, cosines, right = np.linalg.svd(coordinates[span], full_matrices=False)
    angles = np.arccos(np.minimum(cosines, 1))
    # Cosines cannot tell angles below 1e-8 from 0, or part their vectors. Sines can.
    if small := np.count_nonzero(cosines**2 > 0.5):
        outside = coordinates @ right[:small].T
        outside[span] = 0
        _, sines, turn = np.linalg.svd(householder_qr(outside)[1])
        angles[:small], right[:small] = np.arcsin(sines[::-1]), turn[::-1] @ right[:small]
        left[:, :small] = coordinates[span] @ right[:small].T / np.cos(angles[:small])

    def unit_vectors() -> tuple[Array, Array]:
        inside = np.zeros(basis.shape, order="F")
        inside[span] = left
        outer = first.frame.combine(inside)
        signs = leading_signs(outer)
        return outer * signs, basis @ right.T * signs

    return np.sort(angles), unit_vectors


def _exact_basis(spaces: Subspaces, name: SpaceName) -> list[Vector]:
    assert spaces.table.exact
    return getattr(echelon_form(spaces.table.exact), name)


def _counted_exactly(found: Comparison, first: list[Vector], second: list[Vector]) -> Comparison:
    if not first or not second:
        return replace(found, intersection=[])
    # Each dependence among all the vectors equates a combination of the first with one of the second.
    weights = [both[: len(first)] for both in echelon_form(transpose(first + second)).null]
    shared = echelon_form(product(weights, first)).row if weights else []
    right = len(found.angles) - echelon_form(product(first, transpose(second))).rank
    return replace(found, shared=len(shared), right=right, intersection=list(map(whole_numbers, shared)))
