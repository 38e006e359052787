"""Dragging A's columns and rows. The first drag makes a copy, so the matrix that it started from stays open."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from fourspaces.core import Table
from fourspaces.core.linalg.slices import DRAWABLE
from fourspaces.core.linalg.snapping import Freedom, entries_in_span, freedoms, rounded_entries
from fourspaces.core.table import Array, transpose
from fourspaces.figures.scene import Scene
from fourspaces.figures.stage import handle_name, stage_scene
from fourspaces.figures.subspaces import Mapping
from fourspaces.shell import grid
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.origins import Origin
from fourspaces.shell.scene import Move
from fourspaces.shell.session import session

_MOST_DRAGGED = 8


@dataclass(frozen=True)
class _Drags:
    """The id and the numbers of the dataset that dragging began on, and the copy as the last drag left it."""

    first: str
    start: Array
    left_as: Origin | None


def is_possible(dataset: Dataset, table: Table) -> bool:
    """`table` is the dataset's, less its rows with gaps."""
    shape = table.shape
    return shape == dataset.table.shape and min(shape) <= DRAWABLE and max(shape) <= _MOST_DRAGGED


def scene_and_moves(dataset: Dataset, mapping: Mapping) -> tuple[Scene, dict[str, Callable[[Move], None]]]:
    table = mapping.spaces.table
    is_flipped = mapping.is_transposed
    columns = dataset.cached(freedoms, table) if mapping.side(not is_flipped).frame is None else []
    rows = dataset.cached(freedoms, table, of_rows=True) if mapping.side(is_flipped).frame is None else []
    moves: dict[str, Callable[[Move], None]] = {
        handle_name(is_column, index): partial(_drop, dataset, is_column, index, freedom)
        for is_column, found in ((True, columns), (False, rows))
        for index, freedom in enumerate(found)
    }
    return stage_scene(mapping, columns, rows, _drags(dataset).start), moves


def back_button(dataset: Dataset) -> None:
    """Returns from a dragged copy to the matrix that it was made from."""
    state = session()
    first = state.workspace.find(_drags(dataset).first)
    if first and first is not dataset:
        st.button("Start again", key="start-again", on_click=state.pick, args=(first,))


def _drags(dataset: Dataset) -> _Drags:
    """What led to this matrix. One that has been typed in since is the user's own again."""
    drags: _Drags | None = st.session_state.get(f"drags-{dataset.id}")
    if drags and drags.left_as == dataset.origin and not dataset.choices:
        return drags
    return _Drags(dataset.id, dataset.table.values, None)


def _drop(dataset: Dataset, is_column: bool, index: int, freedom: Freedom, move: Move) -> None:
    if move.snapped is None:
        entries = rounded_entries(move.point, move.step)
    else:
        target = freedom.targets[move.snapped]
        entries = entries_in_span(move.point, target.columns, target.basis.shape[1], move.step)
    cells = grid.cells_of(dataset.table)
    lines = transpose(cells) if is_column else list(cells)
    lines[index] = entries
    drags = _drags(dataset)
    edited = grid.replace_cells(dataset, transpose(lines) if is_column else lines, drags.left_as is None)
    st.session_state[f"drags-{edited.id}"] = replace(drags, left_as=edited.origin)
