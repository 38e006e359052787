"""A grid and its layout → Table: numeric columns become the matrix, text columns its labels."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...decisions import Decision
from ...table import Indices, Side, Table
from ..choices import Choices
from .grid import EMPTY, NUMBER, WORD, Grid, address, letters
from .headers import column_names, header_texts, is_ordered
from .headings import is_group, is_heading, is_identifier, names_rows
from .labelled import places_of
from .labels import chosen_column, fill_group_blanks, is_naming, naming_column, number_repeats
from .layout import find_layout
from .long import Key
from .notes import decisions_of
from .refusals import check
from .roles import Lines, Places, spans_of
from .row_profile import count

_DATE_NAME = re.compile(r"(?i)(?<![a-z])(date|datum|datetime|fecha)(?![a-z])")
_ABOVE_LIMIT = re.compile(r"(?i)[>≥] ?([\d.,]+(e-?\d+)?|[a-z]{2,4})|undetermined")
_LIST = re.compile(r"[-\d.]+([;|][-\d.]*)+…?")
_CODE = re.compile(r"(?=.*\d)(?=.*[^\W\d]).+")


@dataclass(frozen=True, eq=False)
class Draft:
    """A table before it is transposed and cut.

    Attributes:
        problems: entries that are refused unless their row or column is cut away.
        samples_in: "rows" or "columns", where the format itself says which hold the samples, and that every
            number is a measurement.
        moved: for a table with no `plan`, where its parts lie once it has been given roles.
    """

    table: Table
    problems: NDArray[np.bool_] | None = None
    plan: "Plan | None" = None
    samples_in: Side | None = None
    moved: Places | None = None

    @cached_property
    def places(self) -> Places:
        """Where the table's parts lie in its sheet."""
        return self.plan.places if self.plan else self.moved or places_of(self.table)

    @cached_property
    def keys(self) -> dict[str, Key]:
        """The text columns, whose levels are then found only once."""
        return {name: Key(cells) for name, cells in self.table.annotations.items()}

    def column_name(self, column: int) -> str:
        """A sheet's column with no name goes by its letter."""
        return self.plan.name(self.plan.numeric[column]) if self.plan else self.table.column_name(column)


class Plan:
    """The role of each row and column of a grid. Planning succeeds even where reading will not."""

    def __init__(self, grid: Grid, choices: Choices) -> None:
        self.grid, self.given = grid, choices
        self.layout = layout = find_layout(grid, choices)
        self.rows = rows = layout.rows
        kinds = _block(grid.kinds, rows, np.arange(grid.kinds.shape[1]))
        self.numbers, self.words = count(kinds == NUMBER, 0), count(kinds == WORD, 0)
        self.filled = count(kinds != EMPTY, 0)
        self.names = [""] * kinds.shape[1]
        if layout.header is not None:
            self.names = column_names(grid, layout.header, layout.above, rows)
        numeric = self.numbers > 0
        mixed = np.flatnonzero(numeric & (self.words > 0))
        numeric[mixed] = [choices.strays != "text" and self._has_strays(column) for column in mixed.tolist()]
        self.dates = [column for column in np.flatnonzero(numeric).tolist() if self._is_serial_date(column)]
        numeric[self.dates] = False
        self.inside = inside = np.isin(np.arange(len(numeric)), layout.columns)
        # Labels may stand to the left of a chosen range.
        candidates = np.flatnonzero(((self.words + self.numbers > 0) & ~numeric)[: layout.columns[-1] + 1])
        self.texts = {column: grid.text(rows, column) for column in candidates.tolist()}
        self.label = self._label_column(inside)
        if self.label is not None:
            numeric[self.label] = False
        textual = [column for column in self.texts if inside[column] and column != self.label]
        guessed = Lines(np.flatnonzero(numeric & inside), self.label, textual)
        lines = guessed.given(choices.roles, "columns", len(numeric))
        self.label, self.numeric = lines.name, lines.measurements[self.filled[lines.measurements] > 0]
        self.textual = [column for column in lines.annotations if self.filled[column]]
        # Guesses about a column that has been given a role no longer stand.
        self.is_given = np.zeros(len(numeric), bool)
        for span, _ in spans_of(choices.roles, "columns"):
            self.is_given[span.start : span.stop] = True
        self.dates = [column for column in self.dates if not self.is_given[column]]

    def _has_strays(self, column: int) -> bool:
        """Whether a column of numbers and words is a measurement with strays, and not text."""
        if self.words[column] > self.numbers[column]:
            return all(map(_ABOVE_LIMIT.fullmatch, self._some_words(column)))
        return self.may_measure(column)

    def _some_words(self, column: int) -> list[str]:
        return self.grid.text(self.rows[self.grid.kinds[self.rows, column] == WORD][:50], column)

    def may_measure(self, column: int) -> bool:
        """Not so for lists like `4;2`, nor for IDs of which some are numbers."""
        words = self._some_words(column)
        if all(map(_LIST.fullmatch, words)):
            return False
        name = self.names[column]
        may_name = not self.filled[:column].any() or is_identifier(name) or is_heading(name)
        values = self.grid.numbers[self.rows, column]
        is_whole = np.array_equal(values, np.floor(values), equal_nan=True)
        return not (name and may_name and is_whole and all(map(_CODE.fullmatch, words)))

    def column_text(self, column: int) -> list[str]:
        return self.texts.get(column) or self.grid.text(self.rows, column)

    @property
    def places(self) -> Places:
        corner = "" if self.label is None else self.names[self.label]
        columns = Lines(self.numeric, self.label, self.textual)
        return Places(self.grid.kinds.shape, self.layout.lines, columns, corner)

    def _is_serial_date(self, column: int) -> bool:
        """A date that lost its format: named so, and in days since 1900 or written like 20240131."""
        if not _DATE_NAME.search(self.names[column]):
            return False
        values = self.grid.numbers[self.rows, column]
        low, high = np.fmin.reduce(values), np.fmax.reduce(values)
        return bool(20_000 < low <= high < 70_000 or 19_000_000 < low <= high < 21_000_000)

    def _label_column(self, inside: NDArray[np.bool_]) -> int | None:
        chosen = self.given.label_column
        if chosen is None:
            first = int(self.filled.nonzero()[0][0])
            unnamed = self.layout.header is not None and self.names[first] in ("", "Unnamed: 0")
            others = any(self.names[first + 1 :]) and self.numbers[first + 1 :].any()
            # Over the row names of several header rows stand those rows' titles.
            titles = self.grid.kinds[self.layout.above, first] == WORD
            is_titled = len(titles) > 1 and titles.all() and self._is_under_titles(first)
            if (unnamed or is_titled) and others and (self.words[first] or self._is_index(first, inside)):
                return first
            start = max(first, int(self.layout.columns[0]))
            named = names_rows(self.names[start]) and self.numbers[start + 1 :].any() and inside.sum() > 1
            if named and self._holds_names(start):
                return start
            dates = set(self.dates)
            return naming_column({c: texts for c, texts in self.texts.items() if c not in dates})
        return chosen_column(chosen, self.names)

    def _is_under_titles(self, corner: int) -> bool:
        """Whether the column names need several header rows to tell them apart, and this column names rows."""
        names = header_texts(self.grid, self.layout.header or 0, self.rows)[corner + 1 :]
        return len(set(names)) < len(names) and is_naming(self.grid.text(self.rows[:10_000], corner))

    def _holds_names(self, column: int) -> bool:
        """Fractions under `Id` or `Probe` are measurements, unless they run in order like wavelengths."""
        values = self.grid.numbers[self.rows[:10_000], column]
        with np.errstate(all="ignore"):
            fits = self.words[column] or not np.any(values % 1 > 0) or is_ordered(values)
        return bool(fits) and is_naming(self.column_text(column))

    def _is_index(self, column: int, inside: NDArray[np.bool_]) -> bool:
        return self.filled[column] == len(self.rows) and not (self.given.cells and inside.sum() == 1)

    @property
    def choices(self) -> Choices:
        """The given choices, with every guess filled in."""
        used = np.intersect1d(self.layout.columns, np.flatnonzero(self.filled))
        if self.layout.doubt:
            return replace(self.given, separator=self.grid.separator, decimal=self.grid.decimal)
        return replace(
            self.given,
            cells=self.given.cells or f"{address(self.rows[0], used[0])}:{address(self.rows[-1], used[-1])}",
            header_row=0 if self.layout.header is None else self.layout.header + 1,
            label_column="" if self.label is None else letters(self.label),
            separator=self.grid.separator,
            decimal=None if self.grid.doubt else self.grid.decimal,
        )

    def name(self, column: int) -> str:
        return self.names[column] or f"column {letters(column)}"

    def draft(self) -> Draft:
        grid, layout, rows = self.grid, self.layout, self.rows
        check(self)
        decisions = decisions_of(self)
        names = number_repeats(
            [self.name(column) for column in [*self.numeric.tolist(), *self.textual]], decisions
        )
        labels = None if self.label is None else self.column_text(self.label)
        groups = {
            name: fill_group_blanks(name, self.column_text(column), decisions)
            if is_group(name)
            else self.column_text(column)
            for name, column in zip(names[len(self.numeric) :], self.textual, strict=True)
        }
        below = None if grid.below_limit is None else _block(grid.below_limit, rows, self.numeric)
        table = Table(
            _block(grid.numbers, rows, self.numeric),
            labels,
            None if layout.header is None else names[: len(self.numeric)],
            groups,
            decisions,
            below_limit=below if below is not None and below.any() else None,
        )
        about = dict(self._annotation_row(row, decisions) for row in layout.lines.annotations)
        stray = _block(grid.kinds, rows, self.numeric) == WORD if self.words[self.numeric].any() else None
        return Draft(replace(table, column_annotations=about), stray, self)

    def _annotation_row(self, row: int, decisions: list[Decision]) -> tuple[str, list[str]]:
        """Its title, which stands over the row names or else just before the numbers, and its cells."""
        texts = header_texts(self.grid, row, self.rows)
        places = [
            column for column in (self.label, int(self.numeric[0]) - 1) if column is not None and column >= 0
        ]
        title = next((texts[at] for at in places if texts[at] not in ("", self.names[at])), f"row {row + 1}")
        cells = [texts[column] for column in self.numeric]
        return title, fill_group_blanks(title, cells, decisions) if row < (self.layout.header or 0) else cells

    def first_word(self, column: int) -> str:
        return self.grid.describe(self.rows[(self.grid.kinds[self.rows, column] == WORD).argmax()], column)


def _block(array: NDArray[Any], rows: Indices, columns: Indices) -> NDArray[Any]:
    """The cells at these ascending rows and columns; a view where they are consecutive."""
    runs = [slice(at[0], at[-1] + 1) if at[-1] - at[0] + 1 == len(at) else at for at in (rows, columns)]
    return array[runs[0]][:, runs[1]]
