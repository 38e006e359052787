"""Which family of columns holds the measurements, and which columns stand outside it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...decisions import Kind
from ...errors import Question
from ...phrases import listing, shorten
from ...table import Array, Table
from ..tables.labels import DATE
from ..tables.tabulate import Draft
from .derived import sums_up
from .families import affix_families, last_number, numbered_runs, numbered_sets, parallel_families
from .findings import MOST_OPTIONS, Finding, ForSamples, first_options, roles_for, set_aside
from .orientation import Verdict, orientation
from .profiles import (
    CONCORDANT,
    agreements,
    concordant_columns,
    level_counts,
    log_sizes,
    share_samples,
    some_rows,
    whole_columns,
)

# `x1, x2, x3, y` is as likely one matrix.
_MOST_IN_A_SHORT_RUN = 5


def measured_family(draft: Draft) -> Finding:
    return _several_families(draft) or _one_family(draft)


def _several_families(draft: Draft) -> Finding:
    """An instrument's table that gives several quantities for each sample."""
    table = draft.table
    sizes = log_sizes(table.values)
    families = parallel_families(table.column_labels or [], sizes)
    if not families:
        return None
    members = sorted({column for family in families.values() for column in family})
    if np.ptp([sizes[family].mean() for family in families.values()]) <= 1:
        # Of like size, they may as well be groups of samples: `wt_1, wt_2, ko_1, ko_2`.
        first, second, *_ = families.values()
        runs = numbered_runs([table.column_name(column) for column in members])
        are_replicates = len(runs) in (len(families), len(members) // len(families))
        is_paired = len(first) == len(second) and share_samples(table.values, first, second)
        if not is_paired and (are_replicates or table.shape[1] - len(members) < 2):
            return None
    verdicts = {orientation(draft, family) for family in list(families.values())[:MOST_OPTIONS]}
    if not verdicts & {Verdict.COLUMNS, Verdict.OPEN}:
        return None
    everything = range(table.shape[1])
    # Abundances are large numbers, and the counts and scores that go with them small ones.
    readings = {
        affix: {"roles": roles_for(draft, {*everything} - {*families[affix]}, "columns", "annotation")}
        for affix in sorted(
            families, key=lambda affix: (-round(np.median(sizes[families[affix]])), families[affix])
        )
    }
    prompt = f"The table has {len(families)} kinds of number for each sample. Which should be analysed?"
    return Question("columns", prompt, first_options(readings) | {"all columns": {}})


def _one_family(draft: Draft) -> Finding:
    """Outsiders beside a family, such as a gene's length beside samples or an age beside a spectrum."""
    names, values = draft.table.column_labels or [], draft.table.values
    numbered = sorted(column for run in numbered_sets(names) for column in run)
    # A short start such as `IL` is part of a name, and says nothing about the other names.
    families = [
        sorted(members.values()) for affix, members in affix_families(names).items() if len(affix) > 5
    ]
    worded = max(families, key=len, default=[])
    named = numbered if 4 * len(numbered) >= 3 * len(worded) else worded
    if not names or len(named) == len(names):
        return None
    concordant = concordant_columns(values)
    is_backed = len(named) > 2 and 2 * len({*named} & {*concordant}) >= len(concordant)
    family = named if is_backed else concordant
    verdict = orientation(draft, family) if family else Verdict.USUAL
    found = None if verdict is Verdict.COLUMNS else _beside_measurements(draft, numbered, worded)
    if found or verdict not in (Verdict.COLUMNS, Verdict.OPEN):
        return found
    span = _with_numbered_neighbours(names, family) if is_backed else family
    outsiders = [column for column in range(len(names)) if not span[0] <= column <= span[-1]]
    doubtful = _like_samples(values, span, outsiders)
    is_sure = is_backed and verdict is Verdict.COLUMNS and not doubtful
    return _outside(draft, span, outsiders, is_sure, doubtful) if outsiders else None


def _like_samples(values: Array, family: list[int], outsiders: list[int]) -> list[int]:
    """Those that rise and fall with the family and are of its size, but are not its mean. They may be samples."""
    if len(values) < 4:
        return []
    sizes, rows = log_sizes(values), np.nan_to_num(some_rows(values)).clip(-1e150, 1e150)
    is_alike = agreements(values, family) > CONCORDANT
    is_alike &= (sizes > sizes[family].min() - 0.7) & (sizes < sizes[family].max() + 0.3)
    return [at for at in outsiders if is_alike[at] and not sums_up(rows[:, at], rows[:, family].T)]


def _beside_measurements(draft: Draft, numbered: list[int], worded: list[int]) -> Finding:
    """Where the samples are rows, a long numbered run decides. A short one asks, as do words that most names share."""
    table, width = draft.table, draft.table.shape[1]
    names, found = table.column_labels or [], None
    if outsiders := _unlike_measurements(names, table.values, numbered):
        if 2 * len(numbered) > width:
            is_sure = len(numbered) > _MOST_IN_A_SHORT_RUN or not re.search(r"[^\W\d_]", names[numbered[0]])
            found = _outside(draft, numbered, outsiders, is_sure)
        elif 4 * len(numbered) >= width and _is_bookkeeping(table, outsiders):
            found = _outside(draft, numbered, outsiders, False)
    is_run = len(worded) >= max(5, 0.6 * width) and worded[-1] - worded[0] < len(worded)
    if (
        not found
        and is_run
        and len(worded) > len(numbered)
        and orientation(draft, worded) is not Verdict.OPEN
    ):
        found = _outside(draft, worded, sorted({*range(width)} - {*worded}), False)
    return ForSamples(found) if isinstance(found, Question) else found


def _outside(
    draft: Draft, family: list[int], outsiders: list[int], is_sure: bool, doubtful: Sequence[int] = ()
) -> Finding:
    """The guess that sets the `outsiders` aside, or the question whether to. It offers to keep the `doubtful`."""
    name = draft.table.column_name
    ends = " to ".join(shorten(name(column), 24) for column in (family[0], family[-1]))
    guess = set_aside(draft, outsiders, Kind.OUTSIDERS, family=ends)
    if is_sure:
        return guess
    readings: dict[str, Mapping[str, Any]] = {f"only {ends}": guess.keywords}
    if 0 < len(doubtful) < len(outsiders):
        rest = roles_for(draft, {*outsiders} - {*doubtful}, "columns", "annotation")
        readings[f"also {listing(list(map(name, doubtful)), 2)}"] = {"roles": rest}
    prompt = f"The columns {ends} belong together, unlike {listing(list(map(name, outsiders)), 3)}."
    return Question("columns", f"{prompt} Which should be analysed?", readings | {"all columns": {}})


def _with_numbered_neighbours(names: list[str], family: list[int]) -> list[int]:
    """A lone `blank_1` beside `wt_1, wt_2` is named as they are."""
    first, last = family[0], family[-1]

    def form(column: int) -> str | None:
        found = re.search(r"([\W_][A-Z]?)\d+(\D*)$", names[column]) if 0 <= column < len(names) else None
        return found and found[1] + found[2]

    while form(first) and form(first - 1) == form(first):
        first -= 1
    while form(last) and form(last + 1) == form(last):
        last += 1
    return list(range(first, last + 1))


def _is_bookkeeping(table: Table, columns: list[int]) -> bool:
    """Dates, and columns that never change, are the marks of what a form records beside its answers."""
    has_dates = any(DATE.match(cells[0]) for cells in table.annotations.values())
    return has_dates or level_counts(table.values[:, columns]).min() < 2


def _unlike_measurements(names: list[str], values: Array, family: list[int]) -> list[int]:
    """Beside a numbered run every other column is an outsider. `Pb206, Pb207, Pb208` is no such run."""
    if len(family) < 3 or 2 * len(family) <= family[-1] - family[0]:
        return []
    if level_counts(values[:, family]).max() <= 2 < level_counts(values).max() and len(family) < 8:
        return []  # The ticked boxes of one question
    outside = [*range(family[0]), *range(family[-1] + 1, len(names))]
    runs = numbered_runs(names)
    is_plain = not re.search(r"[^\W\d_]", names[family[0]])
    is_sure = all(len(run) > 4 or last_number(names[run[0]]) <= 1 for run in runs) or is_plain
    if sum(map(len, runs)) == len(family):
        return outside if is_sure and (len(runs) == 1 or min(map(len, runs)) > 2) else []
    sizes, whole = log_sizes(values), whole_columns(values)
    low, high = sizes[family].min() - 1, sizes[family].max() + 1
    return [at for at in outside if not low <= sizes[at] <= high or (whole[at] and not whole[family].any())]
