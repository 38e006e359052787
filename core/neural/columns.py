"""A table that holds other columns beside its neurons: outputs, weights, trials, labels or time."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np

from ..checks import check_count
from ..decisions import Kind
from ..errors import InputError
from ..phrases import listing
from ..readers.choices import Choices
from ..readers.tables.grid import column_index
from ..readers.tables.roles import spans_of
from ..results import Frozen
from ..table import Array, Indices, MatrixLike, Table, as_table
from .arranging import label_names
from .axes import Axes
from .prefill import key_columns

# A column of numbers by its position, counting from 1, or a column of text by its name.
Column: TypeAlias = int | str

_NO_NUMBERS = (Kind.TEXT_COLUMNS, Kind.LABEL_COLUMN, Kind.NUMERIC_LABELS, Kind.DATE_COLUMNS)


@dataclass(frozen=True, eq=False)
class Parts(Frozen):
    """The arguments of `analyse_activity`. `axes` are the activity's, where the columns settle them."""

    activity: Any
    axes: Axes | None
    decoder: Table | None = None
    output: Any = None
    labels: list[str] | None = None
    times: Any = None

    _SHOWN = ("axes", "labels")


def split_columns(
    table: MatrixLike,
    *,
    decoder: Sequence[int] = (),
    output: Sequence[int] = (),
    leave_out: Sequence[int] = (),
    trial: Column | None = None,
    label: Column | None = None,
    time: int | None = None,
    other_output: MatrixLike | None = None,
) -> Parts:
    """Take the columns with other uses out of a table; those that remain are the activity.

    Args:
        table: a row for each sample or, with `decoder`, for each neuron.
        decoder, output, leave_out, time: columns of numbers, counted from 1.
        trial, label: the same, or a text column's name. Rows that share both are one trial or condition,
            or several trials if their times start again.
        other_output: an output from elsewhere, with a row or a column for each sample. If it also has the
            trial, label or time column, its rows are matched by those. See `measured_columns`.

    Returns:
        The arguments of `analyse_activity`, with `axes` for its `activity_axes`. With a trial or a label,
        `activity` and `output` are lists with a time × channel `Table` for each.

    >>> parts = split_columns([[1, 5, 6], [1, 3, 4], [2, 7, 8]], trial=1)
    >>> parts.labels, [trial.shape for trial in parts.activity]
    (['1', '2'], [(2, 2), (1, 2)])
    """
    table = as_table(table, "The table")
    taken = [c for c in (*decoder, *output, *leave_out, trial, label, time) if isinstance(c, int)]
    for column in taken:
        check_count(column, table.shape[1], "The column")
    others = np.setdiff1d(np.arange(1, table.shape[1] + 1), taken).tolist()
    rest = _columns(table, others)
    if not rest.shape[1]:
        raise InputError("Every column has another use, so none is left for the activity.")
    outputs = _columns(table, output) if output else other_output
    if other_output is not None and not output:
        outputs = _matched(table, as_table(other_output, "The output"), (trial, label, time))
    keys = [_names(table, column) for column in (trial, label) if column is not None]
    times = None if time is None else table.values[:, time - 1]
    if decoder:
        if keys or time:
            raise InputError(
                "With the decoder in columns each row is a neuron, so it has no trial, label or time."
            )
        return Parts(rest, ("channel", "time"), _columns(table, decoder).transposed())
    if not rest.column_labels and (keys or output or time):
        rest = replace(rest, column_labels=[table.column_name(column - 1) for column in others])
    groups: dict[tuple[str, ...], list[int]] = {}
    for row, key in enumerate(zip(*keys, strict=True) if keys else [()] * table.shape[0]):
        groups.setdefault(key, []).append(row)
    trials = [(key, rows) for key, group in groups.items() for rows in _in_time(np.array(group), times)]
    pieces = [rows for _, rows in trials]
    if not keys and len(pieces) == 1:
        return Parts(rest, ("time", "channel") if output or time else None, None, outputs, None, times)

    def grouped(whole: Table) -> list[Table]:
        return [whole.take(rows) for rows in pieces]

    return Parts(
        grouped(rest),
        ("condition", "time", "channel"),
        None,
        None if outputs is None else grouped(_by_row(outputs, table.shape[0])),
        [key[-1] for key, _ in trials] if keys else None,
        None if times is None else [times[rows] for rows in pieces],
    )


def measured_columns(output: Table) -> Table:
    """A table of outputs less its columns that are named like a time, trial or condition, unless it has no others."""
    return _without(output, key_columns(output.column_labels or ()))


def empty_columns(table: Table, choices: Choices) -> dict[int, str]:
    """The columns that the reader left out for having no values, by their place from 0 among those of numbers.

    `choices` are from `Source.guess`. None is given where a cut or a wholly blank column leaves their places in doubt.
    """
    empty = next((one for one in table.decisions if one.kind is Kind.EMPTY_COLUMNS), None)
    ends = re.findall("[A-Z]+", choices.cells or "")
    if not empty or len(ends) != 2 or choices.transpose or choices.pivot:
        return {}
    names = dict(zip(map(column_index, empty.cells), empty.facts["names"], strict=True))
    words = {column_index(cell) for one in table.decisions if one.kind in _NO_NUMBERS for cell in one.cells}
    for span, role in spans_of(choices.roles, "columns"):
        words = words - {*span} if role == "measurement" else words | {*span}
    columns = sorted({*range(column_index(ends[0]), column_index(ends[1]) + 1), *names} - words)
    found = {place: names[column] for place, column in enumerate(columns) if column in names}
    return found if len(columns) == table.shape[1] + len(found) else {}


def with_empty_columns(table: Table, names: Mapping[int, str]) -> Table:
    """The table with columns of gaps put back at these places, so that the neurons after them keep theirs."""
    if not names:
        return table
    is_empty = np.isin(np.arange(table.shape[1] + len(names)), list(names))
    wide = table.take_columns(np.maximum(np.cumsum(~is_empty) - 1, 0))
    labels = wide.column_labels and [names.get(at, name) for at, name in enumerate(wide.column_labels)]
    decisions = [one for one in table.decisions if one.kind is not Kind.EMPTY_COLUMNS]
    return replace(
        wide, values=np.where(is_empty, np.nan, wide.values), column_labels=labels, decisions=decisions
    )


def _matched(table: Table, output: Table, columns: Sequence[Column | None]) -> Table:
    """The output's measurements, in the order of the table's rows where both have any of these columns."""
    numbers = {name: at for at, name in enumerate(output.column_labels or (), 1)}
    theirs: dict[str, Column] = {
        name.casefold(): numbers.get(name, name) for name in [*output.annotations, *numbers]
    }
    names = {
        one: one if isinstance(one, str) else table.column_name(one - 1) for one in columns if one is not None
    }
    shared = {one: theirs[name.casefold()] for one, name in names.items() if name.casefold() in theirs}
    wanted, held = _row_keys(table, shared), _row_keys(output, shared.values())
    if wanted != held:
        rows, by = {key: row for row, key in enumerate(held)}, listing([names[one] for one in shared])
        lacking = next((key for key in wanted if key not in rows), None)
        if lacking or len(rows) < len(held):
            fault = (
                f"It has no row for {', '.join(lacking)}" if lacking else "Several of them are alike in that"
            )
            raise InputError(
                f"The output's rows cannot be matched to the activity's by {by}. {fault}. To pair the rows in "
                f"order instead, leave {by} out of the output's table."
            )
        output = output.take(np.array([rows[key] for key in wanted]))
    return measured_columns(_without(output, [name for name, at in numbers.items() if at in shared.values()]))


def _row_keys(table: Table, columns: Iterable[Column]) -> list[tuple[str, ...]]:
    texts = (
        _names(table, one) if isinstance(one, str) else [f"{x + 0.0:.12g}" for x in table.values[:, one - 1]]
        for one in columns
    )
    return list(zip(*texts, strict=True))


def _without(table: Table, names: Sequence[str]) -> Table:
    kept = [at for at, name in enumerate(table.column_labels or (), 1) if name not in names]
    return _columns(table, kept) if names and kept else table


def _in_time(rows: Indices, times: Array | None) -> list[Indices]:
    """The rows in order of time or, if times repeat, as one trial for each fresh start."""
    if times is None:
        return [rows]
    if len(np.unique(times[rows])) == len(rows):
        return [rows[np.argsort(times[rows])]]
    return np.split(rows, np.flatnonzero(np.diff(times[rows]) < 0) + 1)


def _columns(table: Table, numbers: Sequence[int]) -> Table:
    return replace(table, exact=None, entries=None).take_columns(np.array(numbers, int) - 1)


def _names(table: Table, column: Column) -> list[str]:
    if isinstance(column, int):
        return label_names(table.values[:, column - 1], table.shape[0])
    if column not in table.annotations:
        raise InputError(f"The table has no column of text named “{column}”.")
    return table.annotations[column]


def _by_row(output: MatrixLike, rows: int) -> Table:
    table = as_table(output, "The output")
    height, width = table.shape
    if rows not in table.shape:
        raise InputError(f"The output is {height:,} × {width:,}; it needs the table's {rows:,} rows.")
    return table if height == rows else table.transposed()
