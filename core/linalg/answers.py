"""Checking a student's basis for one of the four subspaces."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from ..readers.pasted import parse_matrix
from ..table import EPS, MatrixLike, Table, finite_table, transpose
from .conventions import frobenius
from .exact import dot, exact_rank
from .rank import rounding_errors
from .subspaces import SpaceName, Subspaces, subspaces

_WHY_OUTSIDE: dict[SpaceName, str] = {
    "row": "it is no combination of the rows of A",
    "null": "A times it is not zero",
    "column": "it is no combination of the columns of A",
    "left_null": "Aᵀ times it is not zero",
}
_TUPLE = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)")
_AROUND_TUPLES = re.compile(r"(span|and|[\s{},;])*", re.I)


@dataclass(frozen=True)
class Verdict:
    kind: Literal["right", "length", "outside", "dependent", "too few"]
    reason: str


def read_answer(text: str) -> Table | None:
    """Vectors written as a matrix, or as on paper: (1, 0, 2), (0, 1, 3). No text is the empty basis."""
    if not text.strip():
        return None
    tuples = _TUPLE.findall(text)
    is_as_on_paper = any("," in part for part in tuples) and _AROUND_TUPLES.fullmatch(_TUPLE.sub("", text))
    return parse_matrix("[" + ";".join(tuples) + "]" if is_as_on_paper else text)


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
        for index in range(count):
            if _is_inside(spaces, name, vectors, index):
                continue
            if not _is_inside_when_rounded(spaces, name, vectors, index):
                return Verdict("outside", f"Vector {index + 1} is outside the space: {_WHY_OUTSIDE[name]}.")
            rounded = True
        if reason := _dependence(vectors, space.dim, rounded):
            return Verdict("dependent", reason)
    if count < space.dim:
        return Verdict("too few", f"Too few vectors: you gave {count}, and the space has more dimensions.")
    if space.dim == 0:
        return Verdict("right", "Right: this space is {0}, and its basis is empty.")
    digits = ", to the digits you gave" if rounded else ""
    return Verdict("right", f"Right{digits}: inside the space, independent, and enough to span it.")


def _is_inside(spaces: Subspaces, name: SpaceName, vectors: Table, index: int) -> bool:
    if spaces.is_exact and spaces.table.exact and vectors.exact:
        rows = spaces.table.exact if name in ("row", "null") else transpose(spaces.table.exact)
        vector = vectors.exact[index]
        if name in ("row", "column"):
            return exact_rank([*rows, vector]) == spaces.rank
        return not any(dot(row, vector) for row in rows)
    values = vectors.values[index]
    blur = min(spaces.tolerance / spaces.s[spaces.rank - 1], 1e-4) if spaces.rank else 0
    return _distance(spaces, name, vectors, index) <= (1e4 * EPS + blur) * frobenius(values)


def _is_inside_when_rounded(spaces: Subspaces, name: SpaceName, vectors: Table, index: int) -> bool:
    values = vectors.values[index]
    allowed = min(frobenius(rounding_errors(values)), 0.01 * frobenius(values))
    return allowed > 0 and _distance(spaces, name, vectors, index) <= allowed


def _distance(spaces: Subspaces, name: SpaceName, vectors: Table, index: int) -> float:
    values = vectors.values[index]
    return frobenius(values - spaces.space(name).project(values))


def _dependence(vectors: Table, dim: int, rounded: bool) -> str | None:
    for count in range(1, len(vectors.values) + 1):
        if not vectors.values[count - 1].any():
            return f"Vector {count} is zero, and no basis holds the zero vector: it makes any set dependent."
        first = replace(vectors, values=vectors.values[:count], exact=vectors.exact and vectors.exact[:count])
        tol = frobenius(rounding_errors(first.values)) if rounded else None
        if count > dim or subspaces(first, tol).rank < count:
            return f"The vectors are dependent: vector {count} is a combination of those before it."
    return None
