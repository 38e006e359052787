"""Runs Streamlit code with no browser behind it. Like `internals`, this reaches past the public interface."""

import contextvars
import secrets
import threading
from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st
from streamlit import runtime
from streamlit.runtime.fragment import MemoryFragmentStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.pages_manager import PagesManager
from streamlit.runtime.scriptrunner_utils import script_run_context as contexts
from streamlit.runtime.state import SafeSessionState, SessionState

T = TypeVar("T")
IS_UNSEEN = contextvars.ContextVar("is_unseen", default=False)


class Unseen:
    """A `st.session_state` of its own, with these entries at first."""

    def __init__(self, **entries: Any) -> None:
        self._state = SessionState()
        self.run(lambda: st.session_state.update(entries))

    def run(self, function: Callable[[], T]) -> T:
        """`function()`, with all that it draws thrown away. Inside a run, a newer change still interrupts it."""
        thread, outer = threading.current_thread(), contexts.get_script_run_ctx(suppress_warning=True)
        check = outer.yield_check if outer and outer.has_script_started else lambda: None
        inner = contexts.ScriptRunContext(
            session_id=secrets.token_hex(16),
            _enqueue=lambda _: check(),
            query_string="",
            session_state=SafeSessionState(self._state, lambda: None),
            uploaded_file_mgr=MemoryUploadedFileManager(""),
            main_script_path=__file__,
            user_info={},
            fragment_storage=MemoryFragmentStorage(),
            pages_manager=PagesManager(__file__, disable_pages_directory=True),
        )

        def start() -> T:
            IS_UNSEEN.set(True)
            inner.reset(yield_check=check)
            inner.on_script_start()
            return function()

        setattr(thread, contexts.SCRIPT_RUN_CONTEXT_ATTR_NAME, inner)
        try:
            # The container that is being drawn into is a context variable.
            return contextvars.Context().run(start)
        finally:
            setattr(thread, contexts.SCRIPT_RUN_CONTEXT_ATTR_NAME, outer)
            if runtime.exists():
                runtime.get_instance().media_file_mgr.clear_session_refs(inner.session_id)
