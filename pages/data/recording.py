"""The controls that arrange a raw recording or an array of rates, and the table of its neurons."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from fourspaces.core import InputError
from fourspaces.core.neural.axes import fitting_layouts
from fourspaces.core.readers.samples.orientation import SAMPLES
from fourspaces.core.spikes.arranged import Arranged
from fourspaces.core.spikes.arrangement import Arrangement, Offer
from fourspaces.shell import recordings, tables, text
from fourspaces.shell.array_axes import AXES
from fourspaces.shell.dataset import Dataset, Unreadable
from fourspaces.shell.renumbering import following
from fourspaces.shell.session import session

from . import fields, reading

_NUMBER_WIDTH, _LIST_WIDTH, _AXES_WIDTH = 118, 200, 420
_WINDOW: dict[str, Any] = dict.fromkeys(("start_ms", "stop_ms"))
_NUMBERS = {
    "start_ms": ("From (ms)", "Negative times are before the event."),
    "stop_ms": ("To (ms)", None),
    "bin_ms": ("Bin (ms)", None),
    "smooth_ms": ("Smooth (ms)", "The standard deviation σ of a Gaussian filter, or 0 for none."),
}


def controls(dataset: Dataset) -> None:
    """The event, window, bins, smoothing and conditions, in a row. Nothing for a dataset that is no recording."""
    if not recordings.has_spikes(dataset):
        return
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        offer = None
        with suppress(Unreadable):
            offer = recordings.offer(dataset)
        _trials(dataset, offer)
        if offer:
            _arrangement(offer)
        if dataset.arrangement != Arrangement():
            st.button("Usual choices", on_click=_change, args=(Arrangement(), dataset.sheet), type="tertiary")
        if dataset.answers:
            about = "Asks again whether these are spikes, and how they are written."
            st.button("Read the file anew", on_click=reading.start_over, type="tertiary", help=about)


def axes_control(dataset: Dataset) -> None:
    """Which axis of an array is which. Nothing for any other dataset."""
    if not (array := recordings.array(dataset)):
        return
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        with st.container(width=_AXES_WIDTH):
            axes = AXES.select(array.shape, None)
        if axes:
            st.button("Flatten it instead", on_click=AXES.flatten, type="tertiary")


def asks_for_axes(dataset: Dataset) -> bool:
    """Draw the question in place of a result, if the dataset is an array of which the user has said nothing yet."""
    array = recordings.array(dataset)
    if (
        not array
        or recordings.named_axes(dataset)
        or AXES.is_flat
        or SAMPLES in dataset.answers
        or dataset.is_image
    ):
        return False
    text.finding(
        f"Which axis of {dataset.title} holds what?",
        note="Choose, and each condition is drawn as a trajectory. If these are not neurons over time, flatten "
        "the array into one table.",
    )
    layouts = fitting_layouts(array.shape, is_list=array.variables["data"].kind == "group")
    with st.container(horizontal=True):
        for label, action in (AXES.answers(array.shape, layouts) | {"Flatten it": AXES.flatten}).items():
            st.button(label, on_click=action)
    return True


def neurons(dataset: Dataset, recording: Arranged) -> None:
    tables.show("neurons", dataset.cached(Arranged.by_neuron, recording))
    text.note("The rates are over the bins that are analysed.")


def _trials(dataset: Dataset, offer: Offer | None) -> None:
    workspace = session().workspace
    titles = workspace.titles()
    files = {titles[one.id]: one for one in workspace.datasets if one.is_file and one is not dataset}
    has_own = bool(offer and offer.events and not dataset.sheet)
    if has_own and not files:
        return

    def store(title: str | None) -> None:
        _change(replace(dataset.arrangement, event=None, by=None, **_WINDOW), files.get(title or ""))

    chosen = next((title for title, one in files.items() if one is dataset.sheet), None)
    st.selectbox(
        "Table of trials",
        list(files),
        None,
        placeholder="The file's own" if has_own else "None" if files else "Upload one, to align",
        help="Another open file, with a row for each trial and columns for its events and conditions.",
        disabled=not files,
        width=_LIST_WIDTH,
        **fields.tie("Table of trials", chosen, store, list(files)),
    )


def _arrangement(offer: Offer) -> None:
    filled = offer.filled

    def choose(name: str, value: Any) -> None:
        dataset = session().dataset
        # Another event has another window.
        changes = {name: value} | (_WINDOW if name == "event" else {})
        try:
            _change(replace(dataset.arrangement, **changes), dataset.sheet)
        except InputError as error:
            session().refuse(f"That was not changed. {error}")

    if len(offer.events) > 1:
        wiring = fields.tie("Align to", filled.event, partial(choose, "event"), offer.events)
        st.selectbox("Align to", offer.events, width=_LIST_WIDTH, **wiring)
    for name, (label, about) in _NUMBERS.items():
        wiring = fields.tie(label, float(getattr(filled, name) or 0), partial(choose, name))
        st.number_input(label, step=10.0, format="%.10g", width=_NUMBER_WIDTH, help=about, **wiring)
    if offer.labels:
        wiring = fields.tie("Conditions", list(filled.by or ()), partial(choose, "by"), offer.labels)
        look: dict[str, Any] = {"placeholder": "All trials as one", "select_all": False}
        st.multiselect("Conditions", offer.labels, width=_LIST_WIDTH + 40, **look, **wiring)
    if offer.events:
        wiring = fields.tie("Average trials", filled.average, partial(choose, "average"))
        st.toggle("Average trials", help="When off, each trial is a condition of its own.", **wiring)


def _change(arrangement: Arrangement, trials: Dataset | None) -> None:
    """A change that would leave no result is refused, unless there was none before."""
    state = session()
    dataset = state.keep()
    with following(dataset):
        before = (dataset.arrangement, dataset.sheet) if reading.matrix(dataset) else None
        dataset.arrangement, dataset.sheet, state.notices = arrangement, trials, []
        try:
            _ = recordings.binned(dataset)
        except Unreadable as error:
            if before:
                dataset.arrangement, dataset.sheet = before
                state.refuse(f"That was not changed. {error}")
