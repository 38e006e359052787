"""Checking a student's basis for one of the four subspaces."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..readers.typed.entries import parse_cells
from ..readers.typed.notations import PARENTHESISED, split_row
from ..readers.typed.pasted import check_length, parse_matrix
from ..table import Array, ExactMatrix, MatrixLike, Table, finite_table, transpose
from .budget import budget
from .conventions import frobenius
from .exact import eliminate
from .subspaces import SpaceName, Subspaces, subspaces
from .vectors import dot

_WHY_OUTSIDE: dict[SpaceName, str] = {
    "row": "it is no combination of the rows of A",
    "null": "A times it is not zero",
    "column": "it is no combination of the columns of A",
    "left_null": "Aᵀ times it is not zero",
}
_TUPLE = re.compile(PARENTHESISED)
_AROUND_TUPLES = re.compile(r"(?:span|and|[\s{},;]++)*+", re.I)
_VECTOR_NAME = re.compile(r"(?<![\w.])[^\W\d]\w{0,8}(?:\{\d\})? ?= ?")
_SPACE_NAME = re.compile(r"\A\s*[CN]\(A[^()]{0,4}\) ?=")
_TRANSPOSED = re.compile(r"(?<=[)\]])(?:\^\{?[Tt]\}?|[Tᵀ'′]|\.T)")
_ZERO_SPACE = re.compile(r"\{ *\}|\{ *(?:0|\((?:0[, ]*)+\)) *\}|∅|empty", re.I)
_ROUND = str.maketrans("[]<>⟨⟩", "()()()")
_DECIMAL = re.compile(r"[-+]?\d*\.(\d+)(?:e([-+]?\d+))?", re.I)
# However few its digits, a vector may miss the space by no more than this share of its length.
_MOST_ROUNDING = 0.01


@dataclass(frozen=True)
class Verdict:
    kind: Literal["right", "length", "outside", "dependent", "too few"]
    reason: str


def read_answer(text: str) -> Table | None:
    """Vectors written as a matrix, or as on paper: (1, 0, 2), (0, 1, 3). No text, or {0}, is the empty basis.

    >>> read_answer("v1 = (3 0 -1)^T, v2 = (0, 1, 0)").values.tolist()
    [[3.0, 0.0, -1.0], [0.0, 1.0, 0.0]]
    """
    check_length(text)
    text = _SPACE_NAME.sub("", text)
    if not text.strip() or _ZERO_SPACE.fullmatch(text.strip()):
        return None
    unnamed = _VECTOR_NAME.sub("\n", text)
    bare = _TRANSPOSED.sub("", unnamed).translate(_ROUND)
    vectors = [split_row(inside.replace(";", ",")) for inside in _TUPLE.findall(bare)]
    # One pair of square brackets, or one within another, is a whole matrix.
    is_matrix = "[" in text and len(vectors) == 1
    if (
        not is_matrix
        and max(map(len, vectors), default=0) > 1
        and _AROUND_TUPLES.fullmatch(_TUPLE.sub("", bare))
    ):
        return parse_cells(vectors)
    return parse_matrix(unnamed)


@budget()
def check_basis(spaces: Subspaces, name: SpaceName, answer: MatrixLike | None) -> Verdict:
    """Judge `answer`, one vector to a row, as a basis of the named space. None is the empty basis."""
    space = spaces.space(name)
    count, rounded = 0, False
    if answer is not None:
        vectors = finite_table(answer, "Your answer")
        if vectors.shape[1] != space.ambient and vectors.shape[0] == space.ambient:
            vectors = vectors.transposed()
        count, length = vectors.shape
        if length != space.ambient:
            return Verdict("length", f"Vectors of this space have {space.ambient} entries, not {length}.")
        # One vector more than the dimension already makes the answer wrong.
        vectors = vectors.take(np.arange(min(count, space.dim + 1)))
        errors = np.zeros(vectors.shape)
        for index in np.flatnonzero(np.logical_not(_are_inside(spaces, name, vectors))):
            values = vectors.values[index]
            if vectors.entries:
                errors[index] = [_rounding_error(entry) for entry in vectors.entries[index]]
                errors[index] = np.minimum(errors[index], _MOST_ROUNDING * frobenius(values))
            if not _is_inside_when_rounded(spaces, name, values, errors[index]):
                return Verdict("outside", f"Vector {index + 1} is outside the space: {_WHY_OUTSIDE[name]}.")
            rounded = True
        if reason := _dependence(vectors, space.dim, errors):
            return Verdict("dependent", reason)
    if count < space.dim:
        return Verdict("too few", f"Too few vectors: you gave {count}, and the space has more dimensions.")
    if space.dim == 0:
        return Verdict("right", "Right: this space is {0}, and its basis is empty.")
    digits = ", to the digits you gave" if rounded else ""
    return Verdict("right", f"Right{digits}: inside the space, independent, and enough to span it.")


def _are_inside(spaces: Subspaces, name: SpaceName, vectors: Table) -> list[bool]:
    space = spaces.space(name)
    if space.dim == space.ambient:
        return [True] * len(vectors.values)
    if spaces.is_exact and spaces.table.exact and vectors.exact:
        rows = spaces.table.exact if name in ("row", "null") else transpose(spaces.table.exact)
        if name in ("row", "column"):
            return _are_combinations(rows, vectors.exact)
        return [not any(dot(row, vector) for row in rows) for vector in vectors.exact]
    misses = vectors.values - space.project(vectors.values.T).T
    return [
        frobenius(miss) <= spaces.angle_error * frobenius(values)
        for miss, values in zip(misses, vectors.values, strict=True)
    ]


def _are_combinations(rows: ExactMatrix, vectors: ExactMatrix) -> list[bool]:
    """Whether each vector is in the span of `rows`. Its pivot entries say how much of each RREF row it has."""
    reduction = eliminate(rows)
    free = {column: [row[column] for row in reduction.row] for column in reduction.free}
    weights = ([vector[pivot] for pivot in reduction.pivots] for vector in vectors)
    return [
        all(vector[column] == dot(shares, entries) for column, entries in free.items())
        for vector, shares in zip(vectors, weights, strict=True)
    ]


def _rounding_error(entry: str) -> float:
    """Half a unit of a decimal's last digit. Whole numbers, also as 1.0, and expressions are exact."""
    decimal = _DECIMAL.fullmatch(entry)
    if not decimal or (float(entry).is_integer() and float(entry)):
        return 0
    return float(f"0.5e{int(decimal[2] or 0) - len(decimal[1])}")


def _is_inside_when_rounded(spaces: Subspaces, name: SpaceName, values: Array, errors: Array) -> bool:
    """Whether moving each entry by about its own error, and the exact ones not at all, reaches the space."""
    length = frobenius(values)
    miss = values - spaces.space(name).project(values)
    if not errors.any() or frobenius(miss) > _MOST_ROUNDING * length:
        return False
    miss, units = miss / length, errors / length + spaces.angle_error
    # The shortest move, with each entry in its own unit. A null space may be huge, so use its complement.
    basis = (spaces.row if name in ("row", "null") else spaces.column).basis()
    if name in ("row", "column"):
        weights = np.linalg.lstsq(basis / units[:, None], miss / units)[0]
        move = np.linalg.norm((miss - basis @ weights) / units)
    else:
        move = np.linalg.norm(np.linalg.lstsq(basis.T * units, basis.T @ miss)[0])
    return bool(move**2 <= np.count_nonzero(errors))


def _dependence(vectors: Table, dim: int, errors: Array) -> str | None:
    """Why the vectors are dependent, if they are or if `errors` in their entries could make them so."""
    lengths = np.array([[frobenius(values) or 1] for values in vectors.values])

    def are_dependent(count: int) -> bool:
        if count > dim:
            return True
        if not errors[:count].any():
            return subspaces(vectors.take(np.arange(count))).rank < count
        tol = frobenius((errors / lengths)[:count])
        return subspaces((vectors.values / lengths)[:count], tol).rank < count

    if not are_dependent(len(lengths)):
        return None
    first = bisect_left(range(len(lengths)), True, lo=1, key=are_dependent)
    if not vectors.values[first - 1].any():
        return f"Vector {first} is zero, and no basis holds the zero vector: it makes any set dependent."
    return f"The vectors are dependent: vector {first} is a combination of those before it."
