"""From what a page has shown to the slide that presents it."""

import html
from contextlib import suppress
from itertools import takewhile

from fourspaces.figures import latex
from fourspaces.figures.numbers import typeset
from fourspaces.figures.player import Caption, Figure, Slide, Slider
from fourspaces.figures.scene import Scene

from .. import parameter
from ..dataset import Dataset, Unreadable
from ..session import Content, Formula, Session, Shown
from . import markup
from .lesson import Part, Step

_MOST_IN_A_MATRIX = 6
_SYMBOLS = {"subspaces": "A", "svd": "A", "duality": "X"}


def caption_of(step: Step) -> Caption:
    return Caption(step.title, *map(markup.of_markdown, (step.text, step.question, step.answer)))


def scene_of(shown: Shown, part: Part) -> Scene | None:
    """The first figure of the page, or of its open tab."""
    return next((one for one in _content(shown, part) if isinstance(one, Scene)), None)


def slide_of(state: Session, shown: Shown, part: Part, stops: parameter.Stops | None) -> Slide:
    """The finding, the matrix and the figure. A tab has its own words, and without a figure it shows whole."""
    scene, content = scene_of(shown, part), _content(shown, part)
    before = takewhile(lambda one: one is not scene, content)
    words = [one for one in before if not isinstance(one, Scene) and not (scene and isinstance(one, Formula))]
    slide = Slide(matrix=matrix_of(state), figure=Figure(scene.to_json()) if scene else None)
    slide.is_matrix_drawn = bool(scene and scene.bridge and scene.bridge.cells)
    if (scene and part == "picture") or not words:
        slide.heading, slide.note = shown.finding.line, shown.finding.note
    else:
        slide.heading = "".join(map(html_of, words))
    # What was decided about a file bears on the numbers, and so stands beside them wherever they show.
    if shown.reading:
        slide.heading += f'<p class="fs-note">{html.escape(shown.reading)}</p>'
    if state.dataset.is_private:
        slide.heading, slide.note = slide.heading + slide.note, ""
    if stops:
        slide.slider = Slider(stops.letter, list(map(typeset, stops.values)), stops.drop_places, stops.place)
    return slide


def matrix_of(state: Session) -> str:
    """The matrix on show, if it was typed and is small enough for the back of a room."""
    if not (symbol := _SYMBOLS.get(state.page)):
        return ""
    return typed_matrix(state.dataset, _MOST_IN_A_MATRIX, f"{symbol} = ")


def typed_matrix(dataset: Dataset, most: float, lead: str = "") -> str:
    with suppress(Unreadable):
        if not dataset.is_private and dataset.table.entries and max(dataset.table.shape) <= most:
            return markup.of_latex(lead + latex.of_table(dataset.table))
    return ""


def html_of(content: Content) -> str:
    if isinstance(content, Formula):
        return markup.of_latex(content.latex)
    return content if isinstance(content, str) else content()


def _content(shown: Shown, part: Part) -> list[Content | Scene]:
    return shown.content[shown.tab.start :] if part == "tab" and shown.tab else shown.content
