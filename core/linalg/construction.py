"""A matrix that has a wanted null space, column space, or both."""

from fractions import Fraction

from ..errors import InputError
from ..table import ExactMatrix, MatrixLike, transpose
from .budget import budget
from .exact import as_exact, eliminate
from .matrices import check_exact_size, product
from .vectors import whole_numbers


@budget()
def matrix_with(null: MatrixLike | None = None, column: MatrixLike | None = None) -> ExactMatrix:
    """A = CR, where C's columns span the wanted column space and R's rows are perpendicular to the null space.

    Args:
        null: rational vectors of ℝⁿ, one to a row, that span the null space. They need not be independent.
        column: the same for the column space, in ℝᵐ.

    >>> np.array(matrix_with(null=[[2, -1]], column=[[1, 3]]), int).tolist()
    [[1, 2], [3, 6]]
    """
    if null is None and column is None:
        raise InputError("Give vectors for the null space, the column space, or both.")
    factors, sides = [], []
    if column is not None:
        spanning = eliminate(transpose(as_exact(column)))
        factors.append(transpose(spanning.column))
        sides.append(len(spanning.matrix))
    if null is not None:
        lost = eliminate(as_exact(null))
        sides.append(length := len(lost.matrix[0]))
        check_exact_size(sides[0], length, "The matrix")
        if column is not None and spanning.rank + lost.rank != length:
            raise InputError(
                f"No matrix has both. Their dimensions must add up to its {length} columns, but the column "
                f"space has dimension {spanning.rank} and the null space {lost.rank}."
            )
        rows = eliminate(lost.null).row if lost.null else []
        factors.append([list(map(Fraction, whole_numbers(row))) for row in rows])
    return product(*factors) if all(factors) else [[Fraction(0)] * sides[-1] for _ in range(sides[0])]
