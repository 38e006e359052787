"""The arrays that a dataset offers, listed by name and shape and read only once chosen."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np

from fourspaces.core import Item
from fourspaces.core.decisions import Kind
from fourspaces.core.examples.reaching import simulated_reaching
from fourspaces.core.neural.axes import Shape
from fourspaces.core.neural.columns import empty_columns, with_empty_columns
from fourspaces.core.neural.prefill import fits, plain_variable
from fourspaces.core.readers.isolated import IsolatedSource
from fourspaces.figures.numbers import shape_text
from fourspaces.shell import recordings, snippet
from fourspaces.shell.dataset import Dataset, Unreadable
from fourspaces.shell.origins import Cells
from fourspaces.shell.session import session

TYPED, COLUMNS, NONE, RECORDING = "typed", "columns", "none", "recording"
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
    """`reader` is the Data page's "matrix", a field of the simulated "task", the arranged "recording" or one of
    its "series", or a method of the opened file.
    """

    dataset: Dataset
    name: str
    title: str
    shape: Shape
    reader: Literal["matrix", "task", "recording", "series", "table", "array", "arrays", "labels", "preview"]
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
            return _matrix(dataset)
        if self.reader == "task":
            return Loaded(getattr(dataset.cached(simulated_reaching), self.name), f"task.{self.name}", _TASK)
        if self.reader in ("recording", "series"):
            return self.part("activity" if self.reader == "recording" else "values")
        size: dict[str, Any] = {"size": _MOST_LABELS} if self.reader == "preview" else {}
        value = dataset.cached(
            getattr(IsolatedSource, self.reader), dataset.source, self.name, doing="Reading…", **size
        )
        code = snippet.call(f"file.{self.reader}", repr(self.name), **size)
        return Loaded(value, code, (f"file = core.open_source({dataset.name!r})",))

    def part(self, field: str) -> Loaded:
        """A field of the arranged recording, or of this series."""
        whole: Any = recordings.binned(self.dataset)
        code = "recording"
        if self.reader == "series":
            whole, code = whole.outputs[self.name], f"{code}.outputs[{self.name!r}]"
        return Loaded(getattr(whole, field), f"{code}.{field}", tuple(snippet.recording_of(self.dataset)))


def variables_of(dataset: Dataset) -> dict[str, Variable]:
    """The dataset's variables by link value. No array is read from a file."""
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
    if (whole := variables.get(_item_key(dataset))) and (dataset.choices or whole.reader == "table"):
        shape = whole.shape if len(whole.shape) == 2 else (None, None)
        variables[_item_key(dataset)] = replace(whole, shape=shape, reader="matrix")
    return variables


def own_variables(dataset: Dataset) -> tuple[dict[str, Variable], str | None]:
    """The variables of the dataset on show, and the key of its activity unless the user chooses another."""
    variables = variables_of(dataset)
    if recording := recordings.binned(dataset):
        series = {
            _key(name): Variable(dataset, name, name, output.values.shape, "series")
            for name, output in recording.outputs.items()
        }
        activity = Variable(dataset, "", dataset.name, recording.activity.shape, "recording")
        matrices = {
            key: one for key, one in variables.items() if fits("decoder", one.shape, activity.shape[:1])
        }
        return matrices | series | {RECORDING: activity}, RECORDING
    if original := _edited_from(dataset):
        # The edited matrix takes its place among the file's other variables.
        key = _item_key(original)
        return variables_of(original) | {key: variables["matrix"]}, key
    if not dataset.is_file:
        return variables, next(iter(variables))
    key = _item_key(dataset)
    if key in variables and variables[key].reader == "matrix":
        with suppress(Unreadable):
            variables[key] = replace(variables[key], shape=dataset.as_given.table.shape)
        # The Data page flattens an array, whose own axes may still be wanted here.
        if (whole := dataset.cached(_of_file, dataset, dataset.source)[key]).reader in ("array", "arrays"):
            variables[f"{key} (whole)"] = whole
    shapes = signal_shapes(variables)
    is_table = any(_key(one.name) == key and one.kind in ("sheet", "frame") for one in dataset.source.items)
    named = None if dataset.item or dataset.choices or is_table else plain_variable("activity", shapes)
    return variables, named or (key if key in shapes else next(iter(shapes), None))


def signal_shapes(variables: dict[str, Variable]) -> dict[str, Shape]:
    """The shapes of those that could be activity, a decoder or an output."""
    return {key: one.shape for key, one in variables.items() if one.is_signal}


def _matrix(dataset: Dataset) -> Loaded:
    """With the empty columns that the reader leaves out, since a decoder counts them."""
    reading, setup = dataset.as_given, tuple(snippet.table_of(dataset))
    if dataset.is_file and any(one.kind is Kind.EMPTY_COLUMNS for one in reading.table.decisions):
        choices = dataset.cached(
            IsolatedSource.guess, dataset.source, dataset.item, **reading.choices.keywords()
        )
        if empty := empty_columns(reading.table, choices):
            setup = ("from fourspaces.core.neural.columns import with_empty_columns", *setup)
            table = dataset.cached(with_empty_columns, reading.table, empty)
            return Loaded(table, f"with_empty_columns(table, {empty!r})", setup)
    return Loaded(reading.table, "table", setup)


def _edited_from(dataset: Dataset) -> Dataset | None:
    """The open file whose matrix this is a copy of, if it has other variables."""
    original = dataset.origin.original if isinstance(dataset.origin, Cells) else None
    files = [one for one in session().workspace.datasets if one.data and one.origin == original]
    with suppress(Unreadable):
        if len(files) == 1 and len(files[0].source.items) > 1:
            return files[0]
    return None


def _item_key(dataset: Dataset) -> str:
    return _key(dataset.item or dataset.source.default)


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
