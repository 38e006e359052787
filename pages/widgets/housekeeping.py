"""The server's upkeep: it keeps to itself, and gives back the memory of users who have left."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import streamlit as st
from streamlit import net_util, runtime
from streamlit.runtime.state import SessionState

_SWEEP_SECONDS = 10


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    # To judge a connection from an unknown origin, Streamlit would ask an outside service for our address.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    # The libraries' own objects stay for good, and need not be searched again in every sweep.
    gc.freeze()
    sweeper = asyncio.create_task(_sweep())
    yield
    sweeper.cancel()


async def _sweep() -> None:
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        _drop_expired_sessions()
        gc.collect()


def _drop_expired_sessions() -> None:
    """Streamlit does this only when another user leaves, and offers no public way to ask for it."""
    sessions: Any = runtime.get_instance()._session_mgr
    for _, expired in sessions._session_storage._cache.expire():
        expired.session.shutdown()
        # The server's message loop goes on referring to the last session, so that has to be emptied.
        expired.session._session_state = SessionState()
