"""Solving Ax = b, for any shape and rank."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..errors import InputError
from ..labels import warn_if_reordered
from ..results import Frozen, Layout, Result
from ..table import EPS, Array, ExactMatrix, MatrixLike, Table, finite_table, transpose
from .budget import TooManyDigits, budget
from .conventions import frobenius
from .exact import Reduction, as_exact, check_printable, echelon_form, exact_rank, project
from .rounding import Rounding
from .shifted import Shifted
from .subspaces import Subspaces, subspaces
from .vectors import Vector, add_multiple, dot, whole_numbers

_TOO_LARGE = "The solution is too large: it has entries past 1.8e308."


@dataclass(frozen=True)
class Condition:
    """b is reachable only if yᵀb = 0, for this left null vector y. `value` is yᵀb for the b that was given."""

    y: list[int]
    value: Fraction


@dataclass(frozen=True, eq=False)
class ExactSolution(Frozen):
    """Ax = p in fractions, where p is b if that is reachable. Otherwise these are the least-squares solutions.

    Attributes:
        particular: the solution whose free variables are 0. Adding any combination of `special` gives the rest.
        shortest: A⁺b.
        projection: p, the part of b in the column space.
        residual: e = b − p.
    """

    reduction: Reduction
    b: Vector
    particular: Vector
    shortest: Vector
    projection: Vector
    residual: Vector

    _SHOWN = ("particular", "shortest", "consistent")

    @property
    def special(self) -> list[Vector]:
        return self.reduction.null

    @property
    def consistent(self) -> bool:
        return not any(self.residual)

    @cached_property
    def squared_error(self) -> Fraction:
        """‖e‖²."""
        check_printable([total := dot(self.residual, self.residual)])
        return total

    @budget()
    def conditions(self, limit: int | None = None) -> list[Condition]:
        """The m − r conditions on b, or the first `limit` of them."""
        vectors = [list(map(Fraction, whole_numbers(y))) for y in self.reduction.left_null[:limit]]
        values = [dot(y, self.b) for y in vectors]
        check_printable(values + [entry for y in vectors for entry in y])
        return [Condition(list(map(int, y)), value) for y, value in zip(vectors, values, strict=True)]


@dataclass(frozen=True, eq=False)
class Solution(Result):
    """`x` is A⁺b, and `residual` is b − Ax: the part of b in the left null space.

    `is_exact` says that `consistent` was decided in fractions, and not within rounding.
    """

    table: Table
    b: Table
    x: Array
    residual: Array
    consistent: bool
    is_exact: bool = False

    _SHOWN = ("x", "consistent")

    @cached_property
    def exact(self) -> ExactSolution | None:
        """The solution in fractions. None unless A and b are rational and within the limit on exact work."""
        if self.table.exact and self.b.exact:
            with suppress(TooManyDigits):
                return _solve_exactly(self.table.exact, _entries(self.b))
        return None

    @property
    def projection(self) -> Array:
        """p = Ax, the part of b in the column space."""
        return self.b.values.ravel() - self.residual

    def _layouts(self) -> dict[str, Layout]:
        return {"x": Layout(self.table.by_column), "residual": Layout(self.table.by_row)}


@budget()
def solve(A: MatrixLike | Subspaces, b: MatrixLike) -> Solution:
    """The shortest x that makes ‖Ax − b‖ least, and whether it solves Ax = b.

    Args:
        A: m×n, of any rank, or its `Subspaces`, whose rank then holds.
        b: m entries, in the order of A's rows.

    Returns:
        `x` (n entries), the `residual` b − Ax (m entries), and whether the system is `consistent`.
        For rational A and b, `exact` has `particular`, `special`, `shortest` and `projection` in `Fraction`s.

    >>> line = solve([[1, 0], [1, 1], [1, 3], [1, 4]], [0, 8, 8, 20])
    >>> line.x.round(9).tolist(), line.residual.round(9).tolist(), line.consistent
    ([1.0, 4.0], [-1.0, 3.0, -5.0, 3.0], False)
    >>> solve([[1, 2]], [1]).exact.shortest
    [Fraction(1, 5), Fraction(2, 5)]
    """
    spaces = A if isinstance(A, Subspaces) else subspaces(A)
    given = finite_table(b, "b")
    table, target = spaces.table, given.values.ravel()
    if 1 not in given.shape or len(target) != table.shape[0]:
        raise InputError(
            f"b is {given.shape[0]} × {given.shape[1]}; it needs one entry for each of A's {table.shape[0]} rows."
        )
    warn_if_reordered(
        table.by_row, given.by_column if given.shape[0] == 1 else given.by_row, "A's rows and b"
    )
    if table.exact and spaces.rank > spaces.numerical_rank:
        exact = _solve_exactly(table.exact, _entries(given))
        x, residual = _rounded(exact.shortest), _rounded(exact.residual)
        if given.exact:
            return Solution(table, given, x, residual, exact.consistent, is_exact=True)
        return _within_rounding(spaces, given, x, residual)
    shortest = _pseudoinverse_times(spaces, target)
    # One more round wins back the digits that columns of very different size cost.
    shortest += _pseudoinverse_times(spaces, target - table.values @ shortest)
    unreached = spaces.left_null.project(target)
    if table.exact and spaces.is_exact and given.exact:
        with suppress(TooManyDigits):
            consistent = exact_rank([*transpose(table.exact), _entries(given)]) == spaces.rank
            return Solution(table, given, shortest, unreached, consistent, is_exact=True)
    return _within_rounding(spaces, given, shortest, unreached)


def _within_rounding(spaces: Subspaces, b: Table, x: Array, residual: Array) -> Solution:
    """The solution, consistent if rounding in A and b could have made its residual."""
    table, missed = spaces.table, frobenius(residual)
    allowed = 4 * max(table.shape) * EPS * (spaces.s.max() * frobenius(x) + frobenius(b.values))
    allowed += frobenius(b.entry_precisions * b.values)
    if missed > allowed:
        rounding = Rounding.of(Shifted(table.values), table.entry_precisions)
        allowed += rounding.along(lambda axis: residual / missed * frobenius(x) if axis else x)
    return Solution(table, b, x, residual, bool(missed <= allowed))


def _pseudoinverse_times(spaces: Subspaces, b: Array) -> Array:
    rank = spaces.rank
    coordinates = np.zeros((spaces.right.size, 1))
    with np.errstate(over="ignore", invalid="ignore"):
        coordinates[:rank, 0] = spaces.left.coordinates(b[:, None])[:rank, 0] / spaces.s[:rank]
    if not np.isfinite(coordinates).all():
        raise InputError(_TOO_LARGE)
    return spaces.right.combine(coordinates)[:, 0]


@budget()
def _solve_exactly(A: ExactMatrix, b: Vector) -> ExactSolution:
    """Each projection is on the smaller of two complements, whose fractions are shorter."""

    def less(vector: Vector, part: Vector) -> Vector:
        return add_multiple(vector, Fraction(-1), part)

    def beside(column: Vector) -> Reduction:
        return echelon_form([[*row, entry] for row, entry in zip(A, column, strict=True)])

    both, columns = beside(b), len(A[0])
    pivots = [pivot for pivot in both.pivots if pivot < columns]
    reduction, residual = Reduction(A, [row[:-1] for row in both.rref], pivots), [Fraction(0)] * len(b)
    if both.rank > reduction.rank:
        is_narrow = 2 * reduction.rank <= len(b)
        residual = less(b, project(b, reduction.column)) if is_narrow else project(b, reduction.left_null)
    projection = less(b, residual)
    solved = beside(projection) if any(residual) else both
    at_pivots = {pivot: row[-1] for pivot, row in zip(pivots, solved.rref, strict=False)}
    x = [at_pivots.get(column, Fraction(0)) for column in range(columns)]
    is_flat = 2 * reduction.rank <= len(x)
    shortest = project(x, reduction.row) if is_flat else less(x, project(x, reduction.null))
    check_printable([*x, *shortest, *projection, *residual])
    return ExactSolution(reduction, b, x, shortest, projection, residual)


def _entries(b: Table) -> Vector:
    return [entry for row in as_exact(b) for entry in row]


def _rounded(vector: Vector) -> Array:
    try:
        return np.array(vector, dtype=float)
    except OverflowError:
        raise InputError(_TOO_LARGE) from None
