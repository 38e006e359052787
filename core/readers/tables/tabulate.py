"""A grid and its layout → Table: numeric columns become the matrix, text columns its labels."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...decisions import Decision, Kind, decide
from ...errors import InputError
from ...table import Indices, Side, Table
from ..choices import Choices
from .grid import EMPTY, NUMBER, WORD, Block, Grid, address, letters
from .headers import column_names, header_texts, is_one_short, is_ordered
from .headings import is_group, is_heading, names_rows
from .labels import chosen_column, fill_group_blanks, is_naming, naming_column, number_repeats
from .layout import count, find_layout, no_numbers
from .percentages import check_percentages

_DATE_NAME = re.compile(r"(?i)(?<![a-z])(date|datum|datetime|fecha)(?![a-z])")
_PAST_LIMIT = re.compile(r"(?i)[<>≤≥] ?([\d.,]+(e-?\d+)?|[a-z]{2,4})|b\.?[dq]\.?l\.?|b?lo[dq]|undetermined")


@dataclass(frozen=True)
class Draft:
    """A table before it is transposed and cut.

    Attributes:
        about_columns: further header rows, which become annotations if the table is transposed.
        problems: entries that are refused unless their row or column is cut away.
        samples_in: "rows" or "columns", where the format itself says which hold the samples, and that every
            number is a measurement.
    """

    table: Table
    about_columns: dict[str, list[str]] | None = None
    problems: NDArray[np.bool_] | None = None
    plan: "Plan | None" = None
    samples_in: Side | None = None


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
        allowed = 0 if choices.strays == "text" else self.numbers
        numeric = (self.numbers > 0) & (self.words <= allowed)
        if choices.strays != "text":
            mixed = np.flatnonzero((self.numbers > 0) & ~numeric)
            numeric[mixed] = [self._is_censored(column) for column in mixed.tolist()]
        self.dates = [column for column in np.flatnonzero(numeric).tolist() if self._is_serial_date(column)]
        numeric[self.dates] = False
        self.inside = inside = np.isin(np.arange(len(numeric)), layout.columns)
        # Labels may stand to the left of a chosen range.
        candidates = np.flatnonzero(((self.words + self.numbers > 0) & ~numeric)[: layout.columns[-1] + 1])
        self.texts = {column: grid.text(rows, column) for column in candidates.tolist()}
        self.label = self._label_column(inside)
        if self.label is not None:
            numeric[self.label] = False
        self.numeric = np.flatnonzero(numeric & inside)
        self.textual = [column for column in self.texts if inside[column] and column != self.label]

    def _is_censored(self, column: int) -> bool:
        """A measurement stays one, however many of its entries are under the detection limit."""
        worded = self.rows[self.grid.kinds[self.rows, column] == WORD][:50]
        return all(map(_PAST_LIMIT.fullmatch, self.grid.text(worded, column)))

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
            if unnamed and others and (self.words[first] or self._is_index(first, inside)):
                return first
            start = max(first, int(self.layout.columns[0]))
            named = names_rows(self.names[start]) and self.numbers[start + 1 :].any() and inside.sum() > 1
            if named and self._holds_names(start):
                return start
            dates = set(self.dates)
            return naming_column({c: texts for c, texts in self.texts.items() if c not in dates})
        return chosen_column(chosen, self.names)

    def _holds_names(self, column: int) -> bool:
        """Fractions under `Id` or `Probe` are measurements, unless they run in order like wavelengths."""
        values = self.grid.numbers[self.rows[:10_000], column]
        with np.errstate(all="ignore"):
            fits = self.words[column] or not np.any(values % 1 > 0) or is_ordered(values)
        return bool(fits) and is_naming(self.grid.text(self.rows[:10_000], column))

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
            raise InputError(doubt)
        self._check_lengths()
        self._check_commas()
        self._check_neighbours()
        self._check_texts()
        check_percentages(grid, rows, self.numeric)
        decisions = [*grid.decisions, *layout.decisions, *self._row_decisions(), *self._column_decisions()]
        names = number_repeats(
            [self.name(column) for column in [*self.numeric.tolist(), *self.textual]], decisions
        )
        labels = None
        if self.label is not None:
            labels = self.texts.get(self.label) or grid.text(rows, self.label)
        groups = {
            name: fill_group_blanks(name, self.texts[column], decisions)
            if is_group(name)
            else self.texts[column]
            for name, column in zip(names[len(self.numeric) :], self.textual, strict=True)
        }
        table = Table(
            _block(grid.numbers, rows, self.numeric),
            labels,
            None if layout.header is None else names[: len(self.numeric)],
            groups,
            decisions,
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
        return Draft(table, about, stray, self)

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
            raise InputError(
                f"Row {above + 1} has {names:,} names, but the rows under it have up to {grid.lengths[rows].max():,} "
                "cells. If commas are also decimal marks, save the file with semicolons or decimal points. "
                "If not, choose the header row, or 0 for none."
            )

    def _check_neighbours(self) -> None:
        """A second table to the right has samples of its own, which must not join those on the left."""
        if self.label is None or self.given.cells:
            return
        labels = self.texts.get(self.label) or self.grid.text(self.rows, self.label)
        last = np.flatnonzero(self.numbers).max(initial=-1)
        for column in self.textual:
            apart = self.label < column <= last and not self.filled[column - 1]
            if apart and self.names[column] == self.names[self.label] != "" and self.texts[column] != labels:
                raise InputError(
                    f"A second table starts in column {letters(column)}, with other row labels. Choose the cell "
                    f"range A:{letters(column - 2)} or {letters(column)}:{letters(len(self.names) - 1)}."
                )

    def _check_texts(self) -> None:
        """Numbers must not slip into the labels."""
        other_mark = re.compile(rf"[-+]?\d+[{',' if self.grid.decimal == '.' else '.'}]\d+")
        for column, texts in self.texts.items():
            wanted = self.given.strays == "text" or (column == self.label and self.given.label_column)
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
        if more := [row for row in self.layout.above if row != header]:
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
            if is_guess and not self.words[label] and not self._counts_rows(label):
                yield decide(Kind.NUMERIC_LABELS, [letters(label)], [{"label_column": ""}])
            else:
                yield decide(Kind.LABEL_COLUMN, [letters(label)])
        if self.textual:
            yield about(Kind.TEXT_COLUMNS, self.textual)
        if self.dates:
            yield about(Kind.DATE_COLUMNS, self.dates)
        for column in [c for c in self.texts if self.numbers[c] and self.words[c] and self.inside[c]][:5]:
            name, first = self.name(column), self._first_word(column)
            yield decide(
                Kind.MIXED_COLUMN, [letters(column)], routine=column == label, name=name, first=first
            )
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
