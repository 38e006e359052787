"""Rows caught by the lasso, as a table."""

from typing import Any

import numpy as np
import streamlit as st

from fourspaces.core import PCA, Table, enclosed
from fourspaces.core.phrases import counted
from fourspaces.core.table import Array, Indices
from fourspaces.shell import tables, text
from fourspaces.shell.settings import Names

from . import preprocessing, results
from .fitted import Fitted, Flips, signed

_MOST_VARIABLES = 25

SELECTED = Names("selected", "Selected rows", about="the rows caught by the lasso")


def choose(rows: Indices, points: Array, pick: dict[str, Any]) -> None:
    """`points` are those of all the analysed `rows`, drawn or not."""
    SELECTED.choose(rows[enclosed(points, pick["lasso"])].tolist())


def mask(result: PCA, picks: Indices) -> np.ndarray | None:
    """Which of these positions in `scores` are selected; None without a selection."""
    chosen = _chosen(result)
    return np.isin(picks, chosen) if len(chosen) else None


def render(fitted: Fitted, components: list[int]) -> None:
    result, count = fitted.result, fitted.dataset.samples.shape[1]
    chosen = _chosen(result)
    if not len(chosen):
        text.aside("Draw a loop around points to list their rows.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        text.line(f"{counted(len(chosen), 'row')} selected, of {len(result.rows):,}.")
        st.button("Exclude them", on_click=_exclude, args=(result.rows[chosen],))
        st.button("Clear", on_click=SELECTED.set, args=(None,))
    arguments = (result, fitted.flips, components, chosen)
    shown = fitted.dataset.cached(_table, *arguments, min(count, _MOST_VARIABLES))
    tables.show("selection", shown, lambda: _table(*arguments, count), corner="Selected")
    if count > _MOST_VARIABLES:
        text.note(f"The first {_MOST_VARIABLES} of {count:,} variables. The CSV has all.")


def _exclude(rows: Indices) -> None:
    preprocessing.exclude(rows)
    SELECTED.set(None)


def _chosen(result: PCA) -> Indices:
    """Positions in `scores` of the selected rows that are analysed."""
    return np.flatnonzero(np.isin(result.rows, SELECTED.get(skip_unknown=True)))


def _table(result: PCA, flips: Flips, components: list[int], rows: Indices, count: int) -> Table:
    """The scores of these positions in `scores`, then their values in the table's first `count` columns."""
    source, scores = result.prepared.table, signed(result, flips, max(components) + 1).scores
    values = np.hstack([scores[rows[:, None], components], source.values[result.rows[rows], :count]])
    names = [*(f"PC{k + 1}" for k in components), *map(source.column_name, range(count))]
    return results.of_rows(result, rows, values, names)
