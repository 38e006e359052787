"""Rows that sum up a table, and are no observations. A name proposes one, and arithmetic decides."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from ...table import Array, Indices
from .grid import NUMBER, WORD, Grid

_STATISTICS = {
    "sum": r"(?:grand |sub)?total[es]?|sum|summe|somme|suma|gesamt",
    "mean": r"mean|average|avg|mittelwert|moyenne|promedio|media",
    "median": r"median",
    "min": r"min|minimum",
    "max": r"max|maximum",
    "sd": r"sd|s\.d|std|stabw|[ée]cart.type|(?:st|std|standard)\.? ?dev(?:iation)?|standardabweichung",
    "sem": r"sem?|s\.e(?:\.m)?|(?:st|std|standard)\.? ?err(?:or)?",
    "variance": r"variance",
    "count": r"n|count",
    "cv": r"cv|rsd",
    "range": r"range",
}
_NAME = re.compile(
    rf"(?i)(?:% ?)?(?:{'|'.join(f'(?P<{key}>{names})' for key, names in _STATISTICS.items())})(?: \(.*\))?\W*"
)
# As in `Mean A` or `ctrl total`. Such a name may be a measurement's, so only the arithmetic speaks.
_OF_A_GROUP = re.compile(rf"(?i)\b(?:(?P<sum>{_STATISTICS['sum']})|(?P<mean>{_STATISTICS['mean']}))\b")
# These are as likely a person, a place or an element, so they are worth no note on their own.
_ALSO_NAMES = {"max", "min", "sd", "se", "sem", "n", "cv", "rsd", "count", "range", "media", "std"}
_LONGEST_NAME = 100
_MOST_HANDMADE_ROWS = 20_000
# How many rows may close a table, and how many namesakes a group may have. They bound the re-summing.
_MOST_SUMMARIES = 20


@dataclass
class Summaries:
    """Names by row.

    Attributes:
        confirmed: rows that hold the statistic that they are named for.
        unconfirmed: rows that are named for one and do not hold it.
        false_total: the last row, if it alone is named Total and is unconfirmed.
    """

    confirmed: dict[int, str] = field(default_factory=dict)
    unconfirmed: dict[int, str] = field(default_factory=dict)
    false_total: int | None = None


def find_summaries(grid: Grid, rows: Indices, columns: Indices, keep_closing: bool) -> Summaries:
    """Check each row that is named like a summary against the rows above it."""
    found, proposed = Summaries(), _proposals(grid, rows, columns)
    closing = len(rows)
    while closing - 1 in proposed:
        closing -= 1
    is_data = np.ones(len(rows), bool)
    # A summary covers the rows since the last named row, or since the last summary, or all of them.
    run = group = slice(0, 0)
    previous, namesakes, totals = -1, 0, 0
    for at, (name, statistic) in proposed.items():
        if keep_closing and at >= closing:
            break
        row, follows_summary = int(rows[at]), at > 0 and not is_data[at - 1]
        if at > previous + 1:
            run = slice(previous + 1, at)
        if not follows_summary:
            group = slice(group.stop if namesakes == 0 else group.start, at)
        spans = [run, group] if namesakes < _MOST_SUMMARIES else [run]
        if at - run.stop >= _MOST_SUMMARIES:
            spans = []
        if at >= len(rows) - _MOST_SUMMARIES:
            spans.append(slice(0, at))
        groups = (rows[span][is_data[span]] for span in spans)
        fewest = 1 if found.confirmed else 2
        is_named = bool(_NAME.fullmatch(name))
        is_summary_name = is_named and (follows_summary or name.lower() not in _ALSO_NAMES)
        totals += statistic == "sum"
        if (grid.kinds[row, columns] == NUMBER).any():
            holds = any(
                len(g) >= fewest and _equals_statistic(grid, row, statistic, g, columns, is_named)
                for g in groups
            )
        else:
            holds = is_summary_name and at >= closing  # No number is lost.
        if holds:
            found.confirmed[row], is_data[at] = name or "sums", False
        elif is_summary_name:
            found.unconfirmed[row] = name
            if statistic == "sum" and totals == 1 and at == len(rows) - 1 > 1 and not found.confirmed:
                found.false_total = row
        previous, namesakes = at, 0 if holds else namesakes + 1
    return found


def _proposals(grid: Grid, rows: Indices, columns: Indices) -> dict[int, tuple[str, str]]:
    """By position among the rows, a name and its statistic. An unnamed last row may hold the sums."""
    start = 0 if len(rows) <= _MOST_HANDMADE_ROWS else len(rows) - _MOST_SUMMARIES
    worded = grid.kinds[rows[start:]][:, columns] == WORD
    labelled = np.flatnonzero(worded.any(axis=1))
    is_last_unnamed = 2 * len(labelled) > len(worded) and not worded[-1].any()
    worded, at = worded[labelled], start + labelled
    first = worded.argmax(axis=1)
    names = grid.text(rows[at], columns[first])
    # Beside a group's label, which repeats, the row's own name is its second word.
    worded[np.arange(len(first)), first] = False
    repeats = [i for i in np.flatnonzero(worded.any(axis=1)).tolist() if i and names[i] == names[i - 1]]
    seconds = grid.text(rows[at[repeats]], columns[worded[repeats].argmax(axis=1)])
    proposed = {
        position: (name, str(match.lastgroup))
        for position, name in zip([*at[repeats].tolist(), *at.tolist()], seconds + names, strict=True)
        if len(name) <= _LONGEST_NAME and (match := _NAME.fullmatch(name) or _OF_A_GROUP.search(name))
    }
    if is_last_unnamed:
        proposed[len(rows) - 1] = "", "sum"
    return dict(sorted(proposed.items()))


def _equals_statistic(
    grid: Grid, row: int, statistic: str, group: Indices, columns: Indices, is_named: bool
) -> bool:
    """Whether the row's numbers are this statistic of the group, to the digits that they are written with."""
    columns = columns[grid.kinds[row, columns] == NUMBER]
    values = grid.numbers[np.ix_(group, columns)]
    used = ~np.isnan(values).all(axis=0)
    if not used.any():
        return False
    columns, values = columns[used], values[:, used]
    stated = grid.numbers[row, columns]
    with np.errstate(all="ignore"):
        unit = _last_place(grid.text(row, columns), stated)
        if statistic == "sum" and is_named:  # Decimals that were rounded after summing each add an error.
            unit = np.where(unit < 1, unit * (1 + np.sqrt(len(group))), unit)
        error = np.abs(np.atleast_2d(_compute(statistic, values)) - stated)
        fits = (error <= unit / 2 + 1e-9 * np.abs(stated)) & np.isfinite(stated)
    # Sums and means may go stale in some columns, or stand beside a dose. The rest can match by chance.
    if is_named and statistic in ("sum", "mean"):
        near = fits | (error <= 0.02 * np.abs(stated))
        return bool(fits.any() and 2 * near.sum() > len(stated))
    return bool(fits.all(axis=1).any())


def _last_place(texts: list[str], numbers: Array) -> Array:
    """The value of each number's last digit: 0.1 for `2.7`, 0.01 for `172%`, 100 for `1.2e3`."""
    digits = [re.sub(r"\D", "", re.split("[eEdD]", text)[0]) for text in texts]
    significant = np.array([len(text.lstrip("0") or text) for text in digits])
    leading = np.floor(np.log10(np.where(numbers == 0, 1, np.abs(numbers))) + 1e-12)
    return 10.0 ** (leading - significant + 1)


def _compute(statistic: str, values: Array) -> Array:
    """A statistic of each column, with a row for each convention: n − 1 or n, a ratio or a percentage."""
    count, total = np.sum(~np.isnan(values), axis=0), np.nansum(values, axis=0)
    mean = total / count

    def sd() -> Array:
        return np.sqrt(np.nansum((values - mean) ** 2, axis=0) / np.array([count - 1, count]))

    formulas: dict[str, Callable[[], Array]] = {
        "sum": lambda: total,
        "mean": lambda: mean,
        "median": lambda: np.nanmedian(values, axis=0),
        "min": lambda: np.nanmin(values, axis=0),
        "max": lambda: np.nanmax(values, axis=0),
        "sd": sd,
        "sem": lambda: sd() / np.sqrt(count),
        "variance": lambda: sd() ** 2,
        "count": lambda: np.array([count, np.full_like(count, len(values))]),
        "cv": lambda: np.vstack([sd() / mean, 100 * sd() / mean]),
        "range": lambda: np.nanmax(values, axis=0) - np.nanmin(values, axis=0),
    }
    return formulas[statistic]()
