"""Labels or times that are one column of a further table, such as a table of trials."""

import numpy as np

from fourspaces.core import InputError, Preview, Table
from fourspaces.core.neural.axes import Shape
from fourspaces.core.neural.prefill import Part, named
from fourspaces.shell import controls
from fourspaces.shell.settings import Choice

from .variables import Loaded, Variable

LABELS_COLUMN = Choice[str](
    "labels-column", "Column of labels", about="its name, where they come from a further table"
)
TIME_COLUMN = Choice[str](
    "time-column", "Column of times", about="its name, where they come from a further table"
)
# A wider table holds signals, not facts about trials.
_MOST_COLUMNS = 20


def may_hold(variable: Variable) -> bool:
    """Whether the variable is a vector, or a table with columns that could be."""
    is_narrow = variable.reader in ("matrix", "table") and (variable.shape[1] or 0) <= _MOST_COLUMNS
    return is_narrow or variable.is_text or sum(size != 1 for size in variable.shape) == 1


def vector(role: Part, variable: Variable, whole: Loaded, activity: Shape) -> Loaded:
    """The "labels" or "times" in `whole`, with a control if it has several columns."""
    if isinstance(whole.value, Table):
        found = _of_table(whole.value, role == "labels")
    elif isinstance(whole.value, Preview):
        found = _of_words(whole.value.cells)
    else:
        return whole
    if not found:
        raise InputError(f"{variable.title} has no single row or column of {role}.")
    names = list(found)
    name = next(
        (name for name in named(role, names) + names if np.size(found[name].value) in activity), names[0]
    )
    if len(found) > 1:
        setting = LABELS_COLUMN if role == "labels" else TIME_COLUMN
        name = controls.select(setting.given(options=dict(zip(names, names, strict=True)), default=name))
    value, code, _ = found[name]
    # Pasted cells are in no file that a script could open.
    return (
        Loaded(value, repr(value))
        if variable.is_text and variable.dataset.text
        else Loaded(value, whole.code + code, whole.setup)
    )


def _of_table(table: Table, takes_text: bool) -> dict[str, Loaded]:
    if table.shape[0] == 1:
        return {"The row": Loaded(table.values[0], ".values[0]")}
    words = {name: Loaded(texts, f".annotations[{name!r}]") for name, texts in table.annotations.items()}
    if table.row_labels:
        words["Row names"] = Loaded(table.row_labels, ".row_labels")
    numbers = {
        table.column_name(k): Loaded(table.values[:, k], f".values[:, {k}]") for k in range(table.shape[1])
    }
    return words | numbers if takes_text else numbers


def _of_words(cells: list[list[str]]) -> dict[str, Loaded]:
    """Only its length can tell whether the first of a list of words is a heading."""
    found = {"Every cell": Loaded(cells, ".cells")} if cells and 1 in (len(cells), len(cells[0])) else {}
    return (
        found | {"Under the heading": Loaded(cells[1:], ".cells[1:]")} if found and len(cells) > 2 else found
    )
