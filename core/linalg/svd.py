"""The singular value decomposition, on which every analysis is built."""

from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..table import Array, MatrixLike, finite_table
from .conventions import leading_signs
from .frame import Frame, householder_qr


@dataclass(frozen=True, eq=False)
class SVD:
    """A ≈ u · diag(s) · vᵀ, with `u` m×k, `s` descending and `v` n×k. Vectors are columns."""

    u: Array
    s: Array
    v: Array


def svd(A: MatrixLike, k: int | None = None) -> SVD:
    """The first `k` singular triples of A, or all min(m, n) of them.

    The largest entry of each v is positive, and u follows, so that A @ v == u * s.
    """
    values = finite_table(A).values
    most = min(values.shape)
    k = most if k is None else k
    if not isinstance(k, int | np.integer) or not 1 <= k <= most:
        raise InputError(f"k is {k}; it must be a whole number from 1 to {most}.")
    left, s, right = factor(values)
    u, v = left.columns(0, k), right.columns(0, k)
    signs = leading_signs(v)
    u *= signs
    v *= signs
    return SVD(u, s[:k], v)


def factor(values: Array) -> tuple[Frame, Array, Frame]:
    """The full SVD of finite values, before the sign rule. The long side is never formed."""
    rows, columns = values.shape
    if rows < columns:
        right, s, left = factor(values.T)
        return left, s, right
    reflectors, square = householder_qr(values) if rows > columns else (None, values)
    if np.isfinite(square).all():
        u, s, vt = np.linalg.svd(square)
        if np.isfinite(s[0]):
            return Frame(u, reflectors), s, Frame(vt.T)
    raise InputError("The entries are too large: the largest singular value is past 1.8e308.")
