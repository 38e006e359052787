"""A matrix as a sum of rank-one layers."""

import math

import streamlit as st

from fourspaces.core import Table
from fourspaces.core.linalg.layers import Layers
from fourspaces.core.phrases import counted
from fourspaces.figures.charts import MOST_DRAWN, sampling_note
from fourspaces.figures.layers import MOST_PIXELS, error_curve, layers_scene
from fourspaces.figures.numbers import percent
from fourspaces.shell import decomposition, scene, text
from fourspaces.shell.settings import Number

KEPT = Number("k", "Layers kept, k", 1, 1)


def chosen_count(count: int, is_image: bool) -> int:
    most = max(1, count)
    return decomposition.layer_count(KEPT.given(high=most, default=min(most, 8 if is_image else 1)))


def finding(table: Table, layers: Layers, k: int) -> str:
    stored, cells = layers.numbers_stored(k), math.prod(table.shape)
    saving = f"{percent(1 - stored / cells, 0)} fewer" if stored < cells else "no saving"
    error = percent(layers.errors[k])
    return f"{counted(k, 'layer')}: {error} error, with {stored:,} numbers in place of {cells:,} ({saving})."


def render(table: Table, layers: Layers, k: int, as_image: bool) -> None:
    scene.show(layers_scene("layers", "A", table, layers, k, as_image))
    formula, curve = st.columns(2, vertical_alignment="center")
    with formula:
        text.formula(r"A_k = \sigma_1 u_1 v_1^{\mathsf T} + \dots + \sigma_k u_k v_k^{\mathsf T}")
        text.note("The error is ‖A − Aₖ‖ over ‖A‖, in the Frobenius norm. No matrix of rank k comes closer.")
        if as_image and max(table.shape) > MOST_PIXELS:
            text.note(f"Computed on every pixel; drawn at up to {MOST_PIXELS} a side.")
        elif not as_image:
            text.note(sampling_note(table.shape, MOST_DRAWN))
    with curve:
        scene.show_charts("error", error_curve(layers, k), height=200)
