"""Files come into the workspace: data files, saved workspaces, and pasted text that is read as a file."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import IO

from fourspaces.core import InputError
from fourspaces.core.readers.source import read_bytes

from . import sample_sheets, saving
from .dataset import Dataset
from .origins import File
from .session import Notice, session
from .store import STORE


def open_files(files: Iterable[tuple[str, IO[bytes]]]) -> None:
    """Add each named file to the workspace, and show the largest, joined to its sample sheet.

    One that cannot be opened gets a notice.
    """
    state = session()
    opened, fresh, notices = list[Dataset](), list[Dataset](), list[Notice]()
    for sent, file in files:
        name = sent.replace("%22", '"')  # As a browser uploads a quote
        try:
            if saving.is_workspace(name, file):
                opened += _open_saved(file)
            else:
                fresh.append(_open_data(name, read_bytes(file)))
        except InputError as error:
            notices.append(Notice(f"{name} was not opened. {error}"))
    if opened := opened + fresh:
        before = state.picked or state.dataset
        joined = sample_sheets.attach_evident(fresh, before)
        if not joined and len(fresh) == 1 and state.page in ("pca", "data"):
            notices += map(Notice, filter(None, [sample_sheets.why_not_joined(fresh[0], before)]))
        state.pick(joined or max(opened, key=lambda dataset: len(dataset.data or "")))
    if notices:
        state.notices = notices


def open_lessons(files: Iterable[tuple[str, IO[bytes]]]) -> None:
    """`open_files` on the Lesson page, which stays on show if they bring a lesson or a file that it lacks."""
    state, files = session(), list(files)
    if not files:
        return
    before = state.workspace.lesson
    open_files(files)
    lesson = state.workspace.lesson
    is_for_lesson = lesson and state.picked and lesson.first_step_with(state.picked.origin)
    if lesson is not before or is_for_lesson:
        state.next_page = None
    elif not state.notices:
        state.next_page = state.next_page or "data"


def open_start_file() -> None:
    """Give a workspace, once, the file that the `fourspaces` command was started with."""
    state, path = session(), os.environ.get("FOURSPACES_FILE")
    if path and not state.workspace.has_start_file:
        try:
            with open(path, "rb") as file:
                open_files([(Path(path).name, file)])
        except OSError as error:
            state.refuse(f"{Path(path).name} was not opened: {error.strerror}.")
        state.workspace.has_start_file = True


def read_as_cells(pasted: str) -> None:
    """Open pasted text as a text file, so that each guess about it can be changed on the Data page."""
    state = session()
    try:
        state.pick(_open_data("Pasted cells", pasted.encode(errors="replace"), is_pasted=True))
    except InputError as error:
        state.refuse(str(error))
    else:
        state.dataset.draft, state.next_page = None, "data"


def _open_data(name: str, data: bytes, is_pasted: bool = False) -> Dataset:
    """A file that is listed already is that dataset again, with its reading and settings."""
    workspace, origin = session().workspace, File.of(name, data, is_pasted)
    known = (old for old in workspace.datasets if old.origin == origin and old.data in (None, data))
    dataset = next(known, None) or Dataset(origin, answers={})
    if dataset.is_gone:
        STORE.admit(len(data))
        dataset.data = data
    _ = dataset.source
    workspace.add(dataset)
    return dataset


def _open_saved(file: IO[bytes]) -> list[Dataset]:
    state = session()
    saved, files = saving.from_file(file, STORE.admit)
    saving.pin_items(saved, files)
    shown = saving.merge(saved, files, state.workspace)
    state.next_page = saved.page
    if saved.lessons and state.workspace.lesson:
        state.open_lesson(state.workspace.lesson.id)
    return [shown] if shown else []
