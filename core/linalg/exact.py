"""Gauss–Jordan elimination in exact fractions."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import zip_longest
from operator import mul
from typing import Literal

import numpy as np

from ..errors import InputError
from ..labels import UNLABELLED, Labels
from ..limits import MAX_EXACT_CELLS
from ..results import Layout, Result
from ..table import EPS, ExactMatrix, MatrixLike, finite_table, transpose
from .budget import TooManyDigits, bits, budget, spend, spend_on_integers
from .vectors import Vector, add_multiple, common_denominator, lowest_terms, multiple, whole_numbers

# Python refuses to print a whole number of more than 4,300 digits.
_MAX_PRINTED_BITS = 14_000
_MOST_COMMON_BITS = 1_000
_PRIME = 2**31 - 1


@dataclass(frozen=True)
class Step:
    """One row operation, with rows counted from 0.

    "swap" exchanges `row` and `other`, "scale" multiplies `row` by `factor`, and "add" adds
    `factor` times `other` to `row`.
    """

    kind: Literal["swap", "scale", "add"]
    row: int
    other: int
    factor: Fraction = Fraction(1)

    def apply(self, rows: ExactMatrix) -> None:
        """Replace the changed rows in `rows`. The old row lists are left as they were."""
        target, source = rows[self.row], rows[self.other]
        if self.kind == "swap":
            rows[self.row], rows[self.other] = source, target
        elif self.kind == "scale":
            rows[self.row] = multiple(self.factor, target)
        else:
            rows[self.row] = add_multiple(target, self.factor, source)


@dataclass(frozen=True, eq=False)
class Reduction(Result):
    """A matrix, its reduced row echelon form, and the four bases that elimination gives."""

    matrix: ExactMatrix
    rref: ExactMatrix
    pivots: list[int]
    recorded_steps: list[Step] | None = None
    by_row: Labels = UNLABELLED
    by_column: Labels = UNLABELLED

    _SHOWN = ("rank", "pivots")

    @cached_property
    def steps(self) -> list[Step]:
        """The row operations. After `echelon_form` they are worked out here, and may pass the limit."""
        return eliminate(self.matrix).steps if self.recorded_steps is None else self.recorded_steps

    @property
    def rank(self) -> int:
        return len(self.pivots)

    @property
    def free(self) -> list[int]:
        return [column for column in range(len(self.matrix[0])) if column not in self.pivots]

    @property
    def row(self) -> list[Vector]:
        """The nonzero rows of the RREF."""
        return self.rref[: self.rank]

    @property
    def column(self) -> list[Vector]:
        """The pivot columns of the matrix itself: row operations change the column space."""
        return [[row[pivot] for row in self.matrix] for pivot in self.pivots]

    @cached_property
    def null(self) -> list[Vector]:
        """The special solutions: one free variable is 1 and the others are 0."""
        solutions = []
        for free in self.free:
            solution = [Fraction(0)] * len(self.matrix[0])
            solution[free] = Fraction(1)
            for row, pivot in zip(self.rref, self.pivots, strict=False):
                solution[pivot] = -row[free]
            solutions.append(solution)
        return solutions

    @cached_property
    def left_null(self) -> list[Vector]:
        """The special solutions of the transpose."""
        return [] if self.rank == len(self.matrix) else echelon_form(transpose(self.matrix)).null

    def after(self, count: int) -> ExactMatrix:
        """The matrix after the first `count` steps."""
        return self.applied_to(self.matrix, count)

    @budget()
    def applied_to(self, other: ExactMatrix, count: int | None = None) -> ExactMatrix:
        """Another matrix of m rows, such as [A | b], after the same steps or the first `count` of them."""
        rows = list(other)
        for step in self.steps[:count]:
            step.apply(rows)
        return rows

    def _layouts(self) -> dict[str, Layout]:
        def basis(name: str, side: Labels, size: int) -> Layout:
            return Layout(side, f"{name} ", lambda: np.array(getattr(self, name), object).reshape(-1, size).T)

        rows, columns = len(self.matrix), len(self.matrix[0])
        return {
            "rref": Layout(Labels(), self.by_column),
            **{name: basis(name, self.by_column, columns) for name in ("row", "null")},
            **{name: basis(name, self.by_row, rows) for name in ("column", "left_null")},
        }


def row_reduce(A: MatrixLike) -> Reduction:
    """Gauss–Jordan elimination in exact fractions.

    Args:
        A: m×n, with at most 2,500 entries. A float counts as the decimal that it prints as, so 0.1 is 1/10.

    Returns:
        The m×n `rref`, the `pivots` from 0, the `steps`, and the bases `row`, `null`, `column` and `left_null`
        as lists of vectors of `Fraction`.

    >>> reduction = row_reduce([[2, 1], [6, 3]])
    >>> reduction.pivots, reduction.null
    ([0], [[Fraction(-1, 2), Fraction(1, 1)]])
    """
    table = finite_table(A)
    return replace(eliminate(as_exact(table)), by_row=table.by_row, by_column=table.by_column)


def as_exact(A: MatrixLike) -> ExactMatrix:
    table = finite_table(A)
    if table.values.size > MAX_EXACT_CELLS:
        raise InputError(
            f"Exact work is limited to {MAX_EXACT_CELLS:,} entries; this matrix has {table.values.size:,}."
        )
    if table.exact:
        return table.exact
    if table.entries:
        raise InputError("Exact work needs rational entries, and some here are irrational or too long.")
    is_single = np.broadcast_to(table.entry_precisions > EPS, table.shape)
    return [
        [Fraction(str(np.float32(entry) if single else entry)) for entry, single in zip(*row, strict=True)]
        for row in zip(table.values, is_single, strict=True)
    ]


@budget()
def eliminate(matrix: ExactMatrix) -> Reduction:
    """The reduction, or `TooManyDigits` if it is too long to work out or to print."""
    rows, steps = list(matrix), list[Step]()
    pivots: list[int] = []

    def do(step: Step) -> None:
        step.apply(rows)
        steps.append(step)
        check_printable([step.factor, *rows[step.row]])

    def clear(top: int, column: int, targets: range) -> None:
        for row in targets:
            if rows[row][column]:
                do(Step("add", row, top, -rows[row][column]))

    for row in matrix:
        check_printable(row)
    for column in range(len(rows[0])):
        top = len(pivots)
        found = next((row for row in range(top, len(rows)) if rows[row][column]), None)
        if found is None:
            continue
        if found != top:
            do(Step("swap", top, found))
        if rows[top][column] != 1:
            do(Step("scale", top, top, 1 / rows[top][column]))
        clear(top, column, range(top + 1, len(rows)))
        pivots.append(column)
    for top in reversed(range(len(pivots))):
        clear(top, pivots[top], range(top))
    return Reduction(matrix, rows, pivots, steps)


@budget()
def echelon_form(matrix: ExactMatrix) -> Reduction:
    """As `eliminate`, but many times faster: it works in whole numbers, and records no steps."""
    # A row with many different denominators is far longer in whole numbers than in fractions.
    if any(
        sum(map(int.bit_length, {entry.denominator for entry in row})) > _MOST_COMMON_BITS for row in matrix
    ):
        return eliminate(matrix)
    rows, pivots = list(map(whole_numbers, matrix)), list[int]()

    def clear(top: int, column: int, targets: range) -> None:
        source, size = rows[top], _longest(rows[top])
        for row in targets:
            if factor := rows[row][column]:
                spend_on_integers(len(source), size + _longest(rows[row]))
                common = math.gcd(factor, source[column])
                keep, take = source[column] // common, factor // common
                rows[row] = lowest_terms(
                    [keep * a - take * b for a, b in zip(rows[row], source, strict=True)]
                )

    for column in range(len(rows[0])):
        top = len(pivots)
        found = next((row for row in range(top, len(rows)) if rows[row][column]), None)
        if found is not None:
            rows[top], rows[found] = rows[found], rows[top]
            clear(top, column, range(top + 1, len(rows)))
            pivots.append(column)
    for top in reversed(range(len(pivots))):
        clear(top, pivots[top], range(top))
    rref, zero = [], Fraction(0)
    for row, pivot in zip_longest(rows, pivots):
        rref.append([Fraction(entry, row[pivot]) if entry else zero for entry in row])
        check_printable(rref[-1])
    return Reduction(matrix, rref, pivots)


def _longest(row: list[int]) -> int:
    return max(max(row), -min(row)).bit_length()


def exact_rank(matrix: ExactMatrix) -> int:
    """The rank, without elimination in fractions where `proven_rank` finds it."""
    rank = proven_rank(matrix)
    return echelon_form(matrix).rank if rank is None else rank


def proven_rank(matrix: ExactMatrix) -> int | None:
    """The rank, if modulo a prime it is as high as the distinct nonzero rows and columns allow."""
    rank = _rank_modulo_prime(matrix)
    for lines in sorted((matrix, transpose(matrix)), key=len):
        if rank == len(lines) or rank == len(
            {tuple(map(Fraction.as_integer_ratio, line)) for line in lines if any(line)}
        ):
            return rank
    return None


@budget()
def project(vector: Vector, basis: list[Vector]) -> Vector:
    """The orthogonal projection on the span of independent vectors, by the normal equations."""
    if not basis:
        return [Fraction(0)] * len(vector)

    def dot(a: list[int], b: list[int]) -> int:
        spend_on_integers(len(a), _longest(a) + _longest(b))
        return sum(map(mul, a, b))

    # In whole numbers, with the vector's denominator and then the weights' put back at the end.
    directions, scale = list(map(whole_numbers, basis)), common_denominator(vector)
    target = [int(entry * scale) for entry in vector]
    system = [[Fraction(dot(first, second)) for second in [*directions, target]] for first in directions]
    weights = [row[-1] for row in echelon_form(system).rref]
    common = common_denominator(weights)
    whole = [int(weight * common) for weight in weights]
    return [Fraction(dot(whole, entries), common * scale) for entries in transpose(directions)]


@budget()
def well_conditioned_rows(reduction: Reduction) -> list[Vector]:
    """A basis of the row space that survives rounding: it holds an identity matrix and no entry above 4."""
    rows = reduction.row
    while True:
        spend(0 for row in rows for entry in row if entry)
        exponent, top, column = max(
            (entry.numerator.bit_length() - entry.denominator.bit_length(), i, j)
            for i, row in enumerate(rows)
            for j, entry in enumerate(row)
        )
        if exponent < 2:
            return rows
        # Each new pivot at least halves the volume that the rows span, and that is never below 1.
        pivot = multiple(1 / rows[top][column], rows[top])
        rows = [pivot if i == top else add_multiple(row, -row[column], pivot) for i, row in enumerate(rows)]


def check_printable(entries: Vector) -> None:
    if max(map(bits, entries), default=0) > _MAX_PRINTED_BITS:
        raise TooManyDigits


def _rank_modulo_prime(matrix: ExactMatrix) -> int:
    """A lower bound of the rank: a minor that is nonzero modulo a prime is nonzero."""
    try:
        residues = [
            [entry.numerator * pow(entry.denominator, -1, _PRIME) % _PRIME for entry in row] for row in matrix
        ]
    except ValueError:  # A denominator is a multiple of the prime.
        return 0
    rows, rank = np.array(residues, dtype=np.int64), 0
    while rows.any():
        row, column = divmod(int((rows != 0).argmax()), rows.shape[1])
        rows = (rows * rows[row, column] - np.outer(rows[:, column], rows[row])) % _PRIME
        rank += 1
    return rank
