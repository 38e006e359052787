"""Numbers that come with words: `24.5 g`, `<0.05` and `bdl`. Each column decides what its own cells mean."""

import re
from dataclasses import replace

import numpy as np

from ...decisions import Decision, Kind, decide
from ...table import Indices, Mask
from .grid import EMPTY, MISSING, NUMBER, WORD, Grid, address, letters
from .headings import is_unit

_NUMBER = r"\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?"
_WITH_UNIT = rf"([-+]?{_NUMBER})( ?)([a-zA-Zµμ°‰][^\s,;_]{{0,11}})"
_STATED_LIMIT = rf"(?:<=?|≤) ?({_NUMBER}|[.,]\d+)"
_UNSTATED_LIMIT = r"(?i:(?:<=?|≤) ?[a-z][a-z.]{1,5}|b\.?[dq]\.?l\.?|b\.?l\.?[dq]\.?|bl?lo[dq]|b\.d\.?)"
# What `numerals` marks as `QUALIFIED`, for a closer look here.
PATTERN = f"^(?:{_WITH_UNIT}|{_STATED_LIMIT}|{_UNSTATED_LIMIT})$"
_MOST_DOSES = 12


def read_quantities(grid: Grid, qualified: Mask) -> Grid:
    """The grid with those of its `qualified` words that are measurements read as such, in place."""
    rows, columns = np.nonzero(qualified)
    texts = np.array(grid.text(rows, columns), object)
    is_limit = np.array([not re.match(r"[-+\d]", text) for text in texts])
    decisions = list(grid.decisions)
    decisions += _read_units(grid, rows[~is_limit], columns[~is_limit], texts[~is_limit])
    below = np.zeros(qualified.shape, bool)
    below[rows[is_limit], columns[is_limit]] = True
    below &= _among_numbers(grid, below)
    rows, columns, texts = (part[below[rows, columns]] for part in (rows, columns, texts))
    limits = np.array([_value(re.fullmatch(_STATED_LIMIT, text), grid.decimal) for text in texts])
    is_stated = limits > 0
    is_unstated = np.array([bool(re.fullmatch(_UNSTATED_LIMIT, text)) for text in texts], bool)
    at = rows[is_stated], columns[is_stated]
    grid.numbers[at], grid.kinds[at] = limits[is_stated] / 2, NUMBER
    grid.kinds[rows[is_unstated], columns[is_unstated]] = MISSING
    for kind, chosen in ((Kind.HALF_THE_LIMIT, is_stated), (Kind.BELOW_LIMIT, is_unstated)):
        if chosen.any():
            cell = rows[chosen][0], columns[chosen][0]
            facts = {"count": int(chosen.sum()), "text": texts[chosen][0], "value": grid.numbers[cell]}
            decisions.append(decide(kind, [address(*cell)], **facts))
    below &= grid.kinds == MISSING
    return replace(grid, decisions=decisions, below_limit=below if below.any() else None)


def _among_numbers(grid: Grid, limits: Mask) -> Mask:
    """Where a limit is a result. In a header or a column of labels, `<18` names a class."""
    number = grid.kinds == NUMBER
    numeric = number.any(axis=0)
    is_results = number.any(axis=1) | (2 * (limits & numeric).sum(axis=1) > numeric.sum())
    return numeric & (is_results[:, None] | np.logical_or.accumulate(number, axis=0))


def _read_units(grid: Grid, rows: Indices, columns: Indices, texts: np.ndarray) -> list[Decision]:
    """Convert each column whose cells share one unit, unless they are labels or a few doses."""
    first = int((grid.kinds != EMPTY).any(axis=0).argmax())
    order = np.argsort(columns, kind="stable")
    units = {}
    for cells in np.split(order, np.flatnonzero(np.diff(columns[order])) + 1) if order.size else ():
        column, down = int(columns[cells[0]]), rows[cells]
        has_numbers = bool((grid.kinds[: down[-1], column] == NUMBER).any())
        if not has_numbers:
            levels = len(set(texts[cells]))
            if column == first or len(cells) < 2 or levels <= min(_MOST_DOSES, len(cells) / 2):
                continue
        parts = [re.fullmatch(_WITH_UNIT, text) for text in texts[cells]]
        values = np.array([_value(part, grid.decimal) for part in parts])
        suffixes = {(part[2], part[3]) for part in parts if part}
        if np.isnan(values).any() or len({unit for _, unit in suffixes}) > 1:
            continue
        space, unit = max(suffixes)
        is_code = not space and len(unit) == 1 and unit.isupper()
        is_mostly_words = np.sum(grid.kinds[down[0] : down[-1], column] == WORD) > 2 * len(cells)
        if (is_unit(unit) or (space and np.any(values % 1))) and not (is_code or is_mostly_words):
            grid.numbers[down, column], grid.kinds[down, column] = values, NUMBER
            units[letters(column)] = unit
    return [decide(Kind.UNITS, units, units=list(units.items()))] if units else []


def _value(match: re.Match[str] | None, decimal: str) -> float:
    """NaN also for the other decimal mark, which may be a thousands separator."""
    if not match or ("," if decimal == "." else ".") in match[1]:
        return np.nan
    return float(match[1].replace(",", "."))
