"""Roles for a table that came as no sheet. It is laid out as one: names, then annotations, then numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ...decisions import Kind
from ...errors import InputError
from ...phrases import shorten
from ...table import Table
from .grid import as_text
from .roles import Lines, Places

_NAMES = "name"
_NAMING = (Kind.LABEL_FIELD, Kind.LABEL_COLUMN, Kind.NUMERIC_LABELS)


def places_of(table: Table) -> Places:
    rows, columns = _columns_of(table.transposed()), _columns_of(table)
    shape = [int(lines.measurements.max(initial=0)) + 1 for lines in (rows, columns)]
    corner = next((one.facts["name"] for one in table.decisions if one.kind in _NAMING), "")
    return Places((shape[0], shape[1]), rows, columns, corner)


def with_roles(table: Table, roles: Mapping[str, str] | None) -> tuple[Table, Places]:
    """The table once the `roles` apply, and where its parts then lie."""
    places = places_of(table)
    rows = places.rows.given(roles, "rows", places.shape[0])
    columns = places.columns.given(roles, "columns", places.shape[1])
    corner = places.corner
    if columns is not places.columns:
        corner = "" if columns.name is None else _heading(table, columns.name, corner)
        table = _with_columns(table, columns, places.corner)
    if rows is not places.rows:
        table = _with_columns(table.transposed(), rows, "", "row").transposed()
    return table, Places(places.shape, rows, columns, corner)


def cell_texts(table: Table, rows: Sequence[int], columns: Sequence[int]) -> list[list[str]]:
    """The cells at these rows and columns of the layout."""
    corner = places_of(table).corner
    left, top = _texts(table, corner), _texts(table.transposed(), corner)

    def text(row: int, column: int) -> str:
        down, across = row - len(top), column - len(left)
        if down >= 0:
            return _entry(table, down, across) if across >= 0 else left[column][1][down]
        if across >= 0:
            return top[row][1][across]
        return left[column][0] if row == 0 else top[row][0] if column == 0 else ""

    return [[text(row, column) for column in columns] for row in rows]


def _columns_of(table: Table) -> Lines:
    has_name = bool(table.row_labels)
    start = has_name + len(table.annotations)
    return Lines(start + np.arange(table.shape[1]), 0 if has_name else None, list(range(has_name, start)))


def _texts(table: Table, corner: str) -> list[tuple[str, list[str]]]:
    """The heading and the cells of each column to the left of the numbers."""
    return [*([(corner, table.row_labels)] if table.row_labels else []), *table.annotations.items()]


def _heading(table: Table, column: int, corner: str, noun: str = "column") -> str:
    left = _texts(table, corner)
    if column < len(left):
        return left[column][0] or _NAMES
    return (
        table.column_labels[column - len(left)] if table.column_labels else f"{noun} {column - len(left) + 1}"
    )


def _entry(table: Table, row: int, column: int) -> str:
    if table.entries:
        return table.entries[row][column]
    value = float(table.values[row, column])
    return "" if np.isnan(value) else as_text(value)


def _with_columns(table: Table, lines: Lines, corner: str, noun: str = "column") -> Table:
    left = _texts(table, corner)

    def cells(column: int) -> list[str]:
        if column < len(left):
            return left[column][1]
        return [_entry(table, row, column - len(left)) for row in range(table.shape[0])]

    if not lines.measurements.size:
        raise InputError(f"No {noun} is left to measure. Give one the role of a measurement.")
    result = table.take_columns(lines.measurements[lines.measurements >= len(left)] - len(left))
    if promoted := lines.measurements[lines.measurements < len(left)].tolist():
        added = {_heading(table, column, corner, noun): cells(column) for column in promoted}
        result = _with_numbers_before(result, added)
    return replace(
        result,
        row_labels=None if lines.name is None else cells(lines.name),
        annotations={_heading(table, column, corner, noun): cells(column) for column in lines.annotations},
    )


def _with_numbers_before(table: Table, added: dict[str, list[str]]) -> Table:
    numbers = []
    for name, texts in added.items():
        try:
            numbers.append([float(text or "nan") for text in texts])
        except ValueError:
            raise InputError(f"“{shorten(name)}” holds words, so it cannot be a measurement.") from None
    before = ((0, 0), (len(added), 0))
    return replace(
        table,
        values=np.hstack([np.transpose(numbers), table.values]),
        column_labels=[*added, *map(table.column_name, range(table.shape[1]))],
        column_annotations={
            name: [""] * len(added) + texts for name, texts in table.column_annotations.items()
        },
        below_limit=None if table.below_limit is None else np.pad(table.below_limit, before),
        exact=None,
        entries=None,
        precisions=None,
        column_keys=None,
    )
