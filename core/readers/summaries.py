"""Rows that sum up a table, and are no observations."""

import re

import numpy as np

from .grid import NUMBER, WORD, Grid, Indices, Mask

_TOTAL = r"(grand |sub)?total[es]?|sum|summe|somme|suma|gesamt"
# Alone at the end of a table, these are more likely a person, a place or an element.
_ALSO_NAMES = r"max|min|sd|se|sem|n|cv|rsd|count|range|media|std"
# Directly above a Total, these are the last of its parts.
_ALSO_ANALYTES = ("N", "Se", "Media")
_OTHERS = (
    r"mean|average|avg|median|mittelwert|moyenne|promedio|minimum|maximum|variance|stabw|[ée]cart.type"
    r"|s\.[de](\.m)?|(st|std|standard)\.? ?(dev|deviation|err|error)|standardabweichung"
)
_MOST_HANDMADE_ROWS = 5_000


def _is_named(name: str, *patterns: str) -> bool:
    return bool(re.fullmatch(rf"(?i)(% ?)?({'|'.join(patterns)})( \(.*\))?\W*", name))


def closing_summaries(grid: Grid, rows: Indices, columns: Indices) -> dict[int, str]:
    """Closing rows named Total, Mean or the like, or unnamed and holding the sums."""
    labels = columns[grid.kinds[rows[len(rows) // 2], columns] == WORD]
    found = {}
    while len(rows) > 2:
        row = int(rows[-1])
        worded = columns[grid.kinds[row, columns] == WORD][:1]
        name = "".join(grid.text(row, worded))
        if _is_named(name, _TOTAL, _ALSO_NAMES, _OTHERS):
            found[row] = name
        elif not name and labels.size and (sums := _are_sums(grid, row, rows[:-1], columns, 1e-6)).size:
            if not sums.all():
                break
            found[row] = "sums"
        else:
            break
        rows = rows[:-1]
    while found and found[min(found)] in _ALSO_ANALYTES:
        del found[min(found)]
    if len(found) < 2 and all(_is_named(name, _ALSO_NAMES) for name in found.values()):
        return {}
    return dict(sorted(found.items()))


def inner_summaries(grid: Grid, rows: Indices, columns: Indices) -> dict[int, str]:
    """A row between groups that holds the sums or means of its group, and rows like SD that follow it."""
    found: dict[int, str] = {}
    if len(rows) > _MOST_HANDMADE_ROWS:
        return found
    first_words = columns[(grid.kinds[np.ix_(rows, columns)] == WORD).argmax(axis=1)]
    start, pending = 0, dict[int, str]()
    for at, (row, name) in enumerate(zip(rows.tolist(), grid.text(rows, first_words), strict=True)):
        if not _is_named(name, _TOTAL, _ALSO_NAMES, _OTHERS):
            found |= pending
            pending = {}
        elif pending or (at > start + 1 and _sums_up(grid, row, rows[start:at], columns)):
            pending[row], start = name, at + 1
    return found


def _sums_up(grid: Grid, row: int, group: Indices, columns: Indices) -> bool:
    fits = _are_sums(grid, row, group, columns, 0.02) | _are_sums(grid, row, group, columns, 0.02, len(group))
    return 2 * int(fits.sum()) > fits.size


def is_false_total(grid: Grid, found: dict[int, str], rows: Indices, columns: Indices) -> bool:
    """A lone Total that is the sum of `rows` in no column may be a sample, such as a total extract."""
    (row, name), *others = found.items()
    if others or not _is_named(name, _TOTAL):
        return False
    sums = _are_sums(grid, row, rows, columns, 0.02)
    return bool(sums.size and not sums.any())


def _are_sums(
    grid: Grid, row: int, others: Indices, columns: Indices, tolerance: float, over: int = 1
) -> Mask:
    columns = columns[grid.kinds[row, columns] == NUMBER]
    with np.errstate(all="ignore"):
        sums = np.nansum(grid.numbers[np.ix_(others, columns)], axis=0)
        return np.isclose(sums / over, grid.numbers[row, columns], rtol=tolerance, atol=0)
