"""Controls for where the table lies in a file: the sheet or variable, its cells, its axes and its labels."""

import heapq
import math
from functools import partial

import streamlit as st

from fourspaces.core import Item
from fourspaces.core.readers.formats.delimited import SEPARATORS
from fourspaces.figures.numbers import shape_text
from fourspaces.shell.dataset import Dataset

from . import fields, reading
from .reading import Survey

MOST_ITEMS = 1_000
_DECIMALS = {".": "point", ",": "comma"}
_STRAYS = {"missing": "as gaps", "below": "as below a limit", "text": "as text"}
_DOWN, _ACROSS, _FIXED = "rows", "columns", "one slice"
_HALF = 135
_WIDEST_LIST = 420


def size_of(item: Item) -> str:
    return "no table found" if 0 in item.shape and item.kind == "sheet" else shape_text(item.shape) or "1"


def item_browser(dataset: Dataset, survey: Survey) -> None:
    readable = [item for item in survey.items if item.kind != "text" or item is survey.item]
    if len(readable) < 2:
        return
    kept = {survey.item, *heapq.nlargest(MOST_ITEMS, readable, key=lambda item: math.prod(item.shape))}
    texts = {item.name: f"{item.name.strip()} ({size_of(item)})" for item in readable if item in kept}
    names = {text: name for name, text in texts.items()}
    label = "Sheet" if survey.item.kind == "sheet" else "Variable"
    wiring = fields.tie(label, texts[survey.item.name], lambda text: reading.show_item(names[text]), names)
    longest = max(map(len, names))
    st.selectbox(label, list(names), width=min(_WIDEST_LIST, max(_HALF, 60 + 8 * longest)), **wiring)


def controls(dataset: Dataset, survey: Survey) -> None:
    """Those that apply to this kind of item."""
    kind = survey.item.kind
    if kind == "sheet":
        _sheet(dataset, survey)
    elif kind in ("frame", "numeric", "group"):
        if kind != "frame" and len(survey.item.shape) > 2 and not _is_joined(dataset, survey.item):
            _axes(dataset, survey)
        _other_variables(dataset, survey)
        if not reading.matrix(dataset) or "strays" in dataset.choices:
            fields.select(dataset, "Infinite values", "strays", {"missing": _STRAYS["missing"]}, "refused")


def _sheet(dataset: Dataset, survey: Survey) -> None:
    guess = survey.guess
    with fields.row():
        fields.entry(dataset, "Cell range", "cells", guess.cells or "like B4:W13")
        about = "A word among a column's numbers can count as a gap, or make the whole column text."
        fields.select(dataset, "Stray words", "strays", _STRAYS, "ask", help=about)
    is_text = dataset.source.format == "text"
    # In a workbook the mark matters only for numbers that are stored as text.
    if is_text or guess.decimal != "." or "decimal" in dataset.choices:
        with fields.row():
            if is_text:
                usual = SEPARATORS.get(guess.separator or "", guess.separator or "")
                fields.select(dataset, "Separator", "separator", SEPARATORS, usual, accept_new_options=True)
            fields.select(
                dataset,
                "Decimal mark",
                "decimal",
                _DECIMALS,
                _DECIMALS.get(guess.decimal or "", "choose"),
            )


def _is_joined(dataset: Dataset, item: Item) -> bool:
    """A group's members of different lengths are set end to end, which leaves no axes to arrange."""
    sizes = [axis.size for axis in reading.uncut_axes(dataset).values()]
    is_short = bool(sizes) and math.prod(sizes) < math.prod(item.shape)
    return is_short and "slices" not in dataset.choices


def _axes(dataset: Dataset, survey: Survey) -> None:
    slices, down = dataset.choices.get("slices", {}), survey.guess.row_axes or []

    def set_role(axis: int, role: str) -> None:
        fixed = {other: at for other, at in slices.items() if other != axis} | (
            {axis: 1} if role == _FIXED else {}
        )
        rows = sorted({*down, axis} if role == _DOWN else {*down} - {axis})
        # When the last axis of the rows is sliced away, the next one takes its place.
        reading.change(slices=fixed or None, row_axes=None if role == _FIXED and not rows else rows)

    def set_position(axis: int, position: int) -> None:
        reading.change(slices=slices | {axis: position})

    with fields.row():
        for axis, size in enumerate(survey.item.shape, 1):
            role = _FIXED if axis in slices else _DOWN if axis in down else _ACROSS
            wiring = fields.tie(f"Axis {axis}", role, partial(set_role, axis))
            st.selectbox(f"Axis {axis} ({size:,})", [_DOWN, _ACROSS, _FIXED], width=_HALF, **wiring)
            if role == _FIXED:
                label = f"Slice of axis {axis}"
                wiring = fields.tie(label, slices[axis], partial(set_position, axis), size)
                st.number_input(label, 1, size, width=_HALF, **wiring)


def _other_variables(dataset: Dataset, survey: Survey) -> None:
    """Offer the lists that are as long as a side of the matrix."""
    lists = [
        item
        for item in survey.items
        if item.kind in ("text", "numeric")
        and item is not survey.item
        and max(item.shape, default=1) == math.prod(item.shape)
    ]
    lists.sort(key=lambda item: item.kind != "text")
    for_rows, for_columns = (
        {
            item.name: item.name
            for item in [item for item in lists if math.prod(item.shape) == size][:MOST_ITEMS]
        }
        for size in [axis.size for axis in reading.uncut_axes(dataset).values()] or (0, 0)
    )
    sides = [("Row labels", "row_labels", for_rows), ("Column labels", "column_labels", for_columns)]
    if sides := [side for side in sides if side[2] or side[1] in dataset.choices]:
        with fields.row():
            for label, name, options in sides:
                fields.select(dataset, label, name, options, "none")
    groups = dataset.choices.get("annotations", [])
    if offered := list(dict.fromkeys([*for_rows, *groups])):
        wiring = fields.tie(
            "Groups", groups, lambda names: reading.change(annotations=names or None), offered
        )
        about = "Variables that give each row a group, to colour by."
        st.multiselect("Groups", offered, placeholder="none", help=about, select_all=False, **wiring)
