"""The server's start and upkeep: it says where it is, keeps a reader ready, and gives back memory."""

import asyncio
import gc
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from types import ModuleType

import streamlit as st

from . import internals

_SWEEP_SECONDS = 10
# Of all time. A collection holds up every user, and with hundreds of them takes a tenth of a second.
_COLLECTING_SHARE = 0.002
# Python itself collects only young objects, and leaves the full collections to the sweep.
_COLLECTING_THRESHOLDS = (2_000, 10, 2**30)
# A reader takes a second of the processor to start, which the first picture needs more.
_FIRST_READER_SECONDS = 4


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    internals.keep_to_this_machine()
    internals.skip_prompt_check()
    internals.finish_callbacks()
    internals.send_in_batches()
    internals.send_in_one_go()
    internals.send_without_delay()
    print("\nFourspaces is running. Open it in a browser:", *addresses(), sep="\n  ", end="\n\n", flush=True)
    sweeper = asyncio.create_task(_sweep())
    yield
    sweeper.cancel()


def load_app() -> ModuleType:
    """The module `layout`, and with it most of the app and its libraries.

    The server listens first and imports these meanwhile, so that a browser can already load Streamlit's script.
    Threads that import the same libraries in different orders can break each other, so all come in through here.
    """
    # Streamlit would import it in the middle of the first run.
    import_module("pandas")
    return import_module(f"{__package__}.layout")


def addresses() -> list[str]:
    """Where the app can be opened. Streamlit's own message would look up the outside address first."""
    address, port, path = (st.get_option(f"server.{name}") for name in ("address", "port", "baseUrlPath"))
    hosts = st.get_option("server.allowedHosts") if address in ("0.0.0.0", "::") else [address]
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    return [f"{scheme}://{host}:{port}/{path.strip('/')}".rstrip("/") for host in hosts]


async def _sweep() -> None:
    # The libraries' own objects stay for good, and need not be searched for garbage, now or in any sweep.
    gc.disable()
    await asyncio.to_thread(load_app)
    gc.freeze()
    gc.set_threshold(*_COLLECTING_THRESHOLDS)
    gc.enable()
    from fourspaces.core.readers.processes import POOL

    from .store import STORE

    await asyncio.sleep(0 if "FOURSPACES_FILE" in os.environ else _FIRST_READER_SECONDS)
    next_collection = 0.0
    while True:
        await asyncio.to_thread(POOL.tidy)
        await asyncio.sleep(_SWEEP_SECONDS)
        internals.drop_expired_sessions()
        await asyncio.to_thread(STORE.tidy)
        if time.monotonic() > next_collection:
            start = time.thread_time()
            gc.collect()
            next_collection = time.monotonic() + (time.thread_time() - start) / _COLLECTING_SHARE
