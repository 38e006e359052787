"""From a dragged point to entries as one would type them, exactly in the span that it was dropped on."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from scipy.linalg import qr

from ..results import Frozen
from ..table import Array, Table
from .conventions import frobenius
from .subspaces import subspaces
from .vectors import dot


@dataclass(frozen=True, eq=False)
class Target(Frozen):
    """A span to snap to: an orthonormal `basis`, and `columns` that span it."""

    basis: Array
    columns: Table


@dataclass(frozen=True, eq=False)
class Freedom(Frozen):
    """What moving one column can do to the rank.

    Attributes:
        targets: the origin, the line of each other column, and the plane of them all if they span one.
        when_snapped: the columns that are a basis of the column space while this one is on a target.
        when_free: the same while it is on none.
    """

    targets: list[Target]
    when_snapped: list[int]
    when_free: list[int]


def freedoms(table: Table, of_rows: bool = False) -> list[Freedom]:
    """One for each column, or row, of a matrix whose columns, or rows, have up to three entries."""
    table = table.transposed() if of_rows else table
    (size, count), found = table.shape, []
    for index in range(count):
        others = [j for j in range(count) if j != index and table.values[:, j].any()]
        kept = []
        if others:
            rest = table.take_columns(np.array(others))
            kept = [others[j] for j in _independent(rest.values, subspaces(rest).rank)]
        groups = [[j] for j in others] + ([kept] if len(kept) > 1 else [])
        targets = [Target(np.zeros((size, 0)), table)] + [
            Target(np.linalg.qr(table.values[:, group]).Q, table.take_columns(np.array(group)))
            for group in groups
            if len(group) < size
        ]
        found.append(Freedom(targets, kept, [*kept, index][:size]))
    return found


def rounded_entries(point: Array, step: float) -> list[str]:
    """Each entry at the nearest multiple of `step`, which is a power of ten."""
    return [_spelled(_rounded(entry, step)) for entry in point]


def entries_in_span(point: Array, columns: Table, rank: int, step: float) -> list[str]:
    """A combination of `rank` of the columns, with short coefficients, within a few `step`s of `point`.

    `rank` is that of `columns`, and `point` lies in their span. The entries are exact if the columns are.
    """
    if not rank:
        return ["0"] * len(point)
    chosen = _independent(columns.values, rank)
    basis = columns.values[:, chosen]
    weights = [
        _rounded(weight, step / frobenius(column))
        for weight, column in zip(np.linalg.lstsq(basis, point)[0], basis.T, strict=True)
    ]
    if columns.exact:
        return [_spelled(dot([row[j] for j in chosen], weights)) for row in columns.exact]
    if columns.entries and rank == 1:
        return [_times(weights[0], row[chosen[0]]) for row in columns.entries]
    return [repr(entry + 0.0).removesuffix(".0") for entry in (basis @ np.array(weights, float)).tolist()]


def _times(weight: Fraction, entry: str) -> str:
    """A multiple of a typed entry, with any root left standing."""
    try:
        return _spelled(weight * Fraction(entry))
    except ValueError:
        return f"{_spelled(weight)}*({entry})" if weight else "0"


def _independent(values: Array, rank: int) -> list[int]:
    return sorted(qr(values, mode="r", pivoting=True)[1][:rank].tolist())


def _rounded(value: float, step: float) -> Fraction:
    """At a multiple of the power of ten that is nearest to `step`."""
    unit = Fraction(10) ** round(math.log10(step))
    return round(Fraction(value) / unit) * unit


def _spelled(value: Fraction) -> str:
    """A decimal where a short one is exact, and otherwise a fraction."""
    decimal = f"{float(value):.12g}"
    return decimal if Fraction(decimal) == value else str(value)
