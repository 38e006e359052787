"""One file, typed matrix or example, with how it is read, its settings and its results."""

import copy
import secrets
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from fourspaces.core import Choices, InputError, Table
from fourspaces.core.examples import EXAMPLES, Example
from fourspaces.core.names import Axis
from fourspaces.core.readers.isolated import IsolatedSource
from fourspaces.core.readers.tables.shaping import cut

from .internals import is_in_callback
from .origins import Builtin, Cells, File, Origin, Typed
from .results import Call, Results

T = TypeVar("T")

_CUTS = {"rows": "row", "columns": "column"}


class Unreadable(InputError):
    """The dataset gives no matrix as it is read now."""


def new_id() -> str:
    return "@" + secrets.token_hex(6)


@dataclass(eq=False)
class Dataset:
    """Attributes:
    data: a file's bytes, or None once they have left the server's memory.
    item, choices: as `read_table` takes them, but `rows` and `columns` hold names, as the user typed them.
    settings: by page and then by name, as text. The page "" has those that hold on every page.
    id: by which another dataset's settings can refer to this one.
    draft: text typed over this matrix that gives no matrix yet.
    named_in: while a change of reading gives no matrix, the last one, whose names the settings use.
    """

    origin: Origin
    data: bytes | None = field(default=None, repr=False)
    item: str | None = None
    choices: dict[str, Any] = field(default_factory=dict)
    settings: dict[str, dict[str, str]] = field(default_factory=dict)
    id: str = field(default_factory=new_id)
    draft: str | None = None
    named_in: Table | None = None
    results: Results = field(default_factory=Results)

    @property
    def name(self) -> str:
        return self.origin.name

    @property
    def title(self) -> str:
        """The name, with the sheet or variable if the user has chosen one."""
        return f"{self.name}: {self.item.strip()}" if self.item else self.name

    @property
    def is_file(self) -> bool:
        return isinstance(self.origin, File)

    @property
    def is_gone(self) -> bool:
        return self.is_file and self.data is None

    @property
    def is_private(self) -> bool:
        """Numbers from a file stay out of links, even once edited."""
        return self.is_file or (isinstance(self.origin, Cells) and self.origin.is_private)

    @property
    def example_id(self) -> str | None:
        """None also for an example that is transposed or cut, since its question no longer fits."""
        return self.origin.example if isinstance(self.origin, Builtin) and not self.choices else None

    @property
    def example(self) -> Example | None:
        return EXAMPLES[self.example_id] if self.example_id else None

    @property
    def text(self) -> str | None:
        """What was typed or pasted, if the matrix is just that."""
        if isinstance(self.origin, File) and self.origin.is_pasted and self.data:
            return self.data.decode(errors="replace")
        return self.origin.text if isinstance(self.origin, Typed) and not self.choices else None

    @property
    def is_image(self) -> bool:
        if self.is_file:
            return self.source.format == "image"
        return isinstance(self.origin, Builtin) and EXAMPLES[self.origin.example].is_image

    @property
    def source(self) -> IsolatedSource:
        """The opened file. Raises `Unreadable` for any other dataset, and for a file that is gone or damaged."""
        if self.data is None:
            raise Unreadable(f"{self.name} is no longer in the app's memory. Open that file again.")
        return self._unless_unreadable(IsolatedSource, self.data, doing="Opening the file…")

    @property
    def table(self) -> Table:
        """The matrix. Raises `Unreadable` if there is none."""
        return self._unless_unreadable(_read, self._whole, self.item, self.keywords)

    @property
    def samples(self) -> Table:
        """The table that PCA analyses, with a row for each sample."""
        return self.table

    @property
    def keywords(self) -> dict[str, Any]:
        """The choices for `read_table`, with rows and columns by position."""
        chosen = dict(self.choices)
        for side in _CUTS.keys() & chosen.keys():
            chosen[side] = self._unless_unreadable(_positions, self.uncut_axes[side], chosen[side])
        return chosen

    @property
    def uncut_choices(self) -> dict[str, Any]:
        return {name: choice for name, choice in self.choices.items() if name not in _CUTS}

    @property
    def uncut_axes(self) -> dict[str, Axis]:
        """The "rows" and the "columns" before any are left out."""
        return self._unless_unreadable(_uncut_axes, self._whole, self.item, self.uncut_choices)

    def axis(self, side: str) -> Axis:
        """The matrix's "rows" or "columns"."""
        return self.cached(axes_of, self.table)[side]

    def cached(
        self, function: Callable[..., T], *arguments: Any, doing: str = "Computing…", **keywords: Any
    ) -> T:
        """`function(*arguments, **keywords)`, which must depend on nothing else, and so is no lambda or closure.

        Every page gets the same result, until a run calls the function with other arguments only.
        """
        return self.results.get(Call(function, arguments, keywords), partial(_spinner, doing))

    def has(self, function: Callable[..., Any], *arguments: Any, **keywords: Any) -> bool:
        """Whether `cached` would answer at once."""
        return self.results.has(Call(function, arguments, keywords))

    def rewrite(self, edited: "Dataset") -> None:
        """Take over another's numbers, with what has been computed from them."""
        self.origin, self.results, self.draft = edited.origin, edited.results, None

    def copy_as(self, origin: Origin) -> "Dataset":
        """An edited copy, which goes on with this one's settings."""
        return Dataset(origin, settings=copy.deepcopy(self.settings))

    @property
    def _whole(self) -> IsolatedSource | Table:
        if isinstance(self.origin, File):
            return self.source
        return self._unless_unreadable(type(self.origin).table, self.origin)

    def _unless_unreadable(self, function: Callable[..., T], *arguments: Any, doing: str = "Reading…") -> T:
        try:
            return self.cached(function, *arguments, doing=doing)
        except InputError as error:
            raise Unreadable(str(error)) from None


def _spinner(doing: str) -> AbstractContextManager[Any]:
    # Drawing anything would let the next click end a callback halfway.
    return nullcontext() if is_in_callback() else st.spinner(doing, show_time=True)


def _read(whole: IsolatedSource | Table, item: str | None, keywords: dict[str, Any]) -> Table:
    if isinstance(whole, Table):
        return cut(whole, Choices(**keywords)) if keywords else whole
    table = whole.table(item, **keywords)
    # A row or column keeps its number as its name, so that a setting goes on meaning the same one.
    for side, noun in _CUTS.items():
        if side in keywords and not getattr(table, f"{noun}_labels"):
            names: Any = [f"{noun} {place + 1}" for place in Axis(2**31).positions(keywords[side])]
            table = replace(table, **{f"{noun}_labels": names})
    return table


def axes_of(table: Table) -> dict[str, Axis]:
    labels = (table.row_labels, table.column_labels)
    return {
        side: Axis(size, names, _CUTS[side])
        for side, size, names in zip(_CUTS, table.shape, labels, strict=True)
    }


def _uncut_axes(whole: IsolatedSource | Table, item: str | None, choices: dict[str, Any]) -> dict[str, Axis]:
    # A stray word may be in a column that is then left out.
    return axes_of(_read(whole, item, {"strays": "missing"} | choices))


def _positions(axis: Axis, names: str) -> str:
    return Axis(axis.size).describe(axis.select(names))
