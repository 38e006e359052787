"""Row reduction in fractions, step by step."""

from fourspaces.core import row_reduce
from fourspaces.core.linalg.exact import Reduction, Vector
from fourspaces.core.phrases import counted, listing
from fourspaces.core.table import ExactMatrix, transpose
from fourspaces.figures import latex
from fourspaces.figures.numbers import indexed
from fourspaces.figures.style import COLUMN, NULL, ROW
from fourspaces.shell import controls, decomposition, text
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.settings import Number

from . import code

_MOST_IN_A_CHAIN = 12
_MOST_NAMED = 20

STEP = Number("step", "Row operation", 1, 1)


def reduced(dataset: Dataset) -> Reduction:
    table, _ = decomposition.complete(dataset)
    return dataset.cached(row_reduce, table, doing="Eliminating…")


def render(dataset: Dataset) -> None:
    reduction = reduced(dataset)
    pivots = listing([column + 1 for column in reduction.pivots], _MOST_NAMED) or "none"
    free = listing([indexed("x", column) for column in reduction.free], _MOST_NAMED) or "none"
    text.line("Pivot columns: ", (pivots, COLUMN), ". Free variables: ", (free, NULL), ".")
    if reduction.rank != (rank := decomposition.decomposed(dataset).rank):
        text.note(
            f"Elimination takes every digit as exact, and finds rank {reduction.rank}; within rounding it is {rank}."
        )
    rref = latex.of_exact(reduction.rref, set(enumerate(reduction.pivots)))
    text.formulas(
        f"A = {latex.of_exact(reduction.matrix)}", rf"\longrightarrow\; \operatorname{{rref}}(A) = {rref}"
    )
    if reduction.null:
        solutions = latex.coloured(latex.columns(reduction.null), NULL)
        text.formulas(r"\text{Special solutions of } Ax = 0:", solutions)
    if reduction.rank:
        text.line(
            "A = CR, where ",
            ("C holds A's pivot columns", COLUMN),
            " and ",
            ("R the nonzero rows of rref(A)", ROW),
            ":",
        )
        C, R = latex.of_exact(transpose(reduction.column)), latex.of_exact(reduction.row)
        text.formulas(latex.coloured(f"C = {C}", COLUMN), latex.coloured(rf"\quad R = {R}", ROW))
    text.note(
        f"{counted(len(reduction.steps), 'row operation')}:" if reduction.steps else "A is reduced already."
    )
    if reduction.steps:
        steps(reduction, reduction.matrix)
    code.offer("elimination", _results(reduction))


def steps(reduction: Reduction, start: ExactMatrix) -> None:
    """The row operations on A or on [A | b]: in a chain if they are few, and otherwise one at a time."""
    total, is_augmented = len(reduction.steps), len(start[0]) > len(reduction.matrix[0])

    def after(count: int) -> str:
        return latex.of_exact(reduction.applied_to(start, count), is_augmented=is_augmented)

    def step(count: int) -> str:
        return rf"\xrightarrow{{{latex.row_operation(reduction.steps[count - 1])}}} {after(count)}"

    if max(total, len(start), len(start[0])) <= _MOST_IN_A_CHAIN:
        text.formulas(after(0), *map(step, range(1, total + 1)))
    else:
        count = controls.number(STEP.given(label=f"Row operation, of {total:,}", high=total), width=220)
        text.formulas(after(count - 1), step(count))


def _results(reduction: Reduction) -> dict[str, ExactMatrix]:
    rows, columns = len(reduction.matrix), len(reduction.matrix[0])

    def as_columns(vectors: list[Vector], length: int) -> ExactMatrix:
        return [[vector[entry] for vector in vectors] for entry in range(length)]

    return {
        "A": reduction.matrix,
        "rref_A": reduction.rref,
        "row_space": as_columns(reduction.row, columns),
        "null_space": as_columns(reduction.null, columns),
        "column_space": as_columns(reduction.column, rows),
        "left_null_space": as_columns(reduction.left_null, rows),
    }
