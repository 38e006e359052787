"""Solving Ax = b, for any shape and rank."""

from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..table import EPS, Array, ExactMatrix, MatrixLike, finite_table, transpose
from .conventions import frobenius
from .exact import Vector, as_exact, dot, eliminate, exact_rank
from .subspaces import Subspaces, subspaces


@dataclass(frozen=True, eq=False)
class Solution:
    """`x` is A⁺b, and `residual` is b − Ax: the part of b in the left null space."""

    x: Array
    residual: Array
    consistent: bool


def solve(A: MatrixLike, b: MatrixLike) -> Solution:
    """The shortest x that makes ‖Ax − b‖ least, and whether it solves Ax = b."""
    spaces = subspaces(A)
    given = finite_table(b, "b")
    table, target = spaces.table, given.values.ravel()
    if 1 not in given.shape or len(target) != table.shape[0]:
        raise InputError(
            f"b is {given.shape[0]} × {given.shape[1]}; it needs one entry for each of A's {table.shape[0]} rows."
        )
    if table.exact and spaces.rank > spaces.numerical_rank:
        x, residual = _solve_exactly(table.exact, [entry for row in as_exact(given) for entry in row])
    else:
        x = _pseudoinverse_times(spaces, target)
        # One more round wins back the digits that columns of very different size cost.
        x += _pseudoinverse_times(spaces, target - table.values @ x)
        residual = spaces.left_null.project(target)
    if table.exact and spaces.is_exact and given.exact:
        entries = [entry for row in given.exact for entry in row]
        return Solution(x, residual, exact_rank([*transpose(table.exact), entries]) == spaces.rank)
    # The residual is zero if rounding in A and b could have made it.
    rounding = (4 * max(table.shape) * EPS + table.precision) * spaces.s[0] * frobenius(x)
    rounding += (4 * max(table.shape) * EPS + given.precision) * frobenius(target)
    return Solution(x, residual, bool(frobenius(residual) <= rounding))


def _pseudoinverse_times(spaces: Subspaces, b: Array) -> Array:
    rank = spaces.rank
    coordinates = np.zeros((spaces.right.size, 1))
    with np.errstate(over="ignore", invalid="ignore"):
        coordinates[:rank, 0] = spaces.left.coordinates(b[:, None])[:rank, 0] / spaces.s[:rank]
    if not np.isfinite(coordinates).all():
        raise InputError("The solution is too large: it has entries past 1.8e308.")
    return spaces.right.combine(coordinates)[:, 0]


def _solve_exactly(A: ExactMatrix, b: Vector) -> tuple[Array, Array]:
    """x combines a basis of the row space so that b − Ax is perpendicular to the column space."""
    reduction = eliminate(A)
    images = [[dot(row, vector) for row in A] for vector in reduction.row]
    system = [[dot(column, image) for image in [*images, b]] for column in reduction.column]
    weights = [row[-1] for row in eliminate(system).rref]
    x = [dot(weights, entries) for entries in transpose(reduction.row)]
    residual = [entry - dot(row, x) for row, entry in zip(A, b, strict=True)]
    return finite_table([x], "The solution").values[0], np.array(residual, dtype=float)
