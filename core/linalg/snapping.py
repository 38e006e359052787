"""From a dragged point to entries as one would type them, exactly in the span that it was dropped on."""

import math
from fractions import Fraction

import numpy as np
from scipy.linalg import qr

from ..table import Array, Table
from .conventions import frobenius
from .vectors import dot


def rounded_entries(point: Array, step: float) -> list[str]:
    """Each entry at the nearest multiple of `step`, which is a power of ten."""
    return [_spelled(_rounded(entry, step)) for entry in point]


def entries_in_span(point: Array, columns: Table, rank: int, step: float) -> list[str]:
    """A combination of `rank` of the columns, with short coefficients, within a few `step`s of `point`.

    `rank` is that of `columns`, and `point` lies in their span. The entries are exact if the columns are.
    """
    if not rank:
        return ["0"] * len(point)
    chosen = qr(columns.values, mode="r", pivoting=True)[1][:rank]
    basis = columns.values[:, chosen]
    weights = [
        _rounded(weight, step / frobenius(column))
        for weight, column in zip(np.linalg.lstsq(basis, point)[0], basis.T, strict=True)
    ]
    if columns.exact:
        return [_spelled(dot([row[j] for j in chosen], weights)) for row in columns.exact]
    return [repr(entry + 0.0) for entry in (basis @ np.array(weights, float)).tolist()]


def _rounded(value: float, step: float) -> Fraction:
    """At a multiple of the power of ten that is nearest to `step`."""
    unit = Fraction(10) ** round(math.log10(step))
    return round(Fraction(value) / unit) * unit


def _spelled(value: Fraction) -> str:
    """A decimal where a short one is exact, and otherwise a fraction."""
    decimal = f"{float(value):.12g}"
    return decimal if Fraction(decimal) == value else str(value)
