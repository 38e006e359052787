"""The input and output spaces side by side, with x or b to drag."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from fourspaces.core import Table
from fourspaces.core.linalg.slices import Side, Slice
from fourspaces.core.linalg.subspaces import Subspaces
from fourspaces.core.table import Array, transpose

from .live import Live, Value, stack, variable, while_dragging
from .numbers import indexed, number, real_space
from .scene import Arrow, Bridge, Handle, Scene, Segments, Term, subscript
from .space import Space, flat_through, grid_step, round_up, viewpoint
from .style import ACCENT, COLUMN, INK, LEFT_NULL, MUTED, NULL, ROW

# A vector of up to this many entries has a field for each, and is written out in full.
MOST_FIELDS = 12
REACH = 3.0
_HEIGHT = 470
# The arrow between the panes has room for this many rows, and this many characters in a row.
_MOST_ROWS, _MOST_CHARACTERS = 8, 26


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
        """The input and the output space, of these radii. The wider view says how much wider it is."""
        source, target = self.roles
        rank = self.spaces.rank if with_spaces else None
        inputs = _box("Input", "x", self.view.inputs, source, inner, rank)
        outputs = _box("Output", "b", self.view.outputs, target, outer, rank)
        if inner != outer:
            times = number(max(inner, outer) / min(inner, outer), digits=2)
            (inputs if inner > outer else outputs).title += f", <b>zoomed out {times}×</b>"
        return inputs, outputs

    def scene(
        self,
        inputs: Space,
        outputs: Space,
        readout: Sequence[Sequence[Term]] = (),
        live: Live | None = None,
        definitions: Sequence[tuple[str, Live]] = (),
        name: str = "subspaces",
    ) -> Scene:
        """The two boxes, with the matrix on the arrow between them. `live` has its entries during a drag."""
        table, bridge = self.spaces.table, Bridge(self.symbol)
        if max(table.shape) <= _MOST_ROWS:
            cells = transpose(_cells(table)) if self.is_transposed else _cells(table)
            if sum(max(map(len, column)) + 1 for column in transpose(cells)) <= _MOST_CHARACTERS:
                bridge = Bridge(
                    self.symbol, cells, table.values.T if self.is_transposed else table.values, live
                )
        panes = [inputs.pane(), outputs.pane()]
        return Scene(name, panes, _HEIGHT, readout, bridge=bridge, definitions=definitions)


def _cells(table: Table) -> list[list[str]]:
    """Short entries as they were typed, and the others to three digits."""
    cells = [[number(value, digits=3) for value in row] for row in table.values.tolist()]
    for i, row in enumerate(table.entries or []):
        for j, entry in enumerate(row):
            typed = re.sub(r"sqrt\((\d+)\)", r"√\1", entry).replace("pi", "π").replace("-", "−")
            cells[i][j] = typed if len(typed) <= 7 else cells[i][j]
    return cells


def shape_name(dim: int, size: int = 0) -> str:
    """What a subspace is, in words. With `size`, one that fills the whole space is called that."""
    if dim == size > 1:
        return f"all of {real_space(size)}"
    return {0: "the origin alone", 1: "a line", 2: "a plane"}.get(dim, f"a {dim:,}-D space")


def _box(title: str, letter: str, side: Side, role: Role, radius: float, rank: int | None) -> Space:
    """One side, with its two subspaces if `rank` is given."""
    size = side.size
    if side.axes is None:
        box = Space(f"{title} space {real_space(size)}", [indexed(letter, k) for k in range(size)], radius)
    else:
        axes = ["" if k is None else indexed(role.vector, k) for k in side.axes]
        box = Space(f"{title}: a {side.dim}-D slice of {real_space(size)}", axes, radius)
    box.eye = _eye(side)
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


def _eye(side: Side) -> Array:
    # Most vectors lie mainly along a slice's first axis, so that one runs across the screen.
    return viewpoint(side.paired, 0 if side.axes is None else -90)


def usual_point(side: Side) -> Array:
    """A round point with a clear part in each of the side's two subspaces."""
    eye = _eye(side)
    # In 3-D each part lies as flat to the screen as it can, so that it shows at full length.
    across = np.array([-eye[1], eye[0], 0.7]) if side.dim == 3 else np.array([1, 0.6])[: side.dim]
    point = np.zeros(side.dim)
    for basis, length in ((side.paired, 2.4), (side.lost, 1.8)):
        if basis.size:
            part = basis @ (basis.T @ across) + 1e-3 * basis[:, 0]
            point += length * part / np.linalg.norm(part)
    return np.round(2 * point) / 2


def spaces_scene(mapping: Mapping) -> Scene:
    boxes = mapping.boxes(REACH, REACH)
    for box, side in zip(boxes, (mapping.view.inputs, mapping.view.outputs), strict=True):
        _add_right_angle(box, side)
    return mapping.scene(*boxes)


def overlay_scene(mapping: Mapping) -> Scene:
    """For a square matrix that is drawn whole: what it reaches and what it sends to 0, in one box."""
    view, (source, target) = mapping.view, mapping.roles
    size = view.inputs.dim
    box = Space(
        f"{real_space(size)}, inputs and outputs alike", [indexed("x", k) for k in range(size)], REACH
    )
    reached, lost = view.outputs.paired, view.inputs.lost
    box.eye = viewpoint(max(reached, lost, key=lambda basis: basis.shape[1]))
    box.add_subspace(reached, target.paired_colour, f"{target.paired} space")
    # Dashes let the column space show through where the two lines are one.
    box.add_subspace(lost, source.lost_colour, f"{source.lost} space", dash="dash")
    return Scene("subspaces", [box.pane()], _HEIGHT)


def can_lay_columns(mapping: Mapping) -> bool:
    """Whether the columns are few, and all in the picture."""
    return 1 < mapping.view.inputs.size <= _MOST_ROWS and len(mapping.view.s) == mapping.spaces.rank > 0


def apply_scene(
    mapping: Mapping, column: Table, is_locked: bool, is_draggable: bool = True, as_columns: bool = False
) -> Scene:
    """x, its two parts, and Ax. `as_columns` lays the columns tip to tail, each times its entry of x."""
    view, (source, target), name = mapping.view, mapping.roles, mapping.symbol
    reach, point = _reach(view.inputs, column), view.inputs.coordinates(column.values[:, 0])
    # Each takes the drawn x to a stop on the way to Ax.
    stops = _partial_sums(mapping) if as_columns else [view.matrix]
    inputs, outputs = mapping.boxes(*_radii(reach, np.vstack(stops), point))
    x = variable("x")
    kept, image = view.inputs.onto_paired @ x, view.matrix @ x
    if is_locked:
        inputs.add(*flat_through(kept, view.inputs.lost, inputs.radius, source.lost_colour, f"same {name}x"))
    _split(inputs, view.inputs, source, "x")
    along = view.inputs.lost if is_locked else None
    inputs.add(_handle("x", view.inputs, column, is_draggable, along=along, decides_finding=False))
    outputs.add(Arrow(image, target.paired_colour, f"{name}x", width=5))
    route = [Term(name), Term(_parts("x", source)[0], colour=source.paired_colour), Term(" = ")]
    if as_columns:
        steps = [
            indexed("x", j) + (f"·row {j + 1}" if mapping.is_transposed else indexed("a", j))
            for j in range(len(stops) - 1)
        ]
        for step, tail, tip in zip(steps, stops, stops[1:], strict=False):
            outputs.add(Arrow(tip @ x, ACCENT, step, tail=tail @ x, label_at=0.5))
        route = [Term(" + ".join(steps), colour=ACCENT), Term(" = ")]
    elif not view.inputs.lost.size:
        route = []
    answer = [
        Term(f"{name}x = "),
        *route,
        _written(view.outputs, image, target.paired_colour, reach * mapping.stretch),
    ]
    if outputs.radius != inputs.radius:
        answer += [
            Term(", which is ", image.norm() / x.norm(), scale=mapping.stretch),
            Term(" times as long as x"),
        ]
    return mapping.scene(inputs, outputs, [_sum("x", view.inputs, source, reach), answer])


def solve_scene(mapping: Mapping, column: Table, is_solvable: bool, is_draggable: bool = True) -> Scene:
    """b, its two parts, the shortest solution and the whole solution set."""
    view, (source, target) = mapping.view, mapping.roles
    reach, point = _reach(view.outputs, column), view.outputs.coordinates(column.values[:, 0])
    inputs, outputs = mapping.boxes(*_radii(reach, view.pseudoinverse, point)[::-1])
    b = variable("b")
    residual, shortest = view.outputs.onto_lost @ b, view.pseudoinverse @ b
    _split(outputs, view.outputs, target, "b")
    spans = [view.outputs.paired] if view.outputs.lost.size else []
    outputs.add(_handle("b", view.outputs, column, is_draggable, spans=spans))
    name = "(Aᵀ)⁺b" if mapping.is_transposed else "A⁺b"

    def either(solvable: Value | None, unsolvable: Value | None) -> Live:
        moved = residual.norm().if_zero(reach, solvable, unsolvable)
        return while_dragging(solvable if is_solvable else unsolvable, {"b": moved})

    solutions = either("solutions", "least-squares solutions")
    inputs.add(*flat_through(shortest, view.inputs.lost, inputs.radius, ACCENT, solutions))
    inputs.add(Arrow(shortest, source.paired_colour, name, width=5))
    start = "The shortest" if mapping.sides.null.dim else "The"
    answer = [
        Term(either(f"{start} solution ", f"{start} best fit ")),
        Term(f"{name} = ", colour=source.paired_colour),
        _written(view.inputs, shortest, source.paired_colour, inputs.radius),
        Term(either("", " misses by ")),
        Term(either("", "‖e‖ = "), either(None, residual.norm()), target.lost_colour, reach),
    ]
    return mapping.scene(inputs, outputs, [_sum("b", view.outputs, target, reach), answer])


def _reach(side: Side, column: Table) -> float:
    largest = float(np.abs(side.coordinates(column.values[:, 0])).max())
    return max(REACH, round_up(largest)) if largest >= 0.05 or not largest else round_up(2 * largest)


def _radii(reach: float, matrix: Array, point: Array) -> tuple[float, float]:
    """For a point and for its image. They are the same if that will do, so that a stretch looks like one."""
    now, most = (
        float(np.abs(matrix @ point).max()),
        reach * float(np.hypot.reduce(np.abs(matrix), axis=1).max()),
    )
    # Some room for where a drag may take it.
    needed = max(1.1 * now, 0.4 * most if now < 1e-9 * most else min(0.4 * most, 10 * now))
    if reach / 3 <= needed <= 1.5 * reach or not needed:
        return (max(reach, round_up(needed)),) * 2
    return reach, round_up(needed)


def _partial_sums(mapping: Mapping) -> list[Array]:
    view = mapping.view
    columns = view.outputs.coordinates(mapping.sides.table.values.T)
    entries = view.inputs.embed(np.eye(view.inputs.dim))
    return [columns[:count].T @ entries[:count] for count in range(len(columns) + 1)]


def _handle(name: str, side: Side, column: Table, is_draggable: bool, **limits: Any) -> Handle:
    reach, vector = _reach(side, column), column.values[:, 0]
    handle = Handle(
        name, side.coordinates(vector), reach * is_draggable, grid_step(reach), entries=(), **limits
    )
    if side.size > MOST_FIELDS:
        return handle
    entries = [row[0] for row in column.entries] if column.entries else list(map(repr, vector.tolist()))
    return replace(handle, entries=entries, frame=side.frame)


def _add_right_angle(box: Space, side: Side) -> None:
    if side.paired.size and side.lost.size:
        # In a plane, the direction that runs across the screen shows the angle best.
        across = np.array([-box.eye[1], box.eye[0], 0.01])
        ways = [
            basis @ (across @ basis) if basis.shape[1] > 1 else basis[:, 0]
            for basis in (side.paired, side.lost)
        ]
        box.add_right_angle(*(box.radius * way / np.linalg.norm(way) for way in ways))


def _parts(name: str, role: Role) -> tuple[str, str]:
    return ("p", "e") if name == "b" else (name + subscript(role.paired), name + subscript(role.lost))


def _split(box: Space, side: Side, role: Role, name: str) -> None:
    """A vector as the sum of its parts in two perpendicular subspaces."""
    whole, names = variable(name), _parts(name, role)
    if side.paired.size and side.lost.size:
        kept, lost = side.onto_paired @ whole, side.onto_lost @ whole
        box.add_right_angle(kept, lost)
        box.add(Segments(stack(kept, lost), stack(whole, whole), MUTED, "dash"))
        box.add(Arrow(kept, role.paired_colour, names[0], width=5))
        box.add(Arrow(lost, role.lost_colour, names[1], width=5))
    box.add(Arrow(whole, INK, name, width=4))


def _sum(name: str, side: Side, role: Role, scale: float) -> list[Term]:
    whole, names = variable(name), _parts(name, role)
    if not (side.paired.size and side.lost.size):
        return [] if side.size <= MOST_FIELDS else [Term(f"{name} = "), _written(side, whole, INK, scale)]
    return [
        Term(f"{name} = "),
        Term(names[0], colour=role.paired_colour),
        Term(" + "),
        Term(names[1], colour=role.lost_colour),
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
