"""The four subspaces, with x or b to drag."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fourspaces.core import InputError
from fourspaces.core.linalg.angles import compare
from fourspaces.core.linalg.slices import DRAWABLE
from fourspaces.core.linalg.subspaces import Subspaces
from fourspaces.figures import subspaces as figures
from fourspaces.figures.numbers import number
from fourspaces.figures.scene import Scene
from fourspaces.figures.subspaces import MOST_FIELDS, Mapping, shape_name
from fourspaces.shell import controls, decomposition, scene, text
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.scene import Move
from fourspaces.shell.settings import Choice, Scope, Switch

from . import dragging, rank, summary, tabs, vectors
from .vectors import TRANSPOSE, B, Placed, X

EXAMPLE = "rank-two"

VIEW = Choice(
    "view",
    "View",
    {"spaces": "Spaces", "A": "Drag A", "x": "Drag x", "b": "Solve Ax = b"},
    "x",
    scope=Scope.PLACE,
    suggested=lambda example: "b" if example.b else None,
)
LOCK = Switch("lock", "Slide x along the null space")
AS_COLUMNS = Switch("columns", "Tip to tail", about="draws Ax as a sum of the columns")
OVERLAY = Switch(
    "overlay", "On one plot", about="draws a square matrix's column space and null space together"
)


@dataclass(frozen=True)
class Picture:
    """A view's finding and scene, and what becomes of its handles."""

    words: list[text.Words]
    scene: Scene
    note: str = ""
    on_move: dict[str, Callable[[Move], None]] = field(default_factory=dict)


def render(dataset: Dataset) -> None:
    # The summary has no controls, so any setting of this page is about the whole.
    if decomposition.is_summarised(dataset, needs_whole=bool(dataset.settings.get("subspaces"))):
        summary.render(dataset)
        return
    spaces = decomposition.chosen_spaces(dataset)
    heading, bar, fields = (
        st.container(),
        st.container(horizontal=True, vertical_alignment="center"),
        st.container(),
    )
    with bar:
        can_drag = dragging.is_possible(dataset, spaces.table)
        views = {name: words for name, words in VIEW.options.items() if can_drag or name != "A"}
        view = controls.buttons(VIEW.given(options=views), label_visibility="collapsed")
        options = st.popover("Options", key="options")
        with options:
            controls.toggle(TRANSPOSE, help="The map back, from the output side.")
        remark = f"The last of each kind is turned as far as it takes to hold {view}."
        decomposition.slice_button(spaces, remark if view in ("x", "b") else "")
    if view == "b":
        picture = _solving(dataset, spaces, bar, fields)
    elif view == "x":
        picture = _applying(dataset, spaces, bar, options)
    elif view == "A":
        with bar:
            picture = _dragging(dataset, vectors.plain_mapping(dataset, spaces))
    else:
        with bar:
            picture = _spaces(vectors.plain_mapping(dataset, spaces))
    with heading:
        notes = (picture.note, decomposition.complete(dataset)[1], rank.caveat(dataset, spaces))
        text.finding(*picture.words, note=" ".join(filter(None, notes)))
    scene.show(picture.scene, on_move=picture.on_move)
    tabs.render(dataset, spaces, is_b_drawn=view == "b")


def _dragging(dataset: Dataset, mapping: Mapping) -> Picture:
    dragging.back_button(dataset)
    drawing, moves = dragging.scene_and_moves(dataset, mapping)
    hint = "Drag a column or a row. It snaps to the line or plane of the others, and there the rank drops."
    return Picture(_action(mapping), drawing, hint, moves)


def _spaces(mapping: Mapping) -> Picture:
    spaces, size = mapping.spaces, mapping.view.inputs.dim
    can_overlay = spaces.table.shape == (size, size) and 0 < spaces.rank < size
    if not (
        can_overlay and controls.toggle(OVERLAY, help="Inputs and outputs of a square matrix share a space.")
    ):
        return Picture(_action(mapping), figures.spaces_scene(mapping))
    (source, target), sides = mapping.roles, mapping.sides
    found = compare(sides, "column", sides, "null")
    verb = {
        "same": " is the same line as ",
        "inside": " lies inside ",
        "contains": " contains ",
        "complements": " is perpendicular to ",
    }.get(found.relation, f" is at {number(math.degrees(found.angles[0]), digits=3)}° to ")
    words: list[text.Words] = [
        (f"The {target.paired} space", target.paired_colour),
        verb,
        (f"the {source.lost} space", source.lost_colour),
        f", so applying {mapping.symbol} twice gives 0." if found.shared == spaces.rank else ".",
    ]
    return Picture(words, figures.overlay_scene(mapping))


def _applying(dataset: Dataset, spaces: Subspaces, bar: DeltaGenerator, options: DeltaGenerator) -> Picture:
    try:
        x, note = vectors.place(X, dataset, spaces), ""
    except InputError as misfit:
        x, note = vectors.example(X, dataset, spaces), f"Your {misfit} An example x is drawn."
    mapping = x.mapping
    with bar:
        lock = LOCK.given(label=f"Slide x along the {mapping.roles[0].lost} space")
        is_locked = mapping.view.inputs.lost.size > 0 and controls.toggle(lock)
        _long_field(x)
    with options:
        as_columns = figures.can_lay_columns(mapping) and controls.toggle(AS_COLUMNS)
    drawing = figures.apply_scene(mapping, x.column, is_locked, x.is_draggable, as_columns)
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
    is_solvable = b.is_reached()
    words = _solutions(b.mapping, is_solvable)
    note = "This b is an example: drag it, or type your own."
    if b.is_given:
        note = "Drag b, or type its entries." if b.is_draggable else "This is your b."
    if b.mapping.sides.left_null.dim:
        note += f" p is the part of b in the {b.mapping.roles[1].paired} space, and e is the rest."
    if spaces.rank > spaces.numerical_rank:
        # A⁺ cannot be drawn through singular values that are lost in rounding.
        mapping = vectors.plain_mapping(dataset, spaces)
        with fields:
            vectors.field(B, b.column.shape[0])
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
    goes = f"{shape_name(lost)} of inputs goes to 0" if lost else "no two inputs give the same output"
    fills = shape_name(reached) if reached < DRAWABLE else f"{reached:,} of {spaces.left.size:,} dimensions"
    outputs = f"the outputs fill {fills}" if spaces.left_null.dim else "every output is reached"
    return [f"Rank {reached:,}: ", (goes, source.lost_colour), ", and ", (outputs, target.paired_colour), "."]


def _solutions(mapping: Mapping, is_solvable: bool) -> list[text.Words]:
    (source, target), lost = mapping.roles, mapping.sides.null.dim
    if not is_solvable:
        return [
            "No solution: b has ",
            (f"a part e in the {target.lost} space", target.lost_colour),
            f", which no {mapping.symbol}x can reach.",
        ]
    if not lost:
        return [
            "One solution: b is in ",
            (f"the {target.paired} space", target.paired_colour),
            f", and the {target.paired}s are independent.",
        ]
    return [
        f"Infinitely many solutions: {shape_name(lost)} parallel to ",
        (f"the {source.lost} space", source.lost_colour),
        ".",
    ]
