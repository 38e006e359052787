"""Ax = b in full: every solution, and the projection where there is none."""

import streamlit as st

from fourspaces.core import InputError, Table, solve
from fourspaces.core.linalg.budget import TooManyDigits
from fourspaces.core.linalg.exact import Step
from fourspaces.core.linalg.matrices import beside, normal_equations, projection_matrix, pseudoinverse
from fourspaces.core.linalg.solve import ExactSolution, Solution
from fourspaces.core.linalg.subspaces import Subspaces
from fourspaces.core.phrases import counted
from fourspaces.core.table import ExactMatrix, transpose
from fourspaces.figures import latex
from fourspaces.figures.numbers import tidy
from fourspaces.figures.style import COLUMN, LEFT_NULL, NULL, ROW
from fourspaces.shell import controls, tables, text
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.settings import Choice, Scope

from . import code, elimination, fit, vectors
from .vectors import TRANSPOSE, B

_MOST_CONDITIONS = 8
_MOST_SQUARE = 500

PART = Choice(
    "solve",
    "Solving",
    {"all": "All solutions", "projection": "Projection", "fit": "Least squares"},
    scope=Scope.PLACE,
)


def render(dataset: Dataset, spaces: Subspaces, is_b_drawn: bool) -> None:
    """With `is_b_drawn`, the picture above has the fields for b."""
    bar = st.container(horizontal=True, vertical_alignment="bottom")
    with bar:
        part = controls.buttons(PART, label_visibility="collapsed")
    if part == "fit":
        fit.render(dataset, spaces, bar)
        return
    sides = dataset.cached(Subspaces.transposed, spaces) if TRANSPOSE.get() else spaces
    if not is_b_drawn:
        with bar:
            vectors.field(B, sides.table.shape[0])
    b = vectors.right_side(dataset, spaces)
    text.note(
        "" if B.text else "This b is an example. Type your own, or take a column as b under Least squares. ",
        "Aᵀ is switched on, so A stands for your matrix's transpose here." if sides is not spaces else "",
    )
    solution = dataset.cached(solve, sides, b, doing="Solving…")
    exact = solution.exact if sides.is_exact else None
    try:
        if exact and part == "all":
            dataset.cached(_steps, exact)
    except TooManyDigits:
        exact = None
    if exact and part == "all":
        _all_solutions(exact)
    elif exact:
        _projection(dataset, exact)
    else:
        _in_decimals(dataset, solution, sides, with_matrices=part == "projection")


def _steps(found: ExactSolution) -> list[Step]:
    return found.reduction.steps


def _all_solutions(found: ExactSolution) -> None:
    reduction = found.reduction
    augmented = beside(reduction.matrix, found.b)
    pivots = set(enumerate(reduction.pivots))
    text.formulas(
        rf"[\,A \mid b\,] = {latex.of_exact(augmented, is_augmented=True)}",
        rf"\longrightarrow\; {latex.of_exact(reduction.applied_to(augmented), pivots, is_augmented=True)}",
    )
    _conditions(found)
    if found.consistent:
        text.verdict("The complete solution:" if found.special else "The one solution:")
    else:
        text.verdict(
            "No solution. The least-squares ",
            "solutions come" if found.special else "solution comes",
            " nearest:",
        )
    _solution_set(found)
    if reduction.steps:
        with st.expander(counted(len(reduction.steps), "row operation")):
            elimination.steps(reduction, augmented)
    results = {"particular": [found.particular], "special": found.special, "shortest": [found.shortest]}
    code.offer(
        "solution",
        {"A": reduction.matrix, "b": transpose([found.b])}
        | {n: transpose(v) for n, v in results.items() if v},
    )


def _conditions(found: ExactSolution) -> None:
    conditions, count = found.conditions(_MOST_CONDITIONS), len(found.b) - found.reduction.rank
    if not conditions:
        text.line("Every row has a pivot, so every b can be reached.")
        return
    first = f" The first {_MOST_CONDITIONS} of {count:,}:" if count > _MOST_CONDITIONS else ""
    text.line(
        "b can be reached only if it is perpendicular to ", ("the left null space", LEFT_NULL), f".{first}"
    )
    with st.container(horizontal=True, gap="medium"):
        for condition in conditions:
            equation = latex.coloured(f"{latex.combination(condition.y, 'b')} = 0", LEFT_NULL)
            failure = rf"\text{{fails, giving }} {{{latex.fraction(condition.value)}}}"
            outcome = failure if condition.value else r"\text{holds}"
            text.formula(rf"{equation} \;\; {outcome}", width="content")


def _solution_set(found: ExactSolution) -> None:
    x = "x" if found.consistent else r"\hat x"
    free = zip(found.reduction.free[: latex.MOST_SHOWN], found.special, strict=False)
    text.formulas(
        f"{x} = {latex.columns([found.particular])}",
        *(latex.coloured(f"+\\; x_{{{at + 1}}} {latex.columns([vector])}", NULL) for at, vector in free),
        *[r"+\; \cdots"] * (len(found.special) > latex.MOST_SHOWN),
    )
    if found.special:
        text.line(
            "Each free variable can be any number. The shortest of all lies in ", ("the row space", ROW), ":"
        )
        text.formulas(latex.coloured(f"A^{{+}} b = {latex.columns([found.shortest])}", ROW))


def _projection(dataset: Dataset, found: ExactSolution) -> None:
    reduction = found.reduction
    results: dict[str, ExactMatrix] = {}
    text.line("The normal equations AᵀAx̂ = Aᵀb give the x̂ whose Ax̂ is nearest to b.")
    with text.input_errors():
        normal = normal_equations(reduction.matrix, found.b)
        results |= {"AtA": normal.gram, "Atb": transpose([normal.right])}
        text.formulas(
            rf"{latex.of_exact(normal.gram)} \hat x = {latex.columns([normal.right])}",
            latex.coloured(rf"\quad \hat x = {latex.columns([found.shortest])}", ROW),
        )
    if found.special:
        text.note("The columns are dependent, so many x̂ solve these. This is the shortest, A⁺b.")
    text.line(
        "Then b = p + e, with ",
        ("p in the column space", COLUMN),
        " and ",
        ("e in the left null space", LEFT_NULL),
        ".",
    )
    text.formulas(
        latex.coloured(rf"p = A \hat x = {latex.columns([found.projection])}", COLUMN),
        latex.coloured(rf"\quad e = b - p = {latex.columns([found.residual])}", LEFT_NULL),
        rf"\quad \|e\|^2 = {latex.fraction(found.squared_error)}",
    )
    parts = {"x": found.shortest, "p": found.projection, "e": found.residual}
    results |= {name: transpose([vector]) for name, vector in parts.items()}
    text.line("For any b, the pseudoinverse A⁺ gives x̂ = A⁺b, and the projection matrix P gives p = Pb.")
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        for name, symbol, function in (
            ("A_plus", "A^{+}", pseudoinverse),
            ("P", "P = AA^{+}", projection_matrix),
        ):
            with text.input_errors():
                results[name] = dataset.cached(function, reduction)
                text.formula(f"{symbol} = {latex.over_common_denominator(results[name])}", width="content")
    code.offer("projection", results)


def _in_decimals(dataset: Dataset, solution: Solution, spaces: Subspaces, with_matrices: bool) -> None:
    A = solution.table
    if not solution.consistent:
        text.verdict("No solution. The least-squares x̂ comes nearest, with b = p + e:")
    elif spaces.null.dim:
        text.verdict(
            "The shortest solution. Add any vector of ", ("the null space", NULL), " for the others."
        )
    else:
        text.verdict("The one solution:")
    is_rational = A.exact and solution.b.exact and spaces.is_exact
    text.note(
        "The fractions are too long to work out, so these are decimals."
        if is_rational
        else "Fractions are shown where A and b are typed as rational numbers."
    )
    left, right = st.columns(2, gap="medium")
    with left:
        x = Table(tidy(solution.x)[:, None], A.column_labels, ["x" if solution.consistent else "x̂"])
        tables.show("solution", x, colour=ROW, digits=fit.DIGITS)
    with right:
        tables.show("projection", fit.parts_of(solution))
    if not with_matrices:
        return
    if max(A.shape) > _MOST_SQUARE:
        raise InputError(f"P and A⁺ are shown for matrices of up to {_MOST_SQUARE} rows and columns.")
    inverse, projection = dataset.cached(Subspaces.pseudoinverse_and_projection, spaces)
    with left:
        tables.show("pseudoinverse", Table(inverse, A.column_labels, A.row_labels), corner="A⁺")
    with right:
        tables.show("projection-matrix", Table(projection, A.row_labels, A.row_labels), corner="P")
