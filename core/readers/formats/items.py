"""The kinds of item that a file can hold, and how each gives a table, an array, labels and raw cells."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import partial
from typing import Any, ClassVar, NamedTuple, TypeAlias

import numpy as np

from ...decisions import Decision
from ...errors import InputError
from ...limits import MAX_CELLS
from ...table import Array, as_array, transpose
from ..choices import Choices
from ..tables.frames import column_text, frame_table, with_index
from ..tables.grid import Grid, as_text
from ..tables.labelled import cell_texts
from ..tables.labels import number_repeats
from ..tables.roles import Lines, Places
from ..tables.shaping import finish, flatten, join, placed, row_axes
from ..tables.tabulate import Draft, Plan

# From a separator and a decimal mark, either of which may be left to guess.
GridReader: TypeAlias = Callable[[str | None, str | None], Grid]
CellTexts: TypeAlias = Callable[[Sequence[int], Sequence[int]], list[list[str]]]

_MOST_WORDS = 2_000_000


class RawCells(NamedTuple):
    """`text` gives the cells at some rows and columns. `names` are a frame's, which are in no row."""

    shape: tuple[int, ...]
    text: Callable[[range, range], list[list[str]]]
    names: list[str] | None = None

    @classmethod
    def of(cls, matrix: Any) -> "RawCells":
        return cls(
            matrix.shape, lambda rows, columns: [[as_text(matrix[i, j]) for j in columns] for i in rows]
        )


class Standing(IntEnum):
    """What the file says of an item. With none named, one of the highest standing is taken."""

    # Coordinates, annotations, or a part of some object.
    AUXILIARY = 0
    ORDINARY = 1
    # The format marks it as the data, as AnnData does X.
    DECLARED = 2


@dataclass(eq=False)
class Stored:
    """One sheet or variable. Unless a subclass says otherwise, `load` gives an array.

    Attributes:
        shape: as the file declares it.
        decisions: how what is loaded differs from what is stored.
        cell_shape: of the MATLAB cell array that it is a member of.
    """

    name: str
    shape: tuple[int, ...]
    load: Callable[[], Any]
    decisions: tuple[Decision, ...] = ()
    hidden: bool = False
    standing: Standing = Standing.ORDINARY
    cell_shape: tuple[int, ...] = field(default=(), init=False)

    kind: ClassVar[str]

    def is_candidate(self) -> bool:
        """Whether it may be taken when no item is named."""
        return True

    def listed_shape(self) -> tuple[int, ...]:
        return self.shape

    def needs_choices(self) -> bool:
        """Whether it is refused as it stands. An array is not loaded to find out."""
        return False

    def numbers(self) -> Any:
        """The array in its stored type, which tells its precision."""
        return self.load()

    def draft(self, choices: Choices) -> Draft:
        return Draft(flatten(self.numbers(), self.name, choices))

    def guess(self, choices: Choices) -> Choices:
        return choices

    def cells(self, choices: Choices) -> RawCells:
        return RawCells.of(self.draft(choices).table.values)

    def layout(self, choices: Choices) -> tuple[Places, CellTexts]:
        """Where the parts of the item lie in the sheet that it is shown as, and that sheet's cells."""
        draft = self.draft(choices)
        return placed(draft, choices).places, partial(cell_texts, draft.table)

    def words(self) -> list[list[str]]:
        """Every cell as text, names included."""
        places, text = self.layout(Choices())
        return _all_words(places.shape, text)

    def array(self) -> Array:
        array = as_array(self.numbers())
        if np.isinf(array).any():
            position = ", ".join(str(index + 1) for index in np.argwhere(np.atleast_1d(np.isinf(array)))[0])
            raise InputError(f"“{self.name}” has an infinite value at ({position}).")
        return array

    def arrays(self) -> list[Array]:
        return [self.array()]

    def labels(self) -> list[str]:
        return _as_labels(self.array(), self.name)

    def kept(self, labels: list[str]) -> list[str]:
        """Another item's labels, less those of any rows or columns that `draft` leaves out."""
        return labels


class Numeric(Stored):
    kind = "numeric"

    def column_names(self) -> list[str] | None:
        return None

    def guess(self, choices: Choices) -> Choices:
        return replace(choices, row_axes=row_axes(len(self.shape), choices))


class Text(Stored):
    """An array of strings or times."""

    kind = "text"

    def is_candidate(self) -> bool:
        return False

    def numbers(self) -> Any:
        raise InputError(f"“{self.name}” is text, not numbers. It can serve as labels for another variable.")

    def cells(self, choices: Choices) -> RawCells:
        texts = np.atleast_1d(self.load())
        return RawCells.of(texts.reshape(len(texts), -1))

    def labels(self) -> list[str]:
        return _as_labels(self.load(), self.name)

    def words(self) -> list[list[str]]:
        return _all_words(*self.cells(Choices())[:2])


class Group(Stored):
    """Like arrays, such as `D(:).A`. `load` gives them as a list of `Numeric` items."""

    kind = "group"

    def is_candidate(self) -> bool:
        """Whether the members pass for trials: of one size, or three or more that differ only in length."""
        shapes = [member.shape for member in self.load()]
        differing = sum(len(set(sizes)) > 1 for sizes in zip(*shapes, strict=True))
        return differing == 0 or (differing == 1 and len(shapes) > 2 and len(shapes[0]) == 2)

    def numbers(self) -> Any:
        members = self._members()
        if len({member.shape for member in members.values()}) > 1:
            raise InputError(f"The members of “{self.name}” differ in size, so they make no single array.")
        return np.stack(list(members.values()))

    def draft(self, choices: Choices) -> Draft:
        if len({member.shape for member in self.load()}) > 1:
            draft = Draft(join(self._members(), self.name))
            is_stacked = not draft.table.column_annotations
        else:
            draft = Draft(flatten(self.numbers(), self.name, choices, stacked=True))
            is_stacked = not choices.slices and row_axes(len(self.shape), choices, stacked=True) == [1, 2]
        first, *others = (member.column_names() for member in self.load())
        if is_stacked and first and all(names == first for names in others):
            return replace(draft, table=replace(draft.table, column_labels=number_repeats(first, [])))
        return draft

    def guess(self, choices: Choices) -> Choices:
        return replace(choices, row_axes=row_axes(len(self.shape), choices, stacked=True))

    def arrays(self) -> list[Array]:
        self._check_size()
        return [member.array() for member in self.load()]

    def _members(self) -> dict[str, Any]:
        self._check_size()
        return {member.name: member.numbers() for member in self.load()}

    def _check_size(self) -> None:
        if (cells := sum(math.prod(member.shape) for member in self.load())) > MAX_CELLS:
            raise InputError(
                f"The arrays of “{self.name}” have {cells:,} cells in all, which is past the limit of "
                f"{MAX_CELLS:,}. Choose one of them, or save them in wider bins."
            )


class _Tabular(Stored):
    def needs_choices(self) -> bool:
        with suppress(InputError):
            self.numbers()
            return False
        return True

    def numbers(self) -> Any:
        return finish(self.draft(Choices()), Choices()).values


class Given(_Tabular):
    """A table that came from no file. `load` gives it."""

    kind = "numeric"

    def draft(self, choices: Choices) -> Draft:
        return Draft(self.load())


class Frame(_Tabular):
    """Typed columns. `load` gives a pandas DataFrame."""

    kind = "frame"

    def draft(self, choices: Choices) -> Draft:
        return Draft(frame_table(self.load(), choices.label_column)[0])

    def guess(self, choices: Choices) -> Choices:
        return replace(choices, label_column=frame_table(self.load(), choices.label_column)[1])

    def cells(self, choices: Choices) -> RawCells:
        frame = with_index(self.load())

        def text(rows: range, columns: range) -> list[list[str]]:
            return transpose([column_text(frame.iloc[rows], column) for column in columns])

        return RawCells(frame.shape, text, [as_text(name) for name in frame.columns])

    def words(self) -> list[list[str]]:
        shape, text, names = self.cells(Choices())
        return [names or [], *_all_words(shape, text)]


class Sheet(_Tabular):
    """Cells of a spreadsheet or a text file. `load` gives a `GridReader`."""

    kind = "sheet"
    # The plan under no choices, from which the listing, the reading and its summary all start.
    _usual_plan: Plan | None = None

    def listed_shape(self) -> tuple[int, ...]:
        try:
            plan = self._plan(Choices())
        except InputError:
            return 0, 0
        return len(plan.rows), len(plan.numeric)

    def draft(self, choices: Choices) -> Draft:
        return self._plan(choices).draft()

    def guess(self, choices: Choices) -> Choices:
        grid = self.grid(choices)
        choices = replace(choices, separator=grid.separator)
        # One choice may rule out every table, and the other guesses are still worth showing.
        for tried in (
            choices,
            replace(choices, label_column=None),
            replace(choices, header_row=None),
            replace(choices, cells=None),
            Choices(),
        ):
            with suppress(InputError):
                return replace(Plan(grid, tried).choices, **choices.keywords())
        return choices

    def cells(self, choices: Choices) -> RawCells:
        grid = self.grid(choices)
        return RawCells(grid.kinds.shape, grid.block)

    def layout(self, choices: Choices) -> tuple[Places, CellTexts]:
        grid, nothing = self.grid(choices), Lines(np.array([], np.intp))
        places = Places(grid.kinds.shape, nothing, nothing)
        with suppress(InputError):  # The cells are worth showing even where they hold no table.
            places = self._plan(choices).places
        return places, grid.block

    def words(self) -> list[list[str]]:
        # The separator is guessed from the numbers, and a sample sheet may have none but those in `day 1`.
        def regularity(separator: str) -> int:
            lengths = self.grid(Choices(separator=separator)).lengths
            return 0 if lengths is None else int(np.bincount(lengths)[2:].max(initial=0))

        _check_words(self.cells(Choices()).shape)
        return _all_words(*self.cells(Choices(separator=max("\t;,|", key=regularity)))[:2])

    def grid(self, choices: Choices) -> Grid:
        if choices.separator or choices.decimal:
            self._usual_plan = None  # It would keep the other grid in memory.
        return self.load()(choices.separator, choices.decimal)

    def _plan(self, choices: Choices) -> Plan:
        if choices != Choices():
            return Plan(self.grid(choices), choices)
        self._usual_plan = self._usual_plan or Plan(self.grid(choices), choices)
        return self._usual_plan


class Unsupported(Stored):
    """An item that is listed, but whose every use raises the `reason`."""

    kind = "unsupported"

    def __init__(
        self, name: str, reason: str, shape: tuple[int, ...] = (), standing: Standing = Standing.ORDINARY
    ) -> None:
        def refuse() -> None:
            raise InputError(reason)

        super().__init__(name, shape, refuse, standing=standing)

    def is_candidate(self) -> bool:
        return False


def _check_words(shape: tuple[int, ...]) -> None:
    if math.prod(shape) > _MOST_WORDS:
        raise InputError(f"A sample sheet can have {_MOST_WORDS:,} cells at most.")


def _all_words(shape: tuple[int, ...], text: Callable[[range, range], list[list[str]]]) -> list[list[str]]:
    _check_words(shape)
    return text(range(shape[0]), range(shape[1]))


def _as_labels(array: Any, name: str) -> list[str]:
    if max(array.shape, default=1) != array.size:
        raise InputError(f"“{name}” has several rows and columns, so it is no list of labels.")
    if array.dtype.kind in "Mm":
        return [text.partition("T00:00:00")[0] for text in array.ravel().astype(str).tolist()]
    return [as_text(value) for value in array.ravel().tolist()]
