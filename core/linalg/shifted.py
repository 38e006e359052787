"""A matrix with its columns shifted and scaled, worked on in blocks so that no copy is made."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..progress import report
from ..results import Frozen
from ..table import Array, Index

ALL = slice(None)
# A block is small enough to stay in the cache, but never so thin that it slows BLAS.
_BLOCK_CELLS = 2**20
_LEAST_LINES = 4096
# Columns of a more extreme size have to be divided before they enter a product.
_MODERATE_EXPONENT = 250


@dataclass(frozen=True, eq=False)
class Shifted(Frozen):
    """(values − each of `offsets` in turn) / divisors, column by column.

    Columns far from zero for their spread need two offsets, which hold a mean to more digits than one
    float has. A single offset is small enough to take off after a product, with no loss that matters.
    """

    values: Array
    offsets: tuple[Array, ...] = ()
    divisors: Array | None = None

    @property
    def shape(self) -> tuple[int, int]:
        return self.values.shape[0], self.values.shape[1]

    @property
    def is_tall(self) -> bool:
        return self.shape[0] >= self.shape[1]

    def part(self, rows: Index = ALL, columns: Index = ALL, out: Array | None = None) -> Array:
        """The chosen entries. They may be a view of `values`, so they are only to be read."""
        both_listed = not isinstance(rows, slice) and not isinstance(columns, slice)
        part = self.values[np.asarray(rows)[:, None] if both_listed else rows, columns]
        # An overflow leaves an infinity, which the decomposition refuses with its cause.
        with np.errstate(over="ignore", invalid="ignore"):
            for offset in self.offsets:
                part = out = np.subtract(part, offset[columns], out=out)
            return part if self.divisors is None else np.divide(part, self.divisors[columns], out=out)

    def restore(self, part: Array, columns: Index = ALL) -> Array:
        """Undo the scaling and the shift, in place."""
        if self.divisors is not None:
            part *= self.divisors[columns]
        for offset in reversed(self.offsets):
            part += offset[columns]
        return part

    def blocks(self) -> Iterator[tuple[slice, slice, Array]]:
        """The rows, columns and entries of each band across the long side. Bands share one buffer."""
        step = max(_LEAST_LINES, _BLOCK_CELLS // min(self.shape))
        buffer = np.empty_like(self.values[:step] if self.is_tall else self.values[:, :step])
        for start in range(0, max(self.shape), step):
            band = slice(start, start + step)
            rows, columns = (band, ALL) if self.is_tall else (ALL, band)
            height, width = self.values[rows, columns].shape
            yield rows, columns, self.part(rows, columns, buffer[:height, :width])

    def gram(self) -> Array:
        """AᵀA or AAᵀ, whichever is smaller."""
        gram = np.zeros((min(self.shape),) * 2)
        with np.errstate(over="ignore", invalid="ignore"):
            for rows, columns, block in self.blocks():
                report((rows if self.is_tall else columns).start / max(self.shape))
                gram += block.T @ block if self.is_tall else block @ block.T
        return gram

    def to_long_side(self, vectors: Array) -> Array:
        """A @ vectors for a tall matrix, and Aᵀ @ vectors for a wide one."""
        moderate = self.divisors is None or np.abs(np.log10(self.divisors)).max() < _MODERATE_EXPONENT
        if len(self.offsets) < 2 and moderate:
            return self._multiply_then_shift(vectors)
        result = np.empty((vectors.shape[1], max(self.shape)))
        for rows, columns, block in self.blocks():
            band, lines = (rows, block.T) if self.is_tall else (columns, block)
            np.matmul(vectors.T, lines, out=result[:, band])
        return result.T

    def _multiply_then_shift(self, vectors: Array) -> Array:
        if self.is_tall:
            weights = vectors.T if self.divisors is None else vectors.T / self.divisors
            result = weights @ self.values.T
            for offset in self.offsets:
                result -= (weights @ offset)[:, None]
            return result.T
        result = vectors.T @ self.values
        for offset in self.offsets:
            for line, total in zip(result, vectors.sum(axis=0), strict=True):
                line -= total * offset
        if self.divisors is not None:
            result /= self.divisors
        return result.T
