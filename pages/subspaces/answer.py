"""A student's basis, checked."""

import streamlit as st

from fourspaces.core.linalg.answers import Verdict, check_basis, read_answer
from fourspaces.core.linalg.subspaces import SpaceName, Subspaces
from fourspaces.figures.style import SPACE_TITLES
from fourspaces.shell import controls, text
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.settings import Choice, Scope, Text

SPACE = Choice("space", "My basis is for the", SPACE_TITLES, scope=Scope.PLACE)
ANSWERS = tuple(
    Text(
        f"my-{name.replace('_', '-')}",
        f"My basis for the {title}",
        about="vectors, such as `(1,0,2),(0,1,3)`",
    )
    for name, title in SPACE_TITLES.items()
)


def render(dataset: Dataset, spaces: Subspaces) -> None:
    name = controls.buttons(SPACE)
    setting = dict(zip(SPACE_TITLES, ANSWERS, strict=True))[name]
    with st.container(width=520):
        hint = "One vector to a line, such as (1, -2, 1/3).\nWrite {0} if the space holds only 0."
        typed = controls.entry(setting, lines=3, placeholder=hint, label_visibility="collapsed")
        # Leaving the field applies it, so the button has only to take the focus.
        if st.button("Check", type="primary") and not typed.strip():
            text.aside("Write your vectors first, or {0}.")
        if typed.strip():
            verdict = dataset.cached(_verdict, spaces, name, typed)
            (st.success if verdict.kind == "right" else st.warning)(verdict.reason)


def _verdict(spaces: Subspaces, name: SpaceName, typed: str) -> Verdict:
    return check_basis(spaces, name, read_answer(typed))
