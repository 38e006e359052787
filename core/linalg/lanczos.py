"""A few singular triples of a matrix that is large on both sides, by block Lanczos bidiagonalisation.

A block at least k wide finds every copy of a repeated singular value, which the single vector of
scipy's `svds` can miss. The matrix is never squared, so small singular values keep their digits.
"""

import numpy as np

from ..progress import report
from ..table import EPS, Array
from .conventions import frobenius
from .shifted import Shifted

_LEAST_SIDE = 1200
_SPARE_VECTORS = 6
RELATIVE_RESIDUAL = 1e-12
# Past this share of the short side, the bases cost more than the Gram matrix does.
_BASIS_SHARE = 0.25
_LEAST_STEPS = 10
# Leaves room for the products with a random first block not to overflow.
_LARGEST_NORM = 1e300


def lanczos_steps(shape: tuple[int, int], k: int) -> int:
    """The most steps worth taking; 0 where another route is faster."""
    steps = int(_BASIS_SHARE * min(shape)) // (k + _SPARE_VECTORS)
    return steps if min(shape) >= _LEAST_SIDE and steps >= _LEAST_STEPS else 0


def lanczos_triples(matrix: Shifted, k: int) -> tuple[Array, Array, Array, float] | None:
    """u, s, v and ‖A‖_F, or None where the spectrum is too flat for them to converge in time."""
    values = matrix.part()
    if not (size := frobenius(values)) < _LARGEST_NORM:
        return None
    rows, columns = values.shape
    width, steps = k + _SPARE_VECTORS, lanczos_steps((rows, columns), k)
    rng = np.random.default_rng(0)
    # Basis vectors are rows here, so that a growing basis stays contiguous.
    left, right = np.empty((steps * width, rows)), np.empty((steps * width, columns))
    small = np.zeros((steps * width, steps * width))
    back = rng.standard_normal((width, columns))
    next_check = 3
    for step in range(1, steps + 1):
        start, stop = (step - 1) * width, step * width
        right[start:stop] = orthonormal_to(right[:start], back, rng)
        forward = right[start:stop] @ values.T
        left[start:stop] = orthonormal_to(left[:start], forward, rng)
        small[:stop, start:stop] = left[:stop] @ forward.T
        back = left[start:stop] @ values
        report(step / steps)
        if step < min(next_check, steps):
            continue
        next_check = step + 1 + step // 8
        x, s, yt = np.linalg.svd(small[:stop, :stop])
        # Aᵀu − σv comes only from the part of the newest block that lies outside the basis.
        outside = back - back @ right[:stop].T @ right[:stop]
        unit = s[0] or 1.0
        residuals = np.linalg.norm(x[start:, :k].T @ outside / unit, axis=1)
        if (residuals <= RELATIVE_RESIDUAL * (s[:k] / unit) + 8 * EPS).all():
            return (x[:, :k].T @ left[:stop]).T, s[:k], (yt[:k] @ right[:stop]).T, size
    return None


def orthonormal_to(basis: Array, block: Array, rng: np.random.Generator) -> Array:
    """Orthonormal rows that extend the rows of `basis` to span `block` too."""
    # Noise the size of a rounding error supplies new directions once a low rank is used up.
    block = block / (np.abs(block).max() or 1.0) + EPS * (rng.random(block.shape) - 0.5)
    for _ in range(2):
        block = np.linalg.qr((block - block @ basis.T @ basis).T).Q.T
    return block
