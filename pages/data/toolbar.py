"""The controls above the table of roles: where the samples are, their sheet, and the rarer choices."""

from typing import Any

import streamlit as st

from fourspaces.core.names import Axis
from fourspaces.core.readers.tables.roles import ROLES
from fourspaces.shell import opening, sample_sheets
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.session import session

from . import fields, layout, reading
from .reading import Survey

_MOST_NAMED = 200
_SIDES = {"rows": "Samples in rows", "columns": "Samples in columns"}


def render(dataset: Dataset, found: Survey | None) -> None:
    table = reading.matrix(dataset)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        if found:
            layout.item_browser(dataset, found)
        if table and not dataset.is_image:
            wiring = fields.tie("Samples", reading.written_side(dataset), reading.place_samples)
            st.segmented_control(
                "Samples",
                list(_SIDES),
                format_func=_SIDES.__getitem__,
                label_visibility="collapsed",
                **wiring,
            )
            _sample_sheet(dataset, found)
        with st.popover("More", key="more-choices"):
            if not dataset.is_image:
                _role_of_range()
            if found:
                layout.controls(dataset, found)
            _long_table(dataset)
            _rows_and_columns(dataset)
            about = "Exchanges the rows and the columns on every page."
            wiring = fields.tie("Transpose", "transpose" in dataset.choices, reading.transpose)
            st.toggle("Transpose", help=about, **wiring)
            if not found and dataset.text and table and table.notes:
                about = "Choose the separator and decimal mark, as for a file."
                st.button(
                    "Read the text as cells", on_click=opening.read_as_cells, args=(dataset.text,), help=about
                )
            if found and not dataset.is_image:
                about = "For lists of spike times or a raster, which are then binned into rates."
                st.button("Read it as spikes", on_click=reading.look_for_spikes, help=about)
        if reading.is_changed(dataset):
            label = "Back to the guesses" if dataset.is_file else "Back to the original"
            st.button(label, on_click=reading.start_over, type="tertiary")


def _sample_sheet(dataset: Dataset, found: Survey | None) -> None:
    """Any other open file, or another sheet of this one, which joins the list once it is chosen."""
    workspace = session().workspace
    titles = workspace.titles()
    others = {titles[one.id]: one for one in workspace.datasets if one.is_file and one is not dataset}
    siblings = (
        [item for item in found.items if item.kind in ("sheet", "frame") and item is not found.item]
        if found
        else []
    )
    for item in siblings[:_MOST_NAMED]:
        sibling = Dataset(dataset.origin, dataset.data, item.name, answers={})
        others.setdefault(sibling.title, sibling)
    files = {f"Sample sheet: {title}": one for title, one in others.items()}
    if not files:
        return

    def store(title: str | None) -> None:
        sheet = files.get(title or "")
        sample_sheets.attach(dataset, sheet)
        if sheet and dataset.sheet is sheet:
            workspace.add(sheet)

    chosen = next((title for title, one in files.items() if one is dataset.sheet), None)
    wiring = fields.tie("Sample sheet", chosen, store, list(files))
    look: dict[str, Any] = {
        "placeholder": "Sample sheet: none",
        "label_visibility": "collapsed",
        "width": 320,
    }
    st.selectbox("Sample sheet", list(files), None, **look, **wiring)


def _role_of_range() -> None:
    def assign() -> None:
        reading.assign(
            "".join(st.session_state["role-range"].upper().split()), st.session_state["role-chosen"]
        )

    with st.form("role-of-range", border=False), fields.row():
        st.text_input("Several columns or rows", placeholder="Like B:F or 3:7", key="role-range")
        st.selectbox("Their role", [role for role in ROLES if role != "name"], key="role-chosen")
        st.form_submit_button("Set", on_click=assign)


def _long_table(dataset: Dataset) -> None:
    table = reading.matrix(dataset)
    if table and dataset.reading.choices.pivot:
        st.button("Leave the long table as written", on_click=reading.pivot, args=(None,))
    elif table and table.shape[1] == 1 and len(table.annotations) > 1 and "transpose" not in dataset.choices:
        keys = list(table.annotations)[:_MOST_NAMED]
        wiring = fields.tie("Spread", None, reading.pivot, keys)
        st.selectbox("Spread a long table: a column for each", keys, None, placeholder="Not spread", **wiring)


def _rows_and_columns(dataset: Dataset) -> None:
    axes = reading.uncut_axes(dataset)
    st.caption("Names and ranges of names, between commas. For a position, write it like #3.")
    with fields.row():
        for side in ("rows", "columns"):
            example = f"All, or such as {axes[side].example}" if axes else "All"
            fields.entry(dataset, f"{side.capitalize()} to use", side, example)
    if axes and axes["columns"].labels and 1 < axes["columns"].size <= _MOST_NAMED:
        _leave_out(dataset, axes["columns"])


def _leave_out(dataset: Dataset, axis: Axis) -> None:
    everything, chosen = list(range(axis.size)), dataset.choices.get("columns")
    used = axis.select(chosen, skip_unknown=True) if chosen else everything
    options = [f"{index}: {label[:60]}" for index, label in enumerate(axis.labels or (), 1)]

    def store(left_out: list[str]) -> None:
        # Columns that the user has put in another order stay in it.
        kept = [index for index in dict.fromkeys(used + everything) if options[index] not in left_out]
        ordered = sorted(kept) if used == sorted(used) else kept
        reading.change(columns=None if ordered == everything else axis.describe(ordered))

    left_out = [option for index, option in enumerate(options) if index not in used]
    wiring = fields.tie("Columns left out", left_out, store, options)
    st.multiselect("Columns left out", options, placeholder="none", select_all=False, **wiring)
