"""Questions that stand in for a result, and the buttons that answer them."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from fourspaces.core import InputError
from fourspaces.core.phrases import shorten
from fourspaces.shell import text


class Open(InputError):
    """Something that only the user can settle. `answers` draws the buttons."""

    def __init__(self, prompt: str, note: str, answers: Callable[[], None]) -> None:
        super().__init__(prompt)
        self.note, self.answers = note, answers


def buttons(
    name: str, actions: dict[str, Callable[[], Any]], is_primary: bool = True, most: int | None = None
) -> None:
    """A button for each label, which may hold a user's names."""
    if not actions:
        return
    with st.container(horizontal=True):
        for place, (label, action) in enumerate(list(actions.items())[:most]):
            kind: Any = "primary" if is_primary else "secondary"
            st.button(text.plain(shorten(label, 90)), f"{name}-{place}", on_click=action, type=kind)
