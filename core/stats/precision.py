"""The rounding in a table's values, carried through the steps that prepare them for PCA."""

import math

import numpy as np

from ..linalg.conventions import frobenius
from ..linalg.lengths import add_lengths
from ..linalg.rounding import Rounding
from ..linalg.shifted import Shifted
from ..table import EPS, Array
from .normalisation import NORMALISING_PRECISION
from .prepared import Prepared


def carried_rounding(prepared: Prepared) -> Rounding:
    """The rounding of the chosen rows and variables, after normalising, logs and scaling."""
    matrix, (n, p), log = prepared.matrix, prepared.matrix.shape, prepared.options.log
    precisions = prepared.table.precisions_at(prepared.rows, prepared.variables)
    if log or prepared.filled or len(matrix.offsets) == 1:
        # A log, a filled gap and a mean held in one float are rounded, even among integers.
        precisions = np.maximum(precisions, EPS)
    if prepared.normaliser:
        # Each entry now depends on its whole row.
        coarsest = prepared.table.precisions_at(prepared.rows, prepared.candidates).max()
        precisions = np.array([[max(coarsest, NORMALISING_PRECISION) * prepared.normaliser.gain]])
    divisors = np.ones(p) if matrix.divisors is None else matrix.divisors.copy()
    # Constant columns centre to exact zeros, so they bring no rounding error.
    divisors[prepared.constant] = np.inf
    removed = n**0.5 * frobenius(matrix.offsets[0] / divisors) if matrix.offsets else 0.0
    rounding = Rounding.of(Shifted(matrix.values, (), divisors), precisions, removed)
    if not log:
        return rounding

    def gain(logs: Array) -> Array | float:
        """A relative error e in x moves ln x by e, and ln(1 + x) by e·x/(1 + x)."""
        return np.abs(np.expm1(-logs)) if log == "1+x" else 1.0

    def measure(axis: int) -> Array:
        errors, every = np.zeros(n if axis else p), np.broadcast_to(precisions, (n, p))
        for rows, columns, logs in Shifted(matrix.values).blocks():
            moved = (every[rows, columns] * gain(logs) + EPS * np.abs(logs)) / divisors[columns]
            add_lengths(errors[rows if axis else columns], moved, axis)
        return errors

    with np.errstate(over="ignore"):
        steepest = max(1, float(gain(matrix.values.min()))) if log == "1+x" else 1
        gains = steepest * n**0.5 * frobenius(1 / divisors)
    if rounding.precision is None or not math.isfinite(gains):
        return Rounding(measure, rounding.axes)
    # The two parts of each error add up to at most √2 times the root of their squares.
    return Rounding(measure, rounding.axes, 2**0.5 * rounding.precision, math.hypot(removed, gains))
