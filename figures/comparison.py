"""Two subspaces in one picture, with an angle between them."""

from collections.abc import Sequence

import numpy as np

from fourspaces.core.linalg.angles import Comparison
from fourspaces.core.linalg.slices import DRAWABLE
from fourspaces.core.table import Array

from .numbers import degrees, real_space
from .scene import Curves, Label, Scene, Segments
from .space import Space
from .style import INK

_HEIGHT = 400
_RADIUS = 1.0


def comparison_scene(
    found: Comparison, names: Sequence[str], colours: Sequence[str], pair: int | None
) -> Scene:
    """The spaces whole, or in a slice that holds the angle `pair`. `names` must be free of markup."""
    ambient = found.spaces[0].ambient
    if ambient <= DRAWABLE:
        frame, bases = np.eye(ambient), [space.basis() for space in found.spaces]
        box = Space(f"Both in {real_space(ambient)}", [""] * ambient, _RADIUS)
    else:
        frame, bases = found.slice_through(pair)
        box = Space(f"A {frame.shape[1]}-D slice of {real_space(ambient)}", [""] * frame.shape[1], _RADIUS)
    arms = [] if pair is None else [frame.T @ vectors[:, pair] for vectors in found.vectors]
    if box.dim == 3:
        box.eye = _clearest_view([*bases, np.linalg.qr(np.transpose(arms))[0]] if arms else bases)
    parts = list(zip(found.spaces, bases, names, colours, strict=True))
    if found.relation == "same":
        parts = [(found.spaces[0], bases[0], " = ".join(names), colours[0])]
    for space, basis, name, colour in sorted(parts, key=lambda part: -part[1].shape[1]):
        label = f"{name} (part)" if basis.shape[1] < space.dim else name
        if basis.size or not space.dim:
            box.add_subspace(basis, colour, label, is_slice=ambient > DRAWABLE)
    if found.shared and pair is not None:
        box.add_subspace(frame.T @ found.vectors[0][:, :1], INK, "in both")
    if pair is not None:
        _add_angle(box, arms[0], arms[1], found.angles[pair])
    return Scene("comparison", [box.pane()], _HEIGHT)


def _clearest_view(bases: list[Array]) -> Array:
    """The direction to look from that shows no plane edge-on and no line end-on."""
    turns, heights = np.meshgrid(np.radians(np.arange(25, 385, 10)), np.radians([20, 35]))
    eyes = np.array(
        [np.cos(heights) * np.cos(turns), np.cos(heights) * np.sin(turns), np.sin(heights)]
    ).reshape(3, -1)
    # What is left of a plane's area, or of a line's length, on the screen
    left = [1 - ((basis.T @ eyes) ** 2).sum(axis=0) for basis in bases if 0 < basis.shape[1] < DRAWABLE]
    return eyes[:, np.min([np.full(eyes.shape[1], 0.25), *left], axis=0).round(6).argmax()]


def _add_angle(box: Space, first: Array, second: Array, angle: float) -> None:
    box.add(Segments(np.zeros((2, box.dim)), 0.8 * np.array([first, second]), INK, "dash"))
    if angle == np.pi / 2:
        box.add_right_angle(first, second)
        return
    shares = np.linspace(0, 1, 17)[:, None]
    arc = (1 - shares) * first + shares * second
    arc *= 0.5 / np.linalg.norm(arc, axis=1, keepdims=True)
    box.add(Curves(arc[None], INK, width=2), Label(arc[8], degrees(angle), size=18))
