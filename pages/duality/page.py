"""The duality of XᵀX and XXᵀ."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from fourspaces.core import duality, subspaces
from fourspaces.core.linalg.duality import Duality, Preparation, duality_from, duality_of_layers
from fourspaces.core.linalg.rank import tied
from fourspaces.core.phrases import counted
from fourspaces.figures import latex
from fourspaces.figures.charts import sampling_note
from fourspaces.figures.duality import MOST_IN_A_GRAM, clouds_scene, colour_key, gram_scene
from fourspaces.figures.numbers import indexed, number, percent
from fourspaces.figures.style import COLUMN, ROW
from fourspaces.shell import controls, decomposition, scene, text
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.settings import Choice, Scope, tab_setting

from . import tabs as panels

EXAMPLE = "penguin-means"

_MEANINGS = {
    "raw": "X is as given.",
    "centred": "Each column has mean 0.",
    "standardised": "Each column has mean 0 and length 1, so XᵀX is the correlation matrix.",
}
_MOST_AXES = 50

VIEW = Choice("view", "View", {"grams": "XᵀX and XXᵀ", "clouds": "Rows and columns"}, scope=Scope.PLACE)
PREPARE = Choice[Preparation](
    "prepare",
    "X",
    {"raw": "Raw", "centred": "Centred", "standardised": "Standardised"},
    suggested=lambda example: "standardised" if example.standardise else None,
)
PAIR = Choice[int]("k", "Pair k", about="a number")
AGAINST = Choice[int]("against", "Second axis", about="the other pair that the clouds are drawn along")
TAB = tab_setting(
    transfer="From v to u and back", rebuild="Rebuild X", signs="The sign trap", coordinates="Coordinates"
)


def render(dataset: Dataset) -> None:
    table, gaps = decomposition.complete(dataset)
    heading, bar = st.container(), st.container(horizontal=True, vertical_alignment="center")
    with bar:
        view = controls.buttons(VIEW, label_visibility="collapsed")
        prepare = controls.buttons(PREPARE, label_visibility="collapsed")
    wanted = decomposition.asked(PAIR.name, AGAINST.name, panels.TERMS.name)
    notes, most = [gaps, _MEANINGS[prepare]], decomposition.most_leading(table)
    is_summarised = decomposition.is_summarised(dataset, needs_whole=wanted > most)
    if prepare == "raw" and is_summarised:
        dual = duality_of_layers(table, decomposition.leading(dataset, wanted))
    elif prepare == "raw" and dataset.has(subspaces, table):
        dual = dataset.cached(duality_from, decomposition.decomposed(dataset))
    else:
        count = (most if wanted > decomposition.FIRST else decomposition.FIRST) if is_summarised else None
        dual = dataset.cached(duality, table, count, prepare=prepare, doing="Decomposing…", only_options=True)
    if dual.is_truncated:
        notes.append(f"Only the first {len(dual.s)} eigenvalues are computed.")
    if not dual.s.size:
        with heading:
            text.finding(
                "X is zero here, so XᵀX and XXᵀ are zero and share no nonzero eigenvalue.",
                note=" ".join(notes),
            )
        scene.show(gram_scene(dual, 0))
        return
    numbers = range(1, min(len(dual.s), _MOST_AXES) + 1)
    with bar:
        k = _axis(PAIR, "k =", numbers)
        others = [number for number in numbers if number != k + 1]
        axes = (k, _axis(AGAINST, "against", others)) if view == "clouds" and others else (k,)
        if dual.is_truncated:
            decomposition.whole_button(table)
    if {k, k - 1} & set(tied(dual.s)):
        notes.append(f"{indexed('λ', k)} is tied with a neighbour, so its eigenvectors are not unique.")
    drawing = gram_scene(dual, k) if view == "grams" else clouds_scene(dual, axes)
    if view == "grams":
        notes += [colour_key(drawing), sampling_note(table.shape, MOST_IN_A_GRAM)]
    with heading:
        text.finding(
            *(_shared(dual, k) if view == "grams" else _kept(dual, axes)), note=" ".join(filter(None, notes))
        )
    scene.show(drawing)
    if view == "grams":
        _proof()
    controls.tabs(
        TAB,
        {
            "transfer": partial(panels.transfer, dual, k),
            "rebuild": partial(panels.rebuild, dual),
            "signs": partial(panels.sign_trap, dual),
            "coordinates": partial(panels.coordinates, dual),
        },
    )


def _proof() -> None:
    v, u = latex.coloured("v", ROW), latex.coloured("Xv", COLUMN)
    steps = (
        rf"\text{{If }} X^{{\mathsf T}}X{v} = \lambda {v} \text{{ and }} \lambda \ne 0,",
        rf"\text{{then }} XX^{{\mathsf T}}({u}) = X(X^{{\mathsf T}}X{v}) = \lambda({u}).",
    )
    with st.container(
        horizontal=True, horizontal_alignment="center", vertical_alignment="center", gap="xsmall"
    ):
        for step in steps:
            text.formula(step, width="content")
    text.note("So Xv, of length √λ ≠ 0, is an eigenvector of XXᵀ for λ.")


def _axis(setting: Choice[int], prefix: str, numbers: Sequence[int]) -> int:
    if len(numbers) == 1:
        return numbers[0] - 1
    options = {number: f"{prefix} {number}" for number in numbers}
    return controls.select(setting.given(options=options), label_visibility="collapsed", width=125) - 1


def _shared(dual: Duality, k: int) -> list[text.Words]:
    count = ("at least " if dual.is_truncated else "") + counted(len(dual.s), "nonzero eigenvalue")
    value = f"{indexed('λ', k)} = {number(dual.eigenvalues[k])}"
    return [("XᵀX", ROW), " and ", ("XXᵀ", COLUMN), f" share {count}; {value}."]


def _kept(dual: Duality, axes: tuple[int, ...]) -> list[text.Words]:
    share = percent(dual.shares[list(axes)].sum(), 2)
    tau = f"{indexed('τ', len(axes) - 1)} = " if sorted(axes) == list(range(len(axes))) else ""
    keep = "These two axes keep" if len(axes) > 1 else "This one axis keeps"
    return [
        f"{keep} {tau}{share} of the spread, of ",
        ("the rows", COLUMN),
        " and of ",
        ("the columns", ROW),
        " alike.",
    ]
