"""Singular vectors in pairs, and the SVD as a motion."""

import numpy as np

from fourspaces.core.linalg.motion import FRAMES_PER_STAGE, Motion
from fourspaces.core.linalg.slices import Slice
from fourspaces.core.table import Array

from .live import Live, between, staged, variable
from .numbers import indexed, number, real_space
from .scene import Arrow, Curves, Dots, Ellipsoid, Handle, Label, Scene, Scrubber, Segments, Term, unseen_axes
from .space import Space, round_up, unit_sphere, viewpoint
from .style import ACCENT, COLUMN, DASHES, INK, LEFT_NULL, MUTED, NULL, ROW
from .subspaces import Mapping

UNIT = "unit"
# Past this radius the unit circle would be too small to drag round, so the panes no longer share a scale.
_WIDEST_SHARED = 3.0

# An F has no mirror symmetry, so a reflection shows.
_F = (
    np.array(
        [[2, 1], [2, 7], [6, 7], [6, 5.8], [3.2, 5.8], [3.2, 4.6], [5, 4.6], [5, 3.4], [3.2, 3.4], [3.2, 1]]
    )
    / 10
)
# The ratios of sizes that get a close-up. Past the second, a browser cannot draw the larger shape in it.
_CLOSE_UP = (4, 1e9)


def usual_unit(view: Slice) -> Array:
    """A unit vector between the singular ones."""
    axes = np.hstack([view.inputs.paired, view.inputs.lost])
    point = axes @ [0.5, -0.85, 0.5][: view.inputs.dim]
    return point / np.linalg.norm(point)


def pairs_scene(mapping: Mapping, point: Array) -> Scene:
    """Each vᵢ and its σᵢuᵢ share a dash pattern. x starts at the unit vector `point`, and Ax follows it."""
    view, stretch = mapping.view, mapping.stretch
    # Where the scales must differ, a stretch still comes out larger on the screen, and a shrink smaller.
    outer = round_up(max(1.2, 1.05 * stretch) if stretch >= 0.25 else 2.5 * stretch)
    inner = max(outer, 1.2) if outer <= _WIDEST_SHARED else 2.0
    inputs, outputs = mapping.boxes(inner, outer, with_spaces=False)
    inputs.eye, outputs.eye = viewpoint(view.inputs.paired[:, :1]), viewpoint(view.outputs.paired[:, :1])
    inputs.has_walls = outputs.has_walls = False
    axes = np.hstack([view.inputs.paired, view.inputs.lost]).T
    inputs.add(Ellipsoid(axes, ROW if view.s.size else NULL))
    if outputs.dim == 2 and outer >= 1:
        outputs.add(Curves(unit_sphere(2), MUTED, "dot"))
    outputs.add(Ellipsoid((axes @ view.matrix.T)[: max(1, len(view.s))], COLUMN))
    if len(view.s) > 1:
        inputs.add_right_angle(*axes[:2])
        outputs.add_right_angle(*(view.s * view.outputs.paired).T[:2])
    pairs = []
    for k, index in enumerate(view.directions.pairs):
        v, u = indexed("v", index), indexed("u", index)
        inputs.add(Arrow(view.inputs.paired[:, k], ROW, v, dash=DASHES[k], width=4))
        outputs.add(
            Arrow(
                view.s[k] * view.outputs.paired[:, k],
                COLUMN,
                indexed("σ", index) + u,
                dash=DASHES[k],
                width=4,
            )
        )
        pairs += [
            Term("A"),
            Term(v, colour=ROW),
            Term(" = "),
            Term(f"{number(view.s[k])} {u}      ", colour=COLUMN),
        ]
    null = [indexed("v", index) for index in view.directions.null]
    for name, vector in zip(null, view.inputs.lost.T, strict=True):
        inputs.add(Arrow(vector, NULL, name, width=4))
    if null:
        origin = np.zeros(outputs.dim)
        outputs.add(
            Dots([origin], NULL, 6), Label(origin, " = ".join([*(f"A{name}" for name in null), "0"]), NULL)
        )
        outputs.add(unseen_axes(outputs.dim, 0.7 * outputs.radius))
    for index, vector in zip(view.directions.left_null, view.outputs.lost.T, strict=True):
        end = 0.85 * outputs.radius * vector
        outputs.add(
            Segments([-end], [end], LEFT_NULL, width=2), Label(end, f"along {indexed('u', index)}", LEFT_NULL)
        )
    if inputs.dim > 1:
        x = variable(UNIT)
        magnets = [Live.of(sign * axis) for axis in axes for sign in (1, -1)]
        handle = Handle(
            UNIT, point, 1.5, 0, "x", magnets=magnets, entries=(), is_unit=True, decides_finding=False
        )
        inputs.add(Arrow(x, INK, "x"), handle)
        outputs.add(Arrow(view.matrix @ x, INK, "Ax"))
        shape = "circle" if inputs.dim == 2 else "sphere"
        pairs.append(Term(f"Drag x round the unit {shape}: ‖Ax‖ = ", (view.matrix @ x).norm(), scale=stretch))
    return mapping.scene(inputs, outputs, [pairs], name="svd")


def motion_scene(view: Slice, motion: Motion, position: float) -> Scene:
    """Every length is true. Where the unit sphere and its image differ too much, a close-up shows the smaller."""
    (size, columns), rows = motion.frames.shape[1:], len(motion.u)
    title = (
        real_space(size)
        if rows == columns
        else f"{real_space(columns)} → {real_space(rows)}, drawn in {real_space(size)}"
    )
    if not view.is_whole:
        title = f"A slice, drawn in {real_space(size)}"
    small, large = sorted((1.0, float(view.s.max(initial=0)) or 1.0))
    boxes = {title: large} | ({"Close-up": small} if _CLOSE_UP[0] < large / small < _CLOSE_UP[1] else {})
    panes = [
        _moving(Space(name, [""] * size, round_up(1.05 * reach), has_walls=False), view, motion).pane()
        for name, reach in boxes.items()
    ]
    effects = {"stretches": not np.allclose(view.s, 1, atol=0), "flattens": len(view.s) < columns}
    effect = " and ".join(word for word, applies in effects.items() if applies)
    first, last = map(_turn, (motion.v, motion.u), motion.mirrors)
    stages = [f"Vᵀ {first}", f"Σ {effect or 'keeps lengths'}", f"U {last}"]
    return Scene("motion", panes, 430, scrubber=Scrubber("t", position, stages))


def _moving(space: Space, view: Slice, motion: Motion) -> Space:
    columns = len(motion.v)
    # A sphere that ends up flat must not be seen edge-on.
    space.eye = viewpoint(np.eye(space.dim, len(motion.u)) @ motion.u[:, : len(view.s)])
    now = between(motion.frames, variable("t") * FRAMES_PER_STAGE)
    rest = motion.frames[0]
    if columns == space.dim == 2:
        space.add(Curves(unit_sphere(2), MUTED, "dot"))
    space.add(Ellipsoid(now @ motion.v.T, ROW))
    if columns > 1:
        letter = (_F if columns == 2 else np.column_stack([np.full(len(_F), 0.4), _F]))[None]
        space.add(
            Curves(letter @ rest.T, MUTED, opacity=0.5, fill=0.2), Curves(now @ letter, ACCENT, fill=0.6)
        )
    for k, index in enumerate(view.directions.pairs + view.directions.null):
        is_kept, v, sigma = k < len(view.s), indexed("v", index), indexed("σ", index)
        names = [v, f"{v} onto axis {k + 1}"]
        names += [f"times {sigma}", f"A{v} = {sigma}{indexed('u', index)}"] if is_kept else ["times 0", ""]
        vector, colour = motion.v[:, k], ROW if is_kept else NULL
        space.add(Arrow(rest @ vector, MUTED, width=2, opacity=0.4))
        space.add(
            Arrow(
                now @ vector,
                colour,
                staged(names, variable("t")),
                dash=DASHES[k] if is_kept else "solid",
                width=4,
            )
        )
    return space


def _turn(matrix: Array, reflects: bool) -> str:
    if np.allclose(matrix, np.eye(len(matrix))):
        return "does nothing"
    is_mirror = np.isclose(np.trace(matrix), len(matrix) - 2)
    return ("reflects" if is_mirror else "rotates and reflects") if reflects else "rotates"
