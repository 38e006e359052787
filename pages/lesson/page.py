"""A lesson, one step at a time. The sidebar lists its steps and edits them."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from fourspaces.shell import text
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.lessons import player
from fourspaces.shell.lessons.lesson import Lesson, Step, View
from fourspaces.shell.lessons.offstage import Offstage, copies
from fourspaces.shell.lessons.tour import TOUR
from fourspaces.shell.session import session

EXAMPLE = "rank-two"


@dataclass(frozen=True)
class Opened:
    """The step on show, on copies that the reader may move. They lack the files that were `missing`."""

    step: str
    view: View
    missing: list[str]
    offstage: Offstage


def chosen() -> Lesson:
    """The lesson that this tab has picked, or else the user's latest, or else the tour."""
    state = session()
    if state.lesson == TOUR.id:
        return TOUR
    lesson = state.workspace.find_lesson(state.lesson) or state.workspace.lesson or TOUR
    state.lesson = lesson.id
    return lesson


def due(lesson: Lesson) -> Step | None:
    state = session()
    state.step = max(0, min(state.step, len(lesson.steps) - 1))
    return lesson.steps[state.step] if lesson.steps else None


def opened(step: Step) -> Offstage:
    """A step starts as it was made whenever the reader comes to it."""
    old: Opened | None = st.session_state.get("opened-step")
    workspace = session().workspace
    missing = workspace.missing(step.view)
    if not old or (old.step, old.view, old.missing) != (step.id, step.view, missing):
        old = st.session_state["opened-step"] = Opened(
            step.id, step.view, missing, Offstage.of(step.view, workspace)
        )
    return old.offstage


def as_moved(offstage: Offstage) -> View:
    state = offstage.state
    return state.workspace.view(state.page, state.picked or state.dataset)


def render(_dataset: Dataset) -> None:
    state, lesson = session(), chosen()
    if not (step := due(lesson)):
        state.is_presenting = False
        text.finding(
            "This lesson has no steps yet.",
            note="Set up a view on any other page, and press “Add this view to the lesson” in its sidebar.",
        )
        return

    def go(place: player.Place) -> None:
        state.step = place.index

    offstage = opened(step)
    player.play(
        player.Show("lesson", lesson.id, lesson.steps, state.step, go),
        offstage,
        offstage.shown(),
        restart=partial(st.session_state.pop, "opened-step", None),
        open=partial(_open_in_app, offstage),
    )


def _open_in_app(offstage: Offstage) -> None:
    """Go on with the step's view on its own page, with every control."""
    state, view = session(), as_moved(offstage)
    datasets = copies(view, state.workspace)
    state.pick(state.workspace.add_unless_open(datasets))
    state.next_page, state.is_presenting = view.page, False
