"""The way from a page to the lessons: adding its view to one, and the offer of the tour."""

import streamlit as st

from .. import rendering, text
from ..session import session
from ..settings import Scope, Switch
from .lesson import MOST_IN_A_TITLE, MOST_STEPS, Lesson, Step, View

ASK = Switch(
    "ask",
    "Ask its question first",
    about="hides an example's picture behind its question",
    scope=Scope.WORKSPACE,
)


def step_on_show() -> Step:
    """With its example's question, if the user has chosen to be asked."""
    state = session()
    view = state.workspace.view(state.page, state.dataset)
    if (example := state.dataset.example) and ASK.get():
        return Step(view, title_of(view), question=example.question, answer=example.answer)
    return Step(view, title_of(view))


def title_of(view: View) -> str:
    """The page and the matrix."""
    return f"{rendering.PAGES[view.page]}: {view.records[0].dataset({}).title}"[:MOST_IN_A_TITLE]


def add_button() -> None:
    st.button(
        "Add this view to the lesson",
        on_click=lambda: add(step_on_show()),
        type="tertiary",
        help="A lesson is a list of views with your own words. You write them on the Lesson page.",
    )


def add(step: Step) -> None:
    """Put it at the end of the lesson that the user is working on, or of a new one."""
    state = session()
    workspace = state.workspace
    lesson = workspace.lesson or workspace.add_lesson(Lesson())
    if len(lesson.steps) >= MOST_STEPS:
        state.refuse(f"A lesson has at most {MOST_STEPS} steps. Start another on the Lesson page.")
        return
    lesson.steps = [*lesson.steps, step]
    state.lesson, state.step = lesson.id, len(lesson.steps) - 1
    st.toast(
        text.plain(
            f"This is step {len(lesson.steps)} of “{lesson.title}”. Write its text on the Lesson page."
        )
    )


def tour_link() -> None:
    """For someone who has opened nothing yet."""
    state = session()
    if not state.workspace.datasets and not state.workspace.lessons:
        st.page_link(state.pages["lesson"], label="New to this? Take the tour")
