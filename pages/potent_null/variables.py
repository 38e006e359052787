"""The arrays that a dataset offers, listed by name and shape and read only once chosen."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np

from fourspaces.core import Item
from fourspaces.core.examples.reaching import simulated_reaching
from fourspaces.core.neural.axes import Shape
from fourspaces.core.neural.variables import guess_variables
from fourspaces.core.readers.isolated import IsolatedSource
from fourspaces.figures.numbers import shape_text
from fourspaces.shell import snippet
from fourspaces.shell.dataset import Dataset, Unreadable

TYPED, COLUMNS, NONE = "typed", "columns", "none"
_TASK = ("from fourspaces.core.examples.reaching import simulated_reaching", "task = simulated_reaching()")
_TASK_FIELDS = {
    "rates": "activity",
    "w": "decoder",
    "velocity": "output",
    "times": "times",
    "targets": "condition_names",
}
_MOST_LABELS = 1_000_000


class Loaded(NamedTuple):
    """A value, and the Python expression that gives it once the lines of `setup` have run."""

    value: Any
    code: str
    setup: tuple[str, ...] = ()


@dataclass(frozen=True)
class Variable:
    """`reader` is the Data page's "matrix", a field of the simulated "task", or a method of the opened file."""

    dataset: Dataset
    name: str
    title: str
    shape: Shape
    reader: Literal["matrix", "task", "table", "array", "arrays", "labels", "preview"]
    is_signal: bool = True
    is_text: bool = False

    @property
    def caption(self) -> str:
        if self.reader == "matrix" and self.dataset.choices:
            return f"{self.title}, as on the Data page"
        return (
            self.title if self.is_text else f"{self.title} ({shape_text(size or 0 for size in self.shape)})"
        )

    @property
    def cells(self) -> int:
        return math.prod(size or 1 for size in self.shape)

    def load(self) -> Loaded:
        dataset = self.dataset
        if self.reader == "matrix":
            return Loaded(dataset.as_given.table, "table", tuple(snippet.table_of(dataset)))
        if self.reader == "task":
            return Loaded(getattr(dataset.cached(simulated_reaching), self.name), f"task.{self.name}", _TASK)
        size: dict[str, Any] = {"size": _MOST_LABELS} if self.reader == "preview" else {}
        value = dataset.cached(
            getattr(IsolatedSource, self.reader), dataset.source, self.name, doing="Reading…", **size
        )
        code = snippet.call(f"file.{self.reader}", repr(self.name), **size)
        return Loaded(value, code, (f"file = core.open_source({dataset.name!r})",))


def variables_of(dataset: Dataset, is_on_show: bool = False) -> dict[str, Variable]:
    """The dataset's variables by link value. No array is read from a file that is not on show."""
    if dataset.example_id == "reaching":
        task = dataset.cached(simulated_reaching)
        shapes = {key: np.shape(getattr(task, name)) for key, name in _TASK_FIELDS.items()}
        return {
            key: Variable(dataset, name, key, shapes[key], "task", len(shapes[key]) > 1, key == "targets")
            for key, name in _TASK_FIELDS.items()
        }
    if not dataset.is_file:
        return {"matrix": Variable(dataset, "", dataset.name, dataset.as_given.table.shape, "matrix")}
    variables = dict(dataset.cached(_of_file, dataset, dataset.source))
    key = _key(dataset.item or dataset.source.default)
    if (whole := variables.get(key)) and (dataset.choices or whole.reader == "table"):
        shape = whole.shape if len(whole.shape) == 2 else (None, None)
        with suppress(Unreadable):
            shape = dataset.as_given.table.shape if is_on_show else shape
        variables[key] = Variable(dataset, whole.name, whole.title, shape, "matrix")
        # The Data page flattens an array, whose own axes may still be wanted here.
        if is_on_show and whole.reader in ("array", "arrays"):
            variables[f"{key} (whole)"] = whole
    return variables


def signal_shapes(variables: dict[str, Variable]) -> dict[str, Shape]:
    """The shapes of those that could be activity, a decoder or an output."""
    return {key: one.shape for key, one in variables.items() if one.is_signal and len(one.shape) <= 3}


def usual_activity(dataset: Dataset, variables: dict[str, Variable]) -> str | None:
    """The key of the table or item that the Data page has settled on, or else of the likeliest array."""
    shapes = signal_shapes(variables)
    if dataset.is_file:
        item = dataset.item or dataset.source.default
        is_table = any(one.name == item and one.kind in ("sheet", "frame") for one in dataset.source.items)
        if (dataset.item or dataset.choices or is_table) and _key(item) in shapes:
            return _key(item)
    return guess_variables(shapes).activity or next(iter(shapes), None)


def _key(name: str) -> str:
    return f"{name}+" if name in (TYPED, COLUMNS, NONE) else name


def _of_file(dataset: Dataset, source: IsolatedSource) -> dict[str, Variable]:
    usable = (item for item in source.items if item.kind != "unsupported")
    return {
        _key(item.name): _of_item(dataset, item, dataset.name if len(source.items) == 1 else item.name)
        for item in usable
        if item.kind != "numeric" or math.prod(item.shape) > 1
    }


def _of_item(dataset: Dataset, item: Item, title: str) -> Variable:
    variable, size = Variable(dataset, item.name, title, item.shape, "array"), math.prod(item.shape)
    is_table = item.kind in ("sheet", "frame")
    if item.kind == "text":
        return replace(variable, shape=(size,), reader="labels", is_signal=False, is_text=True)
    if is_table and not size:
        return replace(variable, shape=item.shape[:1], reader="preview", is_signal=False, is_text=True)
    if item.kind == "group":
        return replace(variable, reader="arrays")
    # A table knows the precision that it was stored in, on which a decoder's rank depends.
    is_matrix = is_table or (len(item.shape) == 2 and min(item.shape) > 1)
    return replace(variable, reader="table" if is_matrix else "array")
