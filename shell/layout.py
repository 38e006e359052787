"""What surrounds every page: the sidebar, messages, the link and the downloads."""

import time
from collections.abc import Callable

import streamlit as st

from fourspaces.pages.lesson import editor
from fourspaces.pages.lesson import sidebar as lesson_sidebar

from . import internals, notices, parameter, quiz, rendering, sidebar, tab, text
from .lessons import authoring, interactive_page, presenting
from .lessons.lesson import Lesson
from .results import RUN_STARTED
from .session import Shown, session
from .store import STORE

# Streamlit's named icons are fetched from another host.
_ICON = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="M0 0h7v7H0z" fill="#0a7fc2"/>
<path d="M0 9h7v7H0z" fill="#d55e00"/><path d="M9 0h7v7H9z" fill="#009e73"/>
<path d="M9 9h7v7H9z" fill="#cc79a7"/></svg>"""


def run(pages: dict[str, st.Page], page: st.Page) -> None:
    """The sidebar is drawn here, outside the page, so that its widgets stay the same ones on every page."""
    RUN_STARTED.set(time.monotonic())
    st.set_page_config(f"{page.title} · Fourspaces", _ICON, "wide", initial_sidebar_state=290)
    state, path = session(), next(path for path, one in pages.items() if one is page)
    # The browser's Back button leaves a presentation, and does not present the page before it.
    state.is_presenting &= path == state.page
    state.pages, state.page, state.shown = pages, path, Shown()
    state.is_drawn.clear()
    example = rendering.module_of(path).EXAMPLE
    # In a fixed place, or the page would be rebuilt on the first click after a reload.
    with st.container():
        if not tab.resume(example):
            return
    STORE.rejoin(state.key, state.workspace)
    if path != "lesson":
        # The step's copies may hold a file that is about to be removed.
        st.session_state.pop("opened-step", None)
    if state.is_presenting or state.is_embedded:
        _fill_screen(page, example)
    else:
        (_lesson if path == "lesson" else _analysis)(page, example)
    state.is_drawn.set()


def _analysis(page: st.Page, example: str) -> None:
    state = session()
    with st.sidebar:
        dataset = sidebar.render(example)
        footer = st.container(key="footer")
    _go_on()
    # Fixed places, so that a message that comes and goes does not shift and rebuild what follows.
    with st.container():
        parameter.control(dataset)
        notices.refusals(dataset)
        decisions = st.container()
        is_held_back = quiz.holds_back(dataset)
    if not is_held_back:
        page.run()
        with decisions:
            notices.decisions(dataset)
    # Taken now, because another tab may change the dataset before the page is saved.
    lesson = presenting.lesson_on_show()
    state.last_view = lesson.steps[0].view
    with footer:
        presenting.button()
        # Not a popover, which would leave the link's component out of the page while it is closed.
        with st.expander("Share, save or teach", expanded=bool(state.workspace.lessons), type="compact"):
            authoring.add_button()
            _ways_out(f"fourspaces-{state.page}", lesson)
            quiz.toggle(dataset)
        authoring.tour_link()


def _lesson(page: st.Page, example: str) -> None:
    with st.sidebar:
        lesson, room = lesson_sidebar.render()
        footer = st.container(key="footer")
    _go_on()
    with st.container():
        notices.refusals(session().settle_on(example))
    page.run()
    with room:
        editor.render(lesson)
    with footer:
        _ways_out("lesson", lesson)


def _fill_screen(page: st.Page, example: str) -> None:
    state = session()
    state.settle_on(example)
    _go_on()
    with st.container():
        notices.refusals(state.dataset)
    if state.page == "lesson":
        page.run()
    else:
        presenting.present()
    # A course page's frame leaves no trace in its reader's own workspace.
    if not state.is_embedded:
        with st.container(key="behind"):
            tab.remember(state.dataset)


def _go_on() -> None:
    state = session()
    next_page, state.next_page = state.next_page, None
    if next_page in state.pages and next_page != state.page:
        state.page = next_page
        st.switch_page(state.pages[next_page])


def _ways_out(name: str, lesson: Lesson) -> None:
    tab.remember(session().dataset)
    sidebar.save_button()
    if lesson.steps:
        interactive_page.button(name, lesson)


def recover(draw: Callable[[], None]) -> bool:
    """After an error in a control's callback, which comes before anything is drawn, draw the page after all."""
    if internals.is_in_callback():
        session().refuse(text.UNEXPECTED)
        draw()
    else:
        text.problem(text.UNEXPECTED)
    return True
