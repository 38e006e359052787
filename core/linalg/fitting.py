"""Least squares as fitting: lines and parabolas through points, and one column of a table from others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from ..errors import InputError
from ..results import Frozen
from ..table import Array, Table, as_table, finite_table
from .conventions import frobenius
from .exact import row_reduce
from .matrices import pseudoinverse
from .rank import relations
from .solve import Solution, solve
from .subspaces import Subspaces, subspaces

MAX_DEGREE = 2
_NOISE = 1e-13


@dataclass(frozen=True, eq=False)
class Regression(Frozen):
    """b ≈ Ax̂, where A has the labelled columns of `solution.table`.

    Attributes:
        dependent: where A's rank is not full, the names of some columns that depend on each other.
        left_out: the number of rows with a gap in b or in A.
        centre: b's mean if A has a column of ones, and otherwise 0.
    """

    solution: Solution
    dependent: list[str]
    left_out: int
    centre: float

    @property
    def coefficients(self) -> Array:
        """x̂, with 0 where a column's part in p is rounding noise. Size alone cannot tell, as units differ."""
        parts = np.abs(self.solution.x) * np.abs(self.solution.table.values).max(axis=0)
        return np.where(parts <= _NOISE * parts.max(), 0.0, self.solution.x)

    @property
    def missed(self) -> float:
        """‖e‖."""
        return frobenius(self.solution.residual)

    @property
    def reached(self) -> float:
        """The length of p less the `centre`."""
        return frobenius(self.solution.projection - self.centre)

    @property
    def explained(self) -> float:
        """R²: the share of b's squared distance from its `centre` that p has too."""
        return (self.reached / np.hypot(self.reached, self.missed)) ** 2 if self.missed else 1.0


def powers(t: Table, degree: int) -> Table:
    """The columns 1, t, … up to this degree, for one column t. They are exact if t is."""
    if t.exact:
        return as_table([[entry**k for k in range(degree + 1)] for (entry,) in t.exact])
    with np.errstate(over="ignore"):
        values = t.values ** np.arange(degree + 1)
    return Table(values).with_precisions([0] + [t.precision] * degree)


def points_of(A: Table) -> Table | None:
    """The column t, if A's columns are exactly 1 and t, or 1, t and t²."""
    if not A.exact or not 1 <= A.shape[1] - 1 <= MAX_DEGREE:
        return None
    t = A.take_columns(np.array([1]))
    return t if powers(t, A.shape[1] - 1).exact == A.exact else None


def fitting_matrix(A: Table) -> Array:
    """A⁺, which takes b to x̂. It is worked in fractions, since powers of t are often nearly dependent."""
    return as_table(pseudoinverse(row_reduce(A))).values


def regress(
    table: Table, response: int, columns: Sequence[int], intercept: bool = True, is_squared: bool = False
) -> Regression:
    """Fit the column `response` by the `columns`, by a column of ones, and by the first column's square.

    Rows with a gap in any of these are left out.
    """
    if not columns and not intercept:
        raise InputError("A needs at least one column.")
    used = table.take_columns(np.array([response, *columns])).complete_rows()
    names = [table.column_name(column) for column in columns]
    parts = [used.take_columns(np.arange(1, used.shape[1]))] if columns else []
    if is_squared:
        parts.append(powers(parts[0].take_columns(np.array([0])), 2).take_columns(np.array([2])))
        names.append(f"{names[0]}²")
    if intercept:
        ones = np.ones((used.shape[0], 1), int)
        parts.insert(0, as_table(ones) if used.exact else Table(ones * 1.0).with_precisions([0]))
        names.insert(0, "intercept")
    A = finite_table(replace(_side_by_side(parts), row_labels=used.row_labels, column_labels=names), "A")
    b = used.take_columns(np.array([0]))
    solution, spaces = _solved_in_any_units(A, b)
    dependent = [names[column] for one in relations(spaces, 1) for column in [*one.terms, one.column]]
    dependent = dependent or names * bool(spaces.null.dim)
    return Regression(
        solution, dependent, table.shape[0] - used.shape[0], float(b.values.mean()) if intercept else 0
    )


def _side_by_side(parts: list[Table]) -> Table:
    exact = [part.exact for part in parts if part.exact]
    rows = [list(chain(*row)) for row in zip(*exact, strict=True)] if len(exact) == len(parts) else None
    precisions = [np.broadcast_to(part.entry_precisions.max(axis=0), part.shape[1]) for part in parts]
    return Table(np.hstack([part.values for part in parts]), exact=rows).with_precisions(
        np.hstack(precisions)
    )


def _solved_in_any_units(A: Table, b: Table) -> tuple[Solution, Subspaces]:
    """Columns of very different size, such as 1 and a date in seconds, must not pass for dependent."""
    if A.exact:
        return solve(spaces := subspaces(A), b), spaces
    sizes = np.ldexp(1.0, np.frexp(np.abs(A.values).max(axis=0))[1] - 1)
    scaled = subspaces(replace(A, values=A.values / sizes))
    solution = solve(scaled, b)
    return replace(solution, table=A, x=solution.x / sizes), scaled
