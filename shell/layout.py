"""What surrounds every page: the sidebar, messages, the link and the report."""

import time
from collections.abc import Callable
from importlib import import_module
from types import ModuleType

import streamlit as st

from fourspaces.figures.document import browser_file

from . import assets, internals, notices, quiz, report, sidebar, tab, text
from .dataset import Unreadable
from .results import RUN_STARTED
from .session import Shown, session
from .store import STORE

PAGES = {
    "subspaces": "Subspaces",
    "svd": "SVD",
    "duality": "Duality",
    "pca": "PCA",
    "potent-null": "Potent and null",
    "data": "Data",
}
# Streamlit's named icons are fetched from another host.
_ICON = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="M0 0h7v7H0z" fill="#0a7fc2"/>
<path d="M0 9h7v7H0z" fill="#d55e00"/><path d="M9 0h7v7H9z" fill="#009e73"/>
<path d="M9 9h7v7H9z" fill="#cc79a7"/></svg>"""


def run(pages: dict[str, st.Page], page: st.Page) -> None:
    """The sidebar is drawn here, outside the page, so that its widgets stay the same ones on every page."""
    RUN_STARTED.set(time.monotonic())
    st.set_page_config(f"{page.title} · Fourspaces", _ICON, "wide", initial_sidebar_state=290)
    st.html(
        f"<style>{assets.source('page.css')}{assets.source('reading.css')}{browser_file('scene.css')}</style>"
    )
    state, path = session(), next(path for path, one in pages.items() if one is page)
    state.pages, state.page, state.shown = pages, path, Shown()
    state.is_drawn.clear()
    # In a fixed place, or the page would be rebuilt on the first click after a reload.
    with st.container():
        if not tab.resume(_module(path).EXAMPLE):
            return
    STORE.rejoin(state.key, state.workspace)
    with st.sidebar:
        dataset = sidebar.render(_module(path).EXAMPLE)
        # Fixed places, so that a message that comes and goes does not shift and rebuild what follows.
        question, footer = st.container(), st.container()
    next_page, state.next_page = state.next_page, None
    if next_page in pages and next_page != path:
        st.switch_page(pages[next_page])
    with question:
        quiz.sidebar(dataset)
    with st.container():
        notices.refusals(dataset)
        decisions = st.container()
        is_held_back = quiz.holds_back(dataset)
    if dataset.is_gone:
        notices.gone(dataset)
    elif not is_held_back:
        page.run()
        with decisions:
            notices.decisions(dataset)
    with footer:
        tab.remember(dataset)
        with st.container(horizontal=True, gap="xsmall"):
            sidebar.save_button()
            report.button(dataset)
    state.is_drawn.set()


def recover(draw: Callable[[], None]) -> bool:
    """After an error in a control's callback, which comes before anything is drawn, draw the page after all."""
    if internals.is_in_callback():
        session().refuse(text.UNEXPECTED)
        draw()
    else:
        text.problem(text.UNEXPECTED)
    return True


def body(path: str) -> Callable[[], None]:
    def run_body() -> None:
        dataset = session().dataset
        with text.input_errors():
            try:
                _module(path).render(dataset)
            except Unreadable as error:
                session().shown.decisions = []
                notices.unreadable(dataset, error)

    return run_body


def _module(path: str) -> ModuleType:
    return import_module(f"fourspaces.pages.{path.replace('-', '_')}.page")
