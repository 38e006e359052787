"""How the table was read: each row's and column's role, one click from changing."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from fourspaces.core import Decision, InputError, Table
from fourspaces.core.decisions import Kind
from fourspaces.core.phrases import counted, shorten
from fourspaces.figures.data import Colouring, drawn_note, overview, picture, picture_note, usual_colouring
from fourspaces.shell import controls, notices, recordings, scene, snippet, tables, text
from fourspaces.shell.dataset import Dataset, Unreadable
from fourspaces.shell.session import session
from fourspaces.shell.settings import Choice, tab_setting

from . import contents, layout, reading, recording, roles, toolbar
from .reading import Survey

EXAMPLE = "penguins"

_SEEN_IN_ROLES = (Kind.HEADER, Kind.NO_HEADER, Kind.LABEL_COLUMN, Kind.LABEL_FIELD, Kind.TEXT_COLUMNS)

COLOURS = Choice[Colouring](
    "colours", "Colours", {"whole": "One scale", "columns": "By column", "rows": "By row"}
)
TAB = tab_setting(
    map="Heat map",
    matrix="The numbers",
    text="Annotations",
    neurons="Neurons",
    contents="In the file",
    python="Python",
)


def render(dataset: Dataset) -> None:
    found, samples = reading.survey(dataset) if dataset.is_file else None, None
    session().shown.decisions = []  # This page tells them itself.
    with st.container():
        try:
            samples = dataset.samples
            if arranged := dataset.arranged:
                text.finding(
                    f"A recording of {counted(len(arranged.neurons), 'neuron')}.", note=arranged.description
                )
            else:
                text.finding(_summary(dataset, samples), note=" ".join(_notes(dataset, samples)))
        except Unreadable as error:
            notices.unreadable(dataset, error)
    if recordings.has_spikes(dataset):
        recording.controls(dataset)
    elif _has_named_axes(dataset):
        recording.axes_control(dataset)
    else:
        toolbar.render(dataset, found)
        # Where even the cells cannot be had, the message above already says why.
        with st.container(), suppress(InputError):
            if dataset.is_image:
                _picture(dataset, dataset.table)
            else:
                roles.render(dataset)
    if samples:
        text.note(" ".join(one.sentence for one in samples.decisions if _is_further_detail(one)))
        controls.tabs(TAB, _tabs(dataset, samples, found))


def _has_named_axes(dataset: Dataset) -> bool:
    with suppress(Unreadable):
        return recordings.named_axes(dataset) is not None
    return False


def _count_gaps(table: Table) -> int:
    below = 0 if table.below_limit is None else np.count_nonzero(table.below_limit)
    return int(np.count_nonzero(np.isnan(table.values)) - below)


def _summary(dataset: Dataset, samples: Table) -> str:
    gaps = dataset.cached(_count_gaps, samples)
    is_bare = dataset.is_image or not (dataset.is_file or dataset.table.column_labels)
    taken = dataset.reading.summary if is_bare else samples.decisions[0]
    return f"{taken.sentence[:-1]}; {counted(gaps, 'gap') if gaps else 'no gaps'}."


def _notes(dataset: Dataset, samples: Table) -> list[str]:
    notes = [one.sentence for one in samples.decisions[1:] if one.changes_numbers]
    if "transpose" in dataset.choices:
        notes.append("The matrix is transposed on every page.")
    for side in ("rows", "columns"):
        if side in dataset.choices:
            axis = dataset.uncut_axes[side]
            chosen = axis.describe(axis.select(dataset.choices[side]))
            notes.append(f"{side.capitalize()} used: {shorten(chosen, 120)}.")
    if samples.exact:
        notes.append("Every entry is kept as an exact fraction.")
    return notes


def _is_further_detail(decision: Decision) -> bool:
    return not decision.changes_numbers and decision.kind not in _SEEN_IN_ROLES


def _picture(dataset: Dataset, table: Table) -> None:
    scene.show_charts("data", dataset.cached(picture, table))
    text.note(picture_note(table))


def _heat_map(dataset: Dataset, table: Table) -> None:
    place = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        colouring = dataset.cached(usual_colouring, table)
        if min(table.shape) > 1:
            colouring = controls.buttons(COLOURS.given(default=colouring), label_visibility="collapsed")
        gaps = "Gaps are blue." if dataset.cached(_count_gaps, table) else ""
        text.note(f"{drawn_note(table)} {gaps}".strip())
    with place:
        scene.show_charts("data", dataset.cached(overview, table, colouring), height=360)


def _contents(dataset: Dataset, found: Survey) -> None:
    if recordings.has_spikes(dataset) or _has_named_axes(dataset):  # These have no toolbar.
        layout.item_browser(dataset, found)
    contents.items(found)


def _tabs(dataset: Dataset, samples: Table, found: Survey | None) -> dict[str, Callable[[], None]]:
    # Annotations would push the numbers out of view, so they have a tab of their own. The CSV has both.
    tabs: dict[str, Callable[[], None]] = {
        "matrix": partial(tables.show, "matrix", replace(samples, annotations={}), lambda: samples)
    }
    if not dataset.is_image:
        tabs["map"] = partial(_heat_map, dataset, samples)
    if arranged := dataset.arranged:
        tabs["map"] = partial(_heat_map, dataset, arranged.table)
        if arranged.is_binned:
            tabs["neurons"] = partial(recording.neurons, dataset, arranged)
    elif samples.annotations:
        words = replace(samples, values=samples.values[:, :0], column_labels=None)
        tabs["text"] = partial(tables.show, "annotations", words)
    if found:
        if len(found.items) > 1:
            tabs["contents"] = partial(_contents, dataset, found)
        tabs["python"] = lambda: snippet.show(snippet.script(snippet.samples_of(dataset)))
    return tabs
