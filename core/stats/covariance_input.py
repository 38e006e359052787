"""The components of a correlation or covariance matrix that is given in place of observations."""

from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..linalg.conventions import frobenius, leading_signs
from ..linalg.rounding import Rounding, rank_rule
from ..linalg.shifted import Shifted
from ..table import EPS, Array, Table, finite_table
from .options import Options
from .preparation import choose_variables, largest
from .prepared import Prepared

_OPTIONS = {"scale", "variables", "top", "missing", "fill_rank"}
# As a correlation. The two halves of a printed matrix may have been rounded differently.
_ASYMMETRY = 0.011


@dataclass(frozen=True, eq=False)
class Eigensystem:
    """The `positive` eigenvalues, descending, with their `vectors`, and the `negative` ones, lowest first.

    Those within `tolerance` of zero are in neither.
    """

    prepared: Prepared
    positive: Array
    vectors: Array
    negative: Array
    tolerance: float


def eigensystem(table: Table, options: Options) -> Eigensystem:
    """Of the chosen variables' part of a table with `is_covariance`, scaled as the options ask."""
    if refused := sorted(options.keywords().keys() - _OPTIONS):
        raise InputError(f"{refused[0]} needs observations, and a correlation or covariance matrix has none.")
    whole, candidates = _symmetric(table), choose_variables(table, options)[0]
    variables = candidates[largest(whole.diagonal()[candidates], options.top or len(candidates))]
    matrix = whole[np.ix_(variables, variables)]
    constant = np.flatnonzero(matrix.diagonal() == 0)
    if len(constant) == len(variables):
        raise InputError("Every chosen variable is constant, so there is no variance to analyse.")
    divisors = matrix.diagonal() ** {False: 0, True: 0.5, "pareto": 0.25}[options.scale]
    divisors[constant] = 1
    matrix = matrix / divisors / divisors[:, None]

    values, vectors = np.linalg.eigh(matrix)
    order = np.argsort(-np.abs(values), kind="stable")
    values, vectors = values[order], vectors[:, order]
    # The entries are sums of products, each with its own rounding.
    rounding = Rounding.of(Shifted(matrix), np.array([[max(table.precision, 4 * EPS)]]))
    cut = rank_rule(
        np.abs(values), (len(matrix),) * 2, frobenius(values), rounding, lambda i, j, _: vectors[:, i:j]
    )
    above, below = cut.kept & (values > 0), cut.kept & (values < 0)
    # Without its negative part the matrix has these variances, which keeps correlations within ±1.
    variances = matrix.diagonal() - vectors[:, below] ** 2 @ values[below]
    prepared = Prepared(table, options, None, variables, candidates, constant, deviations=np.sqrt(variances))
    directions = vectors[:, above] * leading_signs(vectors[:, above])
    return Eigensystem(prepared, values[above], directions, values[below], cut.tolerance)


def _symmetric(table: Table) -> Array:
    """The matrix, with a triangle that is left blank taken from the other."""
    values, what = table.values, "A correlation or covariance matrix"
    if table.shape[0] != table.shape[1]:
        raise InputError(f"{what} is square, and this one is {table.shape[0]:,} × {table.shape[1]:,}.")
    mirrored = Table(np.where(np.isnan(values), values.T, values), table.row_labels, table.column_labels)
    values = finite_table(mirrored).values
    if (negative := np.flatnonzero(values.diagonal() < 0)).size:
        raise InputError(f"{what} has no negative variance, but {table.column_name(negative[0])} has one.")
    deviations = np.sqrt(values.diagonal())
    if (
        uneven := np.argwhere(
            np.abs(values / 2 - values.T / 2) > _ASYMMETRY / 2 * np.outer(*[deviations] * 2)
        )
    ).size:
        row, column = uneven[0]
        raise InputError(
            f"{what} is symmetric, but {table.cell_name(row, column)} is {values[row, column]:g} and its mirror "
            f"image is {values[column, row]:g}."
        )
    return values / 2 + values.T / 2
