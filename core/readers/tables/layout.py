"""Find the table in a grid: its header and its rows, apart from titles, totals and footnotes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from ...decisions import Decision, Kind, decide
from ...errors import InputError, Question
from ...table import Indices, Mask
from ..choices import Choices
from .grid import EMPTY, NUMBER, WORD, Grid, parse_range
from .header_rows import find_header
from .headers import names_row
from .roles import Lines, spans_of
from .row_profile import RowProfile, no_numbers
from .summaries import find_summaries

_FOOTNOTE = re.compile(r"(?i)[*†]|(notes?|sources?)\b|(\S+ ){3}")
_END_MARKER = re.compile(r"(?i)[!<>=@$]|.*(?<![a-z])(end|eof)(?![a-z])")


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


def find_layout(grid: Grid, choices: Choices) -> Layout:
    height, width = grid.kinds.shape
    rows, columns = parse_range(choices.cells or ":", (height, width))
    if choices.header_row and not 0 < choices.header_row < rows.stop:
        raise InputError(f"The header cannot be row {choices.header_row}: the table ends at row {rows.stop}.")
    top = max(rows.start, choices.header_row or 0)
    layout = _layout(RowProfile(grid, slice(top, rows.stop), columns), choices)
    if choices.header_row:
        layout.header = choices.header_row - 1
    if choices.cells and choices.header_row != 0 and not layout.above:
        # A range of numbers alone keeps the header that stands above it.
        whole = _layout(RowProfile(grid, slice(0, height), slice(0, width)), Choices())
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


def _layout(profile: RowProfile, choices: Choices) -> Layout:
    decisions: list[Decision] = []
    start, stop = (0, len(profile.filled)) if choices.cells else _largest_block(profile)
    above: list[int] = []
    if choices.header_row != 0:
        above, start = find_header(
            profile, start, stop, bool(choices.header_row), bool(choices.cells), decisions
        )
    elif not choices.cells:
        start += int((profile.filled[start:stop] * 2 > profile.width).argmax())
    keep = (profile.filled > 0) & ~profile.comment
    keep[:start] = keep[stop:] = False
    headers = [choices.header_row - 1] if choices.header_row else [profile.top + row for row in above]
    _drop_remarks(profile, keep, headers)
    if headers:
        _drop_repeats(profile, keep, headers[-1])
    listed = keep.copy()
    _drop_summaries(profile, keep, bool(choices.cells), decisions)
    rows = np.flatnonzero(keep)
    if not profile.data[rows].any():
        raise no_numbers(
            profile.grid, "No rows of numbers were found. Check the header row and the cell range."
        )
    left_out = (profile.filled > 0) & ~listed
    left_out[above] = False
    if left_out.any():
        numbers = (profile.top + np.flatnonzero(left_out) + 1).tolist()
        decisions.append(decide(Kind.ROWS_LEFT_OUT, numbers, routine=bool(profile.comment[left_out].all())))
    if empty := int(np.sum(profile.filled[rows[0] : rows[-1]] == 0)):
        decisions.append(decide(Kind.EMPTY_ROWS, count=empty))
    above = [profile.top + row for row in above]
    header = names_row(profile.grid, above, profile.columns[profile.numeric]) if above else None
    return Layout(profile.top + rows, profile.columns, header, above, decisions, profile.doubt)


def _largest_block(profile: RowProfile) -> tuple[int, int]:
    """An empty row and then a row with no numbers, or a narrow one at the end, starts something else."""
    height = len(profile.filled)
    after_gap = (profile.filled > 0) & (np.roll(profile.filled, 1) == 0)
    heading = profile.wordy | ((profile.numbers == 0) & (profile.filled == 1))
    narrow = 2 * profile.filled <= profile.width
    wide = np.flatnonzero(profile.data & ~narrow)
    starts = np.flatnonzero(after_gap)
    if wide.size:
        # A section title between two runs of rows does not end the table; a new header does.
        headers = np.append(np.flatnonzero(profile.wordy & ~narrow & ~profile.comment), height)
        next_header = headers[np.searchsorted(headers, starts)]
        next_data = np.append(wide, height)[np.searchsorted(wide, starts)]
        ends_table = (heading[starts] & (next_header <= next_data)) | (starts > wide[-1])
        starts = starts[ends_table & (starts > wide[0])]
    edges = np.unique([0, *starts, height])
    best = int(np.add.reduceat(profile.numbers * profile.data, edges[:-1]).argmax())
    return int(edges[best]), int(edges[best + 1])


def _drop_remarks(profile: RowProfile, keep: Mask, above: list[int]) -> None:
    """Section titles, footnotes and repeats of the header. A label with no values stays, as a gap."""
    rows = np.flatnonzero(keep & ~profile.data)
    data = np.flatnonzero(keep & profile.data)
    if not rows.size or not data.size:
        return
    headers = {tuple(profile.grid.text(row, profile.columns)) for row in above}
    starts = {next(filter(None, header), "") for header in headers}
    longest = max(map(len, profile.first_text(data[:1000])))
    lengths, labelled = profile.grid.lengths, (profile.kinds[data[0], ~profile.numeric] == WORD).any()
    for row, text in zip(rows.tolist(), profile.first_text(rows), strict=True):
        trailing, lone = row > data[-1], profile.filled[row] == 1
        long = " " in text and len(text) > longest + 2
        banner = lone and profile.top + row in profile.grid.merged
        prose = long or banner or (trailing and bool(":" in text or _FOOTNOTE.match(text)))
        if (
            profile.words[row]
            and text in starts
            and tuple(profile.grid.text(profile.top + row, profile.columns)) in headers
        ):
            keep[row] = False
        elif row < data[0] and labelled and profile.kinds[row].max() < WORD:
            keep[row] = False  # A units row of dashes: it has no label where the other rows have one.
        elif row < data[0] and lone and len(above) > 1 and not labelled:
            keep[row] = False  # pandas gives the name of its index a row of its own.
        elif profile.grid.separator == " ":
            keep[row] = not (trailing and profile.words[row] and profile.filled[row] != profile.width > 1)
        elif lone and profile.kinds[row].max() == WORD and profile.width > 1:
            cut = lengths is not None and lengths[profile.top + row] == 1
            keep[row] = not (prose or (cut and (not trailing or _END_MARKER.match(text))))
        elif trailing and prose and (2 * profile.filled[row] <= profile.width or _FOOTNOTE.match(text)):
            keep[row] = False


def _drop_repeats(profile: RowProfile, keep: Mask, header: int) -> None:
    """A header of numbers, met again over the next plate."""
    numbered = profile.columns[profile.grid.kinds[header, profile.columns] == NUMBER]
    if len(numbered) < 2:
        return
    rows, names = profile.top + np.flatnonzero(keep), profile.grid.text(header, profile.columns)
    for column in numbered[:10]:
        rows = rows[profile.grid.numbers[rows, column] == profile.grid.numbers[header, column]]
    keep[[row - profile.top for row in rows.tolist() if profile.grid.text(row, profile.columns) == names]] = (
        False
    )


def _drop_summaries(profile: RowProfile, keep: Mask, ranged: bool, decisions: list[Decision]) -> None:
    """A chosen range keeps its last rows, whatever they are named."""
    rows = profile.top + np.flatnonzero(keep)
    if not rows.size:
        return
    found = find_summaries(profile.grid, rows, profile.columns, keep_closing=ranged)
    keep[[row - profile.top for row in found.confirmed]] = False
    if found.confirmed:
        summaries = np.array(list(found.confirmed))
        # A range keeps only the summaries that close the table.
        can_keep = summaries[-1] == rows[-1] and _are_readable(profile, summaries)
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
        profile.doubt = Question(
            "total",
            f"Row {last + 1} is named “{found.unconfirmed[last]}” but does not hold the sums. Is it data?",
            {"keep it": {"cells": kept}, "leave it out": {"cells": without}},
            f"Choose the cell range {kept} to keep it, or {without} to leave it out.",
        )


def _are_readable(profile: RowProfile, rows: Indices) -> bool:
    """Whether these rows of the grid would pass as data: no word and no absent cell among the numbers."""
    lengths, last = profile.grid.lengths, profile.columns[profile.numeric].max(initial=0)
    return not profile.words[rows - profile.top].any() and (
        lengths is None or bool(lengths[rows].min() > last)
    )
