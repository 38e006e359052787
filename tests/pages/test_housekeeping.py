import asyncio
import gc
import time
import types
import weakref
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import MagicMock

from streamlit import net_util, runtime
from streamlit.runtime.memory_session_storage import MemorySessionStorage
from streamlit.runtime.session_manager import SessionInfo
from streamlit.runtime.state import SessionState
from streamlit.runtime.websocket_session_manager import WebsocketSessionManager
from streamlit.web.server.server_util import is_url_from_allowed_origins

from pages.widgets import housekeeping
from pages.widgets.dataset import from_text


def run_server_for(seconds, monkeypatch, meanwhile=lambda: None):
    monkeypatch.setattr(housekeeping, "_SWEEP_SECONDS", 0.01)

    async def serve():
        async with housekeeping.lifespan(None):
            gc.unfreeze()
            await asyncio.sleep(seconds)
            return meanwhile()

    # Playwright keeps an event loop running in the main thread.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, serve()).result()


def test_an_unknown_origin_is_refused_without_asking_another_host(monkeypatch):
    lookup = MagicMock()
    monkeypatch.setattr(net_util, "get_external_ip", lookup)
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: None)
    assert not run_server_for(0, monkeypatch, lambda: is_url_from_allowed_origins("http://elsewhere.invalid"))
    lookup.assert_not_called()


def test_the_data_of_the_last_user_to_leave_is_freed(monkeypatch):
    storage = MemorySessionStorage(ttl_seconds=0.01)
    sessions = WebsocketSessionManager(storage, MagicMock(), MagicMock(), None)
    monkeypatch.setattr(runtime, "get_instance", lambda: types.SimpleNamespace(_session_mgr=sessions))
    left = MagicMock(id="left", _session_state=SessionState())
    left._session_state["data"] = from_text("1 2; 3 4")
    data = weakref.ref(left._session_state["data"])
    storage.save(SessionInfo(None, left))
    time.sleep(0.02)
    run_server_for(0.1, monkeypatch)
    assert data() is None
    left.shutdown.assert_called_once()
