"""A point of activity to drag: under the user's own decoder if it reads two or three neurons."""

import streamlit as st

from fourspaces.core import NeuralAnalysis, subspaces
from fourspaces.figures.neural.neurons import has_few_neurons, own_scene, toy_scene
from fourspaces.figures.style import NULL, ROW
from fourspaces.shell import controls, scene, text
from fourspaces.shell.settings import Choice, Number, Point

SLIDE = Choice(
    "slide",
    "Move",
    {"free": "Anywhere", "potent": "Potent space only", "null": "Null space only"},
    about="where the activity can be dragged",
)
WEIGHTS = tuple(
    Number(f"w{k}", f"Weight of neuron {k}", 1.0, -2, 2, about="of two made-up neurons") for k in (1, 2)
)
X = Point("x", "Dragged activity", (2, 0.5), about="the dragged point, such as `2,0.5`")


def render(analysis: NeuralAnalysis | None = None) -> None:
    own = analysis if analysis and has_few_neurons(analysis) and not any(w.text for w in WEIGHTS) else None
    text.line(
        "Drag a point among your own activity. "
        if own
        else "These two neurons are made up. Drag their activity. ",
        "The output changes along ",
        ("the potent space", ROW),
        " and stands still along ",
        ("the null space", NULL),
        ".",
    )
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        slide = controls.buttons(SLIDE)
        weights = [controls.slider(weight, step=0.25, format="%g") for weight in WEIGHTS if not own]
    spaces = own.variance.spaces if own else subspaces([weights])
    space = {"potent": spaces.row, "null": spaces.null}.get(slide)
    along = space.basis() if space and space.dim else None
    if own:
        scene.show(own_scene(own, X.given(default=own.variance.centred[:, 0]).get(), along))
    else:
        scene.show(toy_scene(spaces, X.get(), along))
