"""Row reduction in fractions, step by step."""

import streamlit as st

from core import row_reduce
from core.linalg.exact import Reduction, Vector
from core.phrases import counted
from core.table import ExactMatrix

from ..figures import latex
from ..figures.numbers import indexed
from ..figures.style import COLUMN, NULL
from ..widgets import analysis, controls, text
from ..widgets.dataset import Dataset

_MOST_IN_A_CHAIN = 12


def reduced(dataset: Dataset) -> Reduction:
    table, _ = analysis.complete(dataset)
    return dataset.cached("elimination", None, lambda: row_reduce(table), "Eliminating…")


def render(dataset: Dataset) -> None:
    reduction = reduced(dataset)
    pivots = ", ".join(str(column + 1) for column in reduction.pivots) or "none"
    free = ", ".join(indexed("x", column) for column in reduction.free) or "none"
    text.line("Pivot columns: ", (pivots, COLUMN), ". Free variables: ", (free, NULL), ".")
    if reduction.rank != (rank := analysis.decomposed(dataset).rank):
        text.note(
            f"Elimination takes every digit as exact, and finds rank {reduction.rank}; within rounding it is {rank}."
        )
    rref = latex.of_exact(reduction.rref, set(enumerate(reduction.pivots)))
    text.formula(rf"A = {latex.of_exact(reduction.matrix)} \;\longrightarrow\; R = {rref}")
    if reduction.null:
        solutions = latex.coloured(latex.columns(reduction.null), NULL)
        text.formula(rf"\text{{Special solutions of }} Ax = 0: \quad {solutions}")
    _steps(reduction)
    languages = {"latex": "LaTeX", "numpy": "numpy", "matlab": "MATLAB"}
    language = controls.choice("Copy as", "copy", languages)
    code = latex.as_code(_results(reduction), language)
    st.code(
        code, "python" if language == "numpy" else language, height=220 if len(code) > 2_000 else "content"
    )


def _steps(reduction: Reduction) -> None:
    steps = reduction.steps
    if not steps:
        text.note("A is reduced already.")
        return

    def after(count: int) -> str:
        arrow = rf"\xrightarrow{{{latex.row_operation(steps[count - 1])}}}"
        return rf"{arrow} {latex.of_exact(reduction.after(count))}"

    if len(steps) <= _MOST_IN_A_CHAIN:
        text.note(f"{counted(len(steps), 'row operation')}:")
        with st.container(horizontal=True, vertical_alignment="center"):
            for body in [latex.of_exact(reduction.matrix), *map(after, range(1, len(steps) + 1))]:
                text.formula(body, width="content")
    else:
        count = controls.number(f"Row operation, of {len(steps):,}", "step", 1, len(steps), 1, width=220)
        text.formula(f"{latex.of_exact(reduction.after(count - 1))} {after(count)}")


def _results(reduction: Reduction) -> dict[str, ExactMatrix]:
    rows, columns = len(reduction.matrix), len(reduction.matrix[0])

    def as_columns(vectors: list[Vector], length: int) -> ExactMatrix:
        return [[vector[entry] for vector in vectors] for entry in range(length)]

    return {
        "A": reduction.matrix,
        "R": reduction.rref,
        "row_space": as_columns(reduction.row, columns),
        "null_space": as_columns(reduction.null, columns),
        "column_space": as_columns(reduction.column, rows),
        "left_null_space": as_columns(reduction.left_null, rows),
    }
