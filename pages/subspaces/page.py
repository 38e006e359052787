"""The four subspaces, with x or b to drag."""

from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fourspaces.core import InputError, solve
from fourspaces.core.linalg.subspaces import Subspaces
from fourspaces.figures import subspaces as figures
from fourspaces.figures.scene import Scene
from fourspaces.figures.subspaces import MOST_FIELDS, Mapping
from fourspaces.shell import controls, decomposition, scene, text
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.scene import Move
from fourspaces.shell.settings import Choice, Scope, Switch

from . import rank, tabs, vectors
from .vectors import TRANSPOSE, B, Placed, X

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
LOCK = Switch("lock", "Slide x along the null space")


@dataclass(frozen=True)
class Picture:
    """A view's finding and scene, and what becomes of its handles."""

    words: list[text.Words]
    scene: Scene
    note: str = ""
    on_move: dict[str, Callable[[Move], None]] = field(default_factory=dict)


def render(dataset: Dataset) -> None:
    spaces = decomposition.chosen_spaces(dataset)
    heading, bar, fields = (
        st.container(),
        st.container(horizontal=True, vertical_alignment="center"),
        st.container(),
    )
    with bar:
        view = controls.buttons(VIEW, label_visibility="collapsed")
        controls.toggle(TRANSPOSE, help="The map back, from the output side.")
        remark = f"The last of each kind is turned as far as it takes to hold {view}."
        decomposition.slice_button(spaces, remark if view in ("x", "b") else "")
    if view == "b":
        picture = _solving(dataset, spaces, bar, fields)
    elif view == "x":
        picture = _applying(dataset, spaces, bar)
    else:
        mapping = vectors.plain_mapping(dataset, spaces)
        picture = Picture(_action(mapping), figures.spaces_scene(mapping))
    with heading:
        notes = (picture.note, decomposition.complete(dataset)[1], rank.caveat(dataset, spaces))
        text.finding(*picture.words, note=" ".join(filter(None, notes)))
    scene.show(picture.scene, on_move=picture.on_move)
    tabs.render(dataset, spaces)


def _applying(dataset: Dataset, spaces: Subspaces, bar: DeltaGenerator) -> Picture:
    try:
        x, note = vectors.place(X, dataset, spaces), ""
    except InputError as misfit:
        x, note = vectors.example(X, dataset, spaces), f"Your {misfit} An example x is drawn."
    mapping = x.mapping
    with bar:
        lock = LOCK.given(label=f"Slide x along the {mapping.roles[0].lost} space")
        is_locked = mapping.view.inputs.lost.size > 0 and controls.toggle(lock)
        _long_field(x)
    drawing = figures.apply_scene(mapping, x.column, is_locked, x.is_draggable)
    return Picture(_action(mapping), drawing, note, {"x": x.move})


def _solving(dataset: Dataset, spaces: Subspaces, bar: DeltaGenerator, fields: DeltaGenerator) -> Picture:
    try:
        b = vectors.place(B, dataset, spaces)
    except InputError as misfit:
        mapping = vectors.plain_mapping(dataset, spaces)
        with fields:
            vectors.repair(B, mapping.view.outputs.size)
        return Picture([str(misfit)], figures.spaces_scene(mapping))
    with bar:
        _long_field(b)
    sides, view = b.mapping.sides, b.mapping.view
    if sides.is_exact and b.column.exact:
        is_solvable = solve(sides.table, b.column).consistent
    else:
        is_solvable = view.reaches(view.outputs.coordinates(b.column.values[:, 0]))
    words = _solutions(b.mapping, is_solvable)
    note = "" if b.is_given else "This b is an example: drag it, or type your own."
    if spaces.rank > spaces.numerical_rank:
        # A⁺ cannot be drawn through singular values that are lost in rounding.
        mapping = vectors.plain_mapping(dataset, spaces)
        with fields:
            vectors.field(B, view.outputs.size)
        return Picture(
            words, figures.spaces_scene(mapping), "The solution is too sensitive to b to be drawn."
        )
    drawing = figures.solve_scene(b.mapping, b.column, is_solvable, b.is_draggable)
    return Picture(words, drawing, note, {"b": b.move})


def _long_field(vector: Placed) -> None:
    if (size := vector.column.shape[0]) > MOST_FIELDS:
        with st.popover(f"Type {vector.setting.name}"):
            vectors.field(vector.setting, size)


def _action(mapping: Mapping) -> list[text.Words]:
    spaces, (source, target) = mapping.sides, mapping.roles
    lost, reached = spaces.null.dim, spaces.rank
    if not reached:
        return ["Rank 0: ", ("every input goes to 0", source.lost_colour), "."]
    goes = (
        f"{_SHAPES.get(lost, f'a {lost:,}-D space')} of inputs goes to 0"
        if lost
        else "no two inputs give the same output"
    )
    fills = _SHAPES.get(reached, f"{reached:,} of {spaces.left.size:,} dimensions")
    outputs = f"the outputs fill {fills}" if spaces.left_null.dim else "every output is reached"
    return [f"Rank {reached:,}: ", (goes, source.lost_colour), ", and ", (outputs, target.paired_colour), "."]


def _solutions(mapping: Mapping, is_solvable: bool) -> list[text.Words]:
    (source, target), lost = mapping.roles, mapping.sides.null.dim
    if not is_solvable:
        return [
            "No solution: b has ",
            (f"a part in the {target.lost} space", target.lost_colour),
            f", which no {mapping.symbol}x can reach.",
        ]
    if not lost:
        return [
            "One solution: b is in ",
            (f"the {target.paired} space", target.paired_colour),
            f", and the {target.paired}s are independent.",
        ]
    shape = _SHAPES.get(lost, f"a {lost:,}-D set")
    return [
        f"Infinitely many solutions: {shape} parallel to ",
        (f"the {source.lost} space", source.lost_colour),
        ".",
    ]
