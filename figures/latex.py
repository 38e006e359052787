"""Matrices as LaTeX and as code. Only numbers come here; a user's names never do."""

import math
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction

from fourspaces.core import Table
from fourspaces.core.linalg.by_hand import Surd, UnitVector
from fourspaces.core.linalg.exact import Step, Vector
from fourspaces.core.table import Array, ExactMatrix

from .numbers import number, tidy
from .style import ACCENT

# A formula shows this many rows and columns, and this many digits of a number. Code holds them all.
MOST_SHOWN = 12
_MOST_DIGITS = 60
_MOST_COMMON = 10**6


def fraction(value: Fraction | int, is_whole: bool = False) -> str:
    """Unless `is_whole`, a long numerator or denominator shows only its ends and its length."""
    top, bottom = (
        digits
        if is_whole or len(digits) <= _MOST_DIGITS
        else rf"{digits[:4]}\ldots{digits[-3:]}\,{{\scriptstyle({len(digits)}\text{{ digits}})}}"
        for digits in (str(abs(value.numerator)), str(value.denominator))
    )
    return ("-" if value < 0 else "") + (top if bottom == "1" else rf"\frac{{{top}}}{{{bottom}}}")


def decimal(value: float) -> str:
    digits, _, power = number(value).replace("−", "-").partition("e")
    return rf"{digits} \cdot 10^{{{power}}}" if power else digits


def surd(value: Surd) -> str:
    if value.radicand == 1:
        return fraction(value.factor)
    top = rf"{'' if value.factor.numerator == 1 else value.factor.numerator}\sqrt{{{value.radicand}}}"
    return top if value.factor.denominator == 1 else rf"\frac{{{top}}}{{{value.factor.denominator}}}"


def coloured(body: str, colour: str) -> str:
    return rf"\textcolor{{{colour}}}{{{body}}}"


def matrix(cells: Sequence[Sequence[str]], is_augmented: bool = False) -> str:
    """With `is_augmented`, a bar stands before the last column."""
    gap = r" \\[4pt] " if any(r"\frac" in cell for row in cells for cell in row) else r" \\ "
    body = gap.join(" & ".join(row) for row in cells)
    if is_augmented:
        return rf"\left[\begin{{array}}{{{'c' * (len(cells[0]) - 1)}|c}} {body} \end{{array}}\right]"
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


def of_exact(
    rows: Sequence[Sequence[Fraction | int]],
    marked: Collection[tuple[int, int]] = (),
    is_augmented: bool = False,
) -> str:
    """The top left corner of a matrix, with dots where it goes on. `marked` cells are boxed.

    With `is_augmented` the last column is always shown.
    """
    width = len(rows[0]) - is_augmented
    cells = [
        [
            coloured(rf"\boxed{{{fraction(entry)}}}", ACCENT) if (i, j) in marked else fraction(entry)
            for j, entry in enumerate(row[: min(width, MOST_SHOWN)])
        ]
        + [r"\cdots"] * (width > MOST_SHOWN)
        + list(map(fraction, row[width:]))
        for i, row in enumerate(rows[:MOST_SHOWN])
    ]
    return matrix(cells + [[r"\vdots"] * len(cells[0])] * (len(rows) > MOST_SHOWN), is_augmented)


def over_common_denominator(rows: ExactMatrix) -> str:
    """1/6 times whole numbers, unless that makes them long."""
    common = 1
    for entry in (entry for row in rows for entry in row):
        if (common := math.lcm(common, entry.denominator)) > _MOST_COMMON:
            return of_exact(rows)
    whole = of_exact([[entry * common for entry in row] for row in rows])
    return whole if common == 1 else rf"\frac{{1}}{{{common}}} {whole}"


def of_floats(values: Array) -> str:
    return matrix([[decimal(value) for value in row] for row in tidy(values)])


def of_table(table: Table) -> str:
    """The whole matrix. Decimals stay as they were typed."""
    is_decimal = any("." in entry or "e" in entry for row in table.entries or [] for entry in row)
    return _in_full(table.exact) if table.exact and not is_decimal else of_floats(table.values)


def _in_full(rows: ExactMatrix) -> str:
    return matrix([[fraction(entry, is_whole=True) for entry in row] for row in rows])


def columns(vectors: Sequence[Sequence[Fraction | int]]) -> str:
    shown = [of_exact([[entry] for entry in vector[: MOST_SHOWN + 1]]) for vector in vectors[:MOST_SHOWN]]
    return r",\; ".join(shown + [r"\ldots"] * (len(vectors) > MOST_SHOWN))


def unit_vector(vector: UnitVector) -> str:
    length = surd(vector.length)
    return ("" if length == "1" else rf"\frac{{1}}{{{length}}}") + matrix(
        [[str(entry)] for entry in vector.direction]
    )


def row_operation(step: Step) -> str:
    row, other = f"R_{{{step.row + 1}}}", f"R_{{{step.other + 1}}}"
    size = "" if abs(step.factor) == 1 else fraction(abs(step.factor)) + r"\,"
    if step.kind == "swap":
        return rf"{row} \leftrightarrow {other}"
    if step.kind == "scale":
        return rf"{row} \leftarrow {'-' if step.factor < 0 else ''}{size}{row}"
    return rf"{row} \leftarrow {row} {'-' if step.factor < 0 else '+'} {size}{other}"


def polynomial(coefficients: Vector) -> str:
    """In λ, from the highest power down."""
    return _sum(zip(coefficients, reversed(_powers(r"\lambda", len(coefficients))), strict=True))


def curve(coefficients: Vector) -> str:
    """In t, from the constant up."""
    return _sum(zip(coefficients, _powers("t", len(coefficients)), strict=True))


def combination(weights: Sequence[int], letter: str) -> str:
    """Such as −3b₁ + b₂, with dots if it is long."""
    terms = [(weight, f"{letter}_{{{at}}}") for at, weight in enumerate(weights, 1) if weight]
    return _sum(terms[:MOST_SHOWN]) + r" + \cdots" * (len(terms) > MOST_SHOWN)


def _powers(symbol: str, count: int) -> list[str]:
    return ["", symbol, *(f"{symbol}^{{{power}}}" for power in range(2, count))][:count]


def _sum(terms: Iterable[tuple[Fraction | int, str]]) -> str:
    parts = [
        f"{'-' if weight < 0 else '+'} {'' if abs(weight) == 1 and symbol else fraction(max(weight, -weight))}{symbol}"
        for weight, symbol in terms
        if weight
    ]
    return " ".join(parts).removeprefix("+ ") or "0"


def as_code(matrices: dict[str, ExactMatrix], language: str) -> str:
    """Assignments to paste into "latex", "numpy" or "matlab"."""
    if language == "latex":
        names = {name: name.replace("_", " ") for name in matrices}
        return "\n".join(
            rf"\text{{{names[name]}}}: {_in_full(rows)}"
            for name, rows in matrices.items()
            if rows and rows[0]
        )
    lines = ["import numpy as np", ""] if language == "numpy" else []
    for name, rows in matrices.items():
        cells = [", ".join(map(str, row)) for row in rows]
        if language == "numpy":
            lines.append(f"{name} = np.array([{', '.join(f'[{row}]' for row in cells)}], dtype=float)")
        else:
            lines.append(f"{name} = " + (f"[{'; '.join(cells)}];" if rows[0] else f"zeros({len(rows)}, 0);"))
    return "\n".join(lines)
