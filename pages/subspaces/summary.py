"""What the leading singular pairs of a large matrix prove about its subspaces."""

import streamlit as st

from fourspaces.core import Table
from fourspaces.core.linalg.duality import duality_of_layers
from fourspaces.core.linalg.layers import Layers
from fourspaces.core.phrases import counted
from fourspaces.figures.duality import clouds_scene
from fourspaces.figures.numbers import percent
from fourspaces.figures.style import LEFT_NULL, NULL, ROW
from fourspaces.pages.svd import singular_values
from fourspaces.shell import decomposition, scene, text
from fourspaces.shell.dataset import Dataset


def render(dataset: Dataset) -> None:
    table, gaps = decomposition.complete(dataset)
    found = decomposition.leading(dataset)
    text.finding(
        *_dimensions(table, found), note=f"{gaps} {decomposition.summary_note(table, found)}".strip()
    )
    with st.container():
        decomposition.whole_button(table)
    if not found.count:
        return
    axes = (0, 1)[: found.count]
    scene.show(clouds_scene(duality_of_layers(table, found), axes))
    text.note(
        "X is your matrix. Each row is drawn by its part along the row space's first "
        f"{counted(len(axes), 'direction')}, and each column by its part along the column space's. Those parts "
        f"hold {percent(found.kept[len(axes)])} of the sum of squares."
    )
    singular_values.render(table, found.triples.s, found.leading)


def _dimensions(table: Table, found: Layers) -> list[text.Words]:
    rows, columns = table.shape
    if not found.is_complete:
        return [
            f"Rank at least {found.count}: the first {found.count} directions of ",
            ("the row space", ROW),
            f" hold {percent(found.kept[-1])} of the sum of squares.",
        ]
    return [
        f"Rank {found.count}: ",
        (f"the null space has {counted(columns - found.count, 'dimension')}", NULL),
        ", and ",
        (f"the left null space has {rows - found.count:,}", LEFT_NULL),
        ".",
    ]
