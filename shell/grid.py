"""The matrix as a grid of cells to edit."""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from fourspaces.core import InputError, Table
from fourspaces.core.limits import MAX_EXACT_CELLS

from . import editing, text
from .dataset import Dataset, Unreadable
from .origins import Cells, File, Origin, Typed
from .session import session

_MAX_COLUMNS = 50
_ROW_NAMES = "names"


@dataclass
class _Draft:
    """The `cells` that the editor was given, and the `latest` ones, which keep a bad edit to put right."""

    owner: object
    cells: list[list[str]]
    latest: list[list[str]]
    version: int

    @property
    def key(self) -> str:
        return f"grid-{self.version}"

    def edited(self) -> list[list[str]]:
        cells = [list(row) for row in self.cells]
        for row, changes in st.session_state.get(self.key, {}).get("edited_rows", {}).items():
            for column, entry in changes.items():
                cells[int(row)][int(column) - 1] = entry or ""
        return cells


def editor(dataset: Dataset) -> None:
    try:
        table: Table | None = dataset.table
    except Unreadable:
        table = None
    if not table or table.values.size > MAX_EXACT_CELLS or table.shape[1] > _MAX_COLUMNS:
        text.aside(f"The grid holds up to {MAX_EXACT_CELLS:,} cells in {_MAX_COLUMNS} columns.")
        st.button("Start a new 3 × 3 grid", on_click=_start_afresh, width="stretch")
        return
    draft = st.session_state.get("draft")
    if not draft or draft.owner != _state_of(dataset):
        cells = cells_of(table)
        draft = st.session_state["draft"] = _Draft(
            _state_of(dataset), cells, cells, draft.version + 1 if draft else 0
        )
    if draft.key not in st.session_state:
        # Streamlit drops a hidden editor's changes, so a returning one starts from the latest cells.
        draft.cells = draft.latest
    names = [str(column + 1) for column in range(len(draft.cells[0]))]
    columns_of_cells = zip(names, zip(*draft.cells, strict=True), strict=True)
    titles = dict(zip(names, table.column_labels or (), strict=False))
    width = max(72 if titles else 48, 230 // len(names))
    row_names = (
        {_ROW_NAMES: (table.row_labels + [""] * len(draft.cells))[: len(draft.cells)]}
        if table.row_labels
        else {}
    )
    st.data_editor(
        row_names | {name: list(column) for name, column in columns_of_cells},
        key=draft.key,
        on_change=lambda: _apply(dataset, draft, draft.edited()),
        column_config={name: st.column_config.TextColumn(titles.get(name), width=width) for name in names}
        | {_ROW_NAMES: st.column_config.TextColumn("", width=64, disabled=True, pinned=True)},
        hide_index=True,
        height=min(len(draft.cells), 6) * 35 + 38,
    )
    rows, columns = len(draft.cells), len(names)
    for noun, more, fewer in (
        ("row", (rows + 1, columns), (rows - 1, columns)),
        ("column", (rows, columns + 1), (rows, columns - 1)),
    ):
        with st.container(horizontal=True):
            for label, shape in ((f"Add {noun}", more), (f"Drop {noun}", fewer)):
                fits = 0 < shape[0] * shape[1] <= MAX_EXACT_CELLS and shape[1] <= _MAX_COLUMNS
                st.button(
                    label, on_click=_resize, args=(dataset, draft, *shape), disabled=not fits, width="stretch"
                )


def replace_cells(dataset: Dataset, cells: list[list[str]], on_a_copy: bool) -> Dataset:
    """Go on with these entries in place of those of the dataset on show. A file is always copied."""
    fresh, state = Dataset(_origin(dataset, cells)), session()
    if on_a_copy:
        state.keep()
        # An example's copy starts as that example, so that the edit stores what it suggests.
        state.dataset = dataset.copy_as(dataset.origin if dataset.example else fresh.origin)
        state.pick(state.dataset)
    return editing.edit(fresh)


def cells_of(table: Table) -> list[list[str]]:
    return table.entries or [
        ["NA" if np.isnan(value) else repr(value).removesuffix(".0") for value in row]
        for row in table.values.tolist()
    ]


def _state_of(dataset: Dataset) -> object:
    return dataset.id, dataset.origin, dataset.item, dataset.choices


def _start_afresh() -> None:
    session().pick(Dataset(Typed("1 0 0\n0 1 0\n0 0 1")))


def _resize(dataset: Dataset, draft: _Draft, rows: int, columns: int) -> None:
    cells = [[*row, "0"][:columns] for row in draft.latest]
    draft.cells = [*cells, ["0"] * columns][:rows]
    draft.version += 1
    _apply(dataset, draft, draft.cells)


def _apply(dataset: Dataset, draft: _Draft, cells: list[list[str]]) -> None:
    draft.latest = cells
    try:
        origin = _origin(dataset, cells)
    except InputError as error:
        session().refuse(str(error))
    else:
        draft.owner = _state_of(editing.edit(Dataset(origin)))


def _origin(dataset: Dataset, cells: list[list[str]]) -> Origin:
    old, rows, columns = dataset.table, len(cells), len(cells[0])

    def fitted(labels: list[str], count: int, new: str) -> list[str]:
        return [*labels, new][:count]

    precisions = old.entry_precisions.tolist() if old.shape == (rows, columns) else [[old.precision]]
    origin = Cells(
        f"{dataset.name.removesuffix(', edited')}, edited",
        cells,
        old.row_labels and fitted(old.row_labels, rows, f"row {rows}"),
        old.column_labels and fitted(old.column_labels, columns, f"column {columns}"),
        {name: fitted(labels, rows, "") for name, labels in old.annotations.items()},
        # Measured numbers do not become exact by passing through the grid.
        None if old.entries else precisions,
        dataset.is_private,
        dataset.origin if isinstance(dataset.origin, File) else getattr(dataset.origin, "original", None),
    )
    entries = editing.bare_entries(origin.table())
    return Typed(editing.aligned(entries)) if entries and not dataset.is_private else origin
