"""The duality page's tabs."""

from functools import partial

import numpy as np
import streamlit as st

from fourspaces.core import Table, duality
from fourspaces.core.linalg.duality import Duality
from fourspaces.core.phrases import counted, listing
from fourspaces.core.table import Array
from fourspaces.figures import latex
from fourspaces.figures.charts import sampling_note
from fourspaces.figures.duality import sign_trap_scene, transfer_scene
from fourspaces.figures.layers import layers_scene
from fourspaces.figures.numbers import indexed, percent
from fourspaces.figures.style import COLUMN, ROW
from fourspaces.shell import controls, decomposition, scene, tables, text
from fourspaces.shell.settings import Choice, Number

WAY = Choice("way", "Direction", {"forth": "v → u", "back": "u → v"})
TERMS = Number("q", "Terms, q", 1, 1)


def transfer(dual: Duality, k: int) -> None:
    ways = {
        "forth": f"{indexed('v', k)} → {indexed('u', k)}",
        "back": f"{indexed('u', k)} → {indexed('v', k)}",
    }
    way = controls.buttons(WAY.given(options=ways), label_visibility="collapsed")
    scene.show(transfer_scene(dual, k, way == "back"))
    text.note(
        "X carries an eigenvector of XᵀX to one of XXᵀ, Xᵀ carries it back, and each trip stretches it by √λ."
    )


def rebuild(dual: Duality) -> None:
    q = decomposition.layer_count(TERMS.given(high=len(dual.s)))
    text.line(
        f"X is the sum of the layers √λₖ uₖvₖᵀ. With {counted(q, 'term')}, the share of its sum of squares that is "
        f"kept is {indexed('τ', q - 1)} = {percent(dual.tau[q - 1], 2)}."
    )
    scene.show(layers_scene("rebuild", "X", dual.table, dual.layers, q))
    text.note(sampling_note(dual.table.shape))


def sign_trap(dual: Duality) -> None:
    plain = duality([[1, 0], [0, -2]])
    wrong = plain.sign_trap().layers.between(0, 2)
    text.line("An eigenvector's sign is arbitrary, so u and v found separately need not belong together:")
    text.formula(
        rf"X = {latex.of_floats(plain.table.values)} \quad \text{{comes back as}} \quad {latex.of_floats(wrong)}"
    )
    trap = dual.sign_trap()
    if trap.flipped:
        which = listing([indexed("u", k) for k in trap.flipped])
        text.line(
            f"For your X, that gives {which} the wrong sign, and the rebuilt X is off by {percent(trap.error)}."
        )
    else:
        text.line("For your X, the signs happen to agree, which is luck.")
    scene.show(sign_trap_scene(dual, trap))
    text.note("The cure is to find v alone, and to take u = Xv/√λ. ", sampling_note(dual.table.shape))


def coordinates(dual: Duality) -> None:
    rank = len(dual.s)
    shares = np.column_stack([dual.eigenvalues, 100 * dual.tau])
    text.note("The eigenvalues λ, and the share τ of their sum that the first k make up:")
    tables.show("eigenvalues", Table(shares, column_labels=["λ", "τ (%)"]), corner="k")

    def scaled(vectors: Array, letter: str, labels: list[str] | None, k: int) -> Table:
        return tables.of_vectors(vectors[:, :k] * dual.s[:k], letter, labels)

    rows, columns = st.columns(2, gap="medium")
    with rows:
        text.note("Where each row lies along axis k, ", ("zₖ = Xvₖ", COLUMN), ":")
        tables.show_leading(
            "row-coordinates", partial(scaled, dual.u, "z", dual.table.row_labels), rank, COLUMN
        )
    with columns:
        text.note("Where each column lies along axis k, ", ("wₖ = Xᵀuₖ", ROW), ":")
        tables.show_leading(
            "column-coordinates", partial(scaled, dual.v, "w", dual.table.column_labels), rank, ROW
        )
