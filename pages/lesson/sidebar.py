"""The Lesson page's sidebar: which lesson, and which of its steps."""

from functools import partial

import streamlit as st
from msgspec.structs import replace
from streamlit.delta_generator import DeltaGenerator

from fourspaces.core.readers.tables.labels import number_repeats
from fourspaces.shell import controls, opening, text, uploads
from fourspaces.shell.dataset import new_id
from fourspaces.shell.lessons.lesson import MOST_IN_A_TITLE, Lesson
from fourspaces.shell.lessons.tour import TOUR
from fourspaces.shell.session import session

from . import edits
from .page import chosen, due


def render() -> tuple[Lesson, DeltaGenerator]:
    """Draw the controls. Gives the lesson to show, and the room that is left for its editor."""
    picker, steps, editor = st.container(), st.container(), st.container()
    files = uploads.receive(
        "Open a saved lesson", help="A .fourspaces file, or a data file that a step shows."
    )
    opening.open_lessons((file.name, file) for file in files)
    uploads.release(files)
    lesson = chosen()
    due(lesson)
    if lesson is not TOUR:
        edits.write_unsaved(lesson)
    with picker, st.container(horizontal=True, gap="xsmall", wrap=False):
        _picker(lesson)
        _lesson_menu(lesson)
    with steps:
        _steps(lesson)
        _undo_button(lesson)
    return lesson, editor


def _picker(lesson: Lesson) -> None:
    state = session()
    given = {one.id: one.title or "Untitled" for one in [TOUR, *state.workspace.lessons]}
    titles = dict(zip(given, number_repeats(list(given.values()), []), strict=True))
    ids = {title: id for id, title in titles.items()}
    wiring = controls.tie("lesson", titles[lesson.id], lambda title: state.open_lesson(ids[title]), ids)
    st.selectbox("Lesson", list(ids), label_visibility="collapsed", **wiring)


def _lesson_menu(lesson: Lesson) -> None:
    state = session()

    def start(new: Lesson) -> None:
        state.open_lesson(state.workspace.add_lesson(new).id)

    def copy() -> None:
        title = f"Copy of {lesson.title}"[:MOST_IN_A_TITLE]
        start(Lesson(title, [replace(step, id=new_id()) for step in lesson.steps]))

    with st.popover("More", key=f"more-{lesson.id}"):
        st.button("Start a new lesson", on_click=lambda: start(Lesson()), type="tertiary")
        st.button("Edit a copy of this lesson", on_click=copy, type="tertiary")
        if lesson is not TOUR:
            st.button("Remove this lesson", on_click=edits.remove_lesson, args=(lesson,), type="tertiary")


def _steps(lesson: Lesson) -> None:
    state = session()
    labels = [text.plain(f"{number}. {step.title}") for number, step in enumerate(lesson.steps, 1)]
    if labels:
        wiring = controls.tie("lesson-step", state.step, partial(setattr, state, "step"), labels)
        with st.container(key="tour-steps" if lesson is TOUR else "workspace"):
            st.radio(
                "Steps",
                range(len(labels)),
                format_func=labels.__getitem__,
                label_visibility="collapsed",
                width="stretch",
                **wiring,
            )


def _undo_button(lesson: Lesson) -> None:
    undos = session().workspace.undos
    # It keeps its row while a lesson is edited, or a click that leaves a field would land beside its button.
    if undos or lesson is not TOUR:
        label = text.plain(f"Undo {undos[-1].what}") if undos else "Undo"
        st.button(label, on_click=edits.undo, args=undos[-1:], disabled=not undos, type="tertiary")
