"""The spectrum and the singular vectors, as numbers."""

from collections.abc import Callable

import numpy as np
import streamlit as st

from fourspaces.core import Table
from fourspaces.core.linalg.svd import SVD
from fourspaces.core.table import Array
from fourspaces.figures.charts import spectrum
from fourspaces.figures.style import COLUMN, NULL, ROW
from fourspaces.shell import scene, tables, text


def render(table: Table, s: Array, leading: Callable[[int], SVD]) -> None:
    """`s` has 0 for the values that count as zero, and `leading(k)` gives the first k pairs."""
    rank = int(np.count_nonzero(s))
    chart, values = st.columns([3, 1], gap="medium")
    with chart:
        colours = [ROW] * rank + [NULL] * (len(s) - rank)
        is_wide = rank > 0 and s[0] > 1e3 * s[rank - 1]
        scene.show_charts("spectrum", spectrum(s, "Singular values", "σ", colours, log=is_wide), height=320)
    with values:
        tables.show("singular-values", Table(s[:, None], column_labels=["σ"]), corner="k")
    if not rank:
        return
    right, left = st.columns(2, gap="medium")
    with right:
        text.note("The right singular vectors v, in ", ("the row space", ROW), ":")
        tables.show_leading(
            "V", lambda k: tables.of_vectors(leading(k).v, "v", table.column_labels), rank, ROW
        )
    with left:
        text.note("The left singular vectors u, in ", ("the column space", COLUMN), ":")
        tables.show_leading(
            "U", lambda k: tables.of_vectors(leading(k).u, "u", table.row_labels), rank, COLUMN
        )
