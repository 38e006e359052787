"""The menu beside the text box: what algebra it takes, and a matrix built from wanted subspaces."""

import streamlit as st

from fourspaces.core import InputError, Table
from fourspaces.core.linalg.answers import read_answer
from fourspaces.core.linalg.construction import matrix_with

from . import editing, text

_FORMS = """
| Type | For |
|---|---|
| `A = [1 2; 3 6]`, then `A'*A` on the next line | Named matrices. The last line is shown. |
| `*` `+` `-` `'` `^` `I` `[A b]` | Arithmetic, transpose, powers, blocks |
| `inv` `pinv` `rref` `null` `diag` | Functions of a matrix |
| `eye(3)` `ones(2, 3)` `rand(3, 2)` `randi(9, 3, 2)` | New matrices |
| `1 c; c 4` or `A - λI` | One free letter becomes a slider. |
"""


def menu() -> None:
    box = st.popover("Algebra", key="algebra", on_change="rerun")
    if not box.open:
        return
    forms, building = box.tabs(["What you can type", "Build a matrix"])
    forms.markdown(_FORMS)
    with building, st.form("wanted-spaces", border=False):
        if problem := st.session_state.pop("wanted-problem", ""):
            text.problem(problem)
        else:
            st.markdown("Give vectors that span one of its spaces, or both.")
        st.text_input("Null space", key="wanted-null", placeholder="(1, -2, 1)")
        st.text_input("Column space", key="wanted-column", placeholder="(1, 0, 1), (0, 1, 1)")
        st.form_submit_button("Build", type="primary", on_click=_build)


def _build() -> None:
    try:
        matrix = matrix_with(_vectors("wanted-null"), _vectors("wanted-column"))
    except InputError as error:
        st.session_state["wanted-problem"] = str(error)
    else:
        editing.start(editing.aligned([list(map(str, row)) for row in matrix]))
        st.session_state["algebra"] = False


def _vectors(field: str) -> Table | None:
    typed = st.session_state.get(field, "")
    vectors = read_answer(typed)
    if typed.strip() and not vectors:
        raise InputError("For the space {0}, write its zero vector in full, such as (0, 0, 0).")
    return vectors
