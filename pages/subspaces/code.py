"""Exact results as LaTeX or code, to copy or to save."""

import streamlit as st

from fourspaces.core.table import ExactMatrix
from fourspaces.figures import latex
from fourspaces.shell import controls, snippet, text
from fourspaces.shell.settings import Choice, Scope

_MOST_COPIED_CELLS, _MOST_COPIED = 5_000, 100_000
_EXTENSIONS = {"latex": "tex", "numpy": "py", "matlab": "m"}

LANGUAGE = Choice(
    "copy", "Language", {"latex": "LaTeX", "numpy": "numpy", "matlab": "MATLAB"}, scope=Scope.PLACE
)


def offer(name: str, matrices: dict[str, ExactMatrix]) -> None:
    """The matrices by name, with every entry and digit."""
    if max(max(len(rows), len(rows[0])) for rows in matrices.values() if rows) > latex.MOST_SHOWN:
        text.note(f"The formulas show up to {latex.MOST_SHOWN} rows and columns. The file has every entry.")
    with st.container(horizontal=True, vertical_alignment="center"):
        language = controls.buttons(LANGUAGE, label_visibility="collapsed")

        def write() -> str:
            return latex.as_code(matrices, language)

        cells = sum(len(row) for rows in matrices.values() for row in rows)
        if cells <= _MOST_COPIED_CELLS and len(code := write()) <= _MOST_COPIED:
            snippet.copy_button(code, name)
        file = f"{name}.{_EXTENSIONS[language]}"
        st.download_button("Download", write, file, "text/plain", on_click="ignore", type="tertiary")
