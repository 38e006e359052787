"""The sidebar's controls for the step on show: its place, its words and its view."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from fourspaces.shell import controls, text
from fourspaces.shell.lessons.authoring import title_of
from fourspaces.shell.lessons.lesson import Lesson, Step
from fourspaces.shell.lessons.tour import TOUR
from fourspaces.shell.session import session

from . import edits
from .page import as_moved, due, opened


def render(lesson: Lesson) -> None:
    """After the page, whose run finds the name of the step's tab."""
    if lesson is not TOUR:
        if step := due(lesson):
            _order(lesson, step)
            _words(lesson, step)
            _part(step)
            _view(lesson, step)
        _field(st.text_input, "Title of the lesson", lesson, lesson, "title")


def _order(lesson: Lesson, step: Step) -> None:
    place, move = session().step, partial(edits.move, lesson, step)
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        st.button("Earlier", on_click=move, args=(place - 1,), disabled=not place, width="stretch")
        is_last = place == len(lesson.steps) - 1
        st.button("Later", on_click=move, args=(place + 1,), disabled=is_last, width="stretch")
        st.button("Remove", on_click=edits.remove_step, args=(lesson, step), width="stretch")


def _words(lesson: Lesson, step: Step) -> None:
    _field(st.text_input, "Title of the step", lesson, step, "title")
    about = "Markdown, with mathematics between dollar signs: `**bold**`, `$Ax = b$`."
    _field(st.text_area, "Text", lesson, step, "text", help=about, height=150)
    about = "It is asked first. The picture, the finding and the text wait until the reader reveals them."
    _field(st.text_area, "Question", lesson, step, "question", help=about, height=68, placeholder="None")
    if step.question or step.answer:
        _field(st.text_area, "Answer", lesson, step, "answer", height=68, placeholder="None")


def _field(
    widget: Callable[..., Any], label: str, lesson: Lesson, owner: Step | Lesson, name: str, **look: Any
) -> None:
    field, most = edits.field_of(owner, name), edits.MOST_CHARACTERS[name]
    words = session().unsaved.get(field, getattr(owner, name))
    # With `max_chars`, the browser would ignore a longer paste without a word.
    widget(label, **controls.tie(field, words, partial(edits.write, lesson, owner, name)), **look)
    if len(words) > most:
        st.error(f"This has {len(words):,} characters, and is not in the lesson yet. Shorten it to {most:,}.")


def _part(step: Step) -> None:
    if tab := opened(step).state.shown.tab:
        parts = {"picture": "The picture", "tab": text.plain(tab.title)}
        st.segmented_control(
            "The step shows",
            list(parts),
            format_func=parts.__getitem__,
            required=True,
            width="stretch",
            **controls.tie(f"part-{step.id}", step.part, partial(setattr, step, "part"), parts),
        )


def _view(lesson: Lesson, step: Step) -> None:
    offstage, last = opened(step), session().last_view
    use = partial(edits.change_view, lesson, step)
    with st.popover("Change its view", width="stretch"):
        st.button(
            "Start as the picture stands now", on_click=lambda: use(as_moved(offstage)), type="tertiary"
        )
        if last:
            words = text.plain(f"Use my last view ({title_of(last)})")
            st.button(words, on_click=use, args=(last,), type="tertiary")
