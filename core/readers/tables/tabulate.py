"""A grid and its layout → Table: numeric columns become the matrix, text columns its labels."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...decisions import Decision, Kind, decide
from ...errors import InputError, Question
from ...table import Indices, Side, Table
from ..choices import Choices
from .grid import EMPTY, NUMBER, WORD, Block, Grid, address, letters
from .headers import column_names, header_texts, is_one_short, is_ordered
from .headings import is_group, is_heading, is_identifier, names_rows
from .labelled import places_of
from .labels import chosen_column, fill_group_blanks, is_naming, naming_column, number_repeats
from .layout import count, find_layout, no_numbers
from .percentages import check_percentages
from .roles import Lines, Places, spans_of

_DATE_NAME = re.compile(r"(?i)(?<![a-z])(date|datum|datetime|fecha)(?![a-z])")
_ABOVE_LIMIT = re.compile(r"(?i)[>≥] ?([\d.,]+(e-?\d+)?|[a-z]{2,4})|undetermined")
_LIST = re.compile(r"[-\d.]+([;|][-\d.]*)+…?")
_CODE = re.compile(r"(?=.*\d)(?=.*[^\W\d]).+")


@dataclass(frozen=True)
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
        return self._may_measure(column)

    def _some_words(self, column: int) -> list[str]:
        return self.grid.text(self.rows[self.grid.kinds[self.rows, column] == WORD][:50], column)

    def _may_measure(self, column: int) -> bool:
        """Not so for lists like `4;2`, nor for IDs of which some are numbers."""
        words = self._some_words(column)
        if all(map(_LIST.fullmatch, words)):
            return False
        name = self.names[column]
        may_name = not self.filled[:column].any() or is_identifier(name) or is_heading(name)
        values = self.grid.numbers[self.rows, column]
        is_whole = np.array_equal(values, np.floor(values), equal_nan=True)
        return not (name and may_name and is_whole and all(map(_CODE.fullmatch, words)))

    def _column_text(self, column: int) -> list[str]:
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
        return bool(fits) and is_naming(self._column_text(column))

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
        if doubt := grid.doubt or layout.doubt:
            raise doubt
        self._check_lengths()
        self._check_commas()
        self._check_neighbours()
        self._check_texts()
        check_percentages(grid, rows, self.numeric)
        decisions = [*grid.decisions, *layout.decisions, *self._row_decisions(), *self._column_decisions()]
        names = number_repeats(
            [self.name(column) for column in [*self.numeric.tolist(), *self.textual]], decisions
        )
        labels = None if self.label is None else self._column_text(self.label)
        groups = {
            name: fill_group_blanks(name, self._column_text(column), decisions)
            if is_group(name)
            else self._column_text(column)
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
        about = {}
        for row in layout.above:
            if row != layout.header:
                texts = header_texts(grid, row, rows)
                title = (
                    ""
                    if self.label is None or texts[self.label] == self.names[self.label]
                    else texts[self.label]
                )
                title, cells = title or f"row {row + 1}", [texts[column] for column in self.numeric]
                about[title] = (
                    fill_group_blanks(title, cells, decisions) if row < (layout.header or 0) else cells
                )
        stray = _block(grid.kinds, rows, self.numeric) == WORD if self.words[self.numeric].any() else None
        return Draft(replace(table, column_annotations=about), stray, self)

    def _check_commas(self) -> None:
        """Decimal commas without quotes cut each number in two, which leaves more cells than names."""
        grid, header = self.grid, self.layout.header
        above = self.rows[0] - 1 if header is None else header
        if grid.separator != "," or grid.lengths is None or self.given.header_row is not None or above < 0:
            return
        names, rows = grid.lengths[above], self.rows[:100]
        if names < 2 or (grid.kinds[above, 1:names] != WORD).any() or not self.filled[names:].any():
            return
        first = grid.text(above, 0)[0]
        # R leaves out the name over its row names, which are words or rising numbers.
        is_from_r = not is_heading(first) and (self.words[0] or is_ordered(grid.numbers[rows, 0]))
        cells = grid.numbers[rows]
        if (header is None or not is_from_r) and np.array_equal(cells, np.round(cells), equal_nan=True):
            raise Question(
                "commas",
                f"Row {above + 1} has {names:,} names, but the rows under it have up to {grid.lengths[rows].max():,} "
                "cells. If commas are also decimal marks, save the file with semicolons or decimal points.",
                {
                    "no decimal commas: use the names": {"header_row": int(above) + 1},
                    "use no names": {"header_row": 0},
                },
                "If not, choose the header row, or 0 for none.",
            )

    def _check_neighbours(self) -> None:
        """A second table to the right has samples of its own, which must not join those on the left."""
        if self.label is None or self.given.cells:
            return
        labels = self._column_text(self.label)
        last = np.flatnonzero(self.numbers).max(initial=-1)
        for column in self.textual:
            apart = self.label < column <= last and not self.filled[column - 1]
            is_second = apart and self.names[column] == self.names[self.label] != ""
            if is_second and self._column_text(column) != labels:
                left, right = f"A:{letters(column - 2)}", f"{letters(column)}:{letters(len(self.names) - 1)}"
                raise Question(
                    "table",
                    f"A second table starts in column {letters(column)}, with other row labels. Which is meant?",
                    {"the left one": {"cells": left}, "the right one": {"cells": right}},
                    f"Choose the cell range {left} or {right}.",
                )

    def _check_texts(self) -> None:
        """Numbers must not slip into the labels."""
        other_mark = re.compile(rf"[-+]?\d+[{',' if self.grid.decimal == '.' else '.'}]\d+")
        for column, texts in self.texts.items():
            wanted = self.given.strays == "text" or (column == self.label and self.given.label_column)
            wanted = wanted or self.is_given[column]
            odd = [row for row, text in enumerate(texts[:100]) if other_mark.fullmatch(text)]
            if 2 * len(odd) > len(texts[:100]) and self.inside[column] and not wanted:
                raise InputError(
                    f"Cell {self.grid.describe(self.rows[odd[0]], column)} does not use the decimal mark "
                    f"“{self.grid.decimal}”. Use one mark throughout, or read stray words as text."
                )
        if not self.numeric.size:
            mixed = [column for column in self.texts if self.numbers[column] and self.words[column]]
            example = f", because of cells like {self._first_word(mixed[0])}" if mixed else ""
            raise no_numbers(
                self.grid, f"No column is left that holds mostly numbers{example}. Check the choices."
            )

    def _first_word(self, column: int) -> str:
        return self.grid.describe(self.rows[(self.grid.kinds[self.rows, column] == WORD).argmax()], column)

    def _check_lengths(self) -> None:
        """A line with too few or too many cells puts numbers under the wrong names."""
        if self.grid.lengths is None:
            return
        lengths = self.grid.lengths[self.rows]
        tally = np.bincount(lengths)
        usual = int(lengths[(tally[lengths] == tally.max()).argmax()])
        header = self.layout.header
        spaced = self.grid.separator == " "
        if header is not None and not spaced and tally[self.grid.lengths[header] :][:1].any():
            usual = int(self.grid.lengths[header])
        needed = usual if spaced else min(usual, self.numeric.max(initial=0) + 1)
        short = (lengths < min(needed, self.layout.columns[-1] + 1)) & (
            spaced or self.given.strays != "missing"
        )
        long = (self.grid.kinds[self.rows, usual : self.layout.columns[-1] + 1] != EMPTY).any(axis=1)
        if (short | long).any():
            at = (short | long).argmax()
            advice = "Check the separator, or choose a cell range without it."
            if long[at] and self.grid.separator == ",":
                advice = f"A comma inside a number or a name needs quotes around the cell. {advice}"
            if short[at] and not spaced:
                advice = "The file may be cut short. To accept the absent cells, read stray words as gaps."
            raise InputError(
                f"The rows differ in length: row {self.rows[at] + 1} has {lengths[at]:,} "
                f"{'cell' if lengths[at] == 1 else 'cells'} "
                f"where {usual:,} are expected. {advice}"
            )

    def _row_decisions(self) -> Iterator[Decision]:
        grid, header = self.grid, self.layout.header
        if header is None:
            yield decide(Kind.NO_HEADER)
        elif self.given.header_row is None and np.mean(grid.kinds[header, self.numeric] == NUMBER) > 0.5:
            yield decide(Kind.NUMERIC_HEADER, [header + 1], self._header_as_data(header))
        else:
            yield decide(Kind.HEADER, [header + 1])
        given = [span for span, _ in spans_of(self.given.roles, "rows")]
        if more := [row for row in self.layout.lines.annotations if not any(row in span for span in given)]:
            starts = [grid.describe(row, self.numeric[0]) for row in more]
            yield decide(Kind.MORE_HEADER_ROWS, [row + 1 for row in more], starts=starts)

    def _header_as_data(self, header: int) -> list[dict[str, Any]]:
        """The choices that make it a row of the matrix. A cell short or over percentages, it cannot be."""
        percent = self.grid.percent
        if is_one_short(self.grid, header, self.rows) or (percent is not None and percent[self.rows].any()):
            return []
        first, last = self.layout.columns[[0, -1]]
        option = {"header_row": 0, "cells": f"{address(header, first)}:{address(self.rows[-1], last)}"}
        has_strays = ((self.grid.kinds[header] == WORD) & (self.numbers > 0)).any()
        return [option | {"strays": "missing"} if has_strays else option]

    def _column_decisions(self) -> Iterator[Decision]:
        def about(kind: Kind, columns: list[int]) -> Decision:
            return decide(kind, map(letters, columns), names=[self.name(column) for column in columns])

        if (label := self.label) is not None:
            is_guess = self.given.label_column is None and self.inside[label] and label not in self.dates
            is_guess = is_guess and not self.is_given[label]
            if is_guess and not self.words[label] and not self._counts_rows(label):
                yield decide(
                    Kind.NUMERIC_LABELS, [letters(label)], [{"label_column": ""}], name=self.names[label]
                )
            else:
                yield decide(Kind.LABEL_COLUMN, [letters(label)], name=self.names[label])
        if self.textual:
            yield about(Kind.TEXT_COLUMNS, self.textual)
        if self.dates:
            yield about(Kind.DATE_COLUMNS, self.dates)
        mixed = self.inside & ~self.is_given & (self.numbers > 0) & (self.words > 0)
        for column in [column for column in self.texts if mixed[column]][:5]:
            name, first = self.name(column), self._first_word(column)
            is_plain = column == label or not self._may_measure(column)
            yield decide(Kind.MIXED_COLUMN, [letters(column)], routine=is_plain, name=name, first=first)
        if shared := self._merged_numbers():
            yield decide(Kind.MERGED_ACROSS, shared)
        valueless = np.intersect1d(self.layout.columns, np.flatnonzero(self.numbers + self.words == 0))
        if named := [column for column in valueless.tolist() if self.names[column] or self.filled[column]]:
            yield about(Kind.EMPTY_COLUMNS, named)
        column, has_header = int(self.numeric[0]), self.layout.header is not None
        if self.numeric.size > 1 and len(self.rows) > 4 and has_header and self._counts_rows(column):
            letter = letters(column)
            yield decide(Kind.ROW_COUNTER, [letter], [{"label_column": letter}], name=self.name(column))

    def _counts_rows(self, column: int) -> bool:
        values = self.grid.numbers[self.rows, column]
        return values[0] in (0, 1) and np.array_equal(values, values[0] + np.arange(len(values)))

    def _merged_numbers(self) -> list[Block]:
        rows = np.array(sorted(self.grid.merged), np.intp)
        return [
            Block.at(row, columns.start, 1, len(columns))
            for row in rows[np.isin(rows, self.rows)].tolist()
            for columns in self.grid.merged[row]
            if self.grid.kinds[row, columns.start] == NUMBER
        ]


def _block(array: NDArray[Any], rows: Indices, columns: Indices) -> NDArray[Any]:
    """The cells at these ascending rows and columns; a view where they are consecutive."""
    runs = [slice(at[0], at[-1] + 1) if at[-1] - at[0] + 1 == len(at) else at for at in (rows, columns)]
    return array[runs[0]][:, runs[1]]
