"""The singular value decomposition, on which every analysis is built."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from ..checks import check_count
from ..errors import InputError
from ..labels import UNLABELLED, Labels
from ..results import Layout, Result
from ..table import Array, MatrixLike, finite_table
from .conventions import frobenius, leading_signs
from .frame import Frame, householder_qr
from .gram import gram_triples
from .lanczos import lanczos_triples
from .shifted import Shifted

Route: TypeAlias = Literal["lanczos", "gram", "qr"]

# On fewer cells QR takes about a millisecond, and it keeps every digit.
_LEAST_GRAM_CELLS = 20_000


@dataclass(frozen=True, eq=False)
class Decomposition:
    """Leading triples that their caller may overwrite, ‖A‖_F as `size`, and the route that found them."""

    u: Array
    s: Array
    v: Array
    size: float
    route: Route


@dataclass(frozen=True, eq=False)
class SVD(Result):
    """A ≈ u · diag(s) · vᵀ, with `u` m×k, `s` descending and `v` n×k. Vectors are columns."""

    u: Array
    s: Array
    v: Array
    by_row: Labels = UNLABELLED
    by_column: Labels = UNLABELLED

    _SHOWN = ("u", "s", "v")

    def _layouts(self) -> dict[str, Layout]:
        return {"u": Layout(self.by_row, "u"), "s": Layout("σ"), "v": Layout(self.by_column, "v")}


def svd(A: MatrixLike, k: int | None = None) -> SVD:
    """The singular value decomposition A = UΣVᵀ, whole or truncated.

    Args:
        A: m×n.
        k: how many singular triples; by default min(m, n).

    Returns:
        `u` (m×k), `s` (k, descending) and `v` (n×k). The largest entry of each v is positive, and u follows.

    >>> A = np.array([[3, 0], [4, 5]])
    >>> result = svd(A)
    >>> (result.s**2).round(9).tolist(), np.allclose(A @ result.v, result.u * result.s)
    ([45.0, 5.0], True)
    """
    table = finite_table(A)
    most = min(table.shape)
    found = decompose(Shifted(table.values), most if k is None else check_count(k, most))
    return SVD(found.u, found.s, found.v, table.by_row, table.by_column)


def decompose(matrix: Shifted, k: int) -> Decomposition:
    """The first `k` triples of a finite matrix, by the fastest route that is accurate for it."""
    # 1. Lanczos, for a few triples of a matrix that is large on both sides. It declines where it would be slow.
    if found := lanczos_triples(matrix, k):
        return _signed(*found, "lanczos")
    # 2. The Gram matrix of the shorter side. It declines if σₖ is too small to square, as the last ones of a
    # nearly square matrix are as a rule.
    is_worth_trying = matrix.values.size >= _LEAST_GRAM_CELLS and k <= 0.9 * max(matrix.shape)
    if is_worth_trying and (found := gram_triples(matrix, k)):
        return _signed(*found, "gram")
    # 3. QR and the SVD of R, which keeps every digit of any matrix.
    return _signed(*_qr_triples(matrix, k), "qr")


def _qr_triples(matrix: Shifted, k: int) -> tuple[Array, Array, Array, float]:
    left, s, right = factor(matrix.part())
    return left.columns(0, k), s[:k], right.columns(0, k), frobenius(s)


def _signed(u: Array, s: Array, v: Array, size: float, route: Route) -> Decomposition:
    signs = leading_signs(v)
    u *= signs
    v *= signs
    return Decomposition(u, s, v, size, route)


def factor(values: Array) -> tuple[Frame, Array, Frame]:
    """The full SVD of finite values, before the sign rule. The long side is never formed."""
    rows, columns = values.shape
    if rows < columns:
        right, s, left = factor(values.T)
        return left, s, right
    reflectors, square = householder_qr(values) if rows > columns else ((), values)
    if np.isfinite(square).all():
        u, s, vt = np.linalg.svd(square)
        if np.isfinite(s[0]):
            return Frame(u, reflectors), s, Frame(vt.T)
    raise InputError("The entries are too large: the largest singular value is past 1.8e308.")
