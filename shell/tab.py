"""What the browser keeps for a tab, and how a new session finds its way back with it.

Streamlit starts a new session on a reload and after a lost connection, and then reports the address that the
tab first opened. So a browser that has been here before is asked for its workspace's key and its present address.
"""

from contextlib import suppress
from urllib.parse import parse_qsl, urlencode

import msgspec
import streamlit as st

from fourspaces.core import InputError

from . import components, links, opening, saving, text
from .dataset import Dataset
from .session import session
from .store import STORE

# It says only that there is something to ask for, so that a newcomer is not kept waiting.
_COOKIE = "fourspaces-visited"
# Streamlit's own, which say how the page is framed and not what it shows.
_FRAMING = ("embed", "embed_options")
_HTML = """
<button class="fs-plain"></button>
<input class="fs-number" style="width: 100%; margin-top: 4px" aria-label="Link" readonly hidden>
"""


class Memory(msgspec.Struct):
    """What `recall.js` answers. `dataset` is set if the tab still has the address that it was left with."""

    query: str
    key: str | None = None
    workspace: str | None = None
    dataset: str | None = None
    # Text in the matrix box that was not applied
    draft: str | None = None
    # As in `Session`
    unsaved: dict[str, str] = {}


def resume(example: str) -> bool:
    """Find a new session's workspace and dataset. False while the browser has yet to answer."""
    state = session()
    if state.key:
        return True
    state.is_embedded = bool(st.context.is_embedded)
    is_known = st.context.cookies.get(_COOKIE) == "1" and not state.is_embedded
    memory = _recall() if is_known else Memory(urlencode(st.query_params.to_dict()))
    if memory is None:
        return False
    given = dict(parse_qsl(memory.query.removeprefix("?"), keep_blank_values=True))
    given = {name: value for name, value in given.items() if name not in _FRAMING}
    playing = {name: given.pop(name) for name in links.PLAYING if name in given}
    key, state.workspace, is_new = STORE.open(memory.key)
    if is_new and memory.workspace:
        with suppress(InputError):
            state.workspace.latest = saving.merge(saving.decode(memory.workspace), {}, state.workspace)
    state.picked = state.workspace.latest
    opening.open_start_file()
    if left_on := state.workspace.find(memory.dataset):
        state.picked, state.next_page = left_on, None
    elif given:
        state.next_page = None
        links.open_link(given, example)
    if memory.dataset and memory.draft and memory.draft != state.settle_on(example).text:
        state.keep().draft = memory.draft
    links.open_playing(playing)
    state.key, state.unsaved = key, memory.unsaved
    return True


def remember(dataset: Dataset) -> None:
    """Put the link in the address bar and on its button, and leave the browser what it needs to come back."""
    state, query, reason = session(), "", ""
    try:
        query = links.of_lesson() if state.page == "lesson" else links.query_of(dataset)
    except links.NoLink as refusal:
        reason = str(refusal)
    data = {
        # Streamlit clears the address on a change of page, and only new data makes the component put it back.
        "page": state.page,
        "link": query,
        # A page's own example stays out of the address bar, or reloading would count as picking it.
        "query": links.with_playing(query if state.picked and state.page != "lesson" else ""),
        "key": state.key,
        "dataset": dataset.id,
        "step": state.step,
        "workspace": saving.for_browser(state.workspace),
        "copies": (st.session_state.get("tab") or {}).get("copies", 0),
    }
    components.mount(
        "tab", _HTML, key="tab", data=data, on_copies_change=lambda: None, on_refreshed_change=lambda: None
    )
    if reason:
        text.aside(reason)


def _recall() -> Memory | None:
    answer = components.mount("recall", key=f"recall-{id(session())}", on_memory_change=lambda: None).get(
        "memory"
    )
    return None if answer is None else msgspec.convert(answer, Memory)
