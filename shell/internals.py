"""All that reaches past Streamlit's public interface. `requirements.txt` bounds its version for this file."""

import secrets
import socket
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import Context, ContextVar
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import delta_generator, file_util, net_util, runtime
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.fragment import MemoryFragmentStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.pages_manager import PagesManager
from streamlit.runtime.scriptrunner import ScriptRunnerEvent, enqueue_message, get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_run_context import (
    SCRIPT_RUN_CONTEXT_ATTR_NAME,
    ScriptRunContext,
)
from streamlit.runtime.state import SafeSessionState, SessionState
from streamlit.runtime.uploaded_file_manager import UploadedFile
from uvicorn.protocols.http.auto import AutoHTTPProtocol

T = TypeVar("T")
IS_DETACHED = ContextVar("is_detached", default=False)
_TURN = "callbacks-lock"
_BATCH_SECONDS = 0.1
# Streamlit drops a browser for which 500 messages are waiting.
_MOST_IN_ONE_GO = 200


def keep_to_this_machine() -> None:
    """Hold uploads in memory only, and look up no address."""
    # 0 means that an upload is never moved to a temporary file.
    MultiPartParser.spool_max_size = 0
    # To judge a connection from an unknown origin, Streamlit would ask outside hosts for our address.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]


def skip_prompt_check() -> None:
    """Streamlit's first element looks for an interactive prompt, through the files of all 2,000 modules."""
    delta_generator._use_warning_has_been_displayed = True


def frontend_folder() -> Path:
    """Streamlit's `index.html`, with its scripts and fonts under `static`."""
    return Path(file_util.get_static_dir())


def finish_callbacks() -> None:
    """Let a session's callbacks run to their end, one run's after another's.

    Streamlit ends a run as soon as the next change arrives, also inside a callback, and never repeats that
    callback. A quick second click would then undo the first change.
    """
    run_callbacks: Any = SafeSessionState.on_script_will_rerun

    def uninterrupted(state: Any, *arguments: Any, **keywords: Any) -> None:
        if _TURN not in state._state:
            state._state[_TURN] = threading.Lock()
        with state._state[_TURN]:
            check = state._yield_callback
            check()
            vars(state)["_yield_callback"] = lambda: None
            try:
                run_callbacks(state, *arguments, **keywords)
            finally:
                vars(state)["_yield_callback"] = check

    SafeSessionState.on_script_will_rerun = uninterrupted  # type: ignore[assignment,method-assign]


def send_in_batches() -> None:
    """Hand a run's elements to the server's thread at its end, or else every so often.

    Streamlit hands each over as it is made. A hundred times a run, the two threads then trade the interpreter's
    lock and the server looks through every user's queue, and the browser draws half-finished pages.
    """

    def hold(session: Any, sender: Any, event: ScriptRunnerEvent, **details: Any) -> None:
        held = vars(session).setdefault("held_events", deque())
        held.append((sender, event, details))
        if event is not ScriptRunnerEvent.ENQUEUE_FORWARD_MSG:
            session._call_soon_on_event_loop(partial(hand_over, session))
        elif len(held) == 1:
            later = partial(session._event_loop.call_later, _BATCH_SECONDS, hand_over, session)
            session._call_soon_on_event_loop(later)

    def hand_over(session: Any) -> None:
        # The sender is woken once, and not for each element.
        wake, session._message_enqueued_callback = session._message_enqueued_callback, None
        try:
            while session.held_events:
                sender, event, details = session.held_events.popleft()
                session._handle_scriptrunner_event_on_event_loop(sender, event, **details)
        finally:
            session._message_enqueued_callback = wake
            wake()

    AppSession._on_scriptrunner_event = hold  # type: ignore[assignment,method-assign]


def send_in_one_go() -> None:
    """Send a session's waiting messages without a turn of the event loop between them.

    At each turn the server's thread gives up the interpreter's lock, and while another user's run is going it
    waits 5 ms to get it back. A page is about a hundred messages.
    """
    flush = AppSession.flush_browser_queue

    def send_first(session: AppSession) -> list[ForwardMsg]:
        """The messages that are left for Streamlit to send, or to find the connection closed with."""
        if not (messages := flush(session)):
            return messages
        server, sent = runtime.get_instance(), 0
        if active := server._session_mgr.get_active_session_info(session.id):
            with suppress(runtime.SessionClientDisconnectedError):
                for message in messages[:_MOST_IN_ONE_GO]:
                    server._send_message(active, message)
                    sent += 1
        return messages[sent:]

    AppSession.flush_browser_queue = send_first  # type: ignore[assignment,method-assign]


def send_without_delay() -> None:
    """Turn off Nagle's algorithm, as asyncio does for every socket but the kind that Streamlit makes.

    With it, the end of each answer waits about 40 ms for the browser to acknowledge its start.
    """
    begin: Any = AutoHTTPProtocol.connection_made

    def connection_made(protocol: Any, transport: Any) -> None:
        connection = transport.get_extra_info("socket")
        if connection.family in (socket.AF_INET, socket.AF_INET6):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        begin(protocol, transport)

    AutoHTTPProtocol.connection_made = connection_made  # type: ignore[assignment,method-assign]


def is_in_callback() -> bool:
    """Whether the run has not yet got past the controls' callbacks."""
    context = get_script_run_ctx(suppress_warning=True)
    return context is not None and not context.has_script_started


@contextmanager
def spinner() -> Iterator[Callable[[str], None]]:
    """Like `st.spinner`, it shifts no other element, but its text can change. A newer run ends this one there."""
    # Drawing anything would let the next click end a callback halfway.
    if get_script_run_ctx(suppress_warning=True) is None or is_in_callback():
        yield lambda _: None
        return
    element = Element()
    element.spinner.show_time = True
    create, clear = st._main._transient(element)

    def show(text: str) -> None:
        element.spinner.text = text
        enqueue_message(create())

    try:
        yield show
    finally:
        enqueue_message(clear())


class DetachedSession:
    """A session with no browser, so that all it draws is thrown away. Its own state begins with `entries`."""

    def __init__(self, **entries: Any) -> None:
        # Without a server, Streamlit would advise `streamlit run`.
        skip_prompt_check()
        self._state = SessionState()
        self.run(lambda: st.session_state.update(entries))

    def run(self, function: Callable[[], T]) -> T:
        """`function()`, in an empty context. Inside a run, a newer change still interrupts it."""
        thread, outer = threading.current_thread(), get_script_run_ctx(suppress_warning=True)
        check = outer.yield_check if outer and outer.has_script_started else lambda: None
        inner = ScriptRunContext(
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
            IS_DETACHED.set(True)
            inner.reset(yield_check=check)
            inner.on_script_start()
            return function()

        setattr(thread, SCRIPT_RUN_CONTEXT_ATTR_NAME, inner)
        try:
            # The container that is being drawn into is a context variable.
            return Context().run(start)
        finally:
            setattr(thread, SCRIPT_RUN_CONTEXT_ATTR_NAME, outer)
            if runtime.exists():
                runtime.get_instance().media_file_mgr.clear_session_refs(inner.session_id)


def drop_upload(file: UploadedFile) -> None:
    """Free Streamlit's own copy of an uploaded file."""
    context: Any = get_script_run_ctx()
    context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)


def drop_expired_sessions() -> None:
    """Streamlit does this only when another user leaves, and offers no public way to ask for it."""
    sessions: Any = runtime.get_instance()._session_mgr
    for _, expired in sessions._session_storage._cache.expire():
        expired.session.shutdown()
        # The server's message loop goes on referring to the last session, so that has to be emptied.
        expired.session._session_state = SessionState()
