"""Whether the rows or the columns are the samples. One sign alone asks, and two that agree decide."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from weakref import WeakKeyDictionary

import numpy as np

from ...errors import Question
from ...table import Side, Table
from ..tables.headers import is_ordered
from ..tables.headings import feature_noun, is_limit, is_subject, is_unit
from ..tables.tabulate import Draft
from .families import are_file_names, last_number, numbered_runs, replicate_groups
from .profiles import level_counts, level_range, level_shares

SAMPLES = "samples"

_MOST_NAMES = 500
_MOST_GROUPS = 12
_LEAST_AXIS = 30
_ACCESSION = re.compile(r"[A-Z]{3,4}\d{6,}")


class Verdict(IntEnum):
    ROWS = auto()
    # Nothing speaks much for either side, and rows are the custom.
    USUAL = auto()
    OPEN = auto()
    COLUMNS = auto()


# Several rules ask about the same draft.
_JUDGED: WeakKeyDictionary[Draft, Verdict] = WeakKeyDictionary()


def samples_question() -> Question:
    return Question(SAMPLES, "Are the samples in the rows or in the columns?", {"rows": {}, "columns": {}})


def orientation(draft: Draft, columns: Sequence[int] | None = None) -> Verdict:
    """Judged on these `columns` of the draft's table, or on all."""
    if draft.samples_in:
        return Verdict.ROWS if draft.samples_in == "rows" else Verdict.COLUMNS
    if columns is not None:
        return _judge(draft.table.take_columns(np.array(columns)), draft)
    if draft not in _JUDGED:
        _JUDGED[draft] = _judge(draft.table, draft)
    return _JUDGED[draft]


def _judge(table: Table, draft: Draft) -> Verdict:
    if not (table.column_labels or table.row_labels) or table.shape[1] < 3 or table.shape[0] < 2:
        return Verdict.USUAL
    signs = list(_signs(table, draft))
    down, across = signs.count("rows"), signs.count("columns")
    if abs(down - across) > 1:
        return Verdict.ROWS if down > across else Verdict.COLUMNS
    return Verdict.USUAL if across <= min(1, down) else Verdict.OPEN


def has_groups(cells: Sequence[str]) -> bool:
    """Whether a text row or column sorts its entries into a few groups."""
    given = list(filter(None, cells[:10_000]))
    levels = set(given)
    return 1 < len(levels) <= min(_MOST_GROUPS, 2 * len(given) / 3) and not any(map(is_unit, levels))


def _signs(table: Table, draft: Draft) -> Iterator[Side]:
    height, width = table.shape
    corner, lines = draft.places.corner, draft.places.rows
    rows, columns = (table.row_labels or [])[:_MOST_NAMES], (table.column_labels or [])[:_MOST_NAMES]
    if feature_noun(corner):
        yield "columns"
        if height >= max(_MOST_NAMES, 20 * width):
            yield "columns"
    elif is_subject(corner) or not rows or _are_numbered(rows):
        yield "rows"
    sides: list[tuple[list[str], Side, Side]] = [(rows, "rows", "columns"), (columns, "columns", "rows")]
    for names, side, other in sides:
        stem = re.sub(r"\d.*", "", names[0]) if names and names[0][:2] == names[-1][:2] else ""
        if replicate_groups(names):
            yield side
        if names and (is_subject(stem) or are_file_names(names)):
            yield side
        if feature_noun(stem) or _is_axis(names, _LEAST_AXIS if side == "rows" else 3):
            yield other
    if height > width and columns and all(map(_ACCESSION.fullmatch, columns)):
        yield "columns"
    if not feature_noun(corner) and any(map(has_groups, table.annotations.values())):
        yield "rows"
    described = zip(lines.annotations, table.column_annotations.items(), strict=False)
    if grouping := [row for row, (title, cells) in described if has_groups(cells) and not is_limit(title)]:
        yield "columns"
        # Names of groups above the header may as well be those of kinds of measurement.
        if max(grouping) > (lines.name or 0):
            yield "columns"
    between_rows, between_columns = level_shares(table.values)
    is_long_list = bool(rows) and height >= max(1_000, 20 * width) and between_columns < 0.02
    is_long_list = is_long_list and level_counts(table.values).max() > _MOST_GROUPS  # Not so for ratings.
    if between_columns > 0.5:
        yield "rows"
    elif is_long_list or (height >= max(8, width) and between_rows > 0.75 and between_columns < 0.1):
        yield "columns"
        # Abundances of genes or compounds span powers of ten, as one thing measured again and again seldom does.
        if between_rows > 0.5 and height >= 5 * width and level_range(table.values) > 1.5:
            yield "columns"


def _are_numbered(names: list[str]) -> bool:
    """As `17, 20, 21` and `s1, s2, s3` are, where the stem does not name a kind of feature."""
    if all(map(str.isdigit, names)):
        return not _is_axis(names, _LEAST_AXIS)
    runs = numbered_runs(names)
    is_run = bool(runs) and len(runs[0]) == len(names) and last_number(names[0]) <= 1
    return is_run and not feature_noun(re.sub(r"\d.*", "", names[0]))


def _is_axis(names: list[str], least: int) -> bool:
    """Numbers in even steps, as wavelengths are. Those that start at 0 or at one step count rows or time."""
    try:
        numbers = np.array([name.replace(",", ".") for name in names], float)
    except ValueError:
        return False
    if len(numbers) < least or not np.isfinite(numbers).all() or not is_ordered(numbers):
        return False
    steps = np.abs(np.diff(numbers / 2))
    return bool(steps.max() < 2 * steps.min() and numbers[0] > 3 * steps[0])
