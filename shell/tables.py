"""Tables on the page, each with its labelled CSV."""

import html
import math
import re
from collections.abc import Callable, Container
from functools import partial

import msgspec
import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fourspaces.core import Table
from fourspaces.core.table import Array
from fourspaces.figures.numbers import indexed, number, tidy

from . import snippet, text
from .session import session

_MOST_ROWS, _MOST_COLUMNS = 100, 30
_MOST_SAVED_ROWS = 5_000
_MOST_LISTED = 5
# A CSV takes about 20 bytes a number.
MOST_DOWNLOADED = 10_000_000
# Other users' runs get a turn between batches.
_BATCH_CELLS = 10_000
_FORMULA_START = r"\s*[-=+@]"


def show(
    name: str,
    table: Table,
    whole: Callable[[], Table] | None = None,
    colour: str | None = None,
    corner: str = "",
    digits: int | None = None,
) -> None:
    """The start of `table` in tidy numbers, and a menu to copy it or save `name`.csv, in full precision.

    `whole` gives a larger table for the file. It runs only on a click, outside the run, so it must not call
    streamlit. Its text columns that are not on show follow the numbers. `colour` tints the header, and
    `corner` heads the row labels. With `digits`, the numbers show to that many, and none is taken for noise.
    """
    session().shown.content.append(lambda: for_saved_page(table, colour, corner, digits))
    st.html(as_html(table, colour, corner, digits=digits))
    with st.container(horizontal=True, vertical_alignment="center"):
        with menu():
            download(name, whole or (lambda: table), "Save as CSV", corner, table.annotations)
            if not whole and not _start_of(table, _MOST_ROWS):
                snippet.copy_button(as_csv(table, corner, delimiter="\t"), f"{session().page}-{name}")
        if start := _start_of(table, _MOST_ROWS):
            text.aside(f"Showing {start}. The CSV has them all.")


def menu() -> DeltaGenerator:
    """One menu for any number of `download` buttons."""
    return st.popover("Export", type="tertiary").container(horizontal=True, vertical_alignment="center")


def for_saved_page(
    table: Table, colour: str | None = None, corner: str = "", digits: int | None = None
) -> str:
    """A saved page has no CSV button, so it holds many more rows, and says if they are not all."""
    start = _start_of(table, _MOST_SAVED_ROWS)
    note = f'<p class="fs-note">These are {start}. The CSV in the app has all.</p>' if start else ""
    return as_html(table, colour, corner, _MOST_SAVED_ROWS, digits) + note


def _start_of(table: Table, most_rows: int) -> str:
    """Which part of the table is shown, or nothing if that is all of it."""
    sides = zip(table.shape, (most_rows, _MOST_COLUMNS), ("rows", "columns"), strict=True)
    return " and ".join(f"the first {most:,} of {size:,} {noun}" for size, most, noun in sides if size > most)


def show_leading(
    name: str, first: Callable[[int], Table], count: int, colour: str | None = None, corner: str = ""
) -> None:
    """The first few of `count` columns, where `first(k)` makes a table of k. The file has as many as fit."""
    listed = first(min(count, _MOST_LISTED))
    most = min(count, max(listed.shape[1], MOST_DOWNLOADED // listed.shape[0]))
    show(name, listed, partial(first, most) if count > _MOST_LISTED else None, colour, corner)
    if count > _MOST_LISTED:
        rest = "all" if most == count else f"the first {most:,}, which is the size limit"
        text.note(f"The first {_MOST_LISTED} of {count:,} vectors. The file has {rest}.")


def of_vectors(vectors: Array, letter: str, labels: list[str] | None, start: int = 0) -> Table:
    """Columns headed v₁, v₂, … for the letter "v"."""
    return Table(vectors, labels, [indexed(letter, start + k) for k in range(vectors.shape[1])])


def download(
    name: str,
    whole: Callable[[], Table],
    label: str = "CSV",
    corner: str = "",
    leading: Container[str] | None = None,
) -> None:
    st.download_button(
        label,
        # Excel takes a CSV for UTF-8 only if it starts with the byte-order mark.
        lambda: as_csv(whole(), corner, leading=leading).encode("utf-8-sig"),
        f"{name}.csv",
        "text/csv",
        key=f"csv-{session().page}-{name}",
        on_click="ignore",
        type="tertiary",
    )


def as_html(
    table: Table,
    colour: str | None = None,
    corner: str = "",
    rows: int = _MOST_ROWS,
    digits: int | None = None,
) -> str:
    values = table.values[:rows, :_MOST_COLUMNS]
    # Each column has its own units, so noise is judged column by column.
    columns = [tidy(column, np.abs(column[np.isfinite(column)]).max(initial=0)) for column in values.T]
    columns = list(values.T) if digits else columns
    annotations = list(table.annotations.items())[:_MOST_COLUMNS]
    names = [name for name, _ in annotations] + [table.column_name(index) for index in range(len(columns))]
    head = "".join(
        f"<th{' class=fs-words' if at <= len(annotations) else ''}>{html.escape(name[:80])}</th>"
        for at, name in enumerate([corner, *names])
    )

    def entry(row: int, column: int) -> str:
        if table.entries and re.fullmatch(r"-?\d{1,6}/\d{1,6}", table.entries[row][column]):
            return table.entries[row][column].replace("-", "−")
        return "–" if np.isnan(columns[column][row]) else number(columns[column][row], digits=digits or 4)

    body = "".join(
        f"<tr><th>{html.escape(table.row_labels[row][:80]) if table.row_labels else row + 1}</th>"
        + "".join(f'<td class="fs-words">{html.escape(words[row][:80])}</td>' for _, words in annotations)
        + "".join(f"<td>{entry(row, column)}</td>" for column in range(len(columns)))
        + "</tr>"
        for row in range(len(values))
    )
    tint = f' style="color:{colour}"' if colour else ""
    return f'<div class="fs-table"><table><thead{tint}><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'


def as_csv(
    table: Table, corner: str = "", delimiter: str = ",", leading: Container[str] | None = None
) -> str:
    """The row labels, the `leading` text columns (by default all), the numbers, and the other text columns."""
    before = [(corner, table.row_labels)] if table.row_labels else []
    after: list[tuple[str, list[str]]] = []
    for name, column in table.annotations.items():
        (before if leading is None or name in leading else after).append((name, column))
    names = [
        *(name for name, _ in before),
        *map(table.column_name, range(table.shape[1])),
        *(name for name, _ in after),
    ]
    parts = [delimiter.join(_fields(names, delimiter)) or '""']
    step = max(1, _BATCH_CELLS // max(1, len(names)))
    for start in range(0, table.shape[0], step):
        rows = slice(start, start + step)
        first, last = ([_fields(column[rows], delimiter) for _, column in words] for words in (before, after))
        numbers = [_number_lines(table.values[rows], delimiter)] if table.shape[1] else []
        parts.append("\r\n".join(map(delimiter.join, zip(*first, *numbers, *last, strict=True))))
    return "\r\n".join([*parts, ""])


def _number_lines(values: Array, delimiter: str) -> list[str]:
    """Each row in the fewest digits that read back as the same numbers, with NA for a gap."""
    flat = values.ravel() + 0.0
    cells = flat.tolist()
    for at in np.flatnonzero(~np.isfinite(flat)).tolist():
        cells[at] = "NA" if math.isnan(cells[at]) else str(cells[at])
    # msgspec finds those digits ten times faster than `repr`.
    listed = bytearray(msgspec.json.encode(cells)[1:-1].replace(b'"', b""))
    letters, width = np.frombuffer(listed, np.uint8), values.shape[1]
    commas = np.flatnonzero(letters == ord(","))
    letters[commas] = ord(delimiter)
    letters[commas[width - 1 :: width]] = ord("\n")
    return listed.decode().split("\n")


def _fields(labels: list[str], delimiter: str) -> list[str]:
    """Labels as cells of a CSV: inert, and in quotes where they need them. Most need neither."""
    joined = "\0" + "\0".join(labels)
    if re.search("\0" + _FORMULA_START, joined):
        inert = {label: _inert(label) for label in set(labels)}
        labels = [inert[label] for label in labels]
    if marks := "".join(mark for mark in f'{delimiter}"\r\n' if mark in joined):
        has_mark = re.compile(f"[{re.escape(marks)}]").search
        return ['"' + label.replace('"', '""') + '"' if has_mark(label) else label for label in labels]
    return labels


def _inert(label: str) -> str:
    """A spreadsheet runs a cell that starts like a formula; after an apostrophe it is text."""
    is_formula = re.match(_FORMULA_START, label) and not re.fullmatch(r"[-+]?[\d.]+(e[-+]?\d+)?", label)
    return f"'{label}" if is_formula else label
