"""The four fundamental subspaces."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from ..limits import check_cells
from ..table import Array, ExactMatrix, MatrixLike, Table, as_array, finite_table
from .conventions import frobenius, leading_signs, rank_tolerance
from .exact import Vector, eliminate, exact_rank, orthogonalise
from .frame import Frame
from .svd import SVD, factor

SpaceName: TypeAlias = Literal["row", "null", "column", "left_null"]


@dataclass(frozen=True, eq=False)
class Subspace:
    """The span of columns `start` to `stop` of an orthonormal frame.

    Basis vectors take their signs from the matching columns of `sign_frame`, as each u does from its v.
    """

    frame: Frame
    start: int
    stop: int
    sign_frame: Frame | None = None

    @property
    def dim(self) -> int:
        return self.stop - self.start

    @property
    def ambient(self) -> int:
        """The dimension of the space that this one lies in."""
        return self.frame.size

    def basis(self, limit: int | None = None, *, skip: int = 0) -> Array:
        """Orthonormal columns: all `dim` of them, or the first `limit` after `skip`."""
        if skip < 0 or (limit is not None and limit < 0):
            raise InputError(f"limit is {limit} and skip is {skip}; neither may be negative.")
        start = min(self.start + skip, self.stop)
        stop = self.stop if limit is None else min(self.stop, start + limit)
        check_cells((self.ambient, stop - start), "This basis")
        vectors = self.frame.columns(start, stop)
        vectors *= leading_signs(self.sign_frame.columns(start, stop) if self.sign_frame else vectors)
        return vectors

    def project(self, x: ArrayLike) -> Array:
        """The orthogonal projection of a vector, or of each column of a matrix."""
        vectors = as_array(x, "The vector")
        if vectors.ndim not in (1, 2) or len(vectors) != self.ambient:
            raise InputError(f"The vector has shape {vectors.shape}; it needs {self.ambient} entries.")
        coordinates = self.frame.coordinates(vectors.reshape(self.ambient, -1))
        coordinates[: self.start] = 0
        coordinates[self.stop :] = 0
        return self.frame.combine(coordinates).reshape(vectors.shape)


@dataclass(frozen=True, eq=False)
class Subspaces:
    """The four subspaces of `table`, with the spectrum that decided their dimensions.

    `rank` is the exact rank where `is_exact`; `numerical_rank` always counts `s` above `tolerance`.
    """

    table: Table
    s: Array
    left: Frame
    right: Frame
    rank: int
    tolerance: float
    is_exact: bool = False

    @property
    def numerical_rank(self) -> int:
        return int(np.count_nonzero(self.s > self.tolerance))

    @property
    def singular_values(self) -> Array:
        """`s`, with those that count as zero set to 0."""
        return np.where(np.arange(len(self.s)) < self.rank, self.s, 0.0)

    @property
    def row(self) -> Subspace:
        return Subspace(self.right, 0, self.rank)

    @property
    def null(self) -> Subspace:
        return Subspace(self.right, self.rank, self.right.size)

    @property
    def column(self) -> Subspace:
        return Subspace(self.left, 0, self.rank, sign_frame=self.right)

    @property
    def left_null(self) -> Subspace:
        return Subspace(self.left, self.rank, self.left.size)

    def leading(self, k: int) -> SVD:
        """The first k of the `rank` singular pairs."""
        return SVD(self.column.basis(k), self.s[: min(k, self.rank)], self.row.basis(k))

    def space(self, name: SpaceName) -> Subspace:
        return {"row": self.row, "null": self.null, "column": self.column, "left_null": self.left_null}[name]

    def with_tolerance(self, tol: float) -> "Subspaces":
        """The same decomposition, with singular values up to `tol` counted as zero."""
        if not tol >= 0:
            raise InputError(f"The tolerance is {tol}; it must be 0 or more.")
        return replace(self, rank=int(np.count_nonzero(self.s > tol)), tolerance=tol, is_exact=False)

    def transposed(self) -> "Subspaces":
        return replace(self, table=self.table.transposed(), left=self.right, right=self.left)


def subspaces(A: MatrixLike, tol: float | None = None) -> Subspaces:
    """The rank and the four subspaces of A. Singular values up to `tol` count as zero.

    Without `tol`, rational entries give the exact rank, and other entries follow the rank rule.
    """
    table = finite_table(A)
    left, s, right = factor(table.values)
    if tol is not None:
        return Subspaces(table, s, left, right, 0, 0).with_tolerance(tol)
    tol = rank_tolerance(table.shape, s[0], table.precision, frobenius(s))
    spaces = Subspaces(table, s, left, right, 0, 0).with_tolerance(tol)
    try:
        return _with_exact_rank(spaces, table.exact) if table.exact else spaces
    except InputError:  # Too many digits for exact work; `is_exact` stays false.
        return spaces


def _with_exact_rank(spaces: Subspaces, matrix: ExactMatrix) -> Subspaces:
    rank = exact_rank(matrix)
    spaces = replace(spaces, rank=rank, is_exact=True)
    known = spaces.numerical_rank
    if rank <= known:
        return spaces
    # Rounding mixes the vectors of tiny singular values with the null vectors; fractions part them again.
    reduction = eliminate(matrix)
    return replace(
        spaces,
        left=_ending_with(spaces.left, reduction.left_null, known),
        right=_ending_with(spaces.right, reduction.null, known),
    )


def _ending_with(frame: Frame, null: list[Vector], known: int) -> Frame:
    """`frame`, turned past its first `known` columns so that its last ones span `null`."""
    if not null:
        return frame
    scaled = [[entry / max(map(abs, vector)) for entry in vector] for vector in orthogonalise(null)]
    columns = frame.columns(0, frame.size)
    rest = columns[:, known:]
    turn = np.linalg.qr(rest.T @ np.array(scaled, dtype=float).T, mode="complete").Q
    columns[:, known:] = rest @ np.roll(turn, -len(null), axis=1)
    return Frame(columns)
