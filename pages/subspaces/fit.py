"""Least squares as a fit: points to drag, or one column of a table from the others."""

from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fourspaces.core import InputError, Table, solve
from fourspaces.core.linalg.answers import read_answer
from fourspaces.core.linalg.fitting import Regression, fitting_matrix, points_of, powers, regress
from fourspaces.core.linalg.snapping import rounded_entries
from fourspaces.core.linalg.solve import Solution
from fourspaces.core.linalg.subspaces import Subspaces
from fourspaces.core.phrases import counted, listing, percent
from fourspaces.figures import fitting, latex
from fourspaces.figures.numbers import number
from fourspaces.figures.style import COLUMN, LEFT_NULL, ROW
from fourspaces.shell import controls, editing, scene, tables, text
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.origins import Typed
from fourspaces.shell.scene import Move
from fourspaces.shell.session import session
from fourspaces.shell.settings import Choice, Names, Switch

from . import vectors
from .vectors import TRANSPOSE, B

DIGITS = 10
_MOST_POINTS = 100
_MOST_OFFERED = 2_000
_CURVES = {1: "Line", 2: "Parabola"}

RESPONSE = Names(
    "response",
    "b is the column",
    "columns",
    about="one column, which the others are to fit",
    of_samples=False,
)
PREDICTORS = Names(
    "predictors", "Columns of A", "columns", about="by default, every measurement but b", of_samples=False
)
INTERCEPT = Switch("intercept", "Intercept", True, about="adds a column of ones")
DEGREE = Choice("degree", "Curve", _CURVES, about="of the fit to one column")


def render(dataset: Dataset, spaces: Subspaces, bar: DeltaGenerator) -> None:
    """`bar` is the row of controls above."""
    A = spaces.table
    is_typed = editing.bare_entries(A) and A.shape[0] <= _MOST_POINTS and not TRANSPOSE.get()
    if is_typed and not RESPONSE.text and (t := dataset.cached(points_of, A)):
        _points(dataset, spaces, t, bar)
        return
    # What is to be fitted is often the very column that stands apart from the measurements.
    table = dataset.as_given.table
    with (row := st.container(horizontal=True, vertical_alignment="bottom")):
        response = _response(table)
    if response is not None:
        with row:
            columns, intercept, is_squared = _model(table, response, dataset.table)
        fit = dataset.cached(regress, table, response, columns, intercept, is_squared, doing="Fitting…")
        _regression(fit, table.column_name(response), int(intercept) if len(columns) == 1 else None)
        return
    with row:
        st.button("Or start from four points to drag", on_click=_start)
    text.note(
        "Choose the column that the others are to fit. A matrix with the columns 1, t is drawn as points."
    )


def parts_of(solution: Solution) -> Table:
    parts = [solution.b.values.ravel(), solution.projection, solution.residual]
    return Table(np.column_stack(parts), solution.table.row_labels, ["b", "p", "e"])


def _points(dataset: Dataset, spaces: Subspaces, t: Table, bar: DeltaGenerator) -> None:
    A, b = spaces.table, vectors.right_side(dataset, spaces)
    degree, times, heights = A.shape[1] - 1, entries_of(t), entries_of(b)
    typed = ", ".join(f"({time}, {height})" for time, height in zip(times, heights, strict=True))
    with bar:
        wiring = controls.tie("curve", degree, lambda chosen: _redraw(t, chosen, heights))
        st.segmented_control(
            "Curve",
            list(_CURVES),
            format_func=_CURVES.__getitem__,
            required=True,
            label_visibility="collapsed",
            **wiring,
        )
        wiring = controls.tie("points", typed, partial(_retype, degree))
        st.text_input("Points (t, b)", label_visibility="collapsed", width=280, **wiring)
    solution = dataset.cached(solve, spaces, b)
    if exact := solution.exact:
        text.formulas(
            latex.coloured(rf"b \approx {latex.curve(exact.shortest)}", COLUMN),
            latex.coloured(rf"\quad \|e\|^2 = {latex.fraction(exact.squared_error)}", LEFT_NULL),
        )
    text.note(
        "" if B.text else "These heights are an example. ",
        "Drag a point up or down, or edit the list. " if len(heights) <= fitting.MOST_HANDLES else "",
        "The heights are b, the curve's heights p, and ",
        ("the errors e", LEFT_NULL),
        " have the least sum of squares.",
        " Too few different t leave many best curves; this is the one with the shortest x̂."
        if spaces.null.dim
        else "",
    )
    values = b.values[:, 0]

    def move(index: int, move: Move) -> None:
        # Two points can be dropped within one run, so the other heights are read again.
        now = entries_of(vectors.right_side(dataset, spaces))
        now[index : index + 1] = rounded_entries(move.point[1:], fitting.height_step(values))
        B.store(now)

    scene.show(
        fitting.points_scene(A.values, values, dataset.cached(fitting_matrix, A)),
        on_move={fitting.handle_name(index): partial(move, index) for index in range(len(values))},
    )


def entries_of(vector: Table) -> list[str]:
    """As they were typed, if they were."""
    return [str(entry) for row in vector.entries or vector.values.tolist() for entry in row]


def _start() -> None:
    state = session()
    editing.start("1 0\n1 1\n1 3\n1 4").settings.setdefault(state.page, {}).update(b="0;8;8;20", view="b")


def _retype(degree: int, typed: str) -> None:
    try:
        points = read_answer(typed)
        if not points or points.shape[1] != 2 or not points.exact or points.shape[0] > _MOST_POINTS:
            raise InputError(
                f"Write up to {_MOST_POINTS} points as pairs of rational numbers: (0, 1), (2, 3/2)."
            )
        t, b = (points.take_columns(np.array([k])) for k in (0, 1))
        _redraw(t, degree, entries_of(b))
    except InputError as error:
        session().refuse(str(error))


def _redraw(t: Table, degree: int, heights: list[str]) -> None:
    """Make A the columns 1, t, … and b these heights."""
    exact = powers(t, degree).exact or []
    rows = [["1", time, *map(str, row[2:])] for time, row in zip(entries_of(t), exact, strict=True)]
    state = session()
    edited = editing.edit(Dataset(Typed(editing.aligned(rows))))
    B.holder(state, edited, state.page)[B.name] = ";".join(heights)


def _response(table: Table) -> int | None:
    chosen = next(iter(RESPONSE.get(skip_unknown=True)), None)
    offered = {*range(min(table.shape[1], _MOST_OFFERED)), *([] if chosen is None else [chosen])}
    names = controls.distinct({column: table.column_name(column) for column in sorted(offered)})
    columns = {name: column for column, name in names.items()}

    def store(name: str | None) -> None:
        RESPONSE.set(None) if name is None else RESPONSE.choose([columns[name]])

    wiring = controls.tie(RESPONSE.name, None if chosen is None else names[chosen], store, columns)
    st.selectbox(RESPONSE.label, list(columns), None, placeholder="Choose a column", width=220, **wiring)
    return chosen


def _model(table: Table, response: int, measurements: Table) -> tuple[list[int], bool, bool]:
    """A's columns, whether it has an intercept, and whether it has a square."""
    others = [column for column in range(table.shape[1]) if column != response]
    measured = {*(measurements.column_labels or ())}
    usual = [column for column in others if table.column_name(column) in measured] or others
    chosen = controls.names(PREDICTORS.given(default=usual))
    intercept = controls.toggle(INTERCEPT)
    columns = [column for column in chosen() if column != response]
    return (
        columns,
        intercept,
        len(columns) == 1 and controls.buttons(DEGREE, label_visibility="collapsed") == 2,
    )


def _regression(fit: Regression, name: str, predictor: int | None) -> None:
    solution, (rows, columns) = fit.solution, fit.solution.table.shape
    whole = "variance" if fit.centre else "sum of squares"
    text.verdict(
        f"The fit explains {percent(fit.explained, 2)} of the {whole} of {name}, and ",
        (f"the error has length {number(fit.missed)}", LEFT_NULL),
        ".",
    )
    text.note(
        f"Here A is {rows:,} × {columns:,}, made of the columns chosen. ",
        f"Left out: {counted(fit.left_out, 'row')} with gaps. " if fit.left_out else "",
        f"{fitting.MOST_POINTS:,} of the rows are drawn." if rows > fitting.MOST_POINTS else "",
    )
    if fit.dependent:
        st.warning(
            text.plain(
                f"A's columns are dependent ({listing(fit.dependent)}), so other coefficients fit just as well. "
                "Leave one of these out."
            )
        )
    scene.show(fitting.regression_scene(fit, name, predictor))
    left, right = st.columns(2, gap="medium")
    with left:
        x = Table(fit.coefficients[:, None], solution.table.column_labels, ["coefficient, x̂"])
        tables.show("coefficients", x, colour=ROW, digits=DIGITS)
        if exact := solution.exact:
            text.formulas(rf"\hat x = {latex.columns([exact.shortest])}")
    with right:
        tables.show("fit", parts_of(solution))
