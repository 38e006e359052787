"""x and b: as the user gave them, and with the slice that holds them.

The stored text has semicolons between the entries. Links may have commas, and then two or three numbers on a
side that is drawn as a slice are coordinates in that slice.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import streamlit as st

from fourspaces.core import InputError, Table, parse_cells, solve
from fourspaces.core.linalg.answers import read_answer
from fourspaces.core.linalg.slices import DRAWABLE, slice_through, with_room
from fourspaces.core.linalg.snapping import entries_in_span, rounded_entries
from fourspaces.core.linalg.subspaces import Subspaces
from fourspaces.core.phrases import shorten
from fourspaces.core.table import Array, finite_table
from fourspaces.figures.subspaces import MOST_FIELDS, Mapping, usual_point
from fourspaces.shell import controls, decomposition
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.scene import Move
from fourspaces.shell.session import session
from fourspaces.shell.settings import Setting, Switch

# An entry that a program printed in full stands for a number this near to it.
_PRINTED_PRECISION = 1e-12


@dataclass(frozen=True)
class Vector(Setting):
    """An input of the map on show, or with `is_output` an output."""

    is_output: bool = False

    def store(self, entries: Sequence[object]) -> None:
        """Each entry is a number, or text that `parse_cells` reads."""
        self.set(";".join(map(str, entries)))

    def suggestion(self, dataset: Dataset) -> str | None:
        return (suggested := super().suggestion(dataset)) and suggested.replace(",", ";")

    def to_link(self, text: str, dataset: Dataset) -> str:
        is_like_coordinates = text.count(";") < DRAWABLE < max(dataset.table.shape)
        return text if is_like_coordinates else text.replace(";", ",")

    def read(self, dataset: Dataset) -> Table | None:
        """The stored numbers as a column, whether or not they fit. None if there are none."""
        if not self.text:
            return None
        self._record(shorten(self.text.replace(";", ",").replace(",", ", "), 2_000))
        return dataset.cached(_column, self.text, self.name)


X = Vector("x", "x", about="all its entries, such as `1,-2/3`")
B = Vector(
    "b",
    "b",
    is_output=True,
    about="the right-hand side, such as `0,8,8,20`",
    suggested=lambda example: example.b,
)
TRANSPOSE = Switch("transpose", "Aᵀ")


@dataclass(frozen=True)
class Placed:
    """A vector, as a `column` with all its entries, and a picture of the map that holds it and its parts.

    `is_given` is False for the example that stands in until the user types or drags one.
    """

    setting: Vector
    column: Table
    mapping: Mapping
    is_given: bool
    is_coordinates: bool = False

    @property
    def is_draggable(self) -> bool:
        """A long list of the user's own numbers is not to be lost by a slip of the hand."""
        return self.column.shape[0] <= MOST_FIELDS or self.is_coordinates or not self.is_given

    def is_reached(self) -> bool:
        """For b: whether there is a solution. It is decided in fractions where the matrix and b are exact."""
        sides, view = self.mapping.sides, self.mapping.view
        if sides.is_exact and self.column.exact:
            return solve(sides.table, self.column).consistent
        return view.reaches(view.outputs.coordinates(self.column.values[:, 0]))

    def move(self, move: Move) -> None:
        """Store what was typed, or where the vector was dropped."""
        if move.typed:
            self.setting.store(move.typed)
            return
        sides, vector = self.mapping.sides, self.mapping.side(self.setting.is_output).embed(move.point)
        if len(vector) > MOST_FIELDS:
            self.setting.set(move.point.tolist())
        elif move.snapped is not None and (sides.is_exact or not sides.table.exact):
            self.setting.store(entries_in_span(vector, sides.table, sides.rank, move.step))
        elif move.snapped is None and move.step:
            self.setting.store(rounded_entries(vector, move.step))
        else:
            self.setting.store(vector.tolist())


def right_side(dataset: Dataset, spaces: Subspaces) -> Table:
    """The b on show, as a column, with `exact` if it is rational. With `TRANSPOSE` on it is that of Aᵀx = b.

    Raises `InputError` if the user's b does not fit. `B.text` is empty while b is only an example.
    """
    return place(B, dataset, spaces).column


def place(setting: Vector, dataset: Dataset, spaces: Subspaces) -> Placed:
    """Raises `InputError` if the user's vector does not fit the matrix."""
    column = setting.read(dataset)
    if column is None:
        return example(setting, dataset, spaces)
    plain = plain_mapping(dataset, spaces)
    side, count, stored = plain.side(setting.is_output), column.shape[0], setting.text or ""
    if count == side.size:
        # Marked as entries, so that they are not taken for coordinates once the matrix has grown.
        if "," in stored:
            setting.set(stored.replace(",", ";"))
        return Placed(setting, column, _through(setting, spaces, column.values[:, 0]), True)
    if count == side.dim and ";" not in stored:
        return Placed(setting, _measured(side.embed(column.values[:, 0])), plain, True, is_coordinates=True)
    noun = "row" if setting.is_output else "column"
    raise InputError(
        f"{setting.name} has {count:,} {'entry' if count == 1 else 'entries'}, "
        f"but {plain.symbol} has {side.size:,} {noun}{'' if side.size == 1 else 's'}."
    )


def example(setting: Vector, dataset: Dataset, spaces: Subspaces) -> Placed:
    """A vector with a clear part in each of its two subspaces."""
    mapping = plain_mapping(dataset, spaces)
    if mapping.side(setting.is_output).size > MOST_FIELDS or decomposition.is_slice_chosen():
        side = mapping.side(setting.is_output)
        return Placed(setting, _measured(side.embed(usual_point(side))), mapping, False)
    is_left = setting.is_output != mapping.is_transposed
    roomy = decomposition.slice_of(
        dataset, spaces, with_room(spaces, decomposition.chosen_directions(spaces), is_left)
    )
    side = roomy.outputs if is_left else roomy.inputs
    column = parse_cells(
        [[entry] for entry in rounded_entries(np.round(2 * side.embed(usual_point(side))) / 2, 0.1)]
    )
    return Placed(setting, column, _through(setting, spaces, column.values[:, 0]), False)


def plain_mapping(dataset: Dataset, spaces: Subspaces) -> Mapping:
    """The map on show, whole or in the slice along singular vectors."""
    view = decomposition.slice_of(dataset, spaces, decomposition.chosen_directions(spaces))
    is_transposed = TRANSPOSE.get()
    return Mapping(spaces, view.transposed() if is_transposed else view, is_transposed)


def field(setting: Vector, size: int) -> None:
    """One field for all `size` entries, for a vector that is long, does not fit, or is not drawn."""

    def store(typed: str) -> None:
        try:
            if not (given := read_answer(typed)):
                setting.set(None)
                return
            table = finite_table(given, setting.name)
            if 1 not in table.shape:
                raise InputError(f"{setting.name} needs to be one row or one column of numbers.")
        except InputError as error:
            session().refuse(str(error))
        else:
            setting.store([entry for row in table.entries or table.values.tolist() for entry in row])

    st.text_input(
        f"{setting.name}, with {size:,} {'entry' if size == 1 else 'entries'}",
        placeholder="Type or paste them",
        width=420,
        **controls.tie(f"{setting.name}-entries", ", ".join(_entries(setting.text or "")), store),
    )


def repair(setting: Vector, size: int) -> None:
    """The ways to a vector of `size` entries, from one that does not fit."""
    entries = _entries(setting.text or "")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        field(setting, size)
        if len(entries) != size:
            st.button(
                "Fill up with zeros" if len(entries) < size else f"Keep the first {size:,}",
                on_click=lambda: setting.store((entries + ["0"] * size)[:size]),
            )
        st.button(f"Start from an example {setting.name}", on_click=setting.set, args=("",))


def _through(setting: Vector, spaces: Subspaces, vector: Array) -> Mapping:
    is_transposed, directions = TRANSPOSE.get(), decomposition.chosen_directions(spaces)
    view = slice_through(spaces, directions, vector, setting.is_output, is_transposed)
    return Mapping(spaces, view, is_transposed)


def _entries(stored: str) -> list[str]:
    return re.split("[;,]", stored) if stored else []


def _column(stored: str, name: str) -> Table:
    entries = _entries(stored)
    try:
        column = finite_table(parse_cells([[entry] for entry in entries]), name)
    except InputError as error:
        raise InputError(f"{name} could not be read. {error}") from None
    if np.hypot.reduce(np.abs(column.values[:, 0]) / 1e300) >= 1:
        raise InputError(f"{name} is too long to draw: its length is past 1e300.")
    printed = zip(entries, column.values[:, 0].tolist(), strict=True)
    if any(len(entry) > 15 and entry == repr(value) for entry, value in printed):
        return replace(column, exact=None, precision=_PRINTED_PRECISION)
    return column


def _measured(vector: Array) -> Table:
    return Table(vector[:, None], precision=_PRINTED_PRECISION)
