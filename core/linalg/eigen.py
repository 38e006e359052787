"""Eigenvalues and eigenvectors, to set beside the singular ones."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..errors import InputError
from ..results import Frozen
from ..table import EPS, Array, MatrixLike, Table, finite_table
from .budget import TooManyDigits, budget
from .conventions import leading_signs
from .exact import as_exact
from .polynomials import characteristic, repeated_factors

MAX_SIDE = 200
_MAX_EXACT_SIDE = 8


@dataclass(frozen=True, eq=False)
class Eigenspace(Frozen):
    """One eigenvalue, how often it is a root, and how many independent eigenvectors it has.

    `basis` is orthonormal, and None for a complex eigenvalue, which has no real eigenvector.
    """

    value: complex
    multiplicity: int
    dim: int
    basis: Array | None


@dataclass(frozen=True, eq=False)
class Eigen:
    """The eigenspaces, by descending |λ|."""

    spaces: list[Eigenspace]
    is_symmetric: bool

    @property
    def has_complex(self) -> bool:
        return any(space.basis is None for space in self.spaces)


def eigen(A: MatrixLike) -> Eigen:
    table = finite_table(A)
    rows, columns = table.shape
    if rows != columns:
        raise InputError(
            f"A {rows} × {columns} matrix has no eigenvectors: Ax has {rows} entries and x has {columns}, "
            "so Ax = λx cannot hold. Singular vectors need no square: they use one basis on each side."
        )
    if rows > MAX_SIDE:
        raise InputError(f"Eigenvectors are computed for matrices up to {MAX_SIDE} × {MAX_SIDE}.")
    # A power of two scales without rounding, and makes every tolerance below a relative one.
    scale = 2.0 ** (int(np.frexp(np.abs(table.values).max())[1]) - 1)
    matrix = table.values / scale
    is_symmetric = bool(np.array_equal(matrix, matrix.T))
    values, vectors = np.linalg.eigh(matrix) if is_symmetric else np.linalg.eig(matrix)
    groups = None
    if rows <= _MAX_EXACT_SIDE and (table.exact or not table.entries):
        with suppress(TooManyDigits):
            groups = _exact_groups(table, values, scale)
    if groups is None:
        groups = _near_groups(matrix, values, is_symmetric)
    spaces = []
    for value, members in groups:
        basis = (
            vectors[:, members]
            if len(members) == 1 or is_symmetric
            else _eigenvectors(matrix, value, len(members))
        )
        real = None if value.imag else _real_basis(basis)
        spaces.append(Eigenspace(value * scale, len(members), basis.shape[1], real))
    spaces.sort(
        key=lambda space: (-round(abs(space.value) / scale, 12), -space.value.real, -space.value.imag)
    )
    return Eigen(spaces, is_symmetric)


@budget()
def _exact_groups(table: Table, values: np.ndarray, scale: float) -> list[tuple[complex, list[int]]]:
    """Rounding splits a k-fold root by eps^(1/k), so the exact polynomial says which values are one."""
    matrix = [[entry / Fraction(scale) for entry in row] for row in as_exact(table)]
    free, groups = list(range(len(values))), []
    for multiplicity, factor in repeated_factors(characteristic(matrix)).items():
        for root in np.roots([float(entry) for entry in factor]):
            free.sort(key=lambda index: abs(values[index] - root))
            groups.append((complex(root), free[:multiplicity]))
            del free[:multiplicity]
    return groups + [(complex(values[index]), [index]) for index in free]


def _near_groups(matrix: Array, values: np.ndarray, is_symmetric: bool) -> list[tuple[complex, list[int]]]:
    """Values are one where A − λI is singular, to rounding, all the way between them."""
    noise = 8 * len(matrix) * EPS * np.linalg.norm(matrix)
    gaps = np.abs(values[:, None] - values)
    together = gaps <= noise
    if not is_symmetric:
        # Each value is tried against its two nearest only; chains close the ring of a split root.
        for i, nearest in enumerate(np.argsort(gaps, axis=1)[:, 1:3]):
            for j in nearest[(gaps[i, nearest] < 0.05) & ~together[i, nearest]]:
                between = matrix - (0.6 * values[i] + 0.4 * values[j]) * np.eye(len(matrix))
                together[i, j] = together[j, i] = np.linalg.svdvals(between)[-1] <= noise
    from scipy.sparse.csgraph import connected_components

    count, labels = connected_components(together)
    groups = [np.flatnonzero(labels == label).tolist() for label in range(count)]
    means = [complex(values[members].mean()) for members in groups]
    return [
        (complex(mean.real, mean.imag if abs(mean.imag) > noise else 0), members)
        for mean, members in zip(means, groups, strict=True)
    ]


def _eigenvectors(matrix: Array, value: complex, most: int) -> np.ndarray:
    _, s, vh = np.linalg.svd(matrix - (value if value.imag else value.real) * np.eye(len(matrix)))
    dim = int(np.clip(np.count_nonzero(s <= 1e3 * len(matrix) * EPS), 1, most))
    return vh[-dim:].conj().T


def _real_basis(vectors: np.ndarray) -> Array:
    return vectors.real * leading_signs(vectors.real)
