"""The view on show as a lesson of its own: presented, embedded or saved as a page."""

import streamlit as st

from .. import quiz
from ..session import session
from . import player
from .authoring import step_on_show
from .lesson import Lesson, Step
from .offstage import Offstage


def lesson_on_show() -> Lesson:
    step = step_on_show()
    return Lesson(step.title, [step])


def button() -> None:
    def start() -> None:
        session().is_presenting, session().part = True, "picture"

    about = "Full screen, in large type. Arrow keys step on, and Esc leaves."
    st.button("Present", on_click=start, help=about, type="tertiary")


def present() -> None:
    """The page's picture and then its open tab, in place of the page."""
    state = session()
    offstage = st.session_state.setdefault("presented", Offstage(state))
    shown = offstage.shown()
    steps = lesson_on_show().steps
    if state.revealed == state.dataset.id:
        steps[0].question = ""
    if shown.tab:
        steps.append(Step(steps[0].view, shown.tab.title, part="tab"))

    def go(place: player.Place) -> None:
        state.part = "tab" if place.index else "picture"
        quiz.note_reveal(place)

    index = len(steps) - 1 if state.part == "tab" else 0
    player.play(player.Show("view", state.dataset.id, steps, index, go), offstage, shown)
