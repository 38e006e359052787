"""Eigenvectors against singular vectors, and the four lines of a rank-one matrix."""

import numpy as np

from fourspaces.core.linalg.eigen import Eigen
from fourspaces.core.linalg.slices import Slice
from fourspaces.core.table import Array

from .live import Live, stack, variable
from .numbers import complex_number, indexed, number
from .scene import Arrow, Curves, Handle, Label, Pane, Scene, Segments, Term
from .space import Space, round_up, unit_sphere
from .style import ACCENT, COLUMN, DASHES, LEFT_NULL, MUTED, NULL, ROW

_QUARTER_TURN = np.array([[0.0, -1], [1, 0]])
_REACH = 3.0


def eigen_scene(found: Eigen, s: Array, view: Slice | None) -> Scene:
    """The eigenvectors where they can be drawn, and the eigenvalues between the circles of σ₁ and σₙ."""
    panes = [_vectors(found, view)] if view else []
    return Scene("eigen", [*panes, _values(found, s)], 400)


def _vectors(found: Eigen, view: Slice) -> Pane:
    size = view.inputs.dim
    space = Space("Eigenvectors and singular vectors", [indexed("x", k) for k in range(size)], 1.5)
    for eigenspace in found.spaces:
        if eigenspace.basis is not None:
            name = f"λ = {complex_number(eigenspace.value, view.s.max(initial=0))}"
            space.add_subspace(eigenspace.basis, ACCENT, name)
    for k in range(len(view.s)):
        space.add(Arrow(view.outputs.paired[:, k], COLUMN, indexed("u", k), dash=DASHES[k]))
        space.add(Arrow(view.inputs.paired[:, k], ROW, indexed("v", k), dash=DASHES[k]))
    return space.pane()


def _values(found: Eigen, s: Array) -> Pane:
    space = Space("Every |λ| lies between σₙ and σ₁", ["real part", "imaginary part"], round_up(1.15 * s[0]))
    for index, corner in {len(s) - 1: [-0.7, -0.7], 0: [-0.7, 0.7]}.items():
        space.add(Curves(s[index] * unit_sphere(2), ROW, "dash"))
        space.add(Label(s[index] * np.array(corner), f"{indexed('σ', index)} = {number(s[index])}", ROW))
    values = np.array([eigenspace.value for eigenspace in found.spaces])
    marker = {"color": ACCENT, "size": 12 if len(values) < 20 else 6}
    space.traces.append(
        {"type": "scatter", "mode": "markers", "x": values.real, "y": values.imag, "marker": marker}
    )
    # Unseen, and there to keep the labels of real eigenvalues off their axis.
    space.add(Segments([[-space.radius, 0]], [[space.radius, 0]], opacity=0))
    for eigenspace in found.spaces[:6]:
        times = f" (×{eigenspace.multiplicity})" if eigenspace.multiplicity > 1 else ""
        at = [eigenspace.value.real, eigenspace.value.imag]
        space.add(Label(at, complex_number(eigenspace.value, s[0]) + times, ACCENT))
    return space.pane()


def four_lines_scene(first: Array, second: Array) -> Scene:
    """A = xyᵀ, with x and y to drag. Each snaps to a right angle with the other."""
    x, y = variable("x"), variable("y")
    space = Space("A = xyᵀ", ["", ""], _REACH)
    # With a zero vector, A is 0 and has no lines.
    stretch = x.norm() * y.norm()

    def line(direction: Live, colour: str, name: str, end: float, dash: str = "solid") -> None:
        unit = stretch.if_zero(0, [0, 0], direction.unit())
        space.add(Curves(stack(stack(unit * -9, unit * 9)), colour, dash, 3, clip=_REACH))
        space.add(Label(unit * (end * _REACH), stretch.if_zero(0, "", name), colour))

    line(x, COLUMN, "column space", -0.85)
    line(_QUARTER_TURN @ x, LEFT_NULL, "left null space", 0.55, "dash")
    line(y, ROW, "row space", -0.85)
    line(_QUARTER_TURN @ y, NULL, "null space", -0.55, "dash")
    for name, point, own, other, colour in (("x", first, x, y, COLUMN), ("y", second, y, x, ROW)):
        square = own - other.unit() * other.unit().dot(own)
        space.add(
            Arrow(own, colour, name, width=4),
            Handle(name, point, _REACH, 0.1, colour=colour, magnets=[square]),
        )
    readout = [
        [Term("A = xyᵀ has rows ", y * x[0]), Term(" and ", y * x[1])],
        [
            Term("σ₁ = ‖x‖‖y‖ = ", stretch, ROW),
            Term("    λ = yᵀx = ", y.dot(x), ACCENT),
            Term(" and 0", colour=MUTED),
        ],
    ]
    return Scene("four-lines", [space.pane()], 440, readout)
