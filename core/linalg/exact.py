"""Gauss–Jordan elimination in exact fractions."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from ..errors import InputError
from ..limits import MAX_EXACT_CELLS
from ..table import EPS, ExactMatrix, MatrixLike, finite_table, transpose

Vector: TypeAlias = list[Fraction]

# Elimination multiplies the entries' digits by the rank; this keeps the worst case to a few seconds.
_MAX_DIGITS = 1_200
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
            rows[self.row] = [self.factor * entry for entry in target]
        else:
            rows[self.row] = [a + self.factor * b if b else a for a, b in zip(target, source, strict=True)]


@dataclass(frozen=True, eq=False)
class Reduction:
    """A matrix, its reduced row echelon form, and the four bases that elimination gives."""

    matrix: ExactMatrix
    rref: ExactMatrix
    pivots: list[int]
    steps: list[Step]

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
        return [] if self.rank == len(self.matrix) else eliminate(transpose(self.matrix)).null

    def after(self, count: int) -> ExactMatrix:
        """The matrix after the first `count` steps."""
        rows = list(self.matrix)
        for step in self.steps[:count]:
            step.apply(rows)
        return rows


def row_reduce(A: MatrixLike) -> Reduction:
    """Reduce A exactly. A float counts as the decimal that it prints as, so 0.1 is 1/10."""
    return eliminate(as_exact(A))


def as_exact(A: MatrixLike) -> ExactMatrix:
    table = finite_table(A)
    if table.values.size > MAX_EXACT_CELLS:
        raise InputError(
            f"Exact work is limited to {MAX_EXACT_CELLS:,} entries; this matrix has {table.values.size:,}."
        )
    if table.exact:
        return table.exact
    if table.entries:
        raise InputError("Exact work needs rational entries, and this matrix has roots or π.")
    printed = table.values.astype(np.float32) if table.precision > EPS else table.values
    return [[Fraction(str(entry)) for entry in row] for row in printed]


def eliminate(matrix: ExactMatrix) -> Reduction:
    _check_digits(matrix)
    rows, steps = list(matrix), list[Step]()
    pivots: list[int] = []

    def do(step: Step) -> None:
        step.apply(rows)
        steps.append(step)

    def clear(top: int, column: int, targets: range) -> None:
        for row in targets:
            if rows[row][column]:
                do(Step("add", row, top, -rows[row][column]))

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


def exact_rank(matrix: ExactMatrix) -> int:
    """The rank, without elimination in fractions where it is full."""
    most = min(len(matrix), len(matrix[0]))
    return most if _rank_modulo_prime(matrix) == most else eliminate(matrix).rank


def dot(a: Vector, b: Vector) -> Fraction:
    return sum((x * y for x, y in zip(a, b, strict=True)), Fraction(0))


def orthogonalise(vectors: list[Vector]) -> list[Vector]:
    """Gram–Schmidt on independent vectors, without the square roots."""
    done: list[Vector] = []
    for vector in vectors:
        for earlier in done:
            share = dot(vector, earlier) / dot(earlier, earlier)
            vector = [a - share * b for a, b in zip(vector, earlier, strict=True)]
        done.append(vector)
    return done


def whole_numbers(vector: Vector) -> list[int]:
    """The shortest whole-number vector that points the same way."""
    common = math.lcm(*(entry.denominator for entry in vector))
    scaled = [int(entry * common) for entry in vector]
    divisor = math.gcd(*scaled) or 1
    return [entry // divisor for entry in scaled]


def _check_digits(matrix: ExactMatrix) -> None:
    # Every number met on the way is a ratio of minors, which the rows' lengths bound.
    bits = sorted(max(abs(entry) for entry in whole_numbers(row)).bit_length() for row in matrix)
    digits = round(sum(bits[-len(matrix[0]) :]) * math.log10(2))
    if digits > _MAX_DIGITS:
        raise InputError(
            f"Exact work on this matrix needs fractions of about {digits:,} digits; "
            f"the limit is {_MAX_DIGITS:,}."
        )


def _rank_modulo_prime(matrix: ExactMatrix) -> int:
    """A lower bound of the rank: a minor that is nonzero modulo a prime is nonzero."""
    rows = np.array([[entry % _PRIME for entry in whole_numbers(row)] for row in matrix], dtype=np.int64)
    rank = 0
    while rows.any():
        row, column = divmod(int((rows != 0).argmax()), rows.shape[1])
        rows = (rows * rows[row, column] - np.outer(rows[:, column], rows[row])) % _PRIME
        rank += 1
    return rank
