"""The four subspaces, with x or b to drag."""

import streamlit as st

from fourspaces.core.linalg.subspaces import Subspaces
from fourspaces.core.table import Array
from fourspaces.figures import subspaces as figures
from fourspaces.figures.subspaces import Mapping
from fourspaces.shell import controls, decomposition, scene, text
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.settings import Choice, Point, Scope, Switch

from . import rank, tabs

EXAMPLE = "rank-two"

_SHAPES = {1: "a line", 2: "a plane"}

VIEW = Choice(
    "view",
    "View",
    {"spaces": "Spaces", "x": "Drag x", "b": "Solve Ax = b"},
    "x",
    scope=Scope.PLACE,
    suggested=lambda example: "b" if example.b else None,
)
X = Point("x", "x", about="the dragged point, such as `1,-2`")
B = Point("b", "b", about="the right-hand side, such as `1,3`", suggested=lambda example: example.b)
TRANSPOSE = Switch("transpose", "Aᵀ")
LOCK = Switch("lock", "Slide x along the null space")


def render(dataset: Dataset) -> None:
    spaces = decomposition.chosen_spaces(dataset)
    heading = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        view = controls.buttons(VIEW, label_visibility="collapsed")
        is_transposed = controls.toggle(TRANSPOSE, help="The map back, from the output side.")
        # A⁺ cannot be drawn through singular values that are lost in rounding.
        drawn = (
            spaces.with_tolerance(spaces.tolerance)
            if view == "b" and spaces.rank > spaces.numerical_rank
            else spaces
        )
        mapping = Mapping(drawn, decomposition.chosen_slice(drawn), is_transposed)
        can_lock = view == "x" and mapping.view.inputs.lost.size > 0
        is_locked = can_lock and controls.toggle(
            LOCK.given(label=f"Slide x along the {mapping.roles[0].lost} space")
        )
    if view == "b":
        b = B.given(default=figures.usual_point(mapping.view.outputs)).get()
        words, picture = _solutions(mapping, b), figures.solve_scene(mapping, b)
    elif view == "x":
        x = X.given(default=figures.usual_point(mapping.view.inputs)).get()
        words, picture = _action(mapping), figures.apply_scene(mapping, x, is_locked)
    else:
        words, picture = _action(mapping), figures.spaces_scene(mapping)
    with heading:
        text.finding(
            *words, note=f"{decomposition.complete(dataset)[1]} {rank.caveat(dataset, spaces)}".strip()
        )
    scene.show(picture)
    tabs.render(dataset, spaces)


def _sides(mapping: Mapping) -> Subspaces:
    return mapping.spaces.transposed() if mapping.is_transposed else mapping.spaces


def _action(mapping: Mapping) -> list[text.Words]:
    spaces, (source, target) = _sides(mapping), mapping.roles
    lost, reached = spaces.null.dim, spaces.rank
    if not reached:
        return ["Rank 0: ", ("every input goes to 0", source.lost_colour), "."]
    goes = f"{_SHAPES.get(lost, f'a {lost:,}-D space')} of inputs goes to 0" if lost else "only 0 goes to 0"
    fills = _SHAPES.get(reached, f"{reached:,} of {spaces.left.size:,} dimensions")
    outputs = f"the outputs fill {fills}" if spaces.left_null.dim else "every output is reached"
    return [f"Rank {reached:,}: ", (goes, source.lost_colour), ", and ", (outputs, target.paired_colour), "."]


def _solutions(mapping: Mapping, b: Array) -> list[text.Words]:
    (source, target), lost = mapping.roles, _sides(mapping).null.dim
    if not mapping.view.reaches(b):
        best = "The least-squares solutions are drawn." if lost else "The least-squares solution is drawn."
        return [
            "No solution: b has ",
            (f"a part in the {target.lost} space", target.lost_colour),
            f". {best}",
        ]
    if not lost:
        return [
            "One solution: b is in ",
            (f"the {target.paired} space", target.paired_colour),
            ", and only 0 goes to 0.",
        ]
    shape = _SHAPES.get(lost, f"a {lost:,}-D set")
    return [
        f"Infinitely many solutions: {shape} parallel to ",
        (f"the {source.lost} space", source.lost_colour),
        ".",
    ]
