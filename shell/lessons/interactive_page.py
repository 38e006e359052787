"""A view or a lesson as one HTML file that needs no server."""

import html
import math
from functools import partial

import streamlit as st
from msgspec.structs import replace

from fourspaces.core.phrases import listing
from fourspaces.figures.document import deck_to_html
from fourspaces.figures.player import Deck, Figure, Slide
from fourspaces.figures.scene import Scene

from .. import assets, parameter, rendering, text
from ..session import Shown, session
from ..workspace import Workspace
from . import slides
from .lesson import Lesson, Step
from .offstage import Offstage

_LABEL = "Save as interactive page"
# The file holds a slide for each.
_MOST_STOPS = 41


def button(name: str, lesson: Lesson) -> None:
    """Saves the lesson as `name`.html."""
    state = session()
    private, missing = privacy_note(lesson), _missing_note(lesson, state.workspace)
    state.shown.lesson = lesson

    def write() -> str:
        # The click may also have changed something, by leaving a field.
        state.wait_until_drawn()
        return as_html(state.shown.lesson or lesson, state.workspace)

    download = partial(
        st.download_button,
        data=write,
        file_name=f"{name}.html",
        mime="text/html",
        key="page",
        on_click="ignore",
    )
    about = "One HTML file whose figures still move. It works from a disk or any website, with no server."
    if not private:
        download(_LABEL, help=about, type="tertiary")
        return
    with st.popover(_LABEL, help=about, type="tertiary"):
        text.aside(missing or private)
        download("Save with the data", disabled=bool(missing))


def privacy_note(lesson: Lesson) -> str:
    """Nothing unless it shows data from a file."""
    if names := lesson.private_names:
        return (
            f"The page holds uploaded data, from {listing(names)}. "
            "Whoever has it can read the numbers, and the names of the rows, columns and groups."
        )
    return ""


def _missing_note(lesson: Lesson, workspace: Workspace) -> str:
    names = list(dict.fromkeys(name for step in lesson.steps for name in workspace.missing(step.view)))
    return (
        f"Upload {listing(names)} again first. The page would have no figure without that." if names else ""
    )


def as_html(lesson: Lesson, workspace: Workspace) -> str:
    return deck_to_html(deck_of(lesson, workspace), assets.source("page.css"))


def deck_of(lesson: Lesson, workspace: Workspace) -> Deck:
    """`workspace` has the files that the steps show."""
    return Deck(
        lesson.title,
        list(map(slides.caption_of, lesson.steps)),
        [_slides(step, workspace, is_alone=len(lesson.steps) == 1) for step in lesson.steps],
    )


def _slides(step: Step, workspace: Workspace, is_alone: bool) -> list[Slide]:
    """One for each value of the matrix's free letter, since the file can compute none."""
    offstage = Offstage.of(step.view, workspace)
    state, dataset = offstage.state, offstage.state.dataset
    stops = offstage.act(lambda: parameter.stops_of(dataset))
    stops = stops and stops.thinned(_MOST_STOPS)

    def slide() -> Slide:
        shown = offstage.shown()
        made = offstage.act(partial(slides.slide_of, state, shown, step.part, stops))
        made.details = offstage.act(partial(_details, shown, step, is_alone))
        return made

    if not stops:
        return [slide()]
    made = []
    for value in stops.values:
        parameter.set_value(dataset, value)
        made.append(replace(slide(), is_changed=value != stops.value))
    return made


def _details(shown: Shown, step: Step, is_alone: bool) -> list[str | Figure]:
    """The page's other figures and tables, its matrix and its settings. A lone view adds what other tabs hold."""
    state = session()
    content = [one if isinstance(one, Scene) else slides.html_of(one) for one in shown.content]
    for extra in shown.extras if is_alone else ():
        drawn = set(map(_identity, content))
        content += [one for one in extra() if _identity(one) not in drawn]
    presented = slides.scene_of(shown, step.part)
    details: list[str | Figure] = [
        Figure(one.to_json()) if isinstance(one, Scene) else one for one in content if one is not presented
    ]
    if is_alone and (example := state.dataset.example) and not step.question:
        details.append(
            f"<h2>Question</h2><p>{html.escape(example.question)} {html.escape(example.answer)}</p>"
        )
    if matrix := slides.typed_matrix(state.dataset, math.inf):
        details.append(f"<h2>Matrix</h2>{matrix}")
    settings = {"Page": rendering.PAGES[state.page], "Matrix": state.dataset.title} | shown.settings
    if state.dataset.example and state.dataset.example.credit:
        settings["Source"] = state.dataset.example.credit
    rows = "".join(
        f'<tr><th>{html.escape(label)}</th><td class="fs-words">{html.escape(value)}</td></tr>'
        for label, value in settings.items()
    )
    return [*details, f'<h2>Settings</h2><div class="fs-table fs-whole"><table>{rows}</table></div>']


def _identity(content: str | Scene) -> str:
    return content.name if isinstance(content, Scene) else content
