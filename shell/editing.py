"""Typing and editing: whether a change goes on with the dataset on show, or starts a new one."""

import re
from collections import Counter
from contextlib import suppress

import numpy as np
import streamlit as st

from fourspaces.core import InputError, Table
from fourspaces.core.table import Array

from . import controls, settings
from .algebra import algebra_of
from .dataset import Dataset, Unreadable
from .origins import Typed
from .renumbering import following
from .session import session


def text_editor(dataset: Dataset) -> None:
    wanted = _as_text(dataset) if dataset.draft is None else dataset.draft
    st.text_area(
        "Matrix as text",
        height=96,
        label_visibility="collapsed",
        placeholder="1 2 3; 4 5 6\nor paste from Excel, R,\nMATLAB, numpy, LaTeX…",
        **controls.tie("text", wanted, _apply),
    )


def apply_draft() -> None:
    """Leaving the box applies what was typed in it, but not the text that a reload has put back."""
    state = session()
    if state.dataset.draft and not state.notices:
        _apply(state.dataset.draft)


def edit(fresh: Dataset) -> Dataset:
    """Go on with the dataset on show under the numbers of `fresh`.

    A file, a matrix that is cut, and algebra that would give way to plain numbers stay as they were.
    """
    state = session()
    dataset = state.dataset
    # What an example suggested, such as its b, now has to be stored.
    for page in state.pages if dataset.example else ():
        for setting in settings.declared(page).values():
            if (text := setting.suggestion(dataset)) is not None:
                setting.holder(state, dataset, page).setdefault(setting.name, text)
    is_kept = dataset.is_file or dataset.choices or (algebra_of(dataset) and not algebra_of(fresh))
    edited = dataset.copy_as(fresh.origin) if is_kept else dataset
    state.go_on_with(edited)
    with following(edited):
        # A copy's settings name the rows of the matrix that it is made from.
        with suppress(Unreadable):
            edited.named_in = dataset.samples
        edited.rewrite(fresh)
    return edited


def start(typed: str) -> Dataset:
    """Open this text as a new matrix, where the user is on each page."""
    state = session()
    state.pick(fresh := Dataset(Typed(typed), settings=places_of(state.dataset)))
    return fresh


def places_of(dataset: Dataset) -> dict[str, dict[str, str]]:
    """Its settings that say where the user is on each page: the view, the tab and the cameras."""
    return {
        page: {
            name: text
            for name, text in stored.items()
            if (setting := settings.find(page, name)) and setting.scope is settings.Scope.PLACE
        }
        for page, stored in dataset.settings.items()
        if page in session().pages
    }


def is_small_change(old: Table, new: Table) -> bool:
    """Whether `new` is `old` with two entries changed, columns added or dropped, or most of its rows kept."""
    a, b = old.values, new.values
    if a.shape == b.shape and np.count_nonzero((a != b) & ~(np.isnan(a) & np.isnan(b))) <= 2:
        return True
    return _shared(a.T, b.T) == min(len(a.T), len(b.T)) or 3 * _shared(a, b) >= 2 * max(len(a), len(b))


def bare_entries(table: Table) -> list[list[str]] | None:
    """A typed matrix's entries, if it has no labels that they would leave out."""
    return None if table.row_labels or table.column_labels or table.annotations else table.entries


def aligned(entries: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*entries, strict=True)]
    return "\n".join(
        " ".join(entry.rjust(width) for entry, width in zip(row, widths, strict=True)) for row in entries
    )


def _shared(a: Array, b: Array) -> int:
    return (Counter(row.tobytes() for row in a) & Counter(row.tobytes() for row in b)).total()


def _apply(typed: str) -> None:
    state, origin = session(), Typed.of(typed)
    old = state.dataset
    if isinstance(old.origin, Typed) and origin.letter and old.origin.letter == origin.letter:
        origin = Typed(typed, origin.letter, old.origin.value)
    fresh = Dataset(origin)
    old.draft, state.notices = typed, []
    try:
        table = fresh.table if typed.strip() else None
    except InputError as error:
        may_be_cells = re.search(r"[\t\n,]", typed.strip()) and not re.match(r"\s*[\[{\\]", typed)
        state.keep().draft = typed
        state.refuse(str(error), typed if may_be_cells else None)
        return
    if table is None:
        return
    old.draft = None
    if table.column_labels and not algebra_of(fresh):
        fresh.answers = {}  # Pasted from a spreadsheet, it may be a lab table like any file.
    with suppress(Unreadable):
        if _as_text(old) and is_small_change(old.table, table):
            edit(fresh)
            return
    fresh.settings = places_of(old)
    state.go_on_with(fresh)


def _as_text(dataset: Dataset) -> str:
    """The matrix for the text box, which stays empty for a file or a large example."""
    if dataset.text or dataset.is_private:
        return dataset.text or ""
    with suppress(Unreadable):
        if entries := bare_entries(dataset.table):
            return aligned(entries)
    return ""
