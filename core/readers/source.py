"""A file, opened once: its items, and each of them as a table, an array or a preview."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeAlias, Unpack

from ..decisions import Kind, decide, refusal
from ..errors import InputError, Question
from ..limits import MAX_FILE_BYTES
from ..spikes.recordings import Recordings
from ..table import Array, Table
from .choices import ChoiceKeywords, Choices, takes_choices
from .contents import Contents, Item
from .samples.reading import Reading, read
from .samples.sheets import SampleSheet
from .tables.grid import letters
from .tables.overview import Overview, overview
from .tables.shaping import finish, placed
from .tables.tabulate import Draft

FileLike: TypeAlias = str | os.PathLike[str] | IO[bytes]


@dataclass(frozen=True)
class Preview:
    """A window on the raw cells, with their row numbers and column letters, and the whole's shape.

    `names` has a frame's column names, which are in none of its rows.
    """

    cells: list[list[str]]
    rows: list[int]
    columns: list[str]
    shape: tuple[int, int]
    names: list[str] | None = None


class Source:
    r"""An opened file. Results may share memory with it, so copy one before changing it.

    Wherever a member takes an `item`, that is a name from `items`, and None means `default`.

    Args:
        data: the file's bytes; or a `Table` or DataFrame, which is then its one item.

    Attributes:
        format: the format's name, such as "text", "spreadsheet" or "MATLAB".
        recordings: its spikes, if it holds any, as `read_recording` arranges them.

    >>> Source(b"1,2\n3,4").format
    'text'
    """

    def __init__(self, data: bytes | Any) -> None:
        self._contents = Contents(data)
        self.format = self._contents.format
        self.recordings = Recordings(self._contents)

    @property
    def items(self) -> list[Item]:
        r"""The sheets or variables, in the file's order.

        >>> Source(b"a,b\n1,2").items
        [Item(name='table', shape=(1, 2), kind='sheet')]
        """
        return self._contents.items

    @property
    def default(self) -> str:
        r"""The name of the item that the file marks as its data, or else of the visible one with most numbers.

        Like trials count together, as their group. Among equals, the first that is a matrix is taken.

        >>> Source(b"a,b\n1,2").default
        'table'
        """
        return self._contents.default

    @takes_choices
    def table(self, item: str | None = None, **choices: Unpack[ChoiceKeywords]) -> Table:
        r"""The item as an m×n `Table`, with its labels and `decisions`. `Choices` explains the keywords.

        >>> Source(b"id,a,b\nx,1,2\ny,3,4").table(columns=["b"]).values.tolist()
        [[2.0], [4.0]]
        """
        chosen = Choices(**choices)
        return self._finish(item, self._draft(item, chosen), chosen)

    @takes_choices
    def reading(
        self,
        item: str | None = None,
        answers: Mapping[str, str] | None = None,
        **choices: Unpack[ChoiceKeywords],
    ) -> Reading:
        r"""The item with its roles guessed, from which `read_samples` takes the samples.

        >>> Source(b"batch,a,b\n1,5.5,2\n1,3.5,4\n2,1.5,7").reading().choices.roles
        {'A': 'annotation'}
        """
        chosen, answers = Choices(**choices), answers or {}
        return self.recordings.reading(item, answers, chosen) or read(
            partial(self._draft, item), chosen, answers, partial(self._finish, item)
        )

    @takes_choices
    def glimpse(
        self,
        item: str | None = None,
        answers: Mapping[str, str] | None = None,
        **choices: Unpack[ChoiceKeywords],
    ) -> Table:
        r"""A few of the samples and measurements that these answers give. Its first decision sums up the whole.

        >>> Source(b"id,a,b\nx,1,2\ny,3,4").glimpse(answers={"samples": "columns"}).row_labels
        ['a', 'b']
        """
        return self.reading(item, answers, **choices).glimpse()

    @takes_choices
    def roles(
        self, item: str | None = None, *, top: int = 1, left: int = 1, **choices: Unpack[ChoiceKeywords]
    ) -> Overview:
        r"""The raw cells with each row's and column's role. Long runs are folded, but not from `top` and `left` on.

        >>> [span.role for span in Source(b"id,site,a\nx,n,1\ny,n,3").roles().columns]
        ['name', 'annotation', 'measurement']
        """
        return overview(*self._contents.stored(item).layout(Choices(**choices)), top - 1, left - 1)

    def sample_sheet(self, item: str | None = None) -> SampleSheet:
        r"""The item's cells as text, to describe another table's samples. It need hold no numbers.

        >>> Source(b"id;diet\nx;high fat").sample_sheet().cells
        [['id', 'diet'], ['x', 'high fat']]
        """
        return SampleSheet.of(self._contents.stored(item).words())

    @takes_choices
    def guess(self, item: str | None = None, **choices: Unpack[ChoiceKeywords]) -> Choices:
        r"""These `Choices` with the reader's guesses filled in, as far as it gets: also if `table` fails.

        >>> guessed = Source(b"Title\nid;a;b\nx;1,5;2\ny;3;4").guess()
        >>> guessed.cells, guessed.header_row, guessed.decimal
        ('A3:C4', 2, ',')
        """
        stored, chosen = self._contents.stored(item), Choices(**choices)
        with suppress(InputError):
            return stored.guess(chosen)
        return chosen

    @takes_choices
    def preview(
        self,
        item: str | None = None,
        *,
        top: int = 1,
        left: int = 1,
        size: int = 30,
        **choices: Unpack[ChoiceKeywords],
    ) -> Preview:
        r"""Up to size × size raw cells from row `top` and column `left`, whether or not they form a table.

        Both count from 1. Of the `Choices`, a sheet uses `separator`, and an array `slices` and `row_axes`.

        >>> Source(b"id,a,b\nx,1,2\ny,3,4").preview(left=2, size=2)
        Preview(cells=[['a', 'b'], ['1', '2']], rows=[1, 2], columns=['B', 'C'], shape=(3, 3), names=None)
        """
        (height, width), text, names = self._contents.stored(item).cells(Choices(**choices))
        rows, columns = range(height)[max(top, 1) - 1 :][:size], range(width)[max(left, 1) - 1 :][:size]
        return Preview(
            text(rows, columns),
            [row + 1 for row in rows],
            [letters(column) for column in columns],
            (height, width),
            names and [names[column] for column in columns],
        )

    def array(self, item: str | None = None) -> Array:
        r"""The item as float64, with all its axes. A group's members are stacked along a new first axis.

        >>> Source(b"a,b\n1,2\n3,4").array().tolist()
        [[1.0, 2.0], [3.0, 4.0]]
        """
        return self._contents.stored(item).array()

    def arrays(self, item: str | None = None) -> list[Array]:
        r"""The `array` of each member of a group; they may differ in length. Any other item is its own one.

        >>> [member.shape for member in Source(b"a,b\n1,2\n3,4").arrays()]
        [(2, 2)]
        """
        return self._contents.stored(item).arrays()

    def labels(self, item: str) -> list[str]:
        r"""A list of n strings or a vector of n numbers, as n texts.

        >>> Source(b"dose\n1.0\n2.5").labels("table")
        ['1', '2.5']
        """
        return self._contents.stored(item).labels()

    def _draft(self, item: str | None, choices: Choices) -> Draft:
        try:
            return placed(self._contents.stored(item).draft(choices), choices)
        except InputError as error:
            decisions = (
                self._contents.default_decisions if item is None and not isinstance(error, Question) else []
            )
            if skipped := [one for one in decisions if one.kind is Kind.HIDDEN_SHEETS_SKIPPED]:
                raise refusal(str(error), skipped) from error
            raise

    def _finish(self, item: str | None, draft: Draft, choices: Choices) -> Table:
        stored = self._contents.stored(item)
        table = finish(draft, choices, lambda name: stored.kept(self.labels(name)))
        decisions = list(self._contents.default_decisions) if item is None else []
        if stored.hidden:
            decisions.append(decide(Kind.HIDDEN_SHEET, item=stored.name))
        return replace(table, decisions=[*decisions, *stored.decisions, *table.decisions])


def open_source(source: FileLike) -> Source:
    r"""Open a file once, to read it many times.

    Args:
        source: a path, or a binary file object, which is read from its start and left where it was.

    Returns:
        The file's `Source`.

    >>> from io import BytesIO
    >>> open_source(BytesIO(b"a,b\n1,2")).table().column_labels
    ['a', 'b']
    """
    return Source(read_bytes(source))


def read_bytes(source: FileLike) -> bytes:
    """All of a path or a binary file object, if it is within the limit on size."""
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                return _read(file)
        return _read(source)
    except OSError as error:
        raise InputError(f"The file cannot be opened: {error.strerror or error}.") from error


def _read(file: IO[bytes]) -> bytes:
    position = file.tell()
    try:
        size = file.seek(0, os.SEEK_END)
        if size > MAX_FILE_BYTES:
            raise InputError(f"The file is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")
        file.seek(0)
        return file.read(size)
    finally:
        file.seek(position)


@takes_choices
def read_table(source: FileLike, item: str | None = None, **choices: Unpack[ChoiceKeywords]) -> Table:
    r"""Read a matrix from a file.

    Args:
        source: a path or a binary file object.
        item: a sheet or variable; by default the one that the file marks as its data, or else the largest
            table of numbers that is not hidden.
        **choices: what to do in place of a guess. `Choices` explains each.

    Returns:
        An m×n `Table`, with its labels, its text columns and the reader's `decisions`.

    >>> from io import BytesIO
    >>> table = read_table(BytesIO(b"id,a,b\nx,1,2\ny,3,4"), transpose=True)
    >>> table.row_labels, table.values.tolist()
    (['a', 'b'], [[1.0, 3.0], [2.0, 4.0]])
    """
    return open_source(source).table(item, **choices)


def list_items(source: FileLike) -> list[Item]:
    r"""List a file's sheets or variables.

    Args:
        source: a path or a binary file object.

    Returns:
        An `Item` for each, nested ones named like `S.meta.cube`, `D(1).data` or `C{2}`.

    >>> from io import BytesIO
    >>> list_items(BytesIO(b"a,b\n1,2"))
    [Item(name='table', shape=(1, 2), kind='sheet')]
    """
    return open_source(source).items


def read_array(source: FileLike, item: str | None = None) -> Array:
    """Read a variable with all its axes.

    Args:
        source: a path or a binary file object.
        item: a sheet or variable; by default the one that `read_table` takes.

    Returns:
        A float64 array in the shape that its author saw, with NaN in its gaps.

    >>> import io, numpy as np
    >>> np.save(file := io.BytesIO(), np.ones((2, 3, 4)))
    >>> read_array(file).shape
    (2, 3, 4)
    """
    return open_source(source).array(item)
