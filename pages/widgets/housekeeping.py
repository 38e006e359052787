"""Gives back the memory of users who have left."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import streamlit as st
from streamlit import runtime

_SWEEP_SECONDS = 10


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    # The libraries' own objects stay for good, and need not be searched again in every sweep.
    gc.freeze()
    sweeper = asyncio.create_task(_sweep())
    yield
    sweeper.cancel()


async def _sweep() -> None:
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        # Streamlit drops an expired session only when another user leaves, so the last ones would stay.
        sessions: Any = runtime.get_instance()._session_mgr
        sessions._session_storage._cache.expire()
        gc.collect()
