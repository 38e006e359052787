"""`fourspaces export`: from a file on disk to an interactive page, with no browser and no server."""

from pathlib import Path
from typing import get_args

from fourspaces.core import InputError

from .. import opening
from ..session import Session
from ..workspace import Workspace
from . import interactive_page, presenting, slides
from .lesson import Lesson, Page, Step
from .offstage import Offstage
from .tour import TOUR

PAGES = get_args(Page)


def export(name: str, page: str | None = None) -> tuple[str, str]:
    """The HTML, and a note if it holds uploaded data. Raises `InputError` rather than save a page with no result.

    It is the file's latest lesson. With `page`, or with no lesson, it is the view that was on show.
    """
    offstage = Offstage(Session("export", page=page or PAGES[0]))
    is_tour = name == TOUR.id and not Path(name).is_file()
    lesson = TOUR if is_tour else offstage.act(lambda: _lesson_in(Path(name), page, offstage.state))
    workspace = offstage.state.workspace
    for step in lesson.steps:
        _check(step, workspace)
    return interactive_page.as_html(lesson, workspace), interactive_page.privacy_note(lesson)


def _check(step: Step, workspace: Workspace) -> None:
    shown = Offstage.of(step.view, workspace).shown()
    if step.view.page != "data" and not slides.scene_of(shown, "picture"):
        raise InputError(
            f"“{step.title}” has no figure yet. {shown.claim} Settle that in the app, and save the workspace."
        )


def _lesson_in(path: Path, page: str | None, state: Session) -> Lesson:
    with path.open("rb") as file:
        opening.open_files([(path.name, file)])
    if state.notices:
        raise InputError(state.notices[0].text)
    if not page and (lesson := state.workspace.lesson) and lesson.steps:
        return lesson
    state.page = page or (state.next_page if state.next_page in PAGES else None) or state.page
    state.dataset = state.picked or state.dataset
    return presenting.lesson_on_show()
