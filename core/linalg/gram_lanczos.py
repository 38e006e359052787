"""A few singular triples of a large matrix, by block Lanczos on a Gram matrix that is never formed.

Reading the matrix from memory is most of the cost. So the blocks are narrow, and each band of the matrix
takes part in both products of AᵀA·x while it is in the processor's cache.
"""

import math
import os
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from ..progress import report
from ..table import EPS, Array
from .gram import can_square
from .lanczos import RELATIVE_RESIDUAL, orthonormal_to
from .lengths import lengths
from .shifted import Shifted

_LEAST_CELLS = 1_000_000
_BAND_CELLS, _LEAST_BAND_LINES, _LONGEST_LINE = 2**16, 8, 10_000
# BLAS leaves a product as small as a band's to one thread.
_THREADS, _CELLS_PER_THREAD = min(4, os.cpu_count() or 1), 2_000_000
# An offset that multiplies the sum of squares by less than this costs the products under one digit.
_MILD_OFFSET = 16
# Eigenvalues this close count as copies of one.
_NEAR_TIE = 1e-6
_SAFE_TRACES = 1e-200, 1e200


class _Lines(NamedTuple):
    """The matrix values − left·rightᵀ, whose rows are read in bands, and its sum of squares."""

    values: Array
    left: Array
    right: Array
    trace: float


def gram_lanczos_triples(matrix: Shifted, k: int) -> tuple[Array, Array, Array, float] | None:
    """u, s, v and ‖A‖_F. None where another route is faster, σₖ is too small to square, or a σ is repeated."""
    width = 2 if k <= 12 else 4 if k <= 40 else 8
    if not (steps := _steps_worth_taking(matrix, k, width)):
        return None
    A = _as_lines(matrix)
    if not _SAFE_TRACES[0] < A.trace < _SAFE_TRACES[1]:
        return None
    # Lines that lie together in memory are read fastest, unless a few of them fill the cache.
    is_turned = A.values.strides[0] < A.values.strides[1]
    if matrix.shape[not is_turned] > max(_LONGEST_LINE, matrix.shape[is_turned]):
        is_turned = not is_turned
    found = _iterate(_Lines(A.values.T, A.right, A.left, A.trace) if is_turned else A, k, width, steps)
    if found is None:
        return None
    # Taken from the unsquared matrix, σ keeps the digits that the eigenvalue has lost.
    scaled, v = found
    s = lengths(scaled, axis=0)
    order = np.argsort(-s, kind="stable")
    u, s, v = (scaled / s)[:, order], s[order], v[:, order]
    return (v, s, u, A.trace**0.5) if is_turned else (u, s, v, A.trace**0.5)


@np.errstate(over="ignore", invalid="ignore")
def _as_lines(matrix: Shifted) -> _Lines:
    """A small offset is taken off after each product, which spares a copy of the matrix."""
    rows, columns = matrix.shape
    if len(matrix.offsets) == 1 and matrix.divisors is None and matrix.values.flags.forc:
        values, (offset,) = matrix.values, matrix.offsets
        whole = _squares(values)
        trace = whole - float(2 * (values @ offset).sum() - rows * offset @ offset)
        if whole < _MILD_OFFSET * trace:
            return _Lines(values, np.ones(rows), offset, trace)
    values = matrix.part()
    return _Lines(values, np.zeros(rows), np.zeros(columns), _squares(values))


def _squares(values: Array) -> float:
    cells = values.ravel("K")
    return float(cells @ cells)


def _iterate(A: _Lines, k: int, width: int, steps: int) -> tuple[Array, Array] | None:
    """AV and V, for the first k eigenvectors V of AᵀA."""
    (rows, columns), trace = A.values.shape, A.trace
    rng = np.random.default_rng(0)
    # Basis vectors and their images under A are rows here, so that they stay contiguous as they grow.
    basis, images = np.empty((steps * width, columns)), np.empty((steps * width, rows))
    small = np.zeros((steps * width,) * 2)
    back, next_check, done = rng.standard_normal((width, columns)), k // width + 3, 0.0
    for step in range(1, steps + 1):
        start, stop = (step - 1) * width, step * width
        basis[start:stop] = orthonormal_to(basis[:start], back, rng)
        back = _there_and_back(A, basis[start:stop], images[start:stop]) / trace
        small[start:stop, :stop] = back @ basis[:stop].T
        report(max(done, step / steps))
        if step < min(next_check, steps):
            continue
        next_check = step + 1 + step // 16
        values, vectors = (part[..., : -k - 1 : -1] for part in np.linalg.eigh(small[:stop, :stop]))
        outside = back - small[start:stop, :stop] @ basis[:stop]
        residuals = np.linalg.norm(vectors[start:].T @ outside, axis=1)
        wanted = RELATIVE_RESIDUAL * np.abs(values) + EPS * values[0]
        if (residuals <= wanted).all():
            # A block finds no more copies of one eigenvalue than it is wide.
            may_hide_copies = (values[width - 1 :] >= (1 - _NEAR_TIE) * values[: 1 - width]).any()
            if may_hide_copies or not can_square(values * trace):
                return None
            return (vectors.T @ images[:stop]).T, (vectors.T @ basis[:stop]).T
        digits_found = np.log(np.maximum(residuals, wanted) / values[0]) / np.log(wanted / values[0])
        done = max(done, float(digits_found.mean()))
    return None


def _there_and_back(A: _Lines, vectors: Array, images: Array) -> Array:
    """AᵀAx for each row x of `vectors`. Ax goes into `images`."""
    rows, columns = A.values.shape
    height = max(_LEAST_BAND_LINES, _BAND_CELLS // columns)
    images[:] = np.outer(-vectors @ A.right, A.left)

    def share(starts: Array) -> Array:
        total = np.zeros(vectors.shape)
        for start in starts:
            band, image = A.values[start : start + height], images[:, start : start + height]
            image += vectors @ band.T
            total += image @ band
        return total

    threads = min(_THREADS, math.ceil(rows * columns / 2 / _CELLS_PER_THREAD))
    own, *others = np.array_split(np.arange(0, rows, height), threads)
    with ThreadPoolExecutor(threads) as pool:
        begun = pool.map(share, others)
        return sum(begun, share(own)) - np.outer(images @ A.left, A.right)


def _steps_worth_taking(matrix: Shifted, k: int, width: int) -> int:
    """As many as take as long as the Gram matrix and its eigenvectors do, or 0 if those will not be enough."""
    side, long = sorted(matrix.shape)
    for_noise = int((10 + k / 50) * math.cbrt(side))
    affordable = int((side / 18 + side**2 / long / 5) / (1 + width / 4))
    steps = min(affordable, 2 * for_noise, side // 2 // width)
    if side * long < _LEAST_CELLS or steps < 1.5 * k / width + 9:
        return 0
    if steps >= for_noise:
        return steps
    # Fewer are enough only if the spectrum falls, which a sample of the matrix shows.
    count = max(6 * k + 40, side // 8)
    rows, columns = (
        np.linspace(0, size - 1, min(size, wanted), dtype=np.intp)
        for size, wanted in zip(matrix.shape, (count, 3 * count), strict=True)
    )
    sample = matrix.part(rows, columns)
    with np.errstate(over="ignore", invalid="ignore"):
        gram = sample @ sample.T
    if not np.isfinite(gram).all():
        return 0
    values = np.linalg.eigvalsh(gram)[::-1]
    return steps if values[k - 1] > 2 * values[2 * k + 10] else 0
