"""Messages above the page: refusals, a dataset with no matrix, and what a reader decided."""

from contextlib import suppress

import streamlit as st

from fourspaces.core.decisions import Kind

from . import opening, questions, recordings, sample_sheets, text
from .dataset import Dataset, Unreadable
from .origins import File
from .session import session

_MOST_DECISIONS = 3
_MOST_SHEET_BUTTONS = 3
_SUMMARIES = (Kind.MATRIX, Kind.SAMPLES)


def refusals(dataset: Dataset) -> None:
    state = session()
    if not state.notices:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(gap="xxsmall"):
            for notice in state.notices:
                is_last = notice is state.notices[-1] and state.page != "lesson"
                still = f" This page shows {dataset.title}." if is_last else ""
                text.problem(notice.text + still)
        if pasted := state.notices[0].pasted:
            st.button(
                "Read the text as cells", on_click=opening.read_as_cells, args=(pasted,), type="primary"
            )
        st.button("Dismiss", on_click=state.notices.clear)


def gone(dataset: Dataset) -> None:
    is_pasted = isinstance(dataset.origin, File) and dataset.origin.is_pasted
    text.finding(
        f"{dataset.name} is no longer in the app's memory.",
        note="The app was restarted, or needed the room while you were away. "
        + (
            "It was pasted or edited here. If you saved the workspace, upload that file; otherwise enter it again."
            if is_pasted
            else f"Upload {dataset.name} again, and its reading and settings come back with it."
        ),
    )
    _remove_button(dataset)


def unreadable(dataset: Dataset, error: Unreadable) -> None:
    """In place of a result, since no other matrix may stand in for this one."""
    state = session()
    if error.question:
        questions.ask(dataset, error.question)
    else:
        is_sheet = any(other.sheet is dataset for other in state.workspace.datasets)
        text.finding(
            f"{dataset.title} {'is a sample sheet, with no matrix' if is_sheet else 'gives no matrix yet'}."
        )
        if not is_sheet:
            text.problem(str(error))
    with st.container(horizontal=True, vertical_alignment="center"):
        if not error.question:
            _sheet_buttons(dataset)
            _remove_button(dataset)
        if state.page != "data":
            label = (
                "See the cells, on the Data page"
                if error.question
                else "Choose how it is read, on the Data page"
            )
            st.page_link(state.pages["data"], label=label)


def _sheet_buttons(sheet: Dataset) -> None:
    """A file with no matrix may describe the samples of another."""
    workspace = session().workspace
    titles = workspace.titles()
    others = [one for one in workspace.datasets if one.data and one is not sheet and one.sheet is not sheet]
    others = [one for one in others if not recordings.has_spikes(one)]
    for dataset in others[-_MOST_SHEET_BUTTONS:] if sheet.data and not sheet.sheet else ():
        label = f"Use it as the sample sheet of {text.plain(titles[dataset.id])}"
        st.button(label, on_click=sample_sheets.attach, args=(dataset, sheet))


def decided(dataset: Dataset) -> list[str]:
    """Sentences on what was taken from the table, and what the reader decided that bears on the numbers."""
    made = session().shown.decisions
    with suppress(Unreadable):
        if made is None:
            summary = dataset.reading.summary
            made = [summary, *(one for one in dataset.table.decisions if one is not summary)]
        # A picture, or a matrix that is used just as it was typed, needs no account of what was taken.
        if dataset.is_image or (not dataset.is_file and dataset.is_plain):
            made = [decision for decision in made if decision.kind not in _SUMMARIES]
    sentences = [decision.sentence for decision in made or () if decision.changes_numbers]
    if len(sentences) > _MOST_DECISIONS + 1:
        return [*sentences[:_MOST_DECISIONS], f"There are {len(sentences) - _MOST_DECISIONS} more notes."]
    return sentences


def decisions(dataset: Dataset) -> None:
    state, sentences = session(), decided(dataset)
    if not sentences:
        return
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="taken"):
        with st.container():
            text.note(" ".join(sentences))
        st.page_link(state.pages["data"], label="Check the reading")
    for table in state.workspace.datasets:
        if sample_sheets.has_trials_of(table, dataset):
            label = f"Use the trials in {text.plain(state.workspace.titles()[table.id])}"
            st.button(label, on_click=sample_sheets.attach, args=(dataset, table), type="primary")


def _remove_button(dataset: Dataset) -> None:
    st.button("Remove it", on_click=session().remove, args=(dataset,))
