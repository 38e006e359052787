"""Header rows → column names, and whether a row of numbers is a header."""

import re
from collections import Counter

import numpy as np

from ...decisions import Decision, Kind, decide
from ...errors import Question
from ...phrases import shorten
from ...table import Array, Indices, Mask
from .grid import EMPTY, NUMBER, WORD, Grid
from .headings import is_also_label, is_heading


def is_numeric_header(
    grid: Grid, rows: Indices, columns: Indices, numeric: Mask, decisions: list[Decision]
) -> bool | None:
    """Whether the first of these rows names the columns (wavelengths, years, 0 1 2 …). None if it is open."""
    if len(rows) < 2:
        return False
    kinds = grid.kinds[np.ix_(rows, columns)]
    corner = int((kinds != EMPTY).any(axis=0).argmax())
    labelled = bool(np.mean(kinds[1:, corner] == WORD) > 0.5)
    if labelled and (kinds[0, corner] == EMPTY or is_one_short(grid, rows[0], rows[1:])):
        return True
    used = numeric & (kinds[0] == NUMBER)
    values = grid.numbers[np.ix_(rows, columns[used])]
    first, body = values[0], values[1:]
    if labelled:
        label, *others = grid.text(rows, columns[corner])
        if numbering(label) in set(map(numbering, others)) - {None}:
            return False
        stems = {re.split(r"[\W\d_]", other)[0].lower() for other in others}
        if len(others) > 2 and len(stems) == 1 and _names_the_kind(label, stems.pop()):
            return bool(np.array_equal(first, np.floor(first)))
        if is_heading(label) and label not in others and not any(map(is_heading, others)):
            return None if is_also_label(label) and not (len(first) > 3 and is_ordered(first)) else True
    with np.errstate(all="ignore"):
        if len(first) < 2 or not is_ordered(first):
            codes = len(set(first)) == len(first) > 3 and np.all(first % 1 == 0)
            return None if labelled and codes and np.mean(body % 1 > 0) > 0.8 else False
        if kinds[0, corner] == WORD and not labelled and len(first) > 2:
            return True
        if kinds[0, corner] == EMPTY and is_ordered(grid.numbers[rows[1:], columns[corner]]):
            return len(rows) > 2
        even = _is_even(first) and not any(_is_even(row) for row in body[:3])
        whole = np.all(first == np.round(first)) and np.any(body % 1 > 0)
        years = (
            np.all((first >= 1900) & (first <= 2100) & (first % 1 == 0))
            and np.mean((body >= 1900) & (body <= 2100)) < 0.2
        )
        low, high = np.fmin.reduce(body, axis=None), np.fmax.reduce(body, axis=None)
        apart = len(body) > 2 and np.all(np.maximum(first - high, low - first) > 3 * (high - low))
    counts_from_zero = first[0] == 0 and first[1] == 1 and whole and len(first) > 3
    distinct = labelled and (whole or first.min() > high)
    # Even steps alone are no evidence: 1 … 8 is a fair first row of a matrix.
    axis = len(first) >= 8 and (first.min() > high or (whole and body.size >= 50))
    if even and (distinct or axis or counts_from_zero or (kinds[0, numeric] == WORD).any()):
        return True
    if (years or apart) and (labelled or even or len(first) > 4):
        return True
    alone = len(first) >= 10 and not any(map(is_ordered, body))
    if alone or (labelled and (even or (whole and len(first) > 3))):
        return None
    if even or years or apart:
        row = int(rows[0]) + 1
        decisions.append(decide(Kind.FIRST_ROW_AS_DATA, [row], [{"header_row": row}]))
    return False


def _names_the_kind(label: str, stem: str) -> bool:
    """As `miRNA` does above `mir-1`, `mir-2` and so on."""
    return len(stem) > 2 and label.lower().startswith(stem) and not numbering(label)


def header_question(row: int) -> Question:
    """`row` counts from 1."""
    return Question(
        "header",
        f"Are the numbers in row {row} column names or data?",
        {"names": {"header_row": row}, "data": {"header_row": 0}},
        f"Choose header row {row} if they are names, or 0 if they are data.",
    )


def numbering(label: str) -> str | None:
    """What labels like `s1` and `s2` have in common. None for a label with no digits."""
    stem = re.sub(r"\d+", "0", label)
    return stem if "0" in stem else None


def is_ordered(values: Array) -> bool:
    return bool(np.all(values[1:] > values[:-1]) or np.all(values[1:] < values[:-1]))


def _is_even(values: Array) -> bool:
    steps = np.diff(values)
    return len(steps) > 1 and bool(np.all(np.abs(steps - steps[0]) < 0.05 * np.abs(steps[0])))


def is_one_short(grid: Grid, header: int, rows: Indices) -> bool:
    """R writes no name over its row names, so each name stands one column to the left."""
    if grid.lengths is None or not rows.size:
        return False
    length = grid.lengths[header]
    return bool(length == np.median(grid.lengths[rows]) - 1 and (grid.kinds[rows, length] != EMPTY).any())


def names_row(grid: Grid, above: list[int], numeric: Indices) -> int:
    """Of several header rows, the one that tells the columns apart: not group names, not units."""

    def score(row: int) -> tuple[bool, int, int]:
        texts = grid.text(row, numeric[:500])
        changes = sum(text != before for text, before in zip(texts, ["", *texts], strict=False))
        return all(texts), changes, int(np.count_nonzero(grid.kinds[row]))

    return max(above, key=score)  # Of equals the upper wins, since units stand below names.


def header_texts(grid: Grid, header: int, rows: Indices) -> list[str]:
    """One name, or "", for each column of the grid."""
    width = grid.kinds.shape[1]
    texts = grid.text(header, np.arange(width))
    for columns in grid.merged.get(header, ()):
        texts[columns.start : columns.stop] = [texts[columns.start]] * len(columns)
    if texts[0] in ("#", "%") and grid.separator == " ":
        return [*texts[1:], ""]
    if texts[0].startswith("# ") or (texts[0].startswith("#") and grid.kinds[rows[0], 0] == NUMBER):
        texts[0] = texts[0][1:].strip() or texts[0]
    return ["", *texts[:-1]] if is_one_short(grid, header, rows) else texts


def column_names(grid: Grid, header: int, above: list[int], rows: Indices) -> list[str]:
    """The header's names. Where they repeat, the group names above them are put in front."""
    names = header_texts(grid, header, rows)
    if header - 1 in above:
        uses, group = Counter(names), ""
        for column, upper in enumerate(header_texts(grid, header - 1, rows)):
            if upper or header - 1 in grid.merged:  # Without real ranges, a blank continues its group.
                group = shorten(upper, 100)
            if not names[column]:
                names[column] = upper
            elif uses[names[column]] > 1 and upper != names[column]:
                names[column] = f"{group} {names[column]}".strip()
    elif has_group_titles(names):
        group = ""
        names = [group := name or group for name in names]
    return names


def has_group_titles(texts: list[str]) -> bool:
    """Whether titles stand at even steps with blanks between, as merged cells are saved."""
    titled = [column for column, text in enumerate(texts) if text and column]
    steps = set(np.diff([*titled, len(texts)]).tolist())
    return len(titled) > 1 and len(steps) == 1 and steps != {1}
