"""The Lesson page's sidebar: which lesson, its steps, and the words of the step on show."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st
from msgspec.structs import replace

from fourspaces.core.phrases import shorten
from fourspaces.shell import controls, opening, rendering, text, uploads
from fourspaces.shell.dataset import new_id
from fourspaces.shell.lessons.lesson import MOST_IN_A_TEXT, MOST_IN_A_TITLE, Lesson, Step, View
from fourspaces.shell.lessons.tour import TOUR
from fourspaces.shell.session import session

from .page import as_moved, chosen, due, opened

_PARTS = {"picture": "The picture", "tab": "The open tab"}


def render() -> Lesson:
    """Draw the controls, and give the lesson to show."""
    picker, steps, editor = st.container(), st.container(), st.container()
    files = uploads.receive(
        "Open a saved lesson", help="A .fourspaces file, or a data file that a step shows."
    )
    opening.open_lessons((file.name, file) for file in files)
    uploads.release(files)
    lesson = chosen()
    step = due(lesson)
    with picker, st.container(horizontal=True, gap="xsmall", wrap=False):
        _picker(lesson)
        _lesson_menu(lesson)
    with steps:
        _steps(lesson)
        _undo_button(lesson)
    if lesson is not TOUR:
        with editor:
            if step:
                _order(lesson, step)
                _words(step)
                _view(step)
            _field(st.text_input, "Title of the lesson", lesson, "title", MOST_IN_A_TITLE)
    return lesson


def _picker(lesson: Lesson) -> None:
    state = session()
    titles = controls.distinct({one.id: one.title or "Untitled" for one in [TOUR, *state.workspace.lessons]})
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
            st.button(
                "Remove this lesson", on_click=state.workspace.remove_lesson, args=(lesson,), type="tertiary"
            )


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


def _order(lesson: Lesson, step: Step) -> None:
    state, place = session(), session().step

    def put_at(new: int | None) -> None:
        """None removes it. Another tab may have done so already."""
        if step in lesson.steps:
            steps = [one for one in lesson.steps if one is not step]
            lesson.steps = steps if new is None else [*steps[:new], step, *steps[new:]]
            state.step = place if new is None else new
            state.removed_step = (lesson.id, place, step) if new is None else None

    with st.container(horizontal=True, gap="xsmall", wrap=False):
        st.button("Earlier", on_click=put_at, args=(place - 1,), disabled=not place, width="stretch")
        is_last = place == len(lesson.steps) - 1
        st.button("Later", on_click=put_at, args=(place + 1,), disabled=is_last, width="stretch")
        st.button("Remove", on_click=put_at, args=(None,), width="stretch")


def _undo_button(lesson: Lesson) -> None:
    state = session()
    if not state.removed_step or state.removed_step[0] != lesson.id:
        return
    _, place, step = state.removed_step

    def put_back() -> None:
        if step not in lesson.steps:
            lesson.steps = [*lesson.steps[:place], step, *lesson.steps[place:]]
        state.step, state.removed_step = place, None

    st.button(text.plain(f"Put back “{shorten(step.title, 24)}”"), on_click=put_back, type="tertiary")


def _words(step: Step) -> None:
    _field(st.text_input, "Title of the step", step, "title", MOST_IN_A_TITLE)
    about = "Markdown, with mathematics between dollar signs: `**bold**`, `$Ax = b$`."
    _field(st.text_area, "Text", step, "text", MOST_IN_A_TEXT, help=about, height=150)
    about = "It is asked first. The picture, the finding and the text wait until the reader reveals them."
    _field(
        st.text_area, "Question", step, "question", MOST_IN_A_TEXT, help=about, height=68, placeholder="None"
    )
    if step.question or step.answer:
        _field(st.text_area, "Answer", step, "answer", MOST_IN_A_TEXT, height=68, placeholder="None")


def _field(
    widget: Callable[..., Any], label: str, owner: Step | Lesson, name: str, most: int, **look: Any
) -> None:
    wiring = controls.tie(
        f"{name}-{owner.id}", getattr(owner, name), lambda typed: setattr(owner, name, typed[:most])
    )
    widget(label, max_chars=most, **wiring, **look)


def _view(step: Step) -> None:
    state = session()
    wiring = controls.tie(f"part-{step.id}", step.part, partial(setattr, step, "part"))
    st.segmented_control(
        "The step shows",
        list(_PARTS),
        format_func=_PARTS.__getitem__,
        required=True,
        width="stretch",
        **wiring,
    )
    offstage, last = opened(step), state.last_view

    def use(view: Callable[[], View]) -> None:
        step.view = view()

    with st.popover("Change its view", width="stretch"):
        moved = partial(as_moved, offstage)
        st.button("Start as the picture stands now", on_click=use, args=(moved,), type="tertiary")
        if last:
            words = f"Use my last view: {rendering.PAGES[last.page]}, {last.records[0].origin.name}"
            st.button(text.plain(words), on_click=use, args=(lambda: last,), type="tertiary")
