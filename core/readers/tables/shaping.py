"""The choices that apply to any table: flattening, transposing, and which rows and columns to keep."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...decisions import Kind, decide
from ...errors import InputError, Question
from ...names import Axis
from ...table import Indices, Table, as_array, column_precisions
from ..choices import Choices
from .grid import address
from .labelled import with_roles
from .labels import merge_case_variants
from .long import pivot
from .tabulate import Draft


def row_axes(ndim: int, choices: Choices, stacked: bool = False) -> list[int]:
    """The chosen axes, or the first that is not sliced. Stacked members go one below the other."""
    free = [axis for axis in range(1, ndim + 1) if axis not in (choices.slices or {})]
    if choices.row_axes is not None:
        return list(choices.row_axes)
    return free[:-1] if stacked and len(free) > 1 else free[:1]


def flatten(array: NDArray[Any], name: str, choices: Choices, stacked: bool = False) -> Table:
    """An array of any dimension as a matrix. A vector is one column."""
    slices, down = choices.slices or {}, row_axes(array.ndim, choices, stacked)
    sizes = " × ".join(f"{size:,}" for size in array.shape)
    for axis, position in slices.items():
        if not (1 <= axis <= array.ndim and 1 <= position <= array.shape[axis - 1]):
            raise InputError(f"“{name}” is {sizes}, so it has no position {position} on axis {axis}.")
    free = [axis for axis in range(1, array.ndim + 1) if axis not in slices]
    if len(set(down)) < len(down) or not set(down) <= set(free):
        raise InputError(f"The axes for the rows must differ and be among {free}, which are not sliced.")
    across = [axis for axis in free if axis not in down]
    kept = np.asarray(
        array[tuple(slices[a] - 1 if a in slices else slice(None) for a in range(1, array.ndim + 1))]
    )
    ordered = kept.transpose([free.index(axis) for axis in down + across])
    values = as_array(ordered, f"“{name}”").reshape(math.prod(ordered.shape[: len(down)]), -1)
    decisions = [decide(Kind.SLICE, axis=axis, position=position) for axis, position in slices.items()]
    if len(free) > 2:
        options, is_chosen = (
            [{"row_axes": [axis]} for axis in free if [axis] != down],
            choices.row_axes is not None,
        )
        decisions.append(
            decide(
                Kind.FLATTENED, (), options, routine=is_chosen, shape=array.shape, down=down, across=across
            )
        )
    groups = {}
    if len(down) > 1:
        positions = np.indices(ordered.shape[: len(down)]).reshape(len(down), -1) + 1
        groups = {
            f"axis {axis}": list(map(str, at.tolist())) for axis, at in zip(down, positions, strict=True)
        }
    return Table(values, annotations=groups, decisions=decisions).with_precisions(
        column_precisions(values, [array.dtype])
    )


def join(members: dict[str, NDArray[Any]], name: str) -> Table:
    """Matrices of different lengths, end to end along the axis on which they differ."""
    arrays = list(members.values())
    differing = {
        axis for array in arrays for axis in range(array.ndim) if array.shape[axis] != arrays[0].shape[axis]
    }
    if arrays[0].ndim != 2 or len(differing) > 1:
        raise InputError(f"The members of “{name}” differ too much in size to be joined. Choose one of them.")
    axis = differing.pop()
    origin = {"member": [member for member, array in members.items() for _ in range(array.shape[axis])]}
    table = flatten(np.concatenate(arrays, axis), name, Choices())
    joined = decide(Kind.JOINED_ACROSS if axis else Kind.JOINED_DOWN, count=len(arrays))
    down, across = ({}, origin) if axis else (origin, {})
    return replace(table, annotations=down, column_annotations=across, decisions=[joined])


def placed(draft: Draft, choices: Choices) -> Draft:
    """The draft with the chosen roles, which a sheet's has already."""
    if draft.plan or draft.moved or not choices.roles:
        return draft
    table, places = with_roles(draft.table, choices.roles)
    problems = draft.problems
    if problems is not None:
        marked = replace(draft.table, below_limit=problems)  # A mask that is cut along with the numbers
        problems = with_roles(marked, choices.roles)[0].below_limit
    return replace(draft, table=table, problems=problems, moved=places)


def finish(draft: Draft, choices: Choices, labels_of: Callable[[str], list[str]] = lambda _: []) -> Table:
    """Pivot, transpose, label and cut a draft, then refuse the words and infinities that are left in it."""
    draft = placed(draft, choices)
    if choices.pivot:
        long = finish(draft, Choices(strays=choices.strays))
        draft = Draft(pivot(long, choices.pivot, draft.keys))
    table = draft.table.transposed() if choices.transpose else draft.table
    table = _labelled(table, choices, labels_of)
    rows = _chosen_positions(choices.rows, Axis(table.shape[0], table.row_labels, "row"))
    columns = _chosen_positions(choices.columns, Axis(table.shape[1], table.column_labels, "column"))
    problems = np.isinf(table.values)
    if draft.problems is not None:
        problems |= draft.problems.T if choices.transpose else draft.problems
    if rows is not None:
        problems[np.setdiff1d(np.arange(table.shape[0]), rows)] = False
    if columns is not None:
        problems[:, np.setdiff1d(np.arange(table.shape[1]), columns)] = False
    if problems.any():
        table = _without_strays(table, problems, draft, choices)
    if rows is not None:
        table = table.take(rows)
    if columns is not None:
        table = table.take_columns(columns)
    decisions = list(table.decisions)
    groups = {name: merge_case_variants(column, decisions) for name, column in table.annotations.items()}
    across = {name: merge_case_variants(row, decisions) for name, row in table.column_annotations.items()}
    return replace(table, annotations=groups, column_annotations=across, decisions=decisions)


def _without_strays(table: Table, problems: NDArray[np.bool_], draft: Draft, choices: Choices) -> Table:
    row, column = divmod(int(problems.argmax()), table.shape[1])
    where, cells = table.cell_name(row, column), []
    if plan := draft.plan:
        down, across = (column, row) if choices.transpose else (row, column)
        at = plan.rows[down], plan.numeric[across]
        where, cells = f"cell {plan.grid.describe(*at)}", [address(*at)]
    total = int(np.count_nonzero(problems))
    if choices.strays == "missing":
        decisions = [*table.decisions, decide(Kind.STRAYS_AS_GAPS, cells, count=total, first=where)]
        return replace(table, values=np.where(problems, np.nan, table.values), decisions=decisions)
    if choices.strays == "below" and not np.isinf(table.values[problems]).any():
        below = problems if table.below_limit is None else problems | table.below_limit
        decision = decide(Kind.STRAYS_BELOW_LIMIT, cells, count=total, first=where)
        return replace(table, below_limit=below, decisions=[*table.decisions, decision])
    others = f" There are {total:,} such cells." if total > 1 else ""
    readings = {"read as gaps": {"strays": "missing"}}
    if np.isinf(table.values[row, column]):
        prompt = f"The value in {where} is infinite.{others}"
        raise Question("strays", prompt, readings, "Correct it, or read it as a gap.")
    raise Question(
        "strays",
        f"The entry in {where} is not a number, but its column holds numbers.{others}",
        readings
        | {
            "read as below a detection limit": {"strays": "below"},
            "read such columns as text": {"strays": "text"},
        },
        "Correct it, read stray words as gaps or as text, or choose another header row or cell range.",
    )


def _labelled(table: Table, choices: Choices, labels_of: Callable[[str], list[str]]) -> Table:
    def fitting(name: str, axis: int) -> list[str]:
        labels = labels_of(name)
        if len(labels) != table.shape[axis]:
            size = f"{table.shape[axis]:,} {('rows', 'columns')[axis]}"
            raise InputError(f"“{name}” has {len(labels):,} entries, but the table has {size}.")
        return labels

    return replace(
        table,
        row_labels=fitting(choices.row_labels, 0) if choices.row_labels else table.row_labels,
        column_labels=fitting(choices.column_labels, 1) if choices.column_labels else table.column_labels,
        annotations=table.annotations | {name: fitting(name, 0) for name in choices.annotations or ()},
    )


def _chosen_positions(wanted: str | Sequence[int | str] | None, axis: Axis) -> Indices | None:
    """In a list, an int is a position from 1 and a str a label."""
    if wanted is None:
        return None
    if isinstance(wanted, str):
        found = axis.positions(wanted)
    else:
        places = (axis.named(key) if isinstance(key, str) else axis.positions(str(key)) for key in wanted)
        found = list(dict.fromkeys(itertools.chain.from_iterable(places)))
    if not found:
        raise InputError(f"Choose at least one {axis.noun}.")
    return np.array(found, np.intp)
