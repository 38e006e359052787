"""Matrices as LaTeX and as code. Only numbers come here; a user's names never do."""

from collections.abc import Collection, Sequence
from fractions import Fraction

from core import Table
from core.linalg.by_hand import Surd, UnitVector
from core.linalg.exact import Step, Vector
from core.table import Array, ExactMatrix

from .numbers import number, tidy
from .style import ACCENT


def fraction(value: Fraction) -> str:
    if value.denominator == 1:
        return str(value.numerator)
    return rf"{'-' if value < 0 else ''}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"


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


def matrix(cells: Sequence[Sequence[str]]) -> str:
    gap = r" \\[4pt] " if any(r"\frac" in cell for row in cells for cell in row) else r" \\ "
    return r"\begin{bmatrix} " + gap.join(" & ".join(row) for row in cells) + r" \end{bmatrix}"


def of_exact(rows: ExactMatrix, marked: Collection[tuple[int, int]] = ()) -> str:
    """`marked` cells are boxed."""
    return matrix(
        [
            [
                coloured(rf"\boxed{{{fraction(entry)}}}", ACCENT) if (i, j) in marked else fraction(entry)
                for j, entry in enumerate(row)
            ]
            for i, row in enumerate(rows)
        ]
    )


def of_floats(values: Array) -> str:
    return matrix([[decimal(value) for value in row] for row in tidy(values)])


def of_table(table: Table) -> str:
    """Decimals stay as they were typed."""
    is_decimal = any("." in entry or "e" in entry for row in table.entries or [] for entry in row)
    return of_exact(table.exact) if table.exact and not is_decimal else of_floats(table.values)


def columns(vectors: Sequence[Vector]) -> str:
    return r",\; ".join(of_exact([[entry] for entry in vector]) for vector in vectors)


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
    terms = []
    for power, coefficient in zip(range(len(coefficients) - 1, -1, -1), coefficients, strict=True):
        if coefficient:
            size = "" if abs(coefficient) == 1 and power else fraction(abs(coefficient))
            variable = {0: "", 1: r"\lambda"}.get(power, rf"\lambda^{{{power}}}")
            terms.append(f"{'-' if coefficient < 0 else '+'} {size}{variable}")
    return " ".join(terms).removeprefix("+ ")


def as_code(matrices: dict[str, ExactMatrix], language: str) -> str:
    """Assignments to paste into "latex", "numpy" or "matlab"."""
    if language == "latex":
        names = {name: name.replace("_", " ") for name in matrices}
        return "\n".join(
            rf"\text{{{names[name]}}}: {of_exact(rows)}"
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
