"""Questions that stand in for a result, and the buttons that answer them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from fourspaces.core import InputError
from fourspaces.core.phrases import shorten
from fourspaces.shell import text

Actions = Mapping[str, Callable[[], Any]]


class Open(InputError):
    """Something that only the user can settle. `draw` gives a button for each of `answers`."""

    def __init__(self, prompt: str, note: str, answers: Actions) -> None:
        super().__init__(prompt)
        self.note, self.draw = note, partial(buttons, "answer", answers, False)


def buttons(name: str, actions: Actions, is_primary: bool = True, most: int | None = None) -> None:
    """A button for each label, which may hold a user's names."""
    if not actions:
        return
    with st.container(horizontal=True):
        for place, (label, action) in enumerate(list(actions.items())[:most]):
            kind: Any = "primary" if is_primary else "secondary"
            st.button(text.plain(shorten(label, 90)), f"{name}-{place}", on_click=action, type=kind)
