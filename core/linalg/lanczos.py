"""A few singular triples of a large matrix, by block Lanczos on AᵀA.

Squaring would cost small singular values their digits. So a round keeps only those near its largest, and the
next one works at right angles to them. A block finds no more copies of a repeated value than it is wide, so
one that finds as many is widened. The single vector of scipy's `svds` cannot tell that it has missed any.
"""

import math

import numpy as np

from ..progress import report
from ..table import EPS, Array
from .gram_operator import GramOperator
from .shifted import Shifted

_LEAST_CELLS = 1_000_000
_RELATIVE_RESIDUAL = 1e-12
# As shares of an eigenvalue: the least that one round keeps, the gap between copies, and mere rounding.
_RANGE, _NEAR_TIE, _ROUNDING = 1e-4, 1e-6, (64 * EPS) ** 2


def lanczos_triples(matrix: Shifted, k: int) -> tuple[Array, Array, Array, float] | None:
    """u, s, v and ‖A‖_F, or None where another route is faster."""
    width = 2 if k <= 12 else 4 if k <= 40 else 8
    if not _is_worth_trying(matrix, k, width) or not math.isfinite((A := GramOperator.of(matrix)).size):
        return None
    # Vectors are rows here, so that a growing basis stays contiguous.
    images, vectors = (np.empty((0, size)) for size in A.values.shape)
    rng = np.random.default_rng(0)
    while (wanted := k - len(vectors)) > 0:
        largest = float(images[0] @ images[0]) if len(images) else 0.0
        found = _round(A, vectors, largest, wanted, width, _most_steps(matrix.shape, k, width), rng)
        if found is None:
            return None
        values, more_vectors, more_images = found
        values = values[values > _ROUNDING * largest]
        copies = np.count_nonzero(np.abs(values - values[:, None]) <= _NEAR_TIE * values, axis=1)
        if width < wanted and copies.max(initial=0) >= width:
            width = min(4 * width, wanted)
        else:
            vectors, images = np.vstack([vectors, more_vectors]), np.vstack([images, more_images])
    u, s, turn = np.linalg.svd(images.T, full_matrices=False)
    v = (turn @ vectors).T
    return (v, s * A.unit, u, A.size) if A.is_turned else (u, s * A.unit, v, A.size)


def _round(
    A: GramOperator, known: Array, largest: float, k: int, width: int, steps: int, rng: np.random.Generator
) -> tuple[Array, Array, Array] | None:
    """Up to k eigenvalues of AᵀA after the `known` vectors, of which the first has the `largest`; each v; each Av."""
    (rows, columns), most = A.values.shape, steps * width
    every, images = np.empty((len(known) + most, columns)), np.empty((most, rows))
    every[: len(known)] = known
    basis, small = every[len(known) :], np.zeros((most, most))
    back, next_check, done = rng.standard_normal((width, columns)), 4, 0.0
    for step in range(1, steps + 1):
        start, stop = (step - 1) * width, step * width
        basis[start:stop] = _orthonormal_to(every[: len(known) + start], back, rng)
        back = A.times(basis[start:stop], images[start:stop])
        back -= back @ known.T @ known
        small[start:stop, :stop] = back @ basis[:stop].T
        report((len(known) + done * k) / (len(known) + k))
        if step < min(next_check, steps):
            continue
        next_check = step + 1 + step // 16
        values, weights = (part[..., : -k - 1 : -1] for part in np.linalg.eigh(small[:stop, :stop]))
        count = len(values)
        if (top := values[0]) > _ROUNDING * largest:
            count = int(np.count_nonzero(values >= _RANGE * top))
            # AᵀAv − λv comes only from the part of the newest block that lies outside the basis.
            outside = (back - small[start:stop, :stop] @ basis[:stop]) / top
            residuals = np.linalg.norm(weights[start:, :count].T @ outside, axis=1)
            allowed = _RELATIVE_RESIDUAL * values[:count] / top + EPS * (1 + 8 * (largest / top) ** 0.5)
            if (residuals > allowed).any():
                digits_found = np.log(np.clip(residuals, allowed, 1)) / np.log(allowed)
                done = max(done, float(digits_found.sum() / k))
                continue
        if count < len(values) or count == k:
            chosen = weights[:, :count].T
            return values[:count], chosen @ basis[:stop], chosen @ images[:stop]
    return None


def _orthonormal_to(basis: Array, block: Array, rng: np.random.Generator) -> Array:
    """Orthonormal rows that extend the rows of `basis` to span `block` too."""
    # Noise the size of a rounding error supplies new directions once a low rank is used up.
    block = block / (np.abs(block).max() or 1.0) + EPS * (rng.random(block.shape) - 0.5)
    for _ in range(2):
        block = np.linalg.qr((block - block @ basis.T @ basis).T).Q.T
    return block


def _steps_for_noise(side: int, k: int) -> int:
    return int((10 + k / 50) * math.cbrt(side))


def _most_steps(shape: tuple[int, int], k: int, width: int) -> int:
    """As many as take as long as forming the Gram matrix and finding its eigenvectors."""
    side, long = sorted(shape)
    affordable = int((side / 18 + side**2 / long / 5) / (1 + width / 4))
    return max(1, min(affordable, 2 * _steps_for_noise(side, k), (side - k) // 2 // width))


def _is_worth_trying(matrix: Shifted, k: int, width: int) -> bool:
    side, steps = min(matrix.shape), _most_steps(matrix.shape, k, width)
    if matrix.values.size < _LEAST_CELLS or steps < 1.5 * k / width + 9 or 10 * k > side:
        return False
    if steps >= _steps_for_noise(side, k):
        return True
    # Fewer steps are enough only if the spectrum falls, which a sample of the matrix shows.
    count = max(6 * k + 40, side // 8)
    rows, columns = (
        np.linspace(0, size - 1, min(size, wanted), dtype=np.intp)
        for size, wanted in zip(matrix.shape, (count, 3 * count), strict=True)
    )
    if not np.isfinite(sample := matrix.part(rows, columns)).all():
        return False
    sample = sample / (np.abs(sample).max() or 1.0)
    values = np.linalg.eigvalsh(sample @ sample.T)[::-1]
    return bool(values[k - 1] > 2 * values[2 * k + 10] or values[k - 1] <= 1e3 * EPS * values[0])
