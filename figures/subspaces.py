"""The input and output spaces side by side, with x or b to drag."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from fourspaces.core import Table
from fourspaces.core.linalg.slices import Side, Slice
from fourspaces.core.linalg.subspaces import Subspaces
from fourspaces.core.table import Array

from .live import Live, stack, variable
from .numbers import indexed, real_space
from .scene import Arrow, Handle, Scene, Segments, Term, subscript
from .space import Space, flat_through, round_up, viewpoint
from .style import ACCENT, COLUMN, INK, LEFT_NULL, MUTED, NULL, ROW

# A vector of up to this many entries has a field for each, and is written out in full.
MOST_FIELDS = 12
_REACH = 3.0
_HEIGHT = 440


@dataclass(frozen=True)
class Role:
    """How one side of A is named and coloured. Under Aᵀ the two sides change places and keep their looks."""

    vector: str
    paired: str
    lost: str
    paired_colour: str
    lost_colour: str


RIGHT = Role("v", "row", "null", ROW, NULL)
LEFT = Role("u", "column", "left null", COLUMN, LEFT_NULL)


@dataclass(frozen=True)
class Mapping:
    """The map that is drawn: A or Aᵀ, whole or in a slice."""

    spaces: Subspaces
    view: Slice
    is_transposed: bool = False

    @property
    def sides(self) -> Subspaces:
        """The subspaces of the map itself, which under Aᵀ are A's with the sides exchanged."""
        return self.spaces.transposed() if self.is_transposed else self.spaces

    def side(self, is_output: bool) -> Side:
        return self.view.outputs if is_output else self.view.inputs

    @property
    def symbol(self) -> str:
        return "Aᵀ" if self.is_transposed else "A"

    @property
    def roles(self) -> tuple[Role, Role]:
        return (LEFT, RIGHT) if self.is_transposed else (RIGHT, LEFT)

    @property
    def stretch(self) -> float:
        return float(self.view.s.max(initial=0)) or 1.0

    def boxes(self, inner: float, outer: float, with_spaces: bool = True) -> tuple[Space, Space]:
        """The input and the output space, of these radii."""
        source, target = self.roles
        rank = self.spaces.rank if with_spaces else None
        return (
            _box("Input", "x", self.view.inputs, source, inner, rank),
            _box("Output", "b", self.view.outputs, target, outer, rank),
        )


def _box(title: str, letter: str, side: Side, role: Role, radius: float, rank: int | None) -> Space:
    """One side, with its two subspaces if `rank` is given."""
    size = side.size
    if side.axes is None:
        box = Space(f"{title} space {real_space(size)}", [indexed(letter, k) for k in range(size)], radius)
    else:
        axes = ["" if k is None else indexed(role.vector, k) for k in side.axes]
        box = Space(f"{title}: a {side.dim}-D slice of {real_space(size)}", axes, radius)
    box.eye = viewpoint(side.paired)
    if rank is None:
        return box
    parts = [
        (side.paired, rank, role.paired_colour, role.paired),
        (side.lost, size - rank, role.lost_colour, role.lost),
    ]
    # The smaller space is drawn on top.
    for basis, dim, colour, name in sorted(parts, key=lambda part: -part[0].shape[1]):
        if basis.size or not dim:
            label = f"{name} space (part)" if basis.shape[1] < dim else f"{name} space"
            box.add_subspace(basis, colour, label, is_slice=side.axes is not None)
    return box


def usual_point(side: Side) -> Array:
    """A round point with a clear part in each of the side's two subspaces."""
    eye = viewpoint(side.paired)
    # In 3-D each part lies as flat to the screen as it can, so that it shows at full length.
    across = np.array([-eye[1], eye[0], 0.7]) if side.dim == 3 else np.array([1, 0.6])[: side.dim]
    point = np.zeros(side.dim)
    for basis, length in ((side.paired, 2.4), (side.lost, 1.8)):
        if basis.size:
            part = basis @ (basis.T @ across) + 1e-3 * basis[:, 0]
            point += length * part / np.linalg.norm(part)
    return np.round(2 * point) / 2


def spaces_scene(mapping: Mapping) -> Scene:
    boxes = mapping.boxes(_REACH, _REACH)
    for box, side in zip(boxes, (mapping.view.inputs, mapping.view.outputs), strict=True):
        if side.paired.size and side.lost.size:
            box.add_right_angle(side.paired[:, 0], side.lost[:, 0])
    return Scene("subspaces", [box.pane() for box in boxes], _HEIGHT)


def apply_scene(mapping: Mapping, column: Table, is_locked: bool, is_draggable: bool = True) -> Scene:
    """x, its two parts, and Ax."""
    view, (source, target), name = mapping.view, mapping.roles, mapping.symbol
    reach = _reach(view.inputs, column)
    inputs, outputs = mapping.boxes(
        reach, round_up(reach * np.hypot.reduce(np.abs(view.matrix), axis=1).max())
    )
    x = variable("x")
    kept, image = view.inputs.onto_paired @ x, view.matrix @ x
    if is_locked:
        inputs.add(*flat_through(kept, view.inputs.lost, reach, source.lost_colour, f"same {name}x"))
    _split(inputs, view.inputs, source, "x")
    along = view.inputs.lost if is_locked else None
    inputs.add(_handle("x", view.inputs, column, is_draggable, along=along))
    outputs.add(Arrow(image, target.paired_colour, f"{name}x", width=4))
    size = reach * mapping.stretch
    readout = [
        _sum("x", view.inputs, source, reach),
        [
            Term(f"{name}x = {name}"),
            Term("x" + subscript(source.paired), colour=source.paired_colour),
            Term(" = "),
            _written(view.outputs, image, target.paired_colour, size),
        ],
    ]
    return Scene("subspaces", [inputs.pane(), outputs.pane()], _HEIGHT, readout)


def solve_scene(mapping: Mapping, column: Table, is_solvable: bool, is_draggable: bool = True) -> Scene:
    """b, its two parts, the shortest solution and the whole solution set."""
    view, (source, target) = mapping.view, mapping.roles
    reach = _reach(view.outputs, column)
    smallest = float(view.s.min()) if view.s.size else 1.0
    inputs, outputs = mapping.boxes(round_up(1.2 * reach / smallest), reach)
    b = variable("b")
    residual, shortest = view.outputs.onto_lost @ b, view.pseudoinverse @ b
    _split(outputs, view.outputs, target, "b")
    spans = [view.outputs.paired] if view.outputs.lost.size else []
    outputs.add(_handle("b", view.outputs, column, is_draggable, spans=spans))
    name = "(Aᵀ)⁺b" if mapping.is_transposed else "A⁺b"
    solutions = "solutions" if is_solvable else "least-squares solutions"
    inputs.add(*flat_through(shortest, view.inputs.lost, inputs.radius, ACCENT, solutions))
    inputs.add(Arrow(shortest, source.paired_colour, name, width=4))
    answer = [
        Term(f"{name} = ", colour=source.paired_colour),
        _written(view.inputs, shortest, source.paired_colour, inputs.radius),
    ]
    if not is_solvable:
        answer.append(Term("    misses b by ", residual.norm(), target.lost_colour, scale=reach))
    readout = [_sum("b", view.outputs, target, reach), answer]
    return Scene("subspaces", [inputs.pane(), outputs.pane()], _HEIGHT, readout)


def _reach(side: Side, column: Table) -> float:
    return max(_REACH, round_up(float(np.abs(side.coordinates(column.values[:, 0])).max())))


def _handle(name: str, side: Side, column: Table, is_draggable: bool, **limits: Any) -> Handle:
    reach, vector = _reach(side, column), column.values[:, 0]
    handle = Handle(name, side.coordinates(vector), reach * is_draggable, _step(reach), entries=(), **limits)
    if side.size > MOST_FIELDS:
        return handle
    entries = [row[0] for row in column.entries] if column.entries else list(map(repr, vector.tolist()))
    return replace(handle, entries=entries, frame=side.frame)


def _step(reach: float) -> float:
    return 10.0 ** np.floor(np.log10(reach / 20))


def _split(box: Space, side: Side, role: Role, name: str) -> None:
    """A vector as the sum of its parts in two perpendicular subspaces."""
    whole = variable(name)
    if side.paired.size and side.lost.size:
        kept, lost = side.onto_paired @ whole, side.onto_lost @ whole
        box.add_right_angle(kept, lost)
        box.add(Segments(stack(kept, lost), stack(whole, whole), MUTED, "dash"))
        box.add(Arrow(kept, role.paired_colour, name + subscript(role.paired), width=4))
        box.add(Arrow(lost, role.lost_colour, name + subscript(role.lost), width=4))
    box.add(Arrow(whole, INK, name))


def _sum(name: str, side: Side, role: Role, scale: float) -> list[Term]:
    whole = variable(name)
    return [
        Term(f"{name} = "),
        Term(name + subscript(role.paired), colour=role.paired_colour),
        Term(" + "),
        Term(name + subscript(role.lost), colour=role.lost_colour),
        Term(" = "),
        _written(side, side.onto_paired @ whole, role.paired_colour, scale),
        Term(" + "),
        _written(side, side.onto_lost @ whole, role.lost_colour, scale),
    ]


def _written(side: Side, point: Live, colour: str, scale: float) -> Term:
    """A drawn point with all its entries, or the first few of very many."""
    if side.frame is None:
        return Term("", point, colour, scale)
    is_cut = side.size > MOST_FIELDS
    return Term("", side.frame[: 4 if is_cut else None] @ point, colour, scale, is_cut)
