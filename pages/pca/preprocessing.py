"""The Prepare popover: which rows and variables are analysed, and how."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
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
from fourspaces.core.stats.detection import known_values
from fourspaces.core.stats.kinds import Kind
from fourspaces.core.stats.normalisation import Normalise, blank_rows
from fourspaces.core.stats.options import Missing, Options
from fourspaces.core.stats.prepared import take
from fourspaces.core.table import Indices
from fourspaces.figures.numbers import shape_text
from fourspaces.figures.pca.variables import MOST_NAMED
from fourspaces.shell import controls
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.decomposition import FIRST, LEADING, PATIENCE_SECONDS, asked, is_large
from fourspaces.shell.session import session
from fourspaces.shell.settings import Choice, Names, Number, Switch

from . import steps
from .fitted import Fitted

Check = Callable[[], object]

_MOST_SET_ASIDE = 3
# All the components are computed unasked if that is this quick.
_QUICK_SECONDS = 1
_NAMING_COMPONENTS = ("x", "y", "z", "flip", "model", "component", "rank")
_PROJECTED = "placed on the components without affecting them"

VARIABLES = Names("variables", "Variables", "columns", about="the columns that are analysed")
EXCLUDE = Names("exclude", "Excluded rows", about="rows left out of the analysis")
EXTRA_ROWS = Names("extra-rows", "Supplementary rows", about=f"rows {_PROJECTED}")
EXTRA_VARIABLES = Names(
    "extra-variables", "Supplementary variables", "columns", about=f"columns {_PROJECTED}"
)
GAPS = Choice[Missing](
    "gaps",
    "Gaps",
    {"drop": "Drop rows", "mean": "Column means", "iterative": "Low-rank fit"},
    about="drops rows with missing values, or fills them from column means or a low-rank fit",
)
FILL_RANK = Number("fill-rank", "Rank of the filling", 2, 1, 10, about="for `gaps=iterative`")
ALL = Switch(
    "all",
    "All components",
    about=f"a large table begins with {FIRST} or {LEADING}; this gives all, or {LEADING} if all could take minutes",
)


def analyse(dataset: Dataset) -> tuple[Fitted, list[Check]]:
    """Draw the controls, and run the analysis that they ask for without any name that the table lacks.

    Also gives the checks that refuse such a name, to call once the page's other controls are drawn.
    """
    table = dataset.samples
    with st.popover("Prepare"):
        kind = steps.kind_control(dataset)
        kept, usual, notes = dataset.cached(
            _suggested,
            table,
            kind,
            dataset.reading.is_as_written,
            doing="Looking at the columns…",
            only_options=True,
        )
        keywords = steps.controls_for(usual)
        rest = st.container(horizontal=True, vertical_alignment="bottom")
        chosen = VARIABLES.given(default=kept)
        checks = [_variables_control(chosen), controls.names(EXCLUDE)]
        with st.container(horizontal=True):
            meaning = f"{_PROJECTED.capitalize()}."
            checks += [controls.names(extra, help=meaning) for extra in (EXTRA_ROWS, EXTRA_VARIABLES)]
    columns, extra_columns, excluded, extra_rows = (
        setting.get(skip_unknown=True) for setting in (chosen, EXTRA_VARIABLES, EXCLUDE, EXTRA_ROWS)
    )
    variables = sorted({*columns} - {*extra_columns})
    blank = dataset.cached(_blank_rows, table, variables, keywords["normalise"], only_options=True)
    blank = sorted({*blank} - {*excluded})
    shape = (max(1, table.shape[0] - len(excluded) - len(extra_rows)), max(1, len(variables)))
    with rest:
        gaps, k = _gap_options(dataset, variables), _component_count(_cut(shape, keywords["top"]))
    result = dataset.cached(
        _run,
        table,
        shape,
        k,
        variables=None if len(variables) == table.shape[1] else variables,
        supplementary_variables=extra_columns,
        exclude_rows=sorted(excluded + blank),
        supplementary_rows=extra_rows,
        doing="Finding the components…",
        only_options=True,
        **keywords,
        **gaps,
    )
    notes = (notes if {*variables} <= {*kept} else ()) + _variable_notes(chosen, columns, variables)
    if excluded:
        notes += (f"Excluded: {_rows_in_words(dataset, excluded)}.",)
    if blank:
        notes += (f"Excluded as blank, with nothing to normalise: {_rows_in_words(dataset, blank)}.",)
    if not result.is_complete:
        notes += (f"The first {result.k} components are computed.",)
    return Fitted(dataset, k, notes, result, kind), checks


def analyse_covariance(dataset: Dataset) -> tuple[Fitted, Check]:
    """As `analyse`, for a correlation or covariance matrix. Most steps need observations."""
    table = dataset.samples
    chosen = VARIABLES.given(default=list(range(table.shape[1])))
    with st.popover("Prepare"):
        scale, check = steps.scale_control(), _variables_control(chosen)
    variables = chosen.get(skip_unknown=True)
    shape = (max(1, len(variables)),) * 2
    kept = None if len(variables) == table.shape[1] else variables
    result = dataset.cached(
        _run, table, shape, None, variables=kept, scale=scale, doing="Finding the components…"
    )
    return Fitted(dataset, None, (), result), check


def set_aside(variables: Indices, column: int) -> None:
    """Analyse these columns of the table but for one."""
    VARIABLES.choose(variables[variables != column].tolist())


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


def _variables_control(chosen: Names) -> Check:
    check = controls.names(chosen)
    if chosen.text is not None:
        st.button("Back to the usual variables", on_click=chosen.set, args=(None,), type="tertiary")
    return check


def _variable_notes(chosen: Names, columns: list[int], variables: list[int]) -> tuple[str, ...]:
    """How the user's choice of `columns` differs from the usual one. `variables` are the active among them."""
    if columns == chosen.default:
        return ()
    gone = sorted({*chosen.default} - {*columns})
    if len(gone) == len(chosen.default) - len(columns) <= _MOST_SET_ASIDE:
        table = session().dataset.samples
        return (f"Set aside: {listing([table.column_name(column) for column in gone])}.",)
    # The figures name fewer variables than this themselves.
    return (f"Variables: {shorten(chosen.described(variables), 60)}.",) if len(variables) > MOST_NAMED else ()


def _suggested(table: Table, kind: Kind, is_as_written: bool) -> tuple[list[int], Options, tuple[str, ...]]:
    """The columns to analyse at first, the usual steps, and sentences that name the other columns."""
    suggestion = suggest_preparation(table, kind, identifiers=is_as_written)
    left_out = {*suggestion.identifiers, *suggestion.constant, *suggestion.mostly_missing}
    kept = [column for column in range(table.shape[1]) if column not in left_out]
    return kept, suggestion.options, suggestion.notes


def _blank_rows(table: Table, variables: list[int], normalise: Normalise) -> list[int]:
    """There are none if too few rows would be left, so that `pca` gives the reason."""
    if not normalise or not variables:
        return []
    blank = blank_rows(take(known_values(table), np.arange(table.shape[0]), np.array(variables)), normalise)
    return blank.tolist() if len(blank) < table.shape[0] - 1 else []


def _cut(shape: tuple[int, int], top: int | None) -> tuple[int, int]:
    return shape[0], min(shape[1], top or shape[1])


def _gap_options(dataset: Dataset, variables: list[int]) -> dict[str, Any]:
    usual = dataset.cached(suggest_missing, dataset.samples, variables, only_options=True)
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
    if not is_large(shape) or asked(*_NAMING_COMPONENTS) > FIRST:
        return LEADING
    has_more = seconds > PATIENCE_SECONDS and controls.toggle(ALL.given(label=f"{LEADING} components"))
    return LEADING if has_more else FIRST


def _run(table: Table, shape: tuple[int, int], k: int | None, **keywords: Any) -> PCA:
    filling = filling_seconds(shape, keywords["fill_rank"]) if "fill_rank" in keywords else 0
    if (seconds := svd_seconds(_cut(shape, keywords.get("top")), k) + filling) > PATIENCE_SECONDS:
        remedy = "Fill the gaps with column means, or choose" if filling else "Choose"
        raise InputError(
            f"This analysis of a {shape_text(shape)} matrix could take {seconds / 60:.1f} minutes. "
            f"{remedy} fewer variables under Prepare."
        )
    return pca(table, k, **keywords)
