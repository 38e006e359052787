"""The four fundamental subspaces."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from ..labels import numbered
from ..limits import check_cells
from ..results import Frozen, Layout, Result
from ..table import EPS, Array, ExactMatrix, Mask, MatrixLike, Table, as_array, finite_table, transpose
from .budget import TooManyDigits, budget
from .conventions import frobenius, leading_signs
from .exact import Reduction, echelon_form, proven_rank, well_conditioned_rows
from .frame import Frame, householder_qr
from .rounding import Rounding, rank_rule
from .shifted import Shifted
from .svd import SVD, factor

SpaceName: TypeAlias = Literal["row", "null", "column", "left_null"]


@dataclass(frozen=True, eq=False)
class Subspace(Frozen):
    """The span of columns `start` to `stop` of an orthonormal frame.

    Basis vectors take their signs from the matching columns of `sign_frame`, as each u does from its v.
    """

    frame: Frame
    start: int
    stop: int
    sign_frame: Frame | None = None

    _SHOWN = ("dim", "ambient")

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
class Subspaces(Result):
    """The four subspaces of `table`, with the spectrum that decided their dimensions.

    Attributes:
        s: the singular values that count, descending, and then the others.
        rank: the exact rank where `is_exact`, and otherwise `numerical_rank`.
        numerical_rank: the rank by the rank rule, or by the caller's tolerance.
        tolerance: one threshold below the σ that count, and above the others wherever that can be.
        is_past_limit: the entries are rational, but exact work on them was too long. Where `is_exact`, the
            rank is still exact, and only the vectors past `numerical_rank` are mixed by rounding.
    """

    table: Table
    s: Array
    left: Frame
    right: Frame
    rank: int = 0
    numerical_rank: int = 0
    tolerance: float = 0.0
    is_exact: bool = False
    is_past_limit: bool = False

    _SHOWN = ("rank", "s", "is_exact")

    @property
    def singular_values(self) -> Array:
        """`s`, with those that count as zero set to 0."""
        return np.where(np.arange(len(self.s)) < self.rank, self.s, 0.0)

    @property
    def angle_error(self) -> float:
        """The angle by which floating point may have turned the computed spaces."""
        smallest = self.s[self.rank - 1] if self.rank else np.inf
        return 1e4 * EPS + (float(self.tolerance / smallest) if 1e4 * self.tolerance < smallest else 1e-4)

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
        u, s, v = self.column.basis(k), self.s[: min(k, self.rank)], self.row.basis(k)
        return SVD(u, s, v, self.table.by_row, self.table.by_column)

    def pseudoinverse_and_projection(self) -> tuple[Array, Array]:
        """A⁺ and P = AA⁺, from the singular values that rounding leaves standing."""
        kept = self.leading(self.numerical_rank)
        return kept.v / kept.s @ kept.u.T, self.column.project(np.eye(self.left.size))

    def space(self, name: SpaceName) -> Subspace:
        return {"row": self.row, "null": self.null, "column": self.column, "left_null": self.left_null}[name]

    def with_tolerance(self, tol: float) -> "Subspaces":
        """The same decomposition, with singular values up to `tol` counted as zero."""
        if not tol >= 0:
            raise InputError(f"The tolerance is {tol}; it must be 0 or more.")
        return _with_kept_first(self, self.s > tol, tol)

    def transposed(self) -> "Subspaces":
        return replace(self, table=self.table.transposed(), left=self.right, right=self.left)

    def _layouts(self) -> dict[str, Layout]:
        rows, columns, first = self.table.by_row, self.table.by_column, self.rank + 1
        return {
            "row": Layout(columns, "v", self.row.basis),
            "null": Layout(columns, numbered("v", self.null.dim, first), self.null.basis),
            "column": Layout(rows, "u", self.column.basis),
            "left_null": Layout(rows, numbered("u", self.left_null.dim, first), self.left_null.basis),
            "s": Layout("σ"),
        }


def subspaces(A: MatrixLike, tol: float | None = None) -> Subspaces:
    """The rank r and the four fundamental subspaces of A.

    Args:
        A: m×n.
        tol: singular values up to this count as zero. Without it, rational entries give the exact rank, and
            other entries follow the rank rule.

    Returns:
        `rank`, the singular values `s`, and the `Subspace`s `row` (dimension r) and `null` (n − r) of ℝⁿ, and
        `column` (r) and `left_null` (m − r) of ℝᵐ.

    >>> spaces = subspaces([[1, 2], [3, 6]])
    >>> spaces.rank, spaces.null.project([5, 0]).round(9).tolist()
    (1, [4.0, -2.0])
    """
    table = finite_table(A)
    left, s, right = factor(table.values)
    spaces = Subspaces(table, s, left, right)
    if tol is not None:
        return spaces.with_tolerance(tol)
    rounding = Rounding.of(Shifted(table.values), table.entry_precisions)
    cut = rank_rule(
        s, table.shape, frobenius(s), rounding, lambda i, j, axis: (right, left)[axis].columns(i, j)
    )
    spaces = _with_kept_first(spaces, cut.kept, cut.tolerance)
    return _with_exact_rank(spaces, table.exact) if table.exact else spaces


def _with_kept_first(spaces: Subspaces, kept: Mask, tolerance: float) -> Subspaces:
    """The subspaces in which the singular values marked `kept` count, and come first."""
    rank, order = int(np.count_nonzero(kept)), np.lexsort((-spaces.s, ~kept))
    s, left, right = spaces.s, spaces.left, spaces.right
    if (np.diff(order) < 0).any():
        s, left, right = s[order], left.reordered(order), right.reordered(order)
    return Subspaces(spaces.table, s, left, right, rank, rank, tolerance)


@budget()
def _with_exact_rank(spaces: Subspaces, matrix: ExactMatrix) -> Subspaces:
    (rows, columns), known = spaces.table.shape, spaces.numerical_rank
    try:
        rank, reduction = proven_rank(matrix), None
        if rank is None:
            reduction = echelon_form(matrix)
            rank = reduction.rank
        spaces = replace(spaces, rank=rank, is_exact=True)
        # Rounding mixes the vectors of tiny singular values with the null vectors; fractions part them again.
        if known < rank < columns:
            spaces = replace(
                spaces, right=_align_to_exact_rows(spaces.right, reduction or echelon_form(matrix), known)
            )
        if known < rank < rows:
            spaces = replace(
                spaces, left=_align_to_exact_rows(spaces.left, echelon_form(transpose(matrix)), known)
            )
    except TooManyDigits:
        return replace(spaces, is_past_limit=True)
    return spaces


def _align_to_exact_rows(frame: Frame, reduction: Reduction, known: int) -> Frame:
    """A frame whose first columns span the exact row space, led by the first `known` of `frame`."""
    reflectors, _ = householder_qr(np.array(well_conditioned_rows(reduction), dtype=float).T)
    inside = Frame(np.eye(reduction.rank), reflectors).coordinates(frame.columns(0, known))
    turn, triangle = np.linalg.qr(inside[: reduction.rank], mode="complete")
    turn[:, :known] *= np.where(triangle.diagonal() < 0, -1, 1)
    return Frame(turn, reflectors)
