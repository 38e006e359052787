"""AᵀA as something to multiply by, at the cost of one pass over A.

Reading A from memory is most of the work, so each band of it takes part in both products while it is in the
processor's cache. The bands are too quick to share among Python's threads.
"""

import math
from dataclasses import dataclass

import numpy as np

from ..table import Array
from .conventions import frobenius
from .shifted import Shifted

_BAND_CELLS, _LEAST_BAND_ROWS, _LONGEST_ROW = 2**17, 8, 10_000
# An offset that multiplies the sum of squares by less than this costs the products under one digit.
_MILD_OFFSET = 16
_SAFE_SQUARES = 1e-200, 1e200


@dataclass(frozen=True, eq=False)
class GramOperator:
    """For A = values − left·rightᵀ, which is the matrix over `unit`, or its transpose where `is_turned`.

    `size` is the matrix's Frobenius norm.
    """

    values: Array
    left: Array
    right: Array
    size: float
    unit: float
    is_turned: bool

    @classmethod
    def of(cls, matrix: Shifted) -> "GramOperator":
        values, offset, squares = _with_mild_offset(matrix)
        if _SAFE_SQUARES[0] < squares < _SAFE_SQUARES[1]:
            size, unit = squares**0.5, 1.0
        else:
            size = frobenius(values := matrix.part())
            unit = size if 0 < size < math.inf else 1.0
            values, offset = values / unit, np.zeros_like(offset)
        # Rows that lie together in memory are read fastest, unless a few of them fill the cache.
        is_turned = values.strides[0] < values.strides[1]
        if values.shape[not is_turned] > max(_LONGEST_ROW, values.shape[is_turned]):
            is_turned = not is_turned
        if is_turned:
            return cls(values.T, offset, np.ones(len(values)), size, unit, is_turned)
        return cls(values, np.ones(len(values)), offset, size, unit, is_turned)

    def times(self, vectors: Array, images: Array) -> Array:
        """AᵀAx for each row x of `vectors`. Ax goes into the rows of `images`."""
        rows, columns = self.values.shape
        height, total = max(_LEAST_BAND_ROWS, _BAND_CELLS // columns), np.zeros(vectors.shape)
        images[:] = np.outer(-vectors @ self.right, self.left)
        for start in range(0, rows, height):
            band, image = self.values[start : start + height], images[:, start : start + height]
            image += vectors @ band.T
            total += image @ band
        return total - np.outer(images @ self.left, self.right)


@np.errstate(over="ignore", invalid="ignore")
def _with_mild_offset(matrix: Shifted) -> tuple[Array, Array, float]:
    """Values, an offset that is still to be taken off, and the sum of squares after that. It spares a copy."""
    rows, columns = matrix.shape
    if len(matrix.offsets) == 1 and matrix.divisors is None and matrix.values.flags.forc:
        values, (offset,) = matrix.values, matrix.offsets
        whole = _squares(values)
        squares = whole - float(2 * (values @ offset).sum() - rows * offset @ offset)
        if whole < _MILD_OFFSET * squares:
            return values, offset, squares
    values = matrix.part()
    return values, np.zeros(columns), _squares(values)


def _squares(values: Array) -> float:
    cells = values.ravel("K")
    return float(cells @ cells)
