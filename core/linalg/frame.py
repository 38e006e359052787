"""An orthonormal basis of all of ℝⁿ, stored without its n×n matrix."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from scipy.linalg import lapack

from ..progress import report
from ..results import Frozen
from ..table import Array, Indices

# Narrow panels are faster on few columns, where little work is left for the updates between them.
_NARROW_PANEL, _WIDE_PANEL, _FEW_COLUMNS = 8, 32, 100
# A matrix of few columns is taken in bands of rows, each of which stays in the processor's cache.
_BAND_CELLS, _MOST_BANDED_COLUMNS = 2**15, 128

# V and T of I − VTVᵀ for each band, from LAPACK's geqrt. A later band is factored beneath the triangle so far,
# so its V begins with an identity matrix, which is not stored.
Reflectors: TypeAlias = tuple[tuple[Array, Array], ...]


@dataclass(frozen=True, eq=False)
class Frame(Frozen):
    """The orthogonal matrix Q = H · diag(rotation, I), with H a product of Householder reflectors."""

    rotation: Array
    reflectors: Reflectors = ()

    @property
    def size(self) -> int:
        return sum(len(vectors) for vectors, _ in self.reflectors) or len(self.rotation)

    def columns(self, start: int, stop: int) -> Array:
        units = np.zeros((self.size, stop - start), order="F")
        units[np.arange(start, stop), np.arange(stop - start)] = 1
        return self.combine(units)

    def reordered(self, order: Indices) -> "Frame":
        """The frame with its first columns in this order."""
        rotation = np.eye(max(len(order), len(self.rotation)))
        rotation[: len(self.rotation), : len(self.rotation)] = self.rotation
        rotation[:, : len(order)] = rotation[:, order]
        return Frame(rotation, self.reflectors)

    def combine(self, coordinates: Array) -> Array:
        """Q @ coordinates, overwriting the argument."""
        head = len(self.rotation)
        coordinates[:head] = self.rotation @ coordinates[:head]
        return self._reflect(coordinates, "N")

    def coordinates(self, vectors: Array) -> Array:
        """Qᵀ @ vectors."""
        head = len(self.rotation)
        result = self._reflect(np.array(vectors, order="F"), "T")
        result[:head] = self.rotation.T @ result[:head]
        return result

    def _reflect(self, vectors: Array, transpose: str) -> Array:
        if not self.reflectors or vectors.size == 0:
            return vectors
        first, *later = self.reflectors
        top = len(first[0])
        if transpose == "T":
            vectors[:top] = lapack.dgemqrt(*first, vectors[:top], trans="T", overwrite_c=True)[0]
        starts = top + np.cumsum([0] + [len(V) for V, _ in later])
        steps, head = list(zip(later, starts, strict=False)), vectors[: first[0].shape[1]]
        for (V, T), start in steps if transpose == "T" else reversed(steps):
            band = vectors[start : start + len(V)]
            # A basis vector of the column space starts with zeros here, which halves the work.
            is_zero = not band.any()
            weights = (T.T if transpose == "T" else T) @ (head if is_zero else head + V.T @ band)
            head -= weights
            if is_zero:
                np.matmul(-weights.T, V.T, out=band.T)
            else:
                band -= (weights.T @ V.T).T
        if transpose == "N":
            vectors[:top] = lapack.dgemqrt(*first, vectors[:top], overwrite_c=True)[0]
        return vectors


def householder_qr(tall: Array) -> tuple[Reflectors, Array]:
    """The reflectors and the triangle R of a matrix with at least as many rows as columns."""
    rows, columns = tall.shape
    height = max(_BAND_CELLS // columns, 8 * columns) if columns <= _MOST_BANDED_COLUMNS else rows
    panel = _NARROW_PANEL if columns <= _FEW_COLUMNS else _WIDE_PANEL
    packed, blocks, _ = lapack.dgeqrt(min(panel, columns), _fortran_copy(tall[:height]), overwrite_a=True)
    reflectors, triangle = [(packed, blocks)], np.triu(packed[:columns])
    starts = range(height, rows, height)
    # One allocation is much faster than one for each band.
    for start, room in zip(starts, np.empty((len(starts), (columns + height) * columns)), strict=True):
        report(start / rows)
        band = tall[start : start + height]
        stacked = room[: triangle.size + band.size].reshape(-1, columns, order="F")
        stacked[:columns], stacked[columns:] = triangle, band
        packed, T, _ = lapack.dgeqrt(columns, stacked, overwrite_a=True)
        triangle = np.triu(packed[:columns])
        reflectors.append((packed[columns:], np.triu(T)))
    return tuple(reflectors), triangle


def _fortran_copy(values: Array) -> Array:
    if values.flags.f_contiguous:
        return values.copy(order="F")
    # Transposing in bands that fit the cache is several times faster than in one go.
    copy = np.empty(values.shape, order="F")
    for start in range(0, len(values), 256):
        copy[start : start + 256] = values[start : start + 256]
    return copy
