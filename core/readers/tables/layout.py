"""Find the table in a grid: its header and its rows, apart from titles, totals and footnotes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ...decisions import Decision, Kind, decide, refusal
from ...errors import InputError, Question
from ...table import Indices, Mask
from ..choices import Choices
from .grid import EMPTY, MISSING, NUMBER, WORD, Grid, parse_range
from .headers import header_question, is_numeric_header, is_one_short, names_row, numbering
from .headings import is_heading, is_unit
from .roles import Lines, spans_of
from .summaries import find_summaries

_COMMENT = re.compile(r"#|%|//|```")
_FOOTNOTE = re.compile(r"(?i)[*†]|(notes?|sources?)\b|(\S+ ){3}")
_UNIT_SIGN = re.compile(r"[/%(\[µμ°]|^(pp[mb]|[mnkc]?[glmsM])$", re.I)
_SETTING = re.compile(r"[^=]{1,60}=")
_END_MARKER = re.compile(r"(?i)[!<>=@$]|.*(?<![a-z])(end|eof)(?![a-z])")
_MOST_HEADER_ROWS = 200
# How far down a row of words still shows that the rows of numbers above it are annotations.
_MOST_ANNOTATION_ROWS = 30


@dataclass
class Layout:
    """Indices into the grid. `above` has every header row, `header` the one with the names."""

    rows: Indices
    columns: Indices
    header: int | None = None
    above: list[int] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    # Set where two readings give different numbers. No table is read until one is chosen.
    doubt: Question | None = None

    @property
    def lines(self) -> Lines:
        return Lines(self.rows, self.header, [row for row in self.above if row != self.header])


def count(mask: Mask, axis: int) -> Indices:
    """`mask.sum(axis)`, several times faster on a long, thin table."""
    return np.einsum("ij->j" if axis == 0 else "ij->i", mask.view(np.uint8), dtype=np.int32).astype(np.intp)


def find_layout(grid: Grid, choices: Choices) -> Layout:
    height, width = grid.kinds.shape
    rows, columns = parse_range(choices.cells or ":", (height, width))
    if choices.header_row and not 0 < choices.header_row < rows.stop:
        raise InputError(f"The header cannot be row {choices.header_row}: the table ends at row {rows.stop}.")
    top = max(rows.start, choices.header_row or 0)
    layout = _RowProfile(grid, slice(top, rows.stop), columns).layout(choices)
    if choices.header_row:
        layout.header = choices.header_row - 1
    if choices.cells and choices.header_row != 0 and not layout.above:
        # A range of numbers alone keeps the header that stands above it.
        whole = _RowProfile(grid, slice(0, height), slice(0, width)).layout(Choices())
        if whole.above and whole.above[-1] < layout.rows[0] <= whole.rows[-1]:
            layout.header = whole.header if layout.header is None else layout.header
            layout.above = whole.above if layout.header in whole.above else []
            layout.doubt = None
    if layout.header is not None:
        layout.above = sorted({layout.header, *layout.above})
    return _with_roles(layout, grid, choices.roles)


def _with_roles(layout: Layout, grid: Grid, roles: Mapping[str, str] | None) -> Layout:
    """The layout with the rows that have a given role moved to it. No guess about such a row stands."""
    spans = [span for span, _ in spans_of(roles, "rows")]
    if not spans:
        return layout
    lines = layout.lines.given(roles, "rows", len(grid.kinds))
    rows = lines.measurements[(grid.kinds != EMPTY).any(axis=1)[lines.measurements]]
    if not rows.size:
        raise InputError("No row is left to measure. Give one the role of a measurement.")
    decisions = []
    for decision in layout.decisions:
        cells = tuple(cell for cell in decision.cells if not any(int(cell) - 1 in span for span in spans))
        if cells == decision.cells or (cells and decision.kind is Kind.ROWS_LEFT_OUT):
            decisions.append(replace(decision, cells=cells))
    above = sorted([*lines.annotations, *([] if lines.name is None else [lines.name])])
    return Layout(rows, layout.columns, lines.name, above, decisions, layout.doubt)


def no_numbers(grid: Grid, message: str) -> InputError:
    """The refusal of a sheet without numbers, which uncalculated formulas may explain."""
    return refusal(message, (one for one in grid.decisions if one.kind is Kind.UNSAVED_FORMULAS))


def _upper_median(counts: Indices) -> int:
    """A median that is one of the counts."""
    return int(np.partition(counts, len(counts) // 2)[len(counts) // 2])


class _RowProfile:
    """What each row of a region holds. Row indices count from the region's top."""

    def __init__(self, grid: Grid, rows: slice, columns: slice) -> None:
        self.grid, self.top = grid, rows.start
        self.doubt: Question | None = None
        self.columns = np.arange(columns.start, columns.stop)
        self.kinds = kinds = grid.kinds[rows, columns]
        number, word = kinds == NUMBER, kinds == WORD
        self.filled = count(kinds != EMPTY, 1)
        has_number = count(number, 1) > 0
        if not has_number.any():
            raise no_numbers(
                grid, "No numbers were found. Check the separator, the header row and the cell range."
            )
        self.comment = self._comments(has_number)
        has_number &= ~self.comment
        self.width = _upper_median(self.filled[has_number]) if has_number.any() else 1
        # Between spaces every word of a title is a cell, so only rows of the usual width count there.
        typical = self.filled == self.width if grid.separator == " " else 2 * self.filled > self.width
        typical = (typical & has_number)[:, None]
        numbers = count(number & typical, 0)
        self.numeric = (numbers > 0) & (numbers >= count(word & typical, 0))
        self.numbers, self.words = count(number & self.numeric, 1), count(word & self.numeric, 1)
        self.wordy = (self.words > 0) & (self.words >= self.numbers)
        self.data = (self.numbers > 0) & ~self.comment

    def first_text(self, rows: Indices) -> list[str]:
        return self.grid.text(self.top + rows, self.columns[(self.kinds[rows] != EMPTY).argmax(1)])

    def _comments(self, has_number: Mask) -> Mask:
        """Lines that start with # or %, or like `gain = 2`, unless that is the label of an ordinary row."""
        worded = self.kinds[:, 0] == WORD
        labelled = 2 * np.sum(worded & has_number) > np.sum(has_number)
        usual = _upper_median(self.filled[has_number])
        suspects = np.flatnonzero(worded & (~has_number | (self.filled != usual) | (not labelled)))
        comment = np.zeros(len(worded), bool)
        comment[suspects] = [
            bool(_COMMENT.match(text)) and not (labelled and has_number[row] and text[1:].strip())
            for row, text in zip(suspects, self.first_text(suspects), strict=True)
        ]
        lead = suspects[suspects < 2 * _MOST_HEADER_ROWS]
        comment[lead] |= np.array([self._is_setting(row) for row in lead.tolist()], bool)
        return comment

    def _is_setting(self, row: int) -> bool:
        words = self.grid.text(self.top + row, self.columns[: 5 if self.grid.separator == " " else 1])
        return bool(_SETTING.match(" ".join(words)))

    def layout(self, choices: Choices) -> Layout:
        decisions: list[Decision] = []
        start, stop = (0, len(self.filled)) if choices.cells else self._largest_block()
        above: list[int] = []
        if choices.header_row != 0:
            above, start = self._header(start, stop, bool(choices.header_row), bool(choices.cells), decisions)
        elif not choices.cells:
            start += int((self.filled[start:stop] * 2 > self.width).argmax())
        keep = (self.filled > 0) & ~self.comment
        keep[:start] = keep[stop:] = False
        headers = [choices.header_row - 1] if choices.header_row else [self.top + row for row in above]
        self._drop_remarks(keep, headers)
        if headers:
            self._drop_repeats(keep, headers[-1])
        listed = keep.copy()
        self._drop_summaries(keep, bool(choices.cells), decisions)
        rows = np.flatnonzero(keep)
        if not self.data[rows].any():
            raise no_numbers(
                self.grid, "No rows of numbers were found. Check the header row and the cell range."
            )
        left_out = (self.filled > 0) & ~listed
        left_out[above] = False
        if left_out.any():
            numbers = (self.top + np.flatnonzero(left_out) + 1).tolist()
            decisions.append(decide(Kind.ROWS_LEFT_OUT, numbers, routine=bool(self.comment[left_out].all())))
        if empty := int(np.sum(self.filled[rows[0] : rows[-1]] == 0)):
            decisions.append(decide(Kind.EMPTY_ROWS, count=empty))
        above = [self.top + row for row in above]
        header = names_row(self.grid, above, self.columns[self.numeric]) if above else None
        return Layout(self.top + rows, self.columns, header, above, decisions, self.doubt)

    def _largest_block(self) -> tuple[int, int]:
        """An empty row and then a row with no numbers, or a narrow one at the end, starts something else."""
        height = len(self.filled)
        after_gap = (self.filled > 0) & (np.roll(self.filled, 1) == 0)
        heading = self.wordy | ((self.numbers == 0) & (self.filled == 1))
        narrow = 2 * self.filled <= self.width
        wide = np.flatnonzero(self.data & ~narrow)
        starts = np.flatnonzero(after_gap)
        if wide.size:
            # A section title between two runs of rows does not end the table; a new header does.
            headers = np.append(np.flatnonzero(self.wordy & ~narrow & ~self.comment), height)
            next_header = headers[np.searchsorted(headers, starts)]
            next_data = np.append(wide, height)[np.searchsorted(wide, starts)]
            ends_table = (heading[starts] & (next_header <= next_data)) | (starts > wide[-1])
            starts = starts[ends_table & (starts > wide[0])]
        edges = np.unique([0, *starts, height])
        best = int(np.add.reduceat(self.numbers * self.data, edges[:-1]).argmax())
        return int(edges[best]), int(edges[best + 1])

    def _header(
        self, start: int, stop: int, known: bool, ranged: bool, decisions: list[Decision]
    ) -> tuple[list[int], int]:
        """The header rows and the first row after them."""
        rows = start + np.flatnonzero(self.filled[start:stop])
        wide = 2 * self.filled[rows] > self.width
        solid = self.data[rows] & ~self.wordy[rows]
        before = rows[: (solid & wide).argmax() if (solid & wide).any() else 0]
        covering = self._covering(before)
        if not covering.size and not known and (full := solid & (self.filled[rows] >= self.width)).any():
            # Details like "Plates, 3" look like data, but none is as wide as the table.
            covering = self._covering(rows[: full.argmax()])
            covering = covering[self.numbers[covering] == 0]
        if not covering.size and not known:
            covering = self._covering(before[-1:], with_gaps=True)
        # Of several rows with both words and numbers, or with entries like "<0.1", only one can be names.
        headers = [row for row in covering.tolist() if not self._has_values(row)]
        if not known and not headers and covering.size:
            headers = [int(covering[-1])]
        if headers:
            first = last = headers[-1]
            while last - first < _MOST_HEADER_ROWS and (
                first - 1 in headers or (first - 1 in before and self._is_group_row(first - 1))
            ):
                first -= 1
            last += last + 1 in before and self._is_units_row(last + 1)
            above = list(range(first, last + 1))
            above += self._annotation_rows(rows[rows > last], above[-1])
            return above, above[-1] + 1
        if known:
            return [], start
        body = rows[len(before) :]
        if not body.size:
            return [], start
        first = int(body[0])
        if above := self._annotation_rows(body, None):
            return above, above[-1] + 1
        is_header = is_numeric_header(self.grid, self.top + body[:200], self.columns, self.numeric, decisions)
        if is_header:
            grouped = first - 1 in before and self._is_group_row(first - 1)
            return [first - 1] * grouped + [first], first + 1
        if is_header is None:
            self.doubt = header_question(self.top + first + 1)
        sparse = before[self.data[before] & ~self.wordy[before]]
        touching = sparse.size and (ranged or sparse[0] + len(sparse) == body[0])
        return [], int(sparse[0] if touching else body[0])

    def _is_units_row(self, row: int) -> bool:
        """Units over some columns, and dashes or blanks over the rest."""
        worded = self.columns[self.numeric & (self.kinds[row] == WORD)]
        texts = self.grid.text(self.top + row, worded[:50])
        return bool(texts) and not self.numbers[row] and all(map(is_unit, texts))

    def _annotation_rows(self, rows: Indices, header: int | None) -> list[int]:
        """The first of these rows, down to a titled row of words that stands under rows of numbers."""
        lead, corner = rows[: min(_MOST_ANNOTATION_ROWS, len(rows) // 2)], self._corner
        titled = lead[np.logical_and.accumulate(self.kinds[lead, corner] == WORD)]
        columns = self.columns[self.numeric & (np.arange(len(self.columns)) > corner)]
        names = [] if header is None else self.grid.text(self.top + header, columns)
        titles = self.grid.text(self.top + titled, self.columns[corner])
        below = set(map(numbering, self.first_text(rows[len(titled) // 2 + 1 :][-100:]))) - {None}
        last = 0
        for place, (row, title) in enumerate(zip(titled.tolist(), titles, strict=True), 1):
            if numbering(title) in below or title in titles[: place - 1]:
                break
            if columns.size > 1 and (self.kinds[row, columns - self.columns[0]] == WORD).all():
                texts = self.grid.text(self.top + row, columns)
                if texts == names:
                    break
                last = place if len(set(texts)) > 1 else last
        return titled[:last].tolist()

    @cached_property
    def _corner(self) -> int:
        """The first column that holds anything."""
        return int((self.kinds[:1_000] != EMPTY).any(axis=0).argmax())

    def _covering(self, rows: Indices, with_gaps: bool = False) -> Indices:
        """Those of these rows that have a name over most columns of numbers. `NA` is one `with_gaps`."""
        named = (self.words + self.numbers)[rows]
        if with_gaps:
            named += count((self.kinds[rows] == MISSING) & self.numeric, 1) * (self.numbers[rows] == 0)
        if rows.size and is_one_short(self.grid, self.top + rows[-1], self.top + np.flatnonzero(self.data)):
            named[-1] += 1
        covering = rows[self.wordy[rows] & (2 * named > self.numeric.sum())]
        if self.grid.separator == " ":  # Names with spaces in them would land over the wrong columns.
            covering = covering[self.filled[covering] <= self.width + self.comment[covering]]
        return covering[~self.comment[covering] | (covering == rows[-1:])]

    def _has_values(self, row: int) -> bool:
        texts = self.grid.text(self.top + row, self.columns[self.numeric][:50])
        if self.numbers[row] or all(re.match(r"(?i)[<>≤≥]|undetermined|$", text) for text in texts):
            return True
        if self.kinds[row, 0] != WORD or self.numeric[0]:
            return False
        # A sample whose every entry is "lost" is no row of units.
        (label,) = self.first_text(np.array([row]))
        same = len(set(texts)) == 1 < len(texts) and not _UNIT_SIGN.search(texts[0])
        return numbering(label) in self._numberings or (same and not is_heading(label))

    @cached_property
    def _numberings(self) -> set[str | None]:
        """How the labels of the first full rows of numbers are numbered."""
        rows = np.flatnonzero(self.data & ~self.wordy & (2 * self.filled > self.width))
        return set(map(numbering, self.first_text(rows[:100]))) - {None}

    def _is_group_row(self, row: int) -> bool:
        """Names over merged cells, as opposed to a title or a `key, value` line."""
        if self.grid.separator == " ":
            return False
        starts_inside = self.kinds[row, 0] == EMPTY or self.filled[row] > 2 or self.kinds[row, 1:2].sum() == 0
        lone_title = self.filled[row] == 1 and self.kinds[row, 0] != EMPTY
        return bool(self.words[row] and starts_inside and not (self.numbers[row] or lone_title))

    def _drop_remarks(self, keep: Mask, above: list[int]) -> None:
        """Section titles, footnotes and repeats of the header. A label with no values stays, as a gap."""
        rows = np.flatnonzero(keep & ~self.data)
        data = np.flatnonzero(keep & self.data)
        if not rows.size or not data.size:
            return
        headers = {tuple(self.grid.text(row, self.columns)) for row in above}
        starts = {next(filter(None, header), "") for header in headers}
        longest = max(map(len, self.first_text(data[:1000])))
        lengths, labelled = self.grid.lengths, (self.kinds[data[0], ~self.numeric] == WORD).any()
        for row, text in zip(rows.tolist(), self.first_text(rows), strict=True):
            trailing, lone = row > data[-1], self.filled[row] == 1
            long = " " in text and len(text) > longest + 2
            banner = lone and self.top + row in self.grid.merged
            prose = long or banner or (trailing and bool(":" in text or _FOOTNOTE.match(text)))
            if (
                self.words[row]
                and text in starts
                and tuple(self.grid.text(self.top + row, self.columns)) in headers
            ):
                keep[row] = False
            elif row < data[0] and labelled and self.kinds[row].max() < WORD:
                keep[row] = False  # A units row of dashes: it has no label where the other rows have one.
            elif row < data[0] and lone and len(above) > 1 and not labelled:
                keep[row] = False  # pandas gives the name of its index a row of its own.
            elif self.grid.separator == " ":
                keep[row] = not (trailing and self.words[row] and self.filled[row] != self.width > 1)
            elif lone and self.kinds[row].max() == WORD and self.width > 1:
                cut = lengths is not None and lengths[self.top + row] == 1
                keep[row] = not (prose or (cut and (not trailing or _END_MARKER.match(text))))
            elif trailing and prose and (2 * self.filled[row] <= self.width or _FOOTNOTE.match(text)):
                keep[row] = False

    def _drop_repeats(self, keep: Mask, header: int) -> None:
        """A header of numbers, met again over the next plate."""
        numbered = self.columns[self.grid.kinds[header, self.columns] == NUMBER]
        if len(numbered) < 2:
            return
        rows, names = self.top + np.flatnonzero(keep), self.grid.text(header, self.columns)
        for column in numbered[:10]:
            rows = rows[self.grid.numbers[rows, column] == self.grid.numbers[header, column]]
        keep[[row - self.top for row in rows.tolist() if self.grid.text(row, self.columns) == names]] = False

    def _drop_summaries(self, keep: Mask, ranged: bool, decisions: list[Decision]) -> None:
        """A chosen range keeps its last rows, whatever they are named."""
        rows = self.top + np.flatnonzero(keep)
        if not rows.size:
            return
        found = find_summaries(self.grid, rows, self.columns, keep_closing=ranged)
        keep[[row - self.top for row in found.confirmed]] = False
        if found.confirmed:
            summaries = np.array(list(found.confirmed))
            # A range keeps only the summaries that close the table.
            can_keep = summaries[-1] == rows[-1] and self._are_readable(summaries)
            options = [{"cells": f"{rows[0] + 1}:{rows[-1] + 1}"}] if can_keep else []
            names = list(dict.fromkeys(found.confirmed.values()))
            decisions.append(decide(Kind.SUMMARY_ROWS, summaries + 1, options, names=names))
        if found.unconfirmed:
            named = {row + 1: name for row, name in found.unconfirmed.items()}
            is_last = rows[-1] in found.unconfirmed and len(rows) > 1
            options = [{"cells": f"{rows[0] + 1}:{rows[-2] + 1}"}] if is_last else []
            decisions.append(decide(Kind.SUMMARY_NAMES_AS_DATA, named, options, rows=list(named.items())))
        if (last := found.false_total) is not None:
            kept, without = (f"{rows[0] + 1}:{end + 1}" for end in (last, rows[-2]))
            self.doubt = Question(
                "total",
                f"Row {last + 1} is named “{found.unconfirmed[last]}” but does not hold the sums. Is it data?",
                {"keep it": {"cells": kept}, "leave it out": {"cells": without}},
                f"Choose the cell range {kept} to keep it, or {without} to leave it out.",
            )

    def _are_readable(self, rows: Indices) -> bool:
        """Whether these rows of the grid would pass as data: no word and no absent cell among the numbers."""
        lengths, last = self.grid.lengths, self.columns[self.numeric].max(initial=0)
        return not self.words[rows - self.top].any() and (lengths is None or bool(lengths[rows].min() > last))
