"""Where a dataset's numbers come from. `.fourspaces` files hold these types, so a new field needs a default."""

import zlib
from dataclasses import replace
from typing import TypeAlias

from msgspec import Struct

from fourspaces.core import InputError, Table, parse_cells, parse_matrix
from fourspaces.core.examples import EXAMPLES
from fourspaces.core.phrases import shorten
from fourspaces.core.readers.isolated import parse_apart
from fourspaces.core.readers.typed.parameter import usual_value
from fourspaces.core.readers.typed.pasted import algebra_in


class Builtin(Struct, frozen=True, tag="example"):
    example: str

    def __post_init__(self) -> None:
        if self.example not in EXAMPLES:
            raise InputError(f"There is no example named “{shorten(self.example)}”.")

    @property
    def name(self) -> str:
        return EXAMPLES[self.example].title

    def table(self) -> Table:
        return EXAMPLES[self.example].load()


class Typed(Struct, frozen=True, tag="typed", omit_defaults=True):
    """Where the text has one free `letter`, `value` is what it stands for, written as an entry."""

    text: str
    letter: str = ""
    value: str = ""

    def __post_init__(self) -> None:
        if len(self.letter) > 1:
            raise InputError("A parameter is one letter.")

    @classmethod
    def of(cls, text: str, value: str = "") -> "Typed":
        """The text with its free letter, if it has one, at this value or else at a usual one."""
        script = algebra_in(text)
        if not script or len(script.letters) != 1:
            return cls(text)
        return cls(text, script.letters[0], value or usual_value(script))

    @property
    def name(self) -> str:
        lines = (" ".join(line.split()).rstrip(";") for line in self.text[:200].splitlines())
        return shorten("; ".join(filter(None, lines)), 26)

    def table(self) -> Table:
        return parse_matrix(self.text, **{self.letter: self.value}) if self.letter else parse_apart(self.text)


class Cells(Struct, frozen=True, tag="cells"):
    """A table as it was edited in the grid. `precisions` is None for typed entries, which are exact.

    `original` is the file that it is a copy from, if any.
    """

    name: str
    cells: list[list[str]]
    row_labels: list[str] | None
    column_labels: list[str] | None
    annotations: dict[str, list[str]]
    precisions: list[list[float]] | None
    is_private: bool
    original: "File | None" = None

    def table(self) -> Table:
        table = parse_cells(self.cells)
        (rows, columns), sides = table.shape, [self.row_labels, *self.annotations.values()]
        fits = all(side is None or len(side) == rows for side in sides)
        if not fits or len(self.column_labels or range(columns)) != columns:
            raise InputError("The labels do not fit the cells.")
        if self.precisions is not None:
            table = replace(table, exact=None, entries=None).with_precisions(self.precisions)
        return replace(
            table, row_labels=self.row_labels, column_labels=self.column_labels, annotations=self.annotations
        )


class File(Struct, frozen=True, tag="file"):
    """What tells one file from another. Its dataset holds the bytes. Pasted cells can stand in for a file."""

    name: str
    size: int
    crc32: int
    is_pasted: bool = False

    @classmethod
    def of(cls, name: str, data: bytes, is_pasted: bool = False) -> "File":
        return cls(name, len(data), zlib.crc32(data), is_pasted)


Origin: TypeAlias = Builtin | Typed | Cells | File
