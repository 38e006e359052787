"""Which rows above the numbers are names, units and annotations."""

import re

import numpy as np

from ...decisions import Decision
from ...table import Indices
from .grid import EMPTY, MISSING, WORD
from .headers import has_group_titles, header_question, is_numeric_header, is_one_short, numbering
from .headings import is_heading, is_unit
from .row_profile import RowProfile, count

_UNIT_SIGN = re.compile(r"[/%(\[µμ°]|^(pp[mb]|[mnkc]?[glmsM])$", re.I)
_MOST_HEADER_ROWS = 200
# How far down a row of words still shows that the rows of numbers above it are annotations.
_MOST_ANNOTATION_ROWS = 30


def find_header(
    profile: RowProfile, start: int, stop: int, known: bool, ranged: bool, decisions: list[Decision]
) -> tuple[list[int], int]:
    """The header rows and the first row after them."""
    rows = start + np.flatnonzero(profile.filled[start:stop])
    wide = 2 * profile.filled[rows] > profile.width
    solid = profile.data[rows] & ~profile.wordy[rows]
    before = rows[: (solid & wide).argmax() if (solid & wide).any() else 0]
    covering = _covering(profile, before)
    if not covering.size and not known and (full := solid & (profile.filled[rows] >= profile.width)).any():
        # Details like "Plates, 3" look like data, but none is as wide as the table.
        covering = _covering(profile, rows[: full.argmax()])
        covering = covering[profile.numbers[covering] == 0]
    if not covering.size and not known:
        covering = _covering(profile, before[-1:], with_gaps=True)
    # Of several rows with both words and numbers, or with entries like "<0.1", only one can be names.
    headers = [row for row in covering.tolist() if not _has_values(profile, row)]
    if not known and not headers and covering.size:
        headers = [int(covering[-1])]
    if headers:
        first = last = headers[-1]
        while last - first < _MOST_HEADER_ROWS and (
            first - 1 in headers or (first - 1 in before and _is_group_row(profile, first - 1))
        ):
            first -= 1
        last += last + 1 in before and _is_units_row(profile, last + 1)
        above = list(range(first, last + 1))
        above += _annotation_rows(profile, rows[rows > last], above[-1])
        return above, above[-1] + 1
    if known:
        return [], start
    body = rows[len(before) :]
    if not body.size:
        return [], start
    first = int(body[0])
    if above := _annotation_rows(profile, body, None):
        return above, above[-1] + 1
    is_header = is_numeric_header(
        profile.grid, profile.top + body[:200], profile.columns, profile.numeric, decisions
    )
    if is_header:
        grouped = first - 1 in before and _is_group_row(profile, first - 1)
        return [first - 1] * grouped + [first], first + 1
    if before.size and has_group_titles(profile.grid.text(profile.top + before[-1], profile.columns)):
        return [int(before[-1])], int(before[-1]) + 1
    if is_header is None:
        profile.doubt = header_question(profile.top + first + 1)
    sparse = before[profile.data[before] & ~profile.wordy[before]]
    touching = sparse.size and (ranged or sparse[0] + len(sparse) == body[0])
    return [], int(sparse[0] if touching else body[0])


def _is_units_row(profile: RowProfile, row: int) -> bool:
    """Units over some columns, and dashes or blanks over the rest."""
    worded = profile.columns[profile.numeric & (profile.kinds[row] == WORD)]
    texts = profile.grid.text(profile.top + row, worded[:50])
    return bool(texts) and not profile.numbers[row] and all(map(is_unit, texts))


def _annotation_rows(profile: RowProfile, rows: Indices, header: int | None) -> list[int]:
    """The first of these rows, down to a titled row of words that stands under rows of numbers."""
    lead, corner = rows[: min(_MOST_ANNOTATION_ROWS, len(rows) // 2)], profile.corner
    starts = (profile.kinds[lead] != EMPTY).argmax(axis=1)
    titled = lead[np.logical_and.accumulate(profile.kinds[lead, starts] == WORD)]
    columns = profile.columns[profile.numeric & (np.arange(len(profile.columns)) > corner)]
    names = [] if header is None else profile.grid.text(profile.top + header, columns)
    titles = profile.first_text(titled)
    below = set(map(numbering, profile.first_text(rows[len(titled) // 2 + 1 :][-100:]))) - {None}
    last = 0
    for place, (row, title) in enumerate(zip(titled.tolist(), titles, strict=True), 1):
        if numbering(title) in below or title in titles[: place - 1]:
            break
        if columns.size > 1 and (profile.kinds[row, columns - profile.columns[0]] == WORD).all():
            texts = profile.grid.text(profile.top + row, columns)
            if texts == names:
                break
            last = place if len(set(texts)) > 1 else last
    return titled[:last].tolist()


def _covering(profile: RowProfile, rows: Indices, with_gaps: bool = False) -> Indices:
    """Those of these rows that have a name over most columns of numbers. `NA` is one `with_gaps`."""
    named = (profile.words + profile.numbers)[rows]
    if with_gaps:
        named += count((profile.kinds[rows] == MISSING) & profile.numeric, 1) * (profile.numbers[rows] == 0)
    if rows.size and is_one_short(
        profile.grid, profile.top + rows[-1], profile.top + np.flatnonzero(profile.data)
    ):
        named[-1] += 1
    covering = rows[profile.wordy[rows] & (2 * named > profile.numeric.sum())]
    if profile.grid.separator == " ":  # Names with spaces in them would land over the wrong columns.
        covering = covering[profile.filled[covering] <= profile.width + profile.comment[covering]]
    return covering[~profile.comment[covering] | (covering == rows[-1:])]


def _has_values(profile: RowProfile, row: int) -> bool:
    texts = profile.grid.text(profile.top + row, profile.columns[profile.numeric][:50])
    if profile.numbers[row] or all(re.match(r"(?i)[<>≤≥]|undetermined|$", text) for text in texts):
        return True
    if profile.kinds[row, 0] != WORD or profile.numeric[0]:
        return False
    # A sample whose every entry is "lost" is no row of units.
    (label,) = profile.first_text(np.array([row]))
    same = len(set(texts)) == 1 < len(texts) and not _UNIT_SIGN.search(texts[0])
    return numbering(label) in profile.numberings or (same and not is_heading(label))


def _is_group_row(profile: RowProfile, row: int) -> bool:
    """Names over merged cells, as opposed to a title or a `key, value` line."""
    if profile.grid.separator == " ":
        return False
    starts_inside = (
        profile.kinds[row, 0] == EMPTY or profile.filled[row] > 2 or profile.kinds[row, 1:2].sum() == 0
    )
    lone_title = profile.filled[row] == 1 and profile.kinds[row, 0] != EMPTY
    return bool(profile.words[row] and starts_inside and not (profile.numbers[row] or lone_title))
