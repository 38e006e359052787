"""The Prepare popover: which rows and variables are analysed, and how."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from fourspaces.core import (
    PCA,
    InputError,
    Table,
    filling_seconds,
    pca,
    suggest_missing,
    suggest_preparation,
    svd_seconds,
)
from fourspaces.core.phrases import listing, shorten
from fourspaces.core.stats.moments import Scale
from fourspaces.core.stats.options import Log, Missing
from fourspaces.core.table import Indices
from fourspaces.figures.numbers import shape_text
from fourspaces.figures.pca.variables import MOST_NAMED
from fourspaces.shell import controls
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.decomposition import LEADING, PATIENCE_SECONDS
from fourspaces.shell.settings import Choice, Names, Number, Switch

from .fitted import Fitted

_SCALES: dict[str, Scale] = {"none": False, "standardise": True, "pareto": "pareto"}
_LOGS: dict[str, Log] = {"none": False, "ln": True, "ln1p": "1+x"}
# All the components are computed unasked if that is this quick.
_QUICK_SECONDS = 1
_PROJECTED = "placed on the components without affecting them"

VARIABLES = Names("variables", "Variables", "columns", about="the columns that are analysed")
EXCLUDE = Names("exclude", "Excluded rows", about="rows left out of the analysis")
EXTRA_ROWS = Names("extra-rows", "Supplementary rows", about=f"rows {_PROJECTED}")
EXTRA_VARIABLES = Names(
    "extra-variables", "Supplementary variables", "columns", about=f"columns {_PROJECTED}"
)
SCALE = Choice(
    "scale",
    "Scaling",
    {"none": "None", "standardise": "Standardise", "pareto": "Pareto"},
    about="divides each variable by nothing, its standard deviation, or the square root of that",
    suggested=lambda example: "standardise" if example.standardise else None,
)
LOG = Choice("log", "Logarithm", {"none": "None", "ln": "ln x", "ln1p": "ln(1 + x)"})
CENTRE = Switch("centre", "Centre", True, about="subtracts each variable's mean")
GAPS = Choice[Missing](
    "gaps",
    "Gaps",
    {"drop": "Drop rows", "mean": "Column means", "iterative": "Low-rank fit"},
    about="drops rows with missing values, or fills them from column means or a low-rank fit",
)
FILL_RANK = Number("fill-rank", "Rank of the filling", 2, 1, 10, about="for `gaps=iterative`")
ALL = Switch("all", "All components", about=f"on a large table, computes more than the first {LEADING}")


def analyse(dataset: Dataset) -> tuple[Fitted, list[Callable[[], object]]]:
    """Draw the controls, and run the analysis that they ask for without any name that the table lacks.

    Also gives the checks that refuse such a name, to call once the page's other controls are drawn.
    """
    table = dataset.samples
    kept, notes = dataset.cached(_suggested, table, doing="Looking at the columns…")
    chosen = VARIABLES.given(default=kept)
    with st.popover("Prepare"):
        checks: list[Callable[[], object]] = [controls.names(chosen)]
        with st.container(horizontal=True, vertical_alignment="bottom"):
            scale, log, centre = controls.buttons(SCALE), controls.buttons(LOG), controls.toggle(CENTRE)
        rest = st.container(horizontal=True, vertical_alignment="bottom")
        checks.append(controls.names(EXCLUDE))
        with st.container(horizontal=True):
            meaning = f"{_PROJECTED.capitalize()}."
            checks += [controls.names(extra, help=meaning) for extra in (EXTRA_ROWS, EXTRA_VARIABLES)]
    columns, extra_columns, excluded, extra_rows = (
        setting.get(skip_unknown=True) for setting in (chosen, EXTRA_VARIABLES, EXCLUDE, EXTRA_ROWS)
    )
    variables = sorted({*columns} - {*extra_columns})
    shape = (max(1, table.shape[0] - len(excluded) - len(extra_rows)), max(1, len(variables)))
    with rest:
        gaps, k = _gap_options(dataset, variables), _component_count(shape)
    result = dataset.cached(
        _run,
        table,
        shape,
        k,
        variables=None if len(variables) == table.shape[1] else variables,
        supplementary_variables=extra_columns,
        exclude_rows=excluded,
        supplementary_rows=extra_rows,
        scale=_SCALES[scale],
        log=_LOGS[log],
        centre=centre,
        doing="Finding the components…",
        **gaps,
    )
    notes = notes if {*variables} <= {*kept} else ()
    # The figures name fewer variables than this themselves.
    if columns != kept and len(variables) > MOST_NAMED:
        notes += (f"Variables: {shorten(chosen.described(variables), 60)}.",)
    if excluded:
        notes += (f"Excluded: {_rows_in_words(dataset, excluded)}.",)
    if not result.is_complete:
        notes += (f"The first {result.k} components are computed.",)
    return Fitted(dataset, k, notes, result), checks


def exclude(rows: Sequence[int] | Indices) -> None:
    """Leave out these rows of the table too."""
    EXCLUDE.choose({*EXCLUDE.get(skip_unknown=True), *map(int, rows)})


def _rows_in_words(dataset: Dataset, rows: list[int]) -> str:
    """Rows with no names go by their numbers, which must not be taken for those in a column of IDs."""
    table, named = dataset.samples, shorten(EXCLUDE.described(rows), 60)
    if table.row_labels:
        return named
    identifiers = dataset.cached(suggest_preparation, table).identifiers
    ids = [
        f"{table.column_name(k)} {listing([f'{value:.15g}' for value in table.values[rows, k]], 3)}"
        for k in identifiers[:2]
    ]
    return f"{'row' if len(rows) == 1 else 'rows'} {named}" + (f" ({'; '.join(ids)})" if ids else "")


def _suggested(table: Table) -> tuple[list[int], tuple[str, ...]]:
    """The columns to analyse at first, and sentences that name the rest."""
    suggestion = suggest_preparation(table)
    left_out = {*suggestion.identifiers, *suggestion.constant, *suggestion.mostly_missing}
    return [column for column in range(table.shape[1]) if column not in left_out], suggestion.notes


def _gap_options(dataset: Dataset, variables: list[int]) -> dict[str, Any]:
    usual = dataset.cached(suggest_missing, dataset.samples, variables)
    if usual is None:
        return {}
    missing = controls.buttons(GAPS.given(default=usual))
    if missing != "iterative":
        return {"missing": missing}
    return {"missing": missing, "fill_rank": controls.number(FILL_RANK, width=130)}


def _component_count(shape: tuple[int, int]) -> int | None:
    """How many components to compute; None is all."""
    seconds = svd_seconds(shape)
    if min(shape) <= LEADING or seconds <= _QUICK_SECONDS:
        return None
    if seconds <= PATIENCE_SECONDS and controls.toggle(ALL, help=f"Up to {seconds:.0f} s."):
        return None
    return LEADING


def _run(table: Table, shape: tuple[int, int], k: int | None, **keywords: Any) -> PCA:
    filling = filling_seconds(shape, keywords["fill_rank"]) if "fill_rank" in keywords else 0
    if (seconds := svd_seconds(shape, k) + filling) > PATIENCE_SECONDS:
        remedy = "Fill the gaps with column means, or choose" if filling else "Choose"
        raise InputError(
            f"This analysis of a {shape_text(shape)} matrix could take {seconds / 60:.1f} minutes. "
            f"{remedy} fewer variables under Prepare."
        )
    return pca(table, k, **keywords)
