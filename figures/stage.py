"""The matrix on stage: its rows and columns to drag, with the four subspaces following."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fourspaces.core.linalg.snapping import Freedom
from fourspaces.core.table import Array

from .live import Live, Value, earlier, stack, variable, while_dragging
from .numbers import indexed
from .scene import Arrow, Complements, Handle, Scene, Term
from .space import Space, grid_step, round_up, tick_step
from .subspaces import LEFT, RIGHT, Mapping, Role, shape_name


def handle_name(is_column: bool, index: int) -> str:
    return f"{'column' if is_column else 'row'}{index + 1}"


def stage_scene(mapping: Mapping, columns: Sequence[Freedom], rows: Sequence[Freedom], first: Array) -> Scene:
    """`columns` and `rows` have an entry for each that can be dragged, and are empty for a side that is a slice.
    `first` is the matrix before any drag, which sets the scale.

    The first handle to move is either snapped or free, and its `Freedom` tells what spans then. Only if another one
    moves before Python has drawn again, as in an exported page, does the browser find the rank.
    """
    values, rank = mapping.spaces.table.values, mapping.spaces.rank
    size = float(np.abs(first).max()) or 1.0
    reach = round_up(max(1.5 * size, float(np.abs(values).max()), 2 * (size >= 0.3)))
    sides = {
        role: mapping.side(is_output) for is_output, role in zip((False, True), mapping.roles, strict=True)
    }
    A = variable("A")
    lines = {LEFT: A.transposed(), RIGHT: A}
    before = earlier("A", values)
    matrices: dict[str, Value] = {}
    spanning: dict[Role, dict[str, Value]] = {LEFT: {}, RIGHT: {}}
    ranks: dict[str, int] = {}
    for own, other, freedoms, start in (
        (LEFT, RIGHT, columns, before.transposed()),
        (RIGHT, LEFT, rows, before),
    ):
        for index, freedom in enumerate(freedoms):
            name, unit = handle_name(own is LEFT, index), np.eye(len(freedoms))[index]
            moved = Live.of(unit).outer(variable(name)) + start * np.outer(1 - unit, np.ones(sides[own].size))
            matrices[name] = moved.transposed() if own is LEFT else moved
            for state, kept in ((name, freedom.when_free), (f"{name} snapped", freedom.when_snapped)):
                # Aᵀ takes a basis of the column space to one of the row space, and A takes it back.
                basis = lines[own].take(kept) / reach
                spanning[own][state], spanning[other][state] = basis, (lines[own] @ basis if kept else [])
                ranks[state] = len(kept)
    boxes = dict(zip(mapping.roles, mapping.boxes(reach, reach), strict=True))
    # One rank serves both sides, so that they cannot disagree.
    found = (lines[LEFT] / reach).independent()
    bases = {LEFT: found, RIGHT: lines[LEFT] @ found}
    for role, freedoms, first_lines in ((LEFT, columns, values.T), (RIGHT, rows, values)):
        if freedoms:
            vectors = while_dragging(sides[role].paired.T, spanning[role], bases[role])
            boxes[role] = _live_box(boxes[role], role, vectors)
        for index, freedom in enumerate(freedoms):
            at, name = lines[role][index], handle_name(role is LEFT, index)
            label = indexed("a", index) if role is LEFT else f"row {index + 1}"
            handle = Handle(
                name,
                first_lines[index],
                reach,
                grid_step(reach),
                f"{role.paired} {index + 1} of A",
                role.paired_colour,
                spans=[target.basis for target in freedom.targets],
                entries=(),
                at=at,
                others=lines[role].take([k for k in range(len(freedoms)) if k != index]),
            )
            boxes[role].add(Arrow(at, role.paired_colour, label, width=4), handle)
    scene = mapping.scene(
        boxes[mapping.roles[0]],
        boxes[mapping.roles[1]],
        [
            _facts(
                values.shape,
                while_dragging(rank, ranks, found.count()),
                "A's" if mapping.is_transposed else "The",
            )
        ],
        A.transposed() if mapping.is_transposed else A,
        [("A", while_dragging(values, matrices))],
    )
    is_live = {LEFT: bool(columns), RIGHT: bool(rows)}
    panes = zip(scene.panes, mapping.roles, strict=True)
    return replace(scene, panes=[replace(pane, follows=is_live[role]) for pane, role in panes])


def _live_box(still: Space, role: Role, vectors: Live) -> Space:
    box = Space(still.title, still.axes, still.radius, eye=still.eye)
    box.add(
        Complements(
            vectors,
            box.dim,
            box.radius,
            tick_step(box.radius),
            f"{role.paired} space",
            role.paired_colour,
            f"{role.lost} space",
            role.lost_colour,
        )
    )
    return box


def _facts(shape: tuple[int, ...], rank: Live, whose: str) -> list[Term]:
    def words(count: int) -> list[str]:
        return [
            f"Rank {count}.  ",
            f"{whose} columns span {shape_name(count, shape[0])}.  ",
            f"{whose} null space is {shape_name(shape[1] - count, shape[1])}.",
        ]

    texts = stack(*(words(count) for count in range(min(shape) + 1)))[rank]
    return [
        Term(texts[0]),
        Term(texts[1], colour=LEFT.paired_colour),
        Term(texts[2], colour=RIGHT.lost_colour),
    ]
