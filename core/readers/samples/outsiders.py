"""Which family of columns holds the measurements, and which columns stand outside it."""

import re

import numpy as np

from ...decisions import Kind
from ...errors import Question
from ...phrases import counted, listing, shorten
from ...table import Array, Table
from ..tables.labels import DATE
from ..tables.tabulate import Draft
from .families import affix_families, last_number, numbered_runs, numbered_sets, parallel_families
from .findings import MOST_OPTIONS, Finding, first_options, roles_for, set_aside
from .orientation import Verdict, orientation
from .profiles import agreements, level_counts, log_sizes, whole_columns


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
        runs = numbered_runs([table.column_name(column) for column in members])
        words = [word for affix in families for word in re.findall(r"\w+", affix.casefold())]
        are_replicates = len(runs) in (len(families), len(members) // len(families)) and len({*words}) == len(
            words
        )
        if are_replicates or table.shape[1] - len(members) < 2:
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
    count = counted(len(next(iter(families.values()))), "column")
    prompt = f"The table has {len(families)} families of {count} each. Which holds the measurements?"
    return Question("columns", prompt, first_options(readings) | {"all columns": {}})


def _one_family(draft: Draft) -> Finding:
    """Outsiders beside a family of names, such as a gene's length beside samples or an age beside a spectrum."""
    table = draft.table
    names, width = table.column_labels or [], table.shape[1]
    numbered = sorted(column for run in numbered_sets(names) for column in run)
    worded = [sorted(members.values()) for members in affix_families(names).values()]
    family = max([numbered, *worded], key=len)
    if len(family) == width or not names:
        return None
    verdict = orientation(draft, family if len(family) > 2 else None)
    if len(family) < 3:
        return _odd_first_columns(draft) if verdict in (Verdict.COLUMNS, Verdict.OPEN) else None
    outsiders = [] if verdict is Verdict.COLUMNS else _unlike_measurements(names, table.values, numbered)
    if outsiders:
        family, is_sure = numbered, 2 * len(numbered) > width
        if not is_sure and (4 * len(family) < width or not _is_bookkeeping(table, outsiders)):
            return None
    elif verdict in (Verdict.COLUMNS, Verdict.OPEN):
        outsiders, is_sure = _unlike_samples(table.values, family), verdict is Verdict.COLUMNS
    if not outsiders:
        return None
    ends = f"{shorten(names[family[0]], 24)} to {shorten(names[family[-1]], 24)}"
    guess = set_aside(draft, outsiders, Kind.OUTSIDERS, family=ends)
    if is_sure:
        return guess
    prompt = f"The columns {ends} form a family, unlike {listing([names[at] for at in outsiders], 3)}."
    readings = {f"only {ends}": guess.keywords, "all columns": {}}
    return Question("columns", f"{prompt} Which are the measurements?", readings)


def _is_bookkeeping(table: Table, columns: list[int]) -> bool:
    """Dates, and columns that never change, are the marks of what a form records beside its answers."""
    has_dates = any(DATE.match(cells[0]) for cells in table.annotations.values())
    return has_dates or level_counts(table.values[:, columns]).min() < 2


def _unlike_samples(values: Array, family: list[int]) -> list[int]:
    """A sample with an odd name, such as `blank`, still rises and falls with the others and is of their size."""
    sizes, agreement = log_sizes(values), agreements(values, family)
    is_alike = agreement >= np.clip(np.median(agreement[family]) - 0.1, 0.5, 0.7)
    is_alike &= (sizes >= np.median(sizes[family]) - 1.5) & (sizes <= sizes[family].max() + 0.3)
    is_alike &= len(values) > 3
    is_alike[family[0] : family[-1] + 1] = True
    return np.flatnonzero(~is_alike).tolist()


def _unlike_measurements(names: list[str], values: Array, family: list[int]) -> list[int]:
    """Beside a numbered run every other column is an outsider. `Pb206, Pb207, Pb208` is no such run."""
    if len(family) < 3 or 2 * len(family) <= family[-1] - family[0]:
        return []
    outside = [*range(family[0]), *range(family[-1] + 1, len(names))]
    runs = numbered_runs(names)
    is_plain = not re.search(r"[^\W\d_]", names[family[0]])
    is_sure = all(len(run) > 4 or last_number(names[run[0]]) <= 1 for run in runs) or is_plain
    if sum(map(len, runs)) == len(family):
        return outside if is_sure and (len(runs) == 1 or min(map(len, runs)) > 2) else []
    sizes, whole = log_sizes(values), whole_columns(values)
    low, high = sizes[family].min() - 1, sizes[family].max() + 1
    return [at for at in outside if not low <= sizes[at] <= high or (whole[at] and not whole[family].any())]


def _odd_first_columns(draft: Draft) -> Finding:
    """Where the names say nothing, leading columns that do not rise and fall with the rest."""
    values = draft.table.values
    if len(values) < 30 or not 3 < values.shape[1] <= 1_000:
        return None
    rest = list(range(values.shape[1] // 2, values.shape[1]))
    agreement = agreements(values, rest)
    odd = list(range(int((agreement >= agreement[rest].min() - 0.2).argmax())))
    if not odd or agreement[rest].min() < 0.8:
        return None
    names = listing([draft.table.column_name(column) for column in odd], 3)
    prompt = f"Most columns rise and fall together, but not {names}. Which are the measurements?"
    readings = {
        f"all but {names}": {"roles": roles_for(draft, odd, "columns", "annotation")},
        "all columns": {},
    }
    return Question("columns", prompt, readings)
