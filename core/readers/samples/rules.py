"""The guesses about roles. Each rule looks at a draft, and decides, asks, or finds nothing."""

import re
from collections.abc import Callable

import numpy as np

from ...decisions import Kind, decide
from ...errors import Question
from ...phrases import listing
from ...table import Table
from ..tables.headers import header_question, is_ordered, numbering
from ..tables.headings import is_covariate, is_discard_flag, is_limit
from ..tables.tabulate import Draft
from .codes import code_columns, identifier_columns
from .derived import summary_columns, uncertainties
from .families import numbered_runs
from .findings import MOST_OPTIONS, Finding, ForSamples, Guess, quoted_column, roles_for, set_aside
from .orientation import Verdict, orientation
from .outsiders import measured_family
from .profiles import level_counts, log_sizes, some_rows, whole_columns
from .tidy import long_table

_MOST_CODES = 6
_MOST_EDGE_ROWS = 10
# As many as a plate has rows
_MOST_FORMS = 16


def numeric_names(draft: Draft) -> Finding:
    """A first row of different whole numbers, whose label alone is not of the form of the others."""
    table = draft.table
    if (
        not draft.plan
        or draft.plan.given.header_row is not None
        or table.column_labels
        or not table.row_labels
    ):
        return None
    first, *others = map(numbering, table.row_labels[:200])
    row = table.values[0]
    is_codes = len(set(row.tolist())) == len(row) > 2 and whole_columns(row[None]).all()
    if is_codes and not first and len(others) > 3 and len(set(others)) == 1 and others[0]:
        return header_question(int(draft.places.rows.measurements[0]) + 1)
    return None


def named_codes(draft: Draft) -> Finding:
    """Whole numbers under a name like `patient id`, or a few that repeat under one like `batch`."""
    table = draft.table
    identifiers = identifier_columns(table)
    codes = sorted({*identifiers, *code_columns(table)})
    if not 0 < len(codes) < table.shape[1]:
        return None
    guess = set_aside(draft, codes, Kind.CODES)
    naming = [column for column in identifiers if _can_name(table, column)][:1]
    roles = {**guess.keywords["roles"], **roles_for(draft, naming, "columns", "name")}
    return Guess({"roles": roles}, guess.decision)


def _can_name(table: Table, column: int) -> bool:
    """Whether the rows have no names yet, and this column tells most of them apart."""
    values = table.values[:10_000, column]
    return not table.row_labels and 3 * len(np.unique(values)) > 2 * len(values)


def first_column(draft: Draft) -> Finding:
    """A first column that counts, is an evenly spaced axis, or holds serial numbers."""
    table = draft.table
    (height, width), first = table.shape, table.values[:, 0]
    if width < 3 or height < 5 or not np.isfinite(first).all():
        return None
    if table.column_labels and any(0 in run for run in numbered_runs(table.column_labels[:100])):
        return None
    whole, sizes = whole_columns(table.values), log_sizes(table.values)
    guess = set_aside(draft, [0], Kind.SERIAL_NUMBERS, "name" if _can_name(table, 0) else "annotation")
    if is_ordered(first):
        steps = np.diff(first / 2)
        is_even = height >= 12 and np.ptp(steps) <= 0.05 * abs(steps[0])
        among_decimals = whole[0] and steps[0] > 0 and whole[1:].mean() <= 0.2
        is_axis = height >= 30 and np.abs(steps).max() < 1.5 * np.abs(steps).min()
        if is_axis or (is_even and (whole[0] or table.column_labels)) or among_decimals:
            return guess
    sample = some_rows(first[:, None])[:, 0]
    is_serial = whole[0] and sample.min() >= 1_000 and len(np.unique(sample)) >= 0.85 * len(sample)
    if not is_serial or sizes[0] < sizes[1:].max() + 2:
        return None
    if not table.column_labels and sizes[0] > sizes[1:].max() + 3:
        return guess
    if np.bincount(np.log10(sample).astype(int)).max() < 0.8 * len(sample):
        return None  # Serial numbers are about equally long, and sizes such as populations are not.
    prompt = f"{quoted_column(draft, 0)} holds large whole numbers that hardly repeat. Is it an ID or a measurement?"
    return Question("id", prompt, {"an ID": guess.keywords, "a measurement": {}})


def class_codes(draft: Draft) -> Finding:
    """The last or the first columns, if they hold a few whole values and every other column many more."""
    table = draft.table
    (height, width), names = table.shape, table.column_labels or []
    if width < 4 or height < 6 or orientation(draft) is Verdict.COLUMNS:
        return None
    levels, whole = level_counts(table.values), whole_columns(table.values)
    is_few = whole & (levels > 1) & (levels <= min(MOST_OPTIONS, height / 3))
    is_few[[column for run in numbered_runs(names[:2_000]) for column in run]] = False
    # A plot's or a subject's number may stand before the codes of a design.
    starts_with_serial = int(whole[0] and is_few[1] and not is_few[0] and whole[2:].mean() < 0.5)
    last = int(is_few[::-1].argmin()) or width * int(is_few.all())
    first = starts_with_serial + int(is_few[starts_with_serial:].argmin())
    runs = [range(width - count, width) for count in range(min(last, _MOST_CODES), 0, -1)]
    runs += [range(count) for count in range(min(first, _MOST_CODES), starts_with_serial, -1)]
    for codes in map(list, runs):
        rest = np.delete(levels, codes)
        if len(rest) > 2 and rest.min() > 2 * levels[codes][is_few[codes]].max():
            named = listing([draft.column_name(column) for column in codes], 3)
            readings = {
                "groups": {"roles": roles_for(draft, codes, "columns", "annotation")},
                "measurements": {},
            }
            prompt = (
                f"A few whole numbers repeat in {named}. Do they stand for groups, or are they measurements?"
            )
            return ForSamples(Question("code", prompt, readings))
    return None


def leading_rows(draft: Draft) -> Finding:
    """Rows of numbers that describe the columns, such as a dose above the genes or a limit above the samples."""
    table = draft.table
    labels, lead = table.row_labels or [], min(_MOST_EDGE_ROWS, table.shape[0] // 3)
    if not labels or not lead or not table.column_labels or table.shape[1] < 3:
        return None
    rows = table.values[:200, :1_000].T
    whole, levels, sizes = whole_columns(rows), level_counts(rows), log_sizes(rows)
    is_few = (levels > 1) & (2 * levels <= len(rows))
    among_decimals = whole & is_few & (whole[lead:].mean() < 0.2)
    is_turned = orientation(draft) in (Verdict.COLUMNS, Verdict.OPEN)
    forms = set(map(numbering, labels[lead:1_000]))
    # Among samples, one with an odd name is still a sample, unless its numbers are of another size too.
    is_apart = is_turned | (sizes > sizes[lead:].max() + 1)
    is_lowest = (
        np.nan_to_num(rows[:, :lead] > np.fmin.reduce(rows[:, lead:], axis=1)[:, None]).mean(axis=0) < 0.5
    )
    is_odd = [
        (None not in forms and len(forms) <= _MOST_FORMS and not numbering(label) and is_apart[row])
        or (is_covariate(label) and (among_decimals[row] or (is_turned and is_few[row])))
        or (is_limit(label) and is_lowest[row])
        for row, label in enumerate(labels[:lead])
    ]
    if odd := np.flatnonzero(np.logical_and.accumulate(is_odd)).tolist():
        return set_aside(draft, odd, Kind.ANNOTATION_ROWS, side="rows")
    odd = np.flatnonzero(np.logical_and.accumulate(among_decimals[:lead])).tolist()
    if not odd or any(numbering(labels[row]) in forms - {None} for row in odd):
        return None
    prompt = (
        f"A few whole numbers repeat along {listing([labels[row] for row in odd])}, unlike the other rows."
    )
    readings = {"groups": {"roles": roles_for(draft, odd, "rows", "annotation")}, "measurements": {}}
    return Question("rows", f"{prompt} Do they stand for groups, or are they measurements?", readings)


def flagged_rows(draft: Draft) -> Finding:
    """Rows that the instrument's software has marked, in a column of their own, as not to be used."""
    flags = {
        name: cells
        for name, cells in draft.table.annotations.items()
        if is_discard_flag(name) and len(marks := set(cells) - {""}) == 1 and marks <= {"+", "x", "X", "*"}
    }
    rows = sorted({row for cells in flags.values() for row, cell in enumerate(cells) if cell})
    if not 0 < 2 * len(rows) < draft.table.shape[0]:
        return None
    decision = decide(Kind.FLAGGED_ROWS, count=len(rows), names=list(flags))
    return Guess({"roles": roles_for(draft, rows, "rows", "ignored")}, decision)


def tally_rows(draft: Draft) -> Finding:
    """A few rows at either end with a prefix of their own, as an aligner's `N_unmapped` and its like have."""
    table = draft.table
    labels = table.row_labels or []
    for end in (0, len(labels) - 1) if len(labels) > 5 else ():
        prefix = re.match(r"[^\W\d_]{0,3}_+(?=[^\W\d_]{3})", labels[end])
        rows = [row for row, label in enumerate(labels) if label.startswith(prefix[0])] if prefix else []
        is_run = 2 < len(rows) <= min(_MOST_EDGE_ROWS, len(labels) / 2) and rows[-1] - rows[0] < len(rows)
        if not is_run or orientation(draft) not in (Verdict.COLUMNS, Verdict.OPEN):
            continue
        guess = set_aside(draft, rows, Kind.TALLY_ROWS, "ignored", "rows")
        sizes = np.nan_to_num(np.abs(table.values)).max(axis=1)
        if sizes[rows].max() > np.delete(sizes, rows).max():
            return guess
        prompt = (
            f"The rows {listing([labels[row] for row in rows], 3)} are named unlike the rest. Are they data?"
        )
        return Question("tallies", prompt, {"leave them out": guess.keywords, "keep them": {}})
    return None


RULES: tuple[Callable[[Draft], Finding], ...] = (
    numeric_names,
    named_codes,
    first_column,
    long_table,
    leading_rows,
    uncertainties,
    summary_columns,
    measured_family,
    class_codes,
    flagged_rows,
    tally_rows,
)
