"""The singular value decomposition: pairs, motion and layers."""

from functools import partial

import numpy as np
import streamlit as st

from fourspaces.core import Table
from fourspaces.core.linalg.layers import layers_from
from fourspaces.core.linalg.motion import motion
from fourspaces.core.linalg.rank import tied
from fourspaces.core.linalg.slices import Slice
from fourspaces.core.linalg.subspaces import Subspaces
from fourspaces.core.table import Array
from fourspaces.figures import latex
from fourspaces.figures.blocks import blocks_scene
from fourspaces.figures.numbers import indexed, number
from fourspaces.figures.style import ACCENT, COLUMN, NULL, ROW
from fourspaces.figures.subspaces import Mapping
from fourspaces.figures.svd import UNIT, motion_scene, pairs_scene, usual_unit
from fourspaces.shell import controls, decomposition, scene, text
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.settings import Choice, Number, Point, Scope, Switch, tab_setting

from . import by_hand, eigenvectors, layers, singular_values

EXAMPLE = "stretch"

VIEW = Choice(
    "view",
    "View",
    {"pairs": "Pairs", "motion": "Rotate, stretch, rotate", "layers": "Layers"},
    scope=Scope.PLACE,
)
POSITION = Number("t", "Position of the motion", 0.0, 0, 3)
X = Point(UNIT, "x on the unit circle", about="its direction in the picture, such as `1,1`")
AS_PICTURE = Switch("picture", "As a picture", about="draws the layers in grey levels")
TAB = tab_setting(
    blocks="A = UΣVᵀ",
    spectrum="Spectrum and vectors",
    hand="By hand",
    eigen="Eigenvectors",
    lines="Four lines",
)
_NO_PAIRS: list[text.Words] = [("Every direction goes to 0", NULL), ", so there are no singular pairs."]
_FACTORS = {"U": COLUMN, r"\Sigma": ACCENT, r"V^{\mathsf T}": ROW}
_FORMULA = r"\quad A = " + r"\,".join(latex.coloured(*factor) for factor in _FACTORS.items())


def render(dataset: Dataset) -> None:
    table, gaps = decomposition.complete(dataset)
    asks_for_more = decomposition.asked(layers.KEPT.name) > decomposition.most_leading(table)
    if decomposition.is_summarised(
        dataset, bool(asks_for_more or TAB.text or VIEW.text not in (None, "layers"))
    ):
        _leading_part(dataset, table, gaps)
        return
    spaces, usual = decomposition.chosen_spaces(dataset), decomposition.decomposed(dataset)
    notes = f"{gaps} {decomposition.tolerance_note(dataset, spaces)}".strip()
    heading = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        view = controls.buttons(
            VIEW.given(default="layers" if dataset.is_image else None), label_visibility="collapsed"
        )
        if view == "layers":
            as_image = min(table.shape) > 8 and controls.toggle(AS_PICTURE.given(default=dataset.is_image))
            found = dataset.cached(layers_from, usual)
            k = layers.chosen_count(min(spaces.rank, found.count), dataset.is_image)
        else:
            decomposition.slice_button(spaces)
            drawn = decomposition.slice_of(dataset, spaces, decomposition.chosen_directions(spaces))
        if spaces is not usual:
            decomposition.reset_button()
        if view != "layers":
            text.formula(_FORMULA, width="content")
    with st.container():
        if view == "layers":
            with heading:
                text.finding(layers.finding(table, found, k), note=notes)
            layers.render(table, found, k, as_image)
        else:
            with heading:
                text.finding(*_stretches(spaces), note=f"{notes} {_ties(spaces)}".strip())
            if view == "pairs":
                scene.show(pairs_scene(Mapping(spaces, drawn), _unit(drawn)))
            else:
                _motion(drawn)
    controls.tabs(
        TAB,
        {
            "blocks": partial(_blocks, spaces),
            "spectrum": partial(singular_values.render, table, spaces.singular_values, spaces.leading),
            "hand": partial(by_hand.render, dataset, usual),
            "eigen": partial(eigenvectors.render, dataset, usual),
            "lines": eigenvectors.four_lines,
        },
    )


def _blocks(spaces: Subspaces) -> None:
    scene.show(blocks_scene(spaces))
    text.note(
        "The columns of U and the rows of Vᵀ are perpendicular unit vectors. Each row vᵢ is stretched by σᵢ and "
        "comes out along the column uᵢ.",
        " The vectors of the null space and the left null space are multiplied by the zeros of Σ, "
        "so they add nothing to A."
        if spaces.null.dim or spaces.left_null.dim
        else "",
    )


def _unit(drawn: Slice) -> Array:
    usual = usual_unit(drawn)
    point = X.given(default=usual).get()
    return point / np.linalg.norm(point) if np.linalg.norm(point) else usual


def _stretches(spaces: Subspaces) -> list[text.Words]:
    if not spaces.rank:
        return _NO_PAIRS
    factors = [number(value) for value in spaces.s[: spaces.rank]]
    if len(factors) > 3:
        amounts = f"{factors[0]} down to {factors[-1]}"
    else:
        amounts = " and ".join(filter(None, [", ".join(factors[:-1]), factors[-1]]))
    directions = f"{spaces.rank:,} perpendicular directions" if spaces.rank > 1 else "one direction"
    others = f"{spaces.null.dim:,} others" if spaces.null.dim > 1 else "one other"
    lost: list[text.Words] = [", and ", (f"sends {others} to 0", NULL)] if spaces.null.dim else []
    return ["A stretches ", (directions, ROW), " by ", (amounts, COLUMN), *lost, "."]


def _ties(spaces: Subspaces) -> str:
    if spaces.rank > spaces.numerical_rank:
        return f"From {indexed('σ', spaces.numerical_rank)} on, the values are nonzero but lost in rounding."
    ties = tied(spaces.singular_values)
    if not ties:
        return ""
    pair = f"{indexed('σ', ties[0])} = {indexed('σ', ties[0] + 1)}"
    return f"{pair}, so their vectors are not unique: any perpendicular pair in their span would do."


def _motion(drawn: Slice) -> None:
    steps = motion(drawn)
    picture, factors = st.columns([5, 3 if max(steps.sigma.shape) == 3 else 2], vertical_alignment="center")
    with picture:
        scene.show(motion_scene(drawn, steps, POSITION.get()))
    with factors:
        rows = [
            latex.coloured(r"V^{\mathsf T}", ROW) + f" &= {latex.of_floats(steps.v.T)}",
            rf"\Sigma &= {latex.of_floats(steps.sigma)}",
            latex.coloured("U", COLUMN) + f" &= {latex.of_floats(steps.u)}",
        ]
        text.formula(r"\small \begin{align*}" + r" \\[4pt] ".join(rows) + r"\end{align*}")
        if not drawn.is_whole:
            text.note(
                "These are the slice's factors. Its axes are singular vectors, so a sliced side does not turn."
            )
        if all(steps.mirrors) and drawn.matrix.shape[0] == drawn.matrix.shape[1]:
            text.note("With these signs of v and u, Vᵀ and U each flip the F over, and the two flips cancel.")


def _leading_part(dataset: Dataset, table: Table, gaps: str) -> None:
    """The first layers of a large matrix. More are computed once the slider reaches them."""
    found = decomposition.leading(dataset, decomposition.asked(layers.KEPT.name))
    heading = st.container()
    notes = f"{gaps} {decomposition.summary_note(table, found)}".strip()
    if not found.count:
        text.finding(*_NO_PAIRS, note=notes)
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        # Rounding can take some of the places that were asked for.
        has_more = not found.is_complete and found.count == decomposition.FIRST
        k = layers.chosen_count(
            decomposition.most_leading(table) if has_more else found.count, dataset.is_image
        )
        k, as_image = min(k, found.count), controls.toggle(AS_PICTURE.given(default=dataset.is_image))
        decomposition.whole_button(table)
    with heading:
        text.finding(layers.finding(table, found, k), note=notes)
    layers.render(table, found, k, as_image)
    singular_values.render(table, found.triples.s, found.leading)
