"""The table as it was written, with a list at the head of each row and column that changes its role."""

import html
import re

import streamlit as st

from fourspaces.core import InputError
from fourspaces.core.phrases import shorten
from fourspaces.core.readers.tables.grid import address, letters, parse_range
from fourspaces.core.readers.tables.overview import Overview, Span
from fourspaces.core.readers.tables.roles import ROLES, spans_of
from fourspaces.core.table import Side
from fourspaces.figures.numbers import number
from fourspaces.shell import components, controls, text
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.session import session
from fourspaces.shell.settings import Text

from . import reading

_WIDEST = 18
_KEY = "roles"

CELL = Text("cell", "Go to cell", about="where the table of roles is unfolded, such as `B40`")


def render(dataset: Dataset) -> None:
    place = st.container()
    view = dataset.overview(1, 1)
    with st.container(horizontal=True, vertical_alignment="center"):
        if any(span.count > 1 for span in [*view.rows, *view.columns]):
            wanted = controls.entry(CELL, placeholder="Go to cell", label_visibility="collapsed", width=120)
            with text.input_errors():
                view = dataset.overview(*_position(wanted.strip() or "A1", view.shape))
        text.aside(
            "Click a role to change it. Names label the samples and measurements, and annotations can colour "
            f"them. The cells run from A1 to {address(view.shape[0] - 1, view.shape[1] - 1)}."
        )
    markup = _markup(view, reading.written_side(dataset), dataset.is_file and dataset.source.format == "text")
    with place:
        components.mount(
            "roles",
            '<div class="fs-roles"></div>',
            key=_KEY,
            data={"table": markup, "owner": dataset.id},
            on_message_change=_receive,
        )


def _receive() -> None:
    message = st.session_state.get(_KEY, {}).get("message") or {}
    if message.get("owner") != session().dataset.id:
        return
    if "unfold" in message:
        CELL.set(message["unfold"])
    elif "key" in message:
        reading.assign(message["key"], message["role"])


def _position(cell: str, shape: tuple[int, ...]) -> tuple[int, int]:
    try:
        rows, columns = parse_range(f"{cell}:", shape)
    except InputError:
        raise InputError(f"There is no cell “{shorten(cell)}”.") from None
    return rows.start + 1, columns.start + 1


def _markup(view: Overview, samples_in: Side | None, is_text_file: bool) -> str:
    head = "".join(_head(span, "columns", samples_in) for span in view.columns)
    body = "".join(
        f"<tr>{_head(row, 'rows', samples_in)}"
        + "".join(
            _cell(written, row, column, is_text_file)
            for written, column in zip(cells, view.columns, strict=True)
        )
        + "</tr>"
        for row, cells in zip(view.rows, view.cells, strict=True)
    )
    return f"<table><thead><tr><th></th>{head}</tr></thead><tbody>{body}</tbody></table>"


def _head(span: Span, side: Side, samples_in: Side | None) -> str:
    words = {role: role for role in ROLES} | {"name": "names"}
    if side == samples_in:
        words["measurement"] = "sample" if span.count == 1 else "samples"
    options = "".join(
        f'<option value="{role}"{" selected" if role == span.role else ""}>{words[role]}</option>'
        for role in ROLES
        if role != "name" or span.count == 1
    )
    label = f"<span>{span.key}</span>"
    if span.count > 1:
        ((lines, _),) = spans_of({span.key: "ignored"}, side)
        start = f"A{lines.start + 1}" if side == "rows" else f"{letters(lines.start)}1"
        label = f'<button data-unfold="{start}" title="Unfold {span.key}">{span.count:,} more</button>'
    return (
        f'<th>{label}<select class="fs-{span.role or "mixed"}" data-key="{span.key}" '
        f'aria-label="Role of {side[:-1]} {span.key}">'
        f"{'' if span.role else '<option selected disabled>various</option>'}{options}</select></th>"
    )


def _cell(written: str, row: Span, column: Span, is_text_file: bool) -> str:
    # A cell is a measurement only if its row and its column both say so.
    role = next(
        (role for role in ("ignored", "name", "annotation") if role in (row.role, column.role)), "measurement"
    )
    if row.count > 1 or column.count > 1:
        return f'<td class="fs-{role}">{"⋮" if row.count > 1 else "…"}</td>'
    short = shorten(
        written, _WIDEST if role == "measurement" or "name" in (row.role, column.role) else _WIDEST // 2
    )
    # A stored number has no spelling to keep, and its last digits are rounding. Hovering shows them all.
    if not is_text_file and re.fullmatch(r"-?\d+\.\d{7,}(e[-+]\d+)?", written):
        short = number(float(written), digits=6)
    return f'<td class="fs-{role}" title="{html.escape(written)}">{html.escape(short)}</td>'
