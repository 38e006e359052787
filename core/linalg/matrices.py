"""Products and inverses of matrices of fractions, within the budget for exact work."""

from dataclasses import dataclass
from fractions import Fraction
from functools import reduce

from ..errors import InputError
from ..limits import MAX_EXACT_CELLS
from ..table import ExactMatrix, transpose
from .budget import budget
from .exact import Reduction, eliminate
from .vectors import Vector, add_multiple, dot


@dataclass(frozen=True)
class NormalEquations:
    """AᵀA and Aᵀb."""

    gram: ExactMatrix
    right: Vector


def identity(side: int) -> ExactMatrix:
    return [[Fraction(i == j) for j in range(side)] for i in range(side)]


def beside(matrix: ExactMatrix, column: Vector) -> ExactMatrix:
    """[matrix | column]."""
    return [[*row, entry] for row, entry in zip(matrix, column, strict=True)]


def check_exact_size(rows: int, columns: int, what: str) -> None:
    """Refuse a result past the limit. Call it before working the result out."""
    if rows * columns > MAX_EXACT_CELLS:
        raise InputError(
            f"{what} is {rows:,} × {columns:,}, and exact work is limited to {MAX_EXACT_CELLS:,} entries."
        )


@budget()
def product(*factors: ExactMatrix) -> ExactMatrix:
    def times(left: ExactMatrix, right: ExactMatrix) -> ExactMatrix:
        rows = [[Fraction(0)] * len(right[0]) for _ in left]
        for at, weights in enumerate(left):
            for weight, row in zip(weights, right, strict=True):
                if weight:
                    rows[at] = add_multiple(rows[at], weight, row)
        return rows

    return reduce(times, factors)


@budget()
def pseudoinverse(reduction: Reduction) -> ExactMatrix:
    """A⁺ = Rᵀ(CᵀARᵀ)⁻¹Cᵀ for A = CR. A factor that is square drops out, which keeps the fractions short."""
    A, rank = reduction.matrix, reduction.rank
    rows, columns = len(A), len(A[0])
    if not rank:
        return [[Fraction(0)] * rows for _ in range(columns)]
    left = [reduction.column] if rank < rows else []
    right = [transpose(reduction.row)] if rank < columns else []
    if not left and not right:
        return reduction.applied_to(identity(rank))
    middle = eliminate(product(*left, A, *right))
    return product(*right, middle.applied_to(left[0] if left else identity(rank)))


@budget()
def projection_matrix(reduction: Reduction) -> ExactMatrix:
    """P = AA⁺, which projects onto the column space."""
    check_exact_size(len(reduction.matrix), len(reduction.matrix), "P")
    return product(reduction.matrix, pseudoinverse(reduction))


@budget()
def normal_equations(A: ExactMatrix, b: Vector) -> NormalEquations:
    columns = transpose(A)
    check_exact_size(len(columns), len(columns), "AᵀA")
    return NormalEquations(product(columns, A), [dot(column, b) for column in columns])
