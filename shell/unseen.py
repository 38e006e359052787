"""Runs Streamlit code with no browser behind it."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

import streamlit as st

from .internals import DetachedSession

T = TypeVar("T")
IS_UNSEEN = ContextVar("is_unseen", default=False)


class Unseen:
    """A `st.session_state` of its own, with these entries at first."""

    def __init__(self, **entries: Any) -> None:
        self._session = DetachedSession()
        self.run(lambda: st.session_state.update(entries))

    def run(self, function: Callable[[], T]) -> T:
        """`function()`, with all that it draws thrown away."""

        def unseen() -> T:
            IS_UNSEEN.set(True)
            return function()

        return self._session.run(unseen)
